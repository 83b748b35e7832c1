"""Keep a copy of each publisher's feed, and check once a day that it is the latest."""

import hashlib
import json
import logging
import os
import time
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ...errors import TrajetError
from ...files.drafts import replacing
from ..errors import DownloadError, FeedError
from ..schedule import DAY, Schedule
from .cache import load_schedule
from .feed import Feed

if TYPE_CHECKING:
    from .download import Fetched

PUBLISHERS = {
    "SNCF": "https://eu.ftp.opendatasoft.com/sncf/plandata/Export_OpenData_SNCF_GTFS_NewTripId.zip",
    "Transilien": "https://eu.ftp.opendatasoft.com/sncf/gtfs/transilien-gtfs.zip",
    "Eurostar": "https://www.data.gouv.fr/api/1/datasets/r/bfd97acd-63f3-4ea4-bfe8-70e4c7fd8d13",
    "Trenitalia": "https://www.data.gouv.fr/api/1/datasets/r/bdecea2c-ebc9-4f22-812d-927e4a2e4bad",
}
"""The first is needed, and the others are optional."""
DEADLINE_SECONDS = 60
HOUR = 3600
RETRY_SECONDS = 600

logger = logging.getLogger("fr_trajet.timetable")


class Edition(NamedTuple):
    """The feeds as they stand, compiled."""

    schedule: Schedule
    feeds: list[Feed]


class FeedCopy:
    """One publisher's feed, in the cache or else in memory. The file's date is that of the last successful check."""

    def __init__(self, name: str, url: str, cache_dir: Path) -> None:
        self.name, self.url, self._cache_dir = name, url, cache_dir
        self._path = cache_dir / f"{name.lower()}-{hashlib.sha256(url.encode()).hexdigest()[:12]}.zip"
        self.feed: Feed | None = None
        self.conditions: dict[str, str] = {}
        self.checked = self.failed = 0.0
        self.cause = ""
        with suppress(OSError, FeedError):
            self.checked, self.feed = self._path.stat().st_mtime, Feed(Path(name), self._path.read_bytes())
        with suppress(OSError, ValueError, TypeError, KeyError):
            state = json.loads(self._path.with_suffix(".json").read_bytes())
            self.cause = str(state["cause"])
            self.failed = self._path.with_suffix(".json").stat().st_mtime if self.cause else 0.0
            if self.feed and state["digest"] == self.feed.digest.hex():  # Else a damaged copy would pass for current.
                self.conditions = dict(state["conditions"])
            else:
                self.checked = min(self.checked, time.time() - DAY)
                self.schedule()

    def is_due(self, max_age: float) -> bool:
        now = time.time()
        is_current = self.feed is not None and 0 <= now + 1 - self.checked < max_age
        return not is_current and not 0 <= now + 1 - self.failed < RETRY_SECONDS

    def schedule(self) -> Schedule | None:
        """The feed alone. One that does not compile is forgotten."""
        try:
            return load_schedule([self.feed], self._cache_dir) if self.feed else None
        except FeedError:
            self.feed, self.conditions = None, {}
            return None

    def update(self, fetched: "Fetched", day: date) -> None:
        self.cause = fetched.failure or ""
        if fetched.data is not None:
            try:
                self.feed = self._vetted(fetched.data, day.toordinal())
                self.conditions = fetched.conditions or {}
            except FeedError as error:
                self.cause = str(error).rstrip(".")
        self.checked, self.failed = (self.checked, time.time()) if self.cause else (time.time(), 0.0)
        with suppress(OSError):  # With no cache, this process still has its copy.
            if not self.cause and fetched.data is not None:
                with replacing(self._path) as draft:
                    draft.write_bytes(fetched.data)
            elif not self.cause:
                os.utime(self._path)
            state = {"digest": self.feed and self.feed.digest.hex(), "conditions": self.conditions, "cause": self.cause}
            with replacing(self._path.with_suffix(".json")) as draft:
                draft.write_text(json.dumps(state))

    def warning(self) -> str | None:
        if self.feed is None:
            return f"The {self.name} timetable could not be downloaded, so its trains are missing."
        if not self.cause:
            return None
        hours = int(time.time() - self.checked) // HOUR
        age = f"{hours // 24} days" if hours >= 48 else f"{hours} hours" if hours >= 2 else "less than 2 hours"
        return f"The {self.name} timetable could not be updated. The copy in use is {age} old."

    def _vetted(self, data: bytes, day: int) -> Feed:
        feed = Feed(Path(self.name), data)
        new = load_schedule([feed], self._cache_dir)
        if not new.covers(day) and (old := self.schedule()) and old.covers(day):
            raise FeedError(f"the new feed does not cover {date.fromordinal(day)}")
        return feed


class Subscription:
    """The feeds to use when none is given."""

    def __init__(self, cache_dir: Path) -> None:
        self._cache_dir = cache_dir
        self._copies = [FeedCopy(name, url, cache_dir) for name, url in _addresses().items()]
        self._edition: Edition | None = None

    @property
    def warnings(self) -> list[str]:
        return [warning for copy in self._copies if (warning := copy.warning())]

    def latest(self, day: date, refresh: bool = False) -> Edition:
        """The same object as last time, unless a feed has changed."""
        main = self._copies[0]
        known = self._edition.schedule if self._edition else main.schedule()
        has_ended = known is not None and known.last_day < day.toordinal()
        due = [
            copy
            for copy in self._copies
            if refresh or copy.is_due(HOUR if has_ended else DAY) or (copy is main and known is None)
        ]
        if due:
            from .download import fetch_all

            files = [(f"the {copy.name} timetable", copy.url, copy.conditions) for copy in due]
            for copy, fetched in zip(due, fetch_all(files, _deadline()), strict=True):
                copy.update(fetched, day)
        if main.feed is None or (main.cause and has_ended):
            ended = f"The copy in the cache ends on {date.fromordinal(known.last_day)}. " if known else ""
            raise DownloadError(
                f"Cannot download the {main.name} timetable. {ended}"
                "Pass a GTFS file instead: --gtfs FEED.zip, or Timetable.load('FEED.zip').",
                main.cause,
            )
        for copy in self._copies:
            if (warning := copy.warning()) and (copy in due or self._edition is None):
                logger.warning("%s Cause: %s.", warning, copy.cause)
        feeds = [copy.feed for copy in self._copies if copy.feed]
        if not self._edition or [feed.digest for feed in feeds] != [feed.digest for feed in self._edition.feeds]:
            self._edition = Edition(load_schedule(feeds, self._cache_dir, needed=1), feeds)
        return self._edition


def _addresses() -> dict[str, str]:
    """TRAJET_GTFS_URL lists addresses, or publishers by name, with spaces between them."""
    names = {name.lower(): name for name in PUBLISHERS}
    addresses = {}
    for number, word in enumerate(os.environ.get("TRAJET_GTFS_URL", "").split() or PUBLISHERS, 1):
        if name := names.get(word.lower()):
            addresses[name] = PUBLISHERS[name]
        else:
            addresses["main" if number == 1 else f"extra-{number}"] = word
    return addresses


def _deadline() -> float:
    text = os.environ.get("TRAJET_DOWNLOAD_SECONDS") or DEADLINE_SECONDS
    with suppress(ValueError):
        if 0 < float(text) <= DAY:
            return float(text)
    raise TrajetError(f"TRAJET_DOWNLOAD_SECONDS must be a number of seconds, up to {DAY:,}, not {text!r}.")
