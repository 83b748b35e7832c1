"""Small changes to a trip. They leave `missing` and `choices` as they were asked, until the turn is reviewed."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ..results import Doubt, DoubtKind, Field, Place, Trip
from ..trips.building import distinct
from ..trips.questions import OPEN_QUESTIONS, places_in

ENDS: tuple[Field, ...] = ("departure", "arrival")


def settle(trip: Trip, field: Field, value: Any) -> Trip:
    """Give a field its value, which ends the doubts about it."""
    changes: dict[str, Any] = {field: value, "doubts": tuple(doubt for doubt in trip.doubts if doubt.field != field)}
    return replace(trip, **changes)


def put(trip: Trip, field: Field, *new: Place, instead_of: Place | None = None) -> Trip:
    """Set an end, or add to the stops or the places to avoid. With nothing new, take the old place away."""
    if field in ENDS:
        return replace(settle(trip, field, new[0] if new else None), focus=field)
    places = list(places_in(trip, field))
    index = places.index(instead_of) if instead_of in places else len(places)
    places[index : index + 1] = new
    return settle(trip, field, tuple(distinct(places)))


def each_place(trip: Trip) -> Iterator[tuple[Field, Place]]:
    return ((field, place) for field in OPEN_QUESTIONS for place in places_in(trip, field))


def in_question(trip: Trip, field: Field) -> Place | None:
    """The place that the question about a field bears on."""
    return next((place for place in places_in(trip, field) if place.status != "resolved"), None)


def doubt_of(trip: Trip, kind: DoubtKind) -> Doubt | None:
    return next((doubt for doubt in trip.doubts if doubt.kind == kind), None)


def without(trip: Trip, *kinds: DoubtKind) -> Trip:
    kept = tuple(doubt for doubt in trip.doubts if doubt.kind not in kinds)
    return trip if len(kept) == len(trip.doubts) else replace(trip, doubts=kept)
