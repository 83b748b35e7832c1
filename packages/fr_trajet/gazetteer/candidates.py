"""Find the readings of a name, each with a weight, apart from any context."""

import re
from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple

from rapidfuzz.distance import OSA

from ..folding import fold
from .names import ARTICLE, GENERIC_WORDS, LINK_WORDS, Match
from .table import Gazetteer, Row

MAX_NAME_WORDS = 14
CITY_POPULATION = 20_000
TOWN_POPULATION = 5_000

# A weight is roughly the number of people who would mean this place by this name.
MATCH_FACTORS = {Match.OFFICIAL: 1.0, Match.ALIAS: 3.0, Match.NO_ARTICLE: 0.2, Match.SHORT: 0.1}
NO_STATION_FACTOR = 0.1
NO_RAILWAY_FACTOR = 0.01
DISTRICT_WEIGHT = 8
MIN_WEIGHT = 100
ABROAD_FACTOR, MIN_ABROAD_WEIGHT = 0.006, 5_000
EDIT_FACTOR = 0.02
# A name this obscure may rather be a city's, written by ear: "Lion" for Lyon.
OBSCURE_WEIGHT, HOMOPHONE_FACTOR = 1_000, 0.003


class Tolerance(NamedTuple):
    """The fewest letters that a name needs for each kind of mistake in it to be forgiven."""

    by_ear: int
    slip: int
    one_edit: int
    two_edits: int
    three_edits: int


# The smaller the place, the likelier that a name which looks like it is some other name.
CITY_TOLERANCE = Tolerance(by_ear=3, slip=3, one_edit=4, two_edits=8, three_edits=14)
TOWN_TOLERANCE = Tolerance(by_ear=5, slip=5, one_edit=7, two_edits=11, three_edits=17)
VILLAGE_TOLERANCE = Tolerance(by_ear=8, slip=6, one_edit=9, two_edits=13, three_edits=19)

_LEAD = re.compile(
    r"(?:(?:la |l )?(?:gare(?: sncf| tgv)?|ville|commune|village|centre(?: ville)?) |(?=(?:de?|du|des|a|aux?) ))"
    r"(?:(de?|du|des|a|aux?) )?(.+)"
)
_TAIL = re.compile(
    r"(.+?) (?:centre(?: ville)?|ville|gare(?: sncf| centrale)?|(?:en )?france|cedex(?: \d+)?|intra muros|toutes gares"
    r"|(?:(?<=paris )|(?<=lyon )|(?<=marseille ))(?:\d\d? ?(?:er|e|eme|ieme)?|[ivx]+e(?:me)?)(?: arr\w*)?)"
)
_ABBREVIATED_SUR = re.compile(r"(?<=\w )s(?= \w)")
_DOUBLED_LETTER = re.compile(r"(.)\1")
ARTICLE_INSIDE = {"du": "le", "au": "le", "des": "les", "aux": "les"}


class Fit(IntEnum):
    CLOSE = 0
    LOOSE = 1
    """Needs confirming."""
    FAR = 2
    """Only worth suggesting."""


class Reading(NamedTuple):
    row: Row
    weight: float
    official: bool = False
    """The name is the entry's own, to the letter."""
    fit: Fit = Fit.CLOSE


