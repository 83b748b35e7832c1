"""Read the sentence grammar. corpus/grammar/README.md gives its syntax."""

from __future__ import annotations

import re
import tomllib
import zlib
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ..errors import TrajetError
from ..files.decoding import read_text
from ..labels import INTENTS, LABELS

SHORT_LABELS = {"DEP": "DEPARTURE", "ARR": "ARRIVAL"}
SPLITS = ("train", "dev", "test")
HELD_OUT_PERCENT = 2
CONDITION_LABELS = {"PARTY", "WISH"}
# The labels of phrases, as opposed to names: they take no contraction and no "gare de".
PHRASE_LABELS = {"DATE", *CONDITION_LABELS}

_LEXEME = re.compile(r"\\.|<[a-z][a-z0-9_]*>|\{([A-Z]+)(?::(\w+))?(?:#(\d))?([}=])|[\[\]|}{]|[^\\<\[\]|{}]+|.")


class Choice(NamedTuple):
    options: list[Template]


class Rule(NamedTuple):
    name: str


class Slot(NamedTuple):
    label: str
    kind: str | None
    number: str | None
    words: Template | None
    """None for a name that is drawn from the gazetteer or from lists of people."""


Template = list[str | Choice | Rule | Slot]


@dataclass(frozen=True)
class Frame:
    template: Template
    intent: str
    topic: str
    """Its folder and file, such as "trip/plain"."""
    weight: float
    split: str
    origin: str


@dataclass(frozen=True)
class Grammar:
    frames: list[Frame]
    rules: dict[str, list[Template]]

    @classmethod
    def read(cls, folder: Path) -> Grammar:
        topics = {
            f"{intent.lower()}/{path.stem}": (path, intent)
            for intent in INTENTS
            for path in sorted((folder / intent.lower()).glob("*.txt"))
        }
        weights = _read_weights(folder / "weights.toml", topics)
        frames = [
            Frame(parse(line, origin), intent, topic, weights.get(topic, 1), split_of(line), origin)
            for topic, (path, intent) in topics.items()
            for origin, line in _lines(path)
        ]
        rules: dict[str, list[Template]] = {}
        for path in sorted((folder / "rules").glob("*.txt")):
            choices: list[Template] = []
            for origin, line in _lines(path):
                if header := re.fullmatch(r"<(\w+)>:", line):
                    choices = rules.setdefault(header[1], [])
                else:
                    choices.append(parse(line, origin))
        if not frames:
            raise TrajetError(f"{folder} holds no frames.")
        return cls(frames, rules)

    def unknown_rules(self, template: Template) -> set[str]:
        """The rules that some expansion of the template would call for in vain."""
        seen: set[str] = set()
        pending = [template]
        while pending:
            for part in pending.pop():
                if isinstance(part, Choice):
                    pending += part.options
                elif isinstance(part, Slot):
                    pending.append(part.words or [])
                elif isinstance(part, Rule) and part.name not in seen:
                    seen.add(part.name)
                    pending += self.rules.get(part.name, [])
        return seen - self.rules.keys()


def split_of(key: str) -> str:
    """By a hash, so that a frame or a place stays in its split as the grammar grows."""
    bucket = zlib.crc32(key.encode()) % 100 // HELD_OUT_PERCENT
    return SPLITS[bucket + 1] if bucket < 2 else "train"


def parse(line: str, origin: str) -> Template:
    lexemes = _LEXEME.finditer(line)

    def sequence(closers: tuple[str, ...]) -> tuple[Template, str]:
        template: Template = []
        for lexeme in lexemes:
            text = lexeme[0]
            if text in closers:
                return template, text
            if lexeme[1]:
                label = SHORT_LABELS.get(lexeme[1], lexeme[1])
                if label not in LABELS:
                    raise TrajetError(f"{origin}: {lexeme[1]!r} is no label.")
                words = sequence(("}",))[0] if lexeme[4] == "=" else _words_of_kind(label, lexeme[2])
                template.append(Slot(label, lexeme[2], lexeme[3], words))
            elif text == "[":
                options, closer = [], "|"
                while closer == "|":
                    option, closer = sequence(("|", "]"))
                    options.append(option)
                template.append(Choice(options))
            elif text in {"]", "{", "}"}:
                raise TrajetError(f"{origin}: stray {text!r}.")
            elif len(text) > 1 and text[0] in "<\\":
                template.append(Rule(text[1:-1]) if text[0] == "<" else "\n" if text == r"\n" else text[1])
            else:
                template.append(text)
        if closers:
            raise TrajetError(f"{origin}: missing {closers[-1]!r}.")
        return template, ""

    return sequence(())[0]


def _words_of_kind(label: str, kind: str | None) -> Template | None:
    if label in PHRASE_LABELS:
        return [Rule(f"{label.lower()}_{kind}" if kind else label.lower())]
    if label == "PER":
        return None if kind in {None, "first", "last", "full"} else [Rule(f"person_{kind}")]
    return None if kind in {None, "town"} else [Rule(f"place_{kind}")]


def _read_weights(path: Path, topics: Collection[str]) -> dict[str, float]:
    try:
        tables = tomllib.loads(read_text(path)) if path.exists() else {}
    except tomllib.TOMLDecodeError as error:
        raise TrajetError(f"{path}: {error}") from None
    weights = {}
    for folder, table in tables.items():
        if not isinstance(table, dict):
            raise TrajetError(f"{path}: {folder!r} must stand under a folder's name, such as [trip].")
        for name, weight in table.items():
            topic = f"{folder}/{name}"
            if topic not in topics:
                raise TrajetError(f"{path}: there is no topic {topic}.txt.")
            if not isinstance(weight, int | float) or weight < 0:
                raise TrajetError(f"{path}: the weight of {topic} must be a number, 0 or more, not {weight!r}.")
            weights[topic] = weight
    return weights


def _lines(path: Path) -> Iterator[tuple[str, str]]:
    for number, line in enumerate(read_text(path).splitlines(), 1):
        if line.strip() and not line.startswith("# "):
            yield f"{path}:{number}", line.strip()
