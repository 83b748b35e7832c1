"""One search: make its arrays, which compiled code does not do, and run its rounds."""

import numpy as np

from ..schedule import Ints
from .network import Changes, Network
from .rounds import BUCKETS, NEVER, Agenda, Labels, bound_time_left, run_rounds, set_off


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
    arrived, ready = np.full((2, stage_count, nodes), NEVER, np.int32)
    taken, catchable = np.full((2, stage_count, calls), NEVER, np.int32)
    labels = Labels(
        arrived,
        ready,
        np.zeros((stage_count, nodes), np.bool_),
        np.empty((rounds, stage_count, nodes), np.int32),
        np.empty((rounds, stage_count, nodes, 4), np.int32),
        np.empty((rounds, stage_count, nodes, 3), np.int32),
        taken,
        catchable,
    )
    finishes = np.full(rounds, NEVER, np.int32)
    paths = np.empty((rounds, max_rides, 6), np.int32)
    reached = np.empty((rounds, nodes), np.int32)
    agenda = Agenda(*np.empty((4, max(nodes, BUCKETS + 1)), np.uint32))
    exits, time_left = (egress != NEVER).nonzero()[0], np.zeros(nodes, np.int32)
    if not len(opposite):
        bound_time_left(landmarks, exits, time_left)
    set_off(stages, access, start, labels.ready, labels.boardable[0], labels.changed[0], reached[0])
    run_rounds(
        network,
        changes,
        stages,
        labels,
        agenda,
        egress,
        exits,
        time_left,
        last_start - start,
        opposite,
        finishes,
        paths,
        reached,
    )
    return finishes, paths, reached
