"""What goes into a batch, and what comes out."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Any, NamedTuple

from ..results import Result

if TYPE_CHECKING:
    from ..timetable import Offer


NEXT_NUMBER: Any = ...
"""The id of a row that has none. Such rows are numbered across all the inputs."""


class InputRow(NamedTuple):
    line: int | None
    id: Any
    text: str
    now: datetime | str | None = None
    cells: Sequence[Any] = ()
    """One for each column of its table."""
    error: str | None = None
    origin: Mapping[str, str] = {}
    """Its file, if it is not the only one, its sheet, or its message's headers."""
    is_mail: bool = False

    @property
    def where(self) -> str:
        """Such as "Line 3" or "box.mbox, line 3", for a message about it."""
        line = f"line {self.line}" if self.line else ""
        names = [self.origin[key] for key in ("file", "sheet") if self.origin.get(key)]
        return ", ".join(filter(None, [*names, line])) if names else line.capitalize()


InputColumn = tuple[str, Any]
"""A title, and the Python or Arrow type of the cells under it."""


class Table(NamedTuple):
    rows: Iterator[InputRow]
    columns: Sequence[InputColumn] = ()
    """None if a row is only its text."""
    notes: Sequence[str] = ()
    """What the user should know of how it is read."""
    origin: Mapping[str, str] = {}
    """The keys of its rows' `origin`, with the values that they share."""
    id_kind: type = int
    """Of the ids, where no column holds them."""


@dataclass(slots=True)
class Answer:
    row: InputRow
    result: Result | None = None
    error: str | None = None
    offer: "Offer[Result] | None" = None
    """The journeys of a trip, when there is a timetable."""

    @property
    def located_error(self) -> str:
        return ": ".join(filter(None, [self.row.where, self.error])) if self.error else ""
