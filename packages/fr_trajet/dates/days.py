"""Put the days that a phrase names on the calendar."""

from datetime import date, timedelta
from functools import lru_cache

from .slots import ONE_DAY, Slots, has
from .unclear import Problem, UnclearError

Days = tuple[date, date]

_SATURDAY = 5
_PARTS_OF_WEEK = {"debut": (0, 1), "milieu": (1, 3), "fin": (3, 6)}
_PARTS_OF_MONTH = {"debut": (1, 10), "milieu": (11, 20), "fin": (21, -1)}


def find_days(slots: Slots, today: date, origin: date) -> Days:
    """The first and last day meant. `origin` is where the search for "lundi" or "le 3" starts."""
    try:
        return _find_days(slots, today, origin)
    except (ValueError, OverflowError, KeyError):  # No such day, or no such feast that year
        raise UnclearError(Problem.IMPOSSIBLE) from None


def _find_days(slots: Slots, today: date, origin: date) -> Days:
    base = origin if "relative" in slots else today
    if "nth" in slots:
        first, last = _nth_of_month(slots, base, origin)
    elif "days" in slots or "number" in slots or "feast" in slots:
        first, last = _around(_named_day(slots, base, origin), slots)
    elif "week" in slots:
        first, last = _numbered_week(slots, origin)
    elif "month" in slots or "months" in slots or "stretch" in slots:
        first, last = _month(slots, base, origin)
    elif "year" in slots or "years" in slots:
        year = slots.get("year", base.year + slots.get("years", 0))
        first, last = date(year, 1, 1), date(year, 12, 31)
    elif "weekday" in slots:
        first = last = _weekday(slots, base, origin)
    elif "weekend" in slots or "weeks" in slots or "part" in slots:
        first, last = _week(slots, base, origin)
    else:
        first = last = origin
    if "weekday" in slots and first != last:
        raise UnclearError(Problem.UNREADABLE)  # "un lundi en mars"
    if shift := slots.get("shift"):
        first = last = (last if shift > 0 else first) + timedelta(shift)
    if "weekday_before" in slots:
        first = last = first - timedelta((first.weekday() - slots["weekday_before"]) % 7)
    return first, last


def _numbered_week(slots: Slots, origin: date) -> Days:
    year, week, _ = origin.isocalendar()
    monday = date.fromisocalendar(slots.get("year", year + (slots["week"] < week)), slots["week"], 1)
    return monday + timedelta(slots.get("weekday", 0)), monday + timedelta(slots.get("weekday", 6))


def _named_day(slots: Slots, base: date, origin: date) -> date:
    if "feast" in slots:
        year = _year(slots, base)
        day = _feasts(year or origin.year)[slots["feast"]]
        if slots.get("which") == "last":
            return _feasts(origin.year - (day >= origin))[slots["feast"]]
        return day if year or day >= origin else _feasts(origin.year + 1)[slots["feast"]]
    if "days" in slots:
        if "months" in slots:
            month = _add_months(base, slots["months"])
            base = month.replace(day=min(base.day, _month_end(month).day))
        return base + timedelta(slots["days"])
    number = slots["number"]
    if "months" in slots:
        return _add_months(base, slots["months"]).replace(day=number)
    if "month" in slots:
        passed = (slots["month"], number) < (origin.month, origin.day)
        return date(_year(slots, base) or origin.year + passed - (slots.get("which") == "last"), slots["month"], number)
    month = _add_months(origin, (number < origin.day) - (slots.get("which") == "last"))
    return (month if number <= _month_end(month).day else _add_months(month, 1)).replace(day=number)