class Finder:
    def __init__(self, gazetteer: Gazetteer) -> None:
        self.gazetteer = gazetteer
        self.departments = {fold(name): code for code, name in gazetteer.departments.items()}
        self.departments |= {code.lower(): code for code in gazetteer.departments}

    def __call__(self, name: str) -> list[Reading]:
        """The readings of a folded name."""
        if not name or name.count(" ") >= MAX_NAME_WORDS:
            return []
        if found := self.exact(name):
            return found + self._homophones(name, found)
        name = _ABBREVIATED_SUR.sub("sur", name)
        forms = [name, *_trimmed(name)]
        for form in forms:
            if found := self.exact(form) or self._in_department(form) or self._station_in_town(form):
                return found
        misspelt = [reading for form in forms for reading in self._misspelt(form)]
        if any(reading.fit == Fit.CLOSE for reading in misspelt):
            return misspelt
        return self._town_with_unknown_words(forms[-1]) or misspelt

    def exact(self, name: str) -> list[Reading]:
        return [
            Reading(row, self._weight(row) * MATCH_FACTORS[match], match == Match.OFFICIAL)
            for row, match in self.gazetteer.named(name.replace(" ", ""))
        ]

    def in_area(self, readings: Iterable[Reading], area: str) -> list[Reading]:
        """The readings in a department, given by its folded name, its number or a postcode."""
        code = self.departments.get(area)
        towns = ((reading, self._town(reading.row).entry) for reading in readings)
        return [reading for reading, town in towns if area in town.postcodes or (code and town.department == code)]

    def _town(self, row: Row) -> Row:
        return row if row.town == row.number else self.gazetteer.row(row.town)

    def _weight(self, row: Row) -> float:
        entry, town = row.entry, self._town(row).entry
        if entry.kind == "elsewhere":
            return entry.population
        if entry.kind == "district":
            return DISTRICT_WEIGHT
        if town.country not in {"FR", None}:
            return max(town.population * ABROAD_FACTOR, MIN_ABROAD_WEIGHT)
        factor = 1.0 if row.served else NO_STATION_FACTOR if row.stations else NO_RAILWAY_FACTOR
        people = max(town.population, MIN_WEIGHT)
        return min(people, CITY_POPULATION) if entry.kind == "station" else people * factor

    def _homophones(self, name: str, found: list[Reading]) -> list[Reading]:
        if max(reading.weight for reading in found) >= OBSCURE_WEIGHT:
            return []
        factor = HOMOPHONE_FACTOR if any(reading.official for reading in found) else EDIT_FACTOR
        keys = set(self.gazetteer.sounding_like(name)) - {name.replace(" ", "")}
        return [
            Reading(reading.row, reading.weight * factor)
            for key in sorted(keys)
            for reading in self.exact(key)
            if reading.official and reading.weight >= CITY_POPULATION
        ]

    def _in_department(self, name: str) -> list[Reading]:
        """Read "valence 26", "valence dans la drome" or "26000 valence"."""
        for head, tail in _splits(name):
            area = re.sub(r"^(?:(?:dans|en|de|du|des|les?|la|l|d) )+", "", tail)
            for place, qualifier in ((head, area), (tail, head)):
                if (qualifier in self.departments or qualifier.isdigit()) and (
                    found := self.in_area(self.exact(place), qualifier)
                ):
                    return found
        return []

    def _station_in_town(self, name: str) -> list[Reading]:
        """Read "bruxelles gare du nord": a town, and words that pick one of its stations."""
        for head, tail in _splits(name):
            for town, rest in ((head, tail), (tail, head)):
                if found := self.stations_in(self.exact(town), rest):
                    return found
        return []

    def stations_in(self, towns: Iterable[Reading], words: str) -> list[Reading]:
        """The stations of these towns whose names, besides the town's, hold all these words."""
        wanted = set(words.split()) - LINK_WORDS - {"gare"}
        found = []
        for town in towns:
            if town.row.entry.kind == "town" and town.row.served and wanted - {"saint"}:
                for station in map(self.gazetteer.row, town.row.stations):
                    names = " ".join([station.entry.name, *station.entry.aliases])
                    own = set(fold(names).split()) - set(fold(town.row.entry.name).split())
                    if all(any(_is_same_word(word, other) for other in own) for word in wanted):
                        found.append(Reading(station, town.weight))
        return found

    def _town_with_unknown_words(self, name: str) -> list[Reading]:
        """Offer Nantes for "nantes aeroport", though the rest may matter."""
        for head, tail in _splits(name):
            cities = [each for each in self.exact(head) if each.official and each.weight >= CITY_POPULATION]
            if cities:
                fit = Fit.LOOSE if GENERIC_WORDS.issuperset(tail.split()) else Fit.FAR
                return [Reading(each.row, each.weight, fit=fit) for each in cities]
        return []

    def _misspelt(self, name: str) -> Iterator[Reading]:
        key = name.replace(" ", "")
        if len(key) < CITY_TOLERANCE.slip or any(map(str.isdigit, key)):
            return
        by_ear = self.gazetteer.sounding_like(name)
        near = self.gazetteer.spelt_like(key, 1)
        found = list(self._weighed(key, dict(near) | dict.fromkeys(by_ear, 0)))
        if len(key) >= 6 and not any(reading.fit == Fit.CLOSE for reading in found):
            near = self.gazetteer.spelt_like(key, 3 if len(key) >= CITY_TOLERANCE.three_edits else 2)
            found += self._weighed(key, {other: edits for other, edits in near[:30] if edits > 1})
        yield from found

    def _weighed(self, key: str, edits_to: dict[str, int]) -> Iterator[Reading]:
        """Readings of other keys, where no edits means the same sound."""
        for other, edits in edits_to.items():
            slip = edits == 1 and (sorted(key) == sorted(other) or _undoubled(key) == _undoubled(other))
            for reading in self.exact(other):
                tolerance = self._tolerance(reading)
                needed = tolerance.slip if slip else tolerance[edits + 1] if edits else tolerance.by_ear
                letters = max(len(key), len(other)) if tolerance is CITY_TOLERANCE else min(len(key), len(other))
                nearly = tolerance is CITY_TOLERANCE and letters >= needed - 1 and key[0] == other[0]
                fit = Fit.CLOSE if letters >= needed else Fit.LOOSE if nearly else Fit.FAR
                cost = 0.7 if slip or not edits else edits
                yield Reading(reading.row, reading.weight * EDIT_FACTOR**cost, fit=fit)

    def _tolerance(self, reading: Reading) -> Tolerance:
        entry = reading.row.entry
        abroad = entry.kind == "town" and entry.country not in {"FR", None} and reading.weight >= MIN_ABROAD_WEIGHT
        if reading.weight >= CITY_POPULATION:
            return CITY_TOLERANCE
        if abroad or entry.kind == "elsewhere" or reading.row.served or entry.population >= TOWN_POPULATION:
            return TOWN_TOLERANCE
        return VILLAGE_TOLERANCE


def _trimmed(name: str) -> Iterator[str]:
    """The name with less and less of what surrounds it: "gare du mans", "paris 15e", "depinal"."""
    if lead := _LEAD.fullmatch(name):
        article = ARTICLE_INSIDE.get(lead[1])
        yield (name := f"{article} {lead[2]}" if article else lead[2])
    if tail := _TAIL.fullmatch(name):
        yield (name := tail[1])
    if (bare := re.sub(r"^d(?=[aeiouyh])", "", ARTICLE.sub("", name))) != name:
        yield bare


def _splits(name: str) -> Iterator[tuple[str, str]]:
    """Each way to cut a name in two, the longest head first."""
    words = name.split()
    for count in range(len(words) - 1, 0, -1):
        yield " ".join(words[:count]), " ".join(words[count:])


def _is_same_word(typed: str, word: str) -> bool:
    return typed == word or (len(word) > 4 and OSA.distance(typed, word) == 1)


def _undoubled(key: str) -> str:
    return _DOUBLED_LETTER.sub(r"\1", key)
