"""Time the embedded pipeline on what costs it most: misspelt names, wishes, e-mails, long texts and many of them."""

from statistics import mean, median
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


def time_kinds(system: System, workload: Workload) -> dict[str, Any]:
    timed, others = workload.kinds, workload.warm_up_kinds
    with Worker(system) as worker:
        worker("each", workload.warm_up + others.wishes + others.emails)
        kinds = {"wishes": timed.wishes, "emails": timed.emails}
        return {name: spread(worker("each", texts)) if texts else None for name, texts in kinds.items()}


def time_processes(system: System, workload: Workload) -> dict[str, Any]:
    """On the clock, and the best of the rounds. Each run has a fresh process, and `nlp.pipe`'s own batch size."""
    texts = workload.with_other_towns(workload.size.many_sentences)

    def seconds(processes: int) -> float:
        with Worker(system) as worker:
            worker("pipe", workload.warm_up)
            return worker("pipe_on_cores", texts, processes)

    one, two = map(min, zip(*[(seconds(1), seconds(2)) for _ in range(workload.size.long_rounds)], strict=True))
    return {"count": len(texts), "one_per_s": len(texts) / one, "two_per_s": len(texts) / two, "gain": one / two}
