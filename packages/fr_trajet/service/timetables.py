"""Keep a timetable loaded, compiled and current, without making requests wait for a refresh."""

import asyncio
import logging
import threading
import time
from collections.abc import AsyncIterator
from concurrent.futures import Future
from contextlib import asynccontextmanager

from ..timetable import DownloadError, Timetable

RETRY_SECONDS = 30
# The timetable itself asks each publisher only once a day.
REFRESH_SECONDS = 600
UNUSABLE = "The timetable cannot be used. The service's log says why."

logger = logging.getLogger("fr_trajet.service")


class TimetableSource:
    """The timetable that was given, or else the publishers', which is fetched when first needed."""

    def __init__(self, timetable: Timetable | None) -> None:
        self.loaded = timetable
        self.failure: str | None = None
        """Why there is no routing, in words fit for a client."""
        self._ready: Timetable | None = None
        self._lock = threading.Lock()
        self._update: Future[None] | None = None
        self._next_update = 0.0

    async def get(self) -> Timetable | None:
        """The timetable, ready to search, or None with a `failure`. It waits only while there is none."""
        update = self._start_update()
        if self._ready is None:
            await asyncio.wrap_future(update)
        return self._ready

    @asynccontextmanager
    async def kept_current(self) -> AsyncIterator[None]:
        """Update it even while no request comes."""

        async def tick() -> None:
            while True:
                if self.loaded or self.failure:
                    self._start_update()
                await asyncio.sleep(RETRY_SECONDS if self._ready else REFRESH_SECONDS)

        task = asyncio.create_task(tick())
        try:
            yield
        finally:
            task.cancel()

    def _start_update(self) -> Future[None]:
        with self._lock:
            if self._update is None or (self._update.done() and time.monotonic() >= self._next_update):
                self._update = Future()
                self._update.set_running_or_notify_cancel()  # No request that gives up can cancel it now.
                # Not an executor's thread, which Python would wait for on exit.
                threading.Thread(target=self._run, args=[self._update], name="trajet-timetable", daemon=True).start()
            return self._update

    def _run(self, update: Future[None]) -> None:
        try:
            self.loaded = self.loaded.refreshed() if self.loaded else Timetable.load()
            self.loaded.warm_up()
            self._ready, self.failure = self.loaded, None
        except DownloadError as error:
            logger.error("%s Cause: %s.", error, error.cause)
            self.failure = None if self._ready else str(error)
        except Exception:  # Its message may hold a path or an address.
            logger.exception("The timetable could not be loaded.")
            self.failure = None if self._ready else UNUSABLE
        self._next_update = time.monotonic() + (REFRESH_SECONDS if self._ready else RETRY_SECONDS)
        update.set_result(None)
