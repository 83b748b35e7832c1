"""Turn a text into one row of numbers a word. A word, not a piece, is one position of the network."""

from __future__ import annotations

import unicodedata
import zlib
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, product
from typing import NamedTuple

import numpy as np
import srsly
from tokenizers import Tokenizer

from ..folding import fold
from ..language import APOSTROPHES, TOKEN
from .lexicon import N_KINDS, Lexicon

PIECES_PER_WORD = 6
PADDING, OPENING = 0, 1
MAX_WORD_CHARACTERS = 40
CACHE_SIZE = 30_000
HYPHENS = frozenset("-‐‑")  # noqa: RUF001
SPACE, GLUED, HYPHEN, LINE_BREAK = GAPS = range(4)
LOWER, TITLE, UPPER, MIXED, DIGITS, MARK = SHAPES = range(6)
# How many values each trait has: shape, count of pieces, the gap before the word, and the lexicon's three marks.
TRAIT_SIZES = (len(SHAPES), PIECES_PER_WORD + 1, len(GAPS), N_KINDS, N_KINDS, N_KINDS)
ROW_WIDTH = PIECES_PER_WORD + len(TRAIT_SIZES)

_PLAIN_MARKS = str.maketrans(dict.fromkeys(APOSTROPHES, "'") | dict.fromkeys("«»“”", '"') | dict.fromkeys("–—", "-"))
_TRAIT_OFFSETS = np.cumsum((0, *TRAIT_SIZES[:-1]))


def _packed(*numbers: int) -> bytes:
    return np.array(numbers, dtype=np.int32).tobytes()


_CONTEXT_TRAITS = {traits: _packed(*(_TRAIT_OFFSETS[2:] + traits)) for traits in product(*map(range, TRAIT_SIZES[2:]))}
# The row that opens each window, as "<s>" does for the pre-trained layers.
OPENING_ROW = _packed(OPENING, *[PADDING] * (PIECES_PER_WORD - 1), *_TRAIT_OFFSETS)


class Words(NamedTuple):
    texts: list[str]
    starts: list[int]
    gaps: list[int]

    def end(self, index: int) -> int:
        return self.starts[index] + len(self.texts[index])


def split_words(text: str) -> Words:
    """The tokens that matter. White space, and a hyphen inside a word, become the next word's gap."""
    words = Words([], [], [])
    texts, starts, gaps = words
    offset, gap = 0, SPACE
    for token, space in TOKEN.findall(text):
        if token.isspace():
            gap = LINE_BREAK if "\n" in token or gap == LINE_BREAK else SPACE
        elif gap == GLUED and not space and token in HYPHENS:
            gap = HYPHEN
        else:
            texts.append(token)
            starts.append(offset)
            gaps.append(gap)
            gap = SPACE if space else GLUED
        offset += len(token) + len(space)
    return words


class Featurizer:
    def __init__(self, pieces: Tokenizer, lexicon: Lexicon) -> None:
        self._pieces = pieces
        self._lexicon = lexicon
        self._describe = lru_cache(CACHE_SIZE)(self._describe_word)

    def __call__(self, words: Sequence[str], gaps: Sequence[int]) -> bytes:
        """The rows of one window, as the bytes of an int32 array: joining bytes is quicker than filling one."""
        own, folded = zip(*map(self._describe, words), strict=True)
        context = map(_CONTEXT_TRAITS.__getitem__, zip(gaps, *self._lexicon.mark(folded), strict=True))
        return OPENING_ROW + b"".join(chain.from_iterable(zip(own, context, strict=True)))

    def _describe_word(self, word: str) -> tuple[bytes, str]:
        word = unicodedata.normalize("NFC", word[:MAX_WORD_CHARACTERS]).translate(_PLAIN_MARKS)
        pieces = [piece.id for piece in self._pieces.model.tokenize(f"▁{word.lower()}")][:PIECES_PER_WORD]
        padding = [PADDING] * (PIECES_PER_WORD - len(pieces))
        return _packed(*pieces, *padding, _shape(word), TRAIT_SIZES[0] + len(pieces)), fold(word)

    def to_bytes(self) -> bytes:
        return zlib.compress(srsly.msgpack_dumps({"pieces": self._pieces.to_str(), "lexicon": self._lexicon.to_dict()}))

    @classmethod
    def from_bytes(cls, data: bytes) -> Featurizer:
        parts = srsly.msgpack_loads(zlib.decompress(data))
        return cls(Tokenizer.from_str(parts["pieces"]), Lexicon.from_dict(parts["lexicon"]))

    def __reduce__(self) -> tuple:
        return Featurizer.from_bytes, (self.to_bytes(),)


def as_array(windows: Sequence[bytes]) -> np.ndarray:
    """The rows of these windows, one after another."""
    return np.frombuffer(b"".join(windows), dtype=np.int32).reshape(-1, ROW_WIDTH)


def _shape(word: str) -> int:
    if not word[0].isalpha():
        return DIGITS if word[0].isdigit() else MARK
    if word.islower():
        return LOWER
    return TITLE if word.istitle() else UPPER if word.isupper() else MIXED
