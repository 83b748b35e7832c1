"""Read labelled sentences from JSON lines, as in corpus/evaluation."""

import json
from pathlib import Path

from ..files import read_text
from .sentences import Sentence


def read_labelled(path: Path) -> list[Sentence]:
    rows = [json.loads(line) for line in read_text(path).split("\n") if line.strip()]
    return [
        Sentence(row["text"], [(ent["start"], ent["end"], ent["label"]) for ent in row["entities"]], row["intent"])
        for row in rows
    ]
