"""From all that is said of one leg to its time, or to the question to ask."""

from dataclasses import replace
from itertools import pairwise

from ..results import Doubt, PartialTime, When
from .clock import WHOLE_DAY, minutes_into, wall_time
from .counting import Setting, limit_of, place, what_is_known
from .joining import Joined, join
from .legs import Leg
from .mentions import TimeMention
from .slots import TIME, has
from .unclear import Problem, UnclearError

Outcome = When | Doubt

_LONGEST_QUOTE = 120


def settle(leg: Leg, text: str, mentions: list[TimeMention], setting: Setting) -> Outcome:
    known, joined = setting.known, None
    mode = known.mode if known else "depart"
    try:
        joined = join(mentions)
        mode = joined.mode or mode
        start, end = place(joined.slots, setting)
        if until := mentions[0].until:
            end = place(until, Setting(setting.now, earlier=When("", start, end)))[1]
        if end < start or (leg == "return_when" and setting.earlier and end < setting.earlier.start):
            raise UnclearError(Problem.BACKWARDS if leg == "return_when" else Problem.UNREADABLE)
    except UnclearError as error:
        readings = [joined.slots] if joined else [mention.slots for mention in mentions if not mention.refused]
        known = replace(what_is_known(readings, setting), text=_words(text, mentions), mode=mode, waiting=False)
        if error.problem is Problem.BACKWARDS:
            known = replace(known, days=None)
        return replace(ask(leg, error.problem, text, mentions), known=known)
    when = When(_words(text, mentions), start, end, mode)
    return _with_other_end(when, joined, setting) if joined.other_end or known else when


def ask(leg: Leg, problem: Problem, text: str, mentions: list[TimeMention]) -> Doubt:
    words = " ".join(_words(text, mentions).split())
    quote = f"pas {words}" if mentions[0].refused else words
    if len(quote) > _LONGEST_QUOTE:
        quote = quote[:_LONGEST_QUOTE] + "…"
    question = problem.value.format(text=quote, verb="partir" if leg == "when" else "revenir")
    known = PartialTime(words, waiting=True) if problem is Problem.WAITING else None
    return Doubt(leg, question, kind="which_day" if problem is Problem.WHICH_DAY else "unclear", known=known)


def _with_other_end(when: When, joined: Joined, setting: Setting) -> When:
    """Add the bound on the end of the journey that the window is not about."""
    day, known = when.start.date(), setting.known
    opens, closes = minutes_into(day, when.start), minutes_into(day, when.end)
    limit = None
    if joined.other_end:
        limit = opens if when.mode == "arrive" else limit_of(when, joined.other_end, setting.now)
    elif known and known.minutes and (known.mode == when.mode or not has(joined.slots, TIME)):
        limit = known.limit
    elif known and known.minutes:  # "Partir après 10h" goes with "arriver avant 13h" in whichever message it comes.
        if when.mode == "arrive" and opens == 0 < known.minutes[0] and known.minutes[1] == WHOLE_DAY[1]:
            limit = known.minutes[0]
        elif when.mode == "depart" and closes == WHOLE_DAY[1]:
            limit = known.minutes[1]
    if limit is None or (limit >= closes if when.mode == "arrive" else limit <= opens):
        return when
    moment = wall_time(day, limit, setting.now)
    return replace(when, depart_after=moment) if when.mode == "arrive" else replace(when, arrive_by=moment)


def _words(text: str, mentions: list[TimeMention]) -> str:
    """The phrases as typed, with what lies between them when that is short."""
    mentions = sorted(mentions, key=lambda mention: mention.start)
    parts = [text[mentions[0].start : mentions[0].end]]
    for before, mention in pairwise(mentions):
        gap = text[before.end : mention.start]
        parts += gap if len(gap) <= 8 else " … ", text[mention.start : mention.end]
    return "".join(parts)