def _around(day: date, slots: Slots) -> Days:
    """The day itself, or the weekend, week or weekday that the phrase sets by it."""
    if slots.get("number", day.day) != day.day or slots.get("month", day.month) != day.month:
        raise UnclearError(Problem.MISMATCH)
    monday = day - timedelta(day.weekday())
    if "weekend" in slots and "weekday" not in slots:
        if "days" in slots or day.weekday() == 2:
            return monday + timedelta(_SATURDAY), monday + timedelta(6)
        if day.weekday() < 2:  # A Monday or a Tuesday lengthens the weekend before it.
            return monday - timedelta(2), day
        return min(day, monday + timedelta(_SATURDAY)), monday + timedelta(6)
    if slots.get("weekday", day.weekday()) != day.weekday():
        in_weeks = slots.get("days", 0) >= 7 and slots["days"] % 7 in (0, 1)  # "mardi dans deux semaines"
        if "number" in slots or not (in_weeks or "weekend" in slots):
            raise UnclearError(Problem.MISMATCH)
        day = monday + timedelta(slots["weekday"] - (7 if "weekend" in slots and day.weekday() < 2 else 0))
    elif slots.get("part") == "semaine" and "weekday" not in slots:
        return day, monday + timedelta(6)
    return day, day


def _weekday(slots: Slots, base: date, origin: date) -> date:
    if "weeks" in slots:
        return base + timedelta(7 * slots["weeks"] + slots["weekday"] - base.weekday())
    ahead = (slots["weekday"] - origin.weekday()) % 7
    if slots.get("which") == "last":
        return origin + timedelta(ahead - 7)
    may_be_origin = "relative" not in slots and (slots.get("which") == "this" or origin != base)
    return origin + timedelta(ahead if ahead or may_be_origin else 7)


def _week(slots: Slots, base: date, origin: date) -> Days:
    first, last = (_SATURDAY, 6) if "weekend" in slots else _PARTS_OF_WEEK.get(slots.get("part", ""), (0, 6))
    if "weeks" in slots:
        origin, weeks = base, slots["weeks"]
    elif slots.get("which") == "last":
        weeks = -1
    else:
        wants_next = slots.get("which") == "next" or "relative" in slots
        weeks = origin.weekday() > last or (wants_next and origin.weekday() >= first)
    monday = origin + timedelta(7 * weeks - origin.weekday())
    return monday + timedelta(first), monday + timedelta(last)


def _month(slots: Slots, base: date, origin: date) -> Days:
    if "month" in slots:
        is_this_month = slots["month"] == origin.month and slots.get("which") == "next"
        passed = slots["month"] < origin.month or is_this_month
        month = date(_year(slots, base) or origin.year + passed - (slots.get("which") == "last"), slots["month"], 1)
    else:
        month = _add_months(base, slots.get("months", 0))
    if "weekend" in slots and "nth" not in slots:
        raise UnclearError(Problem.UNREADABLE)
    bounds = slots.get("stretch") or _PARTS_OF_MONTH.get(slots.get("part", ""), (1, -1))
    first, last = (month.replace(day=day) if day > 0 else _month_end(month) + timedelta(day + 1) for day in bounds)
    return first, last


def _nth_of_month(slots: Slots, base: date, origin: date) -> Days:
    if has(slots, ONE_DAY - {"weekday"}):
        raise UnclearError(Problem.UNREADABLE)
    first, last = _month(slots, base, origin)
    weekday = slots.get("weekday", _SATURDAY)
    if slots["nth"] < 0:
        day = last - timedelta((last.weekday() - weekday) % 7)
    else:
        day = first + timedelta((weekday - first.weekday()) % 7 + 7 * (slots["nth"] - 1))
    return day, day + timedelta("weekend" in slots)


def _year(slots: Slots, base: date) -> int | None:
    return base.year + slots["years"] if "years" in slots else slots.get("year")


def _add_months(day: date, months: int) -> date:
    """The first day of the month so many months on."""
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, 1)


def _month_end(day: date) -> date:
    return _add_months(day, 1) - timedelta(1)


@lru_cache(maxsize=16)
def _feasts(year: int) -> dict[str, date]:
    import holidays

    # Moselle keeps Good Friday as well as the national holidays.
    calendar = holidays.country_holidays("FR", subdiv="57", years=year, language="fr")
    feasts = {name: day for day in calendar for name in calendar.get_list(day)}
    for sunday in ("Pâques", "Pentecôte"):
        feasts[sunday] = feasts[f"Lundi de {sunday}"] - timedelta(1)
    return feasts
