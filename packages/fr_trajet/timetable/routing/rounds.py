"""RAPTOR (Delling, Pajor and Werneck, 2012): round k finds the earliest arrivals with k rides.

As in trip-based routing, each call remembers the earliest run taken through it, so no stretch is ridden twice.
Labels are kept by *stage*, the number of via places passed so far. `stages[stage, node]` is the stage of someone who
comes to that node, or CLOSED if the node is to be avoided.
"""

from typing import NamedTuple

import numpy as np

from ..schedule import UNREACHABLE, Flags, Ints
from .jit import compiled, subroutine
from .network import Changes, Network

NEVER = 2**30
CLOSED = -1
BUCKETS = 256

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


class Agenda(NamedTuple):
    """Room to sort the nodes of a round."""

    nodes: Ints
    buckets: Ints
    starts: Ints
    ordered: Ints


@compiled
def set_off(stages: Ints, access: Ints, start: int, ready: Ints, boardable: Ints, changed: Ints, reached: Ints) -> None:
    for node in range(len(access)):
        reached[node] = NEVER
        for stage in range(len(stages)):
            boardable[stage, node] = NEVER
        stage = stages[0, node]
        if access[node] != NEVER and stage != CLOSED:
            reached[node] = ready[stage, node] = boardable[stage, node] = start + access[node]
            changed[stage, node, 2] = access[node]


@compiled
def run_rounds(
    network: Network,
    changes: Changes,
    stages: Ints,
    labels: Labels,
    agenda: Agenda,
    egress: Ints,
    exits: np.ndarray,
    time_left: Ints,
    patience: int,
    opposite: Ints,
    finishes: Ints,
    paths: Ints,
    reached: Ints,
) -> None:
    arrived, alighted, max_rides = labels.arrived, labels.alighted, len(finishes) - 1
    # Below, `int` keeps Numba from compiling a subroutine once more for a constant.
    best = UNREACHABLE // 2  # Later than any arrival, and sooner than the time left from another network.
    for k in range(1, max_rides + 1):
        if len(opposite):  # Pretend to have been everywhere just too late to be of use.
            for stage in range(len(stages)):
                limits, earliest = arrived[stage], opposite[max_rides - k]
                for node in range(len(limits)):
                    limits[node] = min(limits[node], np.int32(1 - earliest[node]))
        _ride(network, stages, labels, agenda, k, patience if k == 1 else NEVER, int(best), time_left, egress)

        end = -1
        for node in exits:
            finish = arrived[-1, node] + egress[node]
            if alighted[-1, node] and (finish < best or (finish == best and end >= 0 and egress[node] < egress[end])):
                best, end = finish, node
        if end >= 0:
            finishes[k] = best
            _trace(network, stages, labels, k, int(end), paths[k])

        before, after = reached[k - 1], reached[k]
        for node in range(len(before)):
            after[node] = before[node]
        if k == max_rides or not _change(changes, stages, labels, k, int(best), time_left, after):
            break


@compiled
def bound_time_left(landmarks: Ints, exits: np.ndarray, least: Ints) -> None:
    """A lower bound on the time from each node to an exit, by the triangle inequality."""
    for landmark in range(len(landmarks)):
        times, low, high = landmarks[landmark], np.int32(NEVER), np.int32(0)
        for node in exits:
            low, high = min(low, times[node]), max(high, times[node])
        for node in range(len(least)):
            least[node] = max(least[node], max(np.int32(low - times[node]), np.int32(times[node] - high)))


@subroutine
def _by_promise(times: Ints, time_left: Ints, agenda: Agenda) -> int:
    """Order the nodes that have a time by earliest possible finish, to the half hour: an early find prunes more."""
    nodes, buckets, starts, ordered = agenda
    count = 0
    for node in range(len(times)):
        nodes[at(count)] = node
        count += times[node] != NEVER
    for bucket in range(BUCKETS + 1):
        starts[bucket] = 0
    for i in range(count):
        buckets[i] = min(max(BUCKETS // 2 + ((times[nodes[i]] + time_left[nodes[i]]) >> 11), 0), BUCKETS - 1)
        starts[buckets[i] + 1] += 1
    for bucket in range(BUCKETS):
        starts[bucket + 1] += starts[bucket]
    for i in range(count):
        ordered[starts[buckets[i]]] = nodes[i]
        starts[buckets[i]] += 1
    return count


@subroutine
def _ride(
    network: Network,
    stages: Ints,
    labels: Labels,
    agenda: Agenda,
    k: int,
    patience: int,
    best: int,
    time_left: Ints,
    egress: Ints,
) -> None:
    """Take each run that the last round made it possible to catch, and note the arrivals that it improves."""
    lane_calls, lane_runs, call_nodes, _, alights, _, offsets, arrivals, departures, starts, boardings = network
    arrived, _, alighted, boardable, rode, _, taken, catchable = labels
    for stage in range(stages.shape[0]):
        for turn in range(_by_promise(boardable[k - 1, stage], time_left, agenda)):
            origin = agenda.ordered[turn]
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


@subroutine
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


@subroutine
def _trace(network: Network, stages: Ints, labels: Labels, rides: int, node: int, path: Ints) -> None:
    """Follow the labels back. Of the places to catch a run, take the one with least walking, then the last."""
    stage = len(stages) - 1
    for k in range(rides, 0, -1):
        run, stage, boarded, left = labels.rode[k, stage, node]
        offset, changed = network.run_offsets[run], labels.changed[k - 1, stage]
        row = network.node_starts[network.call_nodes[boarded]]
        while network.node_boardings[row, 1] != boarded:
            row += 1
        first = network.lane_calls[network.node_boardings[row, 0]]
        for calls in (range(boarded - 1, first - 1, -1), range(boarded + 1, left, 1)):
            for call in calls:
                other, origin = network.call_nodes[call], network.call_nodes[boarded]
                if stages[stage, other] != stage:
                    break
                in_time = labels.boardable[k - 1, stage, other] <= network.departures[offset + call]
                better = (changed[other, 2], -call) < (changed[origin, 2], -boarded)
                if k > 1 and in_time and network.call_boards[call] and better:
                    boarded = call
        origin, ride = network.call_nodes[boarded], path[k - 1]
        ride[0], ride[1], ride[2] = network.run_trips[run], origin, network.departures[offset + boarded]
        ride[3], ride[4] = node, network.arrivals[offset + left]
        stage, node, ride[5] = changed[origin]
