"""Let a timetable add its own stops to the gazetteer's, so that any name on its board can be typed back."""

import re
from collections import defaultdict
from dataclasses import replace
from functools import partial

import numpy as np

from ...gazetteer import Gazetteer
from ...gazetteer.distances import distance_km
from ...gazetteer.names import ARTICLE, Match, key_of
from ...gazetteer.resolver import Resolver
from ...gazetteer.spots import STATION_OF
from ...gazetteer.table import Row
from ...results import Place
from ...text.folding import fold
from ...trips.questions import MAX_CHOICES, AnyTrip, readings, review, with_each_place
from .spans import with_whole_names
from .stations import MAX_NAMESAKE_KM, MAX_TOWN_KM, StationIndex
from .surroundings import with_area

# How large a town must be to be worth a question: a namesake with no station, and a town whose name only starts so.
MIN_NAMESAKE_POPULATION, MIN_SHORTENED_POPULATION = 5_000, 15_000
CITY_POPULATION = 20_000
"""From this size, a town that the timetable serves is never taken for a stop of that name elsewhere."""
SAME_AREA_KM = 15
_GARE_DE = re.compile(f"^{STATION_OF}de? ")


class Locator:
    def __init__(self, stations: StationIndex) -> None:
        self._stations = stations
        self._by_name: dict[str, list[int]] = defaultdict(list)
        for station in stations.served():
            self._by_name[_key(stations.station(station).name)].append(station)

    def __call__(self, trip: AnyTrip) -> AnyTrip:
        located = with_each_place(with_whole_names(trip, self._by_name), partial(self._settle, trip.text))
        return review(replace(located, parts=tuple(map(self, trip.parts))) if trip.parts else located)

    def _settle(self, text: str, place: Place) -> Place:
        """A stop's exact name comes before a correction of it, and before a village with no station."""
        if not (stations := self._by_name.get(key := _key(place.text))):
            return place
        # Only this method renames a rival, so the question is its own, and stays open until it is answered.
        if place.status == "ambiguous" and any(each.text == _qualified(each) for each in place.candidates):
            return place
        known = readings(place)
        stops = [self._as_stop(place, group, known) for group in self._groups(stations)]
        taken = [reading for _, reading in stops]
        is_resolved = place.status == "resolved"
        if is_resolved and known[0] in taken:
            return replace(stops[taken.index(known[0])][0], candidates=place.candidates)
        first = known[0] if place.status != "unknown" and _goes_by(place, key, loosely=True) else None
        if is_resolved and first and not self._may_be_another(text, place):
            return place
        rivals = [each for each in known if each not in taken and (each is first or _is_rival(each, key))]
        rivals = [each for each in rivals if all(distance_km(each, stop) > SAME_AREA_KM for stop, _ in stops)]
        if rivals == [first] and not is_resolved and not _is_serious(rivals[0]):
            rivals = []
        if (
            place.status == "ambiguous"
            and all(each in known[:MAX_CHOICES] for each in taken)
            and (rivals or len(stops) > 1)
        ):
            return place
        # Once chosen, a rival's text is no longer the stop's name, and it is left alone.
        choices = [stop for stop, _ in stops] + [replace(each, text=_qualified(each)) for each in rivals]
        if len(choices) == 1:
            return choices[0]
        best, *others = map(with_area, choices)
        return replace(best, status="ambiguous", candidates=tuple(others))

    def _may_be_another(self, text: str, place: Place) -> bool:
        """Whether the resolver took this town only for want of the stop: nobody chose it, and it is no city."""
        if text[place.start : place.end] != place.text or (place.department and fold(place.department) in fold(text)):
            return False
        if _population(place) >= CITY_POPULATION and self._stations.own(place):
            return False
        alone = Resolver(Gazetteer.default()).resolve(place.text)
        return (alone.status, alone.id) == ("resolved", place.id)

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
        stop = replace(bare, text=place.text, start=place.start, end=place.end)
        stop = replace(stop, station=listed[0].name, stations=listed, kind="station")
        key = _key(place.text)
        owners = [each for each in known if not set(self._stations.own(each)).isdisjoint(group)]
        neighbours = [each for each in known if distance_km(each, bare) <= MAX_TOWN_KM]
        if bare.latitude is None:  # Its name is all that we have to go by.
            neighbours = [each for each in known[:1] if _key(each.name) == key]
        for reading in owners + neighbours:
            is_named = _key(reading.name) == key
            if reading in owners and (reading.station or is_named):
                return replace(reading, text=place.text, start=place.start, end=place.end), reading
            if is_named and not reading.station:
                return replace(reading, stations=(*reading.stations, *listed)), reading
            stop = replace(stop, department=reading.department, country=reading.country)
            if reading in owners or is_named or _key(reading.town or reading.name) in key:
                return replace(stop, town=reading.town, insee=reading.insee), reading
        return stop, next(iter(neighbours), None)


def _key(name: str) -> str:
    return _GARE_DE.sub("", fold(name))


def _qualified(place: Place) -> str:
    return f"{place.name} ({place.department or place.country})"


def _goes_by(place: Place, key: str, loosely: bool = False) -> bool:
    """Whether this is one of its names, and no correction. `loosely`, the start of one will do."""
    if _key(place.name) == key or not _rows(place, place.name):  # We cannot know the aliases in a user's own list.
        return True
    if loosely and f"{ARTICLE.sub('', _key(place.name))} ".startswith(f"{ARTICLE.sub('', key)} "):
        return True
    # The gazetteer's keys have no spaces, but La Marche is not Lamarche.
    rows = [(row, match) for row, match in _rows(place, key) if match > Match.OFFICIAL or _key(row.entry.name) == key]
    return any(match <= (Match.SHORT if loosely else Match.ALIAS) for _, match in rows)


def _is_rival(place: Place, key: str) -> bool:
    if _goes_by(place, key):
        return _is_serious(place)
    return _goes_by(place, key, loosely=True) and _population(place) >= MIN_SHORTENED_POPULATION


def _is_serious(rival: Place) -> bool:
    """A feed that lacks a namesake does not rule it out: one may go there by a line that we have not loaded."""
    if rival.country not in (None, "FR") or rival.site or any(not station.distance_km for station in rival.stations):
        return True
    return _population(rival) >= MIN_NAMESAKE_POPULATION


def _population(place: Place) -> int:
    return max((row.entry.population for row, _ in _rows(place, place.name)), default=0)


def _rows(place: Place, name: str) -> list[tuple[Row, Match]]:
    """The gazetteer's rows for this place that the name leads to."""
    gazetteer = Gazetteer.default()
    rows = gazetteer.named(key_of(fold(name)))
    return [(row, match) for row, match in rows if place.id in (row.entry.id, row.entry.parent)]
