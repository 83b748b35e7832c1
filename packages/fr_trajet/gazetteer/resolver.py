"""Choose among the readings of the names in a text, with the other end of the trip."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from itertools import product, repeat
from typing import Any

from ..results import Place, Station
from ..text.folding import fold
from .candidates import Finder
from .distances import distance_km
from .entries import Entry
from .ranking import NEIGHBOUR_KM, SAME_TOWN_FACTOR, attraction, ranked, status_of
from .table import Gazetteer, Row
from .weights import CITY, Fit, Reading
from .wording import CACHE_SIZE, Mention, Reader, Wording

MAX_CANDIDATES = 5
# A rival this many times less likely than the best reading is not worth listing.
NEGLIGIBLE = 200
MAX_KM_TO_SITES_STATION = 4
OTHER_END = {"DEPARTURE": "ARRIVAL", "ARRIVAL": "DEPARTURE"}


class Resolver:
    def __init__(self, gazetteer: Gazetteer, margin: float = 8.0) -> None:
        """A name is `resolved` when its best reading is `margin` times as likely as the next."""
        self.gazetteer = gazetteer
        self.margin = margin
        finder = Finder(gazetteer)
        self.areas, self.own_names = finder.areas, finder.own_names
        self._read = Reader(finder, margin)
        self._fields = lru_cache(CACHE_SIZE)(self._place_fields)
        self._station = lru_cache(CACHE_SIZE)(gazetteer.row)

    def __reduce__(self) -> tuple[type["Resolver"], tuple[Gazetteer, float]]:
        return Resolver, (self.gazetteer, self.margin)

    def resolve(self, name: str) -> Place:
        """Resolve a name that stands alone."""
        return self(name, [Mention(0, len(name))])[0]

    def resolve_from(self, other_end: Place, name: str) -> Place | None:
        """Resolve one end of a trip in the light of the other. None if that other is not on this list."""
        (anchor,), (wording,) = (self._read(each, [Mention(0, len(each))]) for each in (other_end.name, name))
        known = [
            each._replace(fit=Fit.CLOSE)
            for each in anchor.readings
            if self._fields(each.row.number)["id"] == other_end.id
        ]
        if not known:
            return None
        return self._decide(name, Mention(0, len(name)), self._seen_from(Wording(known[:1]), wording))

    def resolve_in(self, area: str, name: str) -> tuple[Place, ...]:
        """All that a name stands for in an area ("la Drôme", "dans le 26", "en Autriche"), best first."""
        (wording,) = self._read(name, [Mention(0, len(name))])
        inside = self.areas.within(wording.readings, fold(area)) if fold(area) in self.areas else []
        near = [each for each in inside if each.fit != Fit.FAR and each.row.entry.kind != "elsewhere"]
        return tuple(Place(name, 0, len(name), "resolved", **self._fields(each.row.number)) for each in near)

    def __call__(self, text: str, mentions: Sequence[Mention], taken: Sequence[tuple[int, int]] = ()) -> list[Place]:
        """`taken` are the offsets of the times, counts and prices, in order. No place reads into them."""
        wordings = self._read(text, mentions, taken)
        found = [wording.readings for wording in wordings]
        if len(found) > 1 and max(map(len, found)) > 1:
            found = self._seen_from_other_ends(list(zip(mentions, wordings, strict=True)))
        return list(map(self._decide, repeat(text), mentions, found))

    def _seen_from_other_ends(self, names: Sequence[tuple[Mention, Wording]]) -> list[Sequence[Reading]]:
        opposites: dict[str, list[tuple[Mention, Wording]]] = {}
        for mention, wording in names:
            if mention.label in OTHER_END and status_of(wording.readings, self.margin) != "unknown":
                opposites.setdefault(OTHER_END[mention.label], []).append((mention, wording))
        return [self._seen_from(_nearest(mention, opposites.get(mention.label)), wording) for mention, wording in names]

    def _seen_from(self, other: Wording | None, wording: Wording) -> Sequence[Reading]:
        readings = wording.readings
        if other is None or len(readings) < 2:
            return readings
        if status_of(other.readings, self.margin) != "resolved":
            return self._in_likeliest_pair(readings, other.readings)
        end, first = other.readings[0], readings[0]
        # In "de la gare de Lyon à la gare de Marseille", both may well be towns.
        parallel = bool(wording.lead and other.lead and end.official and end.row.town != first.row.town)
        boost = self.margin if parallel and first.row.entry.kind == "station" and not first.official else 1
        pulled = [each.scaled(attraction(end.row, each) * (1 if each is first else boost)) for each in readings]
        best, *rest = ranked(pulled)
        # Nearness alone does not rule a city out: "de Bordeaux à Bruges".
        if best.row != first.row and pulled[0].weight >= CITY and first.row.entry.kind == "town":
            best = best.doubted(Fit.LOOSE)
        # Nor is a far village sure to be meant over a station of the other end: "de Montpellier à Saint-Roch".
        is_far_village = best.row.weight < CITY and distance_km(end.row.entry, best.row.entry) > NEIGHBOUR_KM
        if is_far_village and any(attraction(end.row, each) == SAME_TOWN_FACTOR for each in rest):
            best = best.doubted(Fit.LOOSE)
        return [best, *rest]

    def _in_likeliest_pair(self, readings: Sequence[Reading], others: Sequence[Reading]) -> Sequence[Reading]:
        """Two doubtful ends improve each other's best guess, but settle nothing."""
        if status_of(readings, self.margin) != "ambiguous":
            return readings
        pairs = product(readings[:MAX_CANDIDATES], others[:MAX_CANDIDATES])
        best, _ = max(pairs, key=lambda pair: pair[0].weight * pair[1].weight * attraction(pair[1].row, pair[0]))
        if best.fit == Fit.FAR or best.row.entry.kind == "elsewhere":
            return readings
        return [best.doubted(Fit.LOOSE), *(each for each in readings if each is not best)]

    def _decide(self, text: str, mention: Mention, readings: Sequence[Reading]) -> Place:
        span = text[mention.start : mention.end], mention.start, mention.end
        status = status_of(readings, self.margin)
        if len(readings) == 1 and status != "unknown":
            return Place(*span, status, **self._fields(readings[0].row.number))
        first = int(status != "unknown")
        candidates = [
            Place(*span, "resolved", **self._fields(each.row.number))
            for each in readings[first : first + MAX_CANDIDATES]
            if each.row.entry.kind != "elsewhere"
            and (each.weight * NEGLIGIBLE >= readings[0].weight or (each.official and status != "resolved"))
            and (each.fit != Fit.FAR or status != "resolved")
        ]
        if status == "unknown":
            return Place(*span, candidates=tuple(candidates))
        return Place(*span, status, candidates=tuple(candidates), **self._fields(readings[0].row.number))

    def _place_fields(self, number: int) -> dict[str, Any]:
        """The fields of a `Place` that do not depend on the text."""
        row = self.gazetteer.row(number)
        entry, town = row.entry, self.gazetteer.town_of(row).entry
        stations = list(map(self._station, row.stations))
        spot = entry if entry.latitude is not None else town
        station = stations[0].entry if entry.is_boarded or _has_own_station(entry, stations) else None
        site = entry if entry.kind == "site" else None
        return {
            "id": (station or site or town).id,
            "town": town.aliases[0] if town.kind == "stop" and town.aliases else town.name,  # "Renens VD"
            "insee": town.code if town.kind == "town" else None,
            "department": self.gazetteer.departments.get(town.department or "", town.department),
            "country": town.country,
            "latitude": spot.latitude,
            "longitude": spot.longitude,
            "station": station and station.name,
            "stations": tuple([_station(each, row, spot, is_own=station is not None) for each in stations]),
            "kind": entry.category or ("station" if station else "district" if entry.kind == "district" else "town"),
            "site": site and site.name,
        }


def _nearest(mention: Mention, others: Sequence[tuple[Mention, Wording]] | None) -> Wording | None:
    """In a text with several journeys, the other end of this one."""
    if not others:
        return None
    after = bisect_left(others, mention.start, key=lambda other: other[0].start)
    around = others[max(after - 1, 0) : after + 1]
    return min(around, key=lambda other: max(other[0].start - mention.end, mention.start - other[0].end))[1]


def _has_own_station(site: Entry, stations: Sequence[Row]) -> bool:
    """Whether it is an airport or a park whose only station is at its door, and is not the main one of a city."""
    if site.category not in {"airport", "park"} or len(stations) != 1:
        return False
    station = stations[0]
    is_citys = station.weight >= CITY and "aeroport" not in fold(station.entry.name)
    return not is_citys and distance_km(site, station.entry) <= MAX_KM_TO_SITES_STATION


def _station(station: Row, of: Row, spot: Entry, *, is_own: bool) -> Station:
    entry = station.entry
    distance = 0.0 if is_own or station.town == of.town else round(distance_km(spot, entry), 1)
    return Station(entry.name, entry.code or entry.id, distance)
