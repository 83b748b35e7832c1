"""Each reason for having no journey, in English and in French."""

from collections.abc import Sequence
from datetime import datetime

from ...results import Place, Station, Trip, When
from ...text.french import with_preposition
from ...text.moments import french_day, french_hour
from ..journeys import Journey
from ..offers import NoJourney, Page
from ..places.stations import MAX_NEAREST_KM

NOT_A_TRIP = NoJourney(
    "not_trip", "The text does not ask for a journey in French.", "Je n'ai pas reconnu de demande de trajet."
)
SEVERAL = NoJourney(
    "several",
    "The text asks for several journeys, which are answered one by one.",
    "Votre demande compte plusieurs trajets.",
)


def not_ready(trip: Trip) -> NoJourney:
    return NoJourney("not_ready", f"The trip is not ready: {trip.question}", trip.question or "")


def not_covered(place: Place, nearest: Station | None) -> NoJourney:
    message = f"No journey: this timetable does not cover {place.name}."
    french = f"Mes horaires ne couvrent pas {place.name}."
    if nearest is None:
        message += f" It has no station within {MAX_NEAREST_KM:.0f} km of {place.name}."
    else:
        km = f"{max(nearest.distance_km, 1):.0f} km"
        message += f" Its nearest station is {nearest.name}, {km} away."
        french += f" La gare la plus proche dont j'ai les trains est {nearest.name}, à {km}."
    return NoJourney("not_covered", message, french)


def no_suburban_line(first: Place, last: Place) -> NoJourney:
    return NoJourney(
        "not_covered",
        f"No journey: this timetable does not cover the suburban trains between {first.name} and {last.name}.",
        f"Mes horaires ne couvrent pas les RER et Transilien entre {first.name} et {last.name}.",
    )


def same_station(station: Station, first: Place, last: Place) -> NoJourney:
    return NoJourney(
        "same_station",
        f"No journey: {station.name} is the station for both {first.name} and {last.name}.",
        f"{first.name} et {last.name} ont la même gare : {station.name}.",
    )


def past(when: When) -> NoJourney:
    return NoJourney(
        "past",
        f"No journey: the trains of {when.end.date()} have left.",
        f"Les trains demandés pour {french_day(when.end)} sont déjà partis.",
    )


def no_more(page: Page) -> NoJourney:
    french = "plus tôt" if page.direction == "earlier" else "plus tard"
    return NoJourney("no_train", f"No {page.direction} journey.", f"Je ne trouve pas de train {french}.")


def empty_board(place: Place) -> NoJourney:
    return NoJourney(
        "no_train",
        f"No train calls at {place.name} then.",
        f"Je ne trouve aucun train {with_preposition('à', place.name)} à ce moment-là.",
    )


def no_train(
    places: Sequence[Place], avoid: Sequence[Place], when: When | None, now: datetime, soonest: Journey | None
) -> NoJourney:
    first, last = places[0].name, places[-1].name
    message = f"No journey from {first} to {last}"
    french = f"Je ne trouve aucun train {with_preposition('de', first)} {with_preposition('à', last)}"
    for word, mot, others in ("via", "par", places[1:-1]), ("avoiding", "en évitant", avoid):
        if names := ", ".join(place.name for place in others):
            message, french = f"{message} {word} {names}", f"{french} {mot} {names}"
    start, end = (when.start, when.end) if when else (now, now)
    arrives = when is not None and when.mode == "arrive"
    if start == end:
        message += f" {'arrives by' if arrives else 'leaves within a day of'} {start:%Y-%m-%d %H:%M}."
    else:
        message += f" {'arrives' if arrives else 'leaves'} between {start:%Y-%m-%d %H:%M} and {end:%Y-%m-%d %H:%M}."
    french += f" qui arrive {french_day(end)} pour {french_hour(end)}." if arrives else f" pour {french_day(start)}."
    if soonest:
        message += f" The next leaves at {soonest.departure:%Y-%m-%d %H:%M}."
        french += f" Le prochain part {french_day(soonest.departure)} à {french_hour(soonest.departure)}"
        french += f" et arrive à {french_hour(soonest.arrival)}."
    return NoJourney("no_train", message, french)
