"""Read the sentence grammar. corpus/grammar/README.md gives its syntax."""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ..errors import TrajetError
from ..files.decoding import read_text
from ..labels import INTENTS, LABELS

SHORT_LABELS = {"DEP": "DEPARTURE", "ARR": "ARRIVAL"}
SPLITS = ("train", "dev", "test")
HELD_OUT_PERCENT = 2

_LEXEME = re.compile(r"\\.|<[a-z][a-z0-9_]*>|\{([A-Z]+)(?::(\w+))?(?:#(\d))?([}=])|[\[\]|}{]|[^\\<\[\]|{}]+|.")
_WEIGHT = re.compile(r"# weight: ([\d.]+)")


class Choice(NamedTuple):
    options: list[Template]


class Rule(NamedTuple):
    name: str


class Slot(NamedTuple):
    label: str
    kind: str | None
    number: str | None
    words: Template | None


Template = list[str | Choice | Rule | Slot]


@dataclass(frozen=True)
class Frame:
    template: Template
    intent: str
    kind: str
    """The name of its file."""
    weight: float
    split: str
    origin: str


@dataclass(frozen=True)
class Grammar:
    frames: list[Frame]
    rules: dict[str, list[Template]]

    @classmethod
    def read(cls, folder: Path) -> Grammar:
        frames = [
            frame
            for intent in INTENTS
            for path in sorted((folder / intent.lower()).glob("*.txt"))
            for frame in _read_frames(path, intent)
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
                template.append(Slot(label, lexeme[2], lexeme[3], sequence(("}",))[0] if lexeme[4] == "=" else None))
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


def _read_frames(path: Path, intent: str) -> Iterator[Frame]:
    weight = float(match[1]) if (match := _WEIGHT.search(read_text(path))) else 1.0
    for origin, line in _lines(path):
        yield Frame(parse(line, origin), intent, path.stem, weight, split_of(line), origin)


def _lines(path: Path) -> Iterator[tuple[str, str]]:
    for number, line in enumerate(read_text(path).splitlines(), 1):
        if line.strip() and not line.startswith("# "):
            yield f"{path}:{number}", line.strip()
