"""Paris time, across clock changes. A time of day is a count of minutes from midnight."""

from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

PARIS = ZoneInfo("Europe/Paris")
HOUR = 60
NOON = 12 * HOUR
DAY = 24 * HOUR
WHOLE_DAY = (0, DAY - 1)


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
        if now.fold and day == now.date():
            return moment.replace(fold=1)
    return moment


def minutes_into(day: date, moment: datetime) -> int:
    return (moment.date() - day).days * DAY + moment.hour * HOUR + moment.minute
