"""Judge what `plan` offers for seeded requests, with nothing of the planner: only `search`, and rules of its own."""

import json
import random
import statistics
import sys
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import islice, pairwise
from typing import Any

from spacy.language import Language

from fr_trajet.cli.commands import run
from fr_trajet.components.extensions import dated_doc, result_of
from fr_trajet.components.loading import DEFAULT_MODEL, load_pipeline
from fr_trajet.gazetteer import Gazetteer
from fr_trajet.results import Trip, Wishes
from fr_trajet.text.french import with_preposition
from fr_trajet.timetable import Journey, Leg, Timetable

TIMES = (
    "",
    "demain",
    "demain matin",
    "demain soir",
    "demain à {hour}h",
    "demain entre {hour}h et {later}h",
    "demain, arriver avant {later}h",
    "demain, partir après {hour}h et arriver avant {latest}h",
)
WISHES = (
    *[Wishes()] * 10,
    Wishes(max_changes=0),
    Wishes(max_changes=1),
    Wishes(only=("ter",)),
    Wishes(only=("tgv",)),
    Wishes(exclude=("ouigo",)),
    Wishes(exclude=("coach",)),
    Wishes(night=True),
    Wishes(pick="first"),
    Wishes(pick="last"),
    Wishes(pick="fastest"),
    Wishes(pick="cheapest"),
)
BRANDS = {"ter": ("TER", "TramTrain", "Navette"), "tgv": ("TGV", "OUIGO", "Lyria", "ICE"), "ouigo": ("OUIGO",)}
TERMINI = (
    {"87271007", "87113001", "87686006", "87686667", "87547000", "87391003", "87384008"},
    {"87723197", "87722025"},
    {"87286005", "87223263"},
)
MARGIN = timedelta(minutes=10)


def check_journeys(nlp: Language, timetable: Timetable, count: int, seed: int = 0) -> dict[str, Any]:
    timetable.warm_up()
    faults, outcomes, notes, milliseconds = [], Counter[str](), Counter[str](), []
    for trip, seconds in islice(_requests(nlp, timetable, random.Random(seed)), count):
        started = time.process_time()
        offer = timetable.offer(trip)
        if offer.journeys:  # A refusal is quick, and would flatter the figure.
            milliseconds.append(1000 * (seconds + time.process_time() - started))
        outcomes[offer.reason.code if offer.reason else "answered"] += 1
        for journey in offer.journeys:
            notes.update(["journeys", *_codes(journey)])
            for fault in faults_of(journey, trip, timetable):
                faults.append(f"{fault}: {trip.text!r} at {trip.now}, {journey.departure:%d %H:%M}, {trip.wishes}")
    return {
        "outcomes": dict(outcomes),
        "notes": dict(notes),
        "cpu_ms": {
            "mean": round(statistics.mean(milliseconds), 1),
            "median": round(statistics.median(milliseconds), 1),
            "95th_percentile": round(statistics.quantiles(milliseconds, n=20)[-1], 1),
        },
        "faults": faults,
    }


def faults_of(journey: Journey, trip: Trip, timetable: Timetable) -> Iterator[str]:
    codes, wishes = _codes(journey), trip.wishes
    is_excused = "wish_unmet" in codes
    rivals = [
        rival for rival in _rivals(journey, timetable, journey.departure) if _has_night(rival) <= _has_night(journey)
    ]
    if any(_beats(rival, journey) and (_obeys(rival, wishes) or not _obeys(journey, wishes)) for rival in rivals):
        yield "beaten"
    if _has_night(journey) and "overnight" not in codes:
        yield "unmarked night"
    if _has_night(journey) and not (trip.when and trip.when.mode == "arrive"):
        next_day = _rivals(journey, timetable, journey.departure, journey.departure + timedelta(days=1))
        yield from ["needless night"] * (not all(map(_has_night, next_day)))
    if not _is_in_time(journey, trip) and "outside_window" not in codes:
        yield "unmarked as outside the window"
    if trip.now and journey.departure < trip.now:
        yield "already left"
    for link, ride in pairwise(journey.legs):
        if link.mode == "transfer" and link.arrival - link.departure >= MARGIN > ride.departure - link.arrival:
            yield "no margin across a city"
    if (not _obeys(journey, wishes) or wishes.pick == "cheapest") and not is_excused:
        yield "ignored wish"
    if trip.when and trip.when.mode == "depart" and trip.when.start < trip.when.end and "outside_window" not in codes:
        others = _rivals(journey, timetable, trip.when.start, trip.when.end)
        others = [each for each in others if not _has_night(each) and _is_unbeaten(each, timetable)]
        if not _obeys(journey, wishes) and any(_obeys(each, wishes) for each in others):
            yield "a wish that could be met"
        if "other_station" not in codes and any(_is_better_pick(each, journey, wishes.pick) for each in others):
            yield f"not the {wishes.pick}"


