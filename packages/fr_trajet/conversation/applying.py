"""The one function that moves a conversation on: `apply`. It asks no timetable and reads no clock."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import TypeVar

from ..gazetteer import Resolver
from ..results import Trip
from ..timetable.offers import Page
from ..trips.conditions import with_statements
from ..trips.ends import reconsider
from ..trips.questions import is_same_place, review
from . import answers, trains
from .edits import (
    Aside,
    ChoosePlace,
    Confirm,
    Decline,
    DropField,
    DropPlace,
    Edit,
    Enquire,
    NameField,
    Narrow,
    OpenPart,
    PickOne,
    PlaceEdit,
    Puzzle,
    Refuse,
    ReplacePlace,
    Reply,
    SayNumber,
    SetPlace,
    SetTerms,
    SetTimes,
    ShiftTime,
    StartAgain,
    Stay,
    SwapEnds,
    TurnPage,
    UnclearReplyError,
)
from .fields import ENDS, each_place, without
from .meanings import in_context
from .namesakes import choose, narrow
from .places import move_places, with_fields
from .state import Booking, DialogueState, Listing
from .times import ask_hour, leg_at_hand, set_times, shift_time, stay

_Kind = TypeVar("_Kind")
_VERDICTS = (Confirm, Refuse, Decline, Aside, Enquire, Narrow)
_LONGEST_QUOTE = 60


def apply(
    state: DialogueState, reply: Reply, resolver: Resolver, now: datetime, was_said_back: bool = False
) -> DialogueState:
    """The state after a reply. It is all or nothing: a reply that is not wholly understood raises UnclearReplyError.

    If the trip `was_said_back`, a reply that builds on it settles the model's doubt, as a yes would.
    """
    booking = state.booking
    if booking is None or _of(reply.edits, StartAgain):
        return _opened(state, reply, resolver, now)
    for description in _of(reply.edits, Narrow):
        if trip := narrow(booking.trip, description.words, resolver):
            rest = [edit for edit in reply.edits if isinstance(edit, SetTimes | SetTerms)]
            trip = answers.go_along(trip) if was_said_back else trip
            return state.with_booking(_revised(booking, trip, rest, reply, resolver, now))
    if _is_new_request(booking.trip, reply):
        return _opened(state, reply, resolver, now)
    _check_whole(reply)
    edits = list(in_context(state, booking, reply))
    for part in _of(edits, OpenPart)[:1]:
        state = _open_part(state, part)
        if (booking := state.booking) is None:
            return state
    if all(isinstance(edit, _VERDICTS) for edit in edits):
        return _after_verdict(state, booking, edits, resolver)
    # "Oui, mais jeudi" agrees to what was asked, while "ok pour Nice" only leads in.
    is_agreed = _of(edits, Confirm) and not reply.retracts and not any(isinstance(edit, PlaceEdit) for edit in edits)
    trip = answers.confirm(booking.trip) if is_agreed else booking.trip
    booking = _revised(booking, answers.go_along(trip) if was_said_back else trip, edits, reply, resolver, now)
    state = state.with_booking(booking)
    is_settled = booking.trip.ready and booking.out.choice and (booking.back.choice or not booking.trip.return_when)
    return _next_part(state) if is_settled and _of(edits, PickOne) else state


def _of(edits: Sequence[Edit], kind: type[_Kind]) -> list[_Kind]:
    return [edit for edit in edits if isinstance(edit, kind)]


def _check_whole(reply: Reply) -> None:
    edits = [edit for edit in reply.edits if not isinstance(edit, Puzzle | Narrow)]
    puzzles = _of(reply.edits, Puzzle)
    if puzzles and any(not isinstance(edit, _VERDICTS) for edit in edits):
        quote = " ".join(puzzles[0].text.split())
        raise UnclearReplyError(
            f"Je n'ai pas compris « {quote[:_LONGEST_QUOTE]}{'…' * (len(quote) > _LONGEST_QUOTE)} »."
        )
    if puzzles or not edits:
        raise UnclearReplyError


def _is_new_request(trip: Trip, reply: Reply) -> bool:
    """A reply with both ends is a new request, unless it gives what the trip lacked or only mends one end."""
    places = with_fields(_of(reply.edits, SetPlace))
    ends = {edit.field: edit.place for edit in reversed(places) if edit.field in ENDS and not edit.is_back}
    if reply.request and reply.request.parts and len(ends) == 2:
        return True
    back = [edit.place for edit in places if edit.field in ENDS and edit.is_back]
    if not ends and len(back) == 2 and not any(is_same_place(old, new) for _, old in each_place(trip) for new in back):
        return True  # "Je rentre de Lille à Nantes demain" is the way back from some other journey.
    if len(ends) < 2 or reply.keeps:
        return False
    known = {field: end for field in ENDS if (end := getattr(trip, field)) and end.status == "resolved"}
    is_same = all(is_same_place(end, ends[field]) for field, end in known.items())
    if is_same and len(known) < 2:
        return False
    is_shared = any(is_same_place(old, new) for old in known.values() for new in ends.values())
    return not (reply.corrects and is_shared and (is_same or not _of(reply.edits, SetTimes)))


def _opened(state: DialogueState, reply: Reply, resolver: Resolver, now: datetime) -> DialogueState:
    """The pipeline reads a request. What it took for none may still start one, if every word of it is understood."""
    state = DialogueState(now=state.now)
    request, is_restart = reply.request, bool(_of(reply.edits, StartAgain))
    places = _of(reply.edits, SetPlace)
    if request and (places or not is_restart) and (len(places) < 2 or request.parts or _has_both_ends(request)):
        return replace(
            state, bookings=tuple(Booking(replace(part, now=request.now)) for part in request.parts or [request])
        )
    _check_whole(reply)
    edits = [edit.as_time if isinstance(edit, SayNumber) and edit.lead == "le" else edit for edit in reply.edits]
    edits = [edit for edit in edits if isinstance(edit, SetPlace | SetTimes | SetTerms) or edit == Aside("travel")]
    if edits and not reply.is_plain and not request and not is_restart:
        raise UnclearReplyError
    if not edits:
        if not all(isinstance(edit, (*_VERDICTS, StartAgain)) for edit in reply.edits):
            raise UnclearReplyError
        return state
    # A lone name says where to go.
    blank = Booking(Trip(text=reply.text, missing="arrival", now=state.now))
    return replace(state, bookings=(_revised(blank, blank.trip, edits, reply, resolver, now),))


def _has_both_ends(trip: Trip) -> bool:
    return bool(trip.departure and trip.arrival)


def _after_verdict(state: DialogueState, booking: Booking, edits: Sequence[Edit], resolver: Resolver) -> DialogueState:
    trip = booking.trip
    if _of(edits, Decline):
        trip = answers.decline(trip)
    elif _of(edits, Refuse):
        leg = trains.leg_on_show(booking, corrects=True)
        if trip.ready and booking.listing(leg).choice:
            return state.with_booking(booking.with_listing(leg, replace(booking.listing(leg), chosen=None)))
        trip = answers.refuse(trip)
    elif _of(edits, Confirm):
        if trip.ready:
            return _next_part(state)
        trip = answers.confirm(trip)
    if trip is booking.trip:
        return state
    return state.with_booking(trains.with_trip(booking, reconsider(trip, booking.trip, resolver)))


def _revised(
    booking: Booking, trip: Trip, edits: Sequence[Edit], reply: Reply, resolver: Resolver, now: datetime
) -> Booking:
    """`trip` is the booking's own, with whatever has been settled already."""
    if places := [edit for edit in edits if isinstance(edit, SetPlace | ReplacePlace | DropPlace)]:
        trip = move_places(trip, places, reply)
    has_time = any(isinstance(edit, SetTimes | ShiftTime) for edit in edits)
    pages = []
    for edit in edits:
        match edit:
            case ChoosePlace():
                trip = choose(trip, edit.place)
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
    for edit in _of(edits, PickOne):
        leg = edit.leg or (trains.leg_on_show(booking, reply.corrects) if has_time or pages else None)
        if any(leg == turned for _, turned in pages):
            raise UnclearReplyError("Demandez d'abord les autres trains, puis choisissez.")
        revised = trains.pick(revised, replace(edit, leg=leg), reply.corrects, now)
    return revised


