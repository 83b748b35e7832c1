"""Settle the edits that have several meanings, by what was asked and what is on offer."""

import re
from collections.abc import Iterator

from ..dates import in_paris
from ..trips.conditions import Statement, find_statements
from ..trips.conditions.statements import Travellers
from ..trips.marks import Marking
from ..trips.questions import OPEN_QUESTIONS
from .edits import ChoosePlace, Edit, NameField, OpenPart, PickOne, SayNumber, SetTerms, SetTimes, TurnPage
from .fields import ENDS, doubt_of
from .replies import Reply, UnclearReplyError
from .state import Booking, DialogueState
from .times import LEGS, leg_at_hand
from .trains import leg_on_show, matching

_ODD_CLOCK = re.compile(r"\W*(\d\d?) ?[h:] ?([0-5][1-46-9])\W*", re.IGNORECASE)


def in_context(state: DialogueState, booking: Booking, reply: Reply) -> Iterator[Edit]:
    has_trains = bool(booking.out.journeys or booking.back.journeys)
    has_next = state.at + 1 < len(state.bookings)
    for edit in reply.edits:
        if isinstance(edit, OpenPart) and len(state.bookings) < 2 and not edit.drops:
            # With one journey, "le deuxième trajet" and "le trajet suivant" are trains.
            edit = TurnPage("later") if edit.index is None else PickOne("rank", edit.index)
        if isinstance(edit, SayNumber):
            edit = _number(booking, edit, reply, has_trains)
        if isinstance(edit, PickOne) and booking.trip.missing == "wishes":
            edit = _as_wish(reply.text)  # "La première" is then a class.
        elif isinstance(edit, PickOne):
            edit = _pick(booking, edit, has_trains)
        elif isinstance(edit, TurnPage) and edit.direction == "later" and has_next and not has_trains:
            edit = OpenPart()
        elif isinstance(edit, SetTimes) and (clock := _ODD_CLOCK.fullmatch(edit.text)) and booking.trip.ready:
            # Nobody asks for "9h12" but to take the train that they see.
            train = PickOne("departure", int(clock[1]) * 60 + int(clock[2]))
            edit = train if matching(booking.out, train) or matching(booking.back, train) else edit
        yield edit


def _as_wish(text: str) -> SetTerms:
    statements = find_statements(text, [Marking(0, len(text), "WISH")])
    if not statements or any(each.topic == "unread" for each in statements):
        raise UnclearReplyError
    return SetTerms(text, tuple(statements))


def _number(booking: Booking, edit: SayNumber, reply: Reply, has_trains: bool) -> Edit:
    trip, rank = booking.trip, PickOne("rank", edit.value - 1 if edit.value else 100)
    if edit.value > 31 and trip.missing != "party":
        raise UnclearReplyError
    if trip.missing in LEGS:
        return edit.as_time
    if edit.lead == "a" or (trip.missing == "party" and not edit.lead):
        start, end = edit.as_time.spans[0]
        return SetTerms(edit.as_time.text, (Statement("people", Travellers("total", edit.value), start, end),))
    if trip.choices or not edit.lead:
        return rank
    listing = booking.listing(leg_on_show(booking, reply.corrects))
    when = getattr(trip, leg_at_hand(trip))
    is_vague = when is not None and (in_paris(when.end) - in_paris(when.start)).days > 0
    is_new_day = reply.corrects and listing.chosen is None
    return rank if has_trains and matching(listing, rank) and not is_vague and not is_new_day else edit.as_time


def _pick(booking: Booking, edit: PickOne, has_trains: bool) -> Edit:
    trip = booking.trip
    if edit.by == "rank" and trip.missing in OPEN_QUESTIONS and trip.choices:
        if not -len(trip.choices) <= edit.value < len(trip.choices):
            raise UnclearReplyError
        return ChoosePlace(trip.choices[edit.value])
    if edit.by == "rank" and doubt_of(trip, "which_end") and not has_trains and edit.value in (0, 1, -1):
        return NameField(ENDS[edit.value])
    is_day = edit.by == "rank" and trip.missing in LEGS
    # With no such train on offer, "le train de 15h" asks for that hour.
    is_unseen = edit.by != "rank" and not (matching(booking.out, edit) or matching(booking.back, edit))
    is_one_way = edit.leg or not trip.return_when
    is_hour = is_unseen and (not has_trains or trip.missing in LEGS or (edit.value % 15 == 0 and is_one_way))
    return edit.otherwise if edit.otherwise and (is_day or is_hour) else edit
