"""One query's searches. Arriving by a time is leaving after it in the mirrored network, where times are negative."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import NamedTuple

import numpy as np

from .network import Changes, Network
from .query import Query, StationSet
from .raptor import CLOSED, NEVER, raptor
from .schedule import Ints, Schedule

MAX_RIDES = 20
WALK = -1
_UNBOUNDED = np.empty((0, 0), np.int32)


class Hop(NamedTuple):
    trip: int
    """Or WALK."""
    origin: int
    departure: int
    destination: int
    arrival: int


@dataclass(frozen=True, slots=True)
class Path:
    hops: tuple[Hop, ...]
    rides: int

    @property
    def departure(self) -> int:
        return self.hops[0].departure

    @property
    def arrival(self) -> int:
        return self.hops[-1].arrival

    def mirrored(self) -> Path:
        hops = [Hop(trip, b, -arrival, a, -departure) for trip, a, departure, b, arrival in reversed(self.hops)]
        return Path(tuple(hops), self.rides)

    def dominates(self, other: Path) -> bool:
        changes, other_changes = max(self.rides, 1), max(other.rides, 1)
        return self.departure >= other.departure and self.arrival <= other.arrival and changes <= other_changes


class End:
    """One end of a query, with what a search needs to start from it."""

    def __init__(
        self, stations: StationSet, via: list[StationSet], avoid: StationSet, changes: Changes, schedule: Schedule
    ) -> None:
        node_stations, self.landmarks = schedule.node_stations, schedule.landmarks
        self.stations, self.changes, self.node_stations = stations, changes, node_stations
        self.stages = np.empty((len(via) + 1, len(node_stations)), np.int32)
        self.stages[-1] = len(via)
        for stage in reversed(range(len(via))):
            self.stages[stage] = np.where(self._among(via[stage]), self.stages[stage + 1], stage)
        if avoid:
            self.stages[:, self._among(avoid)] = CLOSED

        own = self._among(stations)
        self.access = np.where(own, np.int32(0), np.int32(NEVER))
        self.walks_from: dict[int, int] = {}
        for node in own.nonzero()[0].tolist():
            for change in range(changes.starts[node], changes.starts[node + 1]):
                target = int(changes.targets[change])
                if 0 < changes.walks[change] < self.access[target]:
                    self.access[target] = changes.walks[change]
                    self.walks_from[target] = int(node_stations[node])

    def _among(self, stations: StationSet) -> np.ndarray:
        return reduce(or_, [self.node_stations == station for station in stations])


@dataclass(frozen=True, slots=True)
class Search:
    """A search in one direction of time, in a network whose clock starts at `epoch`."""

    source: End
    target: End
    network: Network
    mirror: Network
    epoch: int

    def trade_offs(self, query: Query, start: int, last_start: int | None = None) -> Iterator[Path]:
        """The fastest path, then each slower one with fewer rides. Each leaves as late as it can."""
        finishes, paths, reached = self._run(start, last_start, MAX_RIDES)
        fastest = min(finishes)
        for rides in reversed(range(len(finishes))):
            finish = finishes[rides]
            if finish == NEVER or (query.max_delay is not None and finish - fastest > query.max_delay):
                continue
            if last_start is None:
                back = Search(self.target, self.source, self.mirror, self.network, -self.epoch)
                _, paths_back, _ = back._run(-finish - self.epoch, None, rides, reached)
                yield back._path(paths_back, rides).mirrored()
            else:
                yield self._latest(self._path(paths, rides), last_start)

    def walk(self, start: int) -> Path | None:
        """The link from one end straight to the other, if there is one."""
        stations, access = self.source.node_stations, self.source.access
        hops = [
            Hop(WALK, origin, start, int(stations[node]), start + int(access[node]))
            for node, origin in self.source.walks_from.items()
            if stations[node] in self.target.stations and self.source.stages[0, node] == len(self.source.stages) - 1
        ]
        return Path((min(hops, key=lambda hop: hop.arrival),), 0) if hops else None

    def _latest(self, path: Path, last_start: int) -> Path:
        """Searching back from the arrival could overshoot `last_start`, so try the departures one by one."""
        while True:
            finishes, paths, _ = self._run(path.departure + 1, last_start, path.rides)
            if finishes[path.rides] + self.epoch != path.arrival:
                return path
            path = self._path(paths, path.rides)

    def _run(
        self, start: int, last_start: int | None, max_rides: int, opposite: Ints = _UNBOUNDED
    ) -> tuple[list[int], Ints, Ints]:
        source, last = self.source, NEVER if last_start is None else last_start - self.epoch
        finishes, paths, reached = raptor(
            self.network,
            source.changes,
            source.stages,
            source.access,
            self.target.access,
            source.landmarks,
            start - self.epoch,
            last,
            max_rides,
            opposite,
        )
        return finishes.tolist(), paths, reached

    def _path(self, paths: Ints, rides: int) -> Path:
        rows = paths[rides, :rides].tolist()
        hops: list[Hop] = []
        here = self.source.walks_from.get(rows[0][1])
        for trip, board, departure, alight, arrival, walk in rows:
            origin, departure = int(self.source.node_stations[board]), departure + self.epoch
            if here is not None and here != origin:
                hops.append(Hop(WALK, here, departure - walk, origin, departure))
            here = int(self.source.node_stations[alight])
            hops.append(Hop(trip, origin, departure, here, arrival + self.epoch))
        last = rows[-1][3]
        if (end := self.target.walks_from.get(last)) is not None:
            ride = hops[-1]
            hops.append(Hop(WALK, ride.destination, ride.arrival, end, ride.arrival + int(self.target.access[last])))
        return Path(tuple(hops), rides)
