"""The days on which each service runs."""

import re
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache

from ..errors import FeedError
from ..loading.feed import BadValue, Feed, look_up, parse, require_new

WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
# Feeds write 99991231 for "no end", and a search looks a few days beyond its own.
EARLIEST, LATEST = date(1971, 1, 1).toordinal(), date(2999, 12, 31).toordinal()


@dataclass(slots=True)
class Service:
    zone: int
    weekdays: int = 0
    first: int = 0
    last: int = 0
    exceptions: dict[int, bool] = field(default_factory=dict)

    def span(self) -> list[int]:
        """The first and last day of the service, or nothing if it never runs."""
        days = [day for day, runs in self.exceptions.items() if runs]
        if self.weekdays:
            days += [self.first, self.last]
        return [min(days), max(days)] if days else []

    def share(self, first: int, last: int) -> float:
        """About what share of these days it runs on."""
        weekly = max(min(last, self.last) - max(first, self.first) + 1, 0) * self.weekdays.bit_count() / 7
        changed = sum(1 if runs else -1 for day, runs in self.exceptions.items() if first <= day <= last)
        return max(weekly + changed, 0) / (last - first + 1)


def read_services(feed: Feed, zone: int) -> dict[str, Service]:
    if "calendar" not in feed and "calendar_dates" not in feed:
        raise FeedError(f"{feed.path} is not a GTFS feed: it has neither calendar.txt nor calendar_dates.txt.")
    services: dict[str, Service] = {}
    with feed.table("calendar", f"service_id start_date end_date {WEEKDAYS}", needed=False) as rows:
        for service_id, start, end, *flags in rows:
            with rows.skipping:
                require_new(services, service_id, "service_id")
                weekdays = sum(look_up({"0": 0, "1": 1 << n}, flag, "weekday flag") for n, flag in enumerate(flags))
                first, last = parse(_day, start, "start_date"), parse(_day, end, "end_date")
                if last < first:
                    raise BadValue(f"end_date {end!r} is before start_date {start!r}")
                services[service_id] = Service(zone, weekdays, first, last)
    unsure = set()
    with feed.table("calendar_dates", "service_id date exception_type", needed=False) as rows:
        for service_id, day, kind in rows:
            service = services.get(service_id) or services.setdefault(service_id, Service(zone))
            try:
                service.exceptions[parse(_day, day, "date")] = look_up({"1": True, "2": False}, kind, "exception_type")
            except BadValue as error:
                rows.skip(str(error))
                if kind != "1":  # It may cancel a day, and no train is better than one that does not run.
                    unsure.add(service_id)
    return {service_id: service for service_id, service in services.items() if service_id not in unsure}


def read_declared_days(feed: Feed) -> tuple[int, int]:
    """The period for which the publisher says that the feed is complete."""
    with feed.table("feed_info", "", "feed_start_date feed_end_date", needed=False) as rows:
        for start, end in rows:
            with rows.skipping:
                first = parse(_day, start, "feed_start_date") if start else EARLIEST
                return first, parse(_day, end, "feed_end_date") if end else LATEST
    return EARLIEST, LATEST


@lru_cache(4096)
def _day(text: str) -> int:
    if not re.fullmatch(r"\d{8}|\d{4}-\d\d-\d\d", text):
        raise ValueError(text)
    return min(max(date.fromisoformat(text).toordinal(), EARLIEST), LATEST)
