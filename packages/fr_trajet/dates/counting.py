"""Which day a phrase is counted from: today, an earlier journey, or the time that it revises."""

from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, timedelta
from typing import NamedTuple

from ..results import PartialTime, When
from .clock import DAY, WHOLE_DAY, in_paris, minutes_into, wall_time
from .days import Days, find_days
from .slots import DATE, MONTH, TIME, Slots, has, is_counted, only
from .unclear import Problem, UnclearError
from .windows import Window, hours, window

_JUST_GONE = timedelta(31)
_SLIP = 10  # Days: a date so little before an earlier journey's is not that of the next month.


class Setting(NamedTuple):
    """What a phrase is read against."""

    now: datetime
    known: PartialTime | None = None
    """The time that it revises, which gives what the phrase leaves out."""
    earlier: When | None = None
    """The journey before: the way out, for a way back."""


def partial(when: When) -> PartialTime:
    start, end = in_paris(when.start), in_paris(when.end)
    day, limit = start.date(), when.depart_after or when.arrive_by
    minutes = minutes_into(day, start), minutes_into(day, end)
    if minutes[1] - minutes[0] >= WHOLE_DAY[1]:
        return PartialTime(when.text, (day, end.date()), mode=when.mode)
    return PartialTime(when.text, (day, day), minutes, when.mode, minutes_into(day, in_paris(limit)) if limit else None)


def place(slots: Slots, setting: Setting) -> Window:
    """Put a phrase on the calendar."""
    now, known, _ = setting
    if "unreadable" in slots or _lacks_day(slots):
        raise UnclearError(Problem.UNREADABLE)
    if "some_hour" in slots and not has(slots, TIME):
        raise UnclearError(Problem.WHICH_HOUR)
    if "delay" in slots or ("soonest" in slots and not has(slots, DATE | TIME)):
        return window(slots, now, None, _start(setting) if "relative" in slots else now)
    days = _days(slots, setting)
    if known and known.minutes and not has(slots, TIME | {"side", "soonest"}):
        try:
            return window(slots | Slots(period=known.minutes), now, days)
        except UnclearError as error:
            if error.problem is not Problem.GONE:  # "Plutôt aujourd'hui" gives up an hour that has gone.
                raise
    return window(slots, now, days)


def what_is_known(readings: list[Slots], setting: Setting) -> PartialTime:
    """The days and the hour that hold whichever of a doubtful time's readings is meant."""
    known = setting.known or PartialTime()
    dated = [slots for slots in readings if has(slots, DATE | {"some_day", "unreadable"})] or [Slots()]
    options = [_rough_days(slots, setting) for slots in dated]
    days = [day for option in options for day in option or ()]
    known = replace(known, days=(min(days), max(days)) if all(options) else None)
    if not known.days and has(dated[0], MONTH) and (month := _rough_days(only(dated[0], MONTH), setting)):
        known = replace(known, month=month[0])
    if timed := [slots for slots in readings if has(slots, TIME | {"some_hour"})]:
        choices = set(map(_rough_hours, timed))
        known = replace(known, minutes=choices.pop() if len(choices) == 1 else None, limit=None)
    return known


def _lacks_day(slots: Slots) -> bool:
    return "some_day" in slots and not has(slots, frozenset({"number", "days"}))


def _rough_days(slots: Slots, setting: Setting) -> Days | None:
    today = setting.now.date()
    with suppress(UnclearError):
        first, last = _days(slots, setting) or (today, today)
        if last >= today and "unreadable" not in slots and not _lacks_day(slots):
            return max(first, today), last
    return None


def _rough_hours(slots: Slots) -> tuple[int, int] | None:
    with suppress(UnclearError):
        if "delay" not in slots and (minutes := hours(slots)) != WHOLE_DAY:
            return minutes
    return None


