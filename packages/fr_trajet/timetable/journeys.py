"""The immutable values that a search gives."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Literal

from ..results import Station

Mode = Literal["train", "coach", "transfer"]


@dataclass(frozen=True, slots=True)
class Leg:
    """A ride in one vehicle, or a transfer between two stations. Times are the stations' own, with their offset."""

    mode: Mode
    origin: Station
    destination: Station
    departure: datetime
    arrival: datetime
    trip_id: str | None = None
    number: str | None = None
    brand: str | None = None

    def to_dict(self) -> dict[str, Any]:
        ride = {"trip_id": self.trip_id, "number": self.number, "brand": self.brand}
        return {
            "mode": self.mode,
            "from": {"name": self.origin.name, "uic": self.origin.uic},
            "to": {"name": self.destination.name, "uic": self.destination.uic},
            "departure": self.departure.isoformat(),
            "arrival": self.arrival.isoformat(),
            **({} if self.mode == "transfer" else ride),
        }


@dataclass(frozen=True, slots=True)
class NearestStation:
    """The station that stands in for a place where nothing calls."""

    place: str
    name: str
    uic: str
    distance_km: float

    def to_dict(self) -> dict[str, Any]:
        return {"place": self.place, "name": self.name, "uic": self.uic, "distance_km": self.distance_km}


@dataclass(frozen=True, slots=True)
class Journey:
    legs: tuple[Leg, ...]
    nearest_stations: tuple[NearestStation, ...] = ()

    @property
    def departure(self) -> datetime:
        return self.legs[0].departure

    @property
    def arrival(self) -> datetime:
        return self.legs[-1].arrival

    @property
    def duration(self) -> timedelta:
        return self.arrival - self.departure

    @property
    def rides(self) -> tuple[Leg, ...]:
        return tuple([leg for leg in self.legs if leg.mode != "transfer"])

    @property
    def changes(self) -> int:
        return max(len(self.rides) - 1, 0)

    @property
    def steps(self) -> tuple[Station, ...]:
        """The stations at which one changes, in order. A change across town gives both."""
        return tuple([leg.destination for leg in self.legs[:-1]])

    def to_dict(self) -> dict[str, Any]:
        nearest = [station.to_dict() for station in self.nearest_stations]
        return {
            "departure": self.departure.isoformat(),
            "arrival": self.arrival.isoformat(),
            "changes": self.changes,
            "legs": [leg.to_dict() for leg in self.legs],
            **({"nearest_stations": nearest} if nearest else {}),
        }
