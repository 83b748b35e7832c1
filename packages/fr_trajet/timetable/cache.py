"""Keep compiled feeds in the user's cache folder, keyed by their content."""

import hashlib
import os
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import platformdirs

from ..files.drafts import replacing
from ..gazetteer import table
from .feed import Feed
from .schedule import FORMAT, Schedule

MAX_COMPILED = 16


def default_cache_dir() -> Path:
    return Path(os.environ.get("TRAJET_CACHE_DIR") or platformdirs.user_cache_dir("fr_trajet", False)).expanduser()


def load_schedule(paths: Sequence[Path], cache_dir: Path) -> Schedule:
    feeds = [Feed(path) for path in paths]
    # The gazetteer says which stations share a city, and so which are linked.
    sources = [*(feed.digest() for feed in feeds), table.DEFAULT_PATH.read_bytes()]
    key = hashlib.sha256(b"".join(sources)).hexdigest()[:32]
    compiled = cache_dir / f"schedule-{FORMAT}-{key}.npz"
    # A copy that is absent or damaged is compiled again.
    with suppress(OSError, EOFError, ValueError, KeyError, TypeError, RuntimeError, zipfile.BadZipFile):
        return Schedule.read(compiled)

    from .gtfs.compiler import compile_feeds

    schedule = compile_feeds(feeds)
    with suppress(OSError):  # A read-only or full disk costs time at the next load, and nothing else.
        with replacing(compiled) as draft, draft.open("wb") as file:
            schedule.write(file)
        for old in sorted(cache_dir.glob("schedule-*.npz"), key=os.path.getmtime)[:-MAX_COMPILED]:
            old.unlink()
    return schedule
