"""Read tables as people save them."""

import csv
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from statistics import mode
from typing import NamedTuple

from ..errors import TrajetError
from ..text.folding import fold
from .lines import MAX_LINE_CHARACTERS, BadLine

SEPARATORS = ",;\t|"
MAX_LINES_ABOVE_HEADER = 50


class Header(NamedTuple):
    line: int
    separator: str
    titles: list[str]


Record = tuple[int, str, list[str] | None]
"""The number of the first line, the text of the record, and its cells unless its quotes are wrong."""


def read_records(
    lines: Iterable[str], separator: str = ",", *, first: int = 1, padded: bool = False
) -> Iterator[Record]:
    """Cut delimited text into records. After a quote that does not close, reading starts again at the next line.

    `first` is the number of the first line. If `padded`, spaces after a separator are dropped.
    """
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_CHARACTERS))
    numbered = enumerate(lines, first)
    again: deque[tuple[int, str]] = deque()
    taken: list[tuple[int, str]] = []
    # A quote that is still open as this line or an earlier one starts has been seen not to close.
    hopeless = 0

    def feed() -> Iterator[str]:
        size = 0
        while entry := again.popleft() if again else next(numbered, None):
            size = len(entry[1]) + (size if taken else 0)
            taken.append(entry)
            if isinstance(entry[1], BadLine) or (
                len(taken) > 1 and (entry[0] <= hopeless or size > MAX_LINE_CHARACTERS)
            ):
                return
            yield entry[1]

    while True:
        with suppress(csv.Error):
            for cells in csv.reader(feed(), delimiter=separator, strict=True, skipinitialspace=padded):
                number, text = taken[0]
                yield number, text if len(taken) == 1 else "".join([line for _, line in taken]), cells
                taken.clear()
        if not taken:
            return
        hopeless = max(hopeless, taken[-1][0])
        again.extendleft(reversed(taken[1:]))
        yield *taken[0], None
        taken.clear()


def read_table(lines: Iterable[str], key_columns: Collection[str]) -> tuple[list[str], Iterator[tuple[int, list[str]]]]:
    """Give the header, which names one of `key_columns`, and the numbered, non-empty rows below it."""
    lines = iter(lines)
    head = list(islice(lines, MAX_LINES_ABOVE_HEADER))
    header = find_header(head, key_columns)
    if header is None:
        raise TrajetError(f"No header names one of these columns: {', '.join(key_columns)}.")
    records = read_records(chain(head[header.line :], lines), header.separator, first=header.line + 1, padded=True)

    def rows() -> Iterator[tuple[int, list[str]]]:
        for line, _, cells in records:
            if cells is None:
                raise TrajetError(f"line {line}: a quote is not closed, or is not doubled inside a quoted cell.")
            if any(map(str.strip, cells)):
                yield line, cells

    return header.titles, rows()


def find_header(
    lines: Sequence[str],
    key_columns: Collection[str],
    other_columns: Collection[str] = (),
    separators: str = SEPARATORS,
) -> Header | None:
    """Of the lines with a cell that folds to one of `key_columns`, the one that looks most like a header.

    A title or a row of data may hold such a word too. In order of weight, a header has rows below it, more known
    names, no numbers, no prose, the width of its rows, and no gap between it and another such line.
    """
    tables = {separator: [cells_of(line, separator) for line in lines] for separator in separators}
    scores = []
    for index, line in enumerate(lines):
        for separator in sorted(separators, key=line.count, reverse=True):
            titles, *below = tables[separator][index:]
            names = [name for name in map(fold, titles) if name]
            if not any(name in key_columns for name in names):
                continue
            if len(titles) == 1 and any(_is_table(lines[index + 1 :], other) for other in separators if other != ","):
                continue
            rows = [row for row in below if any(row)]
            score = (
                bool(rows),
                sum(name in key_columns or name in other_columns for name in set(names)),
                not any(name.replace(" ", "").isdigit() for name in names),
                f"{separator} " not in line,
                bool(rows) and len(titles) == mode(map(len, rows)),
                bool(rows) and len(names) >= mode(sum(map(bool, row)) for row in rows),
                bool(rows) and (any(below[0]) or not any(fold(cell) in key_columns for cell in rows[0])),
            )
            scores.append((score, Header(index + 1, separator, titles)))
    return max(scores, key=lambda pair: pair[0])[1] if scores else None


def _is_table(lines: Sequence[str], separator: str) -> bool:
    """Whether the separator cuts all these lines alike, and not as punctuation, which has a space after it."""
    widths = [len(row) for line in lines if any(row := cells_of(line.replace(f"{separator} ", " "), separator))]
    return len(widths) > 1 and min(widths) == max(widths) > 1


def cells_of(line: str, separator: str) -> list[str]:
    with suppress(csv.Error):
        return [cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])]
    return []
