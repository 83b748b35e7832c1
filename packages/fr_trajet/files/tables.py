"""Read tables as people save them."""

import csv
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from statistics import mode
from typing import NamedTuple

from ..errors import TrajetError
from ..text.folding import fold

SEPARATORS = ",;\t|"
MAX_LINES_ABOVE_HEADER = 50


class Header(NamedTuple):
    line: int
    separator: str
    titles: list[str]


def read_table(lines: Iterable[str], key_columns: Collection[str]) -> tuple[list[str], Iterator[tuple[int, list[str]]]]:
    """Give the header, which names one of `key_columns`, and the numbered, non-empty rows below it."""
    lines = iter(lines)
    head = list(islice(lines, MAX_LINES_ABOVE_HEADER))
    header = find_header(head, key_columns)
    if header is None:
        raise TrajetError(f"No header names one of these columns: {', '.join(key_columns)}.")
    reader = csv.reader(
        chain(head[header.line :], lines), delimiter=header.separator, skipinitialspace=True, strict=True
    )

    def rows() -> Iterator[tuple[int, list[str]]]:
        line = header.line + 1
        try:
            for row in reader:
                if any(map(str.strip, row)):
                    yield line, row
                line = header.line + reader.line_num + 1
        except csv.Error:
            raise TrajetError(f"line {line}: a quote is not closed, or is not doubled inside a quoted cell.") from None

    return header.titles, rows()


def find_header(
    lines: Sequence[str], key_columns: Collection[str], other_columns: Collection[str] = ()
) -> Header | None:
    """Of the lines with a cell that folds to one of `key_columns`, the one that looks most like a header.

    A title or a row of data may hold such a word too. In order of weight, a header has rows below it, more known
    names, no numbers, no prose, the width of its rows, and no gap between it and another such line.
    """
    tables = {separator: [cells_of(line, separator) for line in lines] for separator in SEPARATORS}
    scores = []
    for index, line in enumerate(lines):
        for separator in sorted(SEPARATORS, key=line.count, reverse=True):
            titles, *below = tables[separator][index:]
            names = [name for name in map(fold, titles) if name]
            if not any(name in key_columns for name in names):
                continue
            if len(titles) == 1 and any(_is_table(lines[index + 1 :], other) for other in SEPARATORS if other != ","):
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
