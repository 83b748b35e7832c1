"""Load one system in a fresh process, and time it as standard input asks. It needs only the base install."""

import json
import sys
import time
from collections.abc import Callable
from datetime import datetime
from importlib import import_module
from typing import Any

import spacy
from spacy.language import Language

from fr_trajet.components.extensions import dated_doc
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

    def pipe_on_cores(self, texts: list[str], cores: int) -> float:
        """Seconds on the clock, with two batches for each process."""
        started = time.perf_counter()
        for _ in self.nlp.pipe(texts, n_process=cores, batch_size=-(-len(texts) // (2 * cores))):
            pass
        return time.perf_counter() - started

    def resolve(self, names: list[str]) -> list[float]:
        pipe: Any = self.nlp.get_pipe("station_resolver")
        return [_cpu_seconds(pipe.resolver.resolve, name) for name in names]

    def load_timetable(self, feeds: list[str], cache: str) -> None:
        from fr_trajet.timetable import Timetable

        self.timetable = Timetable.load(feeds, cache_dir=cache)

    def route(self, texts: list[str], now: str) -> list[float]:
        """Only the sentences that end in an itinerary count: the others take less."""
        moment, seconds = datetime.fromisoformat(now), []
        for text in texts:
            started = time.process_time()
            trip = self.nlp(dated_doc(self.nlp, text, moment))._.trip
            try:
                if trip and self.timetable.plan(trip, now=moment):
                    seconds.append(time.process_time() - started)
            except TrajetError:
                continue
        return seconds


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
