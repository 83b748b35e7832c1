"""Read labelled sentences from JSON lines, as in corpus/evaluation, or from a BIO file."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any, Self, TypeVar

from pydantic import BaseModel, BeforeValidator, ValidationError, field_validator, model_validator

from ..errors import TrajetError
from ..files.decoding import read_text
from ..labels import INTENTS, LABELS, ROLES
from ..results import Intent
from .bio import Annotation, read_annotations
from .sentences import Sentence

MAX_PROBLEMS_SHOWN = 10
GROUPS = ("kind", "augmentation")
_Row = TypeVar("_Row", bound=BaseModel)
_ANY_CASE = BeforeValidator(lambda value: value.strip().upper() if isinstance(value, str) else value)


@dataclass
class Labelled(Sentence):
    towns: dict[int, str | None] = field(default_factory=dict)
    """By the start of a span. None is a place that is on no list; a span that is absent is known by its words."""
    must_ask: bool = False


class _Entity(BaseModel):
    start: int
    end: int
    label: Annotated[str, _ANY_CASE]
    town: str | None = None

    @field_validator("label")
    @classmethod
    def _is_known(cls, label: str) -> str:
        if label not in LABELS:
            raise ValueError(f"should be one of {', '.join(LABELS)}")
        return label


class _Sentence(BaseModel):
    text: str
    intent: Annotated[Intent, _ANY_CASE]
    entities: list[_Entity] = []
    kind: str | None = None
    augmentation: str | None = None
    ready: bool | None = None

    @model_validator(mode="after")
    def _spans_fit(self) -> Self:
        self.entities.sort(key=lambda ent: ent.start)
        for ent in self.entities:
            if not 0 <= ent.start < ent.end <= len(self.text):
                raise ValueError(
                    f"the span {ent.start}-{ent.end} is not in the {len(self.text)} characters of the text"
                )
        for first, second in pairwise(self.entities):
            if second.start < first.end:
                raise ValueError(f"the spans {first.start}-{first.end} and {second.start}-{second.end} overlap")
        return self

    def labelled(self) -> Labelled:
        return Labelled(
            self.text,
            [(ent.start, ent.end, ent.label) for ent in self.entities],
            self.intent,
            self.model_dump(include=set(GROUPS), exclude_none=True),
            {ent.start: ent.town for ent in self.entities if "town" in ent.model_fields_set},
            must_ask=self.ready is False,
        )


def read_labelled(path: Path) -> list[Labelled]:
    if path.suffix.lower() in {".jsonl", ".ndjson", ".json"} or read_text(path).lstrip().startswith('{"'):
        sentences = [row.labelled() for row in read_rows(path, _Sentence)]
    else:
        sentences = list(iter_bio(path))
    if not sentences:
        raise TrajetError(f"{path} holds no sentence.")
    return sentences


def iter_bio(path: Path) -> Iterator[Labelled]:
    return map(_from_bio, read_annotations(path))


def read_rows(path: Path, model: type[_Row]) -> list[_Row]:
    """Each line of a JSON lines file as a `model`, or an error that names the bad lines."""
    rows, problems = [], []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        try:
            rows += [model.model_validate_json(line)] if line.strip() else []
        except ValidationError as error:
            problems.append(f"{path}:{number}: {_describe(error.errors()[0])}")
    if len(problems) > MAX_PROBLEMS_SHOWN:
        problems[MAX_PROBLEMS_SHOWN:] = [f"and {len(problems) - MAX_PROBLEMS_SHOWN} more bad lines."]
    if problems:
        raise TrajetError("\n".join(problems))
    return rows


def _describe(problem: Any) -> str:
    where, message = ".".join(map(str, problem["loc"])), problem["msg"].removeprefix("Value error, ")
    if problem["type"] == "missing":
        return f"{where!r} is missing."
    if problem["type"] == "json_invalid":
        return f"{problem['input'][:60]!r} is not a JSON object on one line."
    return f"{where} is {problem['input']!r:.60}: {message}." if where else f"{message}."


def _from_bio(annotation: Annotation) -> Labelled:
    path, notes = annotation.path, annotation.notes
    for line, start, end, label in annotation.marks:
        if not label:
            raise TrajetError(f"{path}:{line}: {annotation.text[start:end]!r} has no tag.")
    spans = [(mark.start, mark.end, mark.label.upper()) for mark in annotation.marks]
    intent = notes.get("intent", "").strip().upper() or ("TRIP" if any(span[2] in ROLES for span in spans) else None)
    if intent and intent not in INTENTS:
        raise TrajetError(f"{path}:{annotation.line}: the intent {intent!r} should be one of {', '.join(INTENTS)}.")
    return Labelled(annotation.text, spans, intent, {name: notes[name] for name in GROUPS if name in notes})
