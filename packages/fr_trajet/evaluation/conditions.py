"""Compare what a trip says besides its places with what was labelled."""

from collections.abc import Sequence
from dataclasses import fields
from typing import Any

from ..corpus.json_rows import Conditions, LabelledPart, LabelledTime
from ..results import Place, Trip, When
from ..text.folding import fold


def compare_conditions(gold: Conditions, trip: Trip) -> dict[str, bool]:
    """For each field that is known, whether the trip has it right."""
    right: dict[str, bool] = {
        name: is_same_time(getattr(gold, name), getattr(trip, name))
        for name in ("when", "return_when")
        if name in gold.model_fields_set
    }
    for group in ("party", "wishes"):
        expected, found = getattr(gold, group), getattr(trip, group)
        for name in (each.name for each in fields(expected)):
            right[f"{group}.{name}"] = _unordered(getattr(expected, name)) == _unordered(getattr(found, name))
    # One traveller and no word on who travels book the same ticket, and labels differ on "pour Nora".
    right["party.size"] = (gold.party.size or 1) == (trip.party.size or 1)
    if not isinstance(gold, LabelledPart):
        right["unread"] = bool(gold.unread) == bool(trip.unread)
    return right


def has_places_of(gold: LabelledPart, trip: Trip) -> bool:
    return _are_towns([gold.departure, *gold.via, gold.arrival], [trip.departure, *trip.via, trip.arrival])


def is_part(gold: LabelledPart, trip: Trip) -> bool:
    return has_places_of(gold, trip) and all(compare_conditions(gold, trip).values())


def is_same_time(gold: LabelledTime | None, found: When | None) -> bool:
    expected, given = (each and (each.start.timestamp(), each.end.timestamp(), each.mode) for each in (gold, found))
    return expected == given


def _are_towns(names: Sequence[str | None], places: Sequence[Place | None]) -> bool:
    return [name and fold(name) for name in names] == [place and fold(place.town or place.text) for place in places]


def _unordered(value: Any) -> Any:
    return set(value) if isinstance(value, tuple) else value
