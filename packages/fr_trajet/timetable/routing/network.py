"""Lay out the trips of two days for the search, in both directions of time."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..schedule import DAY, ChangeKind, Flags, Ints, Schedule, timestamp
from .jit import compiled
from .query import Brands

ACROSS_TOWN = 10 * 60
"""A shorter link joins two halls of one station, and needs no margin."""


class Network(NamedTuple):
    """A *run* is a trip on one day. A *lane* is runs with the same calls, in order, of which none overtakes another."""

    lane_calls: Ints
    """Where each lane's calls start, then where the last one's end. So too `lane_runs` and `node_starts`."""
    lane_runs: Ints
    call_nodes: Ints
    call_boards: Flags
    call_alights: Flags
    run_trips: Ints
    run_offsets: Ints
    """A run's time at a call is at the index `run_offsets[run] + call`."""
    arrivals: Ints
    departures: Ints
    node_starts: Ints
    node_boardings: Ints
    """Rows of lane and call, by node."""

    def mirrored(self) -> Network:
        """The same network with time running backwards: its earliest arrival is our latest departure."""
        calls, runs = len(self.call_nodes), len(self.run_trips)
        return _indexed(
            len(self.node_starts) - 1,
            calls - self.lane_calls[::-1],
            runs - self.lane_runs[::-1],
            self.call_nodes[::-1].copy(),
            self.call_alights[::-1].copy(),
            self.call_boards[::-1].copy(),
            self.run_trips[::-1].copy(),
            len(self.arrivals) - calls - self.run_offsets[::-1],
            -self.departures[::-1],
            -self.arrivals[::-1],
        )

    def restricted(self, schedule: Schedule, brands: Brands) -> Network:
        """The same network, where nobody boards the other brands."""
        bits = schedule.pattern_brands[schedule.trip_patterns[self.run_trips[self.lane_runs[:-1]]]]
        allowed = np.isin(bits, [kind for kind in np.unique(bits).tolist() if brands.allow(kind)])
        boards = self.call_boards & np.repeat(allowed, np.diff(self.lane_calls))
        return _indexed(len(self.node_starts) - 1, *self._replace(call_boards=boards)[:-2])


class Changes(NamedTuple):
    """The changes that one can make, by the node that they start from."""

    starts: Ints
    targets: Ints
    seconds: Ints
    """From one vehicle's arrival to the next one's departure."""
    walks: Ints
    """The time to reach another station, and 0 within one."""


def build_changes(schedule: Schedule, min_change: int, city_links: bool, margin: int, mirrored: bool) -> Changes:
    rows = schedule.changes[city_links | (schedule.changes[:, 3] != ChangeKind.CITY_LINK)]
    if mirrored:
        rows = rows[:, [1, 0, 2, 3]]
    sources, targets, seconds, kinds = rows[np.argsort(rows[:, 0], kind="stable")].T.copy()
    spare = np.int32(margin) * ((kinds == ChangeKind.CITY_LINK) & (seconds >= ACROSS_TOWN))
    return Changes(
        np.searchsorted(sources, np.arange(len(schedule.node_stations) + 1)).astype(np.int32),
        targets,
        np.where(kinds == ChangeKind.GUARANTEED, seconds, np.maximum(seconds + spare, min_change)),
        seconds * (schedule.node_stations[sources] != schedule.node_stations[targets]),
    )


