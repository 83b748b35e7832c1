"""From a request and its DATE spans to the times of the outward and return journeys."""

from dataclasses import dataclass, replace
from datetime import datetime

from ..results import Doubt, PartialTime, When
from .clock import read_now
from .counting import Setting, partial
from .legs import Leg, sort_legs
from .mentions import TimeMention, find_mentions
from .phrases import Spans, find_phrases, hide_names
from .settling import Outcome, ask, settle
from .slots import is_counted
from .unclear import Problem


@dataclass(frozen=True, slots=True)
class Times:
    """A time that is in doubt is None, and `doubts` says what to ask."""

    when: When | None = None
    return_when: When | None = None
    doubts: tuple[Doubt, ...] = ()


NO_TIMES = Times()


def read_times(
    text: str,
    spans: Spans,
    now: datetime | str | None,
    *,
    names: Spans = (),
    departures: Spans = (),
    within: tuple[int, int] | None = None,
    return_from: int | None = None,
    after: When | None = None,
) -> Times:
    """Read the times of a request, given the character offsets of its DATE entities.

    Nothing is read in `names`, the other entities, nor outside `within`. Phrases from the offset `return_from` are of
    the way back. `after` is the time of an earlier journey, which "le lendemain" and "le 13" count from.
    With `departures`, the offsets of the places left, an arrival at one of them is the earliest time to leave.
    """
    if within:
        start, end = within
        text, return_from = text[start:end], return_from and return_from - start
        spans, names, departures = (
            [(a - start, b - start) for a, b in each if a < end and b > start] for each in (spans, names, departures)
        )
    if not spans:
        return NO_TIMES
    now = read_now(now).replace(second=0, microsecond=0)
    mentions = _mentions(text, spans, now, names, departures)
    outward, back = sort_legs(mentions, return_from=return_from, is_sequel=after is not None)
    when = settle("when", text, outward, Setting(now, earlier=after)) if outward else None
    return _times(when, _way_back(text, back, when, Setting(now, earlier=after)) if back else None)


def revise(
    current: Times | When | None,
    text: str,
    spans: Spans,
    now: datetime | str | None,
    *,
    names: Spans = (),
    leg: Leg | None = None,
) -> Times:
    """The times after a reply. On either leg, an hour alone keeps the day, and a day alone the hour.

    The reply is about `leg` unless it names the other. Without one it is about the way out, and so is
    "je rentre dimanche" until that has a time.
    """
    times = current if isinstance(current, Times) else Times(current)
    now = read_now(now).replace(second=0, microsecond=0)
    outward, back = sort_legs(
        _mentions(text, spans, now, names), about=leg or ("when" if times.when else None), is_reply=True
    )
    when, return_when = _outcome(times, "when"), _outcome(times, "return_when")
    if not outward and not back:
        return _times(when, return_when)
    if outward:
        # A day that is in doubt is not today.
        known = _known(times, "when") or (PartialTime() if when else None)
        when = settle("when", text, outward, Setting(now, known))
    if back:
        return_when = _way_back(text, back, when, Setting(now, _known(times, "return_when")))
    elif isinstance(when, When) and return_when:
        return_when = _after_moving(return_when, when, times.when, now)
    return _times(when, return_when)


def time_phrases(text: str, spans: Spans, names: Spans = ()) -> list[tuple[int, int]]:
    """The offsets of the phrases that the grammar can read, in and beside these spans."""
    phrases = find_phrases(hide_names(text, names, spans), spans)
    return [(phrase.start, phrase.end) for phrase in phrases if "unreadable" not in phrase.slots]


def _mentions(text: str, spans: Spans, now: datetime, names: Spans = (), departures: Spans = ()) -> list[TimeMention]:
    text = hide_names(text, names, spans)
    return find_mentions(text, find_phrases(text, spans), now.date(), departures)


def _way_back(text: str, mentions: list[TimeMention], outward: Outcome | None, setting: Setting) -> Outcome:
    known, last = setting.known, mentions[-1]
    if known and (known.waiting or (is_counted(last.slots) and _counts_from_outward(last))):
        setting = setting._replace(known=None if known.waiting else replace(known, days=None))
    if isinstance(outward, Doubt):
        return ask("return_when", Problem.WAITING, text, mentions)
    return settle("return_when", text, mentions, setting._replace(earlier=outward or setting.earlier))


def _counts_from_outward(mention: TimeMention) -> bool:
    """As "retour le lendemain" and "le jour même" do, while "un jour plus tard" moves the return itself."""
    shift = mention.slots.get("shift", -1)
    return shift == 0 or (shift > 0 and mention.cues.back and "relative" not in mention.slots)


def _after_moving(back: Outcome, outward: When, old_outward: When | None, now: datetime) -> Outcome:
    """The way back, once the way out has a new time."""
    if isinstance(back, Doubt):
        return _read_again(back.known.text, outward, now) or back if back.known and back.known.waiting else back
    old, new = (_read_again(back.text, when, now) for when in (old_outward, outward))
    if back.end < outward.start or back.end == outward.start == outward.end:
        problem = Problem.BACKWARDS
    elif isinstance(old, When) and isinstance(new, When) and old.start.date() == back.start.date() != new.start.date():
        problem = Problem.MOVED
    else:
        return back
    question = problem.value.format(text=back.text, verb="revenir")
    return Doubt("return_when", question, known=replace(partial(back), days=None))


def _read_again(words: str, outward: When | None, now: datetime) -> Outcome | None:
    """What the traveller's words for the way back mean after this way out."""
    _, mentions = sort_legs(_mentions(words, [(0, len(words))], now), return_from=0)
    return _way_back(words, mentions, outward, Setting(now)) if mentions else None


def _outcome(times: Times, leg: Leg) -> Outcome | None:
    return getattr(times, leg) or next((doubt for doubt in times.doubts if doubt.field == leg), None)


def _known(times: Times, leg: Leg) -> PartialTime | None:
    outcome = _outcome(times, leg)
    return partial(outcome) if isinstance(outcome, When) else outcome.known if outcome else None


def _times(outward: Outcome | None, back: Outcome | None) -> Times:
    when, return_when = (outcome if isinstance(outcome, When) else None for outcome in (outward, back))
    return Times(when, return_when, tuple([outcome for outcome in (outward, back) if isinstance(outcome, Doubt)]))
