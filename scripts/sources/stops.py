"""The stations and stops of Europe that are not among our stations, so that none is taken for a misspelling."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from fr_trajet.gazetteer.distances import distance_km
from fr_trajet.gazetteer.entries import Entry
from fr_trajet.gazetteer.spots import is_spot
from fr_trajet.text.folding import fold

from .france import NOT_FOR_TRAVELLERS, France, Record, importance, is_locatable, station_entry

PARIS_REGION = frozenset({"77", "78", "91", "92", "93", "94", "95"})
MAX_KM_TO_TOWN = 15
MAX_KM_BETWEEN_TWINS = 3
MAX_DEGREES_TO_NAMESAKE = 0.05
# The source gives few Swiss stations a UIC code, but the Swiss railways' own number for a station is that code.
SWISS_STATION = re.compile(r"85(?:0\d|1[6-8])\d{3}")
# What a station's name adds to its town's: a canton, or a word for "main station".
SUFFIX = re.compile(r"[ -](?:[A-Z]{2}|Hbf|Bahnhof|Centra[a-z]+|St\.|hl\.n\.)$")


def french_stops(france: France, records: Sequence[Record], listed: Mapping[str, Entry]) -> Iterator[Entry]:
    """Coach stops, and the stations of the RER and the Transilien."""
    records = [record for record in records if record["country"] == "FR" and is_locatable(record)]
    for stop, record in _unlisted(records, listed):
        if home := _town_named_alike(france, stop) or france.home_of(stop):
            name, town = fold(stop.name), fold(home.name)
            has_code = "uic8_sncf" in record and not NOT_FOR_TRAVELLERS.search(name)
            is_suburban = has_code and home.department in PARIS_REGION
            # "Uzerche Ville" and "Guchen Église" are better read as their towns.
            if is_suburban or not (name == town or _ends_in_spot(name, town if has_code else None)):
                yield stop._replace(parent=home.id, code=stop.code if has_code else None)


def _town_named_alike(france: France, stop: Entry) -> Entry | None:
    """The source places many stops roughly, and Longeau is in Longeau-Percey wherever it puts it."""
    name = f"{fold(stop.name)} "
    around = {f"{fold(town.name)} ": town for town in france.towns_around(stop, MAX_DEGREES_TO_NAMESAKE)}
    alike = [other for other in around if other.startswith(name) or name.startswith(other)]
    return around[max(alike, key=lambda other: (other == name, len(other)))] if alike else None


def with_suburban_stations(entries: Mapping[str, Entry]) -> Iterator[Entry]:
    """The towns around Paris that have stops, with those as their stations if they have no other."""
    stops = defaultdict(list)
    for entry in entries.values():
        if entry.kind == "stop" and entry.code and entry.parent and entries[entry.parent].department in PARIS_REGION:
            stops[entry.parent].append(entry.id)
    return (entries[town]._replace(served_by=tuple(ids)) for town, ids in stops.items())


def foreign_stops(records: Sequence[Record], listed: Mapping[str, Entry]) -> Iterator[Entry]:
    towns: dict[str | None, list[tuple[str, Entry]]] = defaultdict(list)
    for town in listed.values():
        if town.kind == "town" and town.country != "FR":
            towns[town.country] += [(f"{fold(name)} ", town) for name in (town.name, *town.aliases)]
    coded = (_with_swiss_code(record) for record in records if record["country"] != "FR" and record["is_suggestable"])
    for stop, _ in _unlisted(list(filter(is_locatable, coded)), listed):
        name = f"{fold(stop.name)} "
        near = (town for start, town in towns[stop.country] if name.startswith(start))
        if home := next((town for town in near if distance_km(town, stop) < MAX_KM_TO_TOWN), None):
            yield stop._replace(parent=home.id)
        else:
            bare = SUFFIX.sub("", stop.name)
            yield stop._replace(aliases=(bare,) if bare != stop.name else ())


def _unlisted(records: Sequence[Record], listed: Mapping[str, Entry]) -> Iterator[tuple[Entry, Record]]:
    """Once each: the source holds many a station twice, under two codes."""
    ids, named = set(listed), defaultdict(list)
    for entry in listed.values():
        if entry.kind == "station":
            named[fold(entry.name)].append(entry)
    for record in sorted(records, key=lambda each: ("uic8_sncf" not in each, importance(each))):
        stop = station_entry(record)._replace(kind="stop", country=record["country"])
        twins = named[fold(stop.name)]
        if stop.id not in ids and all(distance_km(twin, stop) > MAX_KM_BETWEEN_TWINS for twin in twins):
            ids.add(stop.id)
            twins.append(stop)
            yield stop, record


def _ends_in_spot(name: str, town: str | None) -> bool:
    """After this town's name, or else after any words."""
    words = name.split()
    starts = (count for count in range(1, len(words)) if town in {None, " ".join(words[:count])})
    return any(is_spot(" ".join(words[start:])) for start in starts)


def _with_swiss_code(record: Record) -> Record:
    is_station = SWISS_STATION.fullmatch(record.get("cff_id", "")) and not _ends_in_spot(fold(record["name"]), None)
    return {"uic": record["cff_id"]} | record if is_station else record
