"""The files of one GTFS feed, zipped or not, as rows that can say where they came from."""

import codecs
import csv
import hashlib
import io
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from itertools import chain, islice
from operator import itemgetter
from pathlib import Path, PurePosixPath
from typing import IO, TypeVar

from ...files.tables import cells_of, read_records
from ..errors import FeedError

T = TypeVar("T")

MAX_FILE_BYTES = 2**30
LINES_AT_ONCE = 1000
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
    """Raised inside `Feed.table`, which adds the file and the line. Within `rows.skipping`, it costs only that row."""


def look_up(known: Mapping[str, T], key: str, column: str) -> T:
    try:
        return known[key]
    except KeyError:
        raise BadValue(f"unknown {column} {key!r}") from None


class KnownValues(dict[str, T]):
    """What each value of a column stands for: `look_up` at the speed of a dict, for a million rows."""

    def __init__(self, name: str, known: Mapping[str, T]) -> None:
        super().__init__(known)
        self._name = name

    def __missing__(self, key: str) -> T:
        return look_up({}, key, self._name)


def parse(convert: Callable[[str], T], text: str, column: str) -> T:
    try:
        return convert(text)
    except ValueError:
        raise BadValue(f"invalid {column} {text!r}") from None


def require_new(known: Mapping[str, object], key: str, column: str) -> None:
    if key in known:
        raise BadValue(f"{column} {key!r} is defined twice")


class Flaws:
    """The rows of a feed that were skipped or mended."""

    def __init__(self) -> None:
        self._counts: Counter[tuple[str, str]] = Counter()
        self.first: dict[tuple[str, str], tuple[int, str]] = {}
        """The line and the problem, by table and by what was done."""

    def add(self, table: str, line: int, problem: str, done: str = "skipped") -> None:
        self._counts[table, done] += 1
        self.first.setdefault((table, done), (line, problem))

    def report(self) -> list[str]:
        return [
            f"{done} {count:,} row{'s' * (count > 1)} of {table}.txt, such as line {line}: {problem[:200]}"
            for ((table, done), count), (line, problem) in zip(self._counts.items(), self.first.values(), strict=True)
        ]


class _Skipping:
    """A class, since a generator would take too long on each row."""

    def __init__(self, skip: Callable[[str], None]) -> None:
        self._skip = skip

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        if isinstance(error, BadValue):
            self._skip(str(error))
        return isinstance(error, BadValue)


class FeedTable:
    """Iterates over the chosen columns of a file. An absent optional column gives empty strings."""

    def __init__(self, name: str, file: IO[bytes], flaws: Flaws) -> None:
        self._name, self._flaws = name, flaws
        self._rows = self._read(chain([file.readline().removeprefix(codecs.BOM_UTF8)], file))
        self._width = self.line = 0
        self._columns: list[int] = []
        self.skipping = _Skipping(self.skip)

    def select(self, required: list[str], optional: list[str]) -> None:
        header = [name.strip().lower() for name in next(filter(any, self._rows), required)]
        if missing := [name for name in required if name not in header]:
            raise BadValue(f"no column {missing[0]!r} in the comma-separated header {','.join(header)[:120]!r}")
        self._width = len(header)
        self._columns = [header.index(name) if name in header else -1 for name in required + optional]

    def skip(self, problem: str) -> None:
        self._flaws.add(self._name, self.line, problem)

    def __iter__(self) -> Iterator[tuple[str, ...]]:
        pick, width = itemgetter(*self._columns), self._width
        for row in self._rows:
            if len(row) != width:
                if any(row[width:]):
                    self.skip(f"{len(row)} values for {width} columns")
                    continue
                row += [""] * (width - len(row))
            row.append("")
            if any(values := tuple(map(str.strip, pick(row)))):
                yield values

    def _read(self, file: Iterator[bytes]) -> Iterator[list[str]]:
        """Many lines at once, for as long as each is a row. From the first that is not, one by one."""
        while lines := list(islice(file, LINES_AT_ONCE)):
            try:
                rows = list(csv.reader(map(bytes.decode, lines), strict=True, skipinitialspace=True))
            except (csv.Error, UnicodeDecodeError):
                break
            if len(rows) != len(lines):
                break
            for self.line, row in enumerate(rows, self.line + 1):  # noqa: B020
                yield row
        records = read_records(map(bytes.decode, chain(lines, file)), first=self.line + 1, padded=True)
        for self.line, text, cells in records:
            if cells is None:
                self._flaws.add(self._name, self.line, "a stray quote", "mended")
            yield [cell.replace('"', "") for cell in cells_of(text, ",")] if cells is None else cells


class Feed:
    def __init__(self, path: Path, data: bytes | None = None) -> None:
        """With `data`, the content of a zip file, `path` is only what to call it."""
        self.path, self._data = path, data
        self.flaws = Flaws()
        self._zipped = data is not None or not path.is_dir()
        if data is None and not path.exists():
            raise FeedError(f"There is no GTFS feed at {str(path)!r}.")
        with self._reading():
            if self._zipped:
                with self._archive() as archive:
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

    @cached_property
    def digest(self) -> bytes:
        """A hash of the content, whatever the feed's name and date."""
        files = {"": self.path} if self._zipped else {name: self.path / file for name, file in self._members.items()}
        digest = hashlib.sha256()
        with self._reading():
            for name, path in files.items():
                with path.open("rb") if self._data is None else io.BytesIO(self._data) as file:
                    digest.update(name.encode() + hashlib.file_digest(file, "sha256").digest())
        return digest.digest()

    @contextmanager
    def table(self, name: str, required: str, optional: str = "", *, needed: bool = True) -> Iterator[FeedTable]:
        """Open a file for the columns named. One that is absent and not `needed` has no rows."""
        if needed and name not in self:
            raise FeedError(f"{self.path} is not a GTFS feed: it has no {name}.txt.")
        with self._reading(f"{name}.txt in "), self._open(name) as file:
            table = FeedTable(name, file, self.flaws)
            try:
                table.select(required.split(), optional.split())
                yield table
            except UnicodeDecodeError:
                raise self.error(name, table.line + 1, "the text is not UTF-8, which GTFS requires") from None
            except BadValue as error:
                raise self.error(name, table.line, str(error)) from None

    def error(self, table: str, line: int, problem: str) -> FeedError:
        return FeedError(f"{self.path}: {table}.txt, line {line}: {problem}.")

    def _open(self, table: str) -> IO[bytes]:
        if table not in self:
            return io.BytesIO()
        if not self._zipped:
            return (self.path / self._members[table]).open("rb")
        with self._archive() as archive:
            return io.BytesIO(archive.read(self._members[table]))

    def _archive(self) -> zipfile.ZipFile:
        return zipfile.ZipFile(self.path if self._data is None else io.BytesIO(self._data))

    @contextmanager
    def _reading(self, part: str = "") -> Iterator[None]:
        try:
            yield
        except _UNREADABLE as error:
            raise FeedError(f"Cannot read {part}{self.path} as a GTFS zip file or folder: {error}.") from None
