"""Apply the edits whose whole meaning is in the open question: yes, no, "peu importe", the name of a field."""

from dataclasses import replace

from ..results import Doubt, Trip
from ..trips.building import UNSURE, avoids_own_place
from ..trips.questions import OPEN_QUESTIONS, places_in, with_doubt
from .edits import DropField, NameField
from .fields import ENDS, doubt_of, in_question, put, settle, without
from .replies import UnclearReplyError
from .times import ask_time, drop_hour, drop_time, known_days, leg_at_hand

WHAT_TO_CHANGE = Doubt("confirmation", "Que faut-il changer : le départ, l'arrivée ou la date ?", kind="what_to_change")


def confirm(trip: Trip) -> Trip:
    """A yes answers only a question that has one answer to agree to."""
    field = trip.missing
    if field in OPEN_QUESTIONS and len(trip.choices) == 1:
        return put(trip, field, trip.choices[0], instead_of=in_question(trip, field))
    if field == "confirmation" and all(doubt.is_remark for doubt in trip.doubts):
        return replace(trip, doubts=(), confidence=1.0)
    return trip


def go_along(trip: Trip) -> Trip:
    """Without the model's doubt about places that the traveller has seen, and has left as they are."""
    if UNSURE not in trip.doubts or avoids_own_place(trip):
        return trip
    return replace(trip, doubts=tuple(doubt for doubt in trip.doubts if doubt != UNSURE))


def refuse(trip: Trip) -> Trip:
    field = trip.missing
    if doubt_of(trip, "which_end") or field == "return_when":
        return decline(trip)
    if field is None or field == "confirmation":
        return with_doubt(trip, WHAT_TO_CHANGE)
    if field in OPEN_QUESTIONS and trip.choices:
        cleared = put(trip, field, instead_of=in_question(trip, field))
        return cleared if field in ENDS else with_doubt(cleared, Doubt(field, OPEN_QUESTIONS[field]))
    return trip


def decline(trip: Trip) -> Trip:
    """Give up the change that was under way. A question that the trip cannot do without stays."""
    field = trip.missing
    if field == "confirmation":
        return without(trip, "which_end", "what_to_change")
    if field == "return_when" and trip.return_when is None:
        return drop_time(trip, field)
    if field in ("when", "return_when", *ENDS) and getattr(trip, field) and not trip.choices:
        return settle(trip, field, getattr(trip, field))
    return trip


def name_field(trip: Trip, edit: NameField) -> Trip:
    field = edit.field
    if field == "when" or field == "return_when":
        is_asked = (
            edit.to_change or doubt_of(trip, "what_to_change") or (field == "return_when" and not trip.return_when)
        )
        return ask_time(trip, field) if is_asked else replace(trip, focus=field)
    if waiting := doubt_of(trip, "which_end"):
        return put(without(trip, "which_end"), field, *waiting.choices)
    return with_doubt(trip, Doubt(field, OPEN_QUESTIONS[field])) if places_in(trip, field) else trip


def drop_field(trip: Trip, edit: DropField) -> Trip:
    field = edit.field or trip.missing
    if field == "hour":
        return drop_hour(trip, edit.leg or leg_at_hand(trip))
    if field == "when" or field == "return_when":
        return drop_hour(trip, field) if known_days(trip, field) and not edit.field else drop_time(trip, field)
    if field == "via" or field == "avoid":
        return settle(trip, field, ()) if edit.field else put(trip, field, instead_of=in_question(trip, field))
    if field == "wishes":
        return settle(trip, field, trip.wishes)
    raise UnclearReplyError
