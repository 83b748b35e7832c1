"""Run a command so that bad input ends in one clear line, not a traceback."""

import sys
from collections.abc import Callable
from typing import Any

import typer

from .errors import TrajetError


def run(command: Callable[..., Any]) -> None:
    """Run a Typer app, or a function as one."""
    try:
        command() if isinstance(command, typer.Typer) else typer.run(command)
    except TrajetError as error:
        sys.exit(f"Error: {error}")
