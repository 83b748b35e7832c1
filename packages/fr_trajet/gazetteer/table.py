"""The list of places, compiled so that it opens without parsing: a row is read only when a name leads to it."""

from __future__ import annotations

import json
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np
import srsly

from ..errors import TrajetError
from ..folding import fold
from .entries import Entry, distance_km
from .names import Match, names_of
from .spelling import SpellingIndex, sound_of

FORMAT = 1
DEFAULT_PATH = Path(__file__).parent / "data" / "places.bin"
NEAREST_STATIONS = 3
MAX_KM_TO_STATION = 150
# Valence TGV serves Valence although it stands in Alixan.
MAX_KM_TO_NAMESAKE_STATION = 16


class Gazetteer:
    """Entries by row number, and the rows that each name and each sound leads to.

    A key is a folded name without its spaces, so that "Saintetienne" needs no correcting.
    """

    def __init__(self, data: bytes) -> None:
        self._data = data
        try:
            self._tables: dict[str, Any] = srsly.msgpack_loads(zlib.decompress(data))
        except (zlib.error, ValueError):
            raise TrajetError("The saved list of places is damaged.") from None
        if self._tables["format"] > FORMAT:
            raise TrajetError(f"This list of places has format {self._tables['format']}: upgrade fr_trajet to open it.")
        self._rows: list[bytes] = self._tables.pop("rows").split(b"\n")
        self._names = _unpack(self._tables.pop("names"))
        self.departments: dict[str, str] = self._tables["departments"]
        """The name of each department, by its number."""

    @staticmethod
    @cache
    def default() -> Gazetteer:
        """The communes of France, its stations, and the main foreign cities."""
        return Gazetteer(DEFAULT_PATH.read_bytes())

    @classmethod
    def from_entries(cls, entries: Iterable[Entry], departments: Mapping[str, str] | None = None) -> Gazetteer:
        entries = list(entries)
        if not entries:
            raise TrajetError("The list of places is empty.")
        row_of = {entry.id: row for row, entry in enumerate(entries)}
        towns = [row_of[entry.parent or entry.id] for entry in entries]
        own = _own_stations(entries, towns)
        nearest = _NearestStations(entries)
        names: dict[str, dict[int, Match]] = defaultdict(dict)
        sounds: dict[str, set[str]] = defaultdict(set)
        rows = []
        for row, (entry, town) in enumerate(zip(entries, towns, strict=True)):
            stations = [row] if entry.kind == "station" else own.get(town) or nearest(entry)
            rows.append(json.dumps([town, town in own, stations, *entry], ensure_ascii=False, separators=(",", ":")))
            for name, match in names_of(entry, entries[town], town in own):
                if key := name.replace(" ", ""):
                    names[key][row] = min(match, names[key].get(row, match))
                    if not key.isdigit() and (sound := sound_of(name)):
                        sounds[sound].add(key)
        tables = {
            "format": FORMAT,
            "rows": "\n".join(rows).encode(),
            "names": _pack({key: [f"{match:d}{row}" for row, match in found.items()] for key, found in names.items()}),
            "sounds": _pack({sound: sorted(keys) for sound, keys in sounds.items()}),
            "departments": dict(departments or {}),
        }
        return cls(zlib.compress(srsly.msgpack_dumps(tables), level=9))

    def to_bytes(self) -> bytes:
        return self._data

    def __reduce__(self) -> tuple[type[Gazetteer], tuple[bytes]]:
        return Gazetteer, (self._data,)

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[Entry]:
        return (self.row(number).entry for number in range(len(self)))

    def row(self, number: int) -> Row:
        return Row(number, *json.loads(self._rows[number]))

    def named(self, key: str) -> list[tuple[Row, Match]]:
        return [(self.row(int(each[1:])), Match(int(each[0]))) for each in self._names.get(key, "").split()]

    def __contains__(self, key: str) -> bool:
        return key in self._names

    def spelt_like(self, key: str, max_edits: int) -> list[tuple[str, int]]:
        """The keys within `max_edits` of this one, each with its distance."""
        return self._spelling.near(key, max_edits)

    def sounding_like(self, folded: str) -> list[str]:
        return self._sounds.get(sound_of(folded), "").split()

    @cached_property
    def _spelling(self) -> SpellingIndex:
        return SpellingIndex(list(self._names))

    @cached_property
    def _sounds(self) -> dict[str, str]:
        return _unpack(self._tables["sounds"])


class Row:
    """An entry with its links to other rows."""

    __slots__ = ("entry", "number", "served", "stations", "town")

    def __init__(self, number: int, town: int, served: bool, stations: list[int], *fields: Any) -> None:
        self.number = number
        self.town = town
        self.served = served
        """Whether the town has stations of its own. If not, `stations` are the nearest."""
        self.stations = stations
        *scalars, aliases, postcodes = fields
        self.entry = Entry._make([*scalars, tuple(aliases), tuple(postcodes)])


def _pack(table: Mapping[str, Sequence[str]]) -> tuple[str, str]:
    keys = sorted(table, key=lambda key: (len(key), key))
    return "\n".join(keys), "\n".join(" ".join(table[key]) for key in keys)


def _unpack(columns: Sequence[str]) -> dict[str, str]:
    return dict(zip(*(column.split("\n") for column in columns), strict=True))


def _own_stations(entries: Sequence[Entry], towns: Sequence[int]) -> dict[int, list[int]]:
    """For each town, the stations that stand in it, its namesakes first, then those nearby that bear its name."""
    towns_named = defaultdict(list)
    for row, entry in enumerate(entries):
        if entry.kind == "town":
            towns_named[fold(entry.name)].append(row)
    stations = [(row, entry) for row, entry in enumerate(entries) if entry.kind == "station"]
    own = defaultdict(list)
    for row, _ in sorted(stations, key=lambda each: not each[1].name.startswith(entries[towns[each[0]]].name)):
        own[towns[row]].append(row)
    for row, station in stations:
        words = fold(station.name).split()
        for count in range(1, len(words) + 1):
            for town in towns_named.get(" ".join(words[:count]), []):
                if town != towns[row] and distance_km(entries[town], station) <= MAX_KM_TO_NAMESAKE_STATION:
                    own[town].append(row)
    return dict(own)


class _NearestStations:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self._entries = entries
        self._rows = [
            row for row, entry in enumerate(entries) if entry.kind == "station" and entry.latitude is not None
        ]
        self._latitudes = np.array([entries[row].latitude for row in self._rows])
        self._longitudes = np.array([entries[row].longitude for row in self._rows])

    def __call__(self, entry: Entry) -> list[int]:
        if entry.latitude is None or entry.longitude is None or not self._rows:
            return []
        east = (self._longitudes - entry.longitude) * np.cos(np.radians(entry.latitude))
        squares = east**2 + (self._latitudes - entry.latitude) ** 2
        closest = np.argpartition(squares, min(NEAREST_STATIONS, len(squares) - 1))[:NEAREST_STATIONS]
        found = sorted((distance_km(entry, self._entries[self._rows[i]]), self._rows[i]) for i in closest)
        return [row for distance, row in found if distance <= MAX_KM_TO_STATION]
