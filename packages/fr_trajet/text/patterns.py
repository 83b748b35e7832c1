"""Write long regular expressions over folded words, and compile each when it is first needed."""

import re
from functools import cache


@cache
def pattern(source: str, flags: int = 0) -> re.Pattern[str]:
    """Line breaks and the indentation after them are only layout: write a space there as "[ ]"."""
    return re.compile(re.sub(r"\n *", "", source), flags)


def either(words: str) -> str:
    """A pattern for any of these words, longest first. A hyphen stands for a space."""
    return f"(?:{'|'.join(sorted(words.split(), key=len, reverse=True)).replace('-', ' ')})"


def words_in(source: str, word: str) -> set[str]:
    """Each `word` that a pattern spells out, with and without an optional last letter: "interdite?" is two."""
    found = re.findall(rf"({word})(\??)", source)
    return {form for stem, optional in found for form in (stem, stem[: len(stem) - len(optional)])}
