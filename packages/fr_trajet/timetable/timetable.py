"""The timetable: load it, then plan a trip or search between stations."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..errors import TrajetError
from ..results import Place, Station, Trip
from ..trips.questions import AnyTrip, review, with_each_place
from .cache import default_cache_dir, load_schedule
from .download import load_sncf_schedule
from .errors import FeedError, NotReadyError, OutsideFeedError
from .journeys import Journey
from .offers import NOT_A_TRIP, SEVERAL, NoJourney, Offer
from .period import FeedPeriod, aware
from .places import StationIndex
from .planning import Itinerary
from .query import Query, StationSet
from .schedule import Schedule

if TYPE_CHECKING:
    from .router import Router

PathLike = str | os.PathLike[str]
Codes = str | Iterable[str]
"""A UIC code or stop_id, or several of which any will do."""

MIN_CHANGE = 5
DEPARTURES = 3


class Timetable:
    """One or several GTFS feeds, ready to search. Threads may share one."""

    def __init__(self, schedule: Schedule, paths: Sequence[Path] = ()) -> None:
        self._schedule, self._paths = schedule, paths
        self._stations = StationIndex(schedule)
        self._period = FeedPeriod(schedule, paths)
        self.first_day = date.fromordinal(schedule.first_day)
        self.last_day = date.fromordinal(schedule.last_day)

    @classmethod
    def load(
        cls,
        feeds: PathLike | Iterable[PathLike] | None = None,
        *,
        cache_dir: PathLike | None = None,
        now: datetime | None = None,
        refresh: bool = False,
    ) -> Timetable:
        """Load zip files or folders. With none, use SNCF's feed: fetched once, then if it ends before `now`."""
        cache = default_cache_dir() if cache_dir is None else Path(cache_dir)
        names = [feeds] if isinstance(feeds, str | os.PathLike) else list(feeds or ())
        if not names:
            return cls(load_sncf_schedule(cache, aware(now).date(), refresh))
        if "" in names:
            raise FeedError("The path of a GTFS feed is empty.")
        paths = list(dict.fromkeys(Path(os.path.expanduser(name)) for name in names))  # noqa: PTH111
        return cls(load_schedule(paths, cache), paths)

    @property
    def stations(self) -> list[Station]:
        """The stations at which something calls."""
        return self._stations.served()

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
        count: int = 1,
    ) -> list[Journey]:
        """The earliest arrival (with `arrive`, the latest departure), then each slower journey with fewer changes.

        `count` asks for that many successive departures, and `until` bounds them (with `arrive`, from below).
        """
        if depart is not None and arrive is not None:
            raise TrajetError("Give either depart or arrive, not both.")
        query = Query(
            origins=self._coded(origin_uic),
            destinations=self._coded(destination_uic),
            via=tuple(map(self._coded, _several(via))),
            avoid=self._coded(avoid),
            min_change=min_change,
            city_links=city_links,
            count=count,
        )
        window = self._period.window(aware(arrive or depart), aware(until) if until else None, arrive is not None)
        return [Journey.along(legs) for legs in self._router.route(query, window)]

    def offer(self, trip: AnyTrip, *, now: datetime | None = None, guess: bool = False) -> Offer[AnyTrip]:
        """The located trip with its journeys, out and back, or why it has none; and the same for each of its parts.

        With `guess`, a trip in doubt is routed in its likeliest reading, one way.
        """
        if trip.intent != "TRIP":
            return Offer(trip, reason=NOT_A_TRIP)
        now = now or trip.now
        located = asked = self.locate(trip)
        if guess:
            asked = _likeliest(located)
        elif located.parts:
            parts = tuple(self.offer(part, now=now) for part in located.parts)
            return Offer(replace(located, parts=tuple(part.trip for part in parts)), reason=SEVERAL, offers=parts)
        out: list[Journey] = []
        back: list[Journey] = []
        reason = None
        try:
            if (out := self.plan(asked, now=now)) and asked.return_when:
                back = self.plan_return(asked, now=now)
            if not out or (asked.return_when and not back):
                message = self.why_no_journey(asked, back=bool(out), now=now)
                reason = NoJourney("no_train", message, "Je ne trouve aucun train.", bool(out))
        except NotReadyError as error:
            reason = NoJourney("not_ready", str(error), located.question or "")
        except OutsideFeedError as error:
            reason = NoJourney("outside_feed", str(error), "Je n'ai pas les horaires de ce jour.", bool(out))
        return Offer(located, tuple(out), tuple(back), reason=reason)

    def plan(
        self,
        trip: Trip | None,
        *,
        now: datetime | None = None,
        min_change: float = MIN_CHANGE,
        city_links: bool = True,
        count: int = DEPARTURES,
    ) -> list[Journey]:
        """The next departures in the trip's window, or from `now` if it has none, and those with fewer changes.

        If nothing leaves in the window, those of the 24 hours after it; to arrive in time, of the 24 hours before.
        """
        trip, places = self._ready(trip)
        window = self._period.window_of(trip.when, aware(now))
        itinerary = Itinerary(self._stations, places, trip.avoid)
        return itinerary.journeys(self._router.route, window, min_change, city_links, count)

    def plan_return(
        self,
        trip: Trip | None,
        *,
        now: datetime | None = None,
        min_change: float = MIN_CHANGE,
        city_links: bool = True,
        count: int = DEPARTURES,
    ) -> list[Journey]:
        """Like `plan`, for the way back: none unless the trip has `return_when`, and none before one can be there."""
        trip, places = self._ready(trip)
        if trip.return_when is None:
            return []
        there = None
        with suppress(OutsideFeedError):
            outward = self.plan(trip, now=now, min_change=min_change, city_links=city_links, count=1)
            there = min((journey.arrival for journey in outward), default=None)
        window = self._period.window_of(trip.return_when, aware(now), there)
        itinerary = Itinerary(self._stations, places[::-1], trip.avoid)
        journeys = itinerary.journeys(self._router.route, window, min_change, city_links, count)
        return [journey for journey in journeys if there is None or journey.departure >= there]

    def why_no_journey(self, trip: Trip, *, back: bool = False, now: datetime | None = None) -> str:
        """What to tell the traveller when `plan`, or with `back` `plan_return`, finds nothing."""
        trip, places = self._ready(trip)
        places, when = (places[::-1], trip.return_when) if back else (places, trip.when)
        itinerary = Itinerary(self._stations, places, trip.avoid)
        if obstacle := itinerary.obstacle():
            return f"No journey: {obstacle}."
        message = f"No journey from {places[0].name} to {places[-1].name}"
        for word, others in ("via", places[1:-1]), ("avoiding", trip.avoid):
            message += f" {word} {', '.join(place.name for place in others)}" if others else ""
        start, end = (aware(when.start), aware(when.end)) if when else (aware(now),) * 2
        backwards = when is not None and when.mode == "arrive"
        if start == end:
            return f"{message} {'arrives by' if backwards else 'leaves within a day of'} {start:%Y-%m-%d %H:%M}."
        message += f" {'arrives' if backwards else 'leaves'} between {start:%Y-%m-%d %H:%M} and {end:%Y-%m-%d %H:%M}."
        with suppress(OutsideFeedError):
            soonest = self._period.window(max(start, aware(now)) if backwards else end, None, False)
            later = itinerary.journeys(self._router.route, soonest, MIN_CHANGE, True, 1)
            message += f" The next leaves at {later[0].departure:%Y-%m-%d %H:%M}." if later else ""
        return message

    def locate(self, trip: AnyTrip) -> AnyTrip:
        """Resolve the places in doubt whose text is the name of a station of the timetable."""
        return review(with_each_place(trip, self._stations.locate))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._schedule, self._paths)

    def __repr__(self) -> str:
        return f"<Timetable of {len(self._schedule.station_ids):,} stations, {self.first_day} to {self.last_day}>"

    @cached_property
    def _router(self) -> Router:
        from .router import Router

        return Router(self._schedule)

    def _coded(self, codes: Codes | None) -> StationSet:
        return frozenset(map(self._stations.by_code, _several(codes)))

    def _ready(self, trip: Trip | None) -> tuple[Trip, list[Place]]:
        """The located trip, and the places that it goes through."""
        if trip is None or trip.intent != "TRIP":
            raise NotReadyError("The text does not ask for a journey in French.")
        trip = self.locate(trip)
        if not (trip.ready and trip.departure and trip.arrival):
            raise NotReadyError(f"The trip is not ready: {trip.question}")
        return trip, [trip.departure, *trip.via, trip.arrival]


def _likeliest(trip: AnyTrip) -> AnyTrip:
    def settled(place: Place) -> Place:
        return replace(place, status="resolved") if place.status == "ambiguous" else place

    # A date that cannot be read has no likeliest reading.
    doubts = tuple(doubt for doubt in trip.doubts if doubt.field == "when")
    return replace(with_each_place(trip, settled), doubts=doubts, parts=(), return_when=None)


def _several(codes: Any) -> list[Any]:
    return [] if codes is None else [codes] if isinstance(codes, str | int) else list(codes)
