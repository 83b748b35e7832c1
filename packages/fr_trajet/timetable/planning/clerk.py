"""Answer a located trip as a whole: out and back, part by part, or with a station's board."""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime

from ...results import Place, Trip
from ...trips.questions import AnyTrip, is_same_place, review, with_each_place
from ..errors import NotReadyError, OutsideFeedError
from ..journeys import Journey
from ..offers import NoJourney, Offer, Page
from . import reasons
from .planner import OneWay, Planned, Planner
from .station_board import board_asked, station_board


@dataclass(frozen=True, slots=True)
class Clerk:
    planner: Planner

    def offer(
        self, trip: AnyTrip, page: Page | None = None, return_page: Page | None = None, after: datetime | None = None
    ) -> Offer[AnyTrip]:
        if trip.parts:
            return Offer(trip, reason=reasons.SEVERAL, offers=self._parts(trip))
        board = board_asked(trip)
        out = back = Planned([])
        try:
            out = self.way_out(trip, page, after)
            if trip.return_when and (out.journeys or page):
                back = self.way_back(trip, return_page, None if page else out.journeys)
            reason = out.reason or (back.reason and replace(back.reason, back=True))
        except NotReadyError:
            reason = reasons.not_ready(trip)
        except OutsideFeedError as error:
            reason = NoJourney("outside_feed", str(error), error.french, back=bool(out.journeys))
        return Offer(trip, tuple(out.journeys), tuple(back.journeys), reason=reason, board=board[0] if board else None)

    def guess(self, trip: AnyTrip) -> Offer[AnyTrip]:
        def settled(place: Place) -> Place:
            return replace(place, status="resolved") if place.status == "ambiguous" else place

        # A date that cannot be read has no likeliest reading.
        doubts = tuple(doubt for doubt in trip.doubts if doubt.field == "when")
        likeliest = replace(with_each_place(trip, settled), doubts=doubts, parts=(), return_when=None)
        return replace(self.offer(review(likeliest)), trip=trip)

    def way_out(self, trip: Trip, page: Page | None = None, after: datetime | None = None) -> Planned:
        if board := board_asked(trip):
            return station_board(self.planner, trip, *board, page)
        return self.planner.plan(_one_way(trip), page, after)

    def way_back(self, trip: Trip, page: Page | None = None, out: list[Journey] | None = None) -> Planned:
        way = _one_way(trip, back=True)
        if way.when is None:
            return Planned([])
        if out is None:
            out = []
            with suppress(OutsideFeedError):
                out = self.way_out(trip).journeys
        return self.planner.plan(way, page, min((journey.arrival for journey in out), default=None))

    def _parts(self, trip: Trip) -> tuple[Offer[Trip], ...]:
        offers: list[Offer[Trip]] = []
        for part in trip.parts:
            after = _arrival_before(offers[-1], part) if offers else None
            offers.append(self.offer(part, after=after))
        return tuple(offers)


def _one_way(trip: Trip, back: bool = False) -> OneWay:
    if not trip.ready:
        raise NotReadyError(reasons.not_ready(trip).message)
    return OneWay.of(trip, back)


def _arrival_before(previous: Offer[Trip], part: Trip) -> datetime | None:
    """When the traveller gets to where this part starts, if it goes on from the previous one."""
    there, here = previous.trip.arrival, part.departure
    if not (previous.journeys and there and here and is_same_place(there, here)):
        return None
    is_earlier = part.when and previous.trip.when and part.when.end < previous.trip.when.start
    return None if is_earlier else min(journey.arrival for journey in previous.journeys)
