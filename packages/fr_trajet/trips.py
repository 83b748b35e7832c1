"""Put the places and times of a request together into one trip, and note what they leave in doubt."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from .dates import read_times
from .questions import choice_question, is_same_place, review
from .results import Doubt, Field, Place, Trip

SEVERAL_JOURNEYS = Doubt("confirmation", "Votre message parle de plusieurs trajets.")
UNSURE = Doubt("confirmation", "")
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
        _distinct([place for label, place in roles if label == role])
        for role in ("DEPARTURE", "ARRIVAL", "VIA", "AVOID")
    )
    if roles:
        first, last = roles[0][1].start - MAX_CHARACTERS_TO_DATE, roles[-1][1].end + MAX_CHARACTERS_TO_DATE
        dates = [(start, end) for start, end in dates if end > first and start < last]
    times = read_times(text, dates, now)
    doubts = [*_rival_ends(departures, arrivals), *times.doubts]
    ends = departures[:1] + arrivals[:1]
    via = [stop for stop in via if not any(stop.id == end.id for end in ends if end.id)]
    if not sure or any(is_same_place(a, b) and not a.station for a in avoid for b in ends + via):
        doubts.append(UNSURE)
    trip = Trip(
        text=text,
        confidence=confidence,
        departure=departures[0] if departures else None,
        arrival=arrivals[0] if arrivals else None,
        via=tuple(via),
        avoid=tuple(avoid),
        when=times.when,
        return_when=times.return_when,
        doubts=tuple(doubts),
    )
    return review(trip)


def _distinct(places: Sequence[Place]) -> list[Place]:
    """One of each, in order. Of a town and its station, the station says more."""
    if len(places) < 2:
        return list(places)
    kept: list[Place] = []
    for place in places:
        twin = next((i for i, other in enumerate(kept) if is_same_place(place, other)), None)
        if twin is None:
            kept.append(place)
        elif place.station and not kept[twin].station:
            kept[twin] = place
    return kept


def _rival_ends(departures: Sequence[Place], arrivals: Sequence[Place]) -> Iterator[Doubt]:
    if len(departures) > 1 and len(arrivals) > 1:
        mirrored = len(departures) == len(arrivals) == 2 and all(map(is_same_place, departures, arrivals[::-1]))
        if not mirrored:
            yield SEVERAL_JOURNEYS
        return
    ends: dict[Field, Sequence[Place]] = {"departure": departures, "arrival": arrivals}
    for field, places in ends.items():
        if len(places) > 1:
            yield Doubt(field, choice_question(field, places), tuple(places))
