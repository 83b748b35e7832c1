"""Weigh the names that a misspelt one may stand for against the chance that it is some other name altogether."""

import math
import re
from collections.abc import Iterator

from rapidfuzz.distance import OSA

from .names import ARTICLE, Match, key_of
from .table import Gazetteer, Row
from .weights import CITY, MATCH_FACTORS, METROPOLIS, TOWN, Fit, Reading

# Evidence and costs are in powers of ten. Each letter makes a likeness by chance rarer, and so does a place's fame.
EVIDENCE_PER_LETTER = 0.55
CLOSE_EVIDENCE, LOOSE_EVIDENCE, FAR_EVIDENCE = 5.7, 4.9, 2.5
SLIP, BY_EAR, DROPPED_LETTER, WRONG_LETTER = 1.0, 1.6, 1.7, 2.2
EACH_FURTHER_EDIT, WRONG_INITIAL = 0.6, 1.0
# An ordinary word is taken for a city only if it is as alike as "Pari" or "Renne".
WORD_COST, LONG_WORD_LETTERS = 1.0, 7
MIN_LETTERS, LETTERS_FOR_TWO_EDITS, LETTERS_FOR_THREE_EDITS = 3, 6, 13
MAX_KEYS, MAX_NAMESAKES = 6, 3

_DOUBLED_LETTER = re.compile(r"(.)(?=\1)")


def misspelt(gazetteer: Gazetteer, name: str, namesakes: int | None = MAX_NAMESAKES) -> Iterator[Reading]:
    key = key_of(name)
    if len(key) < MIN_LETTERS or not key.isalpha():
        return
    word = key_of(ARTICLE.sub("", name))
    is_word = word in gazetteer.lookalikes
    is_plural = word[-1] in "sx" and word[:-1] in gazetteer.lookalikes
    for cost, other in _cheapest_keys(gazetteer, name, key):
        likeness = EVIDENCE_PER_LETTER * (min(len(key), len(other)) + (len(key) != len(other))) - cost
        for row, match in gazetteer.named(other, namesakes):
            fame = _fame(row) * min(MATCH_FACTORS[match], 1)
            evidence = math.log10(fame) + likeness
            if evidence >= FAR_EVIDENCE and match != Match.HOMOPHONE:
                fit = _fit_of_word(key, fame, cost) if is_word or (is_plural and fame < CITY) else Fit.CLOSE
                yield Reading(row, fame * 10**-cost, fit=max(fit, _fit(row, evidence)))


def _cheapest_keys(gazetteer: Gazetteer, name: str, key: str) -> list[tuple[float, str]]:
    long = len(key) >= LETTERS_FOR_THREE_EDITS
    edits = dict(gazetteer.spelt_like(key, 2 if long else 1))
    if len(key) >= LETTERS_FOR_TWO_EDITS:
        edits.update(gazetteer.spelt_like(key, 3 if long else 2, well_known=True))
    costs = {other: _cost(key, other, count) for other, count in edits.items()}
    for other in gazetteer.sounding_like(name):
        count = OSA.distance(key, other)
        costs[other] = min(SLIP if count == 1 else BY_EAR + 0.2 * (count - 2), costs.get(other, math.inf))
    ranked = sorted((cost, other) for other, cost in costs.items())
    # However many villages are as near, a city is never crowded out.
    return ranked[:MAX_KEYS] + [each for each in ranked[MAX_KEYS:] if gazetteer.is_well_known(each[1])]


def _cost(key: str, other: str, edits: int) -> float:
    if edits == 1 and sorted(key) == sorted(other):
        return SLIP
    serious = min(OSA.distance(_DOUBLED_LETTER.sub("", key), _DOUBLED_LETTER.sub("", other)), edits)
    dropped = min(max(len(other) - len(key), 0), serious)
    cost = (edits - serious) * SLIP + dropped * DROPPED_LETTER + (serious - dropped) * WRONG_LETTER
    return cost + EACH_FURTHER_EDIT * (edits - 1) + WRONG_INITIAL * (key[0] != other[0])


def _fame(row: Row) -> float:
    """A town is known by more people than take a train to it."""
    people = row.entry.population if row.entry.department else 0
    return max(row.weight, people if people >= CITY else people / 4, 1)


def _fit(row: Row, evidence: float) -> Fit:
    if evidence >= CLOSE_EVIDENCE:
        return Fit.CLOSE
    return Fit.LOOSE if evidence >= LOOSE_EVIDENCE and max(row.weight, row.entry.population) >= TOWN else Fit.FAR


def _fit_of_word(word: str, fame: float, cost: float) -> Fit:
    if cost > WORD_COST or fame < CITY:
        return Fit.FAR
    return Fit.CLOSE if fame >= METROPOLIS or len(word) >= LONG_WORD_LETTERS else Fit.LOOSE
