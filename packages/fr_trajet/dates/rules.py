"""What a rule is: a pattern over words in their usual spelling, the slots that it fills, and where it counts."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from .slots import Slots

Groups = tuple[str | None, ...]
Meaning = Slots | Callable[..., Slots]  # A function takes the groups of its pattern.


class Scope(Enum):
    """Where a rule counts. The surer it is to tell a time, the less it needs the tagger."""

    TAGGED = auto()  # Only in a DATE span
    BESIDE = auto()  # Next to one too
    INTRODUCED = auto()  # Anywhere after an article or a preposition: "le matin", "pour Noël"
    ANYWHERE = auto()


TAGGED, BESIDE, INTRODUCED, ANYWHERE = Scope


class TimeRule(NamedTuple):
    scope: Scope
    pattern: str
    meaning: Meaning

    def read(self, groups: Groups) -> Slots:
        try:
            return self.meaning(*groups) if callable(self.meaning) else self.meaning
        except ValueError:
            return Slots(unreadable=True)
