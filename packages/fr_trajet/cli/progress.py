"""Write a batch's output, and tell on standard error how it goes."""

import os
import sys
import time
from contextlib import suppress
from typing import BinaryIO, Self

from tqdm import tqdm

from ..batch.jobs import Written
from ..files.lines import Lines
from ..text.printable import printable

MAX_ERRORS_SHOWN = 10


class _Bar(tqdm):
    monitor_interval = 0  # Its thread would not survive a fork.


class Progress:
    def __init__(self, lines: Lines, source: BinaryIO, sink: BinaryIO) -> None:
        self.rows = self.failed = 0
        self._lines, self._sink, self._started = lines, sink, time.monotonic()
        size = None
        with suppress(OSError):
            size = os.fstat(source.fileno()).st_size if source.seekable() else None
        hidden = sink.isatty() or source.isatty() or not sys.stderr.isatty()
        self._bar = _Bar(total=size, unit="B", unit_scale=True, leave=False, disable=hidden)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._bar.close()

    def write(self, data: bytes) -> None:
        self._sink.write(printable(data.decode().replace("\r\n", "\n")).encode() if self._sink.isatty() else data)
        self._sink.flush()

    def add(self, written: Written) -> None:
        self.write(written.data)
        for line, error in written.errors[: max(MAX_ERRORS_SHOWN - self.failed, 0)]:
            self._bar.write(printable(f"Line {line}: {error[:500]}"), file=sys.stderr)
        self.rows += written.rows
        self.failed += len(written.errors)
        self._bar.set_postfix_str(f"{self.rows:,} rows", refresh=False)
        self._bar.update(self._lines.bytes_read - self._bar.n)

    def summarise(self) -> None:
        seconds = time.monotonic() - self._started
        print(f"{self.rows:,} row{'s' * (self.rows != 1)} in {seconds:.1f} s, {self.failed:,} failed.", file=sys.stderr)
