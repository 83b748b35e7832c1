"""Read the names of minor and foreign stops, without letting them take those of French towns, or their misspellings."""

from rapidfuzz.distance import OSA

from ..text.folding import fold
from .misspellings import misspelt
from .names import key_of
from .table import Gazetteer, Row
from .weights import CITY, NEIGHBOURS, STOP, Fit, Reading

# The weight of a city whose name is a slip from a stop's: enough to ask about Renens, and to take Montpelier, a halt in
# Bristol, for Montpellier. The other end of the trip can overturn either.
CITY_LIKE_NEAR_STOP, CITY_LIKE_FAR_STOP = STOP / 3, STOP * 10
FAR_NAMESAKE_FACTOR = 0.1


def stops_named(gazetteer: Gazetteer, name: str) -> list[Reading]:
    """A stop that is called like an ordinary word needs confirming."""
    key = key_of(name)
    if not (rows := gazetteer.stops_named(key)):
        return []
    fit = Fit.LOOSE if key in gazetteer.lookalikes else Fit.CLOSE
    return [Reading(row, row.weight, _is_near(row) and fold(row.entry.name) == name, fit) for row in rows]


def namesake_stops(gazetteer: Gazetteer, name: str) -> list[Reading]:
    """The stops that rival a listed place of this name."""
    return [each if _is_near(each.row) else each.scaled(FAR_NAMESAKE_FACTOR) for each in stops_named(gazetteer, name)]


def stops_or_misspelt(gazetteer: Gazetteer, name: str) -> list[Reading]:
    """The stops of this name, if any, with the towns that may have been meant instead."""
    if not (stops := stops_named(gazetteer, name)):
        return []
    towns = {stop.row.town for stop in stops}
    alike = [each for each in misspelt(gazetteer, name) if each.row.town not in towns]
    cities = [each.row for each in alike if each.fit == Fit.CLOSE and each.row.weight >= CITY]
    # "Le Man" is not quite Leman.
    if any(_is_near(stop.row) and name.split()[0] in fold(stop.row.entry.name).split() for stop in stops):
        return stops + [Reading(row, CITY_LIKE_NEAR_STOP) for row in cities]
    others = [each.row for each in alike if each.fit == Fit.CLOSE or OSA.distance(name, fold(each.row.entry.name)) == 1]
    return stops + [Reading(row, CITY_LIKE_FAR_STOP if row in cities else STOP) for row in others]


def _is_near(stop: Row) -> bool:
    return stop.entry.country == "FR" or stop.entry.country in NEIGHBOURS