def _requests(nlp: Language, timetable: Timetable, rng: random.Random) -> Iterator[tuple[Trip, float]]:
    """Ready trips between French towns of 5,000 people or more, with the seconds that reading them took."""
    towns = [each for each in Gazetteer.default() if each.kind == "town" and each.code and each.population >= 5000]
    weights = [town.population**0.8 for town in towns]
    while True:
        first, second = (town.name for town in rng.choices(towns, weights, k=2))
        hour = rng.randrange(23)
        said = rng.choice(TIMES).format(hour=hour, later=min(hour + 2, 23), latest=min(hour + 7, 23))
        text = f"Je veux aller {with_preposition('de', first)} {with_preposition('à', second)} {said}".strip()
        day = timetable.first_day + timedelta(days=rng.randrange(1, 8))
        now = f"{day}T{rng.randrange(4, 24):02}:{rng.randrange(60):02}"
        started = time.process_time()
        trip = result_of(nlp(dated_doc(nlp, text, now)))
        if trip.ready:
            yield replace(trip, wishes=rng.choice(WISHES)), time.process_time() - started


def _rivals(journey: Journey, timetable: Timetable, start: datetime, end: datetime | None = None) -> list[Journey]:
    """Between the same stations, or any of the termini of a city that was asked for."""
    ends = journey.legs[0].origin.uic, journey.legs[-1].destination.uic
    origin, destination = (next((city for city in TERMINI if uic in city), {uic}) for uic in ends)
    if origin == destination or journey.nearest_stations:
        origin, destination = {ends[0]}, {ends[1]}
    count = 100 if end else 1
    return timetable.search(origin, destination, depart=start, until=end, count=count, city_margin=MARGIN.seconds / 60)


def _is_unbeaten(journey: Journey, timetable: Timetable) -> bool:
    return not any(_beats(rival, journey) for rival in _rivals(journey, timetable, journey.departure))


def _beats(a: Journey, b: Journey) -> bool:
    no_worse = a.departure >= b.departure and a.arrival <= b.arrival and a.changes <= b.changes
    return no_worse and (a.departure, a.arrival, a.changes) != (b.departure, b.arrival, b.changes)


def _is_better_pick(a: Journey, b: Journey, pick: str | None) -> bool:
    """An earlier or later one counts unless it takes longer or changes more, which a clerk may pass over."""
    is_as_good = a.duration <= b.duration and a.changes <= b.changes
    if pick == "first":
        return is_as_good and a.departure < b.departure
    if pick == "last":
        return a.departure > b.departure + timedelta(minutes=20 * max(a.changes - b.changes, 0))
    return pick == "fastest" and a.duration < b.duration


def _spans_three_at_night(start: datetime, end: datetime) -> bool:
    three = start.replace(hour=3, minute=0)
    return any(start <= moment <= end for moment in (three, three + timedelta(days=1)))


def _is_overnight(ride: Leg) -> bool:
    return ride.arrival - ride.departure >= timedelta(hours=5) and _spans_three_at_night(ride.departure, ride.arrival)


def _has_night(journey: Journey) -> bool:
    waits = [(before.arrival, after.departure) for before, after in pairwise(journey.rides)]
    return any(end - start >= timedelta(hours=2) and _spans_three_at_night(start, end) for start, end in waits)


def _is_in_time(journey: Journey, trip: Trip) -> bool:
    if (when := trip.when) is None:
        return True
    if journey.departure < (when.depart_after or journey.departure):
        return False
    if journey.arrival > (when.arrive_by or journey.arrival):
        return False
    if when.mode == "arrive":
        return journey.arrival <= when.end and (when.start == when.end or when.start <= journey.arrival)
    return journey.departure >= when.start and (when.start == when.end or journey.departure <= when.end)


def _obeys(journey: Journey, wishes: Wishes) -> bool:
    def is_a(ride: Leg, brands: tuple[str, ...]) -> bool:
        words = [word for brand in brands for word in BRANDS.get(brand, ())]
        return any(word in (ride.brand or "").split() for word in words) or ride.mode in brands

    rides = journey.rides
    by_night = any(ride.mode == "train" and _is_overnight(ride) for ride in rides)
    return (
        (wishes.max_changes is None or journey.changes <= wishes.max_changes)
        and (not wishes.only or all(is_a(ride, wishes.only) for ride in rides))
        and not any(is_a(ride, wishes.exclude) for ride in rides)
        and (by_night or not wishes.night)
    )


def _codes(journey: Journey) -> set[str]:
    return {note.code for note in journey.notes}


def main(feeds: list[str], count: int = 1000, seed: int = 0, model: str = DEFAULT_MODEL) -> None:
    """Fail on a beaten journey, an unmarked night or an ignored wish, in SNCF's feeds."""
    report = check_journeys(load_pipeline(model), Timetable.load(feeds), count, seed)
    print(json.dumps(report, ensure_ascii=False, indent=2))
    sys.exit(bool(report["faults"]))


if __name__ == "__main__":
    run(main)
