"""Turn the times that were asked for into a window within the days of the timetable."""

import math
from collections.abc import Sequence
from datetime import date, datetime
from pathlib import Path

from ..dates import PARIS
from ..errors import TrajetError
from ..results import When
from .errors import OutsideFeedError
from .query import Window
from .schedule import DAY, Schedule, timestamp

MAX_WINDOW = 93 * DAY


def aware(moment: datetime | None) -> datetime:
    """A time with no offset is in Paris, and no time is now."""
    if moment is None:
        return datetime.now(PARIS)
    if not isinstance(moment, datetime):
        raise TrajetError(f"Expected a datetime, not {moment!r}.")
    return moment if moment.tzinfo else moment.replace(tzinfo=PARIS)


class FeedPeriod:
    """The days that a timetable covers."""

    def __init__(self, schedule: Schedule, paths: Sequence[Path]) -> None:
        self._schedule, self._paths = schedule, paths
        self._first = timestamp(schedule.first_day, schedule.zones[0])
        self._last = timestamp(schedule.last_day + 1, schedule.zones[0]) - 1

    def window(self, start: datetime, end: datetime | None, backwards: bool, not_before: int | None = None) -> Window:
        """Search from `start` towards `end`, which is earlier when going backwards."""
        near = start.timestamp()
        far = end.timestamp() if end else near
        if end and (far > near if backwards else far < near):
            raise TrajetError(
                f"The window from {start:%Y-%m-%d %H:%M} until {end:%Y-%m-%d %H:%M} is the wrong way round."
            )
        if max(near, far) < self._first or min(near, far) > self._last:
            raise OutsideFeedError(self._outside(start))
        if backwards:
            last = min(math.floor(near), self._last)
            first = max(math.ceil(far), self._first, last - MAX_WINDOW) if end else self._first - DAY
            return Window(last, first, True, not end, not_before)
        first = max(math.ceil(near), self._first)
        last = min(math.floor(far), self._last, first + MAX_WINDOW) if end else self._last + DAY
        return Window(first, last, False, not end)

    def window_of(self, when: When | None, now: datetime, after: datetime | None = None) -> Window:
        """The window of a trip, less what is already past and what comes before `after`."""
        now = datetime.fromtimestamp(math.ceil(now.timestamp() / 60) * 60, PARIS)
        if when is None:
            return self.window(now, None, False)
        start, end = aware(when.start), aware(when.end)
        # A request that is wholly past is answered as it was meant.
        floors = [moment for moment in (now, after) if moment and moment <= end]
        if when.mode == "arrive":
            not_before = int(max(floors).timestamp()) if floors else None
            return self.window(end, None if start == end else start, True, not_before)
        return self.window(max([start, *floors]), None if start == end else end, False)

    def _outside(self, moment: datetime) -> str:
        schedule = self._schedule
        covered = _range(schedule.first_day, schedule.last_day)
        message = f"{moment.date()} is outside the timetable, which covers {covered}."
        ranges = [_range(*days) for days in schedule.feed_days]
        if len(set(ranges)) > 1:
            feeds = ", ".join(f"{path.name} covers {days}" for path, days in zip(self._paths, ranges, strict=True))
            message += f" Of its feeds, {feeds}."
        return message


def _range(first: int, last: int) -> str:
    return f"{date.fromordinal(first)} to {date.fromordinal(last)}"
