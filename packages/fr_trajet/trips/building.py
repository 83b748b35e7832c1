"""Put the spans of a request together into a trip, and note what they leave in doubt."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from ..dates import NO_TIMES, Times, read_times
from ..labels import PLACE_LABELS, ROLES
from ..results import Doubt, Field, Place, Trip
from ..text.passages import Stretch
from .conditions import Statement, apply_statements, dates_of_news, find_statements, out_of_dates
from .marks import Marking, offsets
from .parts import Layout, Stage, find_stages, in_travel_order, link, share_statements, share_times
from .questions import MAX_CHOICES, choice_question, is_same_place, review, town_key, with_doubt, with_way_back

SEVERAL_JOURNEYS = Doubt("confirmation", "Votre message parle de plusieurs trajets.", kind="several_journeys")
UNSURE = Doubt("confirmation", "", kind="unsure")
# Each part holds the whole text, so their number has to stop somewhere.
MAX_PARTS = 100
TOO_MANY_JOURNEYS = Doubt(
    "confirmation",
    f"Votre message parle de plus de {MAX_PARTS} trajets : je ne retiens que le premier.",
    kind="several_journeys",
)
# About how often the best guess for an ambiguous name is the right one.
AMBIGUOUS_PLACE_CONFIDENCE = 0.6
# In a long text, a date further than this from every place of the trip is about something else.
MAX_CHARACTERS_TO_DATE = 300
_GOES_TO = re.compile(r" (?:(?:va|ira|part|vient) )?(?:[àa]|vers|pour|depuis) ")
_LIKEWISE = re.compile("pareil|idem|m[êe]me")


class TaggedRequest(NamedTuple):
    text: str
    marks: Sequence[Marking]
    """In the order of the text, and all within `stretches`."""
    stretches: Sequence[Stretch]
    now: datetime
    confidence: float
    is_sure: bool


def build_trip(request: TaggedRequest) -> Trip:
    if len(request.text) > MAX_CHARACTERS_TO_DATE:
        request = request._replace(marks=_without_far_dates(request.marks))
    if (marks := out_of_dates(request.text, request.marks)) is not request.marks:
        request = request._replace(marks=marks)
    text = request.text
    statements = find_statements(text, marks, request.stretches)
    if _is_plain(text, marks):
        whole = Stage(_places(marks, "DEPARTURE"), _places(marks, "ARRIVAL"), 0, len(text), 0, len(text))
        return _only_trip(request, whole, statements)
    layout = Layout(text, marks, request.stretches)
    stages = find_stages(layout)
    if len(stages) > 2 * MAX_PARTS or len(journeys := link(layout, stages, statements, request.now)) > MAX_PARTS:
        return review(with_doubt(_only_trip(request, stages[0], statements), TOO_MANY_JOURNEYS))
    if len(journeys) < 2:
        return _only_trip(request, journeys[0] if journeys else Stage([], [], 0, 0, 0, len(text)), statements)
    shares = share_times(layout, journeys, request.now), share_statements(layout, journeys, statements)
    return with_parts(list(_parts(request, journeys, *shares)))


def with_parts(parts: Sequence[Trip]) -> Trip:
    """The trip of a request for several journeys: the first of them, which is never ready."""
    return review(replace(with_doubt(parts[0], SEVERAL_JOURNEYS), parts=tuple(parts)))


def _without_far_dates(marks: Sequence[Marking]) -> Sequence[Marking]:
    roles = [mark for mark in marks if mark.label in ROLES]
    if not roles:
        return marks
    first, last = roles[0].start - MAX_CHARACTERS_TO_DATE, roles[-1].end + MAX_CHARACTERS_TO_DATE
    return [mark for mark in marks if mark.label != "DATE" or (mark.end > first and mark.start < last)]


def _is_plain(text: str, marks: Sequence[Marking]) -> bool:
    """Whether the text can only be one journey, as most are."""
    labels = [mark.label for mark in marks]
    return max(map(labels.count, ("DEPARTURE", "ARRIVAL", "DATE"))) < 2 and not _LIKEWISE.search(text.lower())


def _places(marks: Iterable[Marking], label: str) -> list[Place]:
    return [mark.place for mark in marks if mark.label == label and mark.place]


def _only_trip(request: TaggedRequest, journey: Stage, statements: Sequence[Statement]) -> Trip:
    journey.is_unsure |= _scatters(request.text, request.marks)
    times = _times(request, journey)
    if times.doubts or times.return_when:
        times = _without_news(request, journey, times)
    return _trip(request, journey, times, statements, request.marks)


def _without_news(request: TaggedRequest, journey: Stage, times: Times) -> Times:
    """In "je vous ai appelé lundi, je vais de Metz à Lyon le 20", Monday is neither a rival nor the way out."""
    if sum(mark.label == "DATE" for mark in request.marks) < 2:
        return times
    if not (idle := dates_of_news(request.text, request.marks, request.stretches)):
        return times
    marks = [mark._replace(label="LOC") if mark.start in idle else mark for mark in request.marks]
    own = _times(request._replace(marks=marks), journey)
    is_mistaken = times.doubts or (own.when and times.return_when and own.when.text == times.return_when.text)
    return own if is_mistaken and own.when and not own.doubts else times


def _scatters(text: str, marks: Sequence[Marking]) -> bool:
    """Whether several people each have a place, and some of those are no end: "Léo va à Lille, Zoé à Reims"."""
    theirs = [
        place.label
        for person, place in pairwise(marks)
        if person.label == "PER" and place.label in PLACE_LABELS and _GOES_TO.fullmatch(text, person.end, place.start)
        if not text.endswith(("chez ", "voir ", "chercher "), 0, person.start)
    ]
    return len(theirs) > 1 and not {"LOC", "VIA"}.isdisjoint(theirs)


def _times(request: TaggedRequest, journey: Stage) -> Times:
    if not (dates := [mark[:2] for mark in request.marks if mark.label == "DATE" and mark.start < journey.end]):
        return NO_TIMES
    names = offsets([mark for mark in request.marks if mark.label != "DATE"])
    departures = offsets([mark for mark in request.marks if mark.label == "DEPARTURE"])
    return read_times(
        request.text, dates, request.now, names=names, departures=departures, return_from=journey.return_from
    )


def _parts(
    request: TaggedRequest, journeys: list[Stage], times: list[Times], statements: list[list[Statement]]
) -> Iterator[Trip]:
    """The trip of each journey. After a tour, a return with no places is one more, to where the tour began."""
    last, home = journeys[-1], next(each for each in reversed(journeys) if each.relation in ("apart", "alike"))
    if last.relation == "onward" and times[-1].return_when and not last.is_round_trip:
        journeys.append(Stage(last.arrivals, home.departures, 0, 0, relation="back", is_unsure=True))
        times[-1:] = replace(times[-1], return_when=None), Times(times[-1].return_when)
        statements[-1:] = [[each for each in statements[-1] if each.topic != "round_trip"]] * 2
    passed: list[Marking] = []
    for journey, its_times, said in zip(journeys, times, statements, strict=True):
        own = [mark for mark in request.marks if journey.start <= mark.start < journey.end]
        passed = passed + own if journey.is_ditto else own
        yield _trip(request, journey, its_times, said, passed)


def _trip(
    request: TaggedRequest, journey: Stage, times: Times, statements: Sequence[Statement], marks: Sequence[Marking]
) -> Trip:
    departures, arrivals = distinct(journey.departures), distinct(journey.arrivals)
    stops, avoid = _places(marks, "VIA") + journey.stops, distinct(_places(marks, "AVOID"))
    via = distinct(in_travel_order(request.text, stops)) if len(stops) > 1 else stops
    guesses = [place.status for place in (*departures, *arrivals, *via, *avoid)].count("ambiguous")
    terms = apply_statements(request.text, statements)
    trip = Trip(
        text=request.text,
        confidence=round(request.confidence * AMBIGUOUS_PLACE_CONFIDENCE**guesses, 4),
        departure=departures[0] if departures else None,
        arrival=arrivals[0] if arrivals else None,
        via=stops_between(via, departures[:1] + arrivals[:1]) if via else (),
        avoid=tuple(avoid),
        when=times.when,
        return_when=times.return_when,
        party=terms.party,
        wishes=replace(terms.wishes, round_trip=True) if journey.is_round_trip else terms.wishes,
        unread=terms.unread,
        doubts=(*_rival_ends(departures, arrivals), *times.doubts, *terms.doubts),
        ready=True,  # So that `review` need not copy a trip that has no open point.
    )
    is_sure = request.is_sure and not journey.is_unsure and not avoids_own_place(trip)
    return review(with_way_back(trip if is_sure else with_doubt(trip, UNSURE)))


def stops_between(via: Iterable[Place], ends: Iterable[Place | None]) -> tuple[Place, ...]:
    """The stops that are not an end of the trip."""
    taken = {end.id for end in ends if end and end.id}
    return tuple([stop for stop in via if stop.id not in taken])


def avoids_own_place(trip: Trip) -> bool:
    """Whether the trip keeps away from a place that it must go to. It may well avoid one station of that town."""
    if not trip.avoid:
        return False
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
    if len(departures) > 1:
        yield rivals("departure", departures)
    if len(arrivals) > 1:
        yield rivals("arrival", arrivals)
