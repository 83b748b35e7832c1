"""What the router is asked. Stations are indexes into the schedule, and times are Unix timestamps."""

from dataclasses import dataclass, replace

from ..errors import TrajetError
from .schedule import DAY

MAX_VIA = 20
MAX_COUNT = 1000
MAX_CHANGE_MINUTES = 24 * 60

StationSet = frozenset[int]


@dataclass(frozen=True, slots=True, kw_only=True)
class Query:
    origins: StationSet
    destinations: StationSet
    via: tuple[StationSet, ...]
    avoid: StationSet
    min_change: float
    city_links: bool
    count: int
    """How many successive departures to find."""
    max_delay: int | None = None
    """How many seconds a journey with fewer changes may lose to the fastest."""

    def __post_init__(self) -> None:
        if not 0 <= self.min_change <= MAX_CHANGE_MINUTES:
            raise TrajetError(f"min_change must be from 0 to {MAX_CHANGE_MINUTES} minutes, not {self.min_change!r}.")
        if not 1 <= self.count <= MAX_COUNT:
            raise TrajetError(f"count must be from 1 to {MAX_COUNT}, not {self.count!r}.")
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
    not_before: int | None = None
    """The earliest departure, when going backwards."""

    def beyond(self) -> "Window":
        """The day that follows the window in the direction of the search."""
        return replace(self, start=self.end, end=self.end + (-DAY if self.backwards else DAY), open_ended=True)
