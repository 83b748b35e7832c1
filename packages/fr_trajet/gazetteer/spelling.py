"""Find the names that a misspelt one may stand for: by slips of the finger, and by ear."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import extract

# Applied in order to a folded name. Capitals are sounds, which later rules leave alone.
_SOUND_RULES = [
    (re.compile(pattern), sound)
    for pattern, sound in [
        (r"\bsaint? ", "sin "),
        (r"s?[cs]h", "C"),
        (r"ph", "f"),
        (r"h", ""),
        (r"(?<=[aeiou])s(?=[aeiouy])", "z"),
        (r"s?c(?=[eiy])", "s"),
        (r"c?qu?|ck?", "k"),
        (r"ge(?=[aou])|g(?=[eiy])", "j"),
        (r"gu(?=[eiy])", "g"),
        (r"e?au(?:lt\b)?", "o"),
        (r"(?<=[aeu])(?:ill|il\b|y\b)", "i"),
        (r"y", "i"),
        (r"w", "v"),
        (r"oe(?=u)", "e"),
        (r"[ae]?i[nm](?![aeiounm])", "I"),
        (r"(?:ae|ao|[ae])[nm](?![aeiounmI])", "A"),
        (r"o[nm](?![aeiounmIA])", "O"),
        (r"(?<=\w\w)(?:e[rz]s?|ets?|[ae]ie?[stx]?|ees?)\b", "E"),
        (r"[ae]i", "e"),
        (r"(?<=\w\w)(?:(?<=[rAOI])[gk]s?|[dpt]?[sx]?)\b", ""),
        (r"(?<=\w\w)e\b| ", ""),
        (r"E", "e"),
        (r"(\w)(?=\1)", ""),
    ]
]


def sound_of(folded: str) -> str:
    """A rough French pronunciation: "bordo" and "bordeaux" give the same."""
    for pattern, sound in _SOUND_RULES:
        folded = pattern.sub(sound, folded)
    return folded


class SpellingIndex:
    """Names indexed by length and by the set of their letters.

    One edit changes the length by at most one, adds at most one letter to the set and removes at most one, so the
    index loses no match and leaves RapidFuzz a few hundred names to compare.
    """

    def __init__(self, names: Sequence[str]) -> None:
        """`names` are sorted by length, and none is empty."""
        self._names = np.array(names, dtype=object)
        self._lengths = tuple(map(len, names))
        starts = np.cumsum([0, *self._lengths])[:-1]
        self._letters = np.bitwise_or.reduceat(_letter_bits("".join(names)), starts)

    def near(self, name: str, max_edits: int) -> list[tuple[str, int]]:
        """The names within `max_edits` insertions, deletions, substitutions or swaps, each with its distance."""
        first = bisect_left(self._lengths, len(name) - max_edits)
        last = bisect_right(self._lengths, len(name) + max_edits)
        letters, wanted = self._letters[first:last], np.uint32(sum({1 << ord(letter) % 32 for letter in name}))
        close = (np.bitwise_count(letters ^ wanted) <= 2 * max_edits).nonzero()[0]
        choices = self._names[first:last][close].tolist()
        matches = extract(name, choices, scorer=OSA.distance, score_cutoff=max_edits, limit=None)
        return [(match, int(edits)) for match, edits, _ in matches]


def _letter_bits(text: str) -> np.ndarray:
    return np.uint32(1) << (np.frombuffer(text.encode("utf-32-le"), dtype=np.uint32) % 32)
