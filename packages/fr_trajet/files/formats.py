"""The formats of a batch's input and output, and the file names that stand for them."""

import os
from enum import StrEnum
from pathlib import PurePath

from ..errors import TrajetError


class InputFormat(StrEnum):
    lines = "lines"
    csv = "csv"
    jsonl = "jsonl"
    orders = "orders"
    xlsx = "xlsx"
    parquet = "parquet"
    mail = "mail"
    documents = "documents"


class OutputFormat(StrEnum):
    jsonl = "jsonl"
    csv = "csv"
    orders = "orders"
    xlsx = "xlsx"
    parquet = "parquet"


_WRITTEN = {
    **dict.fromkeys([".csv", ".tsv"], "csv"),
    **dict.fromkeys([".jsonl", ".ndjson", ".json"], "jsonl"),
    **dict.fromkeys([".parquet", ".pq"], "parquet"),
    ".orders": "orders",
    ".xlsx": "xlsx",
}
READ_EXTENSIONS = {
    **_WRITTEN,
    **dict.fromkeys([".eml", ".emlx", ".mbox", ".mbx"], "mail"),
    **dict.fromkeys([".html", ".htm"], "documents"),
    ".xlsm": "xlsx",
}
# Any other name, such as "results.txt" or "run.3", says nothing of the format.
_NOT_WRITTEN = {
    *READ_EXTENSIONS.keys() - _WRITTEN.keys(),
    *(".xls", ".xlsb", ".ods", ".numbers", ".doc", ".docx", ".odt", ".rtf", ".pdf", ".md", ".msg", ".ics"),
    *(".xml", ".yaml", ".yml", ".toml", ".sql", ".db", ".sqlite", ".duckdb", ".pkl", ".pickle", ".spacy"),
    *(".arrow", ".feather", ".avro", ".orc", ".h5"),
    *(".gz", ".gzip", ".zip", ".tar", ".tgz", ".bz2", ".xz", ".zst", ".lz4", ".7z", ".rar"),
}


def extension_of(path: PurePath | str) -> str:
    """In small letters, and under any .gz or .gzip."""
    # Making a `Path` takes as long as reading a small file.
    return os.path.splitext(str(path).lower().removesuffix(".gzip").removesuffix(".gz"))[1].rstrip(".")  # noqa: PTH122


def output_format(path: PurePath | None, asked: OutputFormat | None, default: OutputFormat) -> OutputFormat:
    """The format that the name says. One that cannot be written, or that `asked` contradicts, is refused."""
    # Some mean by ".parquet.gzip" a file that is packed inside, so that name is not written.
    extension = "" if path is None else ".gzip" if path.suffix.lower() == ".gzip" else extension_of(path)
    if extension in _NOT_WRITTEN:
        raise TrajetError(
            f"{path}: cannot write {extension} files. "
            "Name it .jsonl, .csv, .tsv, .orders, .xlsx or .parquet, with .gz after it if you wish."
        )
    if extension not in _WRITTEN:
        return asked or default
    named = OutputFormat(_WRITTEN[extension])
    if asked not in (None, named) and (asked, named) != ("orders", "csv"):
        raise TrajetError(f"{path}: its name says {named}, but --to says {asked}. Change one of them.")
    return asked or named
