"""Say on a terminal what takes long."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

STARTING_ROUTER = "Starting the router, which takes some seconds to compile the first time"


@contextmanager
def working(task: str) -> Iterator[None]:
    """Show the task on standard error while it lasts, if a person is watching."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield
        return
    line = f"{task}..."
    print(line, end="\r", file=sys.stderr, flush=True)
    try:
        yield
    finally:
        print(" " * len(line), end="\r", file=sys.stderr, flush=True)
