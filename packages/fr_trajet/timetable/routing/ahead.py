"""After an installation, have another core compile the search while this process reads its feeds."""

import multiprocessing
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import numpy as np

from ...workers import cores
from ..status import STARTING_ROUTER, working
from .jit import awaits_caching
from .network import Changes, Network
from .raptor import raptor
from .rounds import run_rounds


@contextmanager
def compiling_search() -> Iterator[None]:
    """For commands only: a library may not start processes unasked. The work comes back through Numba's cache."""
    if cores() == 1 or not awaits_caching(run_rounds):
        yield
        return
    process = multiprocessing.Process(target=_compile_quietly, daemon=True)
    with suppress(OSError):  # Whatever it fails to do is left to the first search.
        process.start()
    try:
        yield
        if process.is_alive():
            with working(STARTING_ROUTER):
                process.join()
    finally:
        if process.is_alive():
            process.kill()


def compile_search() -> None:
    """Search for no ride, in arrays of the types that a timetable has."""
    row, table, flags = np.zeros(1, np.int32), np.zeros((1, 1), np.int32), np.zeros(1, np.bool_)
    network = Network(row, row, row, flags, flags, row, row, row, row, row, table)
    raptor(network, Changes(row, row, row, row), table, row, row, table, 0, 0, 0, table[:0])


def _compile_quietly() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent acts on it.
    compile_search()
