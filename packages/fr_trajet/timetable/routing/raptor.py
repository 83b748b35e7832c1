"""RAPTOR (Delling, Pajor and Werneck, 2012): round k finds the earliest arrivals with k rides.

As in trip-based routing, each call remembers the earliest run taken through it, so no stretch is ridden twice.
Labels are kept by *stage*, the number of via places passed so far. `stages[stage, node]` is the stage of someone who
comes to that node, or CLOSED if the node is to be avoided.
"""

from typing import NamedTuple

import numpy as np

from ..schedule import UNREACHABLE, Flags, Ints
from .jit import compiled
from .network import Changes, Network

NEVER = 2**30
CLOSED = -1

at = np.uint64  # An unsigned index spares Numba its test for a negative one.


class Labels(NamedTuple):
    """By stage and node, or by round, stage and node."""

    arrived: Ints
    ready: Ints
    """The earliest time at which one can board."""
    alighted: Flags
    """Whether this round improved `arrived`."""
    boardable: Ints
    """`ready` if that round improved it, else NEVER."""
    rode: Ints
    """The run, the stage and call at which it was boarded, and the call at which it was left."""
    changed: Ints
    """The stage and node that one came from, and the walk."""
    taken: Ints
    """By stage and call: the earliest run taken onwards."""
    catchable: Ints
    """By stage and call: when the run before `taken` leaves."""


@compiled
def raptor(
    network: Network,
    changes: Changes,
    stages: Ints,
    access: Ints,
    egress: Ints,
    landmarks: Ints,
    start: int,
    last_start: int,
    max_rides: int,
    opposite: Ints,
) -> tuple[Ints, Ints, Ints]:
    """Search from `start`, setting off by `last_start`. `access` and `egress` are each node's seconds from an end.

    Returns, by number of rides: the arrival, or NEVER if no better than with fewer; its rides, as rows of trip, from
    node, departure, to node, arrival and the walk before; and how early one can board at each node. That last table,
    given as `opposite` to a search in the mirrored network, confines it to journeys that this search could make.
    """
    rounds, (stage_count, nodes), calls = max_rides + 1, stages.shape, len(network.call_nodes)
    labels = Labels(
        np.full((stage_count, nodes), NEVER, np.int32),
        np.full((stage_count, nodes), NEVER, np.int32),
        np.zeros((stage_count, nodes), np.bool_),
        np.empty((rounds, stage_count, nodes), np.int32),
        np.empty((rounds, stage_count, nodes, 4), np.int32),
        np.empty((rounds, stage_count, nodes, 3), np.int32),
        np.full((stage_count, calls), NEVER, np.int32),
        np.full((stage_count, calls), NEVER, np.int32),
    )
    arrived, ready, alighted, boardable, _, changed, _, _ = labels
    finishes = np.full(rounds, NEVER, np.int32)
    paths = np.empty((rounds, max_rides, 6), np.int32)
    reached = np.empty((rounds, nodes), np.int32)

    boardable[0].fill(NEVER)
    reached[0].fill(NEVER)
    for node in range(nodes):
        stage = stages[0, node]
        if access[node] != NEVER and stage != CLOSED:
            reached[0, node] = ready[stage, node] = boardable[0, stage, node] = start + access[node]
            changed[0, stage, node, 2] = access[node]

    exits: np.ndarray = np.flatnonzero(egress != NEVER)
    time_left = _least_times(landmarks[:0] if len(opposite) else landmarks, exits)
    best = UNREACHABLE // 2  # Later than any arrival, and sooner than the time left from another network.
    for k in range(1, rounds):
        if len(opposite):  # Pretend to have been everywhere just too late to be of use.
            for stage in range(stage_count):
                limits, earliest = arrived[stage], opposite[max_rides - k]
                for node in range(nodes):
                    limits[node] = min(limits[node], np.int32(1 - earliest[node]))
        _ride(network, stages, labels, k, last_start - start if k == 1 else NEVER, best, time_left, egress)

        end = -1
        for node in exits:
            finish = arrived[-1, node] + egress[node]
            if alighted[-1, node] and (finish < best or (finish == best and end >= 0 and egress[node] < egress[end])):
                best, end = finish, node
        if end >= 0:
            finishes[k] = best
            _trace(network, stages, labels, k, end, paths[k])

        before, after = reached[k - 1], reached[k]
        for node in range(nodes):
            after[node] = before[node]
        if k == max_rides or not _change(changes, stages, labels, k, best, time_left, after):
            break
    return finishes, paths, reached


@compiled
def _least_times(landmarks: Ints, exits: np.ndarray) -> Ints:
    """A lower bound on the time from each node to an exit, by the triangle inequality."""
    least = np.zeros(landmarks.shape[1], np.int32)
    for landmark in range(len(landmarks)):
        times, low, high = landmarks[landmark], NEVER, 0
        for node in exits:
            low, high = min(low, times[node]), max(high, times[node])
        for node in range(len(least)):
            least[node] = max(least[node], np.int32(low - times[node]), np.int32(times[node] - high))
    return least


