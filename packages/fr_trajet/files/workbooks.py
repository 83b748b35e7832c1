"""Read Excel workbooks, a row at a time."""

import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import IO, Any, NamedTuple

from ..errors import TrajetError
from .extra import library

MAX_UNPACKED_BYTES = 1_000_000_000
"""Of a sheet, which streams. The other parts of a workbook are held in memory."""
MAX_HELD_BYTES = 250_000_000
MAX_PACKING = 200
MAX_SHEET_ROWS = 1_048_576
_ESCAPED_CONTROL = re.compile("_x(00[01][0-9A-F])_")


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
