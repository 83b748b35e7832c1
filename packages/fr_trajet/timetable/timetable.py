"""The timetable: load it, then plan a trip or search between stations."""

from __future__ import annotations

import logging
import os
from collections.abc import Iterable, Sequence
from datetime import date, datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..dates import read_now
from ..errors import TrajetError
from ..results import Place, Station, Trip
from ..trips.questions import AnyTrip
from .errors import DownloadError, FeedError, NotReadyError
from .journeys import Journey
from .loading.cache import default_cache_dir, load_schedule
from .loading.feed import Feed
from .loading.publishers import PUBLISHERS, Subscription
from .offers import Offer, Page
from .places.locating import Locator
from .places.stations import StationIndex
from .planning import reasons
from .planning.clerk import Clerk
from .planning.period import FeedPeriod, aware
from .planning.planner import Planner
from .routing.query import Query, SearchOptions, StationSet
from .schedule import Schedule
from .status import STARTING_ROUTER, working

if TYPE_CHECKING:
    from .routing.router import Router

PathLike = str | os.PathLike[str]
Codes = str | Iterable[str]
"""A UIC code or stop_id, or several of which any will do."""
Moment = datetime | str | None

MIN_CHANGE = 5
CITY_MARGIN = 10
DEPARTURES = 3

logger = logging.getLogger("fr_trajet.timetable")


