"""One row of a list of places."""

import math
from typing import Literal, NamedTuple, Protocol

KM_PER_DEGREE = 111.2


class Entry(NamedTuple):
    id: str
    kind: Literal["town", "station", "district", "elsewhere"]
    """A district is a former commune. `elsewhere` is a name that no train is booked to, such as Denver or Bretagne."""
    name: str
    parent: str | None = None
    """The id of the town that holds a station or a district."""
    code: str | None = None
    """The INSEE code of a town, or the UIC code of a station."""
    department: str | None = None
    country: str | None = None
    population: int = 0
    latitude: float | None = None
    longitude: float | None = None
    aliases: tuple[str, ...] = ()
    postcodes: tuple[str, ...] = ()


class Located(Protocol):
    @property
    def latitude(self) -> float | None: ...

    @property
    def longitude(self) -> float | None: ...


def distance_km(first: Located, second: Located) -> float:
    """On a flat map, which is close enough at the distances that matter here. Infinite where a position is missing."""
    if first.latitude is None or first.longitude is None or second.latitude is None or second.longitude is None:
        return math.inf
    east = (first.longitude - second.longitude) * math.cos(math.radians(first.latitude))
    return KM_PER_DEGREE * math.hypot(first.latitude - second.latitude, east)