@compiled
def _by_promise(times: Ints, time_left: Ints) -> np.ndarray:
    """The nodes that have a time, from the earliest possible finish, to the half hour: an early find prunes more."""
    nodes, count = np.empty(len(times), np.uint32), 0
    for node in range(len(times)):
        nodes[at(count)] = node
        count += times[node] != NEVER
    buckets, starts = np.empty(count, np.uint8), np.zeros(257, np.uint32)
    for i in range(count):
        buckets[i] = min(max(128 + ((times[nodes[i]] + time_left[nodes[i]]) >> 11), 0), 255)
        starts[buckets[i] + 1] += 1
    for bucket in range(256):
        starts[bucket + 1] += starts[bucket]
    ordered = np.empty(count, np.uint32)
    for i in range(count):
        ordered[starts[buckets[i]]] = nodes[i]
        starts[buckets[i]] += 1
    return ordered


@compiled
def _ride(
    network: Network, stages: Ints, labels: Labels, k: int, patience: int, best: int, time_left: Ints, egress: Ints
) -> None:
    """Take each run that the last round made it possible to catch, and note the arrivals that it improves."""
    lane_calls, lane_runs, call_nodes, _, alights, _, offsets, arrivals, departures, starts, boardings = network
    arrived, _, alighted, boardable, rode, _, taken, catchable = labels
    for stage in range(stages.shape[0]):
        for origin in _by_promise(boardable[k - 1, stage], time_left):
            time = boardable[at(k - 1), stage, origin]
            deadline = min(best - time_left[origin], time + patience)
            if time > deadline:
                continue
            for row in range(at(starts[origin]), at(starts[origin + 1])):
                boarded = boardings[row, 1]
                if catchable[stage, at(boarded)] < time:
                    continue
                lane = boardings[row, 0]
                first, end = lane_runs[at(lane)], min(lane_runs[at(lane + 1)], taken[stage, at(boarded)])
                run, high = first, end
                while run < high:
                    middle = (run + high) >> 1
                    missed = departures[at(offsets[at(middle)] + boarded)] < time
                    run, high = middle + 1 if missed else run, high if missed else middle
                if run == end or departures[at(offsets[at(run)] + boarded)] > deadline:
                    continue

                offset, previous, now = offsets[at(run)], offsets[at(max(run - 1, first))], at(stage)
                for call in range(boarded, lane_calls[at(lane + 1)] - 1):
                    if taken[now, at(call)] <= run:
                        break
                    taken[now, at(call)] = run
                    catchable[now, at(call)] = departures[at(previous + call)] if run > first else -NEVER
                    node, arrival = at(call_nodes[at(call + 1)]), arrivals[at(offset + call + 1)]
                    if stages[now, node] == CLOSED or arrival + time_left[node] > best:
                        break
                    now = at(stages[now, node])
                    if (arrival < arrived[now, node]) & alights[at(call + 1)]:
                        arrived[now, node], alighted[now, node] = arrival, True
                        rode[at(k), now, node, 0], rode[at(k), now, node, 1] = run, stage
                        rode[at(k), now, node, 2], rode[at(k), now, node, 3] = boarded, call + 1
                        if egress[node] != NEVER and now == len(stages) - 1:
                            best = min(best, arrival + egress[node])


@compiled
def _change(changes: Changes, stages: Ints, labels: Labels, k: int, best: int, time_left: Ints, reached: Ints) -> bool:
    """Go from this round's arrivals to the next round's boardings. False if there is none."""
    starts, targets, seconds, walks = changes
    arrived, ready, alighted = labels.arrived, labels.ready, labels.alighted
    boardable, changed = labels.boardable[k], labels.changed[k]
    boardable.fill(NEVER)
    improved = False
    for stage in range(stages.shape[0]):
        for node in range(stages.shape[1]):
            if not alighted[stage, node]:
                continue
            alighted[stage, node] = False
            for change in range(at(starts[node]), at(starts[node + 1])):
                target, time = at(targets[change]), arrived[stage, node] + seconds[change]
                now = stages[stage, target]
                if now != CLOSED and time < ready[at(now), target] and time + time_left[target] <= best:
                    ready[at(now), target] = boardable[at(now), target] = time
                    reached[target] = min(reached[target], time)
                    changed[at(now), target, 0], changed[at(now), target, 1] = stage, node
                    changed[at(now), target, 2] = walks[change]
                    improved = True
    return improved


@compiled
def _trace(network: Network, stages: Ints, labels: Labels, rides: int, node: int, path: Ints) -> None:
    """Follow the labels back. Of the places to catch a run, take the one with least walking, then the last."""
    stage = len(stages) - 1
    for k in range(rides, 0, -1):
        run, stage, boarded, left = labels.rode[k, stage, node]
        offset, changed = network.run_offsets[run], labels.changed[k - 1, stage]
        first = network.lane_calls[np.searchsorted(network.lane_calls, boarded, "right") - 1]
        for calls in (range(boarded - 1, first - 1, -1), range(boarded + 1, left, 1)):
            for call in calls:
                other, origin = network.call_nodes[call], network.call_nodes[boarded]
                if stages[stage, other] != stage:
                    break
                in_time = labels.boardable[k - 1, stage, other] <= network.departures[offset + call]
                better = (changed[other, 2], -call) < (changed[origin, 2], -boarded)
                if k > 1 and in_time and network.call_boards[call] and better:
                    boarded = call
        origin, row = network.call_nodes[boarded], path[k - 1]
        row[0], row[1], row[2] = network.run_trips[run], origin, network.departures[offset + boarded]
        row[3], row[4] = node, network.arrivals[offset + left]
        stage, node, row[5] = changed[origin]
