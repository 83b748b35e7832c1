"""Join the sources and our own lists into the gazetteer."""

from pathlib import Path

from fr_trajet.errors import TrajetError
from fr_trajet.files.decoding import read_text
from fr_trajet.gazetteer import Gazetteer
from fr_trajet.gazetteer.names import ARTICLE, key_of, names_of
from fr_trajet.text.folding import fold

from .abroad import FRENCH_LANDS, countries, elsewhere, foreign_towns, world_towns
from .france import France
from .packages import french_words, read_airports, read_etalab, read_outlines, read_trainline
from .sites import Sites
from .stops import foreign_stops, french_stops, with_suburban_stations

# A longer word looks like no name by chance.
LOOKALIKE_LENGTHS = range(3, 13)


def build_gazetteer(lists: Path, assets: Path) -> Gazetteer:
    records = read_trainline(assets)
    france = France(read_etalab(assets, "communes"), read_outlines(assets))
    departments = {row["code"]: row["nom"] for row in read_etalab(assets, "departements")}
    abroad = list(foreign_towns(read_lists(lists / "foreign_towns.txt"), records))
    famous = [row["nom"] for row in read_etalab(assets, "regions")]
    famous += [name for names in read_lists(lists / "elsewhere.txt").values() for name in names]
    famous += read_lists(lists / "areas.txt")
    found = [*france.towns.values(), *france.districts(), *france.stations(records), *abroad]
    entries = {entry.id: entry for entry in found}
    stops = [*french_stops(france, records, entries), *foreign_stops(records, entries)]
    entries |= {entry.id: entry for entry in [*elsewhere(famous, list(departments.values()), abroad, stops), *stops]}
    entries |= {town.id: town for town in with_suburban_stations(entries)}
    by_name = {fold(e.name): e for e in sorted(found, key=lambda e: (e.country == "FR", e.population))}
    for name, aliases in read_lists(lists / "aliases.txt").items():
        if (entry := by_name.get(fold(name))) is None:
            raise TrajetError(f"aliases.txt: no place is named {name!r}.")
        entries[entry.id] = entries[entry.id]._replace(aliases=(*entry.aliases, *aliases))
    entries |= {site.id: site for site in Sites(france, entries, read_airports(assets)).read(lists)}
    ours = {name for each in found if each.country == "FR" for name, _ in names_of(each, each, served=True)}
    words = {key_of(fold(word)) for word in [*french_words(), *world_towns(stops, ours)]}
    lookalikes = {word for word in words if word.isascii() and word.isalpha() and len(word) in LOOKALIKE_LENGTHS}
    return Gazetteer.from_entries(entries.values(), departments, _areas(lists, assets), lookalikes)


def _areas(lists: Path, assets: Path) -> dict[str, list[str]]:
    areas = {name: [code] for name, code in countries().items() if code not in FRENCH_LANDS - {"FR"}}
    departments = read_etalab(assets, "departements")
    for region in read_etalab(assets, "regions"):
        areas[region["nom"]] = [row["code"] for row in departments if row["region"] == region["code"]]
    areas |= read_lists(lists / "areas.txt")
    return {ARTICLE.sub("", fold(name)): codes for name, codes in sorted(areas.items())}


def read_lists(path: Path) -> dict[str, list[str]]:
    """Read lines of the form `key = item | item`."""
    pairs = (line.split("=") for line in read_text(path).splitlines() if line.strip() and not line.startswith("#"))
    return {key.strip(): [item.strip() for item in items.split("|")] for key, items in pairs}
