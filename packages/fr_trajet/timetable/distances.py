"""Distances as the crow flies."""

import numpy as np

from fr_trajet.timetable.schedule import Floats

KM_PER_DEGREE = 111.195


def distances_km(positions: Floats, latitude: float, longitude: float) -> Floats:
    """From a point to rows of latitude and longitude. The Earth is flat enough between neighbouring stations."""
    north = positions[:, 0] - latitude
    east = (positions[:, 1] - longitude) * np.cos(np.radians(latitude))
    return KM_PER_DEGREE * np.sqrt(north * north + east * east)
