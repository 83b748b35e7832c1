"""Read all the inputs of a batch as one table."""

import os
import re
import sys
from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import IO, Any

from ..errors import TrajetError
from ..files.formats import InputFormat, extension_of
from .column_roles import ID_COLUMNS, column_of
from .columns import free_titles
from .rows import NEXT_NUMBER, InputColumn, InputRow, Table
from .sources import Opened, OtherFormat, are_all_alike, open_source

MAX_SKIPPED_NAMED = 5
_NUMBER = re.compile(r"\d+")


@dataclass
class _Input:
    name: str
    file: Path | IO[bytes]
    is_in_folder: bool = False
    kept: Opened | None = None
    """A pipe, which cannot be opened twice, or the only file."""
    problem: str | None = None

    @property
    def can_reopen(self) -> bool:
        return self.is_in_folder or (isinstance(self.file, Path) and self.file.is_file())


@dataclass
class Inputs(AbstractContextManager["Inputs"]):
    """Entering looks at the start of each file, so that one that cannot be used is refused before any work."""

    paths: Sequence[str]
    format: InputFormat | None = None
    column: str | None = None
    notes: list[str] = field(default_factory=list, init=False)

    def __enter__(self) -> "Inputs":
        self._columns: dict[tuple[str, int], Any] = {}
        self._current: Opened | None = None
        self._bytes_done = 0
        self._skipped: list[str] = []
        self._surveyed_extensions: set[str] = set()
        listed = [entry for path in self.paths for entry in self._listed(path)]
        self._names_files = len(listed) > 1 or any(entry.is_in_folder for entry in listed)
        with ExitStack() as stack:
            self._inputs = [entry for entry in listed if self._survey(entry, stack)]
            if self._skipped:
                names = ", ".join(self._skipped[:MAX_SKIPPED_NAMED]) + ", …" * (len(self._skipped) > MAX_SKIPPED_NAMED)
                self.notes.append(
                    f"Left out, as not {self.format or 'of a known format'} ({len(self._skipped):,}): {names}"
                )
            if not self._inputs:
                raise TrajetError(" ".join([f"There is no file to read in {', '.join(self.paths)}.", *self.notes]))
            self.rows = stack.enter_context(closing(self._rows()))
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *error: object) -> None:
        self._stack.close()

    @property
    def columns(self) -> list[InputColumn]:
        """Of the cells of each row: those of all the files together, with an id."""
        return [(title, kind) for (title, _), kind in self._columns.items()]

    @property
    def files(self) -> list[Path | IO[bytes]]:
        return [entry.file for entry in self._inputs]

    @property
    def size(self) -> int | None:
        files = [entry.file for entry in self._inputs if not entry.problem]
        sizes = [file.stat().st_size if isinstance(file, Path) and file.is_file() else None for file in files]
        return None if None in sizes else sum(filter(None, sizes))

    @property
    def bytes_read(self) -> int:
        return self._bytes_done + (self._current.stream.bytes_read if self._current else 0)

    def is_idle(self) -> bool:
        """Whether the next row has yet to be typed or sent."""
        return bool(self._current and self._current.is_idle())

    def _rows(self) -> Generator[InputRow, None, None]:
        numbers = count(1)
        for entry in self._inputs:
            for table in self._tables(entry):
                yield from self._laid_out(table, entry, numbers)

    def _listed(self, path: str) -> Iterator[_Input]:
        if path == "-" and self.paths.count(path) > 1:
            raise TrajetError("Standard input can be read only once.")
        if path == "-" or not Path(path).is_dir():
            yield _Input(path, sys.stdin.buffer if path == "-" else Path(path))
            return
        for folder, folders, names in os.walk(path, onerror=_raise):
            folders[:] = _visible(folders)
            links = [name for name in folders if Path(folder, name).is_symlink()]
            for file in map(Path(folder).joinpath, _visible(names) + links):
                if file.is_file():
                    yield _Input(str(file), file, is_in_folder=True)
                else:
                    self._skipped.append(str(file))

    def _survey(self, entry: _Input, stack: ExitStack) -> bool:
        """Take note of the file's columns, and say if it is to be read. In a folder, a bad file only costs a row."""
        extension = extension_of(entry.name) if entry.is_in_folder else None
        if extension in self._surveyed_extensions:
            return True
        try:
            with ExitStack() as own:
                opened = self._open(entry, own, may_skip=entry.is_in_folder)
                if not self._names_files or not entry.can_reopen:
                    entry.kept = opened
                    stack.enter_context(own.pop_all())
        except OtherFormat:
            self._skipped.append(entry.name)
            return False
        except (TrajetError, OSError) as error:
            if not entry.is_in_folder:
                if isinstance(error, TrajetError) and entry.name != "-":
                    raise TrajetError(f"{entry.name}: {error}") from None
                raise
            entry.problem = _cause(error)
            self._add_columns(_failure(entry.problem))
            return True
        self.notes += [f"{entry.name}: {note}" for note in opened.notes]
        for table in opened.tables:
            self._add_columns(table)
        if extension and are_all_alike(extension, self.format):
            self._surveyed_extensions.add(extension)
        return True

    def _add_columns(self, table: Table) -> None:
        for key, kind in self._keyed_columns(table).items():
            self._columns[key] = kind if self._columns.get(key, kind) == kind else str

    def _open(self, entry: _Input, stack: ExitStack, *, may_skip: bool = False) -> Opened:
        file = entry.file
        stream = stack.enter_context(file.open("rb")) if isinstance(file, Path) else file
        return open_source(stack, stream, entry.name, self.format, self.column, may_skip=may_skip)

    def _tables(self, entry: _Input) -> Iterator[Table]:
        with ExitStack() as stack:
            try:
                self._current = None if entry.problem else entry.kept or self._open(entry, stack)
            except (TrajetError, OSError) as error:
                if not entry.is_in_folder:  # It has changed since the survey.
                    raise TrajetError(f"{entry.name}: {_cause(error)}") from None
                entry.problem = _cause(error)
            yield from self._current.tables if self._current else [_failure(entry.problem)]
            self._bytes_done, self._current = self.bytes_read, None

    def _shared_origin(self, table: Table, name: str = "") -> dict[str, str]:
        return {**({"file": name} if self._names_files else {}), **table.origin}

    def _keyed_columns(self, table: Table) -> dict[tuple[str, int], Any]:
        return _keyed(tuple(table.columns), tuple(self._shared_origin(table)), table.id_kind)

    def _laid_out(self, table: Table, entry: _Input, numbers: Iterator[int]) -> Iterator[InputRow]:
        """The rows, each with an id, its origin, and a cell for each of `columns`."""
        keys, shared = list(self._keyed_columns(table)), self._shared_origin(table, entry.name)
        width = len(table.columns) or 1
        adds_id = len(keys) > len(shared) + width
        order = (
            None if keys == list(self._columns) else [keys.index(key) if key in keys else -1 for key in self._columns]
        )
        for row in _to_the_end(table.rows):
            number = next(numbers)
            id, origin = number if row.id is NEXT_NUMBER else row.id, shared | dict(row.origin)
            cells = [
                *[id] * adds_id,
                *origin.values(),
                *(row.cells or ([None] * width if table.columns else [row.text])),
            ]
            if order:
                cells = [None if index < 0 else cells[index] for index in order]
            yield InputRow(row.line, id, row.text, row.now, cells, row.error, origin, row.is_mail)


