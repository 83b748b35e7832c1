"""Put tokens back together as they were probably written, so that a model trains on the kind of text it will read."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ..ner.tokenizer import UNSPACED_SCRIPTS

_JOINS_PREVIOUS = re.compile(r"[.,)\]}…”،।]+|['’](?:s|d|m|re|ve|ll)|-\w[\w-]*(?<!\d)", re.IGNORECASE)
_JOINS_NEXT = re.compile(r"[(\[{“¿¡]|\w+['’]")
_ELIDED = re.compile(r"[cdjlmnst]|\w*qu", re.IGNORECASE)
_UNSPACED = re.compile(f"[{UNSPACED_SCRIPTS}]")
_APOSTROPHES = ("'", "’")


def guess_spaces(words: Sequence[str]) -> list[bool]:
    """Whether a space follows each word. The tags play no part, or the spaces would give them away."""
    spaces, quoted, elided = [], False, False
    for word, following in pairwise(words):
        quoted ^= word == '"'
        after_elision, elided = elided, following in _APOSTROPHES and bool(_ELIDED.fullmatch(word))
        joined = (
            elided
            or after_elision
            or (quoted and '"' in (word, following))
            or _JOINS_NEXT.fullmatch(word)
            or _JOINS_PREVIOUS.fullmatch(following)
            or _UNSPACED.match(word[-1])
            or _UNSPACED.match(following)
        )
        spaces.append(not joined)
    return [*spaces, False]
