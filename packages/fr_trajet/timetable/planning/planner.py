"""Plan one way of a ready trip: its window, its stations, the choice of journeys and their notes."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import TYPE_CHECKING, NamedTuple

from ...results import Place, Trip, When, Wishes
from ...text.folding import fold
from ...text.french import RETURN_WORDS
from ..journeys import Journey, JourneyNote
from ..offers import NoJourney, Page
from ..places.stations import StationIndex
from ..routing.query import SearchOptions, Window
from . import reasons
from .choosing import Chooser, Pick
from .itinerary import Itinerary
from .nights import night_in_station
from .notes import change_notes, window_notes
from .period import FeedPeriod
from .wishes import unmet

if TYPE_CHECKING:
    from ..routing.router import Router

ONWARD_FACTOR = 1.5
"""How many times as long a journey may be, in time and in distance, so as not to double back."""
_ROUND_TRIP = re.compile(r"\ballers? (et )?retours?\b")
_FIRST_OR_LAST = re.compile(r"\b(premier|1er|dernier|plus tot|plus tard)\b")


class Planned(NamedTuple):
    journeys: list[Journey]
    reason: NoJourney | None = None


@dataclass(frozen=True, slots=True)
class OneWay:
    places: tuple[Place, ...]
    avoid: tuple[Place, ...]
    when: When | None
    wishes: Wishes

    @classmethod
    def of(cls, trip: Trip, back: bool = False) -> OneWay:
        assert trip.departure and trip.arrival
        places, wishes = (trip.departure, *trip.via, trip.arrival), trip.wishes
        if trip.return_when and wishes.pick in ("first", "last") and not _picks_for(trip.text, back):
            wishes = replace(wishes, pick=None)
        return cls(places[:: -1 if back else 1], trip.avoid, trip.return_when if back else trip.when, wishes)


@dataclass(frozen=True, slots=True)
class Planner:
    stations: StationIndex
    period: FeedPeriod
    router: Callable[[], Router]
    """Called late: a trip that cannot be planned need not wait for Numba."""
    options: SearchOptions
    now: datetime | None
    """If one was given."""

    def plan(self, way: OneWay, page: Page | None = None, after: datetime | None = None) -> Planned:
        """Nothing leaves before `after`, which is when the traveller gets there."""
        itinerary = Itinerary(self.stations, way.places, way.avoid)
        if obstacle := itinerary.obstacle():
            return Planned([], obstacle)
        if page:
            window = self.period.window_of_page(page, self.now, after)
        else:
            window = self.period.window_of(way.when, self.now, after)
        if window is None:
            return Planned([], reasons.no_more(page) if page else self._too_late(way, itinerary, after))

        pick: Pick = way.wishes.pick if page is None else "ending" if page.direction == "earlier" else None
        if pick == "fastest" and way.when is None:
            window = self.period.rest_of_day(window)
        chooser = self._chooser(itinerary, way.wishes)
        journeys = chooser.choose(window, pick, beyond=page is None)
        if any(map(itinerary.doubles_back, journeys)):
            onward = replace(chooser, query=replace(chooser.query, may_double_back=False))
            others = onward.choose(window, pick, beyond=False)
            journeys = others if _will_do(others, journeys, itinerary, way.wishes) else journeys
        if page is None:
            journeys = self._with_link(journeys, chooser, window)
        if not journeys and chooser.met_nonsense:
            return Planned([], reasons.no_suburban_line(way.places[0], way.places[-1]))
        if not journeys and itinerary.has_stand_in and page is None:
            # The nearest stops may see one school bus a week, or only trains that go the other way.
            itinerary = Itinerary(self.stations, way.places, way.avoid, wide=True)
            journeys = self._chooser(itinerary, way.wishes).choose(window, pick, beyond=True)
        if page and not journeys:
            return Planned([], reasons.no_more(page))
        if not journeys and way.when and (way.when.depart_after or way.when.arrive_by):
            # Nothing fits between the two bounds: keep the time of leaving, and say that the arrival is late.
            leaving = self.period.window_from(way.when.depart_after or way.when.start, self.now, after)
            journeys = chooser.choose(leaving, None, beyond=True)
        if not journeys:
            return Planned([], self._no_train(way, itinerary, after))
        return Planned([self._annotated(itinerary.described(journey), way, page) for journey in journeys])

    def _chooser(self, itinerary: Itinerary, wishes: Wishes) -> Chooser:
        return Chooser(self.router(), itinerary.query(self.options), wishes, itinerary.is_sensible, self.period.covers)

    def _with_link(self, journeys: list[Journey], chooser: Chooser, window: Window) -> list[Journey]:
        """Between two stations of one city, going straight across is an answer, and a train must be quicker."""
        if (link := self.router().link(chooser.query, window)) is None:
            return journeys
        rides = [each for each in journeys if each.duration < link.duration]
        is_sooner = window.open_ended and not window.backwards and all(link.arrival < each.arrival for each in rides)
        return [link, *rides] if is_sooner or not rides else rides

    def _annotated(self, journey: Journey, way: OneWay, page: Page | None) -> Journey:
        window = list(window_notes(journey, way.when))
        wishes = list(unmet(journey, way.wishes))
        if way.wishes.pick == "last" and page is None and self._is_after_last(journey, way.when, bool(window)):
            wishes.append("Il n'y a plus de train à ce moment-là : voici les suivants.")
        notes = [*window, *(JourneyNote("wish_unmet", text) for text in wishes), *change_notes(journey), *journey.notes]
        return replace(journey, notes=tuple(notes))

    def _is_after_last(self, journey: Journey, when: When | None, is_outside: bool) -> bool:
        if when and when.mode == "arrive":
            return False
        return is_outside if when else journey.departure.date() > self.period.present(self.now).date()

    def _too_late(self, way: OneWay, itinerary: Itinerary, after: datetime | None) -> NoJourney:
        if way.when and self.period.is_past(way.when, self.now):
            return reasons.past(way.when)
        return self._no_train(way, itinerary, after)

    def _no_train(self, way: OneWay, itinerary: Itinerary, after: datetime | None) -> NoJourney:
        present = self.period.present(self.now)
        is_from_now = way.when is None or (way.when.mode == "arrive" and self.now is not None)
        window = self.period.window_from(way.when.start if way.when and not is_from_now else present, self.now, after)
        soonest = self._chooser(itinerary, Wishes()).choose(replace(window, open_ended=False), "first", beyond=False)
        return reasons.no_train(way.places, way.avoid, way.when, present, soonest[0] if soonest else None)


def _will_do(onward: list[Journey], doubling_back: list[Journey], itinerary: Itinerary, wishes: Wishes) -> bool:
    """Going on is what a via place suggests, but it is not worth a night, a wish or a far longer journey."""
    time = ONWARD_FACTOR * min(journey.duration for journey in doubling_back)
    km = ONWARD_FACTOR * max(map(itinerary.km, doubling_back))
    flaws = [
        any(night_in_station(each) or any(unmet(each, wishes)) for each in journeys)
        for journeys in (onward, doubling_back)
    ]
    return flaws[0] <= flaws[1] and any(each.duration <= time and not itinerary.km(each) > km for each in onward)


def _picks_for(text: str, back: bool) -> bool:
    """Whether "le premier" or "le dernier" is said of this way. If the text does not tell, it is said of both."""
    words = _ROUND_TRIP.sub("", fold(text)).split()
    turn = next((n for n, word in enumerate(words) if word in RETURN_WORDS), len(words))
    said = [bool(_FIRST_OR_LAST.search(" ".join(half))) for half in (words[:turn], words[turn:])]
    return said[back] or not any(said)
