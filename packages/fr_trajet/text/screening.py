"""A quick look at a text's words, which spares most sentences a grammar that would find nothing in them."""

from collections.abc import Callable, Iterable
from typing import Any

from .memo import LONGEST_WORD, WordMemo


class WordScreen:
    """Tells whether any word of a text may be a hint. A word is what lies between spaces."""

    def __init__(self, is_hint: Callable[[str], bool]) -> None:
        self._is_hint = WordMemo(lambda word: len(word) > LONGEST_WORD or is_hint(word)).__getitem__

    def __call__(self, text: str) -> bool:
        return any(map(self._is_hint, text.split()))


def between_spans(text: str, spans: Iterable[tuple[int, int, *tuple[Any, ...]]]) -> str:
    """The text with a space for each span. They are in order, and each begins with its offsets."""
    pieces, done = [], 0
    for span in spans:
        pieces.append(text[done : span[0]])
        done = span[1]
    return " ".join([*pieces, text[done:]])
