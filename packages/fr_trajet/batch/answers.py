"""Answer rows with the pipeline, and with the timetable if there is one."""

import gc
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc

from ..components.extensions import dated_doc, get_now, result_of
from ..errors import TrajetError
from .replies import read_in_thread
from .rows import Answer, InputRow

if TYPE_CHECKING:
    from ..timetable import Timetable


@dataclass
class Answerer:
    """Pickles without its pipeline: each process calls `load` once."""

    load: Callable[[], Language]
    now: datetime | str | None = None
    timetable: "Timetable | None" = None
    guess: bool = False
    """Route the likeliest reading of a trip in doubt, for a format that cannot carry a question."""

    @cached_property
    def nlp(self) -> Language:
        return self.load()

    def load_now(self) -> None:
        """Fail early on a bad model, and spare the collector from walking the loaded one again and again."""
        self.nlp  # noqa: B018
        gc.freeze()

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "nlp"}

    def __call__(self, rows: Sequence[InputRow]) -> list[Answer]:
        with self.nlp.memory_zone():
            try:
                return self._answer(rows)
            except Exception as error:
                if len(rows) == 1:
                    cause = str(error) if isinstance(error, TrajetError) else f"Internal error: {error!r}"
                    return [Answer(rows[0], error=cause)]
        # Whatever one row does to the pipeline, the others get their answers.
        middle = len(rows) // 2
        return self(rows[:middle]) + self(rows[middle:])

    def _answer(self, rows: Sequence[InputRow]) -> list[Answer]:
        answers = [Answer(row, error=row.error) for row in rows]
        readable = [(answer, doc) for answer in answers if (doc := self._doc(answer)) is not None]
        # All at once: taking turns with the last pipe, `Doc` by `Doc`, would slow both.
        docs = list(self.nlp.pipe(doc for _, doc in readable))
        for (answer, _), doc in zip(readable, docs, strict=True):
            answer.result = result_of(doc, answer.row.id)
            if answer.row.is_mail:
                answer.result = read_in_thread(self.nlp, answer.result, get_now(doc))
            if self.timetable is not None and answer.result.intent == "TRIP":
                answer.offer = self.timetable.offer(answer.result, now=get_now(doc), guess=self.guess)
                answer.result = answer.offer.trip
                reasons = [offer.reason for offer in answer.offer.offers or [answer.offer] if offer.reason]
                answer.error = next((reason.message for reason in reasons if reason.code == "outside_feed"), None)
        return answers

    def _doc(self, answer: Answer) -> Doc | None:
        if answer.error:
            return None
        try:
            return dated_doc(self.nlp, answer.row.text, answer.row.now or self.now or None)
        except TrajetError as error:
            answer.error = str(error)
            return None
