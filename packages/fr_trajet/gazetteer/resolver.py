"""Choose among the readings of the names in a text, with the words around them and the other end of the trip."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from ..folding import fold
from ..results import Place, Station, Status
from .candidates import ARTICLE_INSIDE, Finder, Fit, Reading
from .entries import Entry, distance_km
from .table import Gazetteer, Row

CACHE_SIZE = 8_192
MAX_CANDIDATES = 5
CONTEXT_CHARACTERS = 40
# A rival this many times less likely than the best reading is not worth listing.
NEGLIGIBLE = 2_000
# To pass over a place whose very name was typed takes this much more evidence.
OFFICIAL_NAME_MARGIN = 4
NEIGHBOUR_BOOST, NEIGHBOUR_KM = 30, 25
SAME_TOWN_FACTOR = 0.001
OTHER_END = {"DEPARTURE": "ARRIVAL", "ARRIVAL": "DEPARTURE"}

_STATION_LEAD = re.compile(r"\bgare (?:sncf |tgv )?(?:de |du |des |d )?(?:l |la |les? )?$")
_AREA_AFTER = re.compile(
    r"\s*\(\s*([^()]+?)\s*\)|,?\s+(?:dans\s+l(?:es?\s+|a\s+|['’])|en\s+)([\w'’-]+)|,?\s+(\d{5})\b", re.IGNORECASE
)
_TOWN_LINK = frozenset({"", "a", "de", "d"})


class Mention(NamedTuple):
    start: int
    end: int
    label: str = "LOC"


class Resolver:
    def __init__(self, gazetteer: Gazetteer, margin: float = 8.0) -> None:
        """A name is `resolved` when its best reading is `margin` times as likely as the next."""
        self.gazetteer = gazetteer
        self.margin = margin
        self._finder = Finder(gazetteer)
        self._find = lru_cache(CACHE_SIZE)(self._readings)
        self._fields = lru_cache(CACHE_SIZE)(self._place_fields)

    def __reduce__(self) -> tuple[type["Resolver"], tuple[Gazetteer, float]]:
        return Resolver, (self.gazetteer, self.margin)

    def resolve(self, name: str) -> Place:
        """Resolve a name that stands alone."""
        return self(name, [Mention(0, len(name))])[0]

    def __call__(self, text: str, mentions: Sequence[Mention]) -> list[Place]:
        readings = [self._in_context(text, mention) for mention in mentions]
        for i in range(len(mentions) - 1):
            readings[i] = self._within_next(text, mentions[i], mentions[i + 1], readings[i + 1]) or readings[i]
        ends: dict[str, Row] = {}
        for mention, found in zip(mentions, readings, strict=True):
            if mention.label in OTHER_END and self._status(found) == "resolved":
                ends.setdefault(OTHER_END[mention.label], found[0].row)
        return [
            self._decide(text, mention, self._seen_from(ends.get(mention.label), found))
            for mention, found in zip(mentions, readings, strict=True)
        ]

    def _in_context(self, text: str, mention: Mention) -> Sequence[Reading]:
        before = f"{fold(text[max(mention.start - CONTEXT_CHARACTERS, 0) : mention.start])} "
        last_word = before.rsplit(" ", 2)[-2]
        article = ARTICLE_INSIDE.get(last_word) or (last_word if last_word in {"le", "la", "les", "l"} else "")
        lead = _STATION_LEAD.search(before) if "gare" in before else None
        found = self._find(text[mention.start : mention.end], article, lead[0] if lead else "")
        if len(found) > 1 and (area := _AREA_AFTER.match(text, mention.end, mention.end + CONTEXT_CHARACTERS)):
            return self._finder.in_area(found, fold(area[area.lastindex or 0])) or found
        return found

    def _readings(self, typed: str, article: str, station_lead: str) -> Sequence[Reading]:
        name = fold(typed)
        found = (self._finder.exact(f"{article} {name}") if article else []) or self._finder(name)
        if not station_lead and (lead := re.match(r"(?:la )?(gare (?:de |du |d )?)", name)):
            station_lead, name = lead[1], name[lead.end() :]
            found = self._finder(name) or found
        if station_lead:
            # "Gare de Lyon" is first a station's own name, and only then the station of a town.
            named = self._finder.exact(station_lead + name)
            towns = [self._namesake_station(reading) for reading in found if not named or reading.row.served]
            ceiling = max((reading.weight for reading in named), default=math.inf) / (self.margin * 4)
            found = named + [
                each._replace(weight=min(each.weight, ceiling), official=each.official and not named) for each in towns
            ]
        return self._ranked(found)

    def _namesake_station(self, reading: Reading) -> Reading:
        if reading.row.served and reading.row.entry.kind == "town":
            for station in map(self.gazetteer.row, reading.row.stations):
                if station.town == reading.row.number and fold(station.entry.name) == fold(reading.row.entry.name):
                    return reading._replace(row=station)
        return reading

    def _within_next(self, text: str, first: Mention, second: Mention, towns: Sequence[Reading]) -> Sequence[Reading]:
        """Read "la gare du Nord à Bruxelles", where a second name tells the town of the first."""
        if second.start - first.end > 4 or second.label not in {first.label, "LOC"}:
            return []
        if fold(text[first.end : second.start]) not in _TOWN_LINK:
            return []
        return self._ranked(self._finder.stations_in(towns[:1], fold(text[first.start : first.end])))

    def _seen_from(self, other_end: Row | None, readings: Sequence[Reading]) -> Sequence[Reading]:
        if other_end is None or len(readings) < 2:
            return readings
        return self._ranked([each._replace(weight=each.weight * _pull(other_end, each.row)) for each in readings])

    def _ranked(self, readings: Sequence[Reading]) -> list[Reading]:
        """Best first, once each. A town stands for its own stations and districts, where it is the likelier."""
        ranked: list[Reading] = []
        seen: set[int] = set()
        for reading in sorted(readings, key=lambda each: (each.fit, -each.weight)):
            row = reading.row
            if row.number not in seen and (row.town not in seen or row.entry.kind == "town"):
                ranked.append(reading)
                seen.update(row.stations if row.served and row.entry.kind == "town" else (), [row.number])
        return ranked

    def _status(self, ranked: Sequence[Reading]) -> Status:
        if not ranked or ranked[0].fit == Fit.FAR:
            return "unknown"
        best = ranked[0]
        contested = any(
            rival.weight * self.margin * (OFFICIAL_NAME_MARGIN if rival.official > best.official else 1) > best.weight
            for rival in ranked[1:]
            if rival.fit != Fit.FAR and (rival.row.town != best.row.town or _are_stations(rival, best))
        )
        if best.row.entry.kind == "elsewhere":
            return "unknown"
        return "ambiguous" if contested or best.fit == Fit.LOOSE else "resolved"

    def _decide(self, text: str, mention: Mention, ranked: Sequence[Reading]) -> Place:
        span = text[mention.start : mention.end], mention.start, mention.end
        status = self._status(ranked)
        listed = [
            reading
            for reading in ranked[: MAX_CANDIDATES + 1]
            if reading.row.entry.kind != "elsewhere" and reading.weight * NEGLIGIBLE >= ranked[0].weight
        ]
        if status == "unknown":
            suggested = [each for each in listed if each.official or each.row.served]
            return Place(*span, candidates=self._places(span, suggested))
        rivals = [reading for reading in listed[1:] if reading.fit != Fit.FAR]
        return Place(*span, status, **self._fields(ranked[0].row.number), candidates=self._places(span, rivals))

    def _places(self, span: tuple[str, int, int], readings: Sequence[Reading]) -> tuple[Place, ...]:
        return tuple(Place(*span, "resolved", **self._fields(reading.row.number)) for reading in readings)

    def _place_fields(self, number: int) -> dict[str, Any]:
        row = self.gazetteer.row(number)
        entry, town = row.entry, self.gazetteer.row(row.town).entry
        named = entry.kind == "station"
        spot = entry if entry.latitude is not None else town
        stations = [self.gazetteer.row(station) for station in row.stations]
        return {
            "id": entry.id if named else town.id,
            "town": town.name,
            "insee": town.code,
            "department": self.gazetteer.departments.get(town.department or "", town.department),
            "country": town.country,
            "latitude": spot.latitude,
            "longitude": spot.longitude,
            "station": entry.name if named else None,
            "stations": tuple(_station(each.entry, None if each.town == row.town else spot) for each in stations),
        }


def _station(entry: Entry, outside: Entry | None) -> Station:
    return Station(entry.name, entry.code or entry.id, round(distance_km(outside, entry), 1) if outside else 0.0)


def _pull(other_end: Row, row: Row) -> float:
    """Most trips are short, but none ends in the town where it starts."""
    if row.town == other_end.town and "town" in {row.entry.kind, other_end.entry.kind}:
        return SAME_TOWN_FACTOR
    return 1 + NEIGHBOUR_BOOST * math.exp(-distance_km(other_end.entry, row.entry) / NEIGHBOUR_KM)


def _are_stations(first: Reading, second: Reading) -> bool:
    return first.row.entry.kind == second.row.entry.kind == "station"