class Timetable:
    """One or several GTFS feeds, ready to search. Threads may share one."""

    def __init__(self, schedule: Schedule, names: Sequence[str] = (), subscription: Subscription | None = None) -> None:
        self._schedule, self._names, self._subscription = schedule, names, subscription
        self._stations = StationIndex(schedule)
        self._period = FeedPeriod(schedule, names)
        self.first_day = date.fromordinal(schedule.first_day)
        self.last_day = date.fromordinal(schedule.last_day)

    @classmethod
    def load(
        cls,
        feeds: PathLike | Iterable[PathLike] | None = None,
        *,
        cache_dir: PathLike | None = None,
        now: Moment = None,
        refresh: bool = False,
    ) -> Timetable:
        """Load zip files or folders. With none, use the publishers' feeds, checked once a day or on `refresh`."""
        cache = default_cache_dir() if cache_dir is None else Path(cache_dir)
        names = [feeds] if isinstance(feeds, str | os.PathLike) else list(feeds or ())
        if "" in names:
            raise FeedError("The path of a GTFS feed is empty.")
        if not names:
            subscription = Subscription(cache)
            return cls._of(*subscription.latest(read_now(now).date(), refresh), subscription)
        given = [Feed(path) for path in dict.fromkeys(Path(os.path.expanduser(name)) for name in names)]  # noqa: PTH111
        return cls._of(load_schedule(given, cache), given)

    def refreshed(self, *, now: Moment = None, force: bool = False) -> Timetable:
        """This timetable, or a new one, ready to search, if a publisher has a new feed. It asks each once a day."""
        if self._subscription is None:
            return self
        try:
            edition = self._subscription.latest(read_now(now).date(), force)
        except DownloadError as error:
            logger.warning("%s Cause: %s.", error, error.cause)
            return self
        if edition.schedule is self._schedule:
            return self
        timetable = self._of(*edition, self._subscription)
        timetable.warm_up()
        return timetable

    def warm_up(self) -> None:
        """Do now what the first search would have to: load or compile the router."""
        self._router  # noqa: B018

    @property
    def warnings(self) -> tuple[str, ...]:
        """Old copies, missing feeds and skipped rows. They hold no address and no path."""
        return (*(self._subscription.warnings if self._subscription else ()), *self._flaws())

    @property
    def publishers(self) -> tuple[str, ...]:
        """Those of the default publishers from which it has a feed. Files and other addresses tell of none."""
        return tuple(name for name in self._names if self._subscription and name in PUBLISHERS)

    @property
    def stations(self) -> list[Station]:
        """The stations at which something calls."""
        return list(map(self._stations.station, self._stations.served()))

    def stations_of(self, place: Place) -> list[Station]:
        """The main stations by which `plan` reaches a place. None if this timetable does not cover it."""
        handicaps = self._stations.access(place).handicaps
        return [self._stations.station(station) for station, seconds in handicaps.items() if not seconds]

    def search(
        self,
        origin_uic: Codes,
        destination_uic: Codes,
        *,
        depart: datetime | None = None,
        arrive: datetime | None = None,
        until: datetime | None = None,
        min_change: float = MIN_CHANGE,
        via: str | Iterable[Codes] | None = None,
        avoid: Codes | None = None,
        city_links: bool = True,
        city_margin: float = 0,
        count: int = 1,
    ) -> list[Journey]:
        """The earliest arrival (with `arrive`, the latest departure), then each slower journey with fewer changes.

        `count` asks for that many successive departures, and `until` bounds them (with `arrive`, from below).
        """
        if depart is not None and arrive is not None:
            raise TrajetError("Give either depart or arrive, not both.")
        query = Query(
            origins=dict.fromkeys(self._coded(origin_uic), 0),
            destinations=dict.fromkeys(self._coded(destination_uic), 0),
            via=tuple(map(self._coded, _several(via))),
            avoid=self._coded(avoid),
            options=SearchOptions(min_change=min_change, city_links=city_links, city_margin=city_margin, count=count),
        )
        start = aware(arrive or depart or read_now(None))
        return self._router.route(query, self._period.window(start, until and aware(until), arrive is not None))

    def offer(
        self,
        trip: AnyTrip,
        *,
        now: Moment = None,
        page: Page | None = None,
        return_page: Page | None = None,
        guess: bool = False,
    ) -> Offer[AnyTrip]:
        """The located trip with its journeys, out and back, or why it has none; and the same for each of its parts.

        With `guess`, a trip in doubt is routed in its likeliest reading, one way.
        """
        if trip.intent != "TRIP":
            return Offer(trip, reason=reasons.NOT_A_TRIP)
        clerk, trip = self._clerk(trip, now), self.locate(trip)
        return clerk.guess(trip) if guess else clerk.offer(trip, page, return_page)

    def plan(
        self,
        trip: Trip | None,
        *,
        now: Moment = None,
        page: Page | None = None,
        min_change: float = MIN_CHANGE,
        city_links: bool = True,
        city_margin: float = CITY_MARGIN,
        count: int = DEPARTURES,
    ) -> list[Journey]:
        """The journeys that a clerk would offer for the way out, by departure."""
        clerk = self._clerk(trip, now, min_change, city_links, city_margin, count)
        return clerk.way_out(self._located(trip), page).journeys

    def plan_return(
        self,
        trip: Trip | None,
        *,
        now: Moment = None,
        page: Page | None = None,
        min_change: float = MIN_CHANGE,
        city_links: bool = True,
        city_margin: float = CITY_MARGIN,
        count: int = DEPARTURES,
    ) -> list[Journey]:
        """Like `plan`, for the way back: none unless the trip has `return_when`, and none before one can be there."""
        clerk = self._clerk(trip, now, min_change, city_links, city_margin, count)
        return clerk.way_back(self._located(trip), page).journeys

    def why_no_journey(self, trip: Trip, *, back: bool = False, now: Moment = None) -> str:
        """What to say when `plan`, or with `back` `plan_return`, finds nothing. Empty if it finds something."""
        clerk = self._clerk(trip, now)
        reason = (clerk.way_back if back else clerk.way_out)(self._located(trip)).reason
        return reason.message if reason else ""

    def locate(self, trip: AnyTrip) -> AnyTrip:
        """The trip, where each name of one of this timetable's stops stands for that stop."""
        return self._locator(trip)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._schedule, self._names)

    def __repr__(self) -> str:
        return f"<Timetable of {len(self._schedule.station_ids):,} stations, {self.first_day} to {self.last_day}>"

    @classmethod
    def _of(cls, schedule: Schedule, feeds: Sequence[Feed], subscription: Subscription | None = None) -> Timetable:
        timetable = cls(schedule, [feed.path.name or "feed" for feed in feeds], subscription)
        for flaw in timetable._flaws():
            logger.warning("%s", flaw)
        return timetable

    def _flaws(self) -> list[str]:
        feeds = zip(self._names, self._schedule.feed_flaws, strict=False)
        return [f"{name}: {flaw}." for name, flaws in feeds for flaw in flaws]

    @cached_property
    def _router(self) -> Router:
        with working(STARTING_ROUTER):
            from .routing.router import Router

            router = Router(self._schedule)
            router.warm_up()
        return router

    @cached_property
    def _locator(self) -> Locator:
        return Locator(self._stations)

    def _clerk(
        self,
        trip: Trip | None,
        now: Moment,
        min_change: float = MIN_CHANGE,
        city_links: bool = True,
        city_margin: float = CITY_MARGIN,
        count: int = DEPARTURES,
    ) -> Clerk:
        options = SearchOptions(min_change=min_change, city_links=city_links, city_margin=city_margin, count=count)
        now = now or (trip.now if trip else None)
        return Clerk(
            Planner(self._stations, self._period, lambda: self._router, options, read_now(now) if now else None)
        )

    def _coded(self, codes: Codes | None) -> StationSet:
        return frozenset(map(self._stations.by_code, _several(codes)))

    def _located(self, trip: Trip | None) -> Trip:
        if trip is None or trip.intent != "TRIP":
            raise NotReadyError(reasons.NOT_A_TRIP.message)
        return self.locate(trip)


def _several(codes: Any) -> list[Any]:
    return [] if codes is None else [codes] if isinstance(codes, str | int) else list(codes)
