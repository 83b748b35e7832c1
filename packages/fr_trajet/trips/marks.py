"""The spans that a model found, as plain values."""

from collections.abc import Iterable
from typing import NamedTuple

from ..results import Place


class Marking(NamedTuple):
    start: int
    end: int
    label: str
    place: Place | None = None


def offsets(marks: Iterable[Marking]) -> list[tuple[int, int]]:
    return [(mark.start, mark.end) for mark in marks]
