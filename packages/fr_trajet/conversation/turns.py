"""One turn of a conversation: a trip and a reply give the next trip."""

from dataclasses import replace
from datetime import datetime
from functools import cache

from spacy.language import Language
from spacy.tokens import Doc

from ..components.extensions import get_now
from ..components.loading import load
from ..components.station_resolver import resolver_of
from ..dates import read_now
from ..errors import TrajetError
from ..gazetteer import Resolver
from ..results import Doubt, Place, Trip
from ..trips import ends
from ..trips.building import UNSURE
from ..trips.ends import reconsider
from ..trips.questions import OPEN_QUESTIONS, AnyTrip, review, with_doubt
from .edits import ENDS, in_question, put, settle
from .namesakes import choose, points_at_a_choice, select
from .places import is_spelt_right, lone_name, take, take_marked, with_outward_ends
from .times import QUESTIONS, spans_if_all_time, take_times, time_spans
from .wording import (
    ANOTHER_HOUR,
    ANY_WILL_DO,
    FIELD_NAMES,
    ONE_WAY,
    REVERSED,
    Words,
    are_small,
    line,
    outside,
    split_verdict,
    words_of,
)

NOT_UNDERSTOOD = Doubt("confirmation", "Je n'ai pas tout compris.", kind="unsure")
WHAT_TO_CHANGE = Doubt("confirmation", "Que faut-il changer : le départ, l'arrivée ou la date ?", kind="what_to_change")
_LONGEST_QUOTE = 60


def complete(trip: AnyTrip, reply: Doc | str | Place, nlp: Language | None, now: datetime | None) -> AnyTrip:
    if trip.intent != "TRIP":
        raise TrajetError(f"There is no trip to complete: the intent is {trip.intent}.")
    trip, resolver = review(trip), resolver_of(nlp)
    if isinstance(reply, str):
        reply = (nlp or _embedded())(reply)
    if isinstance(reply, Place):
        return reconsider(choose(_reopened(trip), reply), trip, resolver)
    if not isinstance(reply, Doc):
        raise TrajetError(f"A reply is a text, a Doc or a Place, not {reply!r:.80}.")

    verdict, words = split_verdict(words_of(reply.text))
    if not words:
        revised = trip if verdict is None else _agreed(trip) if verdict else _refused(trip)
        return reconsider(revised, trip, resolver)
    now = read_now(now or get_now(reply) or trip.now)
    start = _reopened(_agreed(trip) if verdict else trip)
    understood = _instruction(start, line(words), trip.choices) or _statement(start, reply, words, resolver, now)
    if understood is None:
        return review(with_doubt(trip, NOT_UNDERSTOOD)) if trip.ready else trip
    return reconsider(understood, trip, resolver)


def with_default_departure(trip: AnyTrip, departure: Place | str, nlp: Language | None) -> AnyTrip:
    return ends.with_default_departure(trip, departure, resolver_of(nlp))


def _statement(trip: AnyTrip, doc: Doc, words: Words, resolver: Resolver, now: datetime) -> AnyTrip | None:
    """Take the places and times of a reply, or give None if it has none."""
    if selected := select(trip, words, resolver):
        return selected
    if points_at_a_choice(trip, words, resolver) or _is_stray_number(trip, words):
        return None
    text = doc.text
    spans = spans_if_all_time(text, words)
    # Mer and Boulogne-sur-Mer are not Wednesday, and "demain" is not Denain.
    name = lone_name(doc, words, resolver)
    may_be_name = not spans or (trip.missing in OPEN_QUESTIONS and not any(map(str.isdigit, line(words))))
    if may_be_name and name and name[1].id and is_spelt_right(name[1], resolver):
        taken = take(trip, [name])
        return taken and with_outward_ends(taken, trip, words)
    inside = range(words[0].start, words[-1].end)
    marked = [(ent.start_char, ent.end_char) for ent in doc.ents if ent.label_ == "DATE" and ent.end_char - 1 in inside]
    spans = spans or time_spans(text, words, marked)
    rest = outside(words, spans)
    revised = None
    if not are_small(rest):
        name = lone_name(doc, rest, resolver)
        revised = select(trip, rest, resolver) or (take(trip, [name]) if name else take_marked(trip, doc, rest))
    if revised is None and not are_small(rest):
        if not (marked and spans):  # The 2 of "pour 2 personnes" is no day.
            return None
        quote = text[slice(*spans[0])][:_LONGEST_QUOTE]
        revised = with_doubt(
            trip, Doubt("confirmation", f"J'ai noté « {quote} », sans comprendre le reste.", kind="unsure")
        )
    revised = revised and with_outward_ends(revised, trip, words)
    return take_times(revised or trip, text, words, spans, now) if spans else revised


def _is_stray_number(trip: Trip, words: Words) -> bool:
    return len(words) == 1 and words[0].form.isdigit() and len(words[0].form) <= 2 and trip.missing not in QUESTIONS


def _instruction(trip: AnyTrip, said: str, choices: tuple[Place, ...]) -> AnyTrip | None:
    """Read "aller simple", "peu importe", or the name of a field: "le départ"."""
    field = trip.missing
    if said in REVERSED and trip.departure and trip.arrival:
        return replace(trip, departure=trip.arrival, arrival=trip.departure, via=trip.via[::-1])
    if said in ANOTHER_HOUR and field not in QUESTIONS:
        return with_doubt(trip, Doubt("when", "À quelle heure voulez-vous partir ?"))
    if said in ONE_WAY:
        return settle(trip, "return_when", None)
    if said in ANY_WILL_DO and field in ("via", "avoid"):
        return put(trip, field, instead_of=in_question(trip, field))
    if said in ANY_WILL_DO and field in QUESTIONS:
        return settle(trip, field, None)
    named = next((field for field, names in FIELD_NAMES.items() if said in names), None)
    if named is None or field not in (None, "confirmation"):
        return None
    return put(trip, named, *choices) if named in ENDS else with_doubt(trip, Doubt(named, QUESTIONS[named]))


def _agreed(trip: AnyTrip) -> AnyTrip:
    """A yes answers only a question that has one answer to agree to."""
    field = trip.missing
    if field in OPEN_QUESTIONS and len(trip.choices) == 1:
        return put(trip, field, trip.choices[0], instead_of=in_question(trip, field))
    if field == "confirmation" and all(doubt.is_remark for doubt in trip.doubts):
        return replace(trip, doubts=(), confidence=1.0)
    return trip


def _refused(trip: AnyTrip) -> AnyTrip:
    field = trip.missing
    if field is None or field == "confirmation":
        return with_doubt(_reopened(trip), WHAT_TO_CHANGE)
    if field in OPEN_QUESTIONS and trip.choices:
        cleared = put(trip, field, instead_of=in_question(trip, field))
        return cleared if field in ENDS else with_doubt(cleared, Doubt(field, OPEN_QUESTIONS[field]))
    return trip


def _reopened(trip: AnyTrip) -> AnyTrip:
    """Drop the conversation's own question, which any reply that is understood answers."""
    if trip.missing != "confirmation":
        return trip
    kept = [doubt for doubt in trip.doubts if doubt.is_remark]
    return replace(trip, doubts=tuple(doubt if doubt.kind == "several_journeys" else UNSURE for doubt in kept))


@cache
def _embedded() -> Language:
    return load()
