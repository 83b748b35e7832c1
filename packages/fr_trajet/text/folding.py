"""Reduce names to the letters that matter, so that all the ways of typing one compare equal."""

import re
import unicodedata

_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ı": "i", "ʼ": " "})  # noqa: RUF001
_ACCENTS = re.compile("[\u0300-\u036f]")
_MARK = re.compile(r"[\W_]")
# European letters and punctuation come before this code point.
_FIRST_RARE = 0x2100
_SPELLED_OUT = {"st": "saint", "ste": "sainte", "sts": "saints", "stes": "saintes"}


def strip_accents(text: str) -> str:
    return text if text.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFKD", text))


class _Folded(dict[int, str]):
    """A table for `str.translate` that fills as it is used."""

    def __missing__(self, code: int) -> str:
        letters = _MARK.sub(" ", strip_accents(chr(code)).casefold().translate(_LIGATURES))
        if code < _FIRST_RARE:
            self[code] = letters
        return letters


_FOLDED = _Folded()


def fold(name: str) -> str:
    """Drop case, accents, ligatures and punctuation, and spell out St: "St-Étienne" is "saint etienne"."""
    words = name.translate(_FOLDED).split()
    return " ".join(map(_SPELLED_OUT.get, words, words))
