"""Decide whether the answer to one sentence is right."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from ..corpus.json_rows import Conditions
from ..corpus.labelled import Labelled
from ..labels import ROLES
from ..results import Place, Result
from ..text.folding import fold
from .conditions import compare_conditions, has_places_of, is_part

ENDS = ("DEPARTURE", "ARRIVAL")


class Expected(NamedTuple):
    """A labelled place. With no `town` it is known by its words, and `unlisted` forbids a French commune."""

    words: str
    town: str | None
    unlisted: bool

    @property
    def name(self) -> str:
        return self.town or self.words

    def name_of(self, place: Place) -> str:
        return fold((place.town or place.text) if self.town else place.text)

    def matches(self, place: Place) -> bool:
        if self.town and not place.town:
            return False
        taken_for_french = self.unlisted and place.status == "resolved" and place.insee is not None
        return self.name_of(place) == self.name and not taken_for_french


@dataclass(frozen=True)
class Verdict:
    gold: Labelled
    result: Result
    exact: bool
    roles_right: bool
    """The model's share of `exact`: a trip whose roles are right, whatever the resolver made of the names."""
    ends_exact: bool | None
    """None unless the sentence is a request with two sure ends."""
    bookable: bool
    similarity: dict[str, float]
    """For each end that the sentence has."""
    fields: dict[str, bool]
    """Whether each other field that was labelled is right."""

    @property
    def complete(self) -> bool:
        return self.exact and all(self.fields.values())

    @property
    def misled(self) -> bool:
        """The trip or one of its parts is `ready`, with something wrong or dropped."""
        return (self.result.ready and not self.complete) or _has_stray_part(self.gold, self.result)

    @property
    def misrouted(self) -> bool:
        return self.misled and not self.exact

    @property
    def booked(self) -> bool:
        return self.complete and all(trip.ready for trip in self.result.parts or [self.result])


def judge(gold: Labelled, result: Result) -> Verdict:
    is_trip = gold.intent == "TRIP"
    # A BIO file need not tell the intent of a sentence without roles: it is then anything but a trip.
    intent_right = result.intent == gold.intent if gold.intent else result.intent != "TRIP"
    expected = {role: _expected(gold, role) if is_trip else [] for role in ROLES}
    found: dict[str, Sequence[Place]] = {
        "DEPARTURE": [result.departure] if result.departure else [],
        "ARRIVAL": [result.arrival] if result.arrival else [],
        "VIA": result.via,
        "AVOID": result.avoid,
    }
    right = {role: _all_match(expected[role][:1] if role in ENDS else expected[role], found[role]) for role in ROLES}
    places_right = all(right.values()) and not gold.must_ask
    sure_ends = [end for end in ENDS if expected[end] and not gold.must_ask]
    two_ends = len(sure_ends) == len(ENDS)
    same_spans = {span for span in gold.spans if span[2] in ROLES} == {
        (ent.start, ent.end, ent.label) for ent in result.entities if ent.label in ROLES
    }
    exact = intent_right and (not result.ready if gold.must_ask else places_right)
    fields: dict[str, bool] = {}
    asked = gold.conditions if is_trip and not gold.must_ask else None
    if gold.parts:
        # The spans do not tell which journey a place is of, so the parts judge the places too.
        exact = len(gold.parts) == len(result.parts) and all(map(has_places_of, gold.parts, result.parts))
        fields = {"parts": exact and all(map(is_part, gold.parts, result.parts))}
    elif asked:
        fields = compare_conditions(asked, result) | {"parts": not result.parts}
    return Verdict(
        gold,
        result,
        exact=exact,
        roles_right=is_trip and intent_right and (same_spans or places_right),
        ends_exact=all(right[end] for end in ENDS) if two_ends else None,
        bookable=two_ends
        and not any(place.unlisted for places in expected.values() for place in places)
        and not (asked and _lacks_return(asked, gold)),
        similarity={end: _similarity(expected[end][0], found[end]) for end in sure_ends},
        fields=fields,
    )


def _lacks_return(asked: Conditions, gold: Labelled) -> bool:
    """Whether it is a round trip with no time to come back, which has to be asked for."""
    if "return_when" in asked.model_fields_set:
        return asked.wishes.round_trip and asked.return_when is None
    return asked.wishes.round_trip and all(label != "DATE" for _, _, label in gold.spans)


def _has_stray_part(gold: Labelled, result: Result) -> bool:
    """A row that labels no conditions, or only says to ask, may hold several journeys without saying which."""
    ready = [trip for trip in result.parts if trip.ready and (gold.parts or (gold.conditions and not gold.must_ask))]
    return not all(any(is_part(part, trip) for part in gold.parts) for trip in ready)


def _expected(gold: Labelled, role: str) -> list[Expected]:
    """In the order of the text, each place once."""
    places: dict[str, Expected] = {}
    for start, end, label in sorted(gold.spans):
        if label == role:
            town = gold.towns.get(start)
            place = Expected(fold(gold.text[start:end]), town and fold(town), start in gold.towns and not town)
            places.setdefault(place.name, place)
    return list(places.values())


def _all_match(expected: Sequence[Expected], found: Sequence[Place]) -> bool:
    return len(expected) == len(found) and all(map(Expected.matches, expected, found))


def _similarity(expected: Expected, found: Sequence[Place]) -> float:
    return Levenshtein.normalized_similarity(expected.name, expected.name_of(found[0])) if found else 0.0