def _start(setting: Setting) -> datetime:
    """What "une heure plus tard" is later than."""
    now, known, earlier = setting
    if known and known.days and known.minutes:
        return wall_time(known.days[0], known.minutes[0], now)
    if known is None and earlier and partial(earlier).minutes:
        return earlier.start
    raise UnclearError(Problem.WHICH_HOUR)


def _days(slots: Slots, setting: Setting) -> Days | None:
    """None for an hour with nothing to go by, which is the next one to come."""
    now, known, earlier = setting
    today = now.date()
    if not has(slots, DATE):
        if known and not known.days:
            raise UnclearError(Problem.WHICH_DAY)
        return known.days if known else partial(earlier).days if earlier else None
    floor = max(in_paris(earlier.start).date(), today) if earlier else today
    if known and known.days:
        return _days_instead(slots, known.days, today, floor)
    if known and known.month and "number" in slots and not has(slots, MONTH):
        return find_days(slots, today, max(known.month, floor))
    if earlier:
        return _days_after(slots, today, floor)
    if is_counted(slots):
        raise UnclearError(Problem.WHICH_DAY)  # "le lendemain" of nothing
    return _next_days(slots, today)


def _next_days(slots: Slots, today: date) -> Days:
    """The next such date, unless it has only just gone by: that is more likely a slip than a journey next year."""
    is_yearly = "feast" in slots or ("number" in slots and "month" in slots)
    if is_yearly and not has(slots, frozenset({"which", "year", "years", "days"})):
        return find_days(slots, today, today - _JUST_GONE)
    return find_days(slots, today, today)


def _days_instead(slots: Slots, current: Days, today: date, floor: date) -> Days:
    """A weekday or a number stays in the week or the month of the days that it replaces, or just beside them."""
    first, last = current
    if is_counted(slots):
        return find_days(slots, today, last if slots.get("shift", 0) > 0 else first)
    if has(slots, MONTH | {"feast", "days", "weeks", "week", "which"}):
        return _days_after(slots, today, floor) if floor > today else _next_days(slots, today)
    if "number" in slots:
        margin, opening = timedelta(4), first.replace(day=1)
    elif (last - first).days >= 7 and "weekday" in slots and first > today:
        raise UnclearError(Problem.WHICH_DAY)  # One of the Thursdays in March
    elif (last - first).days > 7:
        return find_days(slots | Slots(month=last.month, year=last.year) if "part" in slots else slots, today, first)
    else:
        margin, opening = timedelta(1), first - timedelta(first.weekday())
    for slack in timedelta(0), margin:
        near = find_days(slots, today, max(first - slack, floor))
        if near[0] <= last + slack:
            return near
    return find_days(slots, today, max(opening, floor))


def _days_after(slots: Slots, today: date, day: date) -> Days:
    if slots.get("weekday") == day.weekday() and not has(slots, DATE - {"weekday"}):
        same_day = has(slots, TIME) and "which" not in slots  # Unlike "du samedi au samedi"
        slots = slots | (Slots(which="this") if same_day else Slots(relative=True))
    # A date just before that day is no stay of a month or a year.
    if "number" in slots and not has(slots, MONTH) and 0 < day.day - slots["number"] < _SLIP:
        return find_days(slots, today, day.replace(day=1))
    days = find_days(slots, today, day)
    if (days[0] - day).days > 270 and "month" in slots and not has(slots, DATE - {"month", "number", "weekday"}):
        return find_days(slots, today, day - timedelta(100))
    return days


def limit_of(when: When, slots: Slots, now: datetime) -> int | None:
    """The time to arrive by, in minutes from the day of leaving. An hour before that of leaving is the next day's."""
    with suppress(UnclearError):
        day = when.start.date()
        if not has(slots, DATE):
            minutes = hours(slots)[1]
            return minutes + DAY * (minutes <= minutes_into(day, when.start))
        end = place(slots | Slots(which="this") if "weekday" in slots else slots, Setting(now, earlier=when))[1]
        return minutes_into(day, end) if end > when.start else None
    return None
