"""The pipeline and the timetable, made safe to share among requests for as long as a server runs."""

import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime

import anyio
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from ..components.extensions import dated_doc, result_of
from ..dates import PARIS
from ..errors import TrajetError
from ..results import Place, Result
from ..timetable import DownloadError, Timetable
from .schemas import Sentence

# A batch gives way to other requests after this many sentences.
SENTENCES_PER_TURN = 64
RETRY_SECONDS = 30


class Parser:
    def __init__(self, nlp: Language) -> None:
        self._nlp = nlp
        self._lock = threading.Lock()

    def parse(self, sentences: Sequence[Sentence], now: datetime | None = None) -> list[Result]:
        results: list[Result] = []
        for batch in minibatch(enumerate(sentences), SENTENCES_PER_TURN):
            with self._turn() as nlp:
                docs = []
                for index, sentence in batch:
                    with _naming_item(index, len(sentences)):
                        docs.append(self._doc(sentence.text, sentence.now or now))
                for (index, sentence), doc in zip(batch, nlp.pipe(docs), strict=True):
                    result = result_of(doc, sentence.id)
                    if sentence.default_departure is not None:
                        with _naming_item(index, len(sentences)):
                            result = result.with_default_departure(sentence.default_departure, nlp=nlp)
                    results.append(result)
        return results

    def complete(self, trip: Result, reply: str | Place, now: datetime | None) -> Result:
        with self._turn() as nlp:
            return trip.complete(nlp(self._doc(reply, now)) if isinstance(reply, str) else reply, nlp=nlp, now=now)

    def _doc(self, text: str, now: datetime | None) -> Doc:
        try:
            return dated_doc(self._nlp, text, now)
        except ValueError as error:  # Another language than ours refuses a text with spaCy's own error.
            raise TrajetError(str(error)) from None

    @contextmanager
    def _turn(self) -> Iterator[Language]:
        """Leaving a memory zone frees the words of every `Doc` made in it, so there is one at a time."""
        with self._lock, self._nlp.memory_zone():
            yield self._nlp


class TimetableSource:
    """The timetable that was given, or else SNCF's: fetched when first needed, and again when it runs out."""

    def __init__(self, timetable: Timetable | None) -> None:
        self.loaded = timetable
        self._is_given = timetable is not None
        self._lock = anyio.Lock()
        self._failure = ""
        self._next_try = 0.0

    async def get(self) -> Timetable:
        # Requests wait here and not in worker threads, which parsing needs meanwhile.
        async with self._lock:
            if self._is_wanting() and time.monotonic() >= self._next_try:
                try:
                    self.loaded = await anyio.to_thread.run_sync(Timetable.load)
                except TrajetError as error:
                    self._failure = str(error)
                self._next_try = time.monotonic() + RETRY_SECONDS
        if self.loaded is None:
            raise DownloadError(self._failure)
        return self.loaded

    def _is_wanting(self) -> bool:
        return self.loaded is None or (not self._is_given and self.loaded.last_day < datetime.now(PARIS).date())


@contextmanager
def _naming_item(index: int, count: int) -> Iterator[None]:
    try:
        yield
    except TrajetError as error:
        raise TrajetError(f"items.{index}: {error}" if count > 1 else str(error)) from None
