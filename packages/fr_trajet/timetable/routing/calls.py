"""List the trains that call at a station."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..schedule import Schedule
from .network import Network
from .search import Hop, Path


def rides_from(
    schedule: Schedule, network: Network, stations: Sequence[int], epoch: int, bounds: tuple[int, int], mirrored: bool
) -> Iterator[Hop]:
    """Each run that one can board within the bounds, to its terminus. In a `mirrored` network, each that arrives."""
    sign = -1 if mirrored else 1
    boardings = [
        row
        for node in np.flatnonzero(np.isin(schedule.node_stations, stations))
        for row in network.node_boardings[network.node_starts[node] : network.node_starts[node + 1]].tolist()
    ]
    # A train that calls at two of the stations is listed once, at the first.
    for lane, call in dict(sorted(boardings, reverse=True)).items():
        last = int(network.lane_calls[lane + 1]) - 1
        here, terminus = schedule.node_stations[network.call_nodes[[call, last]]].tolist()
        for run in range(network.lane_runs[lane], network.lane_runs[lane + 1]) if call < last else ():
            offset = network.run_offsets[run]
            departure = int(network.departures[offset + call]) + sign * epoch
            if bounds[0] <= sign * departure <= bounds[1]:
                arrival = int(network.arrivals[offset + last]) + sign * epoch
                hop = Hop(int(network.run_trips[run]), here, departure, terminus, arrival)
                yield Path((hop,), 1).mirrored().hops[0] if mirrored else hop
