"""Apply the edits that name places."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from ..results import Doubt, Field, Place, Trip
from ..text.folding import fold
from ..trips.building import UNSURE, distinct, rivals
from ..trips.questions import OPEN_QUESTIONS, is_same_place, places_in, readings, with_doubt
from .edits import DropPlace, PlaceEdit, ReplacePlace, SetPlace
from .fields import ENDS, doubt_of, each_place, in_question, put, without
from .replies import Reply, UnclearReplyError, quoted

OTHER_WAY_BACK = Doubt("confirmation", "Le retour ne peut se faire qu'entre les mêmes villes.", kind="unsure")
_OPPOSITE: dict[Field | None, Field] = {"departure": "arrival", "arrival": "departure"}


def with_fields(edits: Sequence[SetPlace]) -> list[SetPlace]:
    """Of two names, one with no role is the other end: "Metz pour Lyon", or in order, "Metz Lyon"."""
    ends = [edit for edit in edits if edit.field in (None, *ENDS) and not edit.is_rival]
    ends = [edit for edit in ends if not edit.is_back] or ends
    if len(ends) != 2 or (ends[0].field and ends[0].field == ends[1].field):
        return list(edits)
    first = ends[0].field or _OPPOSITE.get(ends[1].field, "departure")
    fields = {id(ends[0]): first, id(ends[1]): _OPPOSITE[first]}
    return [replace(edit, field=fields[id(edit)], is_firm=True) if id(edit) in fields else edit for edit in edits]


def move_places(trip: Trip, edits: Sequence[PlaceEdit], reply: Reply) -> Trip:
    revised, coming = trip, with_fields([edit for edit in edits if isinstance(edit, SetPlace)])
    for edit in edits:
        if isinstance(edit, ReplacePlace):
            if found := _find(revised, edit.old):
                revised = put(revised, found[0], edit.new, instead_of=found[1])
            else:
                coming.append(SetPlace(edit.new))
        elif isinstance(edit, DropPlace):
            revised = _drop(revised, edit, is_alone=not coming)
    by_field: dict[Field | None, list[Place]] = defaultdict(list)
    field = None
    for edit in coming:
        field = field if edit.is_rival and by_field else _field_for(trip, edit, reply)
        if edit.is_back and field in ENDS and _is_whole(trip):
            is_mirror = any(is_same_place(edit.place, end) for name in ENDS for end in places_in(trip, name))
            revised = revised if is_mirror else with_doubt(revised, OTHER_WAY_BACK)
        else:
            by_field[field].append(edit.place)
            if edit.is_back and trip.when:  # "Je rentre à Pau dimanche" may move the way out as well as add a return.
                revised = with_doubt(revised, UNSURE)
    for field, places in by_field.items():
        revised = _set(revised, field, distinct(places), reply)
    return with_doubt(revised, UNSURE) if reply.is_unsure else revised


def _is_whole(trip: Trip) -> bool:
    return all(end and end.status == "resolved" for end in (trip.departure, trip.arrival))


def _find(trip: Trip, name: Place) -> tuple[Field, Place] | None:
    """The place of the trip that a name refers to, even if the name alone would stand for a namesake."""
    for field, place in each_place(trip):
        if fold(place.text) == fold(name.text) or any(is_same_place(place, each) for each in (name, *name.candidates)):
            return field, place
    return None


def _drop(trip: Trip, edit: DropPlace, is_alone: bool) -> Trip:
    found, waiting = _find(trip, edit.place), doubt_of(trip, "which_end")
    if edit.or_avoid and not (found and found[0] == "via"):
        return put(trip, "avoid", edit.place)
    if waiting and any(is_same_place(edit.place, each) for each in waiting.choices):
        return without(trip, "which_end")
    for doubt in trip.doubts:
        left = [each for each in doubt.choices if not is_same_place(each, edit.place)]
        if doubt.kind == "rivals" and doubt.field in ENDS and len(left) == 1 < len(doubt.choices):
            return put(trip, doubt.field, *left)
    if found is None:
        if is_alone:
            raise UnclearReplyError(f"{quoted(edit.place.text)} ne fait pas partie de votre trajet.")
        return trip
    field, place = found
    if waiting and is_alone and field in ENDS:  # "À la place de Lyon" answers "le départ ou l'arrivée ?".
        return put(without(trip, "which_end"), field, *waiting.choices, instead_of=place)
    return put(trip, field, instead_of=place)


def _field_for(trip: Trip, edit: SetPlace, reply: Reply) -> Field | None:
    asked = trip.missing if trip.missing in OPEN_QUESTIONS else None
    if edit.field:
        is_answer = not edit.is_firm and asked in ENDS and not reply.corrects and not edit.is_back
        is_arrival = trip.arrival is None or is_same_place(edit.place, trip.arrival)
        return asked if is_answer and not is_arrival else edit.field
    if reply.retracts and trip.focus in ENDS and not trip.choices and getattr(trip, trip.focus):
        return trip.focus  # "Metz. Non, pardon, Nancy."
    return asked


def _set(trip: Trip, field: Field | None, places: list[Place], reply: Reply) -> Trip:
    if field is None:
        return _without_role(trip, places[0])
    if field in ENDS:
        trip = put(without(trip, "which_end"), field, places[0])
        return with_doubt(trip, rivals(field, places)) if len(places) > 1 else trip
    other: Field = "avoid" if field == "via" else "via"
    for place in places:
        if (found := _find(trip, place)) and found[0] == other:
            trip = put(trip, other, instead_of=found[1])
    is_instead = field == "via" and reply.corrects and len(trip.via) == 1
    return put(trip, field, *places, instead_of=trip.via[0] if is_instead else in_question(trip, field))


def _without_role(trip: Trip, place: Place) -> Trip:
    """A station of one end's town, or a namesake of it, stands for that end. For any other name, ask."""
    if place.status == "unknown":
        raise UnclearReplyError
    trip = without(trip, "which_end")
    ends = [
        field
        for field in ENDS
        for end in places_in(trip, field)
        if place.status == "resolved" and any(each.town == place.town for each in readings(end))
    ]
    if len(ends) == 1:
        return put(trip, ends[0], place)
    question = f"{place.name if place.status == 'resolved' else place.text} : est-ce le départ ou l'arrivée ?"
    return with_doubt(trip, Doubt("confirmation", question, (place,), "which_end"))
