"""Join the sources and our own lists into the gazetteer."""

from pathlib import Path

from ..errors import TrajetError
from ..files import read_text
from ..folding import fold
from ..gazetteer import Gazetteer
from .abroad import elsewhere, foreign_towns
from .france import France
from .packages import read_etalab, read_outlines, read_trainline


def build_gazetteer(lists: Path, assets: Path) -> Gazetteer:
    records = read_trainline(assets)
    france = France(read_etalab(assets, "communes"), read_outlines(assets))
    departments = {row["code"]: row["nom"] for row in read_etalab(assets, "departements")}
    abroad = list(foreign_towns(read_lists(lists / "foreign_towns.txt"), records))
    famous = [row["nom"] for row in read_etalab(assets, "regions")]
    famous += [name for names in read_lists(lists / "elsewhere.txt").values() for name in names]
    found = [*france.towns.values(), *france.districts(), *france.stations(records), *abroad]
    entries = {entry.id: entry for entry in [*found, *elsewhere(famous, list(departments.values()), abroad)]}
    by_name = {fold(e.name): e for e in sorted(found, key=lambda e: (e.country == "FR", e.population))}
    for name, aliases in read_lists(lists / "aliases.txt").items():
        if (entry := by_name.get(fold(name))) is None:
            raise TrajetError(f"aliases.txt: no place is named {name!r}.")
        entries[entry.id] = entry._replace(aliases=(*entry.aliases, *aliases))
    return Gazetteer.from_entries(entries.values(), departments)


def read_lists(path: Path) -> dict[str, list[str]]:
    """Read lines of the form `key = item | item`."""
    pairs = (line.split("=") for line in read_text(path).splitlines() if line.strip() and not line.startswith("#"))
    return {key.strip(): [item.strip() for item in items.split("|")] for key, items in pairs}
