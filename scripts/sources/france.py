"""The communes of France, current and former, and its rail stations."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import Any

import shapely

from fr_trajet.gazetteer.distances import distance_km
from fr_trajet.gazetteer.entries import Entry
from fr_trajet.text.folding import fold

Record = dict[str, Any]

# The source mixes coach stops with stations. Only stations are known to these other systems.
RAIL_MARKS = ("sncf_tvs_id", "sncf_self_service_machine", "benerail_id", "renfe_id", "db_is_enabled")
NOT_FOR_TRAVELLERS = re.compile(r"\b(gare routiere|bus|rer|lycee|mairie|triage)\b")
MAX_KM_TO_NAMESAKE_COMMUNE = 8
# Wide enough for a station on a quay, too narrow for one across the border.
MAX_DEGREES_FROM_OUTLINE = 0.005


class France:
    def __init__(self, communes: Sequence[Record], outlines: Sequence[Record]) -> None:
        self._communes = communes
        self._outlines = {
            (row["type"] == "COM", row["code"]): shapely.from_wkb(row["geometry"])
            for row in outlines
            if row["geometry"] not in {"", r"\N"}
        }
        self._parts = defaultdict(list)
        for commune in communes:
            self._parts[commune.get("chefLieu")].append(commune)
        current = [commune for commune in communes if commune["type"] == "commune-actuelle"]
        self.towns = {commune["code"]: self._town(commune) for commune in current}
        merged_into = {old: commune["code"] for commune in current for old in commune.get("anciensCodes", ())}
        self._codes = [merged_into.get(code, code) for is_current, code in self._outlines if is_current]
        self._tree = shapely.STRtree([outline for (is_current, _), outline in self._outlines.items() if is_current])
        self._named = defaultdict(list)
        for town in self.towns.values():
            self._named[fold(town.name)].append(town)

    def districts(self) -> Iterator[Entry]:
        for commune in self._communes:
            town = self.towns.get(commune.get("chefLieu", ""))
            if town and fold(town.name) != fold(commune["nom"]):
                outline = self._outlines.get((False, commune["code"])) or self._outlines.get((True, commune["code"]))
                latitude, longitude = _centre(outline) if outline else (town.latitude, town.longitude)
                yield Entry(
                    f"former:{commune['code']}",
                    "district",
                    commune["nom"],
                    town.id,
                    latitude=latitude,
                    longitude=longitude,
                )

    def stations(self, records: Sequence[Record]) -> Iterator[Entry]:
        for station in map(station_entry, sorted(filter(_is_french_station, records), key=importance)):
            if home := self.home_of(station):
                yield station._replace(parent=home.id)

    def home_of(self, spot: Entry) -> Entry | None:
        """A station that bears a commune's very name is that commune's, even across the boundary."""
        namesakes = [t for t in self._named[fold(spot.name)] if distance_km(t, spot) < MAX_KM_TO_NAMESAKE_COMMUNE]
        around = self._tree.query_nearest(shapely.Point(spot.longitude, spot.latitude), MAX_DEGREES_FROM_OUTLINE)
        return next(iter(namesakes + self._towns_at(around)), None)

    def towns_around(self, spot: Entry, degrees: float) -> list[Entry]:
        """The communes whose outline comes this near."""
        return self._towns_at(self._tree.query(shapely.Point(spot.longitude, spot.latitude), "dwithin", degrees))

    def _towns_at(self, outlines: Iterable[int]) -> list[Entry]:
        return [self.towns[code] for i in outlines if (code := self._codes[i]) in self.towns]

    def _town(self, commune: Record) -> Entry:
        codes = [commune["code"], *commune.get("anciensCodes", ())]
        # The outlines are older than the list: a commune may have been renumbered or restored since.
        codes += [part["code"] for part in self._parts[commune["code"]]]
        outline = next(filter(None, map(self._outlines.get, product((True, False), codes))), None)
        latitude, longitude = _centre(outline) if outline else (None, None)
        return Entry(
            id=f"insee:{commune['code']}",
            kind="town",
            name=commune["nom"],
            code=commune["code"],
            department=commune["departement"],
            country="FR",
            population=commune.get("population", 0),
            latitude=latitude,
            longitude=longitude,
            postcodes=tuple(commune.get("codesPostaux", ())),
        )


def station_entry(record: Record) -> Entry:
    name = re.sub(r"\s*\(.*?\)", "", record["name"]).replace("’", "'")
    name = re.sub(r"\s*[—–]\s*", "-", re.sub(r"\bSt(e?)-", r"Saint\1-", name))
    uic = record.get("uic8_sncf") or _with_check_digit(record["uic"])
    latitude, longitude = round(float(record["latitude"]), 4), round(float(record["longitude"]), 4)
    return Entry(f"uic:{uic}", "station", name, code=uic, latitude=latitude, longitude=longitude)


def importance(record: Record) -> tuple[bool, int, int]:
    """Sorts a town's main station first, then those that the most carriers sell tickets to."""
    return not record["is_main_station"], -carriers(record), len(record["name"])


def carriers(record: Record) -> int:
    return sum(value is True for field, value in record.items() if field.endswith("_is_enabled"))


def is_locatable(record: Record) -> bool:
    return bool(record.get("uic") and record.get("latitude")) and "same_as" not in record


def _is_french_station(record: Record) -> bool:
    return (
        record["country"] == "FR"
        and is_locatable(record)
        and ("uic8_sncf" in record or (record["sncf_is_enabled"] and _is_single_station(record)))
        and any(map(record.get, RAIL_MARKS))
        and (record["is_suggestable"] or record["is_main_station"] or not record.get("parent_station_id"))
        and not NOT_FOR_TRAVELLERS.search(fold(record["name"]))
    )


def _is_single_station(record: Record) -> bool:
    return record["is_suggestable"] and not record["is_city"] and not record["is_airport"]


def _with_check_digit(uic: str) -> str:
    """SNCF's feeds add a Luhn digit, computed without the country code."""
    total = sum(sum(divmod(int(digit) * (2 - i % 2), 10)) for i, digit in enumerate(reversed(uic[2:])))
    return f"{uic}{-total % 10}"


def _centre(outline: shapely.Geometry) -> tuple[float, float]:
    return round(outline.centroid.y, 3), round(outline.centroid.x, 3)
