"""The immutable values that a search gives. Their fields are those of the JSON output."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Annotated, Any, Literal, Self

from pydantic import Field, PlainSerializer

from ..results import Station, adapter

Mode = Literal["train", "coach", "transfer", "boat", "cable", "plane", "taxi", "other"]
NoteCode = Literal["overnight", "tight_change", "outside_window", "other_station", "wish_unmet"]


def _name_and_code(station: Station) -> dict[str, str]:
    return {"name": station.name, "uic": station.uic}


LegEnd = Annotated[Station, PlainSerializer(_name_and_code)]
OfRide = Annotated[str | None, Field(exclude_if=lambda value: value is None)]


@dataclass(frozen=True, slots=True)
class Leg:
    """A ride in one vehicle, or a transfer between two stations. Times are the stations' own, with their offset."""

    mode: Mode
    origin: Annotated[LegEnd, Field(alias="from")]
    destination: Annotated[LegEnd, Field(alias="to")]
    departure: datetime
    arrival: datetime
    trip_id: OfRide = None
    number: OfRide = None
    brand: OfRide = None
    wait_minutes: int = 0
    """From the end of the leg before."""

    def to_dict(self) -> dict[str, Any]:
        return adapter(Leg).dump_python(self, mode="json", by_alias=True)


@dataclass(frozen=True, slots=True)
class NearestStation:
    """The station that stands in for a place where nothing calls."""

    place: str
    name: str
    uic: str
    distance_km: float


@dataclass(frozen=True, slots=True)
class JourneyNote:
    """What to tell the traveller about a journey."""

    code: NoteCode
    message: str
    """In French."""


@dataclass(frozen=True, slots=True)
class Journey:
    departure: datetime
    arrival: datetime
    changes: int
    legs: tuple[Leg, ...]
    nearest_stations: Annotated[tuple[NearestStation, ...], Field(exclude_if=lambda value: not value)] = ()
    notes: tuple[JourneyNote, ...] = ()

    @classmethod
    def along(cls, legs: tuple[Leg, ...], nearest_stations: tuple[NearestStation, ...] = ()) -> Self:
        rides = sum(leg.mode != "transfer" for leg in legs)
        return cls(legs[0].departure, legs[-1].arrival, max(rides - 1, 0), legs, nearest_stations)

    @property
    def duration(self) -> timedelta:
        return self.arrival - self.departure

    @property
    def rides(self) -> tuple[Leg, ...]:
        return tuple([leg for leg in self.legs if leg.mode != "transfer"])

    @property
    def steps(self) -> tuple[Station, ...]:
        """The stations at which one changes, in order. A change across town gives both."""
        return tuple([leg.destination for leg in self.legs[:-1]])

    def to_dict(self) -> dict[str, Any]:
        return adapter(Journey).dump_python(self, mode="json", by_alias=True)
