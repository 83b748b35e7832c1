"""Lose nothing where the output's encoding is not UTF-8, as on Windows."""

import codecs
import io
import sys

from ..text.printable import in_ascii

_SIGNS = str.maketrans({"→": "->", "←": "<-", "─": "-", "│": "|", "–": "-", "…": "...", "’": "'", "\u202f": " "})


def takes_utf8() -> bool:
    return codecs.lookup(sys.stdout.encoding).name == "utf-8"


def spell_out_what_the_console_lacks() -> None:
    codecs.register_error("fr_trajet.spelled_out", _spelled_out)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="fr_trajet.spelled_out")


def _spelled_out(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return in_ascii(error.object[error.start : error.end].translate(_SIGNS)), error.end
