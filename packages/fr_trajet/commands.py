"""Run a command so that bad input ends in one clear line, not a traceback."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

import typer

from .errors import TrajetError

CLOSED_PIPE_STATUS = 141
# What moves the cursor, recolours, reorders or breaks a line. Tabs and line feeds only lay text out.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Spell out control characters as JSON does, so that text is safe on a terminal and JSON keeps its value."""
    return _CONTROL.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def fail(message: str) -> NoReturn:
    print(printable(message), file=sys.stderr)
    sys.exit(1)


@contextmanager
def clean_errors() -> Iterator[None]:
    try:
        yield
    except TrajetError as error:
        fail(f"Error: {error}")
    except OSError as error:
        _flush_or_drop_output()
        if isinstance(error, BrokenPipeError):
            sys.exit(CLOSED_PIPE_STATUS)
        subject = f"{error.filename}: " if error.filename else ""
        fail(f"Error: {subject}{error.strerror or error}")


def run(command: Callable[..., Any]) -> None:
    """Run a Typer app, or a function as one."""
    with clean_errors():
        command() if isinstance(command, typer.Typer) else typer.run(command)


def _flush_or_drop_output() -> None:
    try:
        sys.stdout.flush()
    except OSError:
        # Otherwise Python tries again as it exits, and prints the failure.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
