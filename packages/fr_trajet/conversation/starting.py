"""Tell a new request from a reply, and take it up."""

from dataclasses import replace

from ..results import Trip
from ..trips.questions import is_same_place, review
from .answers import go_along
from .edits import VERDICTS, Aside, DropPlace, Edit, ReplacePlace, SayNumber, SetPlace, SetTerms, SetTimes, StartAgain
from .fields import ENDS, each_place
from .places import with_fields
from .replies import Reply, UnclearReplyError, of_kind
from .times import ask_time


def is_new_request(trip: Trip, reply: Reply) -> bool:
    """A reply with both ends is a new request, unless it gives what the trip lacked or only mends one end."""
    places = with_fields(of_kind(reply.edits, SetPlace))
    known = {field: end for field in ENDS if (end := getattr(trip, field)) and end.status == "resolved"}
    back = [edit for edit in places if edit.is_back]
    is_mirror = any(
        edit.field != field and is_same_place(edit.place, end) for edit in back for field, end in known.items()
    )
    if is_mirror or (back and all(any(is_same_place(edit.place, end) for end in known.values()) for edit in back)):
        return False
    ends = {edit.field: edit.place for edit in reversed(places) if edit.field in ENDS}
    if len(ends) < 2 or (reply.request and reply.request.parts):
        return _is_whole_request(reply)
    if not reply.request and any(end.status == "unknown" for end in ends.values()):
        raise UnclearReplyError  # "Passer de Free à Orange" is no reason to forget a trip.
    is_same = [is_same_place(end, ends[field]) for field, end in known.items()]
    if reply.keeps or (all(is_same) and len(known) < 2):
        return False
    is_swap = len(known) == 2 and all(map(is_same_place, known.values(), (ends["arrival"], ends["departure"])))
    return not (reply.corrects and (all(is_same) or is_swap or (any(is_same) and not of_kind(reply.edits, SetTimes))))


def _is_whole_request(reply: Reply) -> bool:
    """Whether the pipeline found both ends, and neither is a name that the reply takes away or says twice."""
    request = reply.request
    if not (request and request.departure and request.departure.text and request.arrival):
        return bool(request and request.parts)
    leaving = [edit.place for edit in of_kind(reply.edits, DropPlace)]
    leaving += [edit.old for edit in of_kind(reply.edits, ReplacePlace)]
    is_misread = {request.departure.start, request.arrival.start} & {place.start for place in leaving}
    is_one_name = reply.is_plain and len(of_kind(reply.edits, SetPlace)) + len(leaving) < 2
    return not ((is_misread and reply.is_plain) or is_one_name or is_same_place(request.departure, request.arrival))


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
