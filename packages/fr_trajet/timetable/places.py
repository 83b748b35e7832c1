"""Match the places of a trip, and the codes of a search, with the stations of a timetable."""

from collections import defaultdict
from dataclasses import replace
from functools import cached_property

import numpy as np

from ..gazetteer.distances import distances_km
from ..results import Place, Station
from ..text.folding import fold
from .errors import UnknownStationError
from .schedule import Schedule

MAX_NEAREST_KM = 60.0
MAX_NAMESAKE_KM = 3.0
SAME_STATION_KM = 0.3
MAX_STAND_INS = 8


class StationIndex:
    def __init__(self, schedule: Schedule) -> None:
        self._schedule, self.station = schedule, schedule.station
        self._served = np.zeros(len(schedule.station_ids), np.bool_)
        self._served[schedule.node_stations[schedule.call_nodes]] = True

    def served(self) -> list[Station]:
        return list(map(self.station, np.flatnonzero(self._served).tolist()))

    def by_code(self, code: str) -> int:
        try:
            return self._schedule.stop_stations[str(code)]
        except KeyError:
            raise UnknownStationError(f"The timetable has no station with the UIC code or stop_id {code!r}.") from None

    def own(self, place: Place) -> frozenset[int]:
        """The stations of the place itself at which something calls, whether or not the gazetteer has their code."""
        listed = self.listed(place)
        if (listed and place.station) or place.latitude is None or place.longitude is None:
            return listed
        km = distances_km(self._schedule.station_positions, place.latitude, place.longitude)
        names, name = self._schedule.station_names, f"{fold(place.name)} "
        return listed.union(
            station
            for station in np.flatnonzero(self._served & (km <= MAX_NAMESAKE_KM)).tolist()
            if f"{fold(names[station])} ".startswith(name) or (place.station and km[station] <= SAME_STATION_KM)
        )

    def listed(self, place: Place) -> frozenset[int]:
        """Those of `own` that the place gives by their code."""
        return frozenset(station for station, km in self._distances(place).items() if not km)

    def nearest(self, place: Place) -> dict[int, float]:
        """A few served stations near the place, and their distance, from the nearest."""
        found = self._distances(place)
        if place.latitude is not None and place.longitude is not None:
            km = distances_km(self._schedule.station_positions, place.latitude, place.longitude)
            near = np.flatnonzero(self._served & (km <= MAX_NEAREST_KM))
            near = near[np.argsort(km[near], kind="stable")[:MAX_STAND_INS]]
            found = {int(station): max(round(float(km[station]), 1), 0.1) for station in near} | found
        return dict(sorted(found.items(), key=lambda pair: pair[1]))

    def locate(self, place: Place) -> Place:
        """Resolve a place whose text is the name of a station, unless the timetable serves another of that name."""
        if place.status == "resolved" or not (stations := self._by_name.get(fold(place.text))):
            return place
        positions = self._schedule.station_positions[stations]
        latitude, longitude = positions[0].tolist()
        if (distances_km(positions, latitude, longitude) > MAX_NAMESAKE_KM).any():
            return place
        found = Place(place.text, place.start, place.end)
        if not np.isnan(latitude + longitude):
            found = replace(found, latitude=latitude, longitude=longitude)
        for reading in reversed((place, *place.candidates)):
            if self.own(reading).intersection(stations):  # This reading knows the station's town.
                found = replace(reading, text=place.text, start=place.start, end=place.end, candidates=())
            elif self.own(reading) and place.status == "ambiguous":
                return place
        listed = tuple(map(self.station, stations))
        return replace(found, status="resolved", station=listed[0].name, stations=listed)

    def _distances(self, place: Place) -> dict[int, float]:
        known = self._schedule.stop_stations
        listed = {known[station.uic]: station.distance_km for station in place.stations if station.uic in known}
        return {station: km for station, km in listed.items() if self._served[station]}

    @cached_property
    def _by_name(self) -> dict[str, list[int]]:
        stations = defaultdict(list)
        for station in np.flatnonzero(self._served).tolist():
            stations[fold(self._schedule.station_names[station])].append(station)
        return stations