def _with_terms(trip: Trip, edit: SetTerms) -> Trip:
    """Whoever is added to a party that nobody has counted joins the speaker."""
    people = [each for each in edit.statements if each.topic == "people"]
    if people and people[0].value.link == "besides" and people[0].value.number and trip.party.size is None:
        trip = replace(trip, party=replace(trip.party, size=1))
    return with_statements(trip, edit.text, edit.statements)


def _open_part(state: DialogueState, edit: OpenPart) -> DialogueState:
    count = len(state.bookings)
    index = edit.index if edit.index is not None else state.at if edit.drops else (state.at + 1) % count
    if not -count <= index < count:
        raise UnclearReplyError(f"Votre demande ne compte que {count} trajet{'s' * (count > 1)}.")
    index %= count
    if not edit.drops:
        return _arriving_at(state, index)
    bookings = (*state.bookings[:index], *state.bookings[index + 1 :])
    return replace(state, bookings=bookings, at=max(min(state.at - (index < state.at), len(bookings) - 1), 0))


def _next_part(state: DialogueState) -> DialogueState:
    return _arriving_at(state, state.at + 1) if state.at + 1 < len(state.bookings) else state


def _arriving_at(state: DialogueState, index: int) -> DialogueState:
    """A journey that goes on from the one before starts once its train has arrived."""
    state = replace(state, at=index)
    booking, before = state.bookings[index], state.bookings[index - 1]
    train, here, there, when = before.out.choice, booking.trip.departure, before.trip.arrival, booking.trip.when
    goes_on = index and train and here and there and is_same_place(here, there) and booking.out.chosen is None
    if goes_on and train and (when is None or when.start < train.arrival <= when.end):
        booking = replace(booking, out=Listing(page=Page("later", train.arrival)))
    return state.with_booking(replace(booking, trip=review(booking.trip)))
