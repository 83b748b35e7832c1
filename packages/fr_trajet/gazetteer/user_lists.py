"""Read a user's own list of places: a CSV file, or the stops of a GTFS feed."""

import io
import math
import re
import unicodedata
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from ..errors import TrajetError
from ..files.decoding import decode, read_text
from ..files.tables import read_table
from ..text.folding import fold
from .distances import distance_km
from .entries import Entry
from .table import Gazetteer

COLUMNS = {
    "name": ("name", "nom", "stop name", "station", "gare", "libelle", "lieu", "place"),
    "id": ("uic", "code uic", "id", "stop id", "code", "identifiant"),
    "town": ("town", "ville", "commune", "city"),
    "insee": ("insee", "code insee"),
    "country": ("country", "pays"),
    "population": ("population",),
    "latitude": ("latitude", "lat", "stop lat"),
    "longitude": ("longitude", "lon", "lng", "stop lon"),
    "aliases": ("aliases", "alias"),
    "parent": ("parent station",),
}
MAX_KM_TO_TOWN = 30
_SNCF_STOP = re.compile(r"StopArea:OCE(\d{8})")


def read_places(path: str | Path, base: Gazetteer | None = None) -> Gazetteer:
    """Compile the places of a file, alone or on top of those of `base`."""
    path = Path(path)
    entries = {entry.id: entry for entry in base or ()}
    towns = defaultdict(list)
    for entry in entries.values():
        if entry.kind == "town":
            towns[fold(entry.name)].append(entry)
    places = list(_read(path))
    if not places:
        raise TrajetError(f"{path} lists no place.")
    for station, town in places:
        if (known := entries.get(station.id)) and known.kind == "station":
            if math.inf > distance_km(known, station) > MAX_KM_TO_TOWN:
                raise TrajetError(f"{path}: {station.name!r} has the code {station.code!r} of {known.name!r}.")
            entries[known.id] = known._replace(aliases=(*known.aliases, station.name, *station.aliases))
            continue
        namesakes = towns[fold(town.name)]
        home = max((each for each in namesakes if _may_be(town, each)), key=lambda each: each.population, default=None)
        if home is None:
            home = entries[town.id] = town
            namesakes.append(town)
        entries[station.id] = station._replace(parent=home.id)
    if base is None:
        return Gazetteer.from_entries(entries.values())
    return Gazetteer.from_entries(entries.values(), base.departments, base.areas, base.lookalikes)


def _may_be(town: Entry, known: Entry) -> bool:
    if town.code and known.code:
        return town.code == known.code
    return None in (town.latitude, known.latitude) or distance_km(town, known) <= MAX_KM_TO_TOWN


def _read(path: Path) -> Iterator[tuple[Entry, Entry]]:
    text = _table_text(path)
    try:
        header, rows = read_table(io.StringIO(text, newline=""), COLUMNS["name"] + COLUMNS["town"])
        titles = [fold(title) for title in header]
        columns = {
            field: titles.index(title) for field, names in COLUMNS.items() for title in names[::-1] if title in titles
        }
        for line, row in rows:
            if any(map(str.strip, row[len(header) :])):
                raise TrajetError(f"line {line} has more cells than the header.")
            cells = {field: _tidy(row[column]) for field, column in columns.items() if column < len(row)}
            if not cells.get("parent"):
                yield _entries(cells, line)
    except TrajetError as error:
        raise TrajetError(f"{path}: {error}") from None


def _table_text(path: Path) -> str:
    if not zipfile.is_zipfile(path):
        return read_text(path / "stops.txt" if path.is_dir() else path)
    try:
        with zipfile.ZipFile(path) as feed:
            for name in feed.namelist():
                if Path(name).name.lower() == "stops.txt":
                    return decode(feed.read(name))
    except (zipfile.BadZipFile, zlib.error):
        raise TrajetError(f"{path} is a damaged archive.") from None
    raise TrajetError(f"{path} holds no stops.txt. Give a GTFS feed or a CSV file.")


def _entries(cells: dict[str, str], line: int) -> tuple[Entry, Entry]:
    """The station that a row gives, and its town: the one named, or else one of the station's own name."""
    name = cells.get("name") or cells.get("town") or ""
    if not fold(name):
        raise TrajetError(f"line {line} has no name.")
    latitude, longitude = _number(cells, "latitude", 90, line), _number(cells, "longitude", 180, line)
    if (latitude is None) != (longitude is None):
        raise TrajetError(f"line {line} needs both a latitude and a longitude, or neither.")
    code = _SNCF_STOP.sub(r"\1", _code(cells.get("id", ""), 8) or f"{name} ({cells.get('town') or line})")
    aliases = tuple(alias.strip() for alias in cells.get("aliases", "").split("|") if alias.strip())
    station = Entry(f"uic:{code}", "station", name, code=code, latitude=latitude, longitude=longitude, aliases=aliases)
    town = station._replace(
        id=f"town:{code}",
        kind="town",
        name=cells.get("town") or name,
        code=_code(cells["insee"], 5).zfill(5) if cells.get("insee") else None,
        country=cells.get("country") or None,
        population=int(_number(cells, "population", 1e9, line) or 0),
        aliases=(),
    )
    return station, town


def _tidy(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFC", cell).split())


def _code(cell: str, length: int) -> str:
    """Undo what a spreadsheet does to a code that it takes for a number: 87 471 003, or 87471003.0."""
    digits = re.sub(r"[.,]0{1,2}$|[ .,](?=\d{3}\b)", "", cell)
    return digits if digits.isdigit() and length - 1 <= len(digits) <= length else cell


def _number(cells: dict[str, str], field: str, limit: float, line: int) -> float | None:
    if not (cell := cells.get(field)):
        return None
    digits = cell.replace(" ", "").replace("\u2212", "-")
    try:
        number = float(re.sub(r"[.,](?=\d{3}\b)", "", digits) if field == "population" else digits.replace(",", "."))
    except ValueError:
        number = float("nan")
    if not abs(number) <= limit:
        raise TrajetError(f"line {line}: {cell!r} is no {field}.")
    return number
