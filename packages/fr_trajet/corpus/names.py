"""Draw the names of places and people that fill a frame's slots."""

import importlib
from collections.abc import Collection, Sequence
from itertools import accumulate
from random import Random

from ..gazetteer import Entry, Gazetteer
from ..gazetteer.names import LINK_WORDS
from .grammar import split_of

CITY_POPULATION, TOWN_POPULATION = 40_000, 5_000
PERSON_LOCALES = {"fr_FR": 10, "en_US": 4, "de_DE": 1, "it_IT": 1, "es_ES": 1, "nl_NL": 0.5, "pl_PL": 0.3, "sv_SE": 0.3}
# In dev and test, this share of the places that are not cities are ones that train never saw.
UNSEEN_SHARE = 0.5


class Places:
    def __init__(self, gazetteer: Gazetteer, split: str, random: Random) -> None:
        self._random, self._split = random, split
        self._departments = gazetteer.departments
        rows = [gazetteer.row(number) for number in range(len(gazetteer))]
        towns = [row.entry for row in rows if row.entry.kind == "town" and row.entry.country == "FR"]
        served = {row.entry.id for row in rows if row.served}
        self._cities = [town for town in towns if town.population >= CITY_POPULATION]
        self._city_weights = list(accumulate(city.population**0.7 for city in self._cities))
        city_ids = {city.id for city in self._cities}
        stations = [row.entry for row in rows if row.entry.kind == "station"]
        town_names = {town.name for town in towns}
        sites = [row.entry.name for row in rows if row.entry.kind == "site"]
        stops = [row.entry.name for row in rows if row.entry.kind == "stop" and row.entry.country == "FR"]
        pools = {
            "town": [town.name for town in towns if town.population >= TOWN_POPULATION],
            "served": [town.name for town in towns if town.id in served],
            "village": [town.name for town in towns] + [r.entry.name for r in rows if r.entry.kind == "district"],
            "long": [town.name for town in towns if LINK_WORDS & set(town.name.replace("à", "a").split("-"))],
            "station": [station.name for station in stations],
            "city_station": [station.name for station in stations if station.parent in city_ids],
            "compound_station": [name for station in stations if (name := _in_parts(station.name, town_names))],
            "alias": [alias for r in rows if r.entry.kind in {"town", "station"} for alias in r.entry.aliases] + sites,
            "site": sites,
            "stop": stops,
            "abroad": [r.entry.name for r in rows if r.entry.kind == "town" and r.entry.country != "FR"],
            "elsewhere": [row.entry.name for row in rows if row.entry.kind == "elsewhere"],
        }
        self._pools = {
            (kind, each): [name for name in names if split_of(name) == each] or names
            for kind, names in pools.items()
            for each in {"train", split}
        }

    def draw(self, kind: str) -> str:
        random = self._random
        if kind == "city":
            return self._city().name
        if kind == "made_up":
            first, second = self.draw("village").split("-")[-1], self.draw("village")
            return first[: len(first) // 2 + 1] + second[len(second) // 2 :]
        if kind == "qualified":
            return self._qualified(self._city())
        if kind == "unlisted_station":
            return self._unlisted_station()
        if kind == "shortened":
            return self._shortened()
        return random.choice(self._pools[kind, self._split if random.random() < UNSEEN_SHARE else "train"])

    def _city(self) -> Entry:
        return self._random.choices(self._cities, cum_weights=self._city_weights)[0]

    def _qualified(self, city: Entry) -> str:
        random, name = self._random, city.name
        postcode = random.choice(city.postcodes)
        forms = [f"{name} ({city.department})", f"{name} ({self._departments[city.department or '']})", postcode]
        forms += [
            f"{name} {city.department}",
            f"{name} {postcode}",
            f"{name} {random.choice(['centre', 'Centre', 'Ville'])}",
        ]
        if name in {"Paris", "Lyon", "Marseille"}:
            forms += [f"{name} {random.randint(2, 9 if name == 'Lyon' else 16)}{end}" for end in ("", "e", "ème")] * 3
        return random.choice(forms)

    def _unlisted_station(self) -> str:
        """A name made as stations' names are, since many stations are not on the list."""
        random = self._random
        town, other = self.draw(random.choice(["town", "served", "station"])), self.draw("served")
        ending = self.draw("city_station").partition(" ")[2] or other
        third = self.draw("village")
        tag = random.choice(["TGV", "Ville", "Centre", "Gare", "Université", "Aéroport", "Nord", "Sud", "1", "2"])
        forms = [
            f"{town}-{other}",
            f"{town} {ending}",
            f"{town} {tag}",
            f"{town} - {other} - {third}",
            self.draw("stop"),
        ]
        return random.choice([*forms, f"{town} - {other}", f"{town} - {other}", f"{town} - {third}"])

    def _shortened(self) -> str:
        """A city's station with its town left off, or with "gare" put in."""
        town, _, rest = self.draw("city_station").partition(" ")
        if not rest or town in {"Le", "La", "Les"} or rest.startswith(("Gare", "TGV", "Ville")):
            return f"{town} {rest}".strip()
        return self._random.choice([rest, rest, f"{town} gare {rest}", f"{town}-{rest}"])


def _in_parts(station: str, towns: Collection[str]) -> str | None:
    """As timetables write a station that serves several places: "Vaires - Torcy". None for any other station."""
    if station in towns:
        return None
    for hyphen in reversed([index for index, character in enumerate(station) if character == "-"]):
        first, rest = station[:hyphen], station[hyphen + 1 :]
        whole_names = rest[:1].isupper() and first.rpartition("-")[2] not in {*LINK_WORDS, "Saint", "Sainte"}
        if whole_names and (first in towns or rest in towns):
            return f"{first} - {_in_parts(rest, towns) or rest}"
    return None


class People:
    def __init__(self, random: Random) -> None:
        self._random = random
        providers = [importlib.import_module(f"faker.providers.person.{each}").Provider for each in PERSON_LOCALES]
        self._names: list[tuple[Sequence[str], Sequence[str]]] = [
            (sorted(each.first_names), sorted(getattr(each, "unisex_last_names", each.last_names)))
            for each in providers
        ]

    def draw(self, kind: str) -> str:
        random = self._random
        first_names, last_names = random.choices(self._names, list(PERSON_LOCALES.values()))[0]
        first, last = random.choice(first_names), random.choice(last_names)
        if kind != "full":
            return first if kind == "first" else last
        forms = [f"{first}-{random.choice(first_names)} {last}", f"{first} de {last}", f"{first[0]}. {last}"]
        return random.choices(
            [f"{first} {last}", *forms, f"{first} {random.choice(first_names)} {last}"], [30, 2, 1, 1, 2]
        )[0]
