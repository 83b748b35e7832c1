"""Run several pipelines on several files."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from pydantic import BaseModel
from spacy.language import Language
from wasabi import table

from ..corpus.json_rows import read_rows
from ..corpus.labelled import iter_labelled
from .conll import read_conll, score_conll
from .entities import EntityScores
from .latency import Latency, measure_latency
from .scoring import Scores, score
from .statistics import Rate
from .times import read_timed, score_times
from .verdicts import Verdict


class Checkpoint(BaseModel):
    """A line of the file that `spacy.ConsoleLogger.v3` writes. Scores are percentages."""

    epoch: int
    step: int
    scores: dict[str, float]


@dataclass
class Comparison:
    """Each table is by file, then by pipeline."""

    labelled: dict[str, dict[str, Scores]] = field(default_factory=dict)
    times: dict[str, dict[str, Rate]] = field(default_factory=dict)
    conll: dict[str, dict[str, EntityScores]] = field(default_factory=dict)
    latency: dict[str, Latency] = field(default_factory=dict)
    history: dict[str, list[Checkpoint]] = field(default_factory=dict)

    def to_dict(self) -> dict[str, Any]:
        history = {name: [each.model_dump() for each in checkpoints] for name, checkpoints in self.history.items()}
        labelled = {
            file: {name: _as_dict(scores) for name, scores in row.items()} for file, row in self.labelled.items()
        }
        return asdict(replace(self, labelled={}, history={})) | {"labelled": labelled, "history": history}

    def __str__(self) -> str:
        return "\n".join(self._tables())

    def _tables(self) -> Iterator[str]:
        for file, row in self.labelled.items():
            lines = [(name, *_headline(scores)) for name, scores in row.items()]
            yield _table(lines, file, "exact", "all fields", "misled", "misrouted", "ready", "false trips", "entity F1")
        for file, rates_by_name in self.times.items():
            yield _table(list(rates_by_name.items()), file, "times exact")
        for file, entities in self.conll.items():
            yield _table([(name, f"{each.micro.f:.1%}") for name, each in entities.items()], file, "PER and LOC F1")
        if self.latency:
            timings = [(name, f"{each.median_ms:.2f}", f"{each.cpu_ms:.2f}") for name, each in self.latency.items()]
            yield _table(timings, "one sentence", "median ms", "CPU ms")


class Suite:
    """The files to score on. All are read at once, so that a bad line is named before any model loads."""

    def __init__(self, labelled: Sequence[Path], times: Sequence[Path] = (), conll: Sequence[Path] = ()) -> None:
        read = {str(path): list(iter_labelled([path])) for path in labelled}
        self.empty = [file for file, sentences in read.items() if not sentences]
        """Left out, as the real test set is where the real text was never fetched."""
        self._labelled = {file: sentences for file, sentences in read.items() if sentences}
        self._times = {str(path): read_timed(path) for path in times}
        self._conll = {str(path): read_conll(path) for path in conll}

    def compare(self, pipelines: Mapping[str, Language], *, errors: bool = True) -> Comparison:
        found = Comparison()
        for name, nlp in pipelines.items():
            if first := next(iter(self._labelled.values()), None):
                found.latency[name] = measure_latency(nlp, [sentence.text for sentence in first])
            for file, sentences in self._labelled.items():
                scores = score(nlp, sentences)
                found.labelled.setdefault(file, {})[name] = scores if errors else replace(scores, errors=[])
            for file, requests in self._times.items():
                found.times.setdefault(file, {})[name] = score_times(nlp, requests)
            for file, prose in self._conll.items():
                found.conll.setdefault(file, {})[name] = score_conll(nlp, prose)
        return found


def read_histories(training: Path, names: Sequence[str]) -> dict[str, list[Checkpoint]]:
    paths = {name: training / name / "history.jsonl" for name in names}
    return {name: read_rows(path, Checkpoint) for name, path in paths.items() if path.is_file()}


def _headline(scores: Scores) -> tuple[Any, ...]:
    rates = scores.overall
    return (
        rates.exact,
        rates.all_fields,
        rates.misled,
        rates.misrouted,
        rates.ready,
        scores.false_trips,
        f"{scores.entities.micro.f:.1%}",
    )


def _table(lines: Sequence[Sequence[Any]], *header: str) -> str:
    return (
        table([[str(cell) for cell in line] for line in lines], header=header, divider=True, max_col=200).strip("\n")
        + "\n"
    )


def _as_dict(scores: Scores) -> dict[str, Any]:
    return asdict(replace(scores, errors=[])) | {"errors": [_error(verdict) for verdict in scores.errors]}


def _error(verdict: Verdict) -> dict[str, Any]:
    gold, result = verdict.gold, verdict.result
    return {
        "text": gold.text,
        **gold.notes,
        "misled": verdict.misled,
        "wrong_fields": [name for name, right in verdict.fields.items() if not right],
        "expected": {
            "intent": gold.intent,
            "must_ask": gold.must_ask,
            "entities": [(label, gold.text[start:end], gold.towns.get(start)) for start, end, label in gold.spans],
        },
        "found": {
            "intent": result.intent,
            "confidence": result.confidence,
            "entities": [(ent.label, ent.text, ent.place and ent.place.town) for ent in result.entities],
        },
    }
