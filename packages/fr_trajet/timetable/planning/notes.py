"""What a clerk would point out about a journey, in French."""

from collections.abc import Iterator
from datetime import timedelta
from itertools import pairwise

from ...dates import in_paris
from ...results import When
from ...text.french import with_preposition
from ...text.moments import french_day, french_hour
from ..journeys import Journey, JourneyNote
from .nights import night_in_station

TIGHT_MINUTES = 5
SOON = timedelta(hours=3)


def change_notes(journey: Journey) -> Iterator[JourneyNote]:
    if night := night_in_station(journey):
        before, after = night
        hours = f"de {french_hour(before.arrival)} à {french_hour(after.departure)}"
        yield JourneyNote("overnight", f"Il faut passer la nuit {with_preposition('à', after.origin.name)}, {hours}.")
    for before, after in pairwise(journey.legs):
        is_change = after.mode != "transfer" and after is not journey.rides[0]
        if is_change and after.wait_minutes <= TIGHT_MINUTES:
            spare = f"{after.wait_minutes} min{' de marge' if before.mode == 'transfer' else ''}"
            yield JourneyNote(
                "tight_change", f"Correspondance courte {with_preposition('à', after.origin.name)} : {spare}."
            )


def window_notes(journey: Journey, when: When | None) -> Iterator[JourneyNote]:
    if when is None:
        return
    start, end = in_paris(when.start), in_paris(when.end)
    leaves, arrives = ("part", journey.departure), ("arrive", journey.arrival)
    verb, moment = arrives if when.mode == "arrive" else leaves
    if start == end:  # The trains that follow an instant answer it, until the day is over.
        missed = moment.date() != start.date() and abs(moment - start) > SOON
    else:
        missed = not start <= moment <= end
    if when.mode == "arrive" and moment > end:
        missed = True
    elif when.depart_after and journey.departure < in_paris(when.depart_after):
        missed, (verb, moment) = True, leaves
    elif when.arrive_by and journey.arrival > in_paris(when.arrive_by):
        missed, (verb, moment) = True, arrives
    if missed:
        day = "" if moment.date() == start.date() else f"{french_day(moment)} "
        yield JourneyNote(
            "outside_window", f"Hors de l'horaire demandé : ce trajet {verb} {day}à {french_hour(moment)}."
        )
