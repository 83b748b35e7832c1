"""Write answers as `xlsx` or `parquet`, whose cells have types."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import IO, Any

from ..dates import in_paris
from ..files.extra import library
from ..files.parquet import writing_parquet
from ..files.sheets import MAX_CELL_CHARACTERS, writing_workbook
from ..text.folding import fold
from .column_roles import TEXT_COLUMNS
from .rows import Answer
from .writers import Writer

Rows = list[list[Any]]
_WIDE = (*TEXT_COLUMNS, "subject", "sender", "error", "no journey", "journey notes", "return notes")


@dataclass
class ParquetWriter(Writer):
    def __post_init__(self) -> None:
        library("pyarrow", "Writing Parquet")

    def __call__(self, answers: Sequence[Answer]) -> Rows:
        return [[*answer.row.cells, *map(self.results.cells(answer).get, self.results.kinds)] for answer in answers]

    def opened(self, stream: IO[bytes]) -> AbstractContextManager[Callable[[Rows], None]]:
        kinds = [*(kind for _, kind in self.inputs), *self.results.kinds.values()]
        columns: dict[str, Any] = {}
        for number, (title, kind) in enumerate(zip(self.titles(self.results.kinds), kinds, strict=True), 1):
            # Unlike CSV, Parquet needs a name of its own for each column.
            while not title or title in columns:
                title = f"{title or 'column'}_{number}"
            columns[title] = kind
        return writing_parquet(stream, columns)


@dataclass
class WorkbookWriter(Writer):
    """A text with several journeys has a row for each, which `part` and `parts` number."""

    def __post_init__(self) -> None:
        library("xlsxwriter", "Writing a workbook")

    @property
    def _names(self) -> list[str]:
        return ["part", "parts", *(name for name in self.results.kinds if name != "parts")]

    def __call__(self, answers: Sequence[Answer]) -> Rows:
        rows, names = [], self._names
        for answer in answers:
            cells = self.results.cells(answer)
            parts = cells.get("parts") or [cells]
            for number, part in enumerate(parts, 1):
                if part.get("intent") == "TRIP":
                    error = cells.get("error") if part is cells or "no_journey" in part else None
                    part |= {"part": number, "parts": len(parts), "error": error}
                row = [*answer.row.cells, *map(part.get, names)]
                rows.append([_on_a_paris_clock(cell) if isinstance(cell, datetime) else cell for cell in row])
        return rows

    def remarks(self, answer: Answer) -> Iterator[str]:
        if answer.result and answer.result.parts:
            yield "with a row for each of several journeys"
        if any(isinstance(cell, str) and len(cell) > MAX_CELL_CHARACTERS for cell in answer.row.cells):
            yield f"read whole but shown cut at Excel's {MAX_CELL_CHARACTERS:,} characters"

    @contextmanager
    def opened(self, stream: IO[bytes]) -> Iterator[Callable[[Rows], None]]:
        titles = self.titles(self._names)
        with writing_workbook(stream, titles, list(map(_width, titles))) as add_row:

            def add(rows: Rows) -> None:
                for row in rows:
                    add_row(row)

            yield add


def _on_a_paris_clock(moment: datetime) -> datetime:
    """A workbook knows no time zone."""
    return in_paris(moment) if moment.tzinfo and 1 < moment.year < 9999 else moment


def _width(title: str) -> int:
    return 50 if fold(title) in _WIDE else 9 if title in ("id", "part", "parts") else max(min(len(title), 40) + 4, 18)
