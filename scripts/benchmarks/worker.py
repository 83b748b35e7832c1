"""Load one system in a fresh process, and time it as standard input asks. It needs only the base install."""

import json
import re
import sys
import time
from collections.abc import Callable
from contextlib import redirect_stderr, suppress
from datetime import date, datetime, timedelta
from importlib import import_module
from io import StringIO
from typing import Any

import spacy
from spacy.language import Language

from fr_trajet.components.extensions import dated_doc
from fr_trajet.dates import PARIS
from fr_trajet.errors import TrajetError
from fr_trajet.labels import INTENTS, LABELS

FIRST_SENTENCE = "Un train de Nantes à Strasbourg demain vers 8h"


class Stopwatch:
    """Its figures are CPU seconds, which other work on the machine changes least, unless they say otherwise."""

    nlp: Language

    def load(self, kind: str, source: str) -> dict[str, Any]:
        """With the first sentence, since much is loaded on first use."""
        started = time.process_time()
        self.nlp = _load(kind, source)
        self.nlp(FIRST_SENTENCE)
        return {"import_s": started, "load_s": time.process_time() - started, "torch": "torch" in sys.modules}

    def each(self, texts: list[str]) -> list[float]:
        return [_cpu_seconds(self.nlp, text) for text in texts]

    def pipe(self, texts: list[str]) -> float:
        return _cpu_seconds(lambda: sum(1 for _ in self.nlp.pipe(texts)))

    def pipe_on_cores(self, texts: list[str], cores: int, batch_size: int | None = None) -> float:
        """Seconds on the clock."""
        started = time.perf_counter()
        for _ in self.nlp.pipe(texts, n_process=cores, batch_size=batch_size):
            pass
        return time.perf_counter() - started

    def resolve(self, names: list[str]) -> list[float]:
        pipe: Any = self.nlp.get_pipe("station_resolver")
        return [_cpu_seconds(pipe.resolver.resolve, name) for name in names]

    def batch(self, arguments: list[str], rows: int) -> float:
        """`trajet batch`, with this pipeline already loaded."""
        from unittest.mock import patch

        from fr_trajet.cli import app

        with patch("fr_trajet.components.loading.load", lambda: self.nlp), redirect_stderr(StringIO()) as summary:
            seconds = _cpu_seconds(lambda: app(["batch", *arguments], standalone_mode=False))
        if not re.search(rf"^{rows:,} rows in .* 0 failed", summary.getvalue(), re.MULTILINE):
            raise TrajetError(f"`trajet batch {' '.join(arguments)}` did not answer each of its {rows:,} rows.")
        return seconds

    def load_timetable(self, feeds: list[str], cache: str) -> str:
        """Gives the moment at which all will be said."""
        from fr_trajet.timetable import Timetable

        self.timetable = Timetable.load(feeds, cache_dir=cache)
        self.now = first_tuesday(self.timetable.first_day, self.timetable.last_day)
        return self.now.isoformat()

    def route(self, texts: list[str]) -> list[tuple[float, float]]:
        """To read, and to plan. Only the sentences that end in an itinerary count: the others take less."""
        seconds = []
        for text in texts:
            started = time.process_time()
            trip = self.nlp(dated_doc(self.nlp, text, self.now))._.trip
            read = time.process_time()
            with suppress(TrajetError):
                if trip and self.timetable.plan(trip, now=self.now):
                    seconds.append((read - started, time.process_time() - read))
        return seconds

    def converse(self, conversations: list[list[str]]) -> list[float]:
        """Only the turns that bring new trains count."""
        from fr_trajet import Conversation

        seconds = []
        for messages in conversations:
            chat, shown = Conversation(self.nlp, self.timetable, now=self.now), None
            for message in messages:
                started = time.process_time()
                turn = chat.say(message)
                if turn.journeys and (turn.journeys, turn.return_journeys) != shown:
                    seconds.append(time.process_time() - started)
                shown = turn.journeys, turn.return_journeys
        return seconds


def first_tuesday(first_day: date, last_day: date) -> datetime:
    """At 06:00. The last day, in a timetable that has no Tuesday."""
    day = min(first_day + timedelta((1 - first_day.weekday()) % 7), last_day)
    return datetime(day.year, day.month, day.day, 6, tzinfo=PARIS)


def _cpu_seconds(function: Callable[..., Any], *args: Any) -> float:
    started = time.process_time()
    function(*args)
    return time.process_time() - started


def _load(kind: str, source: str) -> Language:
    if kind == "encoder":
        from .encoder import encoder_pipeline

        return encoder_pipeline()
    if kind == "config":
        return _initialised(source)
    if kind == "baseline":
        import_module("fr_trajet.baseline")
    return spacy.load(source)


def _initialised(config: str) -> Language:
    nlp = spacy.util.load_model_from_config(spacy.util.load_config(config), auto_fill=True)
    for name, labels in ("ner", LABELS), ("textcat", INTENTS):
        pipe: Any = nlp.get_pipe(name)
        for label in labels:
            pipe.add_label(label)
    nlp.initialize()
    return nlp


def main() -> None:
    answers, sys.stdout = sys.stdout, sys.stderr
    stopwatch = Stopwatch()
    for line in sys.stdin:
        method, *arguments = json.loads(line)
        print(json.dumps(getattr(stopwatch, method)(*arguments)), file=answers, flush=True)


if __name__ == "__main__":
    main()
