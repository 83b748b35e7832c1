"""Write an Excel workbook. XlsxWriter makes all of it but the rows, which it would write five times as slowly."""

import io
import re
import shutil
import tempfile
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import IO, Any

from ..errors import TrajetError
from .cells import cell_text
from .extra import library
from .workbooks import MAX_SHEET_ROWS

MAX_COLUMNS = 16_384
MAX_CELL_CHARACTERS = 32_767
CUT_MARK = " […]"
_FORMATS = {str: "@", datetime: "dd/mm/yyyy hh:mm", date: "dd/mm/yyyy", time: "hh:mm"}
# Excel spells as _x001F_ what XML cannot hold, and so also the first sign of a text that looks like such a spelling.
_UNWRITABLE = re.compile(r"[&<>\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9a-fA-F]{4}_)")
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
_EPOCH = datetime(1899, 12, 31)  # noqa: DTZ001


@contextmanager
def writing_workbook(
    stream: IO[bytes], titles: Sequence[str], widths: Sequence[int]
) -> Iterator[Callable[[Sequence[Any]], None]]:
    """Give a function that adds a row. When a sheet is full, the rows go on in another."""
    if len(titles) > MAX_COLUMNS:
        raise TrajetError(f"There are more columns than Excel's limit of {MAX_COLUMNS:,}.")
    with ExitStack() as stack:
        book = _Book(titles, widths, lambda: stack.enter_context(tempfile.TemporaryFile()))
        yield book.add
        # Into a pipe, `zipfile` would write the sizes after the parts, which not every spreadsheet reads.
        with tempfile.TemporaryFile() as file:
            book.save(file)
            file.seek(0)
            shutil.copyfileobj(file, stream)


class _Book:
    def __init__(self, titles: Sequence[str], widths: Sequence[int], new_file: Callable[[], IO[bytes]]) -> None:
        xlsxwriter = library("xlsxwriter", "Writing a workbook")
        self._titles, self._widths, self._new_file, self._frame = titles, widths, new_file, io.BytesIO()
        self._book = xlsxwriter.Workbook(self._frame, {"in_memory": True})
        self._letters = [xlsxwriter.utility.xl_col_to_name(column) for column in range(len(titles))]
        self._styles = {kind: self._style(num_format=code) for kind, code in _FORMATS.items()}
        self._bold = self._style(num_format=_FORMATS[str], bold=True)
        self._rows: list[IO[bytes]] = []
        """The XML of each sheet's rows."""
        self._start_sheet()

    def add(self, cells: Sequence[Any]) -> None:
        if self._count == MAX_SHEET_ROWS:
            self._end_sheet()
            self._start_sheet()
        self._write_row(cells, self._styles[str])

    def save(self, file: IO[bytes]) -> None:
        self._end_sheet()
        self._book.close()
        sheets = {f"xl/worksheets/sheet{number}.xml": rows for number, rows in enumerate(self._rows, 1)}
        with zipfile.ZipFile(self._frame) as frame, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, True, 2) as packed:
            for name in frame.namelist():
                if (rows := sheets.get(name)) is None:
                    packed.writestr(name, frame.read(name))
                    continue
                before, after = re.split(rb"(?<=<sheetData>).*(?=</sheetData>)", frame.read(name))
                with packed.open(name, "w", force_zip64=rows.tell() > 2 * 10**9) as part:
                    part.write(before)
                    rows.seek(0)
                    shutil.copyfileobj(rows, part)
                    part.write(after)

    def _style(self, **properties: Any) -> int:
        return self._book.add_format(properties)._get_xf_index()

    def _start_sheet(self) -> None:
        self._rows.append(self._new_file())
        self._count = 0
        self._write_row(self._titles, self._bold)

    def _end_sheet(self) -> None:
        sheet = self._book.add_worksheet(f"Trajets {len(self._rows)}" if len(self._rows) > 1 else "Trajets")
        sheet.freeze_panes(1, 0)
        for column, width in enumerate(self._widths):
            sheet.set_column(column, column, width)
        corners = (0, 0), (self._count - 1, len(self._titles) - 1)
        sheet.autofilter(*corners[0], *corners[1])
        for corner in corners:  # They give the sheet its size, and make way for the rows.
            sheet.write_number(*corner, 0)

    def _write_row(self, cells: Sequence[Any], text_style: int) -> None:
        self._count += 1
        row = str(self._count)
        written = [
            f'<c r="{letter}{row}"{self._content(cell, text_style)}</c>'
            for letter, cell in zip(self._letters, cells, strict=True)
            if cell is not None and cell != ""
        ]
        self._rows[-1].write(f'<row r="{row}">{"".join(written)}</row>'.encode(errors="replace"))

    def _content(self, value: Any, text_style: int) -> str:
        """Excel has no day before 1900, and keeps 15 digits of a number: such values stay text."""
        if not isinstance(value, str):
            if isinstance(value, bool):
                return f' t="b"><v>{value:d}</v>'
            if isinstance(value, (int, float, Decimal)) and -1e15 < value < 1e15:
                return f"><v>{value:.16G}</v>"
            if isinstance(value, (date, time)) and getattr(value, "year", 1900) >= 1900:
                kind = datetime if isinstance(value, datetime) else date if isinstance(value, date) else time
                return f' s="{self._styles[kind]}"><v>{_days(value):.16G}</v>'
            value = cell_text(value)
        if len(value) > MAX_CELL_CHARACTERS:
            value = value[: MAX_CELL_CHARACTERS - len(CUT_MARK)] + CUT_MARK
        text = _UNWRITABLE.sub(_spelled, value)
        return f' s="{text_style}" t="inlineStr"><is><t xml:space="preserve">{text}</t></is>'


def _spelled(sign: re.Match[str]) -> str:
    return _ENTITIES.get(sign[0]) or f"_x{ord(sign[0]):04X}_"


def _days(value: date | time) -> float:
    """On the value's own clock. Excel believes in a 29 February 1900."""
    if not isinstance(value, datetime):
        value = datetime.combine(value, time()) if isinstance(value, date) else datetime.combine(_EPOCH, value)
    days = (value.replace(tzinfo=None) - _EPOCH) / timedelta(1)
    return days + (days >= 60)
