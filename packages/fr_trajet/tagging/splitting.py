"""Cut a long text into windows that the network can read, between sentences where possible."""

from collections.abc import Iterator

from .features import LINE_BREAK, SPACE, Words

MAX_WINDOW_WORDS = 80
_PAUSES = {".": 3, "!": 3, "?": 3, "…": 3, ";": 2, ",": 1}


def split_windows(words: Words, first: int, last: int) -> Iterator[tuple[int, int]]:
    """Halve the range until it fits, at the strongest pause near its middle."""
    if last - first <= MAX_WINDOW_WORDS:
        if last > first:
            yield first, last
        return
    middle, reach = (first + last) // 2, min((last - first) // 3, MAX_WINDOW_WORDS // 2)
    cut = max(range(middle - reach, middle + reach), key=lambda i: (_pause_before(words, i), -abs(i - middle)))
    yield from split_windows(words, first, cut)
    yield from split_windows(words, cut, last)


def _pause_before(words: Words, index: int) -> int:
    gap = words.gaps[index]
    if gap not in {SPACE, LINE_BREAK}:
        return -1
    return _PAUSES.get(words.texts[index - 1], 0) + (gap == LINE_BREAK)
