"""Distances as the crow flies, on a flat map, which is close enough at the distances that matter here."""

import math
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

KM_PER_DEGREE = 111.2


class Located(Protocol):
    @property
    def latitude(self) -> float | None: ...

    @property
    def longitude(self) -> float | None: ...


def distance_km(first: Located, second: Located) -> float:
    """Infinite where a position is missing."""
    if first.latitude is None or first.longitude is None or second.latitude is None or second.longitude is None:
        return math.inf
    return math.sqrt(_square_km(first.latitude, first.longitude, second.latitude, second.longitude))


def distances_km(positions: NDArray[np.float64], latitude: float, longitude: float) -> NDArray[np.float64]:
    """From a point to rows of latitude and longitude."""
    return np.sqrt(_square_km(latitude, longitude, *positions.T))


def _square_km(latitude: float, longitude: float, to_latitude: Any, to_longitude: Any) -> Any:
    north, east = to_latitude - latitude, (to_longitude - longitude) * math.cos(math.radians(latitude))
    return KM_PER_DEGREE**2 * (north * north + east * east)
