"""Find the journeys of a window of time. Importing this module imports Numba."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from functools import cache, lru_cache, partial
from typing import cast
from zoneinfo import ZoneInfo

from ..journeys import Journey, Leg, Mode
from ..schedule import DAY, Schedule, timestamp
from .calls import rides_from
from .network import Network, build_changes, build_network
from .query import Brands, Candidate, Handicaps, Query, SearchOptions, Window
from .search import WALK, End, Hop, Path, Search

KEPT_DAYS = 16

SearchAt = Callable[[int], tuple[Search, int]]
"""The search of the day of a start, and the start of the following day."""


class Router:
    def __init__(self, schedule: Schedule) -> None:
        self._schedule = schedule
        self._zone = ZoneInfo(schedule.zones[0])
        self._days = lru_cache(KEPT_DAYS)(partial(_build_networks, schedule))
        self._restricted = lru_cache(KEPT_DAYS)(partial(_restrict, schedule, self._days))
        self._station = cache(schedule.station)
        self._changes = lru_cache(16)(partial(build_changes, schedule))

    def warm_up(self) -> None:
        """Have Numba load or compile all that a search runs."""
        options = SearchOptions(min_change=0, city_links=False, count=1)
        query = Query(origins={0: 0}, destinations={1: 0}, via=(), avoid=frozenset(), options=options)
        start = timestamp(self._schedule.first_day, self._zone.key)
        self.route(query, Window(start, start, False, False))

    def route(self, query: Query, window: Window) -> list[Journey]:
        """Exactly the best journeys, from the earliest arrival or, going backwards, from the latest departure."""
        if not (search_at := self._searches(query, window)):
            return []
        start, end = window.sign * window.start, window.sign * window.end
        paths = _sweep(query, search_at, start, end, window.open_ended)
        if walk := search_at(start)[0].walk(start):
            paths = [path for path in paths if path.arrival - path.departure < walk.arrival - start]
            if query.options.count == 1:
                paths = [path for path in paths if path.arrival <= walk.arrival]
            paths.append(walk)

        best: list[Path] = []
        for path in sorted(paths, key=lambda path: (path.arrival, -path.departure, path.rides)):
            if not any(other.dominates(path) for other in best):
                best.append(path)
        return [self._journey(path, window.backwards) for path in best]

    def profile(self, query: Query, window: Window) -> Iterator[Candidate]:
        """Every journey that no other beats, in or out of the window, once handicaps count; in order of start."""
        if not (search_at := self._searches(query, window)):
            return
        sources, targets = (query.origins, query.destinations)[:: window.sign]
        start, end = window.sign * window.start - max(sources.values()), window.sign * window.end
        known: dict[tuple[int, int], Path] = {}
        empty_days = 0
        while start <= end and not (window.open_ended and empty_days > 1):
            search, next_day = search_at(start)
            paths = list(search.trade_offs(start, query.max_rides, known))
            leaving = [path.departure - sources[path.hops[0].origin] for path in paths]
            empty_days = 0 if paths else empty_days + 1
            # Only its own day's network has all that could beat a path.
            if (first := min(leaving, default=next_day)) >= next_day:
                start = next_day
                continue
            for path, leaves in reversed(list(zip(paths, leaving, strict=True))):
                if leaves == first <= end and (query.via or not _rides_in_vain(path, sources, targets)):
                    handicap = sources[path.hops[0].origin] + targets[path.hops[-1].destination]
                    journey = self._journey(path, window.backwards)
                    yield Candidate(journey, path.departure, path.arrival, handicap, first, path is paths[0])
            start = first + 1

    def link(self, query: Query, window: Window) -> Journey | None:
        """The transfer from one end straight to the other, if there is one."""
        start = window.sign * window.start
        search_at = self._searches(query, window)
        walk = search_at(start)[0].walk(start) if search_at else None
        return self._journey(walk, window.backwards) if walk else None

    def calls(
        self, stations: Sequence[int], window: Window, arriving: bool, brands: Brands, count: int, from_end: bool
    ) -> list[Journey]:
        """The first trains of the window, or the last, that leave these stations or arrive there."""
        found: list[Hop] = []
        end = min(window.end, window.start + (2 if window.open_ended else 7) * DAY)
        first, last = (datetime.fromtimestamp(time, self._zone).toordinal() for time in (window.start, end))
        for day in range(first, last + 1)[:: -1 if from_end else 1]:
            epoch = timestamp(day, self._zone.key)
            bounds = max(window.start, epoch), min(end, timestamp(day + 1, self._zone.key) - 1)
            network = self._networks(day, brands)[arriving]
            found += rides_from(self._schedule, network, stations, epoch, bounds, arriving)
            if len(found) >= count:
                break
        times = [hop.arrival if arriving else hop.departure for hop in found]
        # Trains of the same minute stay together, or the next page would lose one.
        chosen = set(sorted(times, reverse=from_end)[:count])
        rows = sorted((time, hop) for time, hop in zip(times, found, strict=True) if time in chosen)
        return [self._journey(Path((hop,), 1)) for _, hop in rows]

    def _searches(self, query: Query, window: Window) -> SearchAt | None:
        origins, destinations = _apart(query)
        if not origins or not destinations:
            return None
        via = list(query.via)
        while via and origins.keys() <= via[0]:
            del via[0]
        while via and destinations.keys() <= via[-1]:
            del via[-1]
        schedule, options, margin = self._schedule, query.options, round(query.options.city_margin * 60)
        changes = partial(self._changes, round(options.min_change * 60), bool(options.city_links), margin)
        source, target = (
            End(origins, via, query.avoid, changes(False), schedule, schedule.node_entries, margin),
            End(destinations, via[::-1], query.avoid, changes(True), schedule, schedule.node_exits),
        )[:: window.sign]
        if not query.may_double_back:
            source.keep_onward(target)
            target.keep_onward(source)
        return partial(self._search, source, target, window.backwards, query.brands)

    def _networks(self, day: int, brands: Brands) -> tuple[Network, Network]:
        return self._restricted(day, brands) if any(brands) else self._days(day)

    def _search(self, source: End, target: End, backwards: bool, brands: Brands, start: int) -> tuple[Search, int]:
        zone = self._zone.key
        day = datetime.fromtimestamp(-start if backwards else start, self._zone).toordinal()
        if backwards:
            network, mirror = self._networks(day - 1, brands)
            return Search(source, target, mirror, network, -timestamp(day - 1, zone)), 1 - timestamp(day, zone)
        return Search(source, target, *self._networks(day, brands), timestamp(day, zone)), timestamp(day + 1, zone)

    def _journey(self, path: Path, backwards: bool = False) -> Journey:
        path = path.mirrored() if backwards else path
        legs: list[Leg] = []
        zones = self._schedule.station_zones
        for index, (trip, origin, departure, destination, arrival) in enumerate(path.hops):
            if trip == WALK and index:  # Cross town at once, and wait at the other end.
                departure, arrival = path.hops[index - 1].arrival, path.hops[index - 1].arrival + arrival - departure
            here, there = self._station(origin), self._station(destination)
            times = _moment(departure, zones[origin]), _moment(arrival, zones[destination])
            if trip == WALK:
                legs.append(Leg("transfer", here, there, *times))
            else:
                mode, brand, number, trip_id = self._schedule.trip_labels[trip].split("\t", 3)
                wait = int((times[0] - legs[-1].arrival).total_seconds()) // 60 if legs else 0
                legs.append(Leg(cast(Mode, mode), here, there, *times, trip_id, number, brand, wait))
        return Journey.along(tuple(legs))


def _rides_in_vain(path: Path, sources: Handicaps, targets: Handicaps) -> bool:
    """Whether its opening or closing transfer already joins the two ends."""
    ends = path.hops[0], path.hops[-1]
    return any(hop.trip == WALK and hop.origin in sources and hop.destination in targets for hop in ends)


def _apart(query: Query) -> tuple[Handicaps, Handicaps]:
    """A station that both ends have goes to the one that it suits best.

    On a tie, it goes to the one with fewer: from Paris to Paris Montparnasse, the town means its other stations.
    """
    origins, destinations = (
        {station: seconds for station, seconds in end.items() if station not in query.avoid}
        for end in (query.origins, query.destinations)
    )
    tie = len(origins) > len(destinations)
    for station in origins.keys() & destinations.keys():
        del (origins if origins[station] + tie > destinations[station] else destinations)[station]
    return origins, destinations


@lru_cache(2**13)
def _moment(time: int, zone: str) -> datetime:
    """With a fixed offset: Python subtracts two times of one named zone as if its clocks never changed."""
    return datetime.fromisoformat(datetime.fromtimestamp(time, ZoneInfo(zone)).isoformat())


def _sweep(query: Query, search_at: SearchAt, start: int, end: int, open_ended: bool) -> list[Path]:
    """Search again just after each fastest departure."""
    found: list[Path] = []
    departures = 0
    while start <= end and departures < query.options.count:
        search, next_day = search_at(start)
        paths = list(search.trade_offs(start, query.max_rides))
        if not paths and open_ended:
            break
        if paths and paths[0].departure > end and not found:
            # The best journey leaves after the window: settle for one that leaves within it and waits on the way.
            return search.trade_offs_within(start, end, query.max_rides)
        found += [path for path in paths if path.departure <= end]
        departures += bool(paths)
        start = paths[0].departure + 1 if paths else next_day
    return found


def _build_networks(schedule: Schedule, day: int) -> tuple[Network, Network]:
    network = build_network(schedule, day)
    return network, network.mirrored()


def _restrict(
    schedule: Schedule, days: Callable[[int], tuple[Network, Network]], day: int, brands: Brands
) -> tuple[Network, Network]:
    network, mirror = days(day)
    return network.restricted(schedule, brands), mirror.restricted(schedule, brands)
