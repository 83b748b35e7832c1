"""Apply the edits about the trains on offer, and forget those that a change has made stale."""

from dataclasses import replace
from datetime import datetime

from ..results import Trip
from ..timetable.journeys import Journey
from ..timetable.offers import Page
from .edits import LegName, PickOne, TurnPage
from .replies import UnclearReplyError
from .state import Booking, Listing
from .times import leg_at_hand

_OTHER: dict[LegName, LegName] = {"when": "return_when", "return_when": "when"}


def leg_on_show(booking: Booking, corrects: bool = False) -> LegName:
    """The leg last spoken of. Once its train is picked, talk of trains moves on to the other."""
    leg = leg_at_hand(booking.trip)
    mine, other = booking.listing(leg), booking.listing(_OTHER[leg])
    is_done = mine.chosen is not None and other.chosen is None and not corrects
    return _OTHER[leg] if other.journeys and (is_done or not mine.journeys) else leg


def matching(listing: Listing, edit: PickOne) -> list[int]:
    indices = range(len(listing.journeys))
    if edit.by == "rank":
        return [indices[edit.value]] if -len(indices) <= edit.value < len(indices) else []
    if edit.by == "number":
        return [n for n in indices if any(leg.number == str(edit.value) for leg in listing.journeys[n].legs)]
    if edit.by == "departure" or edit.by == "arrival":
        minutes = [_minutes(journey, edit.by) for journey in listing.journeys]
        exact = [n for n in indices if minutes[n] == edit.value]
        # "Celui de 9h" is the 9h04 too.
        return exact or [n for n in indices if edit.value % 60 == 0 and -10 <= minutes[n] - edit.value < 60]
    return list(indices) if listing.chosen is None else [listing.chosen]


def pick(booking: Booking, edit: PickOne, corrects: bool, now: datetime) -> Booking:
    leg = edit.leg or leg_on_show(booking, corrects or edit.by in (None, "none"))
    if edit.by == "none":
        return booking.with_listing(leg, replace(booking.listing(leg), chosen=None))
    if not edit.leg and edit.by not in ("rank", None) and not matching(booking.listing(leg), edit):
        leg = _OTHER[leg] if matching(booking.listing(_OTHER[leg]), edit) else leg
    listing = booking.listing(leg)
    found = matching(listing, edit)
    if len(found) != 1:
        raise UnclearReplyError(_why_none(listing, edit, len(found)))
    if listing.journeys[found[0]].departure < now.replace(second=0, microsecond=0) and not listing.board:
        raise UnclearReplyError("Ce train est déjà parti.")
    booking = booking.with_listing(leg, replace(listing, chosen=found[0]))
    out, back = booking.out.choice, booking.back.choice
    if out and back and back.departure <= out.arrival:
        raise UnclearReplyError("Le retour partirait avant l'arrivée de l'aller.")
    if out and not back and any(journey.departure <= out.arrival for journey in booking.back.journeys):
        booking = replace(booking, back=Listing(page=Page("later", out.arrival)))
    return replace(booking, trip=replace(booking.trip, focus=leg))


def turn_page(booking: Booking, shown: Booking, edit: TurnPage, leg: LegName) -> Booking:
    """From the trains that were `shown`. They stay until the timetable has others."""
    old = shown.listing(leg)
    page = (Page.later if edit.direction == "later" else Page.earlier)(old.journeys, old.board)
    booking = booking.with_listing(leg, replace(booking.listing(leg), page=page, is_due=True))
    return replace(booking, trip=replace(booking.trip, focus=leg))


def with_trip(booking: Booking, trip: Trip) -> Booking:
    """A leg keeps its trains, its page and its pick for as long as the same search would find them."""
    old = booking.trip
    is_out_kept = _search(old) == _search(trip)
    is_back_kept = is_out_kept and _window(old, "return_when") == _window(trip, "return_when")
    return Booking(trip, booking.out if is_out_kept else Listing(), booking.back if is_back_kept else Listing())


def _search(trip: Trip) -> object:
    places = [
        place and (place.id, place.status) for place in (trip.departure, trip.arrival, *trip.via, None, *trip.avoid)
    ]
    return places, _window(trip, "when"), replace(trip.wishes, round_trip=False, travel_class=None)


def _window(trip: Trip, leg: LegName) -> object:
    when = getattr(trip, leg)
    return when and replace(when, text="")


def _minutes(journey: Journey, end: str) -> int:
    moment: datetime = getattr(journey, end)
    return moment.hour * 60 + moment.minute


def _why_none(listing: Listing, edit: PickOne, found: int) -> str:
    count = len(listing.journeys)
    if not count:
        return "Il n'y a pas de train à choisir pour l'instant."
    if found:
        return "Je ne sais pas de quel train vous parlez : donnez son rang ou son heure de départ."
    if edit.by == "rank":
        return f"Je n'ai proposé que {count} trains." if count > 1 else "Je n'ai proposé qu'un train."
    if edit.by == "number":
        return f"Aucun des trains proposés ne porte le numéro {edit.value}."
    verb = "ne part" if edit.by == "departure" else "n'arrive"
    return f"Aucun des trains proposés {verb} à {edit.value // 60}h{edit.value % 60:02}."
