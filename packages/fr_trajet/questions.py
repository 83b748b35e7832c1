"""Decide whether a trip can be booked and, if not, what to ask."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from .french import with_preposition
from .results import Doubt, Field, Place, Trip

MAX_CHOICES = 4
OPEN_QUESTIONS: dict[Field, str] = {
    "departure": "D'où partez-vous ?",
    "arrival": "Où allez-vous ?",
    "via": "Par où voulez-vous passer ?",
    "avoid": "Quel lieu voulez-vous éviter ?",
}


def review(trip: Trip) -> Trip:
    """Set `ready`, `missing` and `question` from the trip's places and doubts."""
    doubt = next(_open_points(trip), None)
    if doubt is None:
        return replace(trip, ready=True, missing=None, question=None)
    return replace(trip, ready=False, missing=doubt.field, question=doubt.question)


def choice_question(field: Field, places: Sequence[Place]) -> str:
    *others, last = [_describe(place) for place in places[:MAX_CHOICES]]
    choices = f"{', '.join(others)} ou {last}" if others else f"est-ce bien {last}"
    return f"{OPEN_QUESTIONS[field].removesuffix(' ?')} : {choices} ?"


def _open_points(trip: Trip) -> Iterator[Doubt]:
    ends: dict[Field, Place | None] = {"departure": trip.departure, "arrival": trip.arrival}
    for field, place in ends.items():
        if place is None:
            yield Doubt(field, OPEN_QUESTIONS[field])
        else:
            yield from _unresolved(field, [place])
    if trip.departure and trip.arrival and is_same_place(trip.departure, trip.arrival):
        yield Doubt("arrival", f"Le départ et l'arrivée sont les mêmes ({trip.arrival.name}). Où allez-vous ?")
    yield from _unresolved("via", trip.via)
    yield from _unresolved("avoid", trip.avoid)
    for doubt in sorted(trip.doubts, key=lambda doubt: doubt.field == "confirmation"):
        # Worded here, so that it follows the places as a conversation changes them.
        yield (
            Doubt(doubt.field, f"{doubt.question} {_summary(trip)}".strip()) if doubt.field == "confirmation" else doubt
        )


def is_same_place(first: Place, second: Place) -> bool:
    """Whether two names may stand for one spot: a town and one of its stations do, two of its stations do not."""
    if first.id is None or second.id is None:
        return first.text.casefold() == second.text.casefold()
    if first.station and second.station:
        return first.id == second.id
    return (first.town, first.insee, first.country) == (second.town, second.insee, second.country) and (
        first.insee is not None or first.id == second.id or bool(first.station or second.station)
    )


def _unresolved(field: Field, places: Sequence[Place]) -> Iterator[Doubt]:
    for place in places:
        if place.status == "ambiguous":
            yield Doubt(field, choice_question(field, [place, *place.candidates]))
        elif place.status == "unknown":
            question = choice_question(field, place.candidates) if place.candidates else OPEN_QUESTIONS[field]
            yield Doubt(field, f"Je ne connais pas de ville ou de gare nommée « {place.text} ». {question}")


def _describe(place: Place) -> str:
    area = place.department or place.country
    return f"{place.name} ({area})" if area else place.name


def _summary(trip: Trip) -> str:
    assert trip.departure and trip.arrival
    ends = f"{with_preposition('de', trip.departure.name)} {with_preposition('à', trip.arrival.name)}"
    return f"Voulez-vous bien aller {ends} ?"
