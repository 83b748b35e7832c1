"""A labelled sentence as a line of JSON: ours, Prodigy's, or a corrected line of `trajet batch`."""

from datetime import datetime
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import AfterValidator, AliasChoices, BaseModel, BeforeValidator, Field, ValidationError, model_validator

from ..dates import in_paris
from ..errors import TrajetError
from ..files.decoding import read_text
from ..labels import INTENTS, LABELS
from ..results import Intent, Party, Wishes

MAX_PROBLEMS_SHOWN = 10
_Row = TypeVar("_Row", bound=BaseModel)
_ANY_CASE = BeforeValidator(lambda value: value.strip().upper() if isinstance(value, str) else value)


def _known(label: str) -> str:
    if label not in LABELS:
        raise ValueError(f"should be one of {', '.join(LABELS)}")
    return label


class LabelledSpan(BaseModel):
    label: Annotated[str, _ANY_CASE, AfterValidator(_known)]
    start: int = -1
    end: int = -1
    text: str | None = None
    """The words, which may stand in for the offsets."""
    town: str | None = None

    def locate(self, text: str) -> None:
        if self.text and not {"start", "end"} <= self.model_fields_set:
            if text.count(self.text) != 1:
                raise ValueError(f"{self.text!r} is in the text {text.count(self.text)} times, so give its offsets")
            self.start = text.index(self.text)
            self.end = self.start + len(self.text)
        if not 0 <= self.start < self.end <= len(text):
            raise ValueError(f"the span {self.start}-{self.end} is not in the {len(text)} characters of the text")
        if self.text not in (None, found := text[self.start : self.end]):
            raise ValueError(
                f"the span {self.start}-{self.end} is {found!r}, not {self.text!r}: keep only the right one"
            )


class LabelledTime(BaseModel):
    start: Annotated[datetime, AfterValidator(in_paris)]
    end: Annotated[datetime, AfterValidator(in_paris)]
    mode: Literal["depart", "arrive"] = "depart"


class Conditions(BaseModel):
    """What a journey asks besides its places. A time that the row leaves out is not known."""

    when: LabelledTime | None = None
    return_when: LabelledTime | None = None
    party: Party = Party()
    wishes: Wishes = Wishes()
    unread: int = 0


class LabelledPart(Conditions):
    """One of several journeys, with the names of its towns."""

    departure: str | None = None
    arrival: str | None = None
    via: list[str] = []


class LabelledRow(Conditions):
    text: str
    intent: Annotated[Intent | None, _ANY_CASE] = None
    entities: list[LabelledSpan] = Field([], validation_alias=AliasChoices("entities", "spans"))
    parts: list[LabelledPart] = []
    kind: str | None = None
    augmentation: str | None = None
    ready: bool | None = None
    answer: str = "accept"
    """Prodigy's verdict on the row."""

    @model_validator(mode="before")
    @classmethod
    def _from_other_tools(cls, row: Any) -> Any:
        if not isinstance(row, dict):
            return row
        if "confidence" in row:  # The rest of an answer follows from what was corrected, so it is stale.
            return {name: row[name] for name in ("text", "intent", "entities") if name in row}
        chosen = [*row.get("accept", ()), row.get("label"), *(name for name, on in row.get("cats", {}).items() if on)]
        return next(({"intent": name} for name in chosen if name in INTENTS), {}) | row

    @model_validator(mode="after")
    def _is_labelled(self) -> Self:
        if self.intent is None and self.model_fields_set.isdisjoint({"entities", "answer"}):
            raise ValueError("it has no 'intent', and no 'entities' or 'spans'")
        for ent in self.entities:
            ent.locate(self.text)
        self.entities.sort(key=lambda ent: ent.start)
        for first, second in pairwise(self.entities):
            if second.start < first.end:
                raise ValueError(f"the spans {first.start}-{first.end} and {second.start}-{second.end} overlap")
        return self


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
