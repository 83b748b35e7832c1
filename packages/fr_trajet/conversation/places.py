"""The places that a reply names, and the fields that they go to."""

from bisect import bisect_left
from collections import defaultdict
from dataclasses import replace

from spacy.tokens import Doc

from ..components.extensions import get_place, get_trip
from ..gazetteer import Mention, Resolver
from ..labels import ROLES
from ..results import Doubt, Field, Place
from ..text.folding import fold
from ..text.french import RETURN_WORDS
from ..trips.building import UNSURE, distinct, rivals
from ..trips.questions import OPEN_QUESTIONS, AnyTrip, is_same_place, places_in, with_doubt
from .edits import ENDS, in_question, put
from .wording import ARTICLES, Cue, Words, are_small, cue_of, outside, split_name

Named = tuple[Cue, Place]
_LONGEST_NAME = 14
OTHER_WAY_BACK = Doubt("confirmation", "Le retour ne peut se faire qu'entre les mêmes villes.", kind="unsure")


def lone_name(doc: Doc, words: Words, resolver: Resolver) -> Named | None:
    """Read the words as one name with a few small words around, whatever the model made of them."""
    lead, name = split_name(words)
    if not name or len(name) > _LONGEST_NAME:
        return None
    cue = cue_of(lead)
    starts = {name[0].start, name[name[0].form in ARTICLES].start}
    for ent in doc.ents:
        marked = get_place(ent) if ent.start_char in starts and ent.end_char == name[-1].end else None
        if marked and (marked.status != "unknown" or len(name) <= 2):
            return cue, marked
    [place] = resolver(doc.text, [Mention(name[0].start, name[-1].end)])
    is_capitalised = place.text != place.text.lower()
    if place.status == "unknown":
        return (cue, place) if cue and is_capitalised and len(name) == 1 else None
    # Any word is a letter or two from some commune, and a few are the names of villages.
    has_station = any(not station.distance_km for station in place.stations)
    if is_spelt_right(place, resolver) and (cue or is_capitalised or has_station):
        return cue, place
    return cue, replace(place, status="ambiguous")


def is_spelt_right(place: Place, resolver: Resolver) -> bool:
    typed = fold(place.text).split()
    known = {*fold(f"{place.name} {place.town} {place.department}").split(), *ARTICLES, "dans", "en", "centre"}
    return "".join(typed) in resolver.gazetteer or all(word in known or word.isdigit() for word in typed)


def take_marked(trip: AnyTrip, doc: Doc, words: Words) -> AnyTrip | None:
    """Take the places that the model marked. In a full sentence, their roles are as sure as the model is."""
    starts = [word.start for word in words]
    kept = set(starts)
    marked = [(ent.label_, place) for ent in doc.ents if ent.start_char in kept and (place := get_place(ent))]
    is_plain = are_small(outside(words, [(place.start, place.end) for _, place in marked]))
    is_contrast = any(word.form in ("ou", "pas", "lieu", "que", "qu") for word in words)
    named: list[Named] = []
    is_read = is_plain
    floor = 0
    for label, place in marked:
        cue = cue_of(words[floor : bisect_left(starts, place.start)])
        floor = bisect_left(starts, place.end)
        role: Cue = label.lower() if label in ROLES else None  # type: ignore[assignment]
        if cue == "rival" and named:
            named.append((named[-1][0], place))
        elif cue == "refused" or (is_plain and cue):
            named.append((cue, place))
        elif is_plain and is_contrast:
            named.append((None, place))  # "Metz ou Nancy", "Lille, pas Lyon"
        elif len(marked) == 1 and not cue and trip.missing in ENDS:
            named.append((trip.missing if role == trip.missing else None, place))  # "Metz, 2 adultes"
            is_read = False
        elif role or len(marked) == 1:
            named.append((role, place))
            is_read = False
        else:
            is_read = False
    revised = take(trip, named)
    own = get_trip(doc)
    is_sure = is_read or (own and not any(doubt.is_remark for doubt in own.doubts) and all(cue for cue, _ in named))
    return revised if revised is None or is_sure else with_doubt(revised, UNSURE)


def take(trip: AnyTrip, named: list[Named]) -> AnyTrip | None:
    """A name with no role answers the question, or takes the place of one that is refused."""
    revised, open_field = trip, trip.missing if trip.missing in OPEN_QUESTIONS else None
    for refused in distinct([place for cue, place in named if cue == "refused"])[:_LONGEST_NAME]:
        for field in OPEN_QUESTIONS:
            for place in places_in(trip, field):
                if is_same_place(place, refused):
                    revised, open_field = put(revised, field, instead_of=place), field
    by_field: dict[Field | None, list[Place]] = defaultdict(list)
    for cue, place in named:
        if cue != "refused":
            by_field[open_field if cue is None or cue == "rival" else cue].append(place)
    if not by_field and revised is trip:
        return None
    for target, places in by_field.items():
        places = distinct(places)
        if target is None:
            revised = _without_role(revised, places[0])
        else:
            revised = put(revised, target, *places, instead_of=in_question(revised, target))
            if target in ENDS and len(places) > 1:
                revised = with_doubt(revised, rivals(target, places))
    return revised


def with_outward_ends(revised: AnyTrip, trip: AnyTrip, words: Words) -> AnyTrip:
    """The places of "retour de Lyon à Paris" are those of the way back, and replace no end of the way out."""
    turn = next((word.start for word in words if word.form in RETURN_WORDS), None)
    if turn is None:
        return revised
    kept = revised
    for field, opposite in zip(ENDS, reversed(ENDS), strict=True):
        old, new, mirror = getattr(trip, field), getattr(revised, field), getattr(trip, opposite)
        if new is None or new is old or new.start < turn:
            continue
        if old and old.status == "resolved" and mirror:
            kept = put(kept, field, old)
            kept = kept if is_same_place(new, mirror) else with_doubt(kept, OTHER_WAY_BACK)
        elif trip.when:  # "Je rentre à Pau dimanche" may move the outward day as well as add a return.
            kept = with_doubt(kept, UNSURE)
    return kept


def _without_role(trip: AnyTrip, place: Place) -> AnyTrip:
    """A station of one end's town, or a namesake of it, stands for that end. For any other name, ask."""
    ends = [
        field
        for field in ENDS
        for end in places_in(trip, field)
        if place.status == "resolved" and any(each.town == place.town for each in (end, *end.candidates))
    ]
    if len(ends) == 1:
        return put(trip, ends[0], place)
    return with_doubt(
        trip, Doubt("confirmation", f"{place.text} : est-ce le départ ou l'arrivée ?", (place,), "which_end")
    )
