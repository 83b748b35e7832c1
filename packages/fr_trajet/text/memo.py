"""Remember what was worked out about each word."""

from collections.abc import Callable
from typing import TypeVar

Known = TypeVar("Known")

MAX_WORDS = 16_384
# Longer runs of characters are not kept, since a key would hold them whole.
LONGEST_WORD = 64


class WordMemo(dict[str, Known]):
    """Fills as it is read, and starts again when full. Reading it is quicker than calling an `lru_cache`."""

    def __init__(self, work_out: Callable[[str], Known]) -> None:
        self._work_out = work_out

    def __missing__(self, word: str) -> Known:
        known = self._work_out(word)
        if len(self) >= MAX_WORDS:
            self.clear()
        if len(word) <= LONGEST_WORD:
            self[word] = known
        return known
