"""Show results to a person."""

import json
import sys
from datetime import datetime
from typing import Any

from ..results import Place, Result, When
from ..text.printable import printable

MAX_STATIONS = 3
INTENTS = {"TRIP": "a trip", "NOT_TRIP": "not a travel request", "NOT_FRENCH": "not French"}


def show(text: str) -> None:
    print(printable(text), flush=True)


def show_json(value: Any) -> None:
    """In UTF-8 whatever the locale, and on one line unless a person is reading."""
    text = json.dumps(value, ensure_ascii=False, indent=2 if sys.stdout.isatty() else None)
    sys.stdout.buffer.write(printable(text).encode() + b"\n")
    sys.stdout.buffer.flush()


def describe(result: Result) -> str:
    fields = [("Intent", f"{result.intent} ({INTENTS[result.intent]}), confidence {result.confidence:.2f}")]
    for title, places in (
        ("From", [result.departure]),
        ("Via", result.via),
        ("To", [result.arrival]),
        ("Avoid", result.avoid),
    ):
        fields += [(title, _place(place)) for place in places if place]
    fields += [(title, _when(when)) for title, when in (("When", result.when), ("Return", result.return_when)) if when]
    if result.entities:
        fields.append(("Entities", ", ".join(f"{entity.text} [{entity.label}]" for entity in result.entities)))
    if result.intent == "TRIP":
        fields.append(("Ready", "yes" if result.ready else "no"))
    if result.question:
        fields.append(("Question", result.question))
    return "\n".join(f"{title:<9} {' '.join(value.split())}" for title, value in fields)


def _place(place: Place) -> str:
    if place.status == "unknown":
        return f"{place.text} (unknown)"
    area = [place.town if place.station else None, place.department or place.country]
    name = f"{place.name} ({', '.join(filter(None, area))})" if any(area) else place.name
    stations = [
        f"{station.name} {station.uic}" + (f" at {station.distance_km:.0f} km" if station.distance_km else "")
        for station in place.stations[:MAX_STATIONS]
    ]
    if len(place.stations) > MAX_STATIONS:
        stations.append(f"{len(place.stations) - MAX_STATIONS} more")
    doubt = ", ambiguous" if place.status == "ambiguous" else ""
    return f"{name}{doubt}: {', '.join(stations)}" if stations else f"{name}{doubt}"


def _when(when: When) -> str:
    window = _moment(when.start)
    if when.end != when.start:
        window += f" to {when.end:%H:%M}" if when.end.date() == when.start.date() else f" to {_moment(when.end)}"
    return f"{when.mode} {window}"


def _moment(moment: datetime) -> str:
    return f"{moment:%A} {moment.day} {moment:%B %Y, %H:%M}"
