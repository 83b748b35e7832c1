"""Match the places of a trip, and the codes of a search, with the stations of a timetable."""

import math
from collections import defaultdict
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from ...gazetteer import Gazetteer
from ...gazetteer.distances import Located, distances_km
from ...gazetteer.names import key_of
from ...results import Place, Station
from ...text.folding import fold
from ..errors import UnknownStationError
from ..names import are_alike
from ..routing.query import Handicaps
from ..schedule import ChangeKind, Floats, Schedule

MAX_NEAREST_KM = 60.0
MAX_NAMESAKE_KM = 3.0
MAX_TOWN_KM = 10.0
SAME_STATION_KM = 0.3
ALMOST_AS_NEAR_KM = 10.0
MAX_STAND_INS = 8

# Handicaps, in seconds.
MINOR_STOP = 40 * 60
NEXT_DOOR, EACH_KM_IN_TOWN = 5 * 60, 15 * 60
EACH_KM = 150
EACH_HALVING_OF_SERVICE = 4 * 60
SECOND_CHOICE = 20 * 60
MAX_HANDICAP = 60 * 60
# Besides a town's first station, a main one has this many main-line trains a day, and this share of the busiest's.
MAIN_CALLS, MAIN_SHARE = 4, 0.1


class Access(NamedTuple):
    """The stations by which one reaches a place."""

    handicaps: Handicaps
    km: dict[int, float]
    """How far those are that lie outside it."""
    stands_in: bool = False
    """Whether nothing calls at the place itself."""


