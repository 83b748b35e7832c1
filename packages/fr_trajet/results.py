"""The immutable values that the pipeline gives. Their fields are those of the JSON output."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Any, Literal

from pydantic import TypeAdapter

Intent = Literal["TRIP", "NOT_TRIP", "NOT_FRENCH"]
Status = Literal["resolved", "ambiguous", "unknown"]
Field = Literal["departure", "arrival", "via", "avoid", "when", "return_when", "confirmation"]


@dataclass(frozen=True, slots=True)
class Station:
    name: str
    uic: str
    distance_km: float = 0.0
    """From the town, when the station is outside it."""


@dataclass(frozen=True, slots=True)
class Place:
    """A name in the text, and the town or station that it stands for."""

    text: str
    start: int
    end: int
    status: Status = "unknown"
    id: str | None = None
    town: str | None = None
    insee: str | None = None
    department: str | None = None
    country: str | None = None
    latitude: float | None = None
    longitude: float | None = None
    station: str | None = None
    stations: tuple[Station, ...] = ()
    candidates: tuple[Place, ...] = ()

    @property
    def name(self) -> str:
        """What the traveller meant: the station if one was named, else the town, else the words typed."""
        return self.station or self.town or self.text


@dataclass(frozen=True, slots=True)
class When:
    """A window of time. Both bounds are inclusive, and equal for an instant."""

    text: str
    start: datetime
    end: datetime
    mode: Literal["depart", "arrive"] = "depart"


@dataclass(frozen=True, slots=True)
class Doubt:
    """Something to ask before booking."""

    field: Field
    question: str
    choices: tuple[Place, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Trip:
    """The journey that a text asks for, and what to ask before booking it."""

    text: str = ""
    intent: Intent = "TRIP"
    confidence: float = 1.0
    departure: Place | None = None
    arrival: Place | None = None
    via: tuple[Place, ...] = ()
    avoid: tuple[Place, ...] = ()
    when: When | None = None
    return_when: When | None = None
    ready: bool = False
    missing: Field | None = None
    question: str | None = None
    doubts: tuple[Doubt, ...] = ()
    """Open points that the fields above do not show, such as an unreadable date."""

    def to_dict(self) -> dict[str, Any]:
        return adapter(type(self)).dump_python(self, mode="json")


@dataclass(frozen=True, slots=True)
class Entity:
    text: str
    label: str
    start: int
    end: int
    place: Place | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Result(Trip):
    """All that was read in a text, whatever its intent."""

    id: str | int | None = None
    entities: tuple[Entity, ...] = ()


@cache
def adapter(kind: type) -> TypeAdapter[Any]:
    """Converts values of one of these types to and from JSON."""
    return TypeAdapter(kind)
