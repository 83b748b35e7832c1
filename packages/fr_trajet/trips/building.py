"""Put the places and times of a request together into one trip, and note what they leave in doubt."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime

from ..dates import Times, read_times
from ..results import Doubt, Field, Place, Trip
from .questions import MAX_CHOICES, choice_question, is_same_place, review, town_key

SEVERAL_JOURNEYS = Doubt("confirmation", "Votre message parle de plusieurs trajets.", kind="several_journeys")
UNSURE = Doubt("confirmation", "", kind="unsure")
# About how often the best guess for an ambiguous name is the right one.
AMBIGUOUS_PLACE_CONFIDENCE = 0.6
# In a long text, a date further than this from every place of the trip is about something else.
MAX_CHARACTERS_TO_DATE = 300


def build_trip(
    text: str,
    roles: Sequence[tuple[str, Place]],
    dates: Sequence[tuple[int, int]],
    now: datetime,
    confidence: float,
    sure: bool,
) -> Trip:
    """`roles` are the labelled places in the order of the text, and `dates` are the offsets of its dates."""
    departures, arrivals, via, avoid = (
        distinct([place for label, place in roles if label == role])
        for role in ("DEPARTURE", "ARRIVAL", "VIA", "AVOID")
    )
    if roles:
        first, last = roles[0][1].start - MAX_CHARACTERS_TO_DATE, roles[-1][1].end + MAX_CHARACTERS_TO_DATE
        dates = [(start, end) for start, end in dates if end > first and start < last]
    times = read_times(text, dates, now)
    if times.doubts and len(dates) > 1 and _is_return(departures, arrivals):
        times = _out_and_back(text, dates, min(departures[1].start, arrivals[1].start), now)
    if times.return_when and len(departures) == 1 and len(arrivals) == 2 and is_same_place(departures[0], arrivals[1]):
        arrivals.pop()  # "de Paris à Lyon lundi, retour à Paris jeudi"
    if times.return_when and len(arrivals) == 1 and len(departures) == 2 and is_same_place(arrivals[0], departures[1]):
        departures.pop()
    doubts = (*_rival_ends(departures, arrivals), *times.doubts)
    trip = Trip(
        text=text,
        confidence=confidence,
        departure=departures[0] if departures else None,
        arrival=arrivals[0] if arrivals else None,
        via=stops_between(via, departures[:1] + arrivals[:1]),
        avoid=tuple(avoid),
        when=times.when,
        return_when=times.return_when,
        doubts=doubts,
        ready=True,  # So that `review` need not copy a trip that has no open point.
    )
    return review(trip if sure and not avoids_own_place(trip) else replace(trip, doubts=(*doubts, UNSURE)))


def stops_between(via: Iterable[Place], ends: Iterable[Place | None]) -> tuple[Place, ...]:
    """The stops that are not an end of the trip."""
    taken = {end.id for end in ends if end and end.id}
    return tuple([stop for stop in via if stop.id not in taken])


def avoids_own_place(trip: Trip) -> bool:
    """Whether the trip keeps away from a place that it must go to. It may well avoid one station of that town."""
    visited = [place for place in (trip.departure, trip.arrival, *trip.via) if place]
    towns, stations = set(map(town_key, visited)), {place.id for place in visited}
    return any(place.id in stations if place.station else town_key(place) in towns for place in trip.avoid)


def distinct(places: Sequence[Place]) -> list[Place]:
    """One of each, in order. Of a town and its station, the station says more."""
    if len(places) < 2:
        return list(places)
    kept: list[Place] = []
    by_town: dict[Hashable, list[int]] = defaultdict(list)
    for place in places:
        neighbours = by_town[town_key(place)]
        twin = next((i for i in neighbours if is_same_place(place, kept[i])), None)
        if twin is None:
            neighbours.append(len(kept))
            kept.append(place)
        elif place.station and not kept[twin].station:
            kept[twin] = place
    return kept


def rivals(field: Field, places: Sequence[Place]) -> Doubt:
    return Doubt(field, choice_question(field, places), tuple(places[:MAX_CHOICES]), "rivals")


def _rival_ends(departures: Sequence[Place], arrivals: Sequence[Place]) -> Iterator[Doubt]:
    if _is_return(departures, arrivals):
        return
    if len(departures) > 1 and len(arrivals) > 1:
        yield SEVERAL_JOURNEYS
    elif len(departures) > 1:
        yield rivals("departure", departures)
    elif len(arrivals) > 1:
        yield rivals("arrival", arrivals)


def _out_and_back(text: str, dates: Sequence[tuple[int, int]], turn: int, now: datetime) -> Times:
    """Read the dates of a return that only its places announce. It starts at `turn`, or else at the last date."""
    cut = next((start for start, _ in dates[1:] if start >= turn), dates[-1][0])
    return read_times(text, dates, now, return_from=cut)


def _is_return(departures: Sequence[Place], arrivals: Sequence[Place]) -> bool:
    """As in "de Paris à Lyon lundi, puis de Lyon à Paris jeudi"."""
    return len(departures) == len(arrivals) == 2 and all(map(is_same_place, departures, arrivals[::-1]))
