"""Many lines kept as one block of bytes. An object for each would take several times the memory."""

from array import array
from bisect import bisect_right
from collections.abc import Iterator

import numpy as np

# A search finds its page among the first lines of all, and reads only that page.
_PAGE = 32


class PackedLines:
    def __init__(self, data: bytes) -> None:
        self._data = data
        breaks = np.flatnonzero(np.frombuffer(data, np.uint8) == ord("\n"))
        self._breaks = array("q", np.r_[-1, breaks, len(data)].astype(np.int64).tobytes() if data else [-1])

    def __len__(self) -> int:
        return len(self._breaks) - 1

    def __getitem__(self, index: int) -> bytes:
        return self._data[self._breaks[index] + 1 : self._breaks[index + 1]]

    def between(self, start: int, stop: int) -> list[bytes]:
        return self._data[self._breaks[start] + 1 : self._breaks[min(stop, len(self))]].split(b"\n")


class PackedSet:
    """Words on lines that are sorted."""

    def __init__(self, data: bytes) -> None:
        self._lines = PackedLines(data)
        self._page_heads = [self._lines[start] for start in range(0, len(self._lines), _PAGE)]

    def __contains__(self, word: str) -> bool:
        return self.find(word) is not None

    def find(self, word: str) -> int | None:
        """The number of the word's line."""
        wanted = word.encode()
        start = (bisect_right(self._page_heads, wanted) - 1) * _PAGE
        page = self._lines.between(start, start + _PAGE) if start >= 0 else []
        return start + page.index(wanted) if wanted in page else None

    def __iter__(self) -> Iterator[str]:
        return (self._lines[index].decode() for index in range(len(self._lines)))
