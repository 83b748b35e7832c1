"""Travel times from a few far-flung nodes, with no waiting. Their differences bound the time left in a search."""

import heapq
from collections import defaultdict

import numpy as np

from ..schedule import UNREACHABLE, Ints

LANDMARKS = 24


def landmark_times(nodes: int, hops: Ints) -> Ints:
    """Seconds by landmark and node, from rows of node, node and seconds, which count in both directions."""
    hops = hops[np.argsort(-hops[:, 2], kind="stable")]
    neighbours: dict[int, dict[int, int]] = defaultdict(dict)
    for a, b, seconds in hops.tolist():  # The quickest comes last.
        neighbours[a][b] = neighbours[b][a] = seconds
    hub = max(neighbours, key=lambda node: len(neighbours[node]))
    rows = [np.array(_times_from(hub, nodes, neighbours))]
    while len(rows) < LANDMARKS:
        nearest = np.min(rows, axis=0)
        rows.append(np.array(_times_from(int(np.argmax(nearest % UNREACHABLE)), nodes, neighbours)))
    return np.array(rows, np.int32)


def _times_from(source: int, nodes: int, neighbours: dict[int, dict[int, int]]) -> list[int]:
    times = [UNREACHABLE] * nodes
    times[source] = 0
    queue = [(0, source)]
    while queue:
        time, node = heapq.heappop(queue)
        if time == times[node]:
            for neighbour, seconds in neighbours[node].items():
                if time + seconds < times[neighbour]:
                    times[neighbour] = time + seconds
                    heapq.heappush(queue, (time + seconds, neighbour))
    return times
