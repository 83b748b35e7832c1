"""Let a timetable add its own stops to the gazetteer's, so that any name on its board can be typed back."""

import re
from collections import defaultdict
from dataclasses import replace

import numpy as np

from ..gazetteer import Gazetteer
from ..gazetteer.distances import distance_km
from ..gazetteer.names import ARTICLE, key_of
from ..results import Place
from ..text.folding import fold
from ..trips.questions import AnyTrip, readings, review, with_each_place
from .spans import with_whole_names
from .stations import MAX_NAMESAKE_KM, MAX_TOWN_KM, StationIndex

# A namesake with no station at all is still worth a question from this size up.
MIN_RIVAL_POPULATION = 2_000
_GARE_DE = re.compile(r"^gare d[e]? ")


class Locator:
    def __init__(self, stations: StationIndex) -> None:
        self._stations = stations
        self._by_name: dict[str, list[int]] = defaultdict(list)
        for station in stations.served():
            self._by_name[_key(stations.station(station).name)].append(station)

    def __call__(self, trip: AnyTrip) -> AnyTrip:
        located = with_each_place(with_whole_names(trip, self._by_name), self._settle)
        return review(replace(located, parts=tuple(map(self, trip.parts))) if trip.parts else located)

    def _settle(self, place: Place) -> Place:
        """A stop's exact name comes before a correction of it, and before a village with no station."""
        if not (stations := self._by_name.get(key := _key(place.text))):
            return place
        known = readings(place)
        stops = [self._as_stop(place, group, known) for group in self._groups(stations)]
        if place.status == "resolved":
            if same := [stop for stop, reading in stops if reading is known[0]]:
                return replace(same[0], candidates=place.candidates)
            # With no candidate left, the traveller has chosen it.
            if _goes_by(place, key) and (not place.candidates or self._stations.own(place)):
                return place
        taken = [reading for _, reading in stops]
        # A resolver that knew of the stop has weighed it against the other readings.
        was_weighed = place.status == "ambiguous" and None not in taken
        others = [each for each in known if each not in taken and (was_weighed or _goes_by(each, key))]
        rivals = list(filter(_is_serious, others))
        if place.status == "resolved" and _goes_by(place, key) and known[0] not in rivals:
            rivals.insert(0, known[0])
        best, *others = [stop for stop, _ in stops] + rivals
        if was_weighed and others:
            return place
        return replace(best, status="ambiguous", candidates=tuple(others)) if others else best

    def _groups(self, stations: list[int]) -> list[list[int]]:
        """Stops of one name that are close together are one place."""
        groups: list[list[int]] = []
        for station in stations:
            here = self._bare(station)
            near = (group for group in groups if distance_km(self._bare(group[0]), here) <= MAX_NAMESAKE_KM)
            if (group := next(near, None)) is None:
                groups.append(group := [])
            group.append(station)
        return groups

    def _bare(self, station: int) -> Place:
        stop, position = self._stations.station(station), self._stations.position(station)
        latitude, longitude = (None, None) if np.isnan(position).any() else position.tolist()
        return Place(stop.name, 0, 0, "resolved", f"stop:{stop.uic}", latitude=latitude, longitude=longitude)

    def _as_stop(self, place: Place, group: list[int], known: tuple[Place, ...]) -> tuple[Place, Place | None]:
        """The place that these stops are, and the reading that knows their town, if one does."""
        bare, listed = self._bare(group[0]), tuple(map(self._stations.station, group))
        span = {"text": place.text, "start": place.start, "end": place.end}
        stop = replace(bare, station=listed[0].name, stations=listed, kind="station", **span)  # type: ignore[arg-type]
        key = _key(place.text)
        for reading in known:
            own = self._stations.own(reading)
            owns = not set(own).isdisjoint(group)
            if owns and (reading.station or _key(reading.name) == key or len(own) == 1):
                return replace(reading, **span), reading  # type: ignore[arg-type]
            if not owns and distance_km(reading, bare) > MAX_TOWN_KM:
                continue
            if _key(reading.name) == key and not reading.station:
                return replace(reading, stations=(*listed, *reading.stations)), reading
            if owns or _key(reading.town or reading.name) in key or _key(reading.name) == key:
                town = {name: getattr(reading, name) for name in ("town", "insee", "department", "country")}
                return replace(stop, **town), reading
        return stop, None


def _key(name: str) -> str:
    return _GARE_DE.sub("", fold(name))


def _goes_by(place: Place, key: str) -> bool:
    """Whether this is one of its names or the start of one, and no correction."""
    bare = ARTICLE.sub("", key)
    if any(f"{ARTICLE.sub('', _key(name))} ".startswith(f"{bare} ") for name in (place.name, place.town or "")):
        return True
    return any(row.entry.id == place.id for row, _ in Gazetteer.default().named(key_of(key)))


def _is_serious(rival: Place) -> bool:
    """A feed that lacks a namesake does not rule it out: one may go there by a line that we have not loaded."""
    if rival.country not in (None, "FR") or rival.site or any(not station.distance_km for station in rival.stations):
        return True
    rows = Gazetteer.default().named(key_of(fold(rival.town or "")))
    return any(row.entry.id == rival.id and row.entry.population >= MIN_RIVAL_POPULATION for row, _ in rows)
