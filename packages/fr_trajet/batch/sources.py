"""Tell the format of one input, and open it as tables of rows."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from itertools import chain, islice
from typing import IO, NamedTuple

from ..errors import TrajetError
from ..files.formats import READ_EXTENSIONS, InputFormat, extension_of
from ..files.lines import Lines
from ..files.mail import looks_like_mail
from ..files.streams import Incoming
from ..files.workbooks import read_sheets
from .column_roles import NoTextColumn
from .messages import read_document, read_mailbox
from .readers import read_jsonl, read_lines, read_orders
from .rows import InputRow, Table
from .tables import read_csv, read_parquet_table, read_sheet

_PLAIN_EXTENSIONS = ("", ".txt", ".text", ".md")
_OF_TEXT = ("lines", "csv", "jsonl", "orders")
_WITH_COLUMNS = ("csv", "jsonl", "xlsx", "parquet")


class OtherFormat(Exception):
    """A file of a folder is not among those to read."""


class Opened(NamedTuple):
    stream: Incoming
    tables: Sequence[Table]
    notes: Sequence[str] = ()
    is_idle: Callable[[], bool] = bool


def open_source(
    stack: ExitStack, file: IO[bytes], name: str, asked: InputFormat | None, column: str | None, *, may_skip: bool
) -> Opened:
    """What has to be closed is left on `stack`."""
    stream, extension = Incoming(file), extension_of(name)
    found = READ_EXTENSIONS.get(extension) or _format_of(stream.head)
    format = asked or found or ("csv" if column else "lines")
    if may_skip and not _is_wanted(format, found, extension):
        raise OtherFormat
    if column and format not in _WITH_COLUMNS:
        raise TrajetError(f"--column is for csv, jsonl, xlsx or parquet input, not {format}.")
    if format == "xlsx":
        return Opened(stream, *_sheets(stack, stack.enter_context(stream.seekable()), column))
    if format == "parquet":
        table = read_parquet_table(stack.enter_context(stream.seekable()), column)
        return Opened(stream, [table], table.notes)
    if format == "mail" or (format == "documents" and found == "mail"):
        return Opened(stream, [read_mailbox(stream, name, as_document=format == "documents")])
    if format == "documents":
        return Opened(stream, [read_document(stream, name, is_html=extension in (".html", ".htm"))])
    lines = Lines(stream)
    if format == "csv":
        table = read_csv(lines, column)
    elif format == "lines":
        table = Table(read_lines(lines))
    else:
        table = Table(
            _begun(read_orders(lines) if format == "orders" else read_jsonl(lines, column or "text")), id_kind=str
        )
    return Opened(stream, [table], table.notes, lines.is_idle)


def are_all_alike(extension: str, asked: InputFormat | None) -> bool:
    """Whether the files with this extension have the same columns, whatever they hold."""
    if found := READ_EXTENSIONS.get(extension):
        return (asked or found) in ("mail", "documents")
    return asked == "documents" and extension in _PLAIN_EXTENSIONS[1:]


def _format_of(head: bytes) -> str | None:
    """For a file whose name does not tell, as in a Maildir, or for a pipe."""
    if head.startswith(b"PAR1\x15"):
        return "parquet"
    if head.startswith(b"PK\x03\x04") and re.search(rb"xl/(workbook|worksheets|_rels|theme)", head):
        return "xlsx"
    return "mail" if looks_like_mail(head) else None


def _is_wanted(format: str, found: str | None, extension: str) -> bool:
    if format == "documents":
        return found in (None, "documents", "mail")
    if found:
        return format == found or (format, found) == ("orders", "csv")
    return format in _OF_TEXT and extension in _PLAIN_EXTENSIONS


def _begun(rows: Iterator[InputRow]) -> Iterator[InputRow]:
    """Read the first row now, since it may show that the file is in another format."""
    return chain(list(islice(rows, 1)), rows)


def _sheets(stack: ExitStack, file: IO[bytes], column: str | None) -> tuple[list[Table], list[str]]:
    """Each visible sheet that has the text's column."""
    tables, notes, refusals = {}, [], []
    for sheet in stack.enter_context(read_sheets(file)):
        if not sheet.is_visible:
            notes.append(f"Left out the hidden sheet {sheet.name!r}.")
            continue
        try:
            if table := read_sheet(sheet, column):
                tables[sheet.name] = table
                notes += table.notes
        except NoTextColumn as error:
            notes.append(f"Left out the sheet {sheet.name!r}, which has no column for the text.")
            refusals.append(f"Sheet {sheet.name!r}: {error}")
        except TrajetError as error:
            raise TrajetError(f"Sheet {sheet.name!r}: {error}") from None
    if refusals and not tables:
        raise TrajetError(refusals[0])
    named = [table._replace(origin={"sheet": name}) if len(tables) > 1 else table for name, table in tables.items()]
    return named or [Table(iter(()))], notes
