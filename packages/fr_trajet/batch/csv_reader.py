"""Read a CSV file so that a broken row costs that row alone, and no text is lost."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from statistics import mode

from ..errors import TrajetError
from ..files.lines import problem_of, without_end
from ..files.tables import MAX_LINES_ABOVE_HEADER, Header, Record, cells_of, find_header, read_records
from ..text.folding import fold
from .rows import InputRow, Table

_TEXT_WORDS = (
    *("text", "texte", "sentence", "phrase", "message", "demande", "requete", "request", "query", "question"),
    *("utterance", "enonce", "contenu", "content", "body"),
)
TEXT_COLUMNS = (*_TEXT_WORDS, *(f"{word}s" for word in _TEXT_WORDS))
ID_COLUMNS = ("id", "sentenceid", "sentence id", "identifiant")
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')


def read_csv(lines: Iterable[str], column: str | None = None) -> Table:
    lines = iter(lines)
    head = list(islice(lines, MAX_LINES_ABOVE_HEADER))
    if not any(map(str.strip, head)):
        return Table(iter(()))
    names = (fold(column),) if column else TEXT_COLUMNS
    header = find_header(head, names, ID_COLUMNS + TEXT_COLUMNS)
    if header is None:
        first = without_end(next(filter(str.strip, head)))[:200]
        wanted = repr(column) if column else "text, texte, sentence, phrase, message or the like"
        raise TrajetError(
            f"No column is named {wanted}. The file starts with {first!r}. "
            "Name the text's column with --column, or read a file with no header with --from lines or --from orders."
        )
    if not column and _may_be_a_row(header, head):
        title = header.titles[column_of(header.titles, names) or 0]
        raise TrajetError(
            f"Line {header.line}, with {title!r}, may be the header or a row like those above it. If it is the header, "
            f"add --column {title!r}. Read a file with no header with --from lines or --from orders."
        )
    is_padded = f"{header.separator} " in head[header.line - 1]
    records = read_records(chain(head[header.line :], lines), header.separator, first=header.line + 1, padded=is_padded)
    exact = header.titles.index(column) if column in header.titles else None
    text_column = column_of(header.titles, names) if exact is None else exact
    assert text_column is not None
    return Table(_rows(records, header, text_column), header.titles)


def _may_be_a_row(header: Header, head: Sequence[str]) -> bool:
    """Whether one word alone makes this line a header, under lines that are as full as rows and would be lost."""
    if sum(fold(title) in ID_COLUMNS + TEXT_COLUMNS for title in header.titles) > 1:
        return False
    filled = [sum(map(bool, cells_of(line, header.separator))) for line in head]
    above, (own, *below) = filled[: header.line - 1], filled[header.line - 1 :]
    is_title_set_apart = sum(map(bool, above)) == 1 and not above[-1] and any(below[:1])
    return not is_title_set_apart and max(above, default=0) >= mode([count for count in below if count] or [own])


def column_of(titles: Sequence[str], names: Sequence[str]) -> int | None:
    folded = [fold(title) for title in titles]
    return next((folded.index(name) for name in names if name in folded), None)


def unquoted(text: str) -> str:
    """The text itself, unless the whole of it is one quoted cell."""
    match = _QUOTED.fullmatch(text.strip())
    return match[1].replace('""', '"') if match else text


def _rows(records: Iterator[Record], header: Header, text_column: int) -> Iterator[InputRow]:
    width = len(header.titles)
    id_column, now_column = column_of(header.titles, ID_COLUMNS), column_of(header.titles, ["now"])
    # Where nothing but an id comes before the text, a separator further on can only be part of the text.
    text_is_the_rest = width == 1 or (width, id_column, text_column) == (2, 0, 1)
    count = 0
    for line, raw, cells in records:
        error = problem_of(raw)
        if not error and cells is not None and not any(map(str.strip, cells)):
            continue
        count += 1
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
        cells = cells[:width] + [""] * (width - len(cells))
        id = count if id_column is None else cells[id_column].strip()
        now = None if now_column is None else cells[now_column].strip()
        yield InputRow(line, id, cells[text_column], now, cells, error)


def _overflows(cells: list[str], titles: list[str], text_column: int) -> bool:
    """Whether a separator has cut a cell. Empty cells at the end do no harm, unless they come of a cut sentence."""
    if any(map(str.strip, cells[len(titles) :])) or len(titles) == 1 < len(cells):
        return True
    after = text_column + 1
    goes_on = after < len(cells) and cells[after].startswith(" ") and not cells[after].isspace()
    return goes_on and (len(cells) > len(titles) or not titles[after])
