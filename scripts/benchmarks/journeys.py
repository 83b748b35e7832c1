"""Time what needs a timetable: the router, plans with wishes, turns of conversation and the first `trajet route`."""

import gc
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from .interfaces import time_trajet
from .processes import System, Worker, spread
from .worker import FIRST_SENTENCE
from .workload import Workload


def time_router(workload: Workload, feeds: Sequence[str]) -> dict[str, Any]:
    from .router import benchmark_router

    # One collection of all that this process has imported can take as long as all of a router's queries.
    gc.freeze()
    try:
        return benchmark_router(feeds, workload.size.pairs)
    finally:
        gc.unfreeze()


def time_journeys(system: System, workload: Workload, feeds: Sequence[str]) -> dict[str, Any]:
    timed, others = workload.kinds, workload.warm_up_kinds
    with TemporaryDirectory() as cache, Worker(system) as worker:
        now = worker("load_timetable", list(feeds), cache)
        worker("route", workload.warm_up + others.wishes)
        worker("converse", others.conversations)
        plain, wishful = worker("route", workload.sample), worker("route", timed.wishes)
        seconds = {
            "sentence_to_itinerary": [reading + planning for reading, planning in plain],
            "plan_with_wishes": [planning for _, planning in wishful],
            "turn": worker("converse", timed.conversations),
        }
    figures = {name: spread(values) if values else None for name, values in seconds.items()}
    return figures | {"first_route": _time_first_route(system, workload, feeds, now)}


def _time_first_route(system: System, workload: Workload, feeds: Sequence[str], now: str) -> dict[str, float]:
    """On the clock, and the best of the rounds. Each starts with empty caches, as after an installation."""
    command = ["route", FIRST_SENTENCE, "--now", now, *(word for feed in feeds for word in ("--gtfs", feed))]
    firsts, laters = [], []
    for _ in range(workload.size.long_rounds):
        with TemporaryDirectory() as folder:
            caches = {name: str(Path(folder, name)) for name in ("TRAJET_CACHE_DIR", "NUMBA_CACHE_DIR")}
            firsts.append(time_trajet(system, *command, **caches))
            laters.append(time_trajet(system, *command, **caches))
    first, later = min(firsts), min(laters)
    return {
        "first_s": first.clock,
        "first_cpu_s": first.cpu,
        "later_s": later.clock,
        "ratio": first.clock / later.clock,
    }
