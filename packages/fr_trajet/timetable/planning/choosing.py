"""Choose the journeys to offer between two sets of stations, giving way step by step when there are none."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice, product
from typing import TYPE_CHECKING, Literal

from ...results import Wishes
from ..journeys import Journey
from ..routing.query import ANY_BRAND, MAX_RIDES, Brands, Candidate, Query, Window
from ..schedule import DAY
from .nights import night_in_station, takes_night_train
from .period import end_of_day
from .sifting import HOUR, leading, sift
from .wishes import brands_of

if TYPE_CHECKING:
    from ..routing.router import Router

Pick = Literal["first", "last", "fastest", "cheapest", "ending"] | None
"""`ending` is the last few of the window, which make the earlier page."""

MAX_PASSED_OVER = 600
"""How many journeys one sweep may look at, besides those that it offers."""
FASTEST_WITHIN = 4 * HOUR
"""How long after an instant the fastest journey may leave."""


@dataclass
class Chooser:
    router: Router
    query: Query
    wishes: Wishes
    is_sensible: Callable[[Journey], bool]
    is_covered: Callable[[Journey], bool]
    met_nonsense: bool = False
    _met_night: bool = False

    def choose(self, window: Window, pick: Pick, *, beyond: bool) -> list[Journey]:
        """Give up the wishes first, then the window if we may look `beyond` it, and a night in bed last."""
        attempts = [(window, pick, DAY)]
        if beyond:
            edge = window.start + window.sign * DAY if window.open_ended else window.end
            after = replace(window, start=edge + window.sign, end=edge + window.sign * 30 * DAY, open_ended=True)
            attempts.append((after, None if pick == "last" else pick, 2 * DAY))
        for allow_night in False, True:
            for (part, part_pick, patience), (query, night_train) in product(attempts, self._concessions()):
                sweep = Sweep(self, query, night_train, allow_night, patience)
                if chosen := sweep.pick(part, part_pick):
                    return sorted((each.journey for each in chosen), key=lambda each: (each.departure, each.arrival))
            if not self._met_night:
                break
        return []

    def accepts(self, journey: Journey, night_train: bool, allow_night: bool) -> bool:
        if not self.is_covered(journey):
            return False
        if not self.is_sensible(journey):
            self.met_nonsense = True
            return False
        if not allow_night and night_in_station(journey):
            self._met_night = True
            return False
        return not night_train or takes_night_train(journey)

    def _concessions(self) -> list[tuple[Query, bool]]:
        """From all the wishes to none. The number of changes goes first, then the brands, then the night train."""
        most = self.wishes.max_changes
        choices = product(
            dict.fromkeys([self.wishes.night, False]),
            dict.fromkeys([brands_of(self.wishes), Brands(0, brands_of(self.wishes).exclude), ANY_BRAND]),
            dict.fromkeys([MAX_RIDES if most is None else min(max(most, 0) + 1, MAX_RIDES), MAX_RIDES]),
        )
        return [(replace(self.query, brands=brands, max_rides=rides), night) for night, brands, rides in choices]


@dataclass
class Sweep:
    """One set of conditions."""

    chooser: Chooser
    query: Query
    night_train: bool
    allow_night: bool
    patience: int
    """In a window with no end, how long to look for the next journey."""

    def pick(self, window: Window, pick: Pick) -> list[Candidate]:
        count = self.query.options.count
        if self.night_train and window.open_ended:  # One night's trains, not the same one on three days.
            window = replace(window, end=window.start + window.sign * self.patience, open_ended=False)
        if pick == "fastest":
            return self._fastest(window)
        if pick == "ending":
            return self._ending(window, count)
        if pick not in ("first", "last"):
            return leading(self._within(window), count)
        if (pick == "last") == window.backwards:
            return leading(self._within(window), max(count, 2))[:1]
        return self._ending(_closed(window, DAY), 1)

    def _fastest(self, window: Window) -> list[Candidate]:
        if window.open_ended and (first := next(self._within(window), None)):
            window = _closed(replace(window, start=window.sign * first.start), FASTEST_WITHIN)
        elif window.open_ended:
            return []
        by_time = sorted(self._within(window), key=lambda each: (_time_taken(each), each.journey.changes))
        return by_time[:1]

    def _ending(self, window: Window, count: int) -> list[Candidate]:
        """The last of a window: look at its final hours, then at twice as many before them."""
        sign, span = window.sign, 2 * HOUR
        start, end = sign * window.start, sign * window.end
        found: list[Candidate] = []
        while end >= start and len(sift(found)) < count:
            found += self._within(replace(window, start=sign * max(start, end - span), end=sign * end))
            end, span = end - span - 1, 2 * span
        kept = sift(found)
        if count == 1:
            return sorted(kept, key=lambda each: (-each.start, each.finish))[:1]
        return [each for each in kept if each.start >= kept[-count:][0].start]

    def _within(self, window: Window) -> Iterator[Candidate]:
        sign = window.sign
        last = start = sign * window.start
        end, limit = sign * window.end, None if window.limit is None else sign * window.limit
        slack = max((self.query.origins if window.backwards else self.query.destinations).values())
        profile = self.chooser.router.profile(self.query, window)
        for candidate in islice(profile, self.query.options.count + MAX_PASSED_OVER):
            if window.open_ended and candidate.start > last + self.patience:
                return
            if limit is not None and candidate.finish > limit:
                if candidate.fastest and candidate.finish > limit + slack:
                    return
            elif start <= candidate.start <= end and self.chooser.accepts(
                candidate.journey, self.night_train, self.allow_night
            ):
                last = candidate.start
                yield candidate


def _time_taken(candidate: Candidate) -> int:
    return candidate.finish - candidate.start + candidate.handicap


def _closed(window: Window, span: int) -> Window:
    """A window with no end, cut after `span` or at midnight."""
    if not window.open_ended:
        return window
    left = abs(end_of_day(window.start, window.backwards) - window.start)
    return replace(window, end=window.start + window.sign * min(span, left), open_ended=False)
