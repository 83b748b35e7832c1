"""Read a name with the words around it: its article, "gare de", its area, and the town that holds it."""

import math
import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise, repeat
from typing import NamedTuple

from ..text.folding import fold
from .candidates import Finder
from .distances import distance_km
from .names import ARTICLE_INSIDE
from .quantities import first_quantity
from .ranking import MIN_WEIGHT_OVER_OFFICIAL, ranked
from .spots import LEAD, OF
from .stops import stops_named
from .weights import Fit, Reading

CACHE_SIZE = 8_192
CONTEXT_CHARACTERS = 48
MAX_NAME_CHARACTERS = 200
# After "gare", a station outweighs a town. After "le", a name that has no article is less likely.
STATION_FACTOR, NO_ARTICLE_FACTOR = 10, 0.2
MAX_KM_TO_OWN_STATION = 40

_ARTICLES = ARTICLE_INSIDE | {article: article for article in ("le", "la", "les", "l")}
_LEAD_BEFORE = re.compile(rf"\b{LEAD}(?:l |la |les? )?$")
_STATION_BEFORE = re.compile(r"\bgare ((?:\w+ ){1,3})de?$")
_LEAD_INSIDE = re.compile(rf"(?:la? )?({LEAD})")
_AIRPORT_AFTER = re.compile(r"[ -]a[ée]roport\b(?! d[eu'’])", re.IGNORECASE)
_AREA_AFTER = re.compile(
    r"\s*\(\s*(?P<sure>[^()]+?)\s*\)"
    r"|,?\s+(?P<linked>(?:dans|en|aux?)\s[^,.;:!?()\n]+)"
    r"|,?\s+(?P<bare>\d{5}\b|(?:3[2-9]|[4-9]\d)(?=\s*(?:$|[,.;!?](?!\d)|(?:à|a|vers|pour)\s))|de\s+la\s+r[ée]union)"
    r"|,\s*(?P<apposed>[^\W\d][^,.;:!?()\n]+)",
    re.IGNORECASE,
)
# Not "dans 30", "dans les 30" or "au 15".
_IN_DEPARTMENT = re.compile(r"dans (?:le |l )(?:departement (?:du |de l |de )?)?\d+")
_DIGIT = re.compile(r"\d")
_TOWN_AFTER = re.compile(r"\s*(?:\(|,|(?:de|[àa])\s|d['’])\s*([\w-]+)", re.IGNORECASE)
_STATION_THEN_TOWN = frozenset({"", "a", "de", "d"})
_TOWN_THEN_STATION = re.compile(rf"(?:(?:a|de|depuis|en) )?(?:la )?gare {OF}?(?:la? )?|a la | ")


class Mention(NamedTuple):
    start: int
    end: int
    label: str = "LOC"


class Wording(NamedTuple):
    readings: Sequence[Reading]
    """Best first."""
    lead: str = ""
    """Such as "gare de "."""

    @property
    def may_be_station(self) -> bool:
        return bool(self.lead) or not self.readings or self.readings[0].row.entry.kind in {"station", "elsewhere"}


