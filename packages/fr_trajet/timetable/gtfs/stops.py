"""Gather the stops of several feeds into stations."""

import math
import re
from dataclasses import dataclass, field
from zoneinfo import ZoneInfo

import numpy as np

from ...gazetteer.distances import distances_km
from ..feed import BadValue, Feed, parse, require_new

SNCF_STOP = re.compile(r"Stop(?:Area:OCE|Point:OCE(?P<brand>.*)-)(?P<uic>\d{8})")
SAME_STATION_KM = 1.0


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
    by_stop_id: dict[str, int] = field(default_factory=dict)

    def read(self, feed: Feed, number: int, zone: str) -> dict[str, int]:
        """Add a feed's stops, and give the station of each."""
        stops = _read_stops(feed, zone)
        stations = {stop.id: self._station(_top_parent(feed, stop, stops), number) for stop in stops.values()}
        self.by_stop_id = stations | self.by_stop_id
        return stations

    def _station(self, stop: Stop, feed_number: int) -> int:
        sncf = SNCF_STOP.fullmatch(stop.id)
        key = sncf["uic"] if sncf else stop.id
        if not sncf and key in self.ids:
            namesake = self.stops[self.ids[key]]
            if distances_km(np.array([namesake.position]), *stop.position)[0] > SAME_STATION_KM:
                key = f"{feed_number}:{key}"
        if key not in self.ids:
            self.ids[key] = len(self.stops)
            self.stops.append(stop)
        return self.ids[key]


def time_zone(name: str) -> str:
    try:
        return ZoneInfo(name).key
    except (KeyError, ValueError, OSError):
        raise BadValue(f"unknown time zone {name!r}") from None


def _read_stops(feed: Feed, feed_zone: str) -> dict[str, Stop]:
    stops: dict[str, Stop] = {}
    with feed.table("stops", "stop_id", "stop_name stop_lat stop_lon stop_timezone parent_station") as rows:
        for stop_id, name, latitude, longitude, zone, parent in rows:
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
    for _ in ("boarding area", "platform", "station"):
        if not stop.parent:
            return stop
        if stop.parent not in stops:
            raise feed.error("stops", stop.line, f"unknown parent_station {stop.parent!r}")
        stop = stops[stop.parent]
    raise feed.error("stops", stop.line, f"the parents of {stop.id!r} never lead to a station")
