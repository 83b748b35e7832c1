"""Reduce names to the letters that matter, so that all the ways of typing one compare equal."""

import re
import unicodedata

_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ı": "i", "ʼ": " "})  # noqa: RUF001
_ACCENTS = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"[^\W_]+")
_SPELLED_OUT = {"st": "saint", "ste": "sainte", "sts": "saints", "stes": "saintes"}


def strip_accents(text: str) -> str:
    return text if text.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFKD", text))


def fold(name: str) -> str:
    """Drop case, accents, ligatures and punctuation, and spell out St: "St-Étienne" is "saint etienne"."""
    letters = strip_accents(name).casefold()
    words = _WORD.findall(letters if letters.isascii() else letters.translate(_LIGATURES))
    return " ".join(map(_SPELLED_OUT.get, words, words))
