"""Run a job on batches in other processes, in order and in bounded memory."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from typing import Any, NamedTuple, Protocol, TypeVar

from .errors import TrajetError

Done_co = TypeVar("Done_co", covariant=True)


class Batch(NamedTuple):
    items: list[Any]
    awaited: bool = False
    """No more input is at hand: whoever sends it may be waiting for these answers."""


class Job(Protocol[Done_co]):
    def start(self) -> None:
        """Called once in each process."""

    def __call__(self, items: list[Any], /) -> Done_co: ...


def in_workers(job: Job[Done_co], work: Iterable[Batch], processes: int) -> Iterator[Done_co]:
    pending: deque[Future[Done_co]] = deque()
    pool = ProcessPoolExecutor(processes, initializer=_start_worker, initargs=(job,))
    try:
        for batch in work:
            pending.append(pool.submit(_work, batch.items))
            while len(pending) > (0 if batch.awaited else 2 * processes):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenExecutor:
        raise TrajetError("A worker process was killed, perhaps for lack of memory. Try fewer processes.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else min(os.cpu_count() or 1, 61)


_job: Job[Any]


def _start_worker(job: Job[Any]) -> None:
    global _job
    _job = job
    # Ctrl-C and a hang-up reach every process, and the parent alone acts on them.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if hasattr(signal, "SIGHUP"):
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    job.start()
    # The collector would walk the pipeline again and again, and so copy the memory that a fork shares.
    gc.freeze()
    if torch := sys.modules.get("torch"):
        torch.set_num_threads(1)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _work(items: list[Any]) -> Any:
    return _job(items)
