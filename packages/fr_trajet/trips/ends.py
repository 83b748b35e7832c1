"""Change an end of a trip after the text was read: a default departure, or a place from a reply."""

from dataclasses import replace

from ..errors import TrajetError
from ..gazetteer import Resolver
from ..results import Place, Trip
from .building import AMBIGUOUS_PLACE_CONFIDENCE, UNSURE, avoids_own_place, stops_between
from .questions import OPEN_QUESTIONS, AnyTrip, is_same_place, places_in, readings, review, with_doubt


def with_default_departure(trip: AnyTrip, departure: Place | str, resolver: Resolver) -> AnyTrip:
    place = resolver.resolve(departure) if isinstance(departure, str) else departure
    if place.status != "resolved":
        raise TrajetError(
            f"The default departure {place.text!r} is {place.status}. Name a station, or a town with its department."
        )
    place = replace(place, text="", start=0, end=0, candidates=())  # It is nowhere in the text.
    if trip.parts:
        trip = replace(trip, parts=tuple(with_default_departure(part, place, resolver) for part in trip.parts))
    if trip.intent != "TRIP" or trip.departure or (trip.arrival and is_same_place(place, trip.arrival)):
        return trip
    return reconsider(replace(trip, departure=place), trip, resolver)


def reconsider(trip: AnyTrip, before: Trip, resolver: Resolver) -> AnyTrip:
    """Draw the consequences of what has changed since `before`: on namesakes, stops, confidence and the question."""
    if (trip.departure, trip.arrival) != (before.departure, before.arrival):
        trip = weigh_again(trip, resolver)
    trip = replace(trip, via=stops_between(trip.via, [trip.departure, trip.arrival]))
    if avoids_own_place(trip) and not avoids_own_place(before):
        trip = with_doubt(trip, UNSURE)
    settled = min(_guesses(before) - _guesses(trip), 20)
    return review(replace(trip, confidence=round(min(trip.confidence * AMBIGUOUS_PLACE_CONFIDENCE**-settled, 1), 4)))


def weigh_again(trip: AnyTrip, resolver: Resolver) -> AnyTrip:
    """Weigh each end's namesakes as if both ends had come in one sentence. A chosen place has none left."""
    departure, arrival = trip.departure, trip.arrival
    if departure is None or arrival is None:
        return trip
    return replace(
        trip, departure=_seen_from(arrival, departure, resolver), arrival=_seen_from(departure, arrival, resolver)
    )


def as_typed(place: Place, typed: Place) -> Place:
    """`place`, with the words and offsets of `typed`."""
    candidates = tuple(as_typed(candidate, typed) for candidate in place.candidates)
    return replace(place, text=typed.text, start=typed.start, end=typed.end, candidates=candidates)


def _seen_from(other_end: Place, place: Place, resolver: Resolver) -> Place:
    if other_end.status != "resolved" or place.status == "unknown" or not place.candidates:
        return place
    known, alone = ([each.id for each in readings(name)] for name in (place, resolver.resolve(place.text)))
    # The words around the name may have counted ("gare de Lyon"), and they are gone.
    if place.id not in alone or alone[0] not in known:
        return place
    weighed = resolver.resolve_from(other_end, place.text)
    return as_typed(weighed, place) if weighed else place


def _guesses(trip: Trip) -> int:
    return sum(place.status == "ambiguous" for field in OPEN_QUESTIONS for place in places_in(trip, field))
