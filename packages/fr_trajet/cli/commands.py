"""Run a command so that bad input ends in one clear line, not a traceback."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

import typer

from ..errors import TrajetError
from ..text.printable import printable

CLOSED_PIPE_STATUS = 141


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
