"""What the router is asked, and finds. Stations are indexes into the schedule, and times are Unix timestamps."""

from dataclasses import dataclass
from typing import NamedTuple

from ...errors import TrajetError
from ..journeys import Journey

MAX_VIA = 20
MAX_RIDES = 20
MAX_COUNT = 1000
MAX_CHANGE_MINUTES = 24 * 60

StationSet = frozenset[int]
Handicaps = dict[int, int]
"""The stations that will do for one end, each with the seconds that it must save to be as good as the best."""


class Brands(NamedTuple):
    """Sums of `brands.BITS`: a ride has one of `only`, if there are any, and none of `exclude`."""

    only: int = 0
    exclude: int = 0

    def allow(self, bits: int) -> bool:
        return bool(bits & self.only or not self.only) and not bits & self.exclude


ANY_BRAND = Brands()


@dataclass(frozen=True, slots=True, kw_only=True)
class SearchOptions:
    min_change: float
    city_links: bool
    city_margin: float = 0
    """Minutes to spare after a link that we estimate."""
    count: int
    """How many successive departures to find."""

    def __post_init__(self) -> None:
        for name in "min_change", "city_margin":
            if not 0 <= (minutes := getattr(self, name)) <= MAX_CHANGE_MINUTES:
                raise TrajetError(f"{name} must be from 0 to {MAX_CHANGE_MINUTES} minutes, not {minutes!r}.")
        if not 1 <= self.count <= MAX_COUNT:
            raise TrajetError(f"count must be from 1 to {MAX_COUNT}, not {self.count!r}.")


@dataclass(frozen=True, slots=True, kw_only=True)
class Query:
    origins: Handicaps
    destinations: Handicaps
    via: tuple[StationSet, ...]
    avoid: StationSet
    options: SearchOptions
    max_rides: int = MAX_RIDES
    brands: Brands = ANY_BRAND
    may_double_back: bool = True
    """Whether the way to a via place may call at the destination, and the way on from it at the origin."""

    def __post_init__(self) -> None:
        if len(self.via) > MAX_VIA:
            raise TrajetError(f"A journey may go via {MAX_VIA} places at most, not {len(self.via)}.")


@dataclass(frozen=True, slots=True)
class Window:
    """Leave from `start` to `end`; or, going `backwards`, arrive from `start` back to `end`."""

    start: int
    end: int
    backwards: bool
    open_ended: bool
    """No end was asked for, so a day with no journey ends the search."""
    limit: int | None = None
    """The latest arrival or, going backwards, the earliest departure."""

    @property
    def sign(self) -> int:
        """Times this, the times of the window increase."""
        return -1 if self.backwards else 1


class Candidate(NamedTuple):
    """A journey as one search sees it: going backwards, it starts at its arrival, and times are negative."""

    journey: Journey
    start: int
    finish: int
    handicap: int
    """That of its two stations together."""
    reached: int
    """The search has given all the journeys that start before this."""
    fastest: bool
    """Whether nothing that starts later finishes sooner."""
