"""The compiled form of one or several feeds: flat arrays, which load in a few milliseconds."""

from __future__ import annotations

import json
from dataclasses import dataclass
from datetime import date, datetime, time
from enum import IntEnum
from pathlib import Path
from typing import IO, Any
from zoneinfo import ZoneInfo

import numpy as np
from numpy.typing import NDArray

from ..results import Station

Ints = NDArray[np.int32]
Flags = NDArray[np.bool_]
Floats = NDArray[np.float64]

FORMAT = 4
"""Part of the cache key. Raise it when the same feeds would compile to something else."""
DAY = 86_400
UNREACHABLE = 2**28


def timestamp(day: int, zone: str, hour: int = 0) -> int:
    return int(datetime.combine(date.fromordinal(day), time(hour), ZoneInfo(zone)).timestamp())


class ChangeKind(IntEnum):
    ORDINARY = 0
    GUARANTEED = 1
    """The second vehicle waits, or is the same one: the minimum change time does not apply."""
    CITY_LINK = 2


@dataclass(frozen=True, eq=False)
class Schedule:
    """Days are ordinals, and times are seconds from the start of a service day.

    Vehicles call at *nodes*. A station is one node, unless transfers.txt has rules for some of its platforms, routes or
    trips. A *pattern* is a sequence of calls that trips share.
    """

    first_day: int
    last_day: int
    feed_days: list[list[int]]
    """The first and last day of each feed."""
    feed_flaws: list[list[str]]
    """For each feed, what was skipped or mended."""
    zones: list[str]

    station_ids: list[str]
    station_names: list[str]
    station_zones: list[str]
    station_positions: Floats
    """Latitude and longitude, or NaN."""
    station_calls: Floats
    """How many vehicles call on an average day."""
    station_main_calls: Floats
    """Of those, the main-line trains, and the long runs that start or end there."""
    stop_stations: dict[str, int]
    node_stations: Ints
    node_entries: Flags
    """False where only those who stay seated may board. So too `node_exits`, to alight."""
    node_exits: Flags

    pattern_starts: Ints
    pattern_brands: Ints
    """Sums of `brands.BITS`."""
    call_nodes: Ints
    call_boards: Flags
    call_alights: Flags

    trip_patterns: Ints
    trip_services: Ints
    trip_starts: Ints
    """Where each trip's times start in `arrivals` and `departures`, then where the last trip's end."""
    trip_labels: list[str]
    """The mode, brand, number and trip_id, with a tab between them."""
    arrivals: Ints
    departures: Ints

    services: Ints
    """Rows of time zone, weekday bits, first day and last day."""
    exceptions: Ints
    """Rows of day, service and whether it runs, by day."""
    changes: Ints
    """Rows of from node, to node, seconds and `ChangeKind`."""
    landmarks: Ints
    """By landmark and node, the least time between the two."""

    def station(self, index: int) -> Station:
        return Station(self.station_names[index], self.station_ids[index])

    def covers(self, day: int) -> bool:
        return self.first_day <= day <= self.last_day

    def services_on(self, day: int) -> Flags:
        _, weekdays, first, last = self.services.T
        running = (weekdays >> (day - 1) % 7 & 1 == 1) & (first <= day) & (day <= last)
        start, end = np.searchsorted(self.exceptions[:, 0], np.array([day, day + 1], np.int32))
        running[self.exceptions[start:end, 1]] = self.exceptions[start:end, 2]
        return running

    def write(self, file: IO[bytes]) -> None:
        arrays: dict[str, Any] = {name: value for name, value in vars(self).items() if isinstance(value, np.ndarray)}
        rest = json.dumps({name: value for name, value in vars(self).items() if name not in arrays})
        np.savez(file, rest=np.frombuffer(rest.encode(), np.uint8), **arrays)

    @classmethod
    def read(cls, path: Path) -> Schedule:
        with path.open("rb") as file:
            arrays = dict(np.load(file))
        return cls(**json.loads(arrays.pop("rest").tobytes()), **arrays)
