"""A feed's trips: what they are called, where they call and when."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ..brands import mode_of, sncf_ride
from ..journeys import Mode
from ..loading.feed import BadValue, Feed, KnownValues, look_up, parse, require_new
from ..schedule import DAY
from .stops import SNCF_STOP

MAX_TIME = 10 * DAY
MAX_REPEATED_CALLS = 20_000_000
_TIME = re.compile(r"(\d{1,3}):([0-5]\d)(?::([0-5]\d))?")
_ALLOWED = {"": True, "0": True, "1": False, "2": True, "3": True}  # 2 and 3 are request stops.
_UNTIMED = -1


class Route(NamedTuple):
    id: str
    name: str
    agency: str
    mode: Mode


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

    def ride(self) -> tuple[Mode, str]:
        """The mode and the brand."""
        return _ride(self.calls[0].stop, self.route.mode, self.route.agency)

    def label(self) -> str:
        return "\t".join([*(" ".join(word.split()) for word in (*self.ride(), self.number)), self.id])


@lru_cache(2**13)
def _ride(stop: str, mode: Mode, agency: str) -> tuple[Mode, str]:
    sncf = SNCF_STOP.fullmatch(stop)
    return sncf_ride(sncf["brand"], mode) if sncf and sncf["brand"] else (mode, agency)


def read_trips(
    feed: Feed, agencies: dict[str, str], services: dict[str, int], stops: dict[str, int]
) -> dict[str, FeedTrip]:
    routes = _read_routes(feed, agencies)
    trips: dict[str, FeedTrip] = {}
    listed = set()
    with feed.table("trips", "trip_id route_id service_id", "trip_short_name trip_headsign") as rows:
        for trip_id, route_id, service_id, short_name, headsign in rows:
            listed.add(trip_id)
            with rows.skipping:
                require_new(trips, trip_id, "trip_id")
                route = look_up(routes, route_id, "route_id")
                number = short_name or (headsign if headsign.isdigit() else route.name)
                trips[trip_id] = FeedTrip(trip_id, route, look_up(services, service_id, "service_id"), number)
    _read_calls(feed, trips, stops)
    for trip in trips.values():
        trip.calls = _in_order(feed, trip)
    _read_frequencies(feed, trips)
    usable = {trip_id: trip for trip_id, trip in trips.items() if len(trip.calls) > 1}
    if 2 * len(usable) < len(listed) and feed.flaws.first:
        (table, _), (line, problem) = min(feed.flaws.first.items(), key=lambda flaw: flaw[0][1] != "skipped")
        raise feed.error(table, line, f"{problem}. Only {len(usable):,} of the {len(listed):,} trips can be read")
    return usable


def _read_routes(feed: Feed, agencies: dict[str, str]) -> dict[str, Route]:
    routes: dict[str, Route] = {}
    with feed.table("routes", "route_id route_type", "agency_id route_short_name route_long_name") as rows:
        for route_id, kind, agency_id, short_name, long_name in rows:
            with rows.skipping:
                require_new(routes, route_id, "route_id")
                agency = agencies.get(agency_id, next(iter(agencies.values())))
                mode = mode_of(parse(int, kind, "route_type"))
                routes[route_id] = Route(route_id, short_name or long_name, agency, mode)
    return routes


def _read_calls(feed: Feed, trips: dict[str, FeedTrip], stops: dict[str, int]) -> None:
    stop_ids = KnownValues("stop_id", {stop: stop for stop in stops})  # One string a stop, and not one a row.
    calls = KnownValues("trip_id", {trip_id: trip.calls for trip_id, trip in trips.items()})
    boards, alights = KnownValues("pickup_type", _ALLOWED), KnownValues("drop_off_type", _ALLOWED)
    required = "trip_id stop_sequence stop_id arrival_time departure_time"
    with feed.table("stop_times", required, "pickup_type drop_off_type start_pickup_drop_off_window") as rows:
        for trip_id, sequence, stop_id, arrival, departure, pickup, drop_off, on_demand in rows:
            if on_demand:
                continue
            try:
                call = (
                    _sequence(sequence),
                    rows.line,
                    stop_ids[stop_id],
                    _seconds(arrival or departure) if arrival or departure else _UNTIMED,
                    _seconds(departure or arrival) if arrival or departure else _UNTIMED,
                    boards[pickup],
                    alights[drop_off],
                )
                calls[trip_id].append(tuple.__new__(Call, call))
            except BadValue as error:
                rows.skip(str(error))


def _in_order(feed: Feed, trip: FeedTrip) -> list[Call]:
    """The calls in order, with those that have no time spread evenly between the others. None if time runs back."""

    def flaw(call: Call, problem: str, done: str = "skipped") -> None:
        feed.flaws.add("stop_times", call.line, f"trip {trip.id!r} {problem}", done)

    if _is_in_order(trip.calls):
        return trip.calls
    calls: list[Call] = []
    timed: list[int] = []
    for call in sorted(trip.calls):
        if calls and call.sequence == calls[-1].sequence:
            flaw(call, f"has stop_sequence {call.sequence} twice")
            continue
        if call.arrival != _UNTIMED:
            left = calls[timed[-1]].departure if timed else 0
            if not left <= call.arrival <= call.departure:
                arrival = _past_midnight(call.arrival, left)
                call = call._replace(arrival=arrival, departure=_past_midnight(call.departure, arrival))
                if not left <= call.arrival <= call.departure:
                    flaw(call, "runs back in time, and is left out")
                    return []
                flaw(call, "starts again from 00:00, where GTFS goes on to 24:00", "mended")
            timed.append(len(calls))
        calls.append(call)
    for before, after in pairwise(timed):
        start, end = calls[before].departure, calls[after].arrival
        for index in range(before + 1, after):
            time = start + (end - start) * (index - before) // (after - before)
            calls[index] = calls[index]._replace(arrival=time, departure=time)
    for call in calls:
        if call.arrival == _UNTIMED:
            flaw(call, "needs a time at its first and last stops")
    return [call for call in calls if call.arrival != _UNTIMED]


def _is_in_order(calls: list[Call]) -> bool:
    previous = left = 0
    for sequence, _, _, arrival, departure, _, _ in calls:
        if not (previous <= sequence and left <= arrival <= departure):
            return False
        previous, left = sequence + 1, departure
    return True


def _past_midnight(time: int, previous: int) -> int:
    return time + DAY if previous - time > DAY // 2 else time


def _read_frequencies(feed: Feed, trips: dict[str, FeedTrip]) -> None:
    calls = 0
    templates = set()
    with feed.table("frequencies", "trip_id start_time end_time headway_secs", needed=False) as rows:
        for trip_id, start, end, headway in rows:
            with rows.skipping:
                trip = look_up(trips, trip_id, "trip_id")
                templates.add(trip_id)
                if parse(int, headway, "headway_secs") <= 0:
                    raise BadValue(f"invalid headway_secs {headway!r}")
                first, last = _seconds(start), _past_midnight(_seconds(end), _seconds(start))
                if last < first:
                    raise BadValue(f"end_time {end!r} is before start_time {start!r}")
                if (starts := range(first, last, int(headway))) not in trip.repeats:
                    trip.repeats.append(starts)
                    calls += len(starts) * len(trip.calls)
            if calls > MAX_REPEATED_CALLS:
                raise BadValue(f"the frequencies make more than the limit of {MAX_REPEATED_CALLS:,} stop times")
    for trip_id in templates:
        if not trips[trip_id].repeats:  # Its own times are only a model.
            trips[trip_id].calls.clear()


@lru_cache(2**10)
def _sequence(text: str) -> int:
    return parse(int, text, "stop_sequence")


@lru_cache(2**17)
def _seconds(text: str) -> int:
    if not (match := _TIME.fullmatch(text)):
        raise BadValue(f"invalid time {text!r}, expected HH:MM:SS")
    seconds = int(match[1]) * 3600 + int(match[2]) * 60 + int(match[3] or 0)
    if seconds > MAX_TIME:
        raise BadValue(f"time {text!r} is past the limit of {MAX_TIME // 3600} hours")
    return seconds