class Reader:
    def __init__(self, finder: Finder, margin: float) -> None:
        self._gazetteer, self._margin = finder.gazetteer, margin
        self._finder = finder
        self._name = lru_cache(CACHE_SIZE)(self._read_name)

    def __call__(self, text: str, mentions: Sequence[Mention], taken: Sequence[tuple[int, int]] = ()) -> list[Wording]:
        """`mentions` and `taken` are in the order of the text."""
        ends = [0, *[mention.end for mention in mentions]]
        found = list(map(self._with_words_before, repeat(text), mentions, ends))
        for i, mention in enumerate(mentions):
            end = mention.end + CONTEXT_CHARACTERS
            if i + 1 < len(mentions) and not (_go_together(mention, mentions[i + 1]) and _is_area(found[i + 1])):
                end = min(end, mentions[i + 1].start)
            if (next_taken := bisect_left(taken, (mention.end, 0))) < len(taken):
                end = min(end, taken[next_taken][0])
            if end > mention.end + 1 < len(text) and found[i].readings:
                words = _before_quantity(text, mention.end, end)
                readings = self._with_words_after(words, text[mention.start : mention.end], found[i])
                if readings is not found[i].readings:
                    found[i] = Wording(readings, found[i].lead)
        for i, (first, second) in enumerate(pairwise(mentions)):
            if second.start - first.end < CONTEXT_CHARACTERS and _go_together(first, second):
                found[i : i + 2] = self._paired(text, first, second, found[i], found[i + 1])
        return found

    def _with_words_before(self, text: str, mention: Mention, previous_end: int) -> Wording:
        if mention.end - mention.start > MAX_NAME_CHARACTERS:
            return Wording(())
        article = lead = before = ""
        if mention.start:
            before = fold(text[max(mention.start - CONTEXT_CHARACTERS, 0) : mention.start])
            article = _ARTICLES.get(before.rpartition(" ")[2], "")
            if ("gare" in before or "aeroport" in before) and (match := _LEAD_BEFORE.search(f"{before} ")):
                lead = match[0]
        typed = text[mention.start : mention.end]
        # The tagger may have left the "45" of "45 euros" in the name.
        if typed[-1:].isdigit() and (name := _before_quantity(text, mention.start, mention.end)).strip():
            typed = name
        wording = self._name(typed, article, lead)
        # In "la gare du Nord de Bruxelles", the tagger may have marked the town alone.
        if "gare" in before and (station := _STATION_BEFORE.search(fold(text[previous_end : mention.start]))):
            return Wording(ranked(self._finder.stations_in(wording.readings[:1], station[1])) or wording.readings, lead)
        return wording

    def _read_name(self, typed: str, article: str, lead: str) -> Wording:
        name, finder = fold(typed), self._finder
        if not lead and (inside := _LEAD_INSIDE.match(name)):
            lead, name = inside[1], name[inside.end() :]
            article = ARTICLE_INSIDE.get(lead.split()[-1], "")
        whole = f"{article} {name}"
        if found := finder.aliased(whole) or finder.aliased(name):
            return Wording(ranked(found), lead)
        if found := (finder.exact(whole) or stops_named(self._gazetteer, whole)) if article else []:
            bare = [each for each in finder.exact(name) if each.official]
            found += [Reading(each.row, each.weight * NO_ARTICLE_FACTOR) for each in bare]
        else:
            found = finder(name)
        if lead.startswith("gare"):
            found = self._as_station(lead, name, found) or finder(lead + name)
        elif lead:
            found = finder.exact(lead + name) or self._as_airport(ranked(found))
        return Wording(ranked(found), lead)

    def _as_airport(self, found: Sequence[Reading]) -> list[Reading]:
        """The airport of a town. If we know of none, the town needs confirming."""
        if not found or found[0].row.entry.category == "airport":
            return list(found)
        airports = self._finder.exact(f"aeroport {fold(self._gazetteer.town_of(found[0].row).entry.name)}")
        return [each.doubted(found[0].fit) for each in airports] or [each.doubted(Fit.LOOSE) for each in found]

    def _as_station(self, lead: str, name: str, found: list[Reading]) -> list[Reading]:
        """The Gare de Lyon is first a station's own name, and only then the station of a town."""
        if named := self._finder.exact(lead + name):
            ceiling = named[0].weight / (self._margin * 4)
            towns = [each for each in found if each.row.served]
            return named + [Reading(each.row, min(each.weight, ceiling), fit=each.fit) for each in towns]
        if "tgv" in lead and (stations := self._finder.stations_in(ranked(found)[:1], "tgv")):
            return stations
        if any(each.row.served and (each.official or each.weight >= MIN_WEIGHT_OVER_OFFICIAL) for each in found):
            found = [each for each in found if each.row.served]
        return [
            each.scaled(STATION_FACTOR) if each.row.entry.kind == "station" else self._namesake_station(each)
            for each in found
        ]

    def _namesake_station(self, reading: Reading) -> Reading:
        town = reading.row
        if not town.served:
            return reading
        reading = reading.scaled(STATION_FACTOR if reading.official else 1)
        for station in map(self._gazetteer.row, town.stations):
            if station.town == town.number and fold(station.entry.name) == fold(town.entry.name):
                return reading._replace(row=station)
        return reading

    def _with_words_after(self, after: str, typed: str, wording: Wording) -> Sequence[Reading]:
        readings, areas = wording.readings, self._finder.areas
        if readings[0].row.entry.kind == "station" and (town := _TOWN_AFTER.match(after)):
            stations = self._finder.stations_in(self._finder.exact(fold(town[1]))[:1], fold(typed))
            if stations:
                return ranked(stations)
        if _AIRPORT_AFTER.match(after):
            return self._name(typed, "", "aeroport ").readings
        if (match := _AREA_AFTER.match(after)) is None:
            return readings
        words = fold(match[match.lastgroup or 0]).split()
        # The area ends somewhere in "dans le Pas de Calais demain".
        for count in range(len(words), 0 if match.lastgroup == "linked" else len(words) - 1, -1):
            if (area := " ".join(words[:count])) in areas:
                if match.lastgroup == "linked" and area[-1].isdigit() and not _IN_DEPARTMENT.fullmatch(area):
                    break
                if inside := areas.within(readings, area):
                    return inside
                return areas.contradicted(readings, area) if match.lastgroup in {"sure", "linked"} else readings
        return readings

    def _paired(self, text: str, first: Mention, second: Mention, one: Wording, two: Wording) -> list[Wording]:
        """Read "la gare du Nord à Bruxelles" and "Bruxelles, gare du Nord", where one name tells the other's town."""
        gap = fold(text[first.end : second.start])
        if two.may_be_station and _TOWN_THEN_STATION.fullmatch(f"{gap} "):
            towns = [each for each in one.readings[:2] if each.row.entry.kind == "town"]
            if stations := self._finder.stations_in(towns, fold(text[second.start : second.end])):
                holding = [each for each in towns if stations[0].row.number in each.row.stations]
                return [Wording(holding), Wording(ranked(stations))]
        if one.may_be_station and gap in _STATION_THEN_TOWN and two.readings:
            if stations := self._finder.stations_in(two.readings[:1], fold(text[first.start : first.end])):
                return [Wording(ranked(stations)), two]
            if gap and one.readings and _is_far_from(one.readings[0], two.readings[0]):
                return [Wording([each.doubted(Fit.LOOSE) for each in one.readings]), two]
        return [one, two]


def _before_quantity(text: str, start: int, end: int) -> str:
    """These characters, up to any number that counts something. Its unit may come after them."""
    words = text[start:end]
    if _DIGIT.search(words):
        return words[: first_quantity(text[start : end + CONTEXT_CHARACTERS])]
    return words


def _go_together(first: Mention, second: Mention) -> bool:
    return first.label == second.label or "LOC" in (first.label, second.label)


def _is_area(wording: Wording) -> bool:
    return not wording.readings or wording.readings[0].row.entry.kind == "elsewhere"


def _is_far_from(station: Reading, town: Reading) -> bool:
    """Whether a station that was named without its town, as "gare du Nord" is, lies far from this one."""
    first, second = station.row.entry, town.row.entry
    is_nickname = (first.kind, second.kind) == ("station", "town") and not station.official
    return is_nickname and MAX_KM_TO_OWN_STATION < distance_km(first, second) < math.inf