def build_network(schedule: Schedule, day: int) -> Network:
    """The runs that move on `day` or start on the next, with times in seconds from the midnight that opens `day`."""
    midnight = timestamp(day, schedule.zones[0])
    end = timestamp(day + 2, schedule.zones[0]) - midnight
    leaves, ends = schedule.departures[schedule.trip_starts[:-1]], schedule.arrivals[schedule.trip_starts[1:] - 1]
    trips_by_day, shifts_by_day = [], []
    # A day more on each side, for other time zones and for clock changes.
    for service_day in range(day - int(ends.max()) // DAY - 1, day + 3):
        # GTFS counts from noon less 12 hours, which is not midnight when the clocks change.
        zone_shifts = np.array([timestamp(service_day, zone, 12) - DAY // 2 - midnight for zone in schedule.zones])
        if zone_shifts.min() >= end or zone_shifts.max() + ends.max() < 0:
            continue
        trips = np.flatnonzero(schedule.services_on(service_day).take(schedule.trip_services))
        shifts = zone_shifts[schedule.services[:, 0].take(schedule.trip_services[trips])]
        moving = (ends[trips] + shifts >= 0) & (leaves[trips] + shifts < end)
        trips_by_day.append(trips[moving])
        shifts_by_day.append(shifts[moving])
    trips, shifts = np.concatenate(trips_by_day), np.concatenate(shifts_by_day)
    patterns = schedule.trip_patterns[trips]
    order = np.argsort((patterns.astype(np.int64) << 32) + leaves[trips] + shifts, kind="stable")
    trips, shifts, patterns = trips[order], shifts[order], patterns[order]

    lengths = np.diff(schedule.trip_starts)[trips]
    run_starts = _starts(lengths)
    arrivals, departures = np.empty((2, run_starts[-1]), np.int32)
    opens_lane = np.diff(patterns, prepend=-1) != 0
    sources = schedule.trip_starts[trips]
    _copy_times(schedule.arrivals, schedule.departures, sources, run_starts, shifts, arrivals, departures, opens_lane)
    first_runs = np.flatnonzero(opens_lane)
    lane_runs = np.append(first_runs, len(trips)).astype(np.int32)
    lane_calls = _starts(lengths[first_runs])
    calls = np.repeat(schedule.pattern_starts[patterns[first_runs]] - lane_calls[:-1], lengths[first_runs])
    calls = calls + np.arange(len(calls))
    return _indexed(
        len(schedule.node_stations),
        lane_calls,
        lane_runs,
        schedule.call_nodes[calls],
        schedule.call_boards[calls],
        schedule.call_alights[calls],
        trips.astype(np.int32),
        run_starts[:-1] - np.repeat(lane_calls[:-1], np.diff(lane_runs)),
        arrivals,
        departures,
    )


def _starts(lengths: Ints) -> Ints:
    return np.append(0, np.cumsum(lengths)).astype(np.int32)


def _indexed(nodes: int, *arrays: np.ndarray) -> Network:
    lane_calls, _, call_nodes, call_boards, *_ = arrays
    starts = _starts(np.bincount(call_nodes[call_boards], minlength=nodes).astype(np.int32))
    boardings = np.empty((starts[-1], 2), np.int32)
    _list_boardings(starts.copy(), lane_calls, call_nodes, call_boards, boardings)
    return Network._make([*arrays, starts, boardings])


@compiled
def _copy_times(
    all_arrivals: Ints,
    all_departures: Ints,
    sources: Ints,
    starts: Ints,
    shifts: Ints,
    arrivals: Ints,
    departures: Ints,
    opens_lane: Flags,
) -> None:
    """A run that overtakes the one before it opens a lane too."""
    for run in range(len(sources)):
        start, length, opens = starts[run], starts[run + 1] - starts[run], opens_lane[run]
        for i in range(start, start + length):
            arrivals[i] = all_arrivals[sources[run] + i - start] + shifts[run]
            departures[i] = all_departures[sources[run] + i - start] + shifts[run]
            opens = opens or arrivals[i] < arrivals[i - length] or departures[i] < departures[i - length]
        opens_lane[run] = opens


@compiled
def _list_boardings(free: Ints, lane_calls: Ints, call_nodes: Ints, call_boards: Flags, boardings: Ints) -> None:
    for lane in range(len(lane_calls) - 1):
        for call in range(lane_calls[lane], lane_calls[lane + 1]):
            if call_boards[call]:
                row = free[call_nodes[call]]
                boardings[row, 0], boardings[row, 1] = lane, call
                free[call_nodes[call]] += 1
