"""Cut a CoNLL or BIO file into sentences of tokens and tags, whatever its columns."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import islice, pairwise
from pathlib import Path
from typing import NamedTuple

from ..errors import TrajetError
from ..files.decoding import read_text
from ..files.tables import MAX_LINES_ABOVE_HEADER, cells_of
from ..text.folding import fold

MISSING = "_"
ROWS_THAT_TELL_THE_LAYOUT = 5_000
_TAG = re.compile(r"([BILUESM])[-_](\S+)", re.IGNORECASE)
_NOTE = re.compile(r"# ?(\w[\w. -]*?) ?= ?(.*)")
_INDEX = re.compile(r"\d+([-.]\d+)?")
_TAG_HEADINGS = {"tag", "tags", "label", "labels", "ner", "ner tag", "ner tags", "etiquette", "etiquettes"}


class Block(NamedTuple):
    notes: dict[str, str]
    """The `# name = value` comments."""
    note_lines: dict[str, int]
    rows: list[tuple[int, str, tuple[str, str]]]
    """The line number, the token and the tag's prefix and label."""


class _Layout(NamedTuple):
    token: int
    tag: int
    width: int


def read_blocks(path: Path) -> Iterator[Block]:
    lines = read_text(path).replace("\r\n", "\n").replace("\r", "\n").split("\n")
    lines = _without_header(_with_tabs(lines), path)
    layout, block, count = _layout(lines), Block({}, {}, []), 0
    token_at, tag_at, width = layout
    for number, line in enumerate([*lines, ""], 1):
        if not line or line.isspace() or "-DOCSTART-" in line[:20]:
            if block.rows:
                yield block
                block, count = Block({}, {}, []), count + 1
            continue
        if line[0] == "#" and (note := _NOTE.match(line)) and "\t" not in line.rstrip("\t"):
            if block.rows and note[1] in block.notes:
                raise TrajetError(f"{path}:{number}: a second '# {note[1]}'. Put an empty line between sentences.")
            block.notes[note[1]], block.note_lines[note[1]] = note[2].rstrip("\t"), number
            continue
        cells = _cells(line)
        tag = _parse_tag(cells[tag_at]) if tag_at < len(cells) else None
        if line[0] == "#" and _is_comment(line, tag, layout, bool(block.rows)):
            continue
        if tag and tag[0] == "O" and cells[token_at].isspace():  # A no-break space that was made a token.
            continue
        token = cells[token_at].strip() if tag else ""
        if tag is None or not token or (len(cells) > width and _TAG.fullmatch(cells[-1])):
            raise TrajetError(
                f"{path}:{number}: expected a token in column {token_at + 1} and a tag in column {tag_at + 1}"
                f" (O, B-LABEL, I-LABEL, or {MISSING} if unknown), not {line[:100]!r}."
            )
        if token_at and not cells[0].strip().isdigit():
            raise TrajetError(f"{path}:{number}: {cells[0]!r} is no word index. Give each written word one line.")
        block.rows.append((number, token, tag))
    if not count:
        raise TrajetError(f"{path} has no sentences.")


def _with_tabs(lines: list[str]) -> list[str]:
    """The lines of a file that a spreadsheet saved as CSV, as it would have saved them with tabs."""
    sample = _sample(lines)
    for separator in ";,":
        rows = (cells_of(line, separator) for line in sample if line.strip(separator))
        tagged = [any(cell.strip() and _parse_tag(cell) for cell in row[1:]) for row in rows]
        if sum(tagged) > len(tagged) / 2 and not any("\t" in line for line in sample):
            return [
                line.rstrip(separator) if _NOTE.match(line) else "\t".join(cells_of(line, separator)) for line in lines
            ]
    return lines


def _without_header(lines: list[str], path: Path) -> list[str]:
    """Blank a header and the title above it, so that lines keep their numbers."""
    end = 0
    for index, line in enumerate(lines[:MAX_LINES_ABOVE_HEADER]):
        first, *others = _cells(line) or [""]
        if line.startswith("#"):
            continue
        if any((tag := _parse_tag(cell)) and tag[0] != MISSING for cell in others):
            break
        if not _TAG_HEADINGS.isdisjoint(map(fold, others)):
            if fold(first).startswith(("sentence", "phrase")):
                raise TrajetError(f"{path}:{index + 1}: put an empty line between sentences, not a column {first!r}.")
            end = index + 1
    return [above if _NOTE.match(above) else "" for above in lines[:end]] + lines[end:]


def _sample(lines: list[str]) -> list[str]:
    content = (line for line in lines if line.strip() and line[0] != "#" and "-DOCSTART-" not in line)
    return list(islice(content, ROWS_THAT_TELL_THE_LAYOUT))


def _cells(line: str) -> list[str]:
    if "\t" in line:
        return line.split("\t")
    # Beside a plain space, a no-break one is part of a token, as in a number's thousands.
    return [cell for cell in line.split(" ") if cell] if " " in line else line.split()


@cache
def _parse_tag(cell: str) -> tuple[str, str] | None:
    """The prefix is B, I, L, U, O or MISSING. BIOES and BMES are BILUO by other letters."""
    cell = cell.strip()
    if cell in ("O", "o"):
        return "O", ""
    if cell in (MISSING, "-", "?", ""):
        return MISSING, ""
    match = _TAG.fullmatch(cell)
    return match and (match[1].upper().translate(str.maketrans("ESM", "LUI")), match[2])


def _is_comment(line: str, tag: tuple[str, str] | None, layout: _Layout, in_sentence: bool) -> bool:
    """`#` and `#hashtag` are tokens if they have the columns of one."""
    if layout.token:
        return True
    cells = _cells(line.rstrip())
    if tag and tag[0] != MISSING:
        return len(cells) > layout.width and "\t" not in line
    if "\t" in line:
        return " " in cells[0].strip()
    return len(cells) != layout.width or not (tag or in_sentence)


def _layout(lines: list[str]) -> _Layout:
    rows = list(map(_cells, _sample(lines)))
    width = max(2, Counter(map(len, rows)).most_common(1)[0][0] if rows else 0)
    columns = list(zip(*(row for row in rows if len(row) == width), strict=True))
    token = int(width > 2 and _is_index(columns[0]))
    return _Layout(
        token, max(range(token + 1, width), key=lambda i: _tag_likeness(columns[i]) if columns else ()), width
    )


def _is_index(column: tuple[str, ...]) -> bool:
    numbers = [int(cell) for cell in column if cell.strip().isdecimal()]
    counts_up = sum(after in (0, 1, before + 1) for before, after in pairwise(numbers))
    indices = sum(bool(_INDEX.fullmatch(cell.strip())) for cell in column)
    return indices > len(column) / 2 and counts_up >= len(numbers) // 2


def _tag_likeness(column: tuple[str, ...]) -> tuple[bool, bool, int, int]:
    """CoNLL-2003 also has BIO tags for phrases, and GermEval a sparser column for nested entities."""
    tags = [tag for cell in column if (tag := _parse_tag(cell))]
    labels = [label for _, label in tags if label]
    known = sum(prefix != MISSING for prefix, _ in tags)
    return len(tags) >= len(column) / 2 and known > 0, "NP" not in labels, len(labels), len(tags)
