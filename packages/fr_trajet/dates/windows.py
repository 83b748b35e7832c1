"""Turn what was said about one journey into a window of time."""

from datetime import date, datetime, timedelta

from .clock import DAY, HOUR, NOON, WHOLE_DAY, later, minutes_into, wall_time
from .days import Days
from .slots import CLOCK, DATE, TIME, Slots, has
from .unclear import Problem, UnclearError

Window = tuple[datetime, datetime]

_ABOUT = 30  # Minutes on each side of "vers 8h"
_DAWN = 6 * HOUR
_EARLY = (5 * HOUR, 9 * HOUR)
_ONE_DAY = timedelta(1)


def window(slots: Slots, now: datetime, days: Days | None, since: datetime | None = None) -> Window:
    """The hours of a phrase on these days, or the next such hours. A delay runs from `since`."""
    if since:
        if has(slots, (DATE | CLOCK) - {"delay", "relative", "days"}) or slots.get("days"):
            raise UnclearError(Problem.UNREADABLE)
        end = later(since, slots.get("delay", 0))
        start = min(now, end) if slots.get("side") == "by" else end
    elif days:
        start, end = _on_days(slots, *days, now)
    else:
        start, end = _next_hours(slots, now)
    if _is_gone(end, now):
        raise UnclearError(Problem.GONE)
    return start, end


def _is_gone(moment: datetime, now: datetime) -> bool:
    return moment.timestamp() < now.timestamp()  # Comparing the two would ignore which of two 2:30s each is.


def _next_hours(slots: Slots, now: datetime) -> Window:
    today = now.date()
    if DAY + minutes_into(today, now) <= slots.get("at", slots.get("around", -DAY)):
        today -= _ONE_DAY  # "à minuit et demi", said at 00:20
    start, end = _on_days(slots, today, today, now)
    return _on_days(slots, today + _ONE_DAY, today + _ONE_DAY, now) if _is_gone(end, now) else (start, end)


def _on_days(slots: Slots, first: date, last: date, now: datetime) -> Window:
    today = now.date()
    timed = has(slots, TIME)
    start, end = hours(slots) if timed else WHOLE_DAY
    if first < today <= last:
        first = today
    if first != last and (start, end) != WHOLE_DAY:
        raise UnclearError(Problem.WHICH_DAY)
    if end > DAY and first == today and "period" in slots and "weekday" not in slots:
        clock = minutes_into(today, now)
        if clock < min(end - DAY, _DAWN - HOUR):  # "cette nuit", said in the small hours
            start, end = max(start - DAY, 0), end - DAY
    match slots.get("side"):
        case "before" if not timed:
            first, last = min(today, first - _ONE_DAY), first - _ONE_DAY
        case "before":
            first, start, end = min(today, first), 0, start
        case "by" | "until":
            first, start = min(today, first), 0
        case "after" if not timed:
            first = last = last + _ONE_DAY
        case "after":
            start, end = end, max(end, WHOLE_DAY[1])
        case "from":
            end = max(end, WHOLE_DAY[1])
    opens = wall_time(first, start, now)
    if start == end and first == last:
        if opens.hour != start % DAY // HOUR:
            raise UnclearError(Problem.SKIPPED)
        return opens, opens
    return opens, wall_time(last, end, now)


def hours(slots: Slots) -> tuple[int, int]:
    period = _period(slots)
    if "at" in slots or "around" in slots:
        clock = _in_period(slots.get("at", slots.get("around", 0)), period)
        if not slots.get("earliest", 0) <= clock <= slots.get("latest", clock):
            raise UnclearError(Problem.WHICH_HOUR)
        return (clock, clock) if "at" in slots else (max(clock - _ABOUT, 0), clock + _ABOUT)
    start, end = period
    if "earliest" in slots:
        start = _in_period(slots["earliest"], period)
        end = end if start < end else max(start, WHOLE_DAY[1])
    if "latest" in slots:
        end = _in_period(slots["latest"], period, strict="earliest" not in slots)
        end -= end == DAY and start < DAY  # "avant minuit" stays on its day.
        if start >= end and "earliest" not in slots:
            start = 0
    if start > end:
        raise UnclearError(Problem.WHICH_HOUR)
    return start, end


def _period(slots: Slots) -> tuple[int, int]:
    """The part of the day, cut down by "tôt" or "tard"."""
    start, end = period = slots.get("period", WHOLE_DAY)
    if "lean" not in slots or has(slots, CLOCK):
        return period
    if slots["lean"] == "early":
        return _EARLY if start <= _DAWN else (start, min(start + 3 * HOUR, end))
    return max(start, (end + 1) // HOUR * HOUR - 3 * HOUR), end


def _in_period(clock: int, period: tuple[int, int], strict: bool = True) -> int:
    """Read a clock time by its part of the day: "8h du soir" is 20:00, and "samedi soir à 1h" is on Sunday."""
    if period == WHOLE_DAY:
        return clock
    start, end = period
    if end <= NOON:
        if strict and clock > NOON + HOUR:
            raise UnclearError(Problem.WHICH_HOUR)  # "le matin à 18h"
        return clock
    if start >= 17 * HOUR and clock < (end - DAY + HOUR if end > DAY else 4 * HOUR):
        return clock + DAY
    is_morning = clock < min(start, NOON) or (start >= 18 * HOUR and clock < NOON + HOUR)
    return clock + NOON if is_morning and clock + NOON <= end + 4 * HOUR else clock
