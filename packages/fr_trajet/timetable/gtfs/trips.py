"""A feed's trips: what they are called, where they call and when."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ..feed import BadValue, Feed, look_up, parse, require_new
from ..schedule import DAY
from .stops import SNCF_STOP

MAX_TIME = 10 * DAY
MAX_REPEATED_CALLS = 20_000_000
ROAD_ROUTE_TYPES = {3, 11, *range(200, 300), *range(700, 900)}
_TIME = re.compile(r"(\d{1,3}):([0-5]\d)(?::([0-5]\d))?")
_ALLOWED = {"": True, "0": True, "1": False, "2": True, "3": True}  # 2 and 3 are request stops.
_UNTIMED = -1


class Route(NamedTuple):
    id: str
    name: str
    agency: str
    by_road: bool


class Call(NamedTuple):
    sequence: int
    line: int
    stop: str
    arrival: int
    departure: int
    boards: bool
    alights: bool


@dataclass(slots=True)
class FeedTrip:
    id: str
    route: Route
    service: int
    number: str
    calls: list[Call] = field(default_factory=list)
    repeats: list[range] = field(default_factory=list)

    def shifts(self) -> list[int]:
        """What to add to the times of `calls` for each run of the day."""
        return [start - self.calls[0].departure for starts in self.repeats for start in starts] or [0]

    def label(self) -> str:
        sncf = SNCF_STOP.fullmatch(self.calls[0].stop)
        brand = sncf["brand"] if sncf else None
        by_road = self.route.by_road
        if brand and brand.startswith(("Car", "Train")):  # SNCF files its replacement coaches under rail routes.
            by_road = brand.startswith("Car")
        words = "coach" if by_road else "train", brand or self.route.agency, self.number
        return "\t".join([*(" ".join(word.split()) for word in words), self.id])


def read_trips(
    feed: Feed, agencies: dict[str, str], services: dict[str, int], stops: dict[str, int]
) -> dict[str, FeedTrip]:
    routes = _read_routes(feed, agencies)
    trips: dict[str, FeedTrip] = {}
    with feed.table("trips", "trip_id route_id service_id", "trip_short_name trip_headsign") as rows:
        for trip_id, route_id, service_id, short_name, headsign in rows:
            require_new(trips, trip_id, "trip_id")
            route = look_up(routes, route_id, "route_id")
            number = short_name or (headsign if headsign.isdigit() else route.name)
            trips[trip_id] = FeedTrip(trip_id, route, look_up(services, service_id, "service_id"), number)
    _read_calls(feed, trips, stops)
    for trip in trips.values():
        _put_in_order(feed, trip)
    _read_frequencies(feed, trips)
    return {trip_id: trip for trip_id, trip in trips.items() if len(trip.calls) > 1}


def _read_routes(feed: Feed, agencies: dict[str, str]) -> dict[str, Route]:
    routes: dict[str, Route] = {}
    with feed.table("routes", "route_id route_type", "agency_id route_short_name route_long_name") as rows:
        for route_id, kind, agency_id, short_name, long_name in rows:
            require_new(routes, route_id, "route_id")
            agency = agencies.get(agency_id, next(iter(agencies.values())))
            by_road = parse(int, kind, "route_type") in ROAD_ROUTE_TYPES
            routes[route_id] = Route(route_id, short_name or long_name, agency, by_road)
    return routes


def _read_calls(feed: Feed, trips: dict[str, FeedTrip], stops: dict[str, int]) -> None:
    stop_ids = {stop: stop for stop in stops}  # One string a stop, and not one a row.
    required = "trip_id stop_sequence stop_id arrival_time departure_time"
    with feed.table("stop_times", required, "pickup_type drop_off_type start_pickup_drop_off_window") as rows:
        for trip_id, sequence, stop_id, arrival, departure, pickup, drop_off, on_demand in rows:
            if on_demand:
                continue
            call = Call(
                parse(int, sequence, "stop_sequence"),
                rows.line,
                look_up(stop_ids, stop_id, "stop_id"),
                _seconds(arrival or departure) if arrival or departure else _UNTIMED,
                _seconds(departure or arrival) if arrival or departure else _UNTIMED,
                look_up(_ALLOWED, pickup, "pickup_type"),
                look_up(_ALLOWED, drop_off, "drop_off_type"),
            )
            look_up(trips, trip_id, "trip_id").calls.append(call)


def _put_in_order(feed: Feed, trip: FeedTrip) -> None:
    """Sort the calls, check that time moves forward, and spread those with no time evenly between the others."""
    calls = trip.calls
    calls.sort()
    for index, call in enumerate(calls):
        if index and call.sequence == calls[index - 1].sequence:
            raise feed.error("stop_times", call.line, f"trip {trip.id!r} has stop_sequence {call.sequence} twice")
        if call.arrival == _UNTIMED and index in (0, len(calls) - 1):
            raise feed.error("stop_times", call.line, f"trip {trip.id!r} needs a time at its first and last stops")
        if call.departure < call.arrival:
            raise feed.error("stop_times", call.line, f"trip {trip.id!r} leaves before it arrives")
    for before, after in pairwise([index for index, call in enumerate(calls) if call.arrival != _UNTIMED]):
        start, end = calls[before].departure, calls[after].arrival
        if end < start:
            problem = f"trip {trip.id!r} arrives before it left the previous stop (after midnight, write 24:10:00)"
            raise feed.error("stop_times", calls[after].line, problem)
        for index in range(before + 1, after):
            time = start + (end - start) * (index - before) // (after - before)
            calls[index] = calls[index]._replace(arrival=time, departure=time)


def _read_frequencies(feed: Feed, trips: dict[str, FeedTrip]) -> None:
    calls = 0
    with feed.table("frequencies", "trip_id start_time end_time headway_secs", needed=False) as rows:
        for trip_id, start, end, headway in rows:
            trip = look_up(trips, trip_id, "trip_id")
            if parse(int, headway, "headway_secs") <= 0:
                raise BadValue(f"invalid headway_secs {headway!r}")
            if _seconds(end) < _seconds(start):
                raise BadValue(f"end_time {end!r} is before start_time {start!r}")
            trip.repeats.append(range(_seconds(start), _seconds(end), int(headway)))
            calls += len(trip.repeats[-1]) * len(trip.calls)
            if calls > MAX_REPEATED_CALLS:
                raise BadValue(f"the frequencies make more than the limit of {MAX_REPEATED_CALLS:,} stop times")


@lru_cache(2**17)
def _seconds(text: str) -> int:
    if not (match := _TIME.fullmatch(text)):
        raise BadValue(f"invalid time {text!r}, expected HH:MM:SS")
    seconds = int(match[1]) * 3600 + int(match[2]) * 60 + int(match[3] or 0)
    if seconds > MAX_TIME:
        raise BadValue(f"time {text!r} is past the limit of {MAX_TIME // 3600} hours")
    return seconds
