"""Find the readings of a name, each with a weight, apart from any context."""

import re
from collections.abc import Iterable, Iterator

from rapidfuzz.distance import OSA

from ..text.folding import fold
from .areas import Areas
from .misspellings import misspelt
from .names import ARTICLE, ARTICLE_INSIDE, GENERIC_WORDS, LINK_WORDS, Match, key_of
from .own_names import OwnNames
from .spots import STATION_OF, is_spot, without_hall
from .stops import namesake_stops, stops_named, stops_or_misspelt
from .table import Gazetteer
from .weights import CITY, MATCH_FACTORS, METROPOLIS, TOWN, Fit, Reading

MAX_NAME_WORDS = 14
# "Grand-Champ" is less likely to be meant by "Grandchamp" than Grandchamp is.
RESPACED_FACTOR = 0.2
# Below these, a place gives way to the ordinary word or the foreign town that has its name.
MIN_HOMOGRAPH_WEIGHT, MIN_HOMOGRAPH_POPULATION = 10_000, 1_000

_ORDINAL = r"(?:(?:[01]?\d|20) ?(?:er|e|eme|ieme)|[ivx]+(?:er?|eme)?|premier|[a-z]+ieme|dix [a-z]+ieme)"
_ARRONDISSEMENT = re.compile(
    rf"(paris|lyon|marseille) (?:dans le )?(?:{_ORDINAL}(?: arr\w*)?|\d\d? arr\w*)"
    rf"|(?:le )?{_ORDINAL}(?: arr\w*)? (?:de |a )?(paris|lyon|marseille)"
)
_LEAD = re.compile(
    rf"(?:(?:l[ae]? )?(?:{STATION_OF}|(?:ville|commune|village|centre(?: ville)?|mairie|hotel de ville) )"
    r"|(?=(?:de?|du|des|a|aux?) ))(?:(de?|du|des|a|aux?) )?(.+)"
)
_ABBREVIATED_SOUS, _ABBREVIATED_SUR = re.compile(r"(?<=\w )s ?s(?= \w)"), re.compile(r"(?<=\w )s(?= \w)")
_GLUED_PREPOSITIONS = ("de", "depuis", "a", "vers", "pour", "via")
_GLUED_DE = re.compile(r"d[aeiouyh]")


