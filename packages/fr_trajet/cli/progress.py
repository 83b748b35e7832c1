"""Tell on standard error how a batch goes."""

import sys
import time
from collections import Counter
from typing import IO, Self

from tqdm import tqdm

from ..batch.inputs import Inputs
from ..batch.jobs import Written
from ..text.printable import printable

MAX_ERRORS_SHOWN = 10


class _ForkableBar(tqdm):
    monitor_interval = 0  # Its thread would not survive a fork.


class Progress:
    def __init__(self, inputs: Inputs, sink: IO[bytes]) -> None:
        self.rows = self.failed = 0
        self._inputs, self._remarks, self._started = inputs, Counter[str](), time.monotonic()
        for note in inputs.notes:
            print(printable(note), file=sys.stderr)
        hidden = sink.isatty() or ("-" in inputs.paths and sys.stdin.isatty()) or not sys.stderr.isatty()
        self._bar = _ForkableBar(
            total=None if hidden else inputs.size, unit="B", unit_scale=True, leave=False, disable=hidden
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._bar.close()

    def add(self, written: Written) -> None:
        for error in written.errors[: max(MAX_ERRORS_SHOWN - self.failed, 0)]:
            self._bar.write(printable(error[:800]), file=sys.stderr)
        self.rows += written.rows
        self.failed += len(written.errors)
        self._remarks += written.remarks
        self._bar.set_postfix_str(f"{self.rows:,} rows", refresh=False)
        self._bar.update(self._inputs.bytes_read - self._bar.n)

    def summarise(self) -> None:
        done = f"{self.rows:,} row{'s' * (self.rows != 1)} in {time.monotonic() - self._started:.1f} s"
        counts = [f"{count:,} {remark}" for remark, count in sorted(self._remarks.items())]
        print(f"{', '.join([done, *counts])}, {self.failed:,} failed.", file=sys.stderr)
