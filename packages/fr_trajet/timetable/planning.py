"""Route between places, choosing the stations that stand in for those where nothing calls."""

import math
from collections.abc import Callable
from dataclasses import replace

from ..results import Place
from .journeys import Journey, Leg, NearestStation
from .places import MAX_NEAREST_KM, StationIndex
from .query import Query, StationSet, Window

Route = tuple[Leg, ...]

MAX_DELAY = 3 * 3600
ALMOST_AS_NEAR_KM = 5.0
WORTHWHILE_SECONDS = 3600


class Itinerary:
    """The places of a trip in travel order, and their stations."""

    def __init__(self, index: StationIndex, places: list[Place], avoid: tuple[Place, ...]) -> None:
        self._index, self.places = index, places
        self.avoided = frozenset[int]().union(*map(index.own, avoid))
        self._own = list(map(index.own, places))
        self._nearby = [
            {} if index.listed(place) else {n: km for n, km in index.nearest(place).items() if n not in self.avoided}
            for place in places
        ]
        self.stations = [own or frozenset(list(near)[:1]) for own, near in zip(self._own, self._nearby, strict=True)]

    def obstacle(self) -> str | None:
        """Why no day would give a journey, if the places alone tell."""
        if not all(self.stations):
            place = self.places[self.stations.index(frozenset())]
            return f"the timetable has no station within {MAX_NEAREST_KM:.0f} km of {place.name}"
        if self.stations[0] == self.stations[-1]:
            name = self._index.station(min(self.stations[0])).name
            return f"{name} is the station for both {self.places[0].name} and {self.places[-1].name}"
        return None

    def journeys(
        self, route: Callable[[Query, Window], list[Route]], window: Window, min_change: float, links: bool, count: int
    ) -> list[Journey]:
        if self.obstacle():
            return []
        query = Query(
            origins=self.stations[0],
            destinations=self.stations[-1],
            via=tuple(self.stations[1:-1]),
            avoid=self.avoided,
            min_change=min_change,
            city_links=links,
            count=count,
            max_delay=MAX_DELAY,
        )
        routes = route(query, window)
        # The nearest stop may see one school bus a week, or only trains that go the other way.
        extra_km = ALMOST_AS_NEAR_KM if routes else math.inf
        origins = query.origins | (self._within(0, extra_km) - query.destinations)
        wider = replace(
            query, origins=origins, destinations=query.destinations | (self._within(-1, extra_km) - origins)
        )
        if wider != query:
            others = route(wider, window)
            if _cost(others, window) + WORTHWHILE_SECONDS <= _cost(routes, window):
                routes = others
        if not routes and not window.open_ended:
            # Nothing in the window: the next trains, or the last that arrive before it.
            return self.journeys(route, window.beyond(), min_change, links, count)
        return [Journey.along(legs, self._stand_ins(legs)) for legs in routes]

    def _within(self, end: int, extra_km: float) -> StationSet:
        near = {} if self._own[end] and extra_km < math.inf else self._nearby[end]
        return frozenset(station for station, km in near.items() if km <= min(near.values()) + extra_km)

    def _stand_ins(self, legs: Route) -> tuple[NearestStation, ...]:
        ends = {0: legs[0].origin.uic, len(self.places) - 1: legs[-1].destination.uic}
        stand_ins = []
        for position, (place, near) in enumerate(zip(self.places, self._nearby, strict=True)):
            used = self._index.by_code(ends[position]) if position in ends else min(self.stations[position])
            if used in near and used not in self._own[position]:
                station = self._index.station(used)
                stand_ins.append(NearestStation(place.name, station.name, station.uic, near[used]))
        return tuple(stand_ins)


def _cost(routes: list[Route], window: Window) -> float:
    times = (-legs[0].departure.timestamp() if window.backwards else legs[-1].arrival.timestamp() for legs in routes)
    return min(times, default=math.inf)
