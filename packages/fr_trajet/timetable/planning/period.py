"""Turn the times that were asked for into a window within the days of the timetable."""

import math
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta

from ...dates import PARIS, read_now
from ...errors import TrajetError
from ...results import When
from ...text.moments import french_day
from ..errors import OutsideFeedError
from ..journeys import Journey
from ..offers import Page
from ..routing.query import Window
from ..schedule import DAY, Schedule, timestamp

MAX_WINDOW = 93 * DAY
EARLIER_PAGE = timedelta(days=2)


def aware(moment: datetime) -> datetime:
    """A time with no offset is in Paris."""
    if not isinstance(moment, datetime):
        raise TrajetError(f"Expected a datetime, not {moment!r}.")
    return moment if moment.tzinfo else moment.replace(tzinfo=PARIS)


def end_of_day(time: int, backwards: bool = False) -> int:
    """The last second of that day in Paris or, going backwards, the first."""
    day = datetime.fromtimestamp(time, PARIS).toordinal()
    return timestamp(day, PARIS.key) if backwards else timestamp(day + 1, PARIS.key) - 1


class FeedPeriod:
    """The days that a timetable covers."""

    def __init__(self, schedule: Schedule, names: Sequence[str]) -> None:
        self._schedule, self._names = schedule, names
        self._first = timestamp(schedule.first_day, schedule.zones[0])
        self._last = timestamp(schedule.last_day + 1, schedule.zones[0]) - 1

    def window(self, start: datetime, end: datetime | None, backwards: bool) -> Window:
        """Search from `start` towards `end`, which is earlier when going backwards."""
        near = start.timestamp()
        far = end.timestamp() if end else near
        if end and (far > near if backwards else far < near):
            raise TrajetError(
                f"The window from {start:%Y-%m-%d %H:%M} until {end:%Y-%m-%d %H:%M} is the wrong way round."
            )
        if max(near, far) < self._first or min(near, far) > self._last:
            raise self._outside(start)
        if backwards:
            last = min(math.floor(near), self._last)
            first = max(math.ceil(far), self._first, last - MAX_WINDOW) if end else self._first - DAY
            return Window(last, first, True, not end)
        first = max(math.ceil(near), self._first)
        last = min(math.floor(far), self._last, first + MAX_WINDOW) if end else self._last + DAY
        return Window(first, last, False, not end)

    def present(self, now: datetime | None) -> datetime:
        """To the next whole minute."""
        return datetime.fromtimestamp(math.ceil(read_now(now).timestamp() / 60) * 60, PARIS)

    def covers(self, journey: Journey) -> bool:
        """Past the last day, some feeds have ended, and the connections that the others offer may well be beaten."""
        last = journey.arrival if journey.changes else journey.departure
        return self._first <= journey.arrival.timestamp() and last.timestamp() <= self._last

    def is_past(self, when: When, now: datetime | None) -> bool:
        floor = self._floor(now, None)
        return floor is not None and floor > aware(when.end)

    def window_of(self, when: When | None, now: datetime | None, after: datetime | None = None) -> Window | None:
        """The window of a trip, less what is past and what comes before `after`. None if that leaves nothing."""
        if when is None:
            return self.window_from(self.present(now), now, after)
        start, end, floor = aware(when.start), aware(when.end), self._floor(now, after)
        if when.mode == "arrive":
            if floor and floor > end:
                return None
            earliest = max(filter(None, [floor, when.depart_after and aware(when.depart_after)]), default=None)
            return _limited(self.window(end, None if start == end else start, True), earliest)
        if floor and floor > end:  # On the day itself, the next trains are still of use.
            return self.window(floor, None, False) if floor.astimezone(end.tzinfo).date() == end.date() else None
        return _limited(self.window(max(start, floor or start), None if start == end else end, False), when.arrive_by)

    def window_from(self, start: datetime, now: datetime | None, after: datetime | None = None) -> Window:
        window = self.window(max(aware(start), self._floor(now, after) or aware(start)), None, False)
        return replace(window, end=min(window.end, window.start + 7 * DAY))

    def window_of_page(self, page: Page, now: datetime | None, after: datetime | None = None) -> Window | None:
        than, second = read_now(page.than), timedelta(seconds=1)
        if page.direction == "later":
            return self.window_from(than + second, now, after)
        start = max(filter(None, [than - EARLIER_PAGE, self._floor(now, after)]))
        return self.window(start, than - second, False) if start < than else None

    def rest_of_day(self, window: Window) -> Window:
        return replace(window, end=end_of_day(window.start), open_ended=False) if window.open_ended else window

    def _floor(self, now: datetime | None, after: datetime | None) -> datetime | None:
        """What leaves before this is gone. The clock has no say over a timetable of the past."""
        present = self.present(now)
        return max(filter(None, [present if now or present.timestamp() <= self._last else None, after]), default=None)

    def _outside(self, moment: datetime) -> OutsideFeedError:
        schedule = self._schedule
        covered = _range(schedule.first_day, schedule.last_day)
        message = f"{moment.date()} is outside the timetable, which covers {covered}."
        ranges = [_range(*days) for days in schedule.feed_days]
        if len(set(ranges)) > 1 and self._names:
            feeds = ", ".join(f"{name} covers {days}" for name, days in zip(self._names, ranges, strict=True))
            message += f" Of its feeds, {feeds}."
        first, last = (
            f"{french_day(day)} {day.year}" for day in map(date.fromordinal, (schedule.first_day, schedule.last_day))
        )
        french = (
            f"Je n'ai pas les horaires du {french_day(moment)} {moment.year} : les miens vont du {first} au {last}."
        )
        return OutsideFeedError(message, french)


def _limited(window: Window, limit: datetime | None) -> Window:
    return replace(window, limit=int(aware(limit).timestamp())) if limit else window


def _range(first: int, last: int) -> str:
    return f"{date.fromordinal(first)} to {date.fromordinal(last)}"
