"""Read and write Excel workbooks, a row at a time."""

import re
import shutil
import tempfile
import warnings
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import date, datetime, time
from decimal import Decimal
from pathlib import Path
from typing import IO, Any, NamedTuple

from ..errors import TrajetError
from .cells import cell_text
from .extra import library

MAX_UNPACKED_BYTES = 1_000_000_000
"""Of a sheet, which streams. The other parts of a workbook are held in memory."""
MAX_HELD_BYTES = 250_000_000
MAX_PACKING = 200
MAX_SHEET_ROWS = 1_048_576
MAX_COLUMNS = 16_384
MAX_CELL_CHARACTERS = 32_767
CUT_MARK = " […]"
_ESCAPED_CONTROL = re.compile("_x(00[01][0-9A-F])_")
_FORMATS = {str: "@", datetime: "dd/mm/yyyy hh:mm", date: "dd/mm/yyyy", time: "hh:mm"}


class Sheet(NamedTuple):
    name: str
    is_visible: bool
    rows: Iterator[list[Any]]
    """All of them from the first, empty ones too. A formula gives the value that was saved with it."""


@contextmanager
def read_sheets(file: IO[bytes]) -> Iterator[list[Sheet]]:
    openpyxl = library("openpyxl", "Reading a workbook")
    # It warns of each feature that it could not write back.
    warnings.filterwarnings("ignore", module="openpyxl")
    with _reading():
        _check_size(file)
        book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
    with closing(book):
        yield [Sheet(sheet.title, sheet.sheet_state == "visible", _rows(sheet)) for sheet in book.worksheets]


def _check_size(file: IO[bytes]) -> None:
    """`zipfile` never unpacks more than the size that a part declares."""
    with zipfile.ZipFile(file) as archive:
        for part in archive.infolist():
            limit = MAX_UNPACKED_BYTES if "worksheets/" in part.filename else MAX_HELD_BYTES
            if part.file_size > min(limit, max(MAX_PACKING * part.compress_size, 20_000_000)):
                raise TrajetError(
                    f"The workbook's part {part.filename!r} unpacks to more than the limit of {limit // 10**6:,} MB, "
                    f"or of {MAX_PACKING} times its size. Save it as CSV."
                )


def _rows(sheet: Any) -> Iterator[list[Any]]:
    sheet.reset_dimensions()  # Some programs declare too few rows.
    with _reading():
        for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
            if number > MAX_SHEET_ROWS:
                raise TrajetError(f"The sheet has more than Excel's limit of {MAX_SHEET_ROWS:,} rows.")
            yield [_unescaped(cell) if isinstance(cell, str) and "_x" in cell else cell for cell in row]


def _unescaped(text: str) -> str:
    return _ESCAPED_CONTROL.sub(lambda match: chr(int(match[1], 16)), text)


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except TrajetError:
        raise
    except Exception as error:  # Each part of a damaged file fails in its own way.
        cause = f"{type(error).__name__}: {error}"[:200]
        raise TrajetError(f"This is no .xlsx workbook, or it is damaged or has a password ({cause}).") from None


@contextmanager
def writing_workbook(
    stream: IO[bytes], titles: Sequence[str], widths: Sequence[int]
) -> Iterator[Callable[[Sequence[Any]], None]]:
    """Give a function that adds a row. When a sheet is full, the rows go on in another."""
    xlsxwriter = library("xlsxwriter", "Writing a workbook")
    if len(titles) > MAX_COLUMNS:
        raise TrajetError(f"There are more columns than Excel's limit of {MAX_COLUMNS:,}.")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        path = Path(folder, "book.xlsx")
        book = xlsxwriter.Workbook(
            path, {"constant_memory": True, "tmpdir": folder, "use_zip64": True, "remove_timezone": True}
        )
        sheets = _FilledSheets(book, titles, widths)
        yield sheets.add
        sheets.add_filter()
        try:
            book.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from None
        with path.open("rb") as file:
            shutil.copyfileobj(file, stream)


class _FilledSheets:
    def __init__(self, book: Any, titles: Sequence[str], widths: Sequence[int]) -> None:
        self._book, self._titles, self._widths = book, titles, widths
        self._formats = {kind: book.add_format({"num_format": code}) for kind, code in _FORMATS.items()}
        self._bold = book.add_format({"bold": True, "num_format": _FORMATS[str]})
        self._start_sheet()

    def add(self, cells: Sequence[Any]) -> None:
        if self._row == MAX_SHEET_ROWS - 1:
            self.add_filter()
            self._start_sheet()
        self._row += 1
        for column, value in enumerate(cells):
            if value is not None and value != "":
                self._write(column, value)

    def add_filter(self) -> None:
        self._sheet.autofilter(0, 0, self._row, len(self._titles) - 1)

    def _start_sheet(self) -> None:
        count = len(self._book.worksheets())
        self._sheet, self._row = self._book.add_worksheet(f"Trajets {count + 1}" if count else "Trajets"), 0
        self._sheet.freeze_panes(1, 0)
        for column, (title, width) in enumerate(zip(self._titles, self._widths, strict=True)):
            self._sheet.set_column(column, column, width)
            self._write_text(column, title, self._bold)

    def _write(self, column: int, value: Any) -> None:
        """Excel has no day before 1900, and keeps 15 digits of a number: such values stay text."""
        if isinstance(value, str):
            self._write_text(column, cell_text(value), self._formats[str])
        elif isinstance(value, bool):
            self._sheet.write_boolean(self._row, column, value)
        elif isinstance(value, int | float | Decimal) and -1e15 < value < 1e15:
            self._sheet.write_number(self._row, column, value)
        elif isinstance(value, date | time) and getattr(value, "year", 1900) >= 1900:
            kind = datetime if isinstance(value, datetime) else date if isinstance(value, date) else time
            self._sheet.write_datetime(self._row, column, value, self._formats[kind])
        else:
            self._write_text(column, cell_text(value), self._formats[str])

    def _write_text(self, column: int, text: str, style: Any) -> None:
        if len(text) > MAX_CELL_CHARACTERS:
            text = text[: MAX_CELL_CHARACTERS - len(CUT_MARK)] + CUT_MARK
        if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take it for its own markup.
            self._sheet.write_rich_string(self._row, column, text[0], text[1], text[2:], style)
        else:
            self._sheet.write_string(self._row, column, text, style)
