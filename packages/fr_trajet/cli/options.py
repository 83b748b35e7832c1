"""The arguments that several subcommands share, and what they load."""

import sys
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import spacy
import typer
from spacy.language import Language
from spacy.tokens import Doc

from .. import load
from ..dates import in_paris
from ..errors import TrajetError
from ..language import MAX_CHARACTERS

if TYPE_CHECKING:
    from ..timetable import Timetable

DEFAULT_MODEL = "fr_trajet"


def _moment(text: str) -> datetime:
    try:
        return in_paris(datetime.fromisoformat(text))
    except (ValueError, OverflowError):
        raise typer.BadParameter(f"{text!r} is no time. Write it as 2026-02-10T09:30.") from None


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
    typer.Option("--gtfs", metavar="FEED", help="A GTFS zip file or folder; repeat it for several. Default: SNCF's."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def load_pipeline(model: str = DEFAULT_MODEL) -> Language:
    """The pipeline that `--model` names."""
    if model == DEFAULT_MODEL:
        nlp = load()
        # No pipe of ours reads a word's shape or prefix, and each memory zone would work them out again.
        nlp.vocab.lex_attr_getters.clear()
        return nlp
    folder = Path(model).expanduser()
    if not model or not (spacy.util.is_package(model) or (folder / "config.cfg").is_file()):
        hint = " Build it with `spacy project run all`, then install its wheel." if model == "fr_trajet_trf" else ""
        raise TrajetError(f"The model {model!r} is neither an installed pipeline nor the folder of one.{hint}")
    try:
        nlp = spacy.load(model if spacy.util.is_package(model) else folder)
    except Exception as error:  # A pipeline runs its own code as it loads.
        raise TrajetError(f"Cannot load the model {model!r}: {str(error).strip()}") from None
    if "trip_builder" not in nlp.pipe_factories.values():
        raise TrajetError(f"The model {model!r} has no trip_builder pipe, so it cannot read travel requests.")
    return nlp


def load_timetable(feeds: list[str] | None, now: datetime | None = None) -> "Timetable":
    from ..timetable import Timetable

    return Timetable.load(feeds, now=now)


def sentence_of(words: list[str]) -> str:
    if words != ["-"]:
        return " ".join(words)
    from ..files import decode

    limit = 4 * MAX_CHARACTERS
    if len(data := sys.stdin.buffer.read(limit + 1)) > limit:
        raise TrajetError(f"The text is longer than the limit of {MAX_CHARACTERS:,} characters.")
    return decode(data).rstrip("\r\n")


def read(nlp: Language, text: str, now: datetime | None) -> Doc:
    doc = nlp.make_doc(text)
    doc._.now = now
    return nlp(doc)
