"""The times that a reply gives, laid over those of the trip."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from ..dates import Times, revise
from ..dates.phrases import find_phrases
from ..results import Doubt, Field, Trip
from ..text.french import RETURN_WORDS
from ..trips.questions import AnyTrip, with_doubt
from .edits import ENDS, settle
from .wording import Words, are_small, outside

Spans = Sequence[tuple[int, int]]

QUESTIONS: dict[Field, str] = {"when": "Quand voulez-vous partir ?", "return_when": "Quand voulez-vous revenir ?"}
_LONGEST_TIME = 16


def spans_if_all_time(text: str, words: Words) -> Spans:
    """The time phrases, if the words hold nothing else."""
    if not 0 < len(words) <= _LONGEST_TIME:
        return []
    phrases = find_phrases(text, [(words[0].start, words[-1].end)])
    spans = [(phrase.start, phrase.end) for phrase in phrases]
    is_readable = not any("unreadable" in phrase.slots for phrase in phrases)
    return spans if is_readable and are_small(outside(words, spans)) else []


def time_spans(text: str, words: Words, marked: Spans) -> Spans:
    """The phrases that the model marked, or else the longest time that ends or opens a short reply."""
    if marked:
        return [(phrase.start, phrase.end) for phrase in find_phrases(text, marked)]
    cuts = [cut for cut in range(1, len(words)) if not words[cut - 1].hyphenated] if len(words) <= _LONGEST_TIME else []
    runs = [words[cut:] for cut in cuts] + [words[:cut] for cut in reversed(cuts)]
    return next((spans for run in runs if (spans := spans_if_all_time(text, run))), [])


def take_times(trip: AnyTrip, text: str, words: Words, spans: Spans, now: datetime) -> AnyTrip:
    start = min(words[0].start, spans[0][0])  # After the yes or no
    text, spans = text[start:], [(a - start, b - start) for a, b in spans]
    current = Times(trip.when, trip.return_when, tuple(doubt for doubt in trip.doubts if doubt.field in QUESTIONS))
    is_of_return = trip.missing == "return_when"
    times, is_guess = revise(current, text, spans, now, leg="return_when" if is_of_return else None), False
    if trip.when is None and not is_of_return and not _answers_by_going_home(trip, words):
        # With no outward day, "je rentre dimanche" may be either journey.
        as_return = revise(current, text, spans, now, leg="when")
        times, is_guess = as_return, as_return != times
    if times.when is trip.when and times.return_when is trip.return_when and not times.doubts:
        return with_doubt(trip, Doubt("when", QUESTIONS["when"]))  # The grammar took it for the date of something else.
    revised = trip
    for field in QUESTIONS:
        doubts = [doubt for doubt in times.doubts if doubt.field == field]
        if doubts or getattr(times, field) is not getattr(trip, field):
            revised = settle(revised, field, getattr(times, field))
            revised = replace(revised, doubts=(*revised.doubts, *doubts))
    if is_guess and times.return_when:
        revised = with_doubt(
            revised, Doubt("confirmation", f"J'ai noté « {times.return_when.text} » pour le retour.", kind="unsure")
        )
    return revised


def _answers_by_going_home(trip: Trip, words: Words) -> bool:
    """Whether the reply opens with "je rentre" and gives what was asked, so that it speaks of the journey itself."""
    end = getattr(trip, trip.missing) if trip.missing in ENDS else None
    is_answered = trip.missing == "when" or (end is not None and end.status == "resolved")
    verb = next((index for index, word in enumerate(words) if word.form in RETURN_WORDS), None)
    return is_answered and verb is not None and are_small(words[:verb])
