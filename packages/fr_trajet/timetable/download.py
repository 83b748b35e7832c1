"""Fetch SNCF's national feed once, and again when it runs out."""

import hashlib
import os
import time
from contextlib import suppress
from datetime import date
from pathlib import Path

from ..files.drafts import replacing
from .cache import load_schedule
from .errors import DownloadError, FeedError
from .feed import MAX_FILE_BYTES
from .schedule import Schedule

SNCF_URL = "https://eu.ftp.opendatasoft.com/sncf/plandata/Export_OpenData_SNCF_GTFS_NewTripId.zip"
TIMEOUT_SECONDS = 30
RETRY_SECONDS = 3600
"""A copy this young is as good as the publisher's, even if it has run out."""


def load_sncf_schedule(cache_dir: Path, day: date, refresh: bool) -> Schedule:
    url = os.environ.get("TRAJET_GTFS_URL") or SNCF_URL
    path = cache_dir / f"sncf-{hashlib.sha256(url.encode()).hexdigest()[:12]}.zip"
    kept = None
    if not refresh:
        with suppress(FeedError):
            kept = load_schedule([path], cache_dir)
    if kept and (day.toordinal() <= kept.last_day or time.time() - path.stat().st_mtime < RETRY_SECONDS):
        return kept

    from http.client import HTTPException

    try:
        with replacing(path) as draft:
            _download(url, draft)
            return load_schedule([draft], cache_dir)  # Only a feed that compiles replaces the old one.
    except (OSError, HTTPException, ValueError) as error:
        ended = f"The copy in the cache ends on {date.fromordinal(kept.last_day)}. " if kept else ""
        raise DownloadError(
            f"Cannot download SNCF's timetable from {url} ({str(error).rstrip('.')}). {ended}"
            "Pass a GTFS file instead: --gtfs FEED.zip, or Timetable.load('FEED.zip')."
        ) from None


def _download(url: str, path: Path) -> None:
    from urllib.request import urlopen

    from tqdm import tqdm

    with urlopen(url, timeout=TIMEOUT_SECONDS) as response, path.open("wb") as file:
        size = int(response.headers.get("Content-Length", 0))
        with tqdm(desc="Downloading SNCF's timetable", total=size or None, unit="B", unit_scale=True) as progress:
            while chunk := response.read(2**16):
                progress.update(file.write(chunk))
                if max(size, file.tell()) > MAX_FILE_BYTES:
                    raise ValueError(f"it is larger than the limit of {MAX_FILE_BYTES >> 30} GiB")
        if file.tell() < size:
            raise ConnectionError(f"the connection closed after {file.tell():,} of {size:,} bytes")
