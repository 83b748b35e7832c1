"""Turn a text into one row of numbers a word. A word, not a piece, is one position of the network."""

from __future__ import annotations

import unicodedata
import zlib
from collections.abc import Sequence
from itertools import accumulate, product
from operator import add
from struct import Struct, pack
from typing import NamedTuple

import numpy as np
import srsly
from tokenizers import Tokenizer

from ..text.folding import fold
from ..text.markup import JOINER
from ..text.memo import WordMemo
from ..text.tokens import APOSTROPHES, TOKEN
from .lexicon import LIKENESSES, N_KINDS, Lexicon

PIECES_PER_WORD = 6
PADDING, OPENING = 0, 1
MAX_WORD_CHARACTERS = 40
HYPHENS = frozenset("-‐‑")  # noqa: RUF001
SPACE, GLUED, HYPHEN, LINE_BREAK = GAPS = range(4)
LOWER, TITLE, UPPER, MIXED, DIGITS, MARK = SHAPES = range(6)
# How many values each trait has. A word's own: shape, count of pieces, likeness to a town's name.
_OWN_SIZES = (len(SHAPES), PIECES_PER_WORD + 1, len(LIKENESSES))
# Those of its context: the gap before it, and the lexicon's three marks.
_CONTEXT_SIZES = (len(GAPS), N_KINDS, N_KINDS, N_KINDS)
TRAIT_SIZES = _OWN_SIZES + _CONTEXT_SIZES
ROW_WIDTH = PIECES_PER_WORD + len(TRAIT_SIZES)

_PLAIN_MARKS = str.maketrans(dict.fromkeys(APOSTROPHES, "'") | dict.fromkeys("«»“”", '"') | dict.fromkeys("–—", "-"))
_TRAIT_OFFSETS = tuple(accumulate(TRAIT_SIZES[:-1], initial=0))


# A row is the word's own part, then that of its context.
_OWN_PART, _CONTEXT_PART = Struct(f"={PIECES_PER_WORD + len(_OWN_SIZES)}i"), Struct(f"={len(_CONTEXT_SIZES)}i")
_CONTEXT_TRAITS = {
    traits: _CONTEXT_PART.pack(*map(add, _TRAIT_OFFSETS[len(_OWN_SIZES) :], traits))
    for traits in product(*map(range, _CONTEXT_SIZES))
}
# The row that opens each window, as "<s>" does for the pre-trained layers.
OPENING_ROW = pack(f"={ROW_WIDTH}i", OPENING, *[PADDING] * (PIECES_PER_WORD - 1), *_TRAIT_OFFSETS)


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
        self._cut = pieces.model.tokenize
        self._lexicon = lexicon
        self._describe = WordMemo(self._describe_word).__getitem__

    def __call__(self, words: Sequence[str], gaps: Sequence[int]) -> bytes:
        """The rows of one window, as the bytes of an int32 array: joining bytes is quicker than filling one."""
        own, folded, begins_name = zip(*map(self._describe, words), strict=True)
        context = map(_CONTEXT_TRAITS.__getitem__, zip(gaps, *self._lexicon.mark(folded, begins_name), strict=True))
        return OPENING_ROW + b"".join(map(add, own, context))

    def _describe_word(self, word: str) -> tuple[bytes, str, bool]:
        word = word[:MAX_WORD_CHARACTERS]
        if not word.isascii() or not word.isalnum():
            word = unicodedata.normalize("NFC", word.replace(JOINER, "") or word).translate(_PLAIN_MARKS)
        pieces = [piece.id for piece in self._cut(f"▁{word.lower()}")][:PIECES_PER_WORD]
        padding = [PADDING] * (PIECES_PER_WORD - len(pieces))
        folded = fold(word)
        traits = _shape(word), len(pieces), self._lexicon.likeness(folded)
        own = _OWN_PART.pack(*pieces, *padding, *map(add, _TRAIT_OFFSETS, traits))
        return own, folded, self._lexicon.begins_name(folded)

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
