"""Read our own tables of airports, resorts, stadiums and the like, and check each row against the sources."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import cast, get_args

from fr_trajet.errors import TrajetError
from fr_trajet.files.decoding import read_text
from fr_trajet.gazetteer.distances import distance_km
from fr_trajet.gazetteer.entries import Entry
from fr_trajet.gazetteer.resolver import MAX_KM_TO_SITES_STATION
from fr_trajet.results import PlaceKind
from fr_trajet.text.folding import fold
from fr_trajet.text.french import with_preposition

from .france import France

# About a kilometre: a resort or a stadium may lie across a boundary.
MAX_DEGREES_FROM_COMMUNE = 0.01
MAX_KM_TO_STATION, MAX_KM_FROM_AIRPORT_TO_TOWN = 90, 60


class Sites:
    def __init__(self, france: France, entries: Mapping[str, Entry], airports: Mapping[str, Mapping[str, str]]) -> None:
        self._france, self._entries, self._airports = france, entries, airports
        self._stations: dict[str, list[list[Entry]]] = defaultdict(list)
        """What a name in the last column may stand for: one station, or all those of a town."""
        of_town = defaultdict(list)
        for entry in entries.values():
            if entry.is_boarded:
                self._stations[fold(entry.name)].append([entry])
            if entry.kind == "station":
                of_town[entry.parent or ""].append(entry)
        for town, stations in of_town.items():
            if entries[town].country != "FR" or entries[town].name == "Paris":
                self._stations[fold(entries[town].name)].insert(0, stations)
        self._abroad = {each.name: each for each in entries.values() if each.kind == "town" and each.country != "FR"}

    def read(self, lists: Path) -> list[Entry]:
        """New entries, and towns to put in the place of those with their id. Every bad row is reported at once."""
        found, faults = [], []
        readers: dict[str, Callable[..., Entry]] = {"sites.txt": self._site, "airports.txt": self._airport}
        for file, read_row in readers.items():
            for section, cells in _rows(lists / file):
                try:
                    found.append(read_row(*section, *cells))
                except TrajetError as error:
                    faults.append(f"{file}: {cells[0]}: {error}")
        if faults:
            raise TrajetError("\n".join(faults))
        return found

    def _site(self, kind: str, names: str, commune: str, position: str, stations: str) -> Entry:
        if kind not in get_args(PlaceKind):
            raise TrajetError(f"{kind!r} is no kind of place.")
        name, *aliases = _items(names)
        latitude, longitude = map(float, position.split())
        site = Entry(f"site:{fold(name).replace(' ', '-')}", "site", name, latitude=latitude, longitude=longitude)
        around = self._france.towns_around(site, MAX_DEGREES_FROM_COMMUNE)
        town = next((town for town in around if fold(town.name) == fold(commune or name)), None)
        if town is None:
            raise TrajetError(f"{position} is not in {commune or name}, but near {[town.name for town in around]}.")
        entry = site._replace(parent=town.id) if commune else self._entries[town.id]
        served_by = tuple(station.id for station in self._serving(site, stations))
        return entry._replace(aliases=(*entry.aliases, *aliases), category=cast(PlaceKind, kind), served_by=served_by)

    def _airport(self, code: str, towns: str, names: str, stations: str) -> Entry:
        record, called = self._airports[code], _items(towns)
        forms = [
            form
            for town in called
            for form in (f"Aéroport {with_preposition('de', town)}", f"Aéroport {town}", f"{town} Aéroport")
        ]
        latitude, longitude = round(float(record["lat"]), 3), round(float(record["lon"]), 3)
        name = forms[0]
        airport = Entry(f"iata:{code}", "site", name, latitude=latitude, longitude=longitude, category="airport")
        serving = list(self._serving(airport, stations))
        if record["country"] != "FR":
            town = next(filter(None, map(self._abroad.get, called)), None)
        elif serving and distance_km(airport, serving[0]) <= MAX_KM_TO_SITES_STATION:
            town = self._entries[serving[0].parent or ""]
        else:
            town = self._france.home_of(airport)
        if town is None or distance_km(town, airport) > MAX_KM_FROM_AIRPORT_TO_TOWN:
            raise TrajetError(f"{record['name']} is near no such town.")
        aliases = tuple(alias for alias in [*forms, *_items(names)] if alias != name)
        return airport._replace(parent=town.id, aliases=aliases, served_by=tuple(each.id for each in serving))

    def _serving(self, site: Entry, names: str) -> Iterator[Entry]:
        for name in _items(names):
            near = [each for each in self._stations[fold(name)] if distance_km(site, each[0]) <= MAX_KM_TO_STATION]
            if not near:
                raise TrajetError(f"no station named {name!r} lies within {MAX_KM_TO_STATION} km.")
            yield from near[0]


def _rows(path: Path) -> Iterator[tuple[list[str], list[str]]]:
    """The title of each row's section, if the file has sections, and its cells."""
    section: list[str] = []
    for line in map(str.strip, read_text(path).splitlines()):
        if line.startswith("["):
            section = [line.strip("[]")]
        elif line and not line.startswith("#"):
            yield section, [cell.strip() for cell in line.split(";")]


def _items(cell: str) -> list[str]:
    return [item.strip() for item in cell.split("|") if item.strip()]
