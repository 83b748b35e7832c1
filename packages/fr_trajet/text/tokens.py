"""Where a text is cut into tokens."""

import re

APOSTROPHES = "'’‘ʼ´`"  # noqa: RUF001
_LETTERS = r"[^\W_ʼ]+(?:[\u0300-\u036f]+[^\W_ʼ]*)*"  # noqa: RUF001
_ELISION = rf"(?i:[cdjlmnst]|(?:jus|lors|puis|quoi)?qu)[{APOSTROPHES}]"
# Most words are plain, and this finds them without looking each letter up in Unicode's tables.
_PLAIN_WORD = r"[a-zA-Z0-9àéèê]++(?=[ ,.-]|\Z)"
# A token, then the one space that spaCy stores with it. Any other white space is a token of its own.
TOKEN = re.compile(rf"({_PLAIN_WORD}|{_ELISION}|{_LETTERS}|\S|\s+)( ?)")
