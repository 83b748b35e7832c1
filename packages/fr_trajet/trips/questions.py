"""Decide whether a trip can be booked and, if not, what to ask."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from ..gazetteer.countries import COUNTRIES
from ..gazetteer.distances import distance_km
from ..results import Doubt, Field, Place, Trip
from ..text.folding import fold
from ..text.french import with_preposition

AnyTrip = TypeVar("AnyTrip", bound=Trip)

MAX_CHOICES = 4
CENTRE_KM = 2.5
OPEN_QUESTIONS: dict[Field, str] = {
    "departure": "D'où partez-vous ?",
    "arrival": "Où allez-vous ?",
    "via": "Par où voulez-vous passer ?",
    "avoid": "Quel lieu voulez-vous éviter ?",
}


def review(trip: AnyTrip) -> AnyTrip:
    """Set `ready`, `missing`, `question` and `choices` from the trip's places and doubts."""
    doubt = None if _is_plainly_whole(trip) else next(_open_points(trip), None)
    if doubt is None:
        return trip if trip.ready else replace(trip, ready=True, missing=None, question=None, choices=())
    return replace(trip, ready=False, missing=doubt.field, question=doubt.question, choices=doubt.choices)


def choice_question(field: Field, places: Sequence[Place]) -> str:
    *others, last = [describe_place(place) for place in places[:MAX_CHOICES]]
    choices = f"{', '.join(others)} ou {last}" if others else f"est-ce bien {last}"
    return f"{OPEN_QUESTIONS[field].removesuffix(' ?')} : {choices} ?"


def places_in(trip: Trip, field: Field) -> tuple[Place, ...]:
    value = getattr(trip, field) or ()
    return (value,) if isinstance(value, Place) else value


def with_each_place(trip: AnyTrip, change: Callable[[Place], Place]) -> AnyTrip:
    return replace(
        trip,
        departure=trip.departure and change(trip.departure),
        arrival=trip.arrival and change(trip.arrival),
        via=tuple(map(change, trip.via)),
        avoid=tuple(map(change, trip.avoid)),
    )


def readings(place: Place) -> tuple[Place, ...]:
    """All that a name may stand for, best first, each as it would be once chosen."""
    best = (replace(place, status="resolved", candidates=()),) if place.status != "unknown" else ()
    return best + place.candidates


def with_doubt(trip: AnyTrip, doubt: Doubt) -> AnyTrip:
    return trip if doubt in trip.doubts else replace(trip, doubts=(*trip.doubts, doubt))


def with_way_back(trip: AnyTrip) -> AnyTrip:
    """A return time makes a round trip, and a round trip needs one."""
    if trip.return_when or any(doubt.field == "return_when" for doubt in trip.doubts):
        return trip if trip.wishes.round_trip else replace(trip, wishes=replace(trip.wishes, round_trip=True))
    return with_doubt(trip, Doubt("return_when", "Quand voulez-vous revenir ?")) if trip.wishes.round_trip else trip


def town_key(place: Place) -> Hashable:
    return (place.town, place.insee, place.country) if place.id else place.text.casefold()


def is_same_place(first: Place, second: Place) -> bool:
    """Whether two names may stand for one spot: a town and one of its stations do, two of its stations do not."""
    if first.id is None or second.id is None:
        return first.text.casefold() == second.text.casefold()
    if first.station and second.station:
        return first.id == second.id
    return town_key(first) == town_key(second) and (
        first.insee is not None or first.id == second.id or bool(first.station or second.station)
    )


def goes_nowhere(departure: Place, arrival: Place, text: str) -> bool:
    """From Lille to Lille Europe is no trip. To Hellemmes, a station in Lille with a name of its own, is one."""
    if not is_same_place(departure, arrival):
        return False
    town, stop = sorted((departure, arrival), key=lambda place: place.station is not None)
    if stop.station is None or stop.station in [main.name for main in town.stations[:1]]:
        return True
    if stop.kind == "airport" or (town.town or "") not in stop.station:
        return False
    # "De Lyon à Vaise" is a trip, but "Lyon Vaise" is one name, and all the stations of Paris are termini.
    is_set_apart = bool(fold(text[min(town.end, stop.end) : max(town.start, stop.start)]))
    is_central = stop.station in [main.name for main in town.stations[:2]] and distance_km(town, stop) < CENTRE_KM
    return is_central or town.town == "Paris" or not is_set_apart


def _one_place(departure: Place, arrival: Place) -> str:
    for part, whole in (arrival, departure), (departure, arrival):
        if part.kind not in (None, "town", "station") and whole.kind == "town" and part.stations == whole.stations:
            return f"{part.text} fait partie {with_preposition('de', whole.name)} et a les mêmes gares."
    return f"Le départ et l'arrivée sont les mêmes ({arrival.name})."


def _is_plainly_whole(trip: Trip) -> bool:
    """Whether it is two known towns and no more, as most trips are."""
    departure, arrival = trip.departure, trip.arrival
    if trip.doubts or trip.via or trip.avoid or departure is None or arrival is None:
        return False
    return departure.status == arrival.status == "resolved" and not is_same_place(departure, arrival)


def _open_points(trip: Trip) -> Iterator[Doubt]:
    for field, question in OPEN_QUESTIONS.items():
        # "Vienne ou Lille ?" comes before "which Vienne?"
        for doubt in trip.doubts:
            if doubt.field == field:
                yield doubt
        places = places_in(trip, field)
        if not places and field in ("departure", "arrival"):
            yield Doubt(field, question)
        for place in places:
            if place.status != "resolved":
                yield _unresolved(field, place)
        if field == "arrival" and trip.departure and places and goes_nowhere(trip.departure, places[0], trip.text):
            yield Doubt(field, f"{_one_place(trip.departure, places[0])} {question}")
    if trip.doubts:
        questions = [doubt for doubt in trip.doubts if not doubt.is_remark]
        yield from sorted(questions, key=lambda doubt: doubt.field == "return_when")
        # Worded here, so that it follows the places as a conversation changes them.
        remarks = [doubt.question for doubt in trip.doubts if doubt.question]
        yield Doubt("confirmation", " ".join([*remarks, _summary(trip)]), kind="unsure")


def _unresolved(field: Field, place: Place) -> Doubt:
    choices = readings(place)[:MAX_CHOICES]
    question = choice_question(field, choices) if choices else OPEN_QUESTIONS[field]
    if place.status == "unknown":
        question = f"Je ne connais pas de ville ou de gare nommée « {place.text} ». {question}"
    return Doubt(field, question, choices)


def describe_place(place: Place) -> str:
    if place.status != "resolved":
        return place.text
    area = place.department or COUNTRIES.get(place.country or "", place.country)
    return f"{place.name} ({area})" if area else place.name


def _summary(trip: Trip) -> str:
    assert trip.departure and trip.arrival
    words = [with_preposition("de", trip.departure.name), with_preposition("à", trip.arrival.name)]
    for link, places in ("en passant par", trip.via), ("en évitant", trip.avoid):
        if places:
            words += link, " et ".join(place.name for place in places)
    return f"Voulez-vous bien aller {' '.join(words)} ?"