class StationIndex:
    def __init__(self, schedule: Schedule) -> None:
        self._schedule, self.station = schedule, schedule.station
        self._served = np.zeros(len(schedule.station_ids), np.bool_)
        self._served[schedule.node_stations[schedule.call_nodes]] = True
        self._uncoded = self._served & [not (len(code) == 8 and code.startswith("87")) for code in schedule.station_ids]
        self._on_the_spot = lru_cache(2**13)(self._find_on_the_spot)

    def served(self) -> list[int]:
        return np.flatnonzero(self._served).tolist()

    def by_code(self, code: str) -> int:
        try:
            return self._schedule.stop_stations[str(code)]
        except KeyError:
            raise UnknownStationError(f"The timetable has no station with the UIC code or stop_id {code!r}.") from None

    def position(self, station: int) -> Floats:
        return self._schedule.station_positions[station]

    def own(self, place: Place) -> list[int]:
        """The stations of the place itself at which something calls, in the gazetteer's order."""
        return self._own(place, self._km(place))

    def access(self, place: Place, *, wide: bool = False) -> Access:
        """No station at all if this timetable does not cover the place. `wide` goes farther to find a stand-in."""
        km = self._km(place)
        listed = {n: each.distance_km for each in place.stations if (n := self._find(each, km)) is not None}
        outside = {station: distance for station, distance in listed.items() if distance}
        if own := self._own(place, km):
            main = own if place.station else self._main(own, place)
            handicaps = {station: min(round(far * EACH_KM), MINOR_STOP) for station, far in outside.items()}
            return Access(handicaps | {station: self._handicap(station, main) for station in own}, outside)
        if place.kind not in (None, "town", "district"):
            # A resort lists the stations that serve it, best first: a nearer one may be across a mountain.
            return self._with_linked({n: SECOND_CHOICE * bool(rank) for rank, n in enumerate(outside)}, outside, km)
        near = np.flatnonzero(self._served & (km <= MAX_NEAREST_KM))
        distances = {int(station): max(round(float(km[station]), 1), 0.1) for station in near} | outside
        if not distances or self._is_beyond_cover(place, min(distances.values()), bool(outside)):
            return Access({}, {}, True)
        return self._with_linked(self._stand_ins(distances, wide), distances, km)

    def nearest(self, place: Place) -> Station | None:
        km = np.where(self._served, self._km(place), math.inf)
        station = self.station(best := int(np.argmin(km)))
        return Station(station.name, station.uic, round(float(km[best]), 1)) if km[best] <= MAX_NEAREST_KM else None

    def _km(self, place: Located) -> Floats:
        """From the place to each station, infinite where a position is missing."""
        if place.latitude is None or place.longitude is None:
            return np.full(len(self._served), math.inf)
        return np.fmin(distances_km(self._schedule.station_positions, place.latitude, place.longitude), math.inf)

    def _own(self, place: Place, km: Floats) -> list[int]:
        found = [self._find(station, km) for station in place.stations if not station.distance_km]
        own = dict.fromkeys(station for station in found if station is not None)
        if not (own and (place.station or place.site)):
            names, name = self._schedule.station_names, f"{fold(place.name)} "
            for station in np.flatnonzero(self._served & (km <= MAX_NAMESAKE_KM)).tolist():
                if f"{fold(names[station])} ".startswith(name) or (place.station and km[station] <= SAME_STATION_KM):
                    own[station] = None
        return list(own)

    def _find(self, listed: Station, km: Floats) -> int | None:
        """By its code; else by where the gazetteer puts it; else by its name, among stops with no French code."""
        if (station := self._schedule.stop_stations.get(listed.uic)) is not None:
            return station if self._served[station] else None
        if (station := self._on_the_spot(listed.name, listed.uic)) is not None:
            return station
        near = np.flatnonzero(self._uncoded & (km <= listed.distance_km + MAX_TOWN_KM)).tolist()
        alike = [n for n in near if are_alike(self._schedule.station_names[n], listed.name)]
        return min(alike, key=lambda n: abs(km[n] - listed.distance_km), default=None)

    def _find_on_the_spot(self, name: str, code: str) -> int | None:
        for row, _ in Gazetteer.default().named(key_of(fold(name))):
            km = np.where(self._served, self._km(row.entry), math.inf)
            if row.entry.code == code and km.min() <= SAME_STATION_KM:
                return int(km.argmin())
        return None

    def _main(self, own: list[int], place: Place) -> list[int]:
        """The gazetteer's first, one that is far busier, one that is named after the town, and the main-line ones."""
        calls, main_calls = self._schedule.station_calls, self._schedule.station_main_calls
        names, town = {station: fold(self.station(station).name) for station in own}, fold(place.name)
        busy = next(station for station in own if 2 * calls[station] >= calls[own].max())
        alike = (n for n in own if names[n].split()[:1] == town.split()[:1] and calls[n] >= calls[own[0]])
        named = next(alike, busy)
        enough = max(MAIN_CALLS, MAIN_SHARE * main_calls[own].max())
        return [n for n in own if n in (own[0], busy, named) or names[n] == town or main_calls[n] >= enough]

    def _handicap(self, station: int, main: list[int]) -> int:
        if station in main:
            return 0
        km = distances_km(self._schedule.station_positions[main], *self.position(station)).min()
        return round(np.fmin(NEXT_DOOR + km * EACH_KM_IN_TOWN, MINOR_STOP))

    def _with_linked(self, stand_ins: Handicaps, distances: dict[int, float], km: Floats) -> Access:
        """Someone from outside a city goes straight to the terminus that suits, and not across from the nearest."""
        handicaps = dict(stand_ins)
        for station, handicap in stand_ins.items():
            for other, seconds in self._links.get(station, {}).items():
                handicaps[other] = min(handicap + seconds, handicaps.get(other, handicap + seconds))
        known = {n: distances.get(n) or max(round(float(km[n]), 1), 0.1) for n in handicaps}
        return Access(handicaps, {n: distance for n, distance in known.items() if distance < math.inf}, True)

    @cached_property
    def _links(self) -> dict[int, dict[int, int]]:
        """The seconds from a station to those that we link it with."""
        links: dict[int, dict[int, int]] = defaultdict(dict)
        changes, stations = self._schedule.changes, self._schedule.node_stations.tolist()
        for source, target, seconds, _ in changes[changes[:, 3] == ChangeKind.CITY_LINK].tolist():
            links[stations[source]][stations[target]] = seconds
        return links

    def _is_beyond_cover(self, place: Place, nearest_km: float, has_listed: bool) -> bool:
        """Whether the place's station is one that the feeds have never heard of, as on a suburban line."""
        absent = [each.distance_km for each in place.stations if each.uic not in self._schedule.stop_stations]
        if 0 in absent:
            return not has_listed
        return bool(absent) and nearest_km > max(2 * min(absent), min(absent) + ALMOST_AS_NEAR_KM) and not has_listed

    def _stand_ins(self, distances: dict[int, float], wide: bool) -> Handicaps:
        """Nearness against service: a station with twice the trains is worth a longer drive."""
        nearest, calls = min(distances.values()), self._schedule.station_calls
        costs = {
            station: km * EACH_KM - math.log2(1 + calls[station]) * EACH_HALVING_OF_SERVICE
            for station, km in distances.items()
            if wide or km <= nearest + ALMOST_AS_NEAR_KM
        }
        best = sorted(costs, key=costs.__getitem__)[:MAX_STAND_INS]
        handicaps = {station: round(costs[station] - costs[best[0]]) for station in best}
        return {n: min(seconds, MAX_HANDICAP) for n, seconds in handicaps.items() if wide or seconds <= MINOR_STOP}
