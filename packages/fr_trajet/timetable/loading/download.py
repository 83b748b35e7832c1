"""Fetch files, all at once, within one deadline."""

import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from http.client import HTTPException, InvalidURL
from typing import NamedTuple
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

from tqdm import tqdm

from .feed import MAX_FILE_BYTES

SILENCE_SECONDS = 15
_CONDITIONS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}


class Fetched(NamedTuple):
    data: bytes | None = None
    """None if the file has not changed, or on failure."""
    conditions: dict[str, str] | None = None
    """The headers that ask whether this version has changed."""
    failure: str | None = None
    """It never quotes the address, which may hold a key."""


class _Bar(tqdm):
    monitor_interval = 0  # Its thread would not survive a fork.


def fetch_all(files: Sequence[tuple[str, str, dict[str, str]]], seconds: float) -> list[Fetched]:
    """Each file is a title, an address and its `conditions`."""
    deadline = time.monotonic() + seconds
    late = Fetched(failure=f"it took more than {seconds:g} s")
    results = [late] * len(files)

    def run(index: int) -> None:
        with suppress(_Late):
            results[index] = _fetch(*files[index], deadline)

    # A socket's timeout bounds neither a name lookup nor headers that drip, so we wait for threads instead.
    threads = [threading.Thread(target=run, args=[index], daemon=True) for index in range(len(files))]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join(max(deadline - time.monotonic(), 0))
    return list(results)


class _Late(Exception):
    pass


def _fetch(title: str, url: str, conditions: dict[str, str], deadline: float) -> Fetched:
    try:
        with urlopen(Request(url, headers=conditions), timeout=SILENCE_SECONDS) as response:
            size, data = int(response.headers.get("Content-Length", 0)), bytearray()
            with _Bar(desc=f"Downloading {title}", total=size or None, unit="B", unit_scale=True) as progress:
                while chunk := response.read1(2**16):
                    data += chunk
                    progress.update(len(chunk))
                    if time.monotonic() > deadline:
                        raise _Late
                    if max(size, len(data)) > MAX_FILE_BYTES:
                        return Fetched(failure=f"it is larger than the limit of {MAX_FILE_BYTES >> 30} GiB")
    except HTTPError as error:
        error.close()
        return Fetched() if error.code == 304 and conditions else Fetched(failure=f"HTTP {error.code}")
    except (InvalidURL, ValueError):
        return Fetched(failure="the address or its answer is not valid")
    except (OSError, HTTPException) as error:
        return Fetched(failure=str(error.reason if isinstance(error, URLError) else error) or type(error).__name__)
    if len(data) < size:
        return Fetched(failure=f"the connection closed after {len(data):,} of {size:,} bytes")
    headers = response.headers
    return Fetched(bytes(data), {ask: headers[told] for told, ask in _CONDITIONS.items() if told in headers})
