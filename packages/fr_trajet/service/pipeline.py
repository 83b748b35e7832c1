"""One pipeline for all requests, which take turns so that no long text holds up a short one."""

import asyncio
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import datetime
from functools import partial
from operator import call
from typing import Any, TypeVar

from spacy.language import Language
from spacy.tokens import Doc

from ..components.extensions import dated_doc
from ..errors import TrajetError

T = TypeVar("T")

TURN_CHARACTERS = 5000


class SharedPipeline:
    """One thread uses `nlp`, for one turn after another.

    Up to `TURN_CHARACTERS` are read in one turn. Longer jobs wait in a lane of their own, and take a turn for each
    pipe. So, however many there are, a sentence waits for one pipe on one long text at most.
    """

    def __init__(self, nlp: Language) -> None:
        self.nlp = nlp
        self._turns = ThreadPoolExecutor(1, "trajet-pipeline")
        self._long_lane = ThreadPoolExecutor(1, "trajet-long-texts")
        self._zone, self._jobs_in_zone = ExitStack(), 0

    async def read(
        self, texts: Sequence[tuple[str, datetime | None]], finish: Callable[[list[Doc]], T], extra_characters: int = 0
    ) -> T:
        """What `finish` makes of the processed texts, each read at its time. It may use `nlp`, but keep no `Doc`."""
        if sum(len(text) for text, _ in texts) + extra_characters <= TURN_CHARACTERS:
            job = self._turns.submit(self._run, [self._tokenize, self._pipe, finish], texts, call)
        else:
            names = self.nlp.pipe_names
            pipes = [partial(self._pipe, disable=[other for other in names if other != name]) for name in names]
            job = self._long_lane.submit(self._run, [self._tokenize, *pipes, finish], texts, self._in_a_turn)
        return await asyncio.wrap_future(job)

    def _run(self, steps: Iterable[Callable[[Any], Any]], value: Any, do: Callable[..., Any]) -> Any:
        do(self._enter_zone)
        try:
            for step in steps:
                value = do(step, value)
            return value
        finally:
            do(self._leave_zone)

    def _in_a_turn(self, function: Callable[..., T], *arguments: Any) -> T:
        return self._turns.submit(function, *arguments).result()

    def _enter_zone(self) -> None:
        """Closing a memory zone frees the words of every `Doc` made in it, so jobs that overlap share one."""
        if not self._jobs_in_zone:
            self._zone.enter_context(self.nlp.memory_zone())
        self._jobs_in_zone += 1

    def _leave_zone(self) -> None:
        self._jobs_in_zone -= 1
        if not self._jobs_in_zone:
            self._zone.close()

    def _tokenize(self, texts: Sequence[tuple[str, datetime | None]]) -> list[Doc]:
        try:
            return [dated_doc(self.nlp, text, now) for text, now in texts]
        except ValueError as error:  # Another language than ours refuses a text with spaCy's own error.
            raise TrajetError(str(error)) from None

    def _pipe(self, docs: list[Doc], **options: Any) -> list[Doc]:
        return list(self.nlp.pipe(docs, **options))


def turns_of(lengths: Sequence[int]) -> Iterator[range]:
    """Cut a batch into runs of texts that fit in one turn. A longer text is alone in its run."""
    start = size = 0
    for index, length in enumerate(lengths):
        if size + length > TURN_CHARACTERS and index > start:
            yield range(start, index)
            start, size = index, 0
        size += length
    if lengths:
        yield range(start, len(lengths))
