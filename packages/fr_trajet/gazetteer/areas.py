"""Narrow the readings of a name by its department, postcode, region or country: "Valence (26)"."""

import re
from collections.abc import Sequence

from ..text.folding import fold
from .entries import Entry
from .table import Gazetteer
from .weights import Fit, Reading

ARRONDISSEMENTS = {"paris": 20, "lyon": 9, "marseille": 16}
_LINKS = re.compile(r"\b(?:dans|en|aux?|a|de|du|des|les?|la|l|d|departement) ")
_POSTCODE = re.compile(r"\d{5}")


class Areas:
    def __init__(self, gazetteer: Gazetteer) -> None:
        self._gazetteer = gazetteer
        self._codes = {_key(name): codes for name, codes in gazetteer.areas.items()}
        for code, name in gazetteer.departments.items():
            self._codes[code.lower()] = self._codes[_key(fold(name))] = (code,)
        self._codes["20"] = ("2A", "2B")

    def __contains__(self, words: str) -> bool:
        area = _key(words)
        return area in self._codes or bool(_POSTCODE.fullmatch(area))

    def within(self, readings: Sequence[Reading], words: str) -> list[Reading]:
        """The readings in the area that these folded words name."""
        area = _key(words)
        towns = [(reading, self._gazetteer.town_of(reading.row).entry) for reading in readings]
        if found := [reading for reading, town in towns if area in town.postcodes or _is_arrondissement(town, area)]:
            return found
        codes = self.codes_of(area)
        return [reading for reading, town in towns if town.department in codes or town.country in codes]

    def contradicted(self, readings: Sequence[Reading], words: str) -> list[Reading]:
        """What is left of readings that all lie outside the area. People use "le Nord" and the regions loosely."""
        codes = self.codes_of(words)
        if len(codes) != 1 or _key(words) == "nord":
            return list(readings)
        is_foreign = codes[0].isalpha() and codes[0] != "FR"
        return [reading.doubted(Fit.FAR if is_foreign else Fit.LOOSE) for reading in readings]

    def codes_of(self, words: str) -> Sequence[str]:
        """The numbers of the departments, or the code of the country, that these folded words name."""
        area = _key(words)
        if _POSTCODE.fullmatch(area):
            area = area[: 3 if area.startswith("97") else 2]
        return self._codes.get(area, ())


def _key(words: str) -> str:
    return _LINKS.sub("", words)


def _is_arrondissement(town: Entry, number: str) -> bool:
    return number.isdecimal() and 0 < int(number) <= ARRONDISSEMENTS.get(town.name.lower(), 0)
