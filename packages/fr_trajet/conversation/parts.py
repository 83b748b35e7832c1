"""Move between the journeys of a request that has several."""

from dataclasses import replace

from ..timetable.offers import Page
from ..trips.questions import is_same_place
from .edits import OpenPart
from .replies import UnclearReplyError
from .state import DialogueState, Listing


def open_part(state: DialogueState, edit: OpenPart) -> DialogueState:
    count = len(state.bookings)
    index = edit.index if edit.index is not None else state.at if edit.drops else (state.at + 1) % count
    if not -count <= index < count:
        raise UnclearReplyError(f"Votre demande ne compte que {count} trajet{'s' * (count > 1)}.")
    index %= count
    if not edit.drops:
        return _arriving_at(state, index)
    bookings = (*state.bookings[:index], *state.bookings[index + 1 :])
    return replace(state, bookings=bookings, at=max(min(state.at - (index < state.at), len(bookings) - 1), 0))


def next_part(state: DialogueState) -> DialogueState:
    return _arriving_at(state, state.at + 1) if state.at + 1 < len(state.bookings) else state


def _arriving_at(state: DialogueState, index: int) -> DialogueState:
    """A journey that goes on from the one before starts once its train has arrived."""
    state = replace(state, at=index)
    booking, before = state.bookings[index], state.bookings[index - 1]
    train, here, there, when = before.out.choice, booking.trip.departure, before.trip.arrival, booking.trip.when
    goes_on = index and train and here and there and is_same_place(here, there) and booking.out.chosen is None
    if goes_on and train and (when is None or when.start < train.arrival <= when.end):
        booking = replace(booking, out=Listing(page=Page("later", train.arrival)))
    return state.with_booking(booking)
