"""Read CSV files, sheets and Parquet files so that a broken row costs that row alone, and no text is lost."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from statistics import mode
from typing import IO, Any

from ..errors import TrajetError
from ..files.cells import cell_text
from ..files.lines import problem_of, without_end
from ..files.parquet import read_parquet
from ..files.tables import MAX_LINES_ABOVE_HEADER, SEPARATORS, Header, Record, cells_of, find_header, read_records
from ..files.workbooks import Sheet
from ..text.folding import fold
from .column_roles import ID_COLUMNS, TEXT_COLUMNS, ColumnRoles, NoTextColumn, column_of, find_roles
from .rows import InputRow, Table

_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')


def read_csv(lines: Iterable[str], column: str | None = None) -> Table:
    lines = iter(lines)
    head = list(islice(lines, MAX_LINES_ABOVE_HEADER))
    if not any(map(str.strip, head)):
        return Table(iter(()))
    header = _header(head, column, SEPARATORS)
    roles = find_roles(header.titles, column)
    is_padded = f"{header.separator} " in head[header.line - 1]
    records = read_records(chain(head[header.line :], lines), header.separator, first=header.line + 1, padded=is_padded)
    return Table(_csv_rows(records, header, roles), [(title, str) for title in header.titles], roles.notes)


def read_sheet(sheet: Sheet, column: str | None = None) -> Table | None:
    """None if the sheet is empty."""
    head = list(islice(sheet.rows, MAX_LINES_ABOVE_HEADER))
    width = max((index for row in head for index, cell in enumerate(row, 1) if cell is not None), default=0)
    shown = [[" ".join(cell_text(cell).replace('"', "").split())[:200] for cell in _fitted(row, width)] for row in head]
    if not any(map(any, shown)):
        if any(map(_is_filled, sheet.rows)):
            raise TrajetError(f"The header must be in the first {MAX_LINES_ABOVE_HEADER} rows.")
        return None
    line = _header(["\t".join(row) for row in shown], column, "\t").line
    titles = [cell_text(cell).strip() for cell in _fitted(head[line - 1], width)]
    roles = find_roles(titles, column)
    rows = (
        roles.row(
            number, _fitted(row, width), "The row has more cells than the table." if _is_filled(row[width:]) else None
        )
        for number, row in enumerate(chain(head[line:], sheet.rows), line + 1)
        if _is_filled(row)
    )
    return Table(rows, [(title, str) for title in titles], roles.notes)


def read_parquet_table(file: IO[bytes], column: str | None = None) -> Table:
    columns, rows = read_parquet(file)
    roles = find_roles([title for title, _ in columns], column)
    return Table((roles.strict_row(number, row) for number, row in enumerate(rows, 1)), columns, roles.notes)


def _fitted(cells: list[Any], width: int) -> list[Any]:
    return cells[:width] + [None] * (width - len(cells))


def _is_filled(cells: list[Any]) -> bool:
    return any(cell is not None and cell_text(cell).strip() for cell in cells)


def _header(head: Sequence[str], column: str | None, separators: str) -> Header:
    names = (fold(column),) if column else TEXT_COLUMNS
    header = find_header(head, names, ID_COLUMNS + TEXT_COLUMNS, separators)
    if header is None:
        first = without_end(next(filter(str.strip, head)))[:200]
        raise NoTextColumn(
            column,
            f"The file starts with {first!r}. "
            "Name the text's column with --column, or read a file with no header with --from lines or --from orders.",
        )
    if not column and _may_be_a_row(header, head):
        title = header.titles[column_of(header.titles, names) or 0]
        raise TrajetError(
            f"Line {header.line}, with {title!r}, may be the header or a row like those above it. If it is the header, "
            f"add --column {title!r}. Read a file with no header with --from lines or --from orders."
        )
    return header


def _may_be_a_row(header: Header, head: Sequence[str]) -> bool:
    """Whether one word alone makes this line a header, under lines that are as full as rows and would be lost."""
    if sum(fold(title) in ID_COLUMNS + TEXT_COLUMNS for title in header.titles) > 1:
        return False
    filled = [sum(map(bool, cells_of(line, header.separator))) for line in head]
    above, (own, *below) = filled[: header.line - 1], filled[header.line - 1 :]
    is_title_set_apart = sum(map(bool, above)) == 1 and not above[-1] and any(below[:1])
    return not is_title_set_apart and max(above, default=0) >= mode([count for count in below if count] or [own])


def unquoted(text: str) -> str:
    """The text itself, unless the whole of it is one quoted cell."""
    match = _QUOTED.fullmatch(text.strip())
    return match[1].replace('""', '"') if match else text


def _csv_rows(records: Iterator[Record], header: Header, roles: ColumnRoles) -> Iterator[InputRow]:
    width, text_column = len(header.titles), roles.text
    # Where nothing but an id comes before the text, a separator further on can only be part of the text.
    text_is_the_rest = width == 1 or (width, roles.id, text_column) == (2, 0, 1)
    for line, raw, cells in records:
        error = problem_of(raw)
        if not error and cells is not None and not any(map(str.strip, cells)):
            continue
        if cells is None or _overflows(cells, header.titles, text_column):
            if text_is_the_rest:
                cells = [unquoted(cell) for cell in without_end(raw).split(header.separator, width - 1)]
            elif cells is None:
                cells = without_end(raw).split(header.separator, width - 1)
                error = error or "A quote is not closed, or is not doubled inside a quoted cell."
            else:
                error = error or f"The row has too many cells. Put quotes around any with {header.separator!r} in it."
                cells[width - 1 :] = [header.separator.join(cells[width - 1 :])]
        if len(cells) <= text_column:
            error = error or f"The row ends before the column {header.titles[text_column]!r}."
        yield roles.row(line, cells[:width] + [""] * (width - len(cells)), error)


def _overflows(cells: list[str], titles: list[str], text_column: int) -> bool:
    """Whether a separator has cut a cell. Empty cells at the end do no harm, unless they come of a cut sentence."""
    if any(map(str.strip, cells[len(titles) :])) or len(titles) == 1 < len(cells):
        return True
    after = text_column + 1
    goes_on = after < len(cells) and cells[after].startswith(" ") and not cells[after].isspace()
    return goes_on and (len(cells) > len(titles) or not titles[after])