@lru_cache(16)
def _keyed(columns: tuple[InputColumn, ...], origin: tuple[str, ...], id_kind: type) -> dict[tuple[str, int], Any]:
    """A title may come twice in a table, so each has its rank among those alike."""
    own = columns or [("text", str)]
    titles = [title for title, _ in own]
    added = [("id", id_kind)] if column_of(titles, ID_COLUMNS) is None else []
    added += [(title, str) for title in free_titles(origin, titles)]
    seen: Counter[str] = Counter()
    keyed = {}
    for title, kind in [*added, *own]:
        keyed[title, seen[title]] = kind
        seen[title] += 1
    return keyed


def _to_the_end(rows: Iterator[InputRow]) -> Iterator[InputRow]:
    """A file that turns out to be damaged keeps the rows that it gave."""
    try:
        yield from rows
    except TrajetError as error:
        yield InputRow(None, NEXT_NUMBER, "", error=f"{error} The rest of it was not read.")


def _failure(problem: str | None) -> Table:
    return Table(iter([InputRow(None, NEXT_NUMBER, "", error=problem)]))


def _cause(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)


def _raise(error: OSError) -> None:
    raise error


def _visible(names: list[str]) -> list[str]:
    """Without hidden files and Excel's locks, and with "2.eml" before "10.eml"."""
    shown = [name for name in names if not name.startswith((".", "~$"))]
    return sorted(shown, key=lambda name: (_NUMBER.sub(lambda digits: digits[0].zfill(20), name.casefold()), name))
