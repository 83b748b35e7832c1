"""The trains of one station, for "départs de Rennes" and "arrivées à Rennes"."""

import re
from dataclasses import replace

from ...results import Place, Trip
from ...text.folding import fold
from ..offers import BoardKind, Page
from . import reasons
from .notes import window_notes
from .planner import Planned, Planner
from .wishes import brands_of

ROWS = 10
_TRAINS = r"(trains|tgv|ter|cars|intercites|ouigo)"
# In the plural: "un train au départ de Rennes" is a trip that lacks its arrival.
_ARRIVALS = re.compile(rf"\b(arrivees|{_TRAINS} (\w+ ){{0,2}}(arriv(ent|ant)|a l arrivee)|prochaine arrivee)\b")
_DEPARTURES = re.compile(
    rf"\b(departs|prochain depart|{_TRAINS} (\w+ ){{0,2}}(part(ent|ant)|au depart|en partance|quittent)"
    rf"|(prochains {_TRAINS}|tableau|panneau) (\w+ ){{0,2}}(gare|depuis|de|d))\b"
)


def board_asked(trip: Trip) -> tuple[BoardKind, Place] | None:
    """The board that a trip with one end asks for, if nothing else about it is in doubt."""
    ends = [place for place in (trip.departure, trip.arrival) if place]
    if len(ends) != 1 or ends[0].status != "resolved" or trip.via or trip.return_when or trip.parts:
        return None
    if any(not doubt.is_remark for doubt in trip.doubts):
        return None
    words = fold(trip.text)
    if _ARRIVALS.search(words):
        return "arrivals", ends[0]
    # "Les prochains départs pour Lyon" leave from somewhere else.
    is_goal = trip.arrival and not re.search(r"\b(a|au|aux|gare|gare de|gare d)$", fold(trip.text[: ends[0].start]))
    return ("departures", ends[0]) if _DEPARTURES.search(words) and not is_goal else None


def station_board(planner: Planner, trip: Trip, kind: BoardKind, place: Place, page: Page | None) -> Planned:
    """Each train as a journey of one leg: to its terminus, or from its origin."""
    handicaps = planner.stations.access(place).handicaps
    if not handicaps:
        return Planned([], reasons.not_covered(place, planner.stations.nearest(place)))
    when = trip.when and replace(trip.when, mode="depart", depart_after=None, arrive_by=None)
    period = planner.period
    window = period.window_of_page(page, planner.now) if page else period.window_of(when, planner.now)
    if window is None:
        return Planned([], reasons.past(when) if when and not page else reasons.empty_board(place))
    stations = [station for station, seconds in handicaps.items() if not seconds]
    from_end = page.direction == "earlier" if page else trip.wishes.pick == "last"
    if from_end:
        window = period.rest_of_day(window)
    rows = planner.router().calls(stations, window, kind == "arrivals", brands_of(trip.wishes), ROWS, from_end)
    when = when and replace(when, mode="arrive" if kind == "arrivals" and when.start != when.end else "depart")
    journeys = [replace(row, notes=tuple(window_notes(row, when))) for row in rows]
    return Planned(journeys, None if journeys else reasons.empty_board(place))
