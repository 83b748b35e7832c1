"""What the benchmark times: sentences, misspelt names and long documents, all from a fixed seed."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from random import Random
from typing import Any, NamedTuple, Self, TypeVar

from pydantic import BaseModel

from fr_trajet.corpus.augmentations import typos
from fr_trajet.corpus.labelled import Labelled, read_labelled, read_rows
from fr_trajet.corpus.sentences import Segment
from fr_trajet.errors import TrajetError
from fr_trajet.gazetteer import Entry, Gazetteer
from fr_trajet.language import MAX_CHARACTERS

T = TypeVar("T")

MIN_SENTENCES = 30
_NAME = re.compile(r"(?<=[\s'’])[A-ZÉ][^\W\d_]{3,}")
_WHOLE_NAME = re.compile(r"\b[A-ZÉ][\w-]+")


@dataclass(frozen=True)
class Size:
    sentences: int = 2000
    slow_sentences: int = 80
    """For a transformer, which is scored on four times as many."""
    rounds: int = 3
    names: int = 2000
    lines: int = 8000
    many_sentences: int = 20_000
    pairs: int = 300

    @property
    def long_rounds(self) -> int:
        """For what takes several seconds."""
        return max(self.rounds - 1, 1)


class _Row(BaseModel):
    text: str
    intent: str | None = None
    wishes: dict[str, Any] | None = None


class _Messages(BaseModel):
    turns: list[str]


class Kinds(NamedTuple):
    """The other kinds of input, from the files beside a file of sentences."""

    wishes: list[str]
    emails: list[str]
    conversations: list[list[str]]

    @classmethod
    def beside(cls, path: Path) -> Self:
        requests, emails = (path.with_stem(f"{path.stem}_{kind}") for kind in ("requests", "emails"))
        return cls(
            [row.text for row in _rows_if_any(requests, _Row) if row.wishes],
            [row.text for row in _rows_if_any(emails, _Row)],
            [row.turns for row in _rows_if_any(path.parent / "conversations" / path.name, _Messages)],
        )

    def without(self, others: "Kinds") -> "Kinds":
        pairs: Iterable[tuple[Any, Any]] = zip(self, others, strict=True)
        return Kinds(*([item for item in own if item not in theirs] for own, theirs in pairs))


@dataclass(frozen=True)
class Workload:
    texts: list[str]
    """Shuffled, and all different."""
    warm_up: list[str]
    """None of them is among `texts`."""
    labelled: list[Labelled]
    size: Size
    kinds: Kinds
    warm_up_kinds: Kinds

    @classmethod
    def read(cls, paths: Sequence[Path], warm_up: Path, size: Size) -> Self:
        files = {path: read_rows(path, _Row) for path in paths}
        texts = list(dict.fromkeys(row.text for rows in files.values() for row in rows if row.text.strip()))
        if len(texts) < MIN_SENTENCES:
            raise TrajetError(f"There are {len(texts)} different sentences to time, and {MIN_SENTENCES} are needed.")
        timed = set(texts)
        others = [row.text for row in read_rows(warm_up, _Row) if row.text.strip() and row.text not in timed]
        if not others:
            raise TrajetError(f"{warm_up} has no sentence to warm up on, other than those that are timed.")
        gold = [path for path, rows in files.items() if rows and all(row.intent for row in rows)]
        labelled = [sentence for path in gold for sentence in read_labelled(path)]
        for sentences in texts, others, labelled:
            Random(0).shuffle(sentences)
        kinds = Kinds._make(items[: size.sentences] for items in Kinds.beside(paths[0]))
        warm_up_kinds = Kinds._make(items[: size.sentences] for items in Kinds.beside(warm_up).without(kinds))
        return cls(texts, others[: size.sentences], labelled[: size.sentences], size, kinds, warm_up_kinds)

    @property
    def sample(self) -> list[str]:
        return self.texts[: self.size.sentences]

    def misspelt_sentences(self) -> list[str]:
        """In every other sentence, each capitalised word but the first has a typing error."""
        random = Random(0)
        return [
            _NAME.sub(lambda name: _misspelt(name[0], random), text) if number % 2 else text
            for number, text in enumerate(self.sample)
        ]

    def with_other_towns(self, count: int) -> list[str]:
        """Different sentences: the timed ones, then those that name towns again and again, with other towns."""
        random, towns = Random(0), _towns()
        names = {town.name for town in towns}
        weights = list(accumulate(town.population for town in towns))

        def another(name: re.Match[str]) -> str:
            return random.choices(towns, cum_weights=weights)[0].name if name[0] in names else name[0]

        sentences = dict.fromkeys(self.texts)
        while (before := len(sentences)) < count:
            sentences |= dict.fromkeys(_WHOLE_NAME.sub(another, text) for text in self.texts)
            if len(sentences) == before:
                raise TrajetError(f"The sentences name too few towns to make {count:,} different ones.")
        return list(sentences)[:count]

    def documents(self) -> list[list[str]]:
        """For each round, ten short documents that make one long one."""
        count = min(self.size.rounds, len(self.sample) // 10)
        return [
            [" ".join(part)[: MAX_CHARACTERS // 10 - 1] for part in split(texts, 10)]
            for texts in split(self.sample, count)
        ]


def misspelt_names(count: int) -> list[str]:
    """Different misspellings of towns, which are drawn in proportion to their population."""
    random, names = Random(0), dict[str, None]()
    towns = _towns()
    while len(names) < count:
        for town in random.choices(towns, [town.population for town in towns], k=count - len(names)):
            names[_misspelt(town.name, random)] = None
    return list(names)


def split(items: Sequence[T], parts: int) -> list[Sequence[T]]:
    return [items[len(items) * part // parts : len(items) * (part + 1) // parts] for part in range(parts)]


def _towns() -> list[Entry]:
    return [entry for entry in Gazetteer.default() if entry.kind == "town" and _NAME.search(f" {entry.name}")]


def _rows_if_any(path: Path, model: type[Any]) -> list[Any]:
    return read_rows(path, model) if path.is_file() else []


def _misspelt(name: str, random: Random) -> str:
    while (typed := typos([Segment(name, "LOC")], random)[0].text) == name:
        pass
    return typed
