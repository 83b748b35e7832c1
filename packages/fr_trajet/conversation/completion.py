"""`Trip.complete`: a conversation whose whole state is one trip, and that has no trains to talk about."""

from dataclasses import fields, replace
from datetime import datetime
from functools import cache

from spacy.language import Language
from spacy.tokens import Doc

from ..components.extensions import dated_doc, get_now
from ..components.loading import load
from ..components.station_resolver import resolver_of
from ..dates import read_now
from ..errors import TrajetError
from ..results import Doubt, Place, Result, Trip
from ..trips import ends
from ..trips.building import UNSURE, with_parts
from ..trips.questions import AnyTrip, review, with_doubt
from .applying import apply
from .edits import ChoosePlace, Confirm
from .reading import read_reply
from .replies import Reply, UnclearReplyError
from .state import Booking, DialogueState

NOT_UNDERSTOOD = Doubt("confirmation", "Je n'ai pas tout compris.", kind="unsure")


def complete(trip: AnyTrip, message: Doc | str | Place, nlp: Language | None, now: datetime | str | None) -> AnyTrip:
    if trip.intent != "TRIP":
        raise TrajetError(f"There is no trip to complete: the intent is {trip.intent}.")
    now = now or (get_now(message) if isinstance(message, Doc) else None) or trip.now
    trip, reply = review(trip), reply_to(message, nlp, now)
    if not any(map(str.isalnum, reply.text)) and not reply.edits:
        return trip
    parts = trip.parts or (_with_plain_remarks(trip),)
    at = next((index for index, part in enumerate(parts) if not part.ready), 0)
    before = DialogueState(tuple(map(Booking, parts)), at, trip.now)
    try:
        state = apply(before, reply, resolver_of(nlp), read_now(now))
    except UnclearReplyError:
        return review(with_doubt(trip, NOT_UNDERSTOOD)) if trip.ready else trip
    trips = [booking.trip for booking in state.bookings] or [review(Trip(text=trip.text, now=trip.now))]
    if len(trips) == 1:
        return trip if state is before else in_place_of(trip, trips[0])
    if Confirm() in reply.edits and trips == list(parts) and all(part.ready for part in parts):
        return in_place_of(trip, parts[0])  # "Voulez-vous bien aller… ?" named the first.
    return in_place_of(trip, with_parts(trips))


def with_default_departure(trip: AnyTrip, departure: Place | str, nlp: Language | None) -> AnyTrip:
    return ends.with_default_departure(trip, departure, resolver_of(nlp))


def reply_to(message: Doc | str | Place, nlp: Language | None, now: datetime | str | None) -> Reply:
    if isinstance(message, Place):
        return Reply((ChoosePlace(message),))
    if isinstance(message, str):
        reader = nlp or _embedded()
        message = reader(dated_doc(reader, message, now))
    if not isinstance(message, Doc):
        raise TrajetError(f"A reply is a text, a Doc or a Place, not {message!r:.80}.")
    return read_reply(message, resolver_of(nlp))


def _with_plain_remarks(trip: Trip) -> Trip:
    """A remark on the last reply is not repeated after the next, though the trip still has to be confirmed."""
    if NOT_UNDERSTOOD not in trip.doubts:
        return trip
    return with_doubt(replace(trip, doubts=tuple(doubt for doubt in trip.doubts if doubt != NOT_UNDERSTOOD)), UNSURE)


def in_place_of(old: AnyTrip, new: Trip) -> AnyTrip:
    """A `Result` stays one. Its entities index its text, so they go with it."""
    changes = {field.name: getattr(new, field.name) for field in fields(Trip) if field.name != "now"}
    trip = replace(old, **changes)
    return replace(trip, entities=()) if isinstance(trip, Result) and trip.text != old.text else trip


@cache
def _embedded() -> Language:
    return load()
