"""Tell the department or the country of a stop that the gazetteer lacks, from the places around it."""

from dataclasses import replace
from functools import cache

import numpy as np

from ...gazetteer import Gazetteer
from ...gazetteer.distances import distances_km
from ...results import Place
from ..schedule import Floats

WITNESSES = 2
MAX_WITNESS_KM = 15


def with_area(stop: Place) -> Place:
    """Near a border, where the nearest places disagree, the stop stays as it is."""
    if stop.department or stop.country or stop.latitude is None or stop.longitude is None:
        return stop
    km, gazetteer = distances_km(_positions(), stop.latitude, stop.longitude), Gazetteer.default()
    nearest = [row for row in np.argpartition(km, WITNESSES)[:WITNESSES].tolist() if km[row] <= MAX_WITNESS_KM]
    towns = [gazetteer.town_of(gazetteer.row(row)).entry for row in nearest]
    if len(areas := {(town.department, town.country) for town in towns}) != 1:
        return stop
    department, country = areas.pop()
    return replace(stop, department=gazetteer.departments.get(department or ""), country=country)


@cache
def _positions() -> Floats:
    return np.array([(entry.latitude, entry.longitude) for entry in Gazetteer.default()], np.float64)
