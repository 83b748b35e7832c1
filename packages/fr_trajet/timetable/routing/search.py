"""One query's searches. Arriving by a time is leaving after it in the mirrored network, where times are negative."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import NamedTuple

import numpy as np

from ..schedule import Flags, Ints, Schedule
from .network import ACROSS_TOWN, Changes, Network
from .query import Handicaps, StationSet
from .raptor import raptor
from .rounds import CLOSED, NEVER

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


class Approach(NamedTuple):
    """The link between one of an end's stations and a node of another station."""

    station: int
    seconds: int
    spare: int


class End:
    """One end of a query, with what a search needs to start from it. `margin` is spared after a link from it."""

    def __init__(
        self,
        stations: Handicaps,
        via: list[StationSet],
        avoid: StationSet,
        changes: Changes,
        schedule: Schedule,
        usable: Flags,
        margin: int = 0,
    ) -> None:
        node_stations, self.landmarks = schedule.node_stations, schedule.landmarks
        self.stations, self.changes, self.node_stations = stations, changes, node_stations
        self.stages = np.empty((len(via) + 1, len(node_stations)), np.int32)
        self.stages[-1] = len(via)
        for stage in reversed(range(len(via))):
            self.stages[stage] = np.where(self._among(via[stage]), self.stages[stage + 1], stage)
        if avoid:
            self.stages[:, self._among(avoid)] = CLOSED

        self.access = np.full(len(node_stations), NEVER, np.int32)
        self.approaches: dict[int, Approach] = {}
        for node in self._among(stations).nonzero()[0].tolist():
            station = int(node_stations[node])
            if usable[node]:
                self.access[node] = stations[station]
            for change in range(changes.starts[node], changes.starts[node + 1]):
                target, walk = int(changes.targets[change]), int(changes.walks[change])
                spare = margin * (walk >= ACROSS_TOWN)
                seconds = stations[station] + walk + spare
                if walk and seconds < self.access[target] and node_stations[target] not in stations:
                    self.access[target] = seconds
                    self.approaches[target] = Approach(station, walk, spare)

    def keep_onward(self, other: End) -> None:
        """Close this end after the first via place, and the other until the last. A via station stays open."""
        ends = self._among(self.stations), self._among(other.stations)
        is_via = (self.stages > np.arange(len(self.stages))[:, None]).any(axis=0)
        self.stages[1:, ends[0] & ~is_via] = self.stages[:-1, ends[1] & ~is_via] = CLOSED

    def _among(self, stations: Iterable[int]) -> np.ndarray:
        return reduce(or_, [self.node_stations == station for station in stations])


@dataclass(frozen=True, slots=True)
class Search:
    """A search in one direction of time, in a network whose clock starts at `epoch`."""

    source: End
    target: End
    network: Network
    mirror: Network
    epoch: int

    def trade_offs(
        self, start: int, max_rides: int, known: dict[tuple[int, int], Path] | None = None
    ) -> Iterator[Path]:
        """The fastest path, then each slower one with fewer rides. Each leaves as late as it can.

        `known` keeps the paths by their finish and rides, for a later start that comes to the same.
        """
        known = {} if known is None else known
        finishes, _, reached = self._run(start, None, max_rides)
        for rides in reversed(range(len(finishes))):
            if finishes[rides] == NEVER:
                continue
            finish = finishes[rides] + self.epoch
            if (finish, rides) not in known:
                back = Search(self.target, self.source, self.mirror, self.network, -self.epoch)
                _, paths, _ = back._run(-finish, None, rides, reached)
                known[finish, rides] = back._path(paths, rides).mirrored()
            yield known[finish, rides]

    def trade_offs_within(self, start: int, last_start: int, max_rides: int) -> list[Path]:
        """The same, among the paths that leave by `last_start`."""
        finishes, paths, _ = self._run(start, last_start, max_rides)
        found = [rides for rides in reversed(range(len(finishes))) if finishes[rides] != NEVER]
        return [self._latest(self._path(paths, rides), last_start) for rides in found]

    def walk(self, start: int) -> Path | None:
        """The link from one end straight to the other, if there is one."""
        source, stations = self.source, self.source.node_stations
        hops = [
            Hop(WALK, link.station, start, int(stations[node]), start + link.seconds)
            for node, link in source.approaches.items()
            if self.target.stations.get(stations[node]) == source.stations[link.station] == 0
            and source.stages[0, node] == len(source.stages) - 1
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
        for trip, board, departure, alight, arrival, walk in rows:
            origin, departure = int(self.source.node_stations[board]), departure + self.epoch
            if not hops and (link := self.source.approaches.get(board)):
                hops.append(
                    Hop(WALK, link.station, departure - link.spare - link.seconds, origin, departure - link.spare)
                )
            elif hops and hops[-1].destination != origin:
                hops.append(Hop(WALK, hops[-1].destination, departure - walk, origin, departure))
            hops.append(Hop(trip, origin, departure, int(self.source.node_stations[alight]), arrival + self.epoch))
        if link := self.target.approaches.get(rows[-1][3]):
            leaves = hops[-1].arrival + link.spare
            hops.append(Hop(WALK, hops[-1].destination, leaves, link.station, leaves + link.seconds))
        return Path(tuple(hops), rides)
