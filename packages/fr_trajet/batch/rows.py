"""What goes into a batch, and what comes out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from ..results import Result

if TYPE_CHECKING:
    from ..timetable import Offer


class InputRow(NamedTuple):
    line: int | None
    id: Any
    text: str
    now: str | None = None
    cells: Sequence[str] = ()
    """The whole row, if it comes from a CSV file."""
    error: str | None = None


class Table(NamedTuple):
    rows: Iterator[InputRow]
    titles: Sequence[str] = ()
    """Those of a CSV file's columns."""


@dataclass(slots=True)
class Answer:
    row: InputRow
    result: Result | None = None
    error: str | None = None
    offer: "Offer[Result] | None" = None
    """The journeys of a trip, when there is a timetable."""
