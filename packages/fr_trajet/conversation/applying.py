"""The one function that moves a conversation on: `apply`. It asks no timetable and reads no clock."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from ..gazetteer import Resolver
from ..results import Trip
from ..trips.conditions import with_statements
from ..trips.ends import reconsider
from . import answers, trains
from .edits import (
    VERDICTS,
    ChoosePlace,
    Confirm,
    Decline,
    DropField,
    DropPlace,
    Edit,
    NameField,
    Narrow,
    OpenPart,
    PickOne,
    PlaceEdit,
    Refuse,
    ReplacePlace,
    SetPlace,
    SetTerms,
    SetTimes,
    ShiftTime,
    StartAgain,
    Stay,
    SwapEnds,
    TurnPage,
)
from .fields import without
from .meanings import in_context
from .namesakes import choose, narrow
from .parts import next_part, open_part
from .places import move_places
from .replies import Reply, UnclearReplyError, of_kind
from .starting import is_new_request, opening_edits, requested
from .state import Booking, DialogueState
from .times import ask_hour, leg_at_hand, set_times, shift_time, stay


def apply(
    state: DialogueState, reply: Reply, resolver: Resolver, now: datetime, was_said_back: bool = False
) -> DialogueState:
    """The state after a reply. It is all or nothing: a reply that is not wholly understood raises UnclearReplyError.

    If the trip `was_said_back`, a reply that builds on it settles the model's doubt, as a yes would.
    """
    booking = state.booking
    if booking is None or of_kind(reply.edits, StartAgain):
        return _opened(state, reply, resolver, now, was_said_back)
    for description in of_kind(reply.edits, Narrow):
        if trip := narrow(booking.trip, description.words, resolver):
            rest = [edit for edit in reply.edits if isinstance(edit, SetTimes | SetTerms)]
            trip = answers.go_along(trip) if was_said_back else trip
            return state.with_booking(_revised(booking, trip, rest, reply, resolver, now))
    if is_new_request(booking.trip, reply):
        return _opened(state, reply, resolver, now, was_said_back)
    reply.check_whole()
    edits = list(in_context(state, booking, reply))
    for part in of_kind(edits, OpenPart)[:1]:
        state = open_part(state, part)
        if (booking := state.booking) is None:
            return state
    if all(isinstance(edit, VERDICTS) for edit in edits):
        return _after_verdict(state, booking, edits, resolver)
    # "Oui, mais jeudi" agrees to what was asked, while "ok pour Nice" only leads in.
    is_agreed = (
        of_kind(edits, Confirm) and not reply.retracts and not any(isinstance(edit, PlaceEdit) for edit in edits)
    )
    trip = answers.confirm(booking.trip) if is_agreed else booking.trip
    booking = _revised(booking, answers.go_along(trip) if was_said_back else trip, edits, reply, resolver, now)
    state = state.with_booking(booking)
    is_settled = booking.trip.ready and booking.out.choice and (booking.back.choice or not booking.trip.return_when)
    return next_part(state) if is_settled and of_kind(edits, PickOne) else state


def _opened(
    state: DialogueState, reply: Reply, resolver: Resolver, now: datetime, was_said_back: bool
) -> DialogueState:
    if trips := requested(reply, was_said_back):
        return DialogueState(tuple(map(Booking, trips)), now=state.now)
    if not (edits := opening_edits(reply)):
        return DialogueState(now=state.now)
    blank = Booking(Trip(text=reply.text, missing="arrival", now=state.now))  # A lone name says where to go.
    return DialogueState((_revised(blank, blank.trip, edits, reply, resolver, now),), now=state.now)


def _after_verdict(state: DialogueState, booking: Booking, edits: Sequence[Edit], resolver: Resolver) -> DialogueState:
    trip = booking.trip
    if of_kind(edits, Decline):
        trip = answers.decline(trip)
    elif of_kind(edits, Refuse):
        leg = trains.leg_on_show(booking, corrects=True)
        if trip.ready and booking.listing(leg).choice:
            return state.with_booking(booking.with_listing(leg, replace(booking.listing(leg), chosen=None)))
        trip = answers.refuse(trip)
    elif of_kind(edits, Confirm):
        if trip.ready:
            return next_part(state)
        trip = answers.confirm(trip)
    if trip is booking.trip:
        return state
    return state.with_booking(trains.with_trip(booking, reconsider(trip, booking.trip, resolver)))


def _revised(
    booking: Booking, trip: Trip, edits: Sequence[Edit], reply: Reply, resolver: Resolver, now: datetime
) -> Booking:
    """`trip` is the booking's own, with whatever has been settled already."""
    for choice in of_kind(edits, ChoosePlace)[-1:]:
        trip = choose(trip, choice.place)
    if places := [edit for edit in edits if isinstance(edit, SetPlace | ReplacePlace | DropPlace)]:
        trip = move_places(trip, places, reply)
    has_time = any(isinstance(edit, SetTimes | ShiftTime) for edit in edits)
    pages = []
    for edit in edits:
        match edit:
            case SwapEnds() if not places:
                if not (trip.departure or trip.arrival):
                    raise UnclearReplyError
                trip = replace(trip, departure=trip.arrival, arrival=trip.departure, via=trip.via[::-1], focus=None)
            case SetTimes():
                trip = set_times(trip, edit, now)
            case ShiftTime():
                trip = shift_time(trip, edit, now)
            case Stay():
                trip = stay(trip, edit, now)
            case SetTerms():
                trip = _with_terms(trip, edit)
            case DropField():
                trip = answers.drop_field(trip, edit)
            case NameField():
                trip = answers.name_field(trip, edit)
            case TurnPage() if not has_time:
                leg = edit.leg or trains.leg_on_show(booking, reply.corrects)
                if booking.listing(leg).journeys:
                    pages.append((edit, leg))
                else:
                    trip = ask_hour(trip, edit.leg or leg_at_hand(trip))
    revised = trains.with_trip(booking, reconsider(without(trip, "what_to_change"), booking.trip, resolver))
    for page, leg in pages:
        revised = trains.turn_page(revised, booking, page, leg)
    for edit in of_kind(edits, PickOne):
        picked = edit.leg or (trains.leg_on_show(booking, reply.corrects) if has_time or pages else None)
        if any(picked == turned for _, turned in pages):
            raise UnclearReplyError("Demandez d'abord les autres trains, puis choisissez.")
        revised = trains.pick(revised, replace(edit, leg=picked), reply.corrects, now)
    return revised


def _with_terms(trip: Trip, edit: SetTerms) -> Trip:
    """Whoever is added to a party that nobody has counted joins the speaker."""
    people = [each for each in edit.statements if each.topic == "people"]
    if people and people[0].value.link == "besides" and people[0].value.number and trip.party.size is None:
        trip = replace(trip, party=replace(trip.party, size=1))
    return with_statements(trip, edit.text, edit.statements)
