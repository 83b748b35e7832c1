"""A quick look at a text's words, which spares most sentences a grammar that would find nothing in them."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

# Longer runs of characters stay out of the cache, which would keep them whole.
_LONGEST_CACHED = 64


class WordScreen:
    """Tells whether any word of a text may be a hint. A word is what lies between spaces."""

    def __init__(self, is_hint: Callable[[str], bool]) -> None:
        self._is_hint = lru_cache(2**14)(is_hint)

    def __call__(self, text: str) -> bool:
        words = text.split()
        if len(text) > _LONGEST_CACHED and max(map(len, words), default=0) > _LONGEST_CACHED:
            return True
        return any(map(self._is_hint, words))


def between_spans(text: str, spans: Iterable[tuple[int, int, *tuple[Any, ...]]]) -> str:
    """The text with a space for each span. They are in order, and each begins with its offsets."""
    pieces, done = [], 0
    for span in spans:
        pieces.append(text[done : span[0]])
        done = span[1]
    return " ".join([*pieces, text[done:]])
