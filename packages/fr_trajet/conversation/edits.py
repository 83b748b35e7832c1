"""Small changes to a trip. They leave `missing` and `choices` as they were asked, until the turn is reviewed."""

from dataclasses import replace
from typing import Any

from ..results import Field, Place, Trip
from ..trips.building import distinct
from ..trips.questions import AnyTrip, places_in

ENDS: tuple[Field, ...] = ("departure", "arrival")


def settle(trip: AnyTrip, field: Field, value: Any) -> AnyTrip:
    """Give a field its value, which ends the doubts about it."""
    changes: dict[str, Any] = {field: value, "doubts": tuple(doubt for doubt in trip.doubts if doubt.field != field)}
    return replace(trip, **changes)


def put(trip: AnyTrip, field: Field, *new: Place, instead_of: Place | None = None) -> AnyTrip:
    """Set an end, or add to the stops or the places to avoid. With nothing new, take the old place away."""
    if field in ENDS:
        return settle(trip, field, new[0] if new else None)
    places = list(places_in(trip, field))
    index = places.index(instead_of) if instead_of in places else len(places)
    places[index : index + 1] = new
    return settle(trip, field, tuple(distinct(places)))


def in_question(trip: Trip, field: Field) -> Place | None:
    """The place that the question about a field bears on."""
    return next((place for place in places_in(trip, field) if place.status != "resolved"), None)
