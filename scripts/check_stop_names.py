"""Type each stop's name into a request, as the board prints it, and see which stop comes back."""

import json
import random
import sys
from collections import defaultdict
from typing import Any

from spacy.language import Language

from fr_trajet.cli.commands import run
from fr_trajet.components.extensions import dated_doc, result_of
from fr_trajet.components.loading import DEFAULT_MODEL, load_pipeline
from fr_trajet.results import Trip
from fr_trajet.text.folding import fold
from fr_trajet.timetable import Timetable

REQUESTS = (
    ("departure", "Je veux aller de {stop} à {town} demain"),
    ("arrival", "Je veux aller de {town} à {stop} demain"),
    ("departure", "un billet de {stop} pour {town}"),
    ("arrival", "Quels sont les trains de {town} vers {stop} demain matin ?"),
)
TOWNS = "Brest", "Dijon", "Perpignan", "Amiens"
TARGET = 0.99


def check_stop_names(nlp: Language, timetable: Timetable, count: int | None = None, seed: int = 0) -> dict[str, Any]:
    rng, codes = random.Random(seed), defaultdict(set)
    for station in timetable.stations:
        codes[fold(station.name)].add(station.uic)
    names = sorted({station.name for station in timetable.stations})
    texts = defaultdict(list)
    for name in rng.sample(names, count or len(names)):
        role, request = rng.choice(REQUESTS)
        text = request.format(stop=name, town=rng.choice([town for town in TOWNS if town not in name]))
        trip = timetable.locate(result_of(nlp(dated_doc(nlp, text, f"{timetable.first_day}T09:30"))))
        verdict = _verdict(trip, role, codes[fold(name)], timetable)
        texts[verdict].append(f"{text} -> {trip.question or _ends(trip)}")
    right = len(texts["ready"]) + len(texts["to_confirm"])
    return {
        "names": count or len(names),
        "share": round(right / (count or len(names)), 4),
        **{verdict: len(texts[verdict]) for verdict in ("ready", "to_confirm", "asked", "silent")},
        "examples": {verdict: texts[verdict] for verdict in ("silent", "asked")},
    }


def _verdict(trip: Trip, role: str, codes: set[str], timetable: Timetable) -> str:
    """`to_confirm` has the stop, but a question on something else. `silent` is ready with another place."""
    place = getattr(trip, role)
    is_settled = place and place.status == "resolved" and trip.missing != role and not trip.via
    if is_settled and codes & {station.uic for station in timetable.stations_of(place)}:
        return "ready" if trip.ready else "to_confirm"
    return "silent" if trip.ready else "asked"


def _ends(trip: Trip) -> list[str]:
    return [f"{place.name} ({place.department})" for place in (trip.departure, *trip.via, trip.arrival) if place]


def main(feeds: list[str], count: int | None = None, seed: int = 0, model: str = DEFAULT_MODEL) -> None:
    """Fail if fewer than 99% of the names give their stop, or if one gives another in silence."""
    report = check_stop_names(load_pipeline(model), Timetable.load(feeds), count, seed)
    print(json.dumps(report, ensure_ascii=False, indent=2))
    sys.exit(report["share"] < TARGET or report["silent"] > 0)


if __name__ == "__main__":
    run(main)
