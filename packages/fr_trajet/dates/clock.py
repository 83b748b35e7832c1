"""Paris time, across clock changes. A time of day is a count of minutes from midnight."""

import re
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

from ..errors import TrajetError

PARIS = ZoneInfo("Europe/Paris")
HOUR = 60
NOON = 12 * HOUR
DAY = 24 * HOUR
WHOLE_DAY = (0, DAY - 1)
YEARS = range(1970, 2200)
_DAY_FIRST = re.compile(r"(\d\d?)[/.](\d\d?)[/.](\d{4})(?: +(\d\d?)[:h](\d\d)?(?::(\d\d))?)?")


def read_now(now: datetime | str | None) -> datetime:
    """The time that a text is read at, in Paris. A string is ISO 8601, or else like "27/01/2025 09:30"."""
    if now is None:
        return datetime.now(PARIS)
    try:
        moment = _parse(now.strip()) if isinstance(now, str) else now
    except ValueError:
        moment = None
    if not isinstance(moment, datetime):
        raise TrajetError(f"{now!r:.80} is no time. Write it as 2026-02-10T09:30.")
    if moment.year not in YEARS:
        raise TrajetError(f"{str(now)!r} is no time to travel: the year is not between {YEARS[0]} and {YEARS[-1]}.")
    return in_paris(moment)


def _parse(text: str) -> datetime:
    if match := _DAY_FIRST.fullmatch(text):
        day, month, year, hour, minute, second = map(int, match.groups("0"))
        return datetime(year, month, day, hour, minute, second, tzinfo=PARIS)
    return datetime.fromisoformat(text)


def in_paris(moment: datetime) -> datetime:
    """The same moment on a Paris clock. A naive moment is taken to be on one already."""
    if moment.tzinfo is None:
        moment = moment.replace(tzinfo=PARIS)
    if moment.tzinfo is PARIS and moment.hour != 2:  # Clocks only change between 2:00 and 3:00.
        return moment
    return later(moment, 0)


def later(moment: datetime, minutes: int) -> datetime:
    """Add time as it elapses, which is not what the wall clock shows when it changes."""
    return (moment.astimezone(UTC) + timedelta(minutes=minutes)).astimezone(PARIS)


def wall_time(day: date, minutes: int, now: datetime) -> datetime:
    """When the clock shows that time: 3:00 if spring skips it, and the next of the two if autumn repeats it."""
    if minutes >= DAY:
        day += timedelta(minutes // DAY)
    moment = datetime(day.year, day.month, day.day, minutes % DAY // HOUR, minutes % HOUR, tzinfo=PARIS)
    if moment.hour == 2:
        if in_paris(moment).hour != 2:
            return moment.replace(hour=3, minute=0)
        if day == now.date() and (now.fold or (now.hour == 2 and moment.minute < now.minute and _repeats(moment))):
            return moment.replace(fold=1)
    return moment


def _repeats(moment: datetime) -> bool:
    return moment.utcoffset() != moment.replace(fold=1).utcoffset()


def minutes_into(day: date, moment: datetime) -> int:
    return (moment.date() - day).days * DAY + moment.hour * HOUR + moment.minute
