"""All that was read in one message, and the error for one that cannot be applied."""

from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import shorten
from typing import TypeVar

from ..results import Trip
from ..text.printable import printable
from .edits import VERDICTS, Edit, Narrow, Puzzle

_Kind = TypeVar("_Kind")
_LONGEST_QUOTE = 60


def of_kind(edits: Sequence[Edit], kind: type[_Kind]) -> list[_Kind]:
    return [edit for edit in edits if isinstance(edit, kind)]


def quoted(words: str) -> str:
    """The traveller's own words, on one short line."""
    return f"« {shorten(printable(words), _LONGEST_QUOTE, placeholder='…')} »"


@dataclass(frozen=True, slots=True)
class Reply:
    edits: tuple[Edit, ...]
    text: str = ""
    request: Trip | None = None
    """The message as a request of its own, if the pipeline took it for one."""
    corrects: bool = False
    """It presents itself as a change: "plutôt", "finalement", "non"."""
    retracts: bool = False
    """It takes back the message before: "non", "pardon", "je voulais dire"."""
    keeps: bool = False
    """It says that the rest holds: "pareil", "même jour"."""
    is_plain: bool = True
    """Every word of it was read."""
    is_unsure: bool = False
    """Its places have the roles that a hesitant model gave them."""
    is_french: bool = True

    def check_whole(self) -> None:
        """Refuse a reply that says nothing, or that was only half understood."""
        edits = [edit for edit in self.edits if not isinstance(edit, Puzzle | Narrow)]
        puzzles = of_kind(self.edits, Puzzle)
        if puzzles and not all(isinstance(edit, VERDICTS) for edit in edits):
            raise UnclearReplyError(f"Je n'ai pas compris {quoted(puzzles[0].text)}.")
        if puzzles or not edits:
            raise UnclearReplyError


class UnclearReplyError(Exception):
    """The reply cannot be applied. `french` says why, when there is more to say than that it was not understood."""

    def __init__(self, french: str = "") -> None:
        self.french = french
