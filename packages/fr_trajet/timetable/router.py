"""Find the journeys of a window of time. Importing this module imports Numba."""

from __future__ import annotations

from collections.abc import Callable
from datetime import datetime
from functools import cache, lru_cache, partial
from typing import cast
from zoneinfo import ZoneInfo

from .journeys import Leg, Mode
from .network import Network, build_changes, build_network
from .query import Query, Window
from .schedule import Schedule, timestamp
from .search import WALK, End, Path, Search

KEPT_DAYS = 16


class Router:
    def __init__(self, schedule: Schedule) -> None:
        self._schedule = schedule
        self._zone = ZoneInfo(schedule.zones[0])
        self._networks = lru_cache(KEPT_DAYS)(partial(_build_networks, schedule))
        self._station = cache(schedule.station)
        self._changes = lru_cache(16)(partial(build_changes, schedule))

    def route(self, query: Query, window: Window) -> list[tuple[Leg, ...]]:
        """The legs of each journey, from the earliest arrival or, going backwards, from the latest departure."""
        if not (ends := self._ends(query)):
            return []
        sign = -1 if window.backwards else 1
        source, target = ends[::sign]
        search_at = partial(self._search, source, target, window.backwards)
        start, end = sign * window.start, sign * window.end
        paths = _sweep(query, search_at, start, end, window.open_ended)
        if walk := search_at(start)[0].walk(start):
            paths = [path for path in paths if path.arrival - path.departure < walk.arrival - start]
            if query.count == 1:
                paths = [path for path in paths if path.arrival <= walk.arrival]
            paths.append(walk)
        if window.not_before is not None:
            paths = [path for path in paths if path.arrival <= -window.not_before]

        best: list[Path] = []
        for path in sorted(paths, key=lambda path: (path.arrival, -path.departure, path.rides)):
            if not any(other.dominates(path) for other in best):
                best.append(path)
        return [self._legs(path.mirrored() if window.backwards else path) for path in best]

    def _ends(self, query: Query) -> tuple[End, End] | None:
        origins, destinations = query.origins - query.avoid, query.destinations - query.avoid
        # From Paris to Paris Montparnasse, the town means its other stations.
        if len(origins) > len(destinations):
            origins -= destinations
        else:
            destinations -= origins
        if not origins or not destinations:
            return None
        via = list(query.via)
        while via and origins <= via[0]:
            del via[0]
        while via and destinations <= via[-1]:
            del via[-1]
        changes = partial(self._changes, round(query.min_change * 60), bool(query.city_links))
        return (
            End(origins, via, query.avoid, changes(False), self._schedule),
            End(destinations, via[::-1], query.avoid, changes(True), self._schedule),
        )

    def _search(self, source: End, target: End, backwards: bool, start: int) -> tuple[Search, int]:
        """The search of the day of `start`, and the start of the following one."""
        zone = self._zone.key
        day = datetime.fromtimestamp(-start if backwards else start, self._zone).toordinal()
        if backwards:
            network, mirror = self._networks(day - 1)
            return Search(source, target, mirror, network, -timestamp(day - 1, zone)), 1 - timestamp(day, zone)
        return Search(source, target, *self._networks(day), timestamp(day, zone)), timestamp(day + 1, zone)

    def _legs(self, path: Path) -> tuple[Leg, ...]:
        legs: list[Leg] = []
        zones = self._schedule.station_zones
        for index, (trip, origin, departure, destination, arrival) in enumerate(path.hops):
            if trip == WALK and index:  # Cross town at once, and wait at the other end.
                departure, arrival = path.hops[index - 1].arrival, path.hops[index - 1].arrival + arrival - departure
            here, there = self._station(origin), self._station(destination)
            times = _moment(departure, zones[origin]), _moment(arrival, zones[destination])
            if trip == WALK:
                legs.append(Leg("transfer", here, there, *times))
            else:
                mode, brand, number, trip_id = self._schedule.trip_labels[trip].split("\t", 3)
                legs.append(Leg(cast(Mode, mode), here, there, *times, trip_id, number, brand))
        return tuple(legs)


@lru_cache(2**13)
def _moment(time: int, zone: str) -> datetime:
    """With a fixed offset: Python subtracts two times of one named zone as if its clocks never changed."""
    return datetime.fromisoformat(datetime.fromtimestamp(time, ZoneInfo(zone)).isoformat())


def _sweep(
    query: Query, search_at: Callable[[int], tuple[Search, int]], start: int, end: int, open_ended: bool
) -> list[Path]:
    """Search again just after each fastest departure."""
    found: list[Path] = []
    departures = 0
    while start <= end and departures < query.count:
        search, next_day = search_at(start)
        paths = list(search.trade_offs(query, start))
        if not paths and open_ended:
            break
        if paths and paths[0].departure > end and not found:
            # The best journey leaves after the window: settle for one that leaves within it and waits on the way.
            return list(search.trade_offs(query, start, end))
        found += [path for path in paths if path.departure <= end]
        departures += bool(paths)
        start = paths[0].departure + 1 if paths else next_day
    return found


def _build_networks(schedule: Schedule, day: int) -> tuple[Network, Network]:
    network = build_network(schedule, day)
    return network, network.mirrored()
