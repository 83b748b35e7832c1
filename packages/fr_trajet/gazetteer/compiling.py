"""Work out once all that a look-up needs: each entry's stations, weight, names and sounds."""

import json
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from typing import Any

import numpy as np

from ..errors import TrajetError
from ..text.folding import fold
from .distances import distance_km, distances_km
from .entries import Entry
from .names import GENERIC_WORDS, LINK_WORDS, Match, beginnings_of, key_of, names_of
from .spelling import sound_of
from .weights import CITY, MATCH_FACTORS, TOWN, weigh

FORMAT = 3
NEAREST_STATIONS = 3
MAX_KM_TO_STATION = 150
# Valence TGV serves Valence although it stands in Alixan.
MAX_KM_TO_NAMESAKE_STATION = 16
# A name this obscure may rather be a city's, written by ear: "Lion" for Lyon.
OBSCURE_WEIGHT = 1_000
MIN_POPULATION_FOR_FIRST_WORD = 1_000


def compile_tables(entries: Sequence[Entry], lookalikes: Set[str]) -> dict[str, Any]:
    if not entries:
        raise TrajetError("The list of places is empty.")
    row_of = {entry.id: row for row, entry in enumerate(entries)}
    towns = [row_of[entry.parent or entry.id] for entry in entries]
    own, nearest = _own_stations(entries, towns), _NearestStations(entries)
    names: dict[str, dict[int, Match]] = defaultdict(dict)
    sounds: dict[str, set[str]] = defaultdict(set)
    stops: dict[str, list[int]] = defaultdict(list)
    rows, weights = [], []
    for row, (entry, town) in enumerate(zip(entries, towns, strict=True)):
        served = town in own
        if entry.is_boarded:
            stations = [row]
        elif entry.kind == "site":
            stations = [row_of[each] for each in entry.served_by]
        else:
            stations = own.get(town) or [row_of[each] for each in entries[town].served_by] or nearest(entry)
        main = served and own[town][0] == row
        weights.append(weigh(entry, entries[town], served=served, reachable=bool(stations), main=main))
        fields = [town, served, stations, weights[row], entry[:-4], entry.aliases, entry.postcodes]
        fields += [entry.category, entry.served_by] if entry.category or entry.served_by else []
        rows.append(json.dumps(fields, ensure_ascii=False, separators=(",", ":")))
        if entry.kind == "stop":
            for key in dict.fromkeys(key_of(name) for name, _ in names_of(entry, entries[town], served)):
                stops[key].append(row)
            continue
        for name, match in [*names_of(entry, entries[town], served), *_first_word(entry, entries[town])]:
            if key := key_of(name):
                names[key][row] = min(match, names[key].get(row, match))
                if not key.isdigit() and (sound := sound_of(name)):
                    sounds[sound].add(key)
    best = {key: max(weights[row] * MATCH_FACTORS[match] for row, match in names[key].items()) for key in names}
    for alike in map(sorted, sounds.values()):
        cities = [
            row
            for key in alike
            for row, match in names[key].items()
            if match == Match.OFFICIAL and weights[row] >= CITY
        ]
        for key in alike:
            if best[key] < OBSCURE_WEIGHT:
                names[key] = dict.fromkeys(cities, Match.HOMOPHONE) | names[key]
    keys = sorted(names, key=lambda key: (len(key), key))
    beginnings = {key_of(short) for each in entries if each.kind == "town" for short in beginnings_of(fold(each.name))}
    tables = {
        "rows": rows,
        "keys": keys,
        "named": (_likeliest_first(names[key], weights) for key in keys),
        "well_known": (key for key in keys if best[key] >= TOWN and not key.isdigit()),
        "sounds": sorted(sounds),
        "sounding": (" ".join(sorted(sounds[sound])) for sound in sorted(sounds)),
        "beginnings": sorted(beginnings & names.keys()),
        "stop_keys": sorted(stops),
        "stops": (" ".join(map(str, stops[key])) for key in sorted(stops)),
        "lookalikes": sorted(lookalikes),
        "homographs": (key for key in keys if key in lookalikes),
    }
    return {"format": FORMAT} | {name: _packed(lines) for name, lines in tables.items()}


def _packed(lines: Iterable[str]) -> bytes:
    return zlib.compress("\n".join(lines).encode())


def _likeliest_first(matches: Mapping[int, Match], weights: Sequence[int]) -> str:
    rows = sorted(matches, key=lambda row: (-weights[row] * MATCH_FACTORS[matches[row]], row))
    return " ".join(f"{matches[row]:d}{row}" for row in rows)


def _first_word(entry: Entry, town: Entry) -> Iterator[tuple[str, Match]]:
    """A large village, or a station not named after its town, goes by the word before "sur" or "en" too."""
    if town.population >= MIN_POPULATION_FOR_FIRST_WORD and entry.kind in {"town", "station"}:
        first, *rest = fold(entry.name).split() or [""]
        stands_alone = len(first) > 6 and first not in GENERIC_WORDS and rest and rest[0] in LINK_WORDS
        if stands_alone and (entry is town or first not in fold(town.name)):
            yield first, Match.SHORT


def _own_stations(entries: Sequence[Entry], towns: Sequence[int]) -> dict[int, list[int]]:
    """For each town, the stations in it, those that bear its name first, then any nearby that bear it too."""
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
        self._rows = [
            row for row, entry in enumerate(entries) if entry.kind == "station" and entry.latitude is not None
        ]
        self._positions = np.array([(entries[row].latitude, entries[row].longitude) for row in self._rows], order="F")

    def __call__(self, entry: Entry) -> list[int]:
        if entry.latitude is None or entry.longitude is None or not self._rows:
            return []
        km = distances_km(self._positions, entry.latitude, entry.longitude)
        closest = np.argpartition(km, min(NEAREST_STATIONS, len(km) - 1))[:NEAREST_STATIONS]
        found = sorted((km[i], self._rows[i]) for i in closest)
        return [row for distance, row in found if distance <= MAX_KM_TO_STATION]
