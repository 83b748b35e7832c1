"""Read the formats that have one row on each line: `lines`, `jsonl` and `orders`."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from ..errors import TrajetError
from ..files.lines import problem_of, without_end
from ..files.tables import MAX_LINES_ABOVE_HEADER
from .rows import NEXT_NUMBER, InputRow
from .tables import read_csv, unquoted

_BLANK = ",; \t\r\n"
# An id is one word with a digit in it, and no hour: "Bonjour, …" and "8h30, …" are sentences.
_ORDER_ID = re.compile(r'\s*"?(?!\d\d?h\d*\b)(?=[^\s,;]{0,64}\d)([\w.-]{1,64})"?\s*(?:[,;\t] *|$)|\s*,', re.IGNORECASE)
_ORDER_HEADER = re.compile(r'\s*"?(sentence[ _]?)?id"?\s*[,;\t]\s*"?(sentence|texte?|phrase)"?\s*$', re.IGNORECASE)
_WIDER_ORDER_HEADER = re.compile(r'(^|[,;\t]) ?"?sentence[ _]?id"? ?([,;\t]|\r?$)', re.IGNORECASE)


def read_lines(lines: Iterable[str]) -> Iterator[InputRow]:
    for number, line in enumerate(lines, 1):
        yield InputRow(number, NEXT_NUMBER, without_end(line), error=problem_of(line))


def read_jsonl(lines: Iterable[str], key: str = "text") -> Iterator[InputRow]:
    filled = ((number, line) for number, line in enumerate(lines, 1) if line.strip() or problem_of(line))
    for count, (number, line) in enumerate(filled):
        if not count and re.match(r"\s*\[\s*(\{|$)", line):
            raise TrajetError("The input is one JSON array. Give one object a line, as `jq -c '.[]'` writes them.")
        yield _json_row(InputRow(number, NEXT_NUMBER, "", error=problem_of(line)), line, key)


def read_orders(lines: Iterable[str]) -> Iterator[InputRow]:
    lines = iter(lines)
    head, skipped = [], 0
    for line in islice(lines, MAX_LINES_ABOVE_HEADER):
        head.append(line)
        if _ORDER_HEADER.match(line):
            skipped = len(head)
            break
        if _WIDER_ORDER_HEADER.search(line):
            yield from (row._replace(cells=()) for row in read_csv(chain(head, lines)).rows)
            return
        if (match := _ORDER_ID.match(line)) and match[1] and line[match.end() :].strip(_BLANK):
            break
    for number, line in enumerate(chain(head[skipped:], lines), skipped + 1):
        if line.strip(_BLANK) or problem_of(line):
            match = _ORDER_ID.match(line)
            text = without_end(line[match.end() :] if match else line)
            yield InputRow(number, (match and match[1]) or "0", unquoted(text), error=problem_of(line))


def _json_row(row: InputRow, line: str, key: str) -> InputRow:
    if row.error:
        return row
    try:
        record = json.loads(line, strict=False, parse_constant=lambda _: None)  # NaN could not be written back.
    except (ValueError, RecursionError) as error:
        return row._replace(error=f"The line is not valid JSON ({getattr(error, 'msg', 'too large or too deep')}).")
    if not isinstance(record, dict):
        return row._replace(error=f'Each line must be one JSON object, such as {{"{key}": "de Caen à Dijon"}}.')
    id, text, now = record.get("id", row.id), record.get(key), record.get("now")
    if isinstance(id, dict | list):
        return row._replace(error='"id" must be a string or a number.')
    if not isinstance(text, str):
        problem = f"must be a string, not {json.dumps(text)[:40]}" if key in record else "is missing"
        return row._replace(id=id, error=f'"{key}" {problem}.')
    return InputRow(row.line, id, text, None if now is None else str(now))
