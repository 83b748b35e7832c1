"""A message as folded words, in clauses."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from ...text.folding import fold
from ...text.passages import passages
from .lexicon import OFTEN_MISTYPED, SPELLINGS, is_filler

_WORD = re.compile("(?:[^\\W_\u02bc]|[\u0300-\u036f])+|\\+(?= ?t[aoô])|[👍👌]")
_PAUSE = re.compile(r"[,;!?…\n(]|\.(?!\d)| [-\u2013\u2014] (?!\d)")
_OPENERS = frozenset({"mais", "parce", "puisque", "donc", "sinon"})
_SUBJECTS = frozenset({"je", "j", "on", "nous", "il", "elle", "c", "mon", "ma", "mes"})
_MENDED_LENGTHS = range(5, 16)


class Word(NamedTuple):
    form: str
    start: int
    end: int
    clause: int
    hyphenated: bool
    """Tied to the next word, as "Vers" is in Vers-Pont-du-Gard."""


def words_of(text: str) -> list[Word]:
    words: list[Word] = []
    clause = 0
    for stretch in passages(text).request:
        for match in _WORD.finditer(text, *stretch):
            forms = _forms(match[0]) if len(match[0]) < _MENDED_LENGTHS.stop else [fold(match[0])]
            if words and (_PAUSE.search(text, words[-1].end, match.start()) or forms[0] in _OPENERS):
                clause += 1
            elif words and words[-1].form == "car" and forms[0] in _SUBJECTS:
                clause += 1
                words[-1] = words[-1]._replace(form="parce", clause=clause)
            words += [Word(form, *match.span(), clause, text.startswith("-", match.end())) for form in forms]
    return words


def line(words: Iterable[Word]) -> str:
    """The forms, each with a space after it, as the lexicon's patterns expect."""
    return "".join([f"{word.form} " for word in words])


def offsets(words: Sequence[Word], indices: Sequence[int]) -> tuple[int, int]:
    return words[indices[0]].start, words[indices[-1]].end


@lru_cache(4096)
def _forms(typed: str) -> list[str]:
    form = fold(typed) or typed
    if form in SPELLINGS:
        return SPELLINGS[form].split()
    if len(form) in _MENDED_LENGTHS and not is_filler(form) and form.removesuffix("s") not in OFTEN_MISTYPED:
        near = process.extractOne(form, OFTEN_MISTYPED, scorer=OSA.distance, score_cutoff=1)
        # A change at the end is more often grammar than a slip: "annulé", "arrivés".
        if near and not form.startswith(near[0]) and form[0] == near[0][0]:
            return [near[0]]
    return form.split()
