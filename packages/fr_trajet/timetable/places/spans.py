"""Mend the names of stops that the tagger cut short, split in two or missed."""

import re
from collections.abc import Container
from dataclasses import replace

from ...dates import missed_dates, read_now, read_times
from ...results import Entity, Field, Place, Result, Unread
from ...text.folding import fold
from ...trips.building import rivals
from ...trips.questions import AnyTrip, places_in

ENDS: tuple[Field, ...] = ("departure", "arrival")
ROLES: tuple[Field, ...] = (*ENDS, "via", "avoid")
REACH = 60
"""How many characters a name may have on each side of what was found of it."""
_WORD = re.compile(r"[^\W_](?:[^\W_]|[\u0300-\u036f])*")
_BETWEEN_TWO_NAMES = re.compile(r"[\n;>→]")
_LEADS: dict[Field, re.Pattern[str]] = {
    "departure": re.compile(r"\b(?:de|depuis) ([A-ZÉ]\w*)"),
    "arrival": re.compile(r"\b(?:à|vers) ([A-ZÉ]\w*)"),
}
MAX_SEARCHED = 500
_PREPOSITION = re.compile(r"\b(de|d|du|depuis|a|au|aux|vers|pour)$")


def with_whole_names(trip: AnyTrip, names: Container[str]) -> AnyTrip:
    """Each place that is only a piece of one of these folded names grows to the whole of it, unresolved."""
    if trip.parts:
        return trip
    for role in ROLES:
        for place in _named(trip, role):
            if (whole := _whole_name(trip.text, place, names)) and (mended := _with(trip, whole, role)) is not trip:
                return with_whole_names(mended, names)
    for end, lead in _LEADS.items():
        if not _named(trip, end) and (whole := _missed_name(trip, lead, names)):
            trip = _with(trip, whole, end)
    return trip


def _missed_name(trip: AnyTrip, lead: re.Pattern[str], names: Container[str]) -> Place | None:
    """A name of several words, with its capital, after the preposition of an end that the trip lacks."""
    text, taken = trip.text[:MAX_SEARCHED], [place for role in ROLES for place in _named(trip, role)]
    for word in lead.finditer(text):
        whole = _whole_name(text, Place(word[1], *word.span(1)), names)
        if whole and whole.start == word.start(1) and not any(_overlap(place, whole) for place in taken):
            return whole
    return None


def _named(trip: AnyTrip, role: Field) -> list[Place]:
    """With the rivals of an end, as in "Blois ou Chambord ?"."""
    found = [
        place for doubt in trip.doubts if doubt.field == role and doubt.kind == "rivals" for place in doubt.choices
    ]
    return found or list(places_in(trip, role))


def _whole_name(text: str, place: Place, names: Container[str]) -> Place | None:
    if text[place.start : place.end] != place.text or not place.text:  # It comes from a reply.
        return None
    before = [word.start() for word in _WORD.finditer(text, max(place.start - REACH, 0), place.start)]
    after = [word.end() for word in _WORD.finditer(text, place.end, place.end + REACH)]
    heads = [(start, fold(text[start : place.start])) for start in before if not text[start - 1 : start].isalpha()]
    tails = [(end, fold(text[place.end : end])) for end in after]
    middle = fold(place.text)
    spans = [
        (start, end)
        for start, head in [*heads, (place.start, "")]
        for end, tail in [*tails, (place.end, "")]
        if (head or tail) and f"{head} {middle} {tail}".strip() in names
        if not _BETWEEN_TWO_NAMES.search(text, start, end)
    ]
    if not spans:
        return None
    start, end = max(spans, key=lambda span: span[1] - span[0])
    end += text.count("(", start, end) > text.count(")", start, end) and text[end : end + 1] == ")"
    return Place(text[start:end], start, end)


def _with(trip: AnyTrip, whole: Place, role: Field) -> AnyTrip:
    """The trip with the whole name in place of its pieces, or itself if they may well be its two ends."""
    named = {each: _named(trip, each) for each in ROLES}
    left = {each: [place for place in places if not _overlap(place, whole)] for each, places in named.items()}
    emptied = [end for end in ENDS if named[end] and not left[end]]
    if len(emptied) > 1 and not _PREPOSITION.search(fold(trip.text[max(whole.start - REACH, 0) : whole.start])):
        return trip  # "Blois Chambord demain"
    role = emptied[0] if emptied else role
    left[role] = sorted([*left[role], whole], key=lambda place: place.start)
    doubts = [doubt for doubt in trip.doubts if not (doubt.field in ENDS and doubt.kind == "rivals")]
    if all(len(left[end]) < 2 for end in ENDS) and any(len(named[end]) > 1 for end in ENDS):
        doubts = [doubt for doubt in doubts if doubt.kind != "several_journeys"]
    mended = replace(
        trip,
        departure=next(iter(left["departure"]), None),
        arrival=next(iter(left["arrival"]), None),
        via=tuple(left["via"]),
        avoid=tuple(left["avoid"]),
        unread=tuple(each for each in trip.unread if not _overlap(each, whole)),
        doubts=(*(rivals(end, left[end]) for end in ENDS if len(left[end]) > 1), *doubts),
    )
    if isinstance(mended, Result):
        entities = [each for each in mended.entities if not _overlap(each, whole)]
        entities.append(Entity(whole.text, role.upper(), whole.start, whole.end, whole))
        mended = replace(mended, entities=tuple(sorted(entities, key=lambda each: each.start)))
    return _with_times_outside(
        mended, whole, [(place.start, place.end) for places in left.values() for place in places]
    )


def _with_times_outside(trip: AnyTrip, whole: Place, names: list[tuple[int, int]]) -> AnyTrip:
    """Read the times again if they took a piece of the name, as of "Hall 1 - 2"."""
    said = [when.text for when in (trip.when, trip.return_when) if when]
    is_doubted = any(doubt.field in ("when", "return_when") for doubt in trip.doubts)
    words = set(fold(whole.text).split())
    taken = any(len(word) > 3 or word.isdigit() for word in words.intersection(fold(" ".join(said)).split()))
    if not (taken or (is_doubted and any(map(str.isdigit, words)))):
        return trip
    found = [(start, start + len(text)) for text in said if (start := trip.text.find(text)) >= 0]
    sides = [side for start, end in found for side in ((start, min(end, whole.start)), (max(start, whole.end), end))]
    spans = [(start, end) for start, end in sides if fold(trip.text[start:end])]
    entities = [(*span, "LOC") for span in names] + [(*span, "DATE") for span in spans]
    spans += missed_dates(trip.text, sorted(entities))
    times = read_times(trip.text, sorted(spans), read_now(trip.now), names=sorted(names))
    doubts = [doubt for doubt in trip.doubts if doubt.field not in ("when", "return_when")]
    return replace(trip, when=times.when, return_when=times.return_when, doubts=(*doubts, *times.doubts))


def _overlap(first: Place | Entity | Unread, second: Place) -> bool:
    return first.start < second.end and second.start < first.end
