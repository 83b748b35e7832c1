"""Read text and tables as people save them."""

import csv
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from charset_normalizer import from_bytes

from .errors import TrajetError
from .folding import fold

SEPARATORS = ",;\t|"
MAX_LINES_ABOVE_HEADER = 50


def decode(data: bytes) -> str:
    # Left free to choose, the library reads short Windows-1252 French as Windows-1250.
    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0).best()
    if match is None:
        raise TrajetError("This is not text in UTF-8, UTF-16 or Windows-1252.")
    return str(match)


def read_text(path: Path) -> str:
    try:
        return decode(path.read_bytes())
    except OSError as error:
        raise TrajetError(f"{path}: {error.strerror}") from None
    except TrajetError as error:
        raise TrajetError(f"{path}: {error}") from None


def read_table(lines: Iterable[str], key_columns: Collection[str]) -> tuple[list[str], Iterator[tuple[int, list[str]]]]:
    """Give the header and the numbered, non-empty rows below it.

    The header is the first line with a cell that folds to one of `key_columns`, which also tells the separator.
    """
    lines = iter(lines)
    for number, line in enumerate(islice(lines, MAX_LINES_ABOVE_HEADER), 1):
        for separator in sorted(SEPARATORS, key=line.count, reverse=True):
            if any(fold(cell) in key_columns for cell in line.split(separator)):
                reader = csv.reader(chain([line], lines), delimiter=separator)
                header = [cell.strip() for cell in next(reader)]
                return header, ((number + reader.line_num - 1, row) for row in reader if any(map(str.strip, row)))
    raise TrajetError(f"No header names one of these columns: {', '.join(key_columns)}.")