class Finder:
    def __init__(self, gazetteer: Gazetteer) -> None:
        self.gazetteer = gazetteer
        self.areas = Areas(gazetteer)
        self.own_names = OwnNames(gazetteer)

    def __call__(self, name: str) -> list[Reading]:
        """The readings of a folded name."""
        if not name or name.count(" ") >= MAX_NAME_WORDS:
            return []
        if found := self.aliased(name):
            return found
        if found := self.exact(name):
            obscure = found[0].weight < MIN_HOMOGRAPH_POPULATION
            rivals = [each.doubted(Fit.LOOSE) for each in self._unglued(name) if each.weight > TOWN] if obscure else []
            return self._doubting_homographs(name, found) + rivals + namesake_stops(self.gazetteer, name)
        name = _ABBREVIATED_SUR.sub("sur", _ABBREVIATED_SOUS.sub("sous", name))
        forms = [name, *_trimmed(name)]
        for form in forms:
            if (
                found := self._doubting_homographs(form, self.exact(form))
                or stops_or_misspelt(self.gazetteer, form)
                or self._in_area(form)
                or self._station_in_town(form)
            ):
                return found
        if found := self._town_with_spot(forms[-1]):
            return found
        guesses = [] if key_of(name) in self.gazetteer.lookalikes else self._unglued(name)
        guesses += self._without_article(forms[-1])
        for form in forms:
            guesses += misspelt(self.gazetteer, form)
        if any(reading.fit == Fit.CLOSE for reading in guesses):
            return guesses
        return self._town_with_other_words(forms[-1]) or guesses

    def exact(self, name: str, limit: int | None = None) -> list[Reading]:
        found = []
        for row, match in self.gazetteer.named(key_of(name), limit):
            weight, official = row.weight * MATCH_FACTORS[match], match == Match.OFFICIAL
            if official and len(name) != len(own := row.entry.name) and not name.isdigit() and name != fold(own):
                weight, official = weight * RESPACED_FACTOR, False
            found.append(Reading(row, weight, official, Fit.LOOSE if match == Match.HOMOPHONE else Fit.CLOSE))
        # A likeness by ear needs confirming only where the name is some place's own.
        if found and found[0].fit and not any(reading.official for reading in found):
            found[0] = found[0]._replace(fit=Fit.CLOSE)
        return _with_site_first(found) if len(found) > 1 else found

    def aliased(self, name: str) -> list[Reading]:
        """A user's alias wins over any place or word that is spelt the same."""
        rows = map(self.gazetteer.row, self.own_names.aliases.get(key_of(name), ()))
        return [Reading(row, METROPOLIS, official=True) for row in rows]

    def stations_in(self, towns: Iterable[Reading], words: str) -> list[Reading]:
        """The stations of these towns whose names, besides the town's, hold all these words."""
        found = []
        for town in towns:
            wanted = set(words.split()) - LINK_WORDS - {"gare", "g"}
            if town.row.entry.kind == "town" and town.row.served and wanted - {"saint"}:
                town_words = set(fold(town.row.entry.name).split())
                for station in map(self.gazetteer.row, town.row.stations):
                    own = set(fold(" ".join([station.entry.name, *station.entry.aliases])).split()) - town_words
                    if all(any(_is_same_word(word, other) for other in own) for word in wanted):
                        found.append(Reading(station, town.weight, fit=town.fit))
        return found

    def _town_with_spot(self, name: str) -> list[Reading]:
        """Read "bayel eglise" and "welferding rue de france"."""
        for town in (head for head, tail in _splits(name) if is_spot(tail)):
            if found := self._doubting_homographs(town, self.exact(town)) or stops_named(self.gazetteer, town):
                # The smallest village has such a stop, so size says little about which namesake is meant.
                is_sure = found[0].weight >= TOWN or self._is_only_one_called(town, found)
                return found if is_sure else [each.doubted(Fit.LOOSE) for each in found]
        return []

    def _is_only_one_called(self, name: str, found: list[Reading]) -> bool:
        if key_of(name) in self.gazetteer.beginnings or found[0].row.entry.kind == "district":
            return False
        return len({each.row.town for each in found}) == 1 and any(each.official for each in found)

    def _unglued(self, name: str) -> list[Reading]:
        """Read "depinal" as "d'Épinal", and "deCaen" as "de Caen"."""
        found = self.exact(name[1:]) if _GLUED_DE.match(name) else []
        for word in filter(name.startswith, _GLUED_PREPOSITIONS):
            found += [each for each in self.exact(name.removeprefix(word).strip()) if each.weight >= CITY]
        return [Reading(each.row, each.weight * RESPACED_FACTOR) for each in found if each.row.served]

    def _without_article(self, name: str) -> list[Reading]:
        """Read "le paris", but ask about "la mer": a small town's name is not given an article."""
        if (bare := ARTICLE.sub("", name)) == name:
            return []
        found = self._doubting_homographs(bare, self.exact(bare)) or self._in_area(bare) or self._station_in_town(bare)
        return [
            each if each.weight >= CITY or each.row.entry.kind in {"station", "site"} else each.doubted(Fit.LOOSE)
            for each in found
        ]

    def _doubting_homographs(self, name: str, found: list[Reading]) -> list[Reading]:
        """Do not send "le stade" or "boulot" to the small places that are so called."""
        if key_of(name) not in self.gazetteer.homographs or found[0].weight >= MIN_HOMOGRAPH_WEIGHT:
            return found

        def fit(reading: Reading) -> Fit:
            row = reading.row
            if row.weight >= METROPOLIS:
                return Fit.CLOSE
            if reading.official:
                return Fit.CLOSE if row.served or row.entry.population >= MIN_HOMOGRAPH_POPULATION else Fit.LOOSE
            return Fit.LOOSE if row.served else Fit.FAR

        return [reading.doubted(fit(reading)) for reading in found]

    def _in_area(self, name: str) -> list[Reading]:
        """Read "valence 26", "valence dans la drome", "26000 valence" or "lyon 2"."""
        for place, area in self._qualified(name):
            if found := self.areas.within(self.exact(place), area):
                return found
        return []

    def _qualified(self, name: str) -> Iterator[tuple[str, str]]:
        for head, tail in _splits(name):
            if tail in self.areas or (len(tail) == 1 and tail.isdecimal()):
                yield head, tail
            if head.isdecimal() and head in self.areas:
                yield tail, head

    def _station_in_town(self, name: str) -> list[Reading]:
        """Read "bruxelles gare du nord": a town, and words that pick one of its stations."""
        for head, tail in _splits(name):
            for town, rest in ((head, tail), (tail, head)):
                if not town.isdigit() and (found := self.stations_in(self.exact(town, limit=2), rest)):
                    return found
        return []

    def _town_with_other_words(self, name: str) -> list[Reading]:
        """Read "valance 26", doubt "lyon 33", and offer Nantes for "nantes aeroport", though the rest may matter."""
        for place, area in self._qualified(name):
            if found := self.exact(place):
                return self.areas.contradicted(found, area)
            if found := self.areas.within(list(misspelt(self.gazetteer, place, namesakes=None)), area):
                return found
        for head, tail in _splits(name):
            if is_spot(tail) and (found := list(misspelt(self.gazetteer, head))):
                return found if tail.count(" ") < 2 else [each.doubted(Fit.LOOSE) for each in found]
            if self.gazetteer.is_well_known(key_of(head)):
                fit = Fit.LOOSE if GENERIC_WORDS.issuperset(tail.split()) else Fit.FAR
                if cities := [each for each in self.exact(head, limit=2) if each.official and each.weight >= CITY]:
                    return [each.doubted(fit) for each in cities]
        return []


def _trimmed(name: str) -> Iterator[str]:
    """The name with less and less of what surrounds it: "gare du mans", "paris 15e"."""
    if lead := _LEAD.fullmatch(name):
        article = ARTICLE_INSIDE.get(lead[1])
        yield (name := f"{article} {lead[2]}" if article else lead[2])
    if city := _ARRONDISSEMENT.fullmatch(name):
        yield city[city.lastindex or 0]
    elif (bare := without_hall(name)) != name:
        yield bare


def _with_site_first(found: list[Reading]) -> list[Reading]:
    """La Défense is the district, rather than the station that is named after it."""
    first, second, *rest = found
    if second.official and second.row.entry.kind == "site" and first.row.number in second.row.stations:
        return [second._replace(weight=first.weight), first._replace(weight=second.weight), *rest]
    return found


def _splits(name: str) -> Iterator[tuple[str, str]]:
    """Each way to cut a name in two, the longest head first."""
    cut = len(name)
    while (cut := name.rfind(" ", 0, cut)) > 0:
        yield name[:cut], name[cut + 1 :]


def _is_same_word(typed: str, word: str) -> bool:
    return typed == word or (len(word) > 4 and typed[0] == word[0] and OSA.distance(typed, word) == 1)
