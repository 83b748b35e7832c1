"""A message, with the owner of each of its words."""

from bisect import bisect_left
from dataclasses import dataclass
from typing import NamedTuple

from ...trips.conditions import Statement
from ...trips.marks import Marking
from .cues import CUE_WORD
from .lexicon import NEGATIONS, is_filler
from .words import Word, line


class Act(NamedTuple):
    """A phrase of the lexicon."""

    kind: str
    value: str
    words: range


@dataclass
class Utterance:
    """A message whose every word has at most one owner."""

    text: str
    words: list[Word]
    acts: list[Act]
    marks: list[Marking]
    """Places, times and people."""
    statements: list[Statement]

    def __post_init__(self) -> None:
        self._starts = [word.start for word in self.words]

    def under(self, span: Marking | Statement) -> range:
        return range(bisect_left(self._starts, span.start), bisect_left(self._starts, span.end))

    def spanned(self) -> set[int]:
        spans: list[Marking | Statement] = [*self.marks, *self.statements]
        return {index for span in spans for index in self.under(span)}

    def spoken(self) -> set[int]:
        return {index for act in self.acts for index in act.words}

    def strangers(self) -> list[int]:
        """The words that nothing has read, and that may mean something."""
        owned = self.spanned() | self.spoken()
        return [
            index
            for index, word in enumerate(self.words)
            if index not in owned and word.form not in NEGATIONS
            # After its article, "est" is the name of a station.
            if not is_filler(word.form) or line(self.words[max(index - 1, 0) : index + 1]) == "l est "
        ]

    def loose_words(self) -> list[int]:
        """The strangers that may be part of a name or a time."""
        return [index for index in self.strangers() if not CUE_WORD.fullmatch(self.words[index].form)]

    def names(self) -> list[tuple[int, int]]:
        spans: list[Marking | Statement] = [*(mark for mark in self.marks if mark.label != "DATE"), *self.statements]
        return sorted((span.start, span.end) for span in spans)
