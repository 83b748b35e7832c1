"""Tell a new request from a reply, and take it up."""

from dataclasses import replace

from ..results import Trip
from ..trips.questions import is_same_place, review
from .answers import go_along
from .edits import VERDICTS, Aside, Edit, SayNumber, SetPlace, SetTerms, SetTimes, StartAgain
from .fields import ENDS, each_place
from .places import with_fields
from .replies import Reply, UnclearReplyError, of_kind
from .times import ask_time


def is_new_request(trip: Trip, reply: Reply) -> bool:
    """A reply with both ends is a new request, unless it gives what the trip lacked or only mends one end."""
    places = with_fields(of_kind(reply.edits, SetPlace))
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
    return not (reply.corrects and is_shared and (is_same or not of_kind(reply.edits, SetTimes)))


def requested(reply: Reply, will_say_back: bool) -> list[Trip]:
    """The journeys that the pipeline read, unless it missed an end or took "nouvelle recherche" for one."""
    request, places = reply.request, with_fields(of_kind(reply.edits, SetPlace))
    if request is None or (of_kind(reply.edits, StartAgain) and not places):
        return []
    if request.parts:
        return [_way_out_first(replace(part, now=request.now)) for part in request.parts]
    if len(places) > 1 and not (request.departure and request.arrival):
        return []
    # The model may hesitate at "Paris Rouen", which could head any text. Here it can only be a trip.
    is_read_alike = [(edit.field, edit.place.start) for edit in places] == [
        (field, place.start) for field, place in each_place(request)
    ]
    is_evident = will_say_back and reply.is_plain and len(places) > 1 and is_read_alike
    return [_way_out_first(review(go_along(request)) if is_evident else request)]


def opening_edits(reply: Reply) -> list[Edit]:
    """What the pipeline took for no request may still start one, if every word of it is understood."""
    reply.check_whole()
    edits = [edit.as_time if isinstance(edit, SayNumber) and edit.lead == "le" else edit for edit in reply.edits]
    edits = [edit for edit in edits if isinstance(edit, SetPlace | SetTimes | SetTerms) or edit == Aside("travel")]
    if edits and not (reply.is_plain or reply.request or of_kind(reply.edits, StartAgain)):
        raise UnclearReplyError
    if not edits and not all(isinstance(edit, (*VERDICTS, StartAgain)) for edit in reply.edits):
        raise UnclearReplyError
    return edits


def _way_out_first(trip: Trip) -> Trip:
    """Of a round trip with no day at all, the first day given is that of leaving."""
    is_undated = trip.wishes.round_trip and trip.when is None and trip.return_when is None
    return review(ask_time(trip, "when")) if is_undated else trip
