"""Find test sentences whose wording is also in the training data."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from ..corpus.labelled import Labelled, read_labelled
from ..corpus.sentences import Sentence


def read_held_out(path: Path) -> list[Labelled]:
    """The sentences of a file, or of the dev and test files of a folder."""
    files = sorted([*path.glob("dev*.jsonl"), *path.glob("test*.jsonl")]) if path.is_dir() else [path]
    return read_labelled(*files)


def find_leaks(test: Sequence[Sentence], training: Iterable[Sentence]) -> list[Sentence]:
    """The test sentences that a training sentence repeats, apart from places, letter case, accents and punctuation."""
    wordings = {sentence.masked() for sentence in test}
    shared = wordings.intersection(sentence.masked() for sentence in training)
    return [sentence for sentence in test if sentence.masked() in shared]
