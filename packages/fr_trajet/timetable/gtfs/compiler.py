"""Merge feeds into one `Schedule`."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate, chain
from operator import attrgetter, sub
from typing import Any, NamedTuple

import numpy as np

from ..brands import ride_bits
from ..errors import FeedError
from ..loading.feed import Feed, Flaws
from ..schedule import DAY, Ints, Schedule
from .calendars import Service, read_declared_days, read_services
from .landmarks import landmark_times
from .links import city_links
from .stops import Stations, time_zone
from .traffic import daily_calls
from .transfers import Transfers
from .trips import FeedTrip, read_trips


class Pattern(NamedTuple):
    nodes: tuple[int, ...]
    boards: tuple[bool, ...]
    alights: tuple[bool, ...]
    brands: int


@contextmanager
def _collector_paused() -> Iterator[None]:
    """It would walk the million rows again and again, and find nothing to free."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_collector_paused()
def compile_feeds(feeds: Sequence[Feed], needed: int) -> Schedule:
    """Only the first `needed` feeds bound the days."""
    stations = Stations()
    transfers = Transfers(stations)
    zones: list[str] = []
    services: list[Service] = []
    parts: list[tuple[dict[str, int], dict[str, FeedTrip]]] = []
    feed_days, declared_days = [], []
    for number, feed in enumerate(feeds):
        feed.flaws = Flaws()
        agencies, zone = _read_agencies(feed)
        stops = stations.read(feed, number + 1, zone)
        zones.append(zone)
        own_services = read_services(feed, number)
        service_numbers = {service_id: n for n, service_id in enumerate(own_services, len(services))}
        services += own_services.values()
        trips = read_trips(feed, agencies, service_numbers, stops)
        transfers.read(feed, number, stops, trips)
        parts.append((stops, trips))
        declared_days.append(read_declared_days(feed))
        feed_days.append(_days(feed, trips, services, declared_days[-1]))

    patterns: dict[Pattern, int] = {}
    runs = []
    hops: set[tuple[int, int, int]] = set()
    for number, (stops, trips) in enumerate(parts):
        for trip in trips.values():
            *_, arrivals, departures, boards, alights = zip(*trip.calls, strict=True)
            nodes = transfers.nodes_of(trip, number, stops)
            pattern = patterns.setdefault(Pattern(nodes, boards, alights, ride_bits(*trip.ride())), len(patterns))
            runs += [(pattern, shift, trip) for shift in trip.shifts()]
            hops.update(zip(nodes, nodes[1:], map(sub, arrivals[1:], departures), strict=False))
    runs.sort(key=lambda run: (run[0], run[1] + run[2].calls[0].departure))

    first_day, last_day = _common_days(feed_days[:needed], declared_days[:needed])
    served = sorted({node.station for node in transfers.nodes})
    changes = _table(list(transfers.changes(city_links(stations, served))), 4)
    exceptions = [(day, n, on) for n, service in enumerate(services) for day, on in service.exceptions.items()]
    all_calls, main_calls = daily_calls(stations, parts, services, feed_days)
    return Schedule(
        first_day=first_day,
        last_day=last_day,
        feed_days=feed_days,
        feed_flaws=[feed.flaws.report() for feed in feeds],
        zones=zones,
        station_ids=stations.codes,
        station_names=[stop.name for stop in stations.stops],
        station_zones=[stop.zone for stop in stations.stops],
        station_positions=np.array([stop.position for stop in stations.stops]),
        station_calls=all_calls,
        station_main_calls=main_calls,
        stop_stations=stations.by_stop_id | stations.ids,
        node_stations=_ints([node.station for node in transfers.nodes]),
        node_entries=np.array(transfers.entries()),
        node_exits=np.array(transfers.exits()),
        pattern_starts=_ints([0, *accumulate(len(pattern.nodes) for pattern in patterns)]),
        pattern_brands=_ints([pattern.brands for pattern in patterns]),
        call_nodes=_ints([node for pattern in patterns for node in pattern.nodes]),
        call_boards=np.array([flag for pattern in patterns for flag in pattern.boards]),
        call_alights=np.array([flag for pattern in patterns for flag in pattern.alights]),
        trip_patterns=_ints([pattern for pattern, _, _ in runs]),
        trip_services=_ints([trip.service for _, _, trip in runs]),
        trip_starts=_ints([0, *accumulate(len(trip.calls) for _, _, trip in runs)]),
        trip_labels=[trip.label() for _, _, trip in runs],
        arrivals=_times(runs, "arrival"),
        departures=_times(runs, "departure"),
        services=_table([(service.zone, service.weekdays, service.first, service.last) for service in services], 4),
        exceptions=_table(sorted(exceptions), 3),
        changes=changes,
        landmarks=landmark_times(len(transfers.nodes), np.vstack([_table(list(hops), 3), changes[:, :3]])),
    )


def _read_agencies(feed: Feed) -> tuple[dict[str, str], str]:
    """The agencies' names, and the time zone that the specification makes them share."""
    with feed.table("agency", "agency_timezone", "agency_id agency_name") as rows:
        agencies = [(agency_id, name, time_zone(zone)) for zone, agency_id, name in rows]
    if not agencies:
        raise feed.error("agency", 2, "an agency is needed, for its time zone")
    return {agency_id: name for agency_id, name, _ in agencies}, agencies[0][2]


def _days(feed: Feed, trips: dict[str, FeedTrip], services: list[Service], declared: tuple[int, int]) -> list[int]:
    """The first and last day on which a vehicle moves, within the period that the feed declares."""
    spans = [service.span() for service in services]
    days = []
    for trip in trips.values():
        if span := spans[trip.service]:
            days += [span[0], span[1] + (trip.calls[-1].arrival + max(trip.shifts())) // DAY]
    if not days or min(days) > declared[1] or max(days) < declared[0]:
        flaws = "".join(f" We {flaw}." for flaw in feed.flaws.report()[:1])
        raise FeedError(f"{feed.path}: no trip of trips.txt has both stop times and a day of service.{flaws}")
    return [max(min(days), declared[0]), min(max(days), declared[1])]


def _common_days(feed_days: list[list[int]], declared_days: list[tuple[int, int]]) -> tuple[int, int]:
    """Past the declared end of one feed, the others would give slow journeys as if they were the best."""
    first, last = min(days[0] for days in feed_days), max(days[1] for days in feed_days)
    common = max(first, *(days[0] for days in declared_days)), min(last, *(days[1] for days in declared_days))
    return common if common[0] <= common[1] else (first, last)


def _times(runs: list[tuple[int, int, FeedTrip]], which: str) -> Ints:
    calls = [trip.calls for _, _, trip in runs]
    times = np.fromiter(map(attrgetter(which), chain.from_iterable(calls)), np.int32)
    return times + np.repeat(_ints([shift for _, shift, _ in runs]), list(map(len, calls)))


def _ints(values: list[Any]) -> Ints:
    return np.array(values, np.int32)


def _table(rows: list[Any], width: int) -> Ints:
    """Stored by column, which is how it is read."""
    return np.asfortranarray(_ints(rows).reshape(-1, width))
