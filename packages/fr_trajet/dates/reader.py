"""From a request and its DATE spans to the times of the outward and return journeys."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise

from ..results import Doubt, When
from .clock import in_paris
from .joining import join
from .legs import TimeMention, sort_legs
from .phrases import find_phrases
from .slots import UnclearError
from .windows import between, outward_window, return_window

_LONGEST_QUOTE = 120


@dataclass(frozen=True, slots=True)
class Times:
    """A time that is in doubt is None, and `doubts` says what to ask."""

    when: When | None = None
    return_when: When | None = None
    doubts: tuple[Doubt, ...] = ()


_NO_TIMES = Times()


def read_times(text: str, spans: Sequence[tuple[int, int]], now: datetime) -> Times:
    """Read the times of a request, given the character offsets of its DATE entities."""
    return revise(None, text, spans, now) if spans else _NO_TIMES


def revise(
    current: When | None, text: str, spans: Sequence[tuple[int, int]], now: datetime, *, may_return: bool = False
) -> Times:
    """Read a reply about a trip set for `current`: an hour alone keeps its day, and a day alone its hour.

    With `may_return`, "je rentre dimanche" is the way back even if there is no `current` time.
    """
    now = in_paris(now)
    if now.second or now.microsecond:
        now = now.replace(second=0, microsecond=0)
    outward, back = sort_legs(text, find_phrases(text, spans), now.date(), replying=may_return or current is not None)
    when, return_when = current, None
    doubts = []
    if outward:
        try:
            when = _outward(text, outward, now, current)
        except UnclearError as error:
            when = None
            doubts.append(Doubt("when", str(error).format(text=_quote(text, outward), verb="partir")))
    if back and doubts:  # A return is counted from the outward day, so it stays open as long as that does.
        doubts.append(Doubt("return_when", "Quand voulez-vous revenir ?"))
    elif back:
        try:
            slots, mode = join(back)
            start, end = return_window(slots, now, when)
            if back[0].until:
                end = return_window(back[0].until, now, When("", start, end))[1]
            return_when = When(_words(text, back), start, end, mode or "depart")
        except UnclearError as error:
            doubts.append(Doubt("return_when", str(error).format(text=_quote(text, back), verb="revenir")))
    return Times(when, return_when, tuple(doubts))


def _outward(text: str, mentions: list[TimeMention], now: datetime, current: When | None) -> When:
    slots, mode = join(mentions)
    until = mentions[0].until
    start, end = between(slots, until, now) if until else outward_window(slots, now, current)
    return When(_words(text, mentions), start, end, mode or (current.mode if current else "depart"))


def _words(text: str, mentions: list[TimeMention]) -> str:
    """The phrases as typed, with what lies between them when that is short."""
    words = text[mentions[0].start : mentions[0].end]
    if len(mentions) == 1:
        return words
    parts = [words]
    for before, mention in pairwise(mentions):
        gap = text[before.end : mention.start]
        parts += gap if len(gap) <= 8 else " … ", text[mention.start : mention.end]
    return "".join(parts)


def _quote(text: str, mentions: list[TimeMention]) -> str:
    words = " ".join(_words(text, mentions).split())
    if mentions[0].refused:
        words = f"pas {words}"
    return words if len(words) <= _LONGEST_QUOTE else words[:_LONGEST_QUOTE] + "…"
