"""Group rows into batches and answer them in order, in this process or on every core."""

from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, NamedTuple

from ..workers import Batch, cores, in_workers
from .answers import Answerer
from .rows import InputRow
from .writers import Writer

BATCH_ROWS = 1000
BATCH_CHARACTERS = 100_000
# A second or two of work: less than that is not worth starting processes for.
BATCHES_BEFORE_WORKERS = 4


class Written(NamedTuple):
    data: Any
    rows: int
    errors: list[str]
    remarks: Counter[str]


@dataclass
class BatchJob:
    answerer: Answerer
    writer: Writer

    def start(self) -> None:
        self.answerer.load_now()

    def __call__(self, rows: list[InputRow]) -> Written:
        answers = self.answerer(rows)
        errors = [answer.located_error for answer in answers if answer.error]
        remarks = Counter(remark for answer in answers for remark in self.writer.remarks(answer))
        return Written(self.writer(answers), len(answers), errors, remarks)


def batches(
    rows: Iterable[InputRow], is_idle: Callable[[], bool] = bool, max_rows: int = BATCH_ROWS
) -> Iterator[Batch]:
    batch, size = [], 0
    for row in rows:
        batch.append(row)
        size += sum([len(cell) for cell in (*row.cells, row.now) if isinstance(cell, str | bytes)]) or len(row.text)
        if (idle := is_idle()) or len(batch) >= max_rows or size >= BATCH_CHARACTERS:
            yield Batch(batch, idle)
            batch, size = [], 0
    if batch:
        yield Batch(batch, True)


def run_job(job: BatchJob, work: Iterator[Batch], processes: int | None = None) -> Generator[Written, None, None]:
    """With no number of `processes`, start alone, and use every core once the input proves large."""
    alone = 0 if processes else BATCHES_BEFORE_WORKERS
    processes = processes or cores()
    while (alone or processes == 1) and (batch := next(work, None)):
        yield job(batch.items)
        alone -= not batch.awaited
    if ahead := list(islice(work, 1)):
        yield from in_workers(job, chain(ahead, work), processes)
