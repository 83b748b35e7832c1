"""Join the mentions of one leg: a day here and an hour there, a correction, a choice left open."""

from dataclasses import replace
from typing import NamedTuple

from .cues import Mode
from .mentions import TimeMention
from .slots import CLOCK, DATE, MONTH, ONE_DAY, TIME, Slots, clash, has, merge, without
from .unclear import Problem, UnclearError

# Any of these answers the question that "pour les vacances" would raise.
_CLEAR_DAY = ONE_DAY | {"weeks", "week", "weekend", "stretch", "part", "month", "delay"}


class Joined(NamedTuple):
    slots: Slots
    mode: Mode | None
    other_end: Slots | None = None
    """What is said of arriving when the window is for leaving, or the reverse."""


def join(mentions: list[TimeMention]) -> Joined:
    """All that the mentions of one leg say together."""
    wanted = [mention for mention in mentions if not mention.refused]
    if not wanted:
        raise UnclearError(Problem.SEVERAL)
    if any(has(mention.slots, _CLEAR_DAY) and "some_day" not in mention.slots for mention in wanted):
        wanted = [mention for mention in wanted if "some_day" not in mention.slots or has(mention.slots, TIME)]
        wanted = [replace(mention, slots=without(mention.slots, {"some_day"})) for mention in wanted]
    joined = Joined(wanted[0].slots, wanted[0].mode)
    for mention in wanted[1:]:
        added = _add(joined.slots, joined.mode, mention)
        joined = added if added.other_end or added.mode != joined.mode else joined._replace(slots=added.slots)
    for mention in mentions:
        # "mardi, pas lundi" is clear, but a window cannot hold "la semaine prochaine, sauf lundi".
        other_day = has(joined.slots, ONE_DAY) and has(mention.slots, ONE_DAY)
        if mention.refused and not clash(joined.slots, mention.slots) and not other_day:
            raise UnclearError(Problem.SEVERAL)
    return joined


def _add(slots: Slots, mode: Mode | None, mention: TimeMention) -> Joined:
    new, words = mention.slots, mention.cues.words
    two_days = has(slots, ONE_DAY) and has(new, ONE_DAY)
    two_times = has(slots, TIME) and has(new, TIME)
    if mention.cues.correction and (two_days or two_times or clash(slots, new) or "unreadable" in slots):
        return Joined(_overlay(slots, new), mention.mode or mode)
    if slots == {"days": 0} and words[-1:] == ("pour",) and has(new, DATE):  # "Aujourd'hui je réserve pour jeudi"
        return Joined(new, mention.mode or mode)
    offers_choice = not {"ou", "sinon", "soit", "voire"}.isdisjoint(words)
    if mention.until or (offers_choice and (two_days or two_times or clash(slots, new) or len(words) < 3)):
        raise UnclearError(Problem.SEVERAL)
    if mode is None and mention.mode == "arrive" and has(slots, CLOCK) and has(new, TIME):
        mode = "depart"  # "à 8h, pour une réunion à 11h"
    if (
        mode != mention.mode
        and (two_days or (two_times and mode and mention.mode))
        and words not in ((), (",",), ("et",))
    ):
        # A window has one mode: the time of leaving wins over that of what one leaves for.
        if mode == "depart" and new.keys() - DATE == {"latest"} and not two_days and _opens(slots) < new["latest"]:
            return Joined(slots | new, "arrive", slots)
        if mode == "depart" and mention.cues.verb != "go":
            arrival = new if mention.mode and has(new, TIME) else None
            return Joined(_overlay(new, slots) if not two_days else slots, mode, arrival)
        if mention.mode == "depart" and (mode == "arrive" or not has(slots, TIME)):
            return Joined(new if two_days else _overlay(slots, new), "depart", slots if has(slots, TIME) else None)
    if clash(slots, new):
        raise UnclearError(Problem.SEVERAL)
    tells_mode = has(new, TIME) or not has(slots, TIME)
    return Joined(merge(slots, new), (mention.mode or mode) if tells_mode else (mode or mention.mode))


def _opens(slots: Slots) -> float:
    """When a window of departure opens; never, for a set time."""
    if "at" in slots or "around" in slots or "latest" in slots:
        return float("inf")
    return slots.get("earliest", slots.get("period", (0, 0))[0])


def _overlay(old: Slots, new: Slots) -> Slots:
    """Replace the day, the hour or both, and keep the rest."""
    if "unreadable" in old:
        return new
    dropped: set[str] = set()
    if has(new, TIME):
        dropped |= TIME | {"some_hour"}
    if has(new, DATE):
        dropped |= DATE | {"which", "side", "nth", "delay", "some_day"}
        if "number" in new and not has(new, MONTH):
            dropped -= MONTH
        if "weekday" in new and not has(new, DATE - {"weekday"}):
            dropped.discard("weeks")
    return without(old, dropped) | new
