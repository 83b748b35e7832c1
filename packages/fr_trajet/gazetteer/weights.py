"""How likely a place is to be meant. A weight is roughly the number of people who would mean it by a name."""

from enum import IntEnum
from typing import TYPE_CHECKING, NamedTuple

from .entries import Entry
from .names import Match

if TYPE_CHECKING:
    from .table import Row

METROPOLIS, CITY, TOWN, VILLAGE, DISTRICT, STOP = 100_000, 20_000, 5_000, 100, 7, 1
MATCH_FACTORS = {Match.OFFICIAL: 1.0, Match.ALIAS: 3.0, Match.NO_ARTICLE: 0.2, Match.SHORT: 0.1, Match.HOMOPHONE: 0.01}
_FIXED_WEIGHTS = {"site": TOWN, "district": DISTRICT, "stop": STOP}
NO_STATION_FACTOR, NO_RAILWAY_FACTOR = 0.1, 0.01
NEIGHBOURS = frozenset({"BE", "CH", "LU", "MC"})
NEIGHBOUR_FACTOR, ABROAD_FACTOR = 0.3, 0.006


class Fit(IntEnum):
    CLOSE = 0
    LOOSE = 1
    """Needs confirming."""
    FAR = 2
    """Only worth suggesting."""


class Reading(NamedTuple):
    row: "Row"
    weight: float
    official: bool = False
    """The name is the entry's own, to the letter."""
    fit: Fit = Fit.CLOSE

    def doubted(self, fit: Fit) -> "Reading":
        return self._replace(fit=max(fit, self.fit))

    def scaled(self, factor: float) -> "Reading":
        return Reading(self.row, self.weight * factor, self.official, self.fit)


def is_abroad(town: Entry) -> bool:
    return town.country not in {"FR", None}


def weigh(entry: Entry, town: Entry, *, served: bool, reachable: bool, main: bool) -> int:
    """The weight of an entry's own name. `main` marks a town's first station."""
    if entry.kind == "elsewhere":
        return entry.population
    if entry.category == "airport":
        return CITY
    if weight := _FIXED_WEIGHTS.get(entry.kind):
        return weight
    people: float = town.population
    if is_abroad(town):
        people *= NEIGHBOUR_FACTOR if town.country in NEIGHBOURS else ABROAD_FACTOR
    # A town abroad or on a user's list was put there because people go there.
    people = max(people, VILLAGE if town.department else TOWN)
    if entry.kind == "station":
        return round(min(people, CITY if main else TOWN))
    return round(people * (1 if served or is_abroad(town) else NO_STATION_FACTOR if reachable else NO_RAILWAY_FACTOR))
