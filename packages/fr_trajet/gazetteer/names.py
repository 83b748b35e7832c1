"""All the names that an entry goes by."""

import re
from collections.abc import Iterator
from enum import IntEnum

from ..text.folding import fold
from .entries import Entry

ARTICLE = re.compile(r"^(?:les?|la|l) ")
ARTICLE_INSIDE = {"du": "le", "au": "le", "des": "les", "aux": "les"}
_LINKS = "a au aux d de des du en et l la le les lez pres s sous sur"
# Too common in names to stand for one place.
_GENERIC = """
aeroport bains bas basse bois central centrale centre chapelle chateau est gare grand grande halte haut haute hbf
mont nord notre dame ouest parc petit petite pont port route saint sainte sncf sud ter tgv universite val ville
villes voyageurs
"""
LINK_WORDS = frozenset(_LINKS.split())
GENERIC_WORDS = LINK_WORDS | frozenset(_GENERIC.split())
MIN_POPULATION_FOR_SHORT_NAME = 2_000
MIN_POPULATION_FOR_STATION_NICKNAME = 40_000


class Match(IntEnum):
    """How a name relates to an entry."""

    OFFICIAL = 0
    ALIAS = 1
    NO_ARTICLE = 2
    SHORT = 3
    HOMOPHONE = 4


def key_of(folded: str) -> str:
    return folded.replace(" ", "")


def names_of(entry: Entry, town: Entry, served: bool) -> Iterator[tuple[str, Match]]:
    """Folded names, where `town` holds the entry or is the entry, and `served` says that it has a station."""
    name = fold(entry.name)
    if entry.kind != "station" or name != fold(town.name):
        yield name, Match.OFFICIAL
        if (bare := ARTICLE.sub("", name)) != name:
            yield bare, Match.NO_ARTICLE
    for alias in map(fold, entry.aliases):
        yield alias, Match.ALIAS
        if entry.kind == "site" and (bare := ARTICLE.sub("", alias)) != alias:
            yield bare, Match.NO_ARTICLE
    yield from ((postcode, Match.OFFICIAL) for postcode in entry.postcodes)
    if entry.kind == "station":
        yield from _station_nicknames(entry, town)
    elif entry.kind == "stop" and entry.country == "FR" and not name.startswith(fold(town.name)):
        yield from ((short, Match.SHORT) for short in beginnings_of(name) if short.count(" ") > 1)
    elif entry.kind == "town" and (served or entry.population >= MIN_POPULATION_FOR_SHORT_NAME):
        for short in beginnings_of(name):
            yield from ((each, Match.SHORT) for each in {short, ARTICLE.sub("", short)})


def _station_nicknames(station: Entry, town: Entry) -> Iterator[tuple[str, Match]]:
    name, town_name = fold(station.name), fold(town.name)
    if name.startswith(f"{town_name} ") and town.population >= MIN_POPULATION_FOR_STATION_NICKNAME:
        nickname = name.removeprefix(f"{town_name} ")
        if _is_distinctive(nickname) and town.code:
            yield nickname, Match.SHORT
        if nickname.startswith("gare d"):
            yield nickname, Match.ALIAS
    elif not name.startswith(town_name):
        yield from ((short, Match.SHORT) for short in beginnings_of(name) if " " in short)


def beginnings_of(name: str) -> Iterator[str]:
    """Cut "saint die des vosges" to "saint die", but not to "saint" or "saint die des"."""
    words = name.split()
    for count in range(1, len(words)):
        if words[count - 1] not in LINK_WORDS and _is_distinctive(short := " ".join(words[:count])):
            yield short


def _is_distinctive(name: str) -> bool:
    return len(name) > 2 and not GENERIC_WORDS.issuperset(name.split())
