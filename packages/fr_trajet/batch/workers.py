"""Group rows into batches and answer them in order, in this process or on every core."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from dataclasses import dataclass
from itertools import chain, islice
from typing import NamedTuple

from ..errors import TrajetError
from .answers import Answerer
from .rows import Row
from .writers import Writer

BATCH_ROWS = 1000
BATCH_CHARACTERS = 100_000
# A second or two of work: less than that is not worth starting processes for.
BATCHES_BEFORE_WORKERS = 4


class Batch(NamedTuple):
    rows: list[Row]
    awaited: bool
    """No more input is at hand: whoever sends it may be waiting for these answers."""


class Written(NamedTuple):
    data: bytes
    rows: int
    errors: list[tuple[int | None, str]]


@dataclass
class Job:
    answerer: Answerer
    writer: Writer

    def __call__(self, rows: list[Row]) -> Written:
        answers = self.answerer(rows)
        errors = [(answer.row.line, answer.error) for answer in answers if answer.error]
        return Written(self.writer(answers), len(answers), errors)


def batches(rows: Iterable[Row], is_idle: Callable[[], bool] = bool, max_rows: int = BATCH_ROWS) -> Iterator[Batch]:
    batch, size = [], 0
    for row in rows:
        batch.append(row)
        size += (sum(map(len, row.cells)) if row.cells else len(row.text) + len(str(row.id))) + len(row.now or "")
        if (idle := is_idle()) or len(batch) >= max_rows or size >= BATCH_CHARACTERS:
            yield Batch(batch, idle)
            batch, size = [], 0
    if batch:
        yield Batch(batch, True)


def run_job(job: Job, work: Iterator[Batch], processes: int | None = None) -> Generator[Written, None, None]:
    """With no number of `processes`, start alone, and use every core once the input proves large."""
    alone = 0 if processes else BATCHES_BEFORE_WORKERS
    processes = processes or cores()
    while (alone or processes == 1) and (batch := next(work, None)):
        yield job(batch.rows)
        alone -= not batch.awaited
    if ahead := list(islice(work, 1)):
        yield from _in_workers(job, chain(ahead, work), processes)


def _in_workers(job: Job, work: Iterator[Batch], processes: int) -> Iterator[Written]:
    pending: deque[Future[Written]] = deque()
    pool = ProcessPoolExecutor(processes, initializer=_start_worker, initargs=(job,))
    try:
        for batch in work:
            pending.append(pool.submit(_work, batch.rows))
            while len(pending) > (0 if batch.awaited else 2 * processes):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenExecutor:
        raise TrajetError("A worker process was killed, perhaps for lack of memory. Try a lower --jobs.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else min(os.cpu_count() or 1, 61)


_job: Job


def _start_worker(job: Job) -> None:
    global _job
    _job = job
    # Ctrl-C reaches every process, and the parent alone acts on it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    job.answerer.load_now()
    if torch := sys.modules.get("torch"):
        torch.set_num_threads(1)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _work(rows: list[Row]) -> Written:
    return _job(rows)
