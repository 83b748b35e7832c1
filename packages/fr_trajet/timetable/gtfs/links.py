"""Links between stations that no feed lists: on foot between neighbours, by metro or tram across a city."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from ...gazetteer import Gazetteer
from ...gazetteer.distances import KM_PER_DEGREE, distances_km
from .stops import Stations, Stop

MAX_WALK_KM = 1.0
MAX_TRANSIT_KM = 8.0
MIN_CITY_POPULATION = 50_000
# Minutes to get out and back in, then minutes for each kilometre as the crow flies.
ON_FOOT = 5, 17
BY_TRANSIT = 25, 4


def link_seconds(here: Stop, there: Stop) -> int:
    km = np.nan_to_num(distances_km(np.array([there.position]), *here.position)[0])
    return 60 * math.ceil(min(fixed + pace * km for fixed, pace in (ON_FOOT, BY_TRANSIT)))


def city_links(stations: Stations, served: list[int]) -> dict[tuple[int, int], int]:
    """The seconds from one station to another, for each linked pair."""
    pairs = set(_neighbours(stations, served, MAX_WALK_KM))
    for city in _cities(stations, served):
        pairs.update(_neighbours(stations, city, MAX_TRANSIT_KM))
    links = {}
    for a, b in pairs:
        links[a, b] = links[b, a] = link_seconds(stations.stops[a], stations.stops[b])
    return links


def _cities(stations: Stations, served: list[int]) -> Iterable[list[int]]:
    """The stations of each town that is large enough to have frequent transit."""
    codes = stations.codes
    by_uic = {codes[station]: station for station in served if re.fullmatch(r"\d{8}", codes[station])}
    if not by_uic:
        return []
    entries = list(Gazetteer.default())
    large = {entry.id for entry in entries if entry.kind == "town" and entry.population >= MIN_CITY_POPULATION}
    cities = defaultdict(list)
    for entry in entries:
        if entry.kind == "station" and entry.parent in large and entry.code in by_uic:
            cities[entry.parent].append(by_uic[entry.code])
    return cities.values()


def _neighbours(stations: Stations, among: list[int], max_km: float) -> Iterator[tuple[int, int]]:
    # Feeds put at 0, 0 the stops that they cannot place.
    placed = [n for n in among if any(position := stations.stops[n].position) and not math.isnan(sum(position))]
    placed.sort(key=lambda station: stations.stops[station].position)
    positions = np.array([stations.stops[station].position for station in placed]).reshape(-1, 2)
    ends = np.searchsorted(positions[:, 0], positions[:, 0] + max_km / KM_PER_DEGREE, "right")
    for index, end in enumerate(ends):
        for step in np.flatnonzero(distances_km(positions[index + 1 : end], *positions[index]) <= max_km):
            yield placed[index], placed[index + 1 + step]
