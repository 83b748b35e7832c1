"""Keep compiled feeds in the user's cache folder, keyed by their content."""

import hashlib
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import platformdirs

from ...files.drafts import replacing
from ...gazetteer import table
from ..schedule import FORMAT, Schedule
from ..status import working
from .feed import Feed

MAX_COMPILED = 16


def default_cache_dir() -> Path:
    folder = Path(os.environ.get("TRAJET_CACHE_DIR") or platformdirs.user_cache_dir("fr_trajet", False))
    try:
        return folder.expanduser()
    except RuntimeError:  # This user has no home, and so no cache.
        return Path(os.devnull)


def load_schedule(feeds: Sequence[Feed], cache_dir: Path, needed: int | None = None) -> Schedule:
    """Only the first `needed` feeds bound the days that the schedule covers."""
    needed = needed or len(feeds)
    # The gazetteer says which stations share a city, and so which are linked.
    sources = [*(feed.digest for feed in feeds), table.DEFAULT_PATH.read_bytes(), str(needed).encode()]
    key = hashlib.sha256(b"".join(sources)).hexdigest()[:32]
    compiled = cache_dir / f"schedule-{FORMAT}-{key}.npz"
    with suppress(Exception):  # A copy that is absent, or damaged in whatever way, is compiled again.
        return Schedule.read(compiled)

    with working("Reading the timetable, which the next runs will not have to do"):
        from ..gtfs.compiler import compile_feeds

        schedule = compile_feeds(feeds, needed)
    with suppress(OSError):  # A read-only or full disk costs time at the next load, and nothing else.
        with replacing(compiled) as draft, draft.open("wb") as file:
            schedule.write(file)
        for old in sorted(cache_dir.glob("schedule-*.npz"), key=os.path.getmtime)[:-MAX_COMPILED]:
            old.unlink()
    return schedule
