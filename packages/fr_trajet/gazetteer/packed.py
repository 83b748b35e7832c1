"""Many lines kept as one block of bytes. An object for each would take several times the memory."""

from array import array
from bisect import bisect_left
from collections.abc import Iterator

import numpy as np


class PackedLines:
    def __init__(self, data: bytes) -> None:
        self._data = data
        breaks = np.flatnonzero(np.frombuffer(data, np.uint8) == ord("\n"))
        self._breaks = array("q", np.r_[-1, breaks, len(data)].astype(np.int64).tobytes() if data else [-1])

    def __len__(self) -> int:
        return len(self._breaks) - 1

    def __getitem__(self, index: int) -> bytes:
        return self._data[self._breaks[index] + 1 : self._breaks[index + 1]]


class PackedSet:
    """Words on lines that are sorted."""

    def __init__(self, data: bytes) -> None:
        self._lines = PackedLines(data)

    def __contains__(self, word: str) -> bool:
        return self.find(word) is not None

    def find(self, word: str) -> int | None:
        """The number of the word's line."""
        wanted = word.encode()
        index = bisect_left(self._lines, wanted)
        return index if index < len(self._lines) and self._lines[index] == wanted else None

    def __iter__(self) -> Iterator[str]:
        return (self._lines[index].decode() for index in range(len(self._lines)))
