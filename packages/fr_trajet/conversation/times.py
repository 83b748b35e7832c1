"""The times that a reply gives, laid over those of the trip."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from ..dates import in_paris, revise
from ..dates.phrases import Phrase, find_phrases
from ..dates.slots import DATE, TIME, has
from ..results import Doubt, Field, Trip, When
from ..trips.questions import AnyTrip, with_doubt
from .edits import ENDS, settle
from .wording import RETURNING, Words, are_small, outside

Spans = Sequence[tuple[int, int]]

QUESTIONS: dict[Field, str] = {"when": "Quand voulez-vous partir ?", "return_when": "Quand voulez-vous revenir ?"}
_LONGEST_TIME = 16
_OUTWARD_WORDS = frozenset({"aller", "depart", "pars", "partir"})
# After a comma, the date grammar reads "retour dimanche" as a return even with no outward day.
_LEAD, _RETURN_LEAD = "oui, ", "oui, retour "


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
    is_of_return = trip.missing == "return_when" and _OUTWARD_WORDS.isdisjoint(word.form for word in words)
    lead, start = _RETURN_LEAD if is_of_return else _LEAD, min(words[0].start, spans[0][0])
    text, spans = lead + text[start:], [(a - start + len(lead), b - start + len(lead)) for a, b in spans]
    times, is_guess = revise(trip.when, text, spans, now), False
    if trip.when is None and times.return_when is None and not _answers_by_going_home(trip, words):
        # With no outward day, "je rentre dimanche" may be either journey.
        as_return = revise(None, text, spans, now, may_return=True)
        times, is_guess = as_return, as_return != times
    phrases = find_phrases(text, spans)
    doubts = {doubt.field: doubt for doubt in times.doubts}

    revised = trip
    if times.when is not trip.when or "when" in doubts:
        revised = settle(revised, "when", times.when)
    if times.return_when or "return_when" in doubts:
        back = times.return_when
        if back and trip.return_when and revised is trip:
            back = _over_old_return(trip.return_when, back, phrases, now)
        revised = settle(revised, "return_when", back)
        if back and is_guess:
            revised = with_doubt(
                revised, Doubt("confirmation", f"J'ai noté « {back.text} » pour le retour.", kind="unsure")
            )
    if revised is trip:  # The grammar took it for the date of something else.
        return with_doubt(trip, Doubt("when", QUESTIONS["when"]))
    has_day = _has_day(phrases)
    for field, question in QUESTIONS.items():
        which_day = Doubt(field, question.replace("Quand", "Quel jour"), kind="which_day")
        if field in doubts:
            revised = with_doubt(revised, doubts[field])
        elif _lacks_day(trip, which_day) and getattr(revised, field) is not getattr(trip, field) and not has_day:
            revised = with_doubt(revised, which_day)
    return _with_return_checked(revised, trip, now)


def _answers_by_going_home(trip: Trip, words: Words) -> bool:
    """Whether the reply opens with "je rentre" and gives what was asked, so that it speaks of the journey itself."""
    end = getattr(trip, trip.missing) if trip.missing in ENDS else None
    is_answered = trip.missing == "when" or (end is not None and end.status == "resolved")
    verb = next((index for index, word in enumerate(words) if word.form in RETURNING), None)
    return is_answered and verb is not None and are_small(words[:verb])


def _lacks_day(trip: Trip, which_day: Doubt) -> bool:
    """Whether the day was lost with a time in doubt. Today would then be a guess."""
    is_lost = getattr(trip, which_day.field) is None and any(doubt.field == which_day.field for doubt in trip.doubts)
    return is_lost or any((doubt.field, doubt.kind) == (which_day.field, "which_day") for doubt in trip.doubts)


def _has_day(phrases: Sequence[Phrase]) -> bool:
    return any(has(phrase.slots, DATE | {"soonest", "delay"}) for phrase in phrases)


def _over_old_return(old: When, new: When, phrases: Sequence[Phrase], now: datetime) -> When:
    """As on the way out, an hour alone keeps the day, and a day alone keeps the hour."""
    if not _has_day(phrases):
        return _moved(new, (old.start.date() - new.start.date()).days)
    if not any(has(phrase.slots, TIME) for phrase in phrases) and new.start.date() == new.end.date():
        moved = _moved(old, (new.start.date() - old.start.date()).days)
        if old.end - old.start < timedelta(1) and moved.end >= now:
            return replace(moved, text=new.text)
    return new


def _moved(when: When, days: int) -> When:
    start, end = (in_paris(in_paris(bound) + timedelta(days)) for bound in (when.start, when.end))
    return replace(when, start=start, end=end)


def _with_return_checked(trip: AnyTrip, before: AnyTrip, now: datetime) -> AnyTrip:
    out, back = trip.when, trip.return_when
    if out is None or back is None:
        return trip
    if back.end < out.start or back.end == out.start == out.end:
        remark = f"Le retour (« {back.text} ») tombe avant l'aller."
    elif back is before.return_when and _means_another_day(back, out, before.when, now):
        remark = f"Le retour était prévu le {back.start:%d/%m}."
    else:
        return trip
    return with_doubt(settle(trip, "return_when", None), Doubt("return_when", f"{remark} {QUESTIONS['return_when']}"))


def _means_another_day(back: When, out: When, old_out: When | None, now: datetime) -> bool:
    """Whether the words of the return, such as "le lendemain", were counted from an outward day that has moved."""
    text = _RETURN_LEAD + back.text
    old, new = (revise(when, text, [(len(_RETURN_LEAD), len(text))], now).return_when for when in (old_out, out))
    return bool(old and new and old.start.date() == back.start.date() != new.start.date())
