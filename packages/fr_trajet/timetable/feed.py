"""The files of one GTFS feed, zipped or not, as rows that can say where they came from."""

import codecs
import csv
import hashlib
import io
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from operator import itemgetter
from pathlib import Path, PurePosixPath
from typing import IO, TypeVar

from .errors import FeedError

T = TypeVar("T")

MAX_FILE_BYTES = 2**30
TABLES = (
    "agency",
    "calendar",
    "calendar_dates",
    "feed_info",
    "frequencies",
    "routes",
    "stop_times",
    "stops",
    "transfers",
    "trips",
)
# zipfile raises RuntimeError for a password or an unknown compression method.
_UNREADABLE = (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error)


class BadValue(Exception):
    """Raised inside `Feed.table`, which adds the file and the line."""


def look_up(known: Mapping[str, T], key: str, column: str) -> T:
    try:
        return known[key]
    except KeyError:
        raise BadValue(f"unknown {column} {key!r}") from None


def parse(convert: Callable[[str], T], text: str, column: str) -> T:
    try:
        return convert(text)
    except ValueError:
        raise BadValue(f"invalid {column} {text!r}") from None


def require_new(known: Mapping[str, object], key: str, column: str) -> None:
    if key in known:
        raise BadValue(f"{column} {key!r} is defined twice")


class FeedTable:
    """Iterates over the chosen columns of a file. An absent optional column gives empty strings."""

    def __init__(self, file: IO[bytes]) -> None:
        self._reader = csv.reader(codecs.iterdecode(file, "utf-8-sig"), skipinitialspace=True, strict=True)
        self._width = 0
        self._columns: list[int] = []

    def select(self, required: list[str], optional: list[str]) -> None:
        header = [name.strip().lower() for name in next(filter(any, self._reader), required)]
        if missing := [name for name in required if name not in header]:
            raise BadValue(f"no column {missing[0]!r} in the comma-separated header {','.join(header)[:120]!r}")
        self._width = len(header)
        self._columns = [header.index(name) if name in header else -1 for name in required + optional]

    @property
    def line(self) -> int:
        return self._reader.line_num

    def __iter__(self) -> Iterator[list[str]]:
        pick = itemgetter(*self._columns)
        for row in self._reader:
            if any(row[self._width :]):
                raise BadValue(f"{len(row)} values for {self._width} columns")
            row += [""] * max(self._width + 1 - len(row), 1)
            if any(values := [value.strip() for value in pick(row)]):
                yield values


class Feed:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._zipped = not path.is_dir()
        if not path.exists():
            raise FeedError(f"There is no GTFS feed at {str(path)!r}.")
        with self._reading():
            if self._zipped:
                with zipfile.ZipFile(path) as archive:
                    sizes = {info.filename: info.file_size for info in archive.infolist()}
            else:
                sizes = {file.name: file.stat().st_size for file in path.iterdir() if file.is_file()}
        self._members: dict[str, str] = {}
        for member, size in sorted(sizes.items()):
            name = PurePosixPath(member.lower())
            if name.suffix != ".txt" or name.stem not in TABLES:
                continue
            if name.stem in self._members:
                raise FeedError(f"{path} holds both {self._members[name.stem]} and {member}: pass one feed a file.")
            if size > MAX_FILE_BYTES:
                raise FeedError(f"{path}: {member} is larger than the limit of {MAX_FILE_BYTES >> 30} GiB.")
            self._members[name.stem] = member

    def __contains__(self, table: str) -> bool:
        return table in self._members

    def digest(self) -> bytes:
        """A hash of the content, whatever the feed's name and date."""
        files = {"": self.path} if self._zipped else {name: self.path / file for name, file in self._members.items()}
        digest = hashlib.sha256()
        with self._reading():
            for name, path in files.items():
                with path.open("rb") as file:
                    digest.update(name.encode() + hashlib.file_digest(file, "sha256").digest())
        return digest.digest()

    @contextmanager
    def table(self, name: str, required: str, optional: str = "", *, needed: bool = True) -> Iterator[FeedTable]:
        """Open a file for the columns named. One that is absent and not `needed` has no rows."""
        if needed and name not in self:
            raise FeedError(f"{self.path} is not a GTFS feed: it has no {name}.txt.")
        with self._reading(f"{name}.txt in "), self._open(name) as file:
            table = FeedTable(file)
            try:
                table.select(required.split(), optional.split())
                yield table
            except UnicodeDecodeError:
                raise self.error(name, table.line + 1, "the text is not UTF-8, which GTFS requires") from None
            except (BadValue, csv.Error) as error:
                raise self.error(name, table.line, str(error)) from None

    def error(self, table: str, line: int, problem: str) -> FeedError:
        return FeedError(f"{self.path}: {table}.txt, line {line}: {problem}.")

    def _open(self, table: str) -> IO[bytes]:
        if table not in self:
            return io.BytesIO()
        if not self._zipped:
            return (self.path / self._members[table]).open("rb")
        with zipfile.ZipFile(self.path) as archive:
            return io.BytesIO(archive.read(self._members[table]))

    @contextmanager
    def _reading(self, part: str = "") -> Iterator[None]:
        try:
            yield
        except _UNREADABLE as error:
            raise FeedError(f"Cannot read {part}{self.path} as a GTFS zip file or folder: {error}.") from None
