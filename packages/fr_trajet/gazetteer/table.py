"""The list of places, compiled so that it opens without parsing: a row is read only when a name leads to it."""

from __future__ import annotations

import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

import srsly
from pydantic_core import from_json

from ..errors import TrajetError
from .compiling import FORMAT, compile_tables
from .entries import Entry
from .names import Match
from .packed import PackedLines, PackedSet
from .spelling import SpellingIndex, sound_of

DEFAULT_PATH = Path(__file__).parent / "data" / "places.bin"
_READABLE_FORMATS = (2, FORMAT)
_MATCHES = {f"{match:d}": match for match in Match}


class Row(NamedTuple):
    """An entry with its links to other rows."""

    number: int
    town: int
    served: bool
    """Whether the town has stations of its own. If not, `stations` are those that serve it, or the nearest."""
    stations: list[int]
    weight: int
    entry: Entry


class Gazetteer:
    """Entries by row number, and the rows that each name and each sound leads to.

    A key is a folded name without its spaces, so that "Saintetienne" needs no correcting.
    """

    def __init__(self, data: bytes) -> None:
        self._data = data
        try:
            self._tables: dict[str, Any] = srsly.msgpack_loads(data)
            if self._tables["format"] not in _READABLE_FORMATS:
                raise ValueError
            self._rows = PackedLines(zlib.decompress(self._tables["rows"]))
            self._names = dict(zip(self._lines("keys"), self._lines("named"), strict=True))
        except (zlib.error, ValueError, TypeError, KeyError):
            raise TrajetError("The saved list of places is damaged, or is from another version of fr_trajet.") from None
        self.departments: dict[str, str] = self._tables["departments"]
        """The name of each department, by its number."""
        self.areas: dict[str, Sequence[str]] = self._tables["areas"]
        """The department numbers or the country code that the folded name of a region or a country stands for."""
        self.homographs = self._keys("homographs")
        """The keys that are also among the `lookalikes`."""

    @staticmethod
    @cache
    def default() -> Gazetteer:
        """The communes of France, its stations, and the main foreign cities."""
        return Gazetteer(DEFAULT_PATH.read_bytes())

    @staticmethod
    def from_bytes(data: bytes) -> Gazetteer:
        """A saved copy of the built-in list gives the one that the process shares."""
        return Gazetteer.default() if _is_built_in(data) else Gazetteer(data)

    @cached_property
    def is_built_in(self) -> bool:
        return _is_built_in(self._data)

    @classmethod
    def from_entries(
        cls,
        entries: Iterable[Entry],
        departments: Mapping[str, str] | None = None,
        areas: Mapping[str, Sequence[str]] | None = None,
        lookalikes: Iterable[str] = (),
    ) -> Gazetteer:
        tables = compile_tables(list(entries), set(lookalikes))
        return cls(srsly.msgpack_dumps(tables | {"departments": dict(departments or {}), "areas": dict(areas or {})}))

    def to_bytes(self) -> bytes:
        return self._data

    def __reduce__(self) -> tuple[Callable[..., Gazetteer], tuple[bytes, ...]]:
        return (Gazetteer.default, ()) if self.is_built_in else (Gazetteer, (self._data,))

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[Entry]:
        return (self.row(number).entry for number in range(len(self)))

    def __contains__(self, key: str) -> bool:
        return key in self._names

    def row(self, number: int) -> Row:
        town, served, stations, weight, fields, aliases, postcodes, *rare = from_json(
            self._rows[number], cache_strings=False
        )
        category, served_by = rare or (None, ())
        entry = tuple.__new__(Entry, (*fields, tuple(aliases), tuple(postcodes), category, tuple(served_by)))
        return tuple.__new__(Row, (number, town, served, stations, weight, entry))

    def town_of(self, row: Row) -> Row:
        return row if row.town == row.number else self.row(row.town)

    def named(self, key: str, limit: int | None = None) -> list[tuple[Row, Match]]:
        """The likeliest first."""
        return [(self.row(int(each[1:])), _MATCHES[each[0]]) for each in self._names.get(key, "").split()[:limit]]

    def stops_named(self, key: str) -> list[Row]:
        """Stops stay out of `named` and of the spelling indexes, so that no other name is corrected to one."""
        keys, rows = self._stops
        line = keys.find(key)
        return [] if line is None else [self.row(int(number)) for number in rows[line].split()]

    def spelt_like(self, key: str, max_edits: int, well_known: bool = False) -> list[tuple[str, int]]:
        """The keys within `max_edits` of this one, each with its distance."""
        return (self._well_known_spelling if well_known else self._spelling).near(key, max_edits)

    def is_well_known(self, key: str) -> bool:
        return key in self._well_known

    def sounding_like(self, folded: str) -> list[str]:
        return self._sounds.get(sound_of(folded), "").split()

    @cached_property
    def lookalikes(self) -> PackedSet:
        """The keys of ordinary words and of the world's towns, which are no misspelling of anything."""
        return PackedSet(zlib.decompress(self._tables["lookalikes"]))

    @cached_property
    def beginnings(self) -> PackedSet:
        """The keys that also begin a longer name of a town, as Palluau does Palluau-sur-Indre."""
        return PackedSet(self._newer_table("beginnings"))

    @cached_property
    def _stops(self) -> tuple[PackedSet, PackedLines]:
        return PackedSet(self._newer_table("stop_keys")), PackedLines(self._newer_table("stops"))

    @cached_property
    def _spelling(self) -> SpellingIndex:
        return SpellingIndex([key for key in self._names if not key.isdigit()])

    @cached_property
    def _well_known_spelling(self) -> SpellingIndex:
        return SpellingIndex(list(self._well_known))

    @cached_property
    def _well_known(self) -> Set[str]:
        return self._keys("well_known")

    @cached_property
    def _sounds(self) -> dict[str, str]:
        return dict(zip(self._lines("sounds"), self._lines("sounding"), strict=True))

    def _keys(self, table: str) -> Set[str]:
        """In their order. The garbage collector skips a dict of strings, but walks each item of a set."""
        return dict.fromkeys(self._lines(table)).keys()

    def _newer_table(self, table: str) -> bytes:
        """One that format 2 lacks."""
        return zlib.decompress(self._tables[table]) if table in self._tables else b""

    def _lines(self, table: str) -> list[str]:
        text = zlib.decompress(self._tables[table]).decode()
        return text.split("\n") if text else []


def _is_built_in(data: bytes) -> bool:
    return len(data) == DEFAULT_PATH.stat().st_size and data == DEFAULT_PATH.read_bytes()
