"""The `trajet` command. Each subcommand imports what it needs when it runs."""

import gc
import io
import signal
import sys
from typing import Annotated

import typer

from .batch import batch
from .commands import clean_errors, run
from .parse import parse
from .route import route
from .serve import serve

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in parse, batch, route, serve:
    app.command()(clean_errors()(command))


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"trajet {version('fr_trajet')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Read French travel requests: intent, stations, time and trains."""


def main() -> None:
    # What is imported lives to the end: the collector need not walk it, now or at exit.
    gc.freeze()
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    run(app)
