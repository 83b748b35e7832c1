"""Gather the stops of several feeds into stations."""

import math
import re
from dataclasses import dataclass, field
from zoneinfo import ZoneInfo

import numpy as np

from ...gazetteer.distances import distances_km
from ..loading.feed import BadValue, Feed, parse, require_new
from ..names import are_alike, telling_words
from ..schedule import Floats

SNCF_STOP = re.compile(r"Stop(?:Area:OCE|Point:OCE(?P<brand>.*)-)(?P<uic>\d{8})")
# How far apart two feeds may put one station: with the same stop_id, a name alike, or only a word in common.
SAME_STATION_KM = 1.0
ALIKE_KM = 0.5
SAME_SPOT_KM = 0.15


@dataclass(frozen=True, slots=True)
class Stop:
    id: str
    name: str
    position: tuple[float, float]
    zone: str
    parent: str
    line: int


@dataclass
class Stations:
    ids: dict[str, int] = field(default_factory=dict)
    stops: list[Stop] = field(default_factory=list)
    """For each station, the stop that gives its name and position."""
    codes: list[str] = field(default_factory=list)
    """For each station, the first of its `ids`."""
    by_stop_id: dict[str, int] = field(default_factory=dict)

    def read(self, feed: Feed, number: int, zone: str) -> dict[str, int]:
        """Add a feed's stops, and give the station of each."""
        stops = _read_stops(feed, zone)
        earlier = np.array([stop.position for stop in self.stops]).reshape(-1, 2)
        tops = {stop.id: _top_parent(feed, stop, stops) for stop in stops.values()}
        by_top = {top.id: self._station(top, number, earlier) for top in dict.fromkeys(tops.values())}
        stations = {stop_id: by_top[top.id] for stop_id, top in tops.items()}
        self.by_stop_id = stations | self.by_stop_id
        return stations

    def _station(self, stop: Stop, feed_number: int, earlier: Floats) -> int:
        sncf = SNCF_STOP.fullmatch(stop.id)
        key = sncf["uic"] if sncf else stop.id
        if not sncf and key in self.ids:
            namesake = self.stops[self.ids[key]]
            if distances_km(np.array([namesake.position]), *stop.position)[0] > SAME_STATION_KM:
                key = f"{feed_number}:{key}"
        if key not in self.ids and (twin := self._twin(stop, earlier)) is not None:
            return self.ids.setdefault(key, twin)
        if key not in self.ids:
            self.ids[key] = len(self.stops)
            self.stops.append(stop)
            self.codes.append(key)
        return self.ids[key]

    def _twin(self, stop: Stop, earlier: Floats) -> int | None:
        """The station of an earlier feed that this stop is, by its place and its name."""
        km = distances_km(earlier, *stop.position)
        near = sorted(np.flatnonzero(km <= ALIKE_KM).tolist(), key=km.__getitem__)
        if SNCF_STOP.fullmatch(stop.id):  # Two of SNCF's codes are two stations.
            near = [n for n in near if not SNCF_STOP.fullmatch(self.stops[n].id)]
        alike = [n for n in near if are_alike(stop.name, self.stops[n].name)]
        words = telling_words(stop.name)
        akin = [n for n in near if km[n] <= SAME_SPOT_KM and words & telling_words(self.stops[n].name)]
        return next(iter(alike + akin), None)


def time_zone(name: str) -> str:
    try:
        return ZoneInfo(name).key
    except (KeyError, ValueError, OSError):
        raise BadValue(f"unknown time zone {name!r}") from None


def _read_stops(feed: Feed, feed_zone: str) -> dict[str, Stop]:
    stops: dict[str, Stop] = {}
    with feed.table("stops", "stop_id", "stop_name stop_lat stop_lon stop_timezone parent_station") as rows:
        for stop_id, name, latitude, longitude, zone, parent in rows:
            with rows.skipping:
                require_new(stops, stop_id, "stop_id")
                position = _degrees(latitude, 90, "stop_lat"), _degrees(longitude, 180, "stop_lon")
                name = " ".join(name.split()) or stop_id
                stops[stop_id] = Stop(stop_id, name, position, time_zone(zone or feed_zone), parent, rows.line)
    return stops


def _degrees(text: str, limit: int, column: str) -> float:
    degrees = parse(float, text, column) if text else math.nan
    if abs(degrees) > limit:
        raise BadValue(f"invalid {column} {text!r}")
    return degrees


def _top_parent(feed: Feed, stop: Stop, stops: dict[str, Stop]) -> Stop:
    """A stop whose parents lead nowhere is its own station."""
    top, problem = stop, f"the parents of {stop.id!r} never lead to a station"
    for _ in ("boarding area", "platform", "station"):
        if not top.parent:
            return top
        if top.parent not in stops:
            problem = f"unknown parent_station {top.parent!r}"
            break
        top = stops[top.parent]
    feed.flaws.add("stops", stop.line, problem, "mended")
    return stop
