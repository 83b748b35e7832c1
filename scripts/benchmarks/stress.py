"""Time the embedded pipeline on what costs it most: misspelt names, long documents and itineraries."""

import gc
from collections.abc import Sequence
from statistics import mean, median
from tempfile import TemporaryDirectory
from typing import Any

from .processes import System, Worker, spread
from .workload import Workload, misspelt_names


def time_misspellings(system: System, workload: Workload) -> dict[str, Any]:
    sentences = workload.misspelt_sentences()
    seen = " ".join(sentences + workload.warm_up).lower()
    names = [name for name in misspelt_names(workload.size.names) if name.lower() not in seen]
    with Worker(system) as worker:
        worker("each", workload.warm_up)
        return {"sentences": spread(worker("each", sentences)), "resolver": spread(worker("resolve", names))}


def time_documents(system: System, workload: Workload) -> dict[str, Any]:
    """One process reads ten documents, and another reads them as one: the same words, new to both."""
    rounds = workload.documents()
    with Worker(system) as in_parts, Worker(system) as whole:
        for worker in in_parts, whole:
            worker("pipe", workload.warm_up)
        pairs = [(mean(in_parts("each", parts)), whole("each", [" ".join(parts)])[0]) for parts in rounds]
    return {
        "short_characters": round(mean(len(part) for parts in rounds for part in parts)),
        "short_ms": 1000 * median(short for short, _ in pairs),
        "long_ms": 1000 * median(long for _, long in pairs),
        "ratio": median(long / short for short, long in pairs),
    }


def time_routing(system: System, workload: Workload, feeds: Sequence[str]) -> dict[str, Any]:
    from .router import benchmark_router

    # One collection of all that this process has imported can take as long as all of a router's queries.
    gc.freeze()
    try:
        figures = benchmark_router(feeds, workload.size.pairs)
    finally:
        gc.unfreeze()
    now = f"{figures['day']}T06:00+01:00"
    with TemporaryDirectory() as cache, Worker(system) as worker:
        worker("load_timetable", list(feeds), cache)
        worker("route", workload.warm_up, now)
        seconds = worker("route", workload.sample, now)
    return figures | {"sentence_to_itinerary": spread(seconds) if seconds else None}
