"""The places of a trip in travel order, the stations that serve them, and what to say of those that are used."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from ...gazetteer.distances import distances_km
from ...results import Place
from ...text.french import with_preposition
from ..brands import MAIN_LINE, ride_bits
from ..journeys import Journey, JourneyNote, NearestStation
from ..offers import NoJourney
from ..places.stations import Access, StationIndex
from ..routing.query import Query, SearchOptions
from ..schedule import Floats
from . import reasons

# SNCF's main feed lacks the suburban trains around Paris, and would join two suburbs by way of Tours.
PARIS_CENTRE = 48.857, 2.352
SUBURBS_KM = 55
DETOUR_FACTOR, DETOUR_KM = 1.5, 20
_PREPOSITIONS = {"Départ": "de", "Passage": "par", "Arrivée": "à"}


class Itinerary:
    def __init__(
        self, index: StationIndex, places: Sequence[Place], avoid: Sequence[Place], wide: bool = False
    ) -> None:
        self._index, self.places = index, places
        self._avoided = frozenset(station for place in avoid for station in index.own(place))
        self._access = [self._without_avoided(index.access(place, wide=wide)) for place in places]
        self.has_stand_in = self._access[0].stands_in or self._access[-1].stands_in

    def obstacle(self) -> NoJourney | None:
        """Why no day would give a journey, if the places alone tell."""
        for place, access in zip(self.places, self._access, strict=True):
            if not access.handicaps:
                return reasons.not_covered(place, self._index.nearest(place))
        first, last = _best(self._access[0]), _best(self._access[-1])
        if first == last and (self.has_stand_in or len(self._access[0].handicaps | self._access[-1].handicaps) == 1):
            return reasons.same_station(self._index.station(min(first)), self.places[0], self.places[-1])
        return None

    def query(self, options: SearchOptions) -> Query:
        return Query(
            origins=self._access[0].handicaps,
            destinations=self._access[-1].handicaps,
            via=tuple(_best(stop) if stop.stands_in else frozenset(stop.handicaps) for stop in self._access[1:-1]),
            avoid=self._avoided,
            options=options,
        )

    def is_sensible(self, journey: Journey) -> bool:
        """False for a long way round between two places that a suburban train would join."""
        if len(self.places) > 2 or len(journey.legs) == 1:
            return True
        points = self._points(journey)
        if not (distances_km(points[[0, -1]], *PARIS_CENTRE) <= SUBURBS_KM).all():
            return True
        if any(ride_bits(ride.mode, ride.brand or "") & MAIN_LINE for ride in journey.rides):
            return False
        return not self.km(journey) > DETOUR_FACTOR * distances_km(points[:1], *points[-1])[0] + DETOUR_KM

    def km(self, journey: Journey) -> float:
        """As the crow flies, leg by leg. NaN if a station has no position."""
        points = self._points(journey)
        return sum(distances_km(points[[n]], *points[n + 1])[0] for n in range(len(points) - 1))

    def doubles_back(self, journey: Journey) -> Place | None:
        """The end of the trip at which one would also change trains, on account of a via place."""
        if len(self.places) == 2:
            return None
        stops = {station for access in self._access[1:-1] for station in access.handicaps}
        pairs = pairwise(journey.rides)
        changes = {self._index.by_code(at.uic) for before, after in pairs for at in (before.destination, after.origin)}
        ends = (end for end in (0, -1) if not _best(self._access[end]).isdisjoint(changes - stops))
        return next((self.places[end] for end in ends), None)

    def described(self, journey: Journey) -> Journey:
        """With the stations that are not those that the traveller would expect."""
        stand_ins, notes = [], []
        for place, access, used, role in self._used(journey):
            station, km = self._index.station(used), access.km.get(used)
            if access.stands_in and km:
                stand_ins.append(NearestStation(place.name, station.name, station.uic, km))
            link = _PREPOSITIONS[role]
            if km:
                where = f"à {max(km, 1):.0f} km {with_preposition('de', place.name)}"
            elif access.handicaps[used]:
                main = next(station for station, seconds in access.handicaps.items() if not seconds)
                where = f"et non {with_preposition(link, self._index.station(main).name)}"
            else:
                continue
            notes.append(JourneyNote("other_station", f"{role} {with_preposition(link, station.name)}, {where}."))
        if end := self.doubles_back(journey):
            notes.append(JourneyNote("other_station", f"Ce trajet passe deux fois {with_preposition('à', end.name)}."))
        return replace(journey, nearest_stations=tuple(stand_ins), notes=(*journey.notes, *notes))

    def _points(self, journey: Journey) -> Floats:
        stops = [journey.legs[0].origin, *(leg.destination for leg in journey.legs)]
        return np.array([self._index.position(self._index.by_code(stop.uic)) for stop in stops])

    def _used(self, journey: Journey) -> Iterator[tuple[Place, Access, int, str]]:
        yield self.places[0], self._access[0], self._index.by_code(journey.legs[0].origin.uic), "Départ"
        for place, access in zip(self.places[1:-1], self._access[1:-1], strict=True):
            if access.stands_in:
                yield place, access, min(_best(access)), "Passage"
        yield self.places[-1], self._access[-1], self._index.by_code(journey.legs[-1].destination.uic), "Arrivée"

    def _without_avoided(self, access: Access) -> Access:
        if not (left := {n: seconds for n, seconds in access.handicaps.items() if n not in self._avoided}):
            return access  # The search will find no train, which is truer than saying that we lack the place.
        return access._replace(handicaps={n: seconds - min(left.values()) for n, seconds in left.items()})


def _best(access: Access) -> frozenset[int]:
    return frozenset(station for station, seconds in access.handicaps.items() if not seconds)
