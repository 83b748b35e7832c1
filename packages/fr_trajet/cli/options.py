"""The arguments that several subcommands share, and what they load."""

import logging
import sys
from datetime import datetime
from typing import TYPE_CHECKING, Annotated

import typer

from ..dates import read_now
from ..errors import TrajetError
from ..language import MAX_CHARACTERS

if TYPE_CHECKING:
    from ..timetable import Timetable


def _moment(text: str) -> datetime:
    try:
        return read_now(text)
    except TrajetError as error:
        raise typer.BadParameter(str(error)) from None


Sentence = Annotated[
    list[str], typer.Argument(metavar="SENTENCE", help="The request, in French. - reads it from standard input.")
]
Model = Annotated[str, typer.Option("--model", metavar="NAME|PATH", help="An installed pipeline, or its folder.")]
Now = Annotated[
    datetime | None,
    typer.Option(
        "--now", parser=_moment, metavar="TIME", help="When the text was written, such as 2026-02-10T09:30 (in Paris)."
    ),
]
Feeds = Annotated[
    list[str] | None,
    typer.Option("--gtfs", metavar="FEED", help="A GTFS zip file or folder; repeat it for several. Default: download."),
]
Refresh = Annotated[
    bool, typer.Option("--refresh", help="Ask for a newer timetable now. Otherwise this is done once a day.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def load_timetable(feeds: list[str] | None, now: datetime | None = None, refresh: bool = False) -> "Timetable":
    """Its warnings, and the cause of a failure, go to standard error."""
    from ..timetable import DownloadError, Timetable
    from ..timetable.routing.ahead import compiling_search

    logger, handler = logging.getLogger("fr_trajet.timetable"), logging.StreamHandler()
    logger.addHandler(handler)
    try:
        with compiling_search():
            return Timetable.load(feeds, now=now, refresh=refresh)
    except DownloadError as error:
        raise TrajetError(f"{error} Cause: {error.cause}.") from None
    finally:
        logger.removeHandler(handler)


def sentence_of(words: list[str]) -> str:
    if words != ["-"]:
        return " ".join(words)
    from ..files.decoding import decode

    limit = 4 * MAX_CHARACTERS
    if len(data := sys.stdin.buffer.read(limit + 1)) > limit:
        raise TrajetError(f"The text is longer than the limit of {MAX_CHARACTERS:,} characters.")
    return decode(data).rstrip("\r\n")
