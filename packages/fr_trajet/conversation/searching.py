"""Ask the timetable for the trains that a state is waiting for."""

from dataclasses import replace
from datetime import datetime

from ..results import Trip
from ..timetable import Offer, Page, Timetable
from ..trips.questions import review
from .edits import LegName
from .state import Booking, Listing

_ASKED = ("not_ready", "several")


def with_trains(booking: Booking, timetable: Timetable, now: datetime) -> Booking:
    out, back = _current(booking.out, now), _current(booking.back, now)
    if not (out.is_due or (back.is_due and booking.trip.return_when)):
        return booking
    trip = timetable.locate(booking.trip)
    # Trains that are on show can be paged while a question waits.
    is_paged = any(each.is_due and each.journeys for each in (out, back))
    asked = review(replace(trip, doubts=())) if is_paged else trip
    if not back.is_due:
        asked = replace(asked, return_when=None) if out.page else asked
    offer = timetable.offer(asked, now=now, page=out.page if out.is_due else None, return_page=back.page)
    if offer.reason and offer.reason.code in _ASKED:
        return Booking(trip, out, back)
    if out.is_due:
        out = _listed(out, offer, "when")
    if back.is_due and trip.return_when:
        arrival = out.choice.arrival if out.choice else None
        if arrival and not back.page and any(each.departure <= arrival for each in offer.return_journeys):
            back = replace(back, page=Page("later", arrival))
            offer = timetable.offer(asked, now=now, return_page=back.page)
        back = _listed(back, offer, "return_when")
    return Booking(trip, out, back)


def _current(listing: Listing, now: datetime) -> Listing:
    """A train that has left is no longer on offer, unless the traveller has picked one of its list."""
    times = [each.arrival if listing.board == "arrivals" else each.departure for each in listing.journeys]
    has_gone = any(time < now.replace(second=0, microsecond=0) for time in times)
    return Listing(page=listing.page) if has_gone and listing.chosen is None else listing


def _listed(old: Listing, offer: Offer[Trip], leg: LegName) -> Listing:
    journeys = offer.journeys if leg == "when" else offer.return_journeys
    reason = offer.reason if offer.reason and offer.reason.back == (leg != "when") else None
    if old.journeys and not journeys:  # The page is empty, so the last one stays.
        return replace(old, is_due=False, page=None, reason=reason)
    return Listing(journeys, reason=reason, board=offer.board, is_due=False, page=old.page)
