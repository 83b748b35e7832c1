"""Order the readings of a name, and say whether the first is far enough ahead."""

import math
from collections.abc import Sequence

from ..results import Status
from .distances import distance_km
from .table import Row
from .weights import CITY, Fit, Reading, is_abroad

# To pass over a place whose very name was typed takes this much more evidence, and at least this weight.
OFFICIAL_NAME_MARGIN, MIN_WEIGHT_OVER_OFFICIAL = 4, 2_000
NEIGHBOUR_BOOST, NEIGHBOUR_KM = 30, 25
SAME_COUNTRY_BOOST, BOTH_ABROAD_BOOST = 30, 4
SAME_TOWN_FACTOR = 0.0001


def ranked(readings: Sequence[Reading]) -> Sequence[Reading]:
    """Best first, once each. Of a town and its own stations and districts, the likelier stands for the other."""
    if len(readings) < 2:
        return readings
    kept: list[Reading] = []
    seen: set[int] = set()
    towns: set[int] = set()
    for reading in sorted(readings, key=lambda each: (each.fit == Fit.FAR, -each.weight)):
        row = reading.row
        if row.number not in seen and row.town not in towns:
            kept.append(reading)
            seen.update((row.number, row.town))
            if row.number == row.town:
                towns.add(row.number)
                seen.update(row.stations if row.served else ())
    return kept


def status_of(readings: Sequence[Reading], margin: float) -> Status:
    if not readings or readings[0].fit == Fit.FAR or readings[0].row.entry.kind == "elsewhere":
        return "unknown"
    best = readings[0]
    if best.fit == Fit.LOOSE:
        return "ambiguous"
    namesakes = 0.0
    for rival in readings[1:]:
        if (rival.official or _contests(rival, best, margin)) and not _is_same_destination(rival.row, best.row):
            # Many small namesakes together are as much of a doubt as one large one.
            namesakes += rival.weight
            if _contests(rival, best, margin) or (best.weight < CITY and best.weight < namesakes * margin):
                return "ambiguous"
    return "resolved"


def _contests(rival: Reading, best: Reading, margin: float) -> bool:
    if rival.official and best.official and {rival.row.entry.kind, best.row.entry.kind} == {"site", "town"}:
        return True  # Les Arcs is a town in the Var, and a resort in Savoie.
    if rival.official > best.official:
        return best.weight <= max(rival.weight * margin * OFFICIAL_NAME_MARGIN, MIN_WEIGHT_OVER_OFFICIAL)
    return best.weight < rival.weight * margin


def _is_same_destination(rival: Row, best: Row) -> bool:
    if rival.entry.kind == best.entry.kind == "station":
        return False
    return rival.town == best.town or rival.number in best.stations or _serves(best, rival)


def _serves(station: Row, town: Row) -> bool:
    return town.served and station.number in town.stations


def attraction(other_end: Row, reading: Reading) -> float:
    """Most trips are short, but none goes from a town to one of its own stations."""
    row = reading.row
    if row.entry.kind == "station" and other_end.entry.kind == "town" and _serves(row, other_end):
        return SAME_TOWN_FACTOR
    if row.town == other_end.town or not (row.served or reading.official or row.entry.is_boarded):
        return 1
    if is_abroad(row.entry) and is_abroad(other_end.entry):
        return SAME_COUNTRY_BOOST if row.entry.country == other_end.entry.country else BOTH_ABROAD_BOOST
    return 1 + NEIGHBOUR_BOOST * math.exp(-distance_km(other_end.entry, row.entry) / NEIGHBOUR_KM)
