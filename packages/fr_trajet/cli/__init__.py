"""The `trajet` command. Each subcommand imports what it needs when it runs."""

import gc
import signal
import sys
from typing import Annotated

import typer

from .batch import batch
from .chat import chat
from .commands import clean_errors, run
from .console import spell_out_what_the_console_lacks
from .parse import parse
from .route import route
from .serve import serve
from .tune import tune

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in parse, batch, route, chat, serve, tune:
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
    # Leaving by an exception removes a half-written file. Under nohup, a hang-up stays ignored.
    for name in "SIGTERM", "SIGHUP":
        if (ending := getattr(signal, name, None)) and signal.getsignal(ending) != signal.SIG_IGN:
            signal.signal(ending, lambda number, _: sys.exit(128 + number))
    spell_out_what_the_console_lacks()
    run(app)
