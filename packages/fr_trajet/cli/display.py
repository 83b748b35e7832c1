"""Show results to a person."""

import json
import sys
from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from datetime import datetime
from typing import Any

from ..results import Place, Result, Trip, Unread, When
from ..text.printable import in_ascii, printable
from .console import takes_utf8

MAX_STATIONS = 3
INTENTS = {"TRIP": "a trip", "NOT_TRIP": "not a travel request", "NOT_FRENCH": "not French"}
# These come first. Any other field of a trip follows, under its own name, unless it is shown apart or not at all.
TITLES = {"departure": "From", "via": "Via", "arrival": "To", "avoid": "Avoid", "when": "When", "return_when": "Return"}
_APART = ("text", "intent", "confidence", "parts", "ready", "missing", "question", "choices", "doubts", "now", "focus")


def show(text: str) -> None:
    print(printable(text), flush=True)


def show_json(value: Any) -> None:
    """On one line unless a person is reading."""
    text = printable(json.dumps(value, ensure_ascii=False, indent=2 if sys.stdout.isatty() else None))
    sys.stdout.buffer.write((text if takes_utf8() else in_ascii(text)).encode() + b"\n")
    sys.stdout.buffer.flush()


def describe(result: Result) -> str:
    lines = [("Intent", f"{result.intent} ({INTENTS[result.intent]}), confidence {result.confidence:.2f}")]
    if not result.parts:
        lines += _request(result)
    if result.entities:
        lines.append(("Entities", ", ".join(f"{entity.text} [{entity.label}]" for entity in result.entities)))
    if result.intent == "TRIP":
        lines += _readiness(result)
    blocks = [lines] + [
        [("Journey", f"{number} of {len(result.parts)}"), *_request(part), *_readiness(part)]
        for number, part in enumerate(result.parts, 1)
    ]
    return "\n\n".join("\n".join(f"{title:<9} {' '.join(value.split())}" for title, value in block) for block in blocks)


def _request(trip: Trip) -> Iterator[tuple[str, str]]:
    for name in dict.fromkeys([*TITLES, *(field.name for field in fields(Trip) if field.name not in _APART)]):
        value = getattr(trip, name)
        for shown in filter(None, map(_value, value if isinstance(value, tuple) else [value])):
            yield TITLES.get(name) or name.replace("_", " ").capitalize(), shown


def _readiness(trip: Trip) -> list[tuple[str, str]]:
    return [("Ready", "yes" if trip.ready else "no"), *([("Question", trip.question)] if trip.question else [])]


def _value(value: Any) -> str:
    match value:
        case None:
            return ""
        case Place():
            return _place(value)
        case When():
            return _when(value)
        case Unread():
            return value.text
        case tuple():
            return " and ".join(map(_value, value))
    if not is_dataclass(value):
        return str(value)
    told = {it.name.replace("_", " "): own for it in fields(value) if (own := getattr(value, it.name)) != it.default}
    return ", ".join(name if own is True else f"{name} {_value(own)}" for name, own in told.items())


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
    bounds = {"leaving after": when.depart_after, "arriving by": when.arrive_by}
    return ", ".join([f"{when.mode} {window}", *(f"{name} {_moment(at)}" for name, at in bounds.items() if at)])


def _moment(moment: datetime) -> str:
    return f"{moment:%A} {moment.day} {moment:%B %Y, %H:%M}"
