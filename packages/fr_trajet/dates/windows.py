"""Turn what was said about one journey into a window of time."""

from datetime import date, datetime, timedelta

from ..results import When
from .clock import DAY, HOUR, NOON, WHOLE_DAY, later, minutes_into, wall_time
from .days import IMPOSSIBLE, UNREADABLE, find_days
from .slots import CLOCK, DATE, TIME, Slots, UnclearError, has

Window = tuple[datetime, datetime]

_ABOUT = 30  # Minutes on each side of "vers 8h"
_DAWN = 6 * HOUR
_EARLY = (5 * HOUR, 9 * HOUR)
_GONE = "« {text} », c'est déjà passé. Quand voulez-vous {verb} ?"
_WHICH_DAY = "« {text} » : quel jour voulez-vous {verb} ?"
_WHICH_HOUR = "« {text} » : à quelle heure voulez-vous {verb} ?"
_SKIPPED = "« {text} » n'existe pas, à cause du changement d'heure. À quelle heure voulez-vous {verb} ?"
_BACKWARDS = "Le retour (« {text} ») tombe avant l'aller. Quand voulez-vous {verb} ?"
_ONE_DAY = timedelta(1)


def outward_window(slots: Slots, now: datetime, current: When | None = None) -> Window:
    """`current` is the time that the phrase revises, which gives what the phrase leaves out."""
    today = now.date()
    if current is None:
        if "relative" in slots or ("shift" in slots and not has(slots, DATE - {"shift"})):
            raise UnclearError(_WHICH_DAY)  # "le lendemain" of nothing
        return _window(slots, now, today, None)
    day = current.start.date()
    hours = minutes_into(day, current.start), minutes_into(day, current.end)
    if not has(slots, TIME) and "side" not in slots and hours[1] - hours[0] < WHOLE_DAY[1]:
        slots = slots | Slots(period=hours)
    origin = day
    if "relative" not in slots:  # "plutôt mardi" and "le 4" stay in the trip's week and month.
        if "month" in slots or "feast" in slots:
            origin = today
        elif "number" in slots:
            origin = day.replace(day=1)
        elif "weekday" in slots or "weekend" in slots:
            origin = today if "which" in slots else day - timedelta(day.weekday())
    return _window(slots, now, max(origin, today), current)


def return_window(slots: Slots, now: datetime, outward: When | None) -> Window:
    if outward is None:
        return outward_window(slots, now)
    day = outward.start.date()
    if slots.get("weekday") == day.weekday() and not has(slots, DATE - {"weekday"}):
        same_day = has(slots, TIME) and "which" not in slots  # Unlike "du samedi au samedi"
        slots = slots | (Slots(which="this") if same_day else Slots(relative=True))
    start, end = _window(slots, now, day, outward)
    # A date just before the outward one is a slip, not a stay of a month or a year.
    stay = (start.date() - day).days
    if "month" in slots or "feast" in slots:
        wraps = stay > 270 and "year" not in slots and "years" not in slots
    else:
        wraps = "months" not in slots and 0 < day.day - slots.get("number", day.day) < 10
    if wraps or end.timestamp() < outward.start.timestamp():
        raise UnclearError(_BACKWARDS)
    return start, end


def between(first: Slots, last: Slots, now: datetime) -> Window:
    """From one day to another: "entre lundi et mercredi"."""
    start, end = outward_window(first, now)
    return start, return_window(last, now, When("", start, end))[1]


def _window(slots: Slots, now: datetime, origin: date, other: When | None) -> Window:
    """`other` is the time already known, whose day goes with an hour that has none."""
    if "unreadable" in slots:
        raise UnclearError(UNREADABLE)
    has_day = has(slots, DATE)
    try:
        if "delay" in slots or ("soonest" in slots and not has_day and not has(slots, TIME)):
            end = _delayed(slots, now, other)
            start = min(now, end) if slots.get("side") == "by" else end
        else:
            if has_day:
                first, last = find_days(slots, now.date(), origin)
            elif other and other.end - other.start >= _ONE_DAY:
                raise UnclearError(_WHICH_DAY)
            else:
                first = last = origin
            start, end = _on_days(slots, first, last, now)
            if not has_day and other is None and end < now:
                start, end = _on_days(slots, first + _ONE_DAY, last + _ONE_DAY, now)
    except (ValueError, OverflowError, KeyError):  # No such day, or no such feast that year
        raise UnclearError(IMPOSSIBLE) from None
    if end < now and end.timestamp() < now.timestamp():
        raise UnclearError(_GONE)
    return start, end


def _delayed(slots: Slots, now: datetime, other: When | None) -> datetime:
    moment = later(other.start if other and "relative" in slots else now, slots.get("delay", 0))
    if has(slots, (DATE | CLOCK) - {"delay", "relative", "days"}) or slots.get("days"):
        raise UnclearError(UNREADABLE)
    return moment


def _on_days(slots: Slots, first: date, last: date, now: datetime) -> Window:
    today = now.date()
    timed = has(slots, TIME)
    start, end = _hours(slots) if timed else WHOLE_DAY
    if first < today <= last:
        first = today
    if first != last and (start, end) != WHOLE_DAY:
        raise UnclearError(_WHICH_DAY)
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
            raise UnclearError(_SKIPPED)
        return opens, opens
    return opens, wall_time(last, end, now)


def _hours(slots: Slots) -> tuple[int, int]:
    period = _period(slots)
    if "at" in slots or "around" in slots:
        clock = _in_period(slots.get("at", slots.get("around", 0)), period)
        if not slots.get("earliest", 0) <= clock <= slots.get("latest", clock):
            raise UnclearError(_WHICH_HOUR)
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
        raise UnclearError(_WHICH_HOUR)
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
            raise UnclearError(_WHICH_HOUR)  # "le matin à 18h"
        return clock
    if start >= 17 * HOUR and clock < (end - DAY + HOUR if end > DAY else 4 * HOUR):
        return clock + DAY
    is_morning = clock < min(start, NOON) or (start >= 18 * HOUR and clock < NOON + HOUR)
    return clock + NOON if is_morning and clock + NOON <= end + 4 * HOUR else clock
