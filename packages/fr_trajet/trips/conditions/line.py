"""A request as one line of words in their usual spelling, for the patterns to read."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

from rapidfuzz.distance import OSA

from ...dates.words import NUMBERS
from ...text.folding import fold
from ...text.passages import Stretch
from ..marks import Marking

CONDITION_LABELS = ("PARTY", "WISH")
# Each of the other spans is one sign, so that no pattern reads Le Vol or Mme Chien. A place is "_".
_SIGNS = {"PER": "@", "DATE": "#"}
_TOKEN = re.compile(
    r"(?i:[12] ?(?:[eè]re|[eè]me|nde?|re|er)\b|[12](?:e|cl|de)\b|a ?/ ?r\b|(?:mme|mr|m|dr|pers|cl)\b\.?)"
    r"|\d+(?:[.,]\d+(?= ?[€e]))?|(?:[^\W\d_ʼ]+|[\u0300-\u036f])++|-(?= (?:de \d|cher))|[,.;:!?\n+€%/(&<]"  # noqa: RUF001
)
_SPELLINGS = {
    ".": ". ; ! ? \n",
    ",": "(",
    "euro": "€ eur balles",
    "plus": "+ plu",
    "moins": "- < moin",
    "et": "&",
    "0": "zero",
    "de": "d",
    "le": "l",
    "je": "j",
    "ne": "n",
    "que": "qu ke",
    "avec": "avc ac ak ave av avk avek",
    "pour": "pr",
    "sans": "ss san",
    "pas": "pa",
    "cher": "chere chers cheres chair",
    "premier": "premiere premieres 1er 1ere 1re 1e 1eme",
    "second": "seconde 2nd 2nde 2de 2e 2eme deuxieme",
    "premier classe": "1cl",
    "second classe": "2cl",
    "classe": "cl class",
    "dernier": "derniere dern",
    "direct": "directe directs directes direkt",
    "changement": "correspondance correspondances corresp correspondence corres chgt chgmt changt escale escales",
    "aller retour": "ar allerretour",
    "aller": "allers allez alle allee",
    "max": "maxi maximum",
    "personne": "p pers perso pax prs",
    "adulte": "ad adt adlt",
    "enfant": "enf enfts enft gamin gamins gosse gosses mome momes",
    "bebe": "bb",
    "fils": "fis fiston",
    "velo": "vtt vae bicyclette bicyclettes tandem biclou gravel",
    "ouigo": "wigo ouigos",
    "inoui": "inouie inouis",
    "intercites": "intercite intercity ic",
    "mme": "madame",
    "mr": "monsieur",
    "seul": "seule solo",
}
_USUAL = {variant: usual for usual, variants in _SPELLINGS.items() for variant in variants.split(" ")}
_NUMBERS = NUMBERS - {"un", "une", "mille"}
_DOUBLED = re.compile(r"(.)(?=\1)")
_SUBJECTS = frozenset("je on nous il elle ils elles c ce ca cela mon ma mes notre nos".split())  # noqa: SIM905
_BEFORE_A_NOUN = frozenset("en un le les de du des ni ou sans par sauf".split())  # noqa: SIM905
_REACH = 10
_LONGEST_WORD = 30
_LONGEST_NUMBER = 4


@dataclass(slots=True)
class Term:
    form: str
    start: int
    end: int
    span: Marking | None
    """The PARTY or WISH span that holds it."""


class Speller:
    def __init__(self, known: Collection[str], often_mistyped: Collection[str], distinctive: Collection[str]) -> None:
        self._known = _NUMBERS.union(known)
        self._targets = {word for word in (*often_mistyped, *_USUAL, *_NUMBERS) if len(word) > 3}
        self._short = _by_initial(self._targets)
        self._by_sound = {_sound(word): _USUAL.get(word, word) for word in distinctive}
        self._long = _by_initial(word for word in distinctive if len(word) > 7)
        self.form = lru_cache(4096)(self._form)

    def _form(self, token: str, mend: bool) -> str:
        """The singular, in the usual spelling. Outside a span, an odd word may be a real one: few are mended there."""
        word = fold(token).replace(" ", "") or token
        if word in _USUAL or word in self._known:
            return _USUAL.get(word, word)
        if word[-1] in "sx" and (word[:-1] in self._known or word[:-1] in self._targets):
            return _USUAL.get(word[:-1], word[:-1])
        if len(word) < 4 or not word.isalpha():
            return word
        if usual := self._by_sound.get(_sound(word)):
            return usual
        if mend:
            return _mended(word, self._short, 2 if len(word) > 8 else 1)
        return _mended(word, self._long, 1) if len(word) > 6 else word


def _by_initial(words: Iterable[str]) -> dict[str, list[str]]:
    grouped = defaultdict(list)
    for word in words:
        grouped[word[0]].append(word)
    return grouped


def _mended(word: str, targets: dict[str, list[str]], allowed: int) -> str:
    """The one target that is so near, if it starts alike."""
    singular = word.removesuffix("s")
    near = {
        _USUAL.get(target, target)
        for target in targets.get(word[0], ())
        if abs(len(target) - len(word)) <= allowed + 1
        and min(OSA.distance(word, target), OSA.distance(singular, target)) <= allowed
    }
    return near.pop() if len(near) == 1 else word


def _sound(word: str) -> str:
    """Without double letters, silent endings and the several ways to write one sound."""
    word = word.replace("eau", "o").replace("au", "o").replace("k", "c").replace("y", "i").replace("ph", "f")
    return _DOUBLED.sub("", word).rstrip("estx")


class WordLine:
    """`text` has a space after each word. A full stop stands for any end of a sentence or of a line."""

    def __init__(self, source: str, marks: Sequence[Marking], stretches: Sequence[Stretch], speller: Speller) -> None:
        self.source = source
        self.terms = _in_digits([Term(".", 0, 0, None), *_terms(source, marks, stretches, speller)])
        if "car" in source.lower():
            _tell_car_apart(self.terms)
        self.text = "".join([f"{term.form} " for term in self.terms])
        self.starts = list(accumulate([len(term.form) + 1 for term in self.terms], initial=0))

    def mark(self, phrase: range, label: str) -> None:
        """Put the terms in a span: the one that holds some of them, or a new one."""
        terms = self.terms[phrase.start : phrase.stop]
        span = next((term.span for term in terms if term.span), None) or Marking(*self.offsets(phrase), label)
        for term in terms:
            term.span = term.span or span

    def indices(self, match: re.Match[str], group: int | str = 0) -> range:
        """Those of the terms that a pattern took. Every pattern takes whole words, each with its space."""
        return range(bisect_left(self.starts, match.start(group)), bisect_left(self.starts, match.end(group)))

    def find(self, phrases: re.Pattern[str], indices: Iterable[int]) -> Iterator[re.Match[str]]:
        """The matches in the sentences that hold these terms, which are in order."""
        text, end = self.text, 0
        for index in indices:
            if (at := self.starts[index]) >= end:
                end = text.find(" . ", at - 1) + 3
                yield from phrases.finditer(text, text.rfind(". ", 0, at) + 2, end)

    def before(self, index: int, reach: int = _REACH) -> str:
        return " " + self.text[self.starts[max(index - reach, 0)] : self.starts[index]]

    def between(self, floor: int, index: int) -> str:
        """As `before`, but no further back than `floor`."""
        return self.before(index, min(max(index - floor, 0), _REACH))

    def after(self, index: int, reach: int = _REACH) -> str:
        return self.text[self.starts[index] : self.starts[min(index + reach, len(self.terms))]]

    def words(self, indices: range) -> str:
        return self.after(indices.start, len(indices))

    def offsets(self, indices: range) -> Stretch:
        return self.terms[indices[0]].start, self.terms[indices[-1]].end

    def is_plural(self, index: int) -> bool:
        term = self.terms[index]
        return self.source[term.end - 1] in "sxSX" and term.form[-1] not in "sx"


def _terms(source: str, marks: Sequence[Marking], stretches: Sequence[Stretch], speller: Speller) -> Iterator[Term]:
    waiting = list(reversed(marks))
    for start, end in stretches:
        for token in _TOKEN.finditer(source, start, end):
            first, last = token.span()
            while waiting and waiting[-1].end <= first:
                waiting.pop()
            mark = waiting[-1] if waiting and waiting[-1].start <= first else None
            if mark is None or mark.label in CONDITION_LABELS:
                for form in speller.form(token[0][:_LONGEST_WORD], mark is not None).split(" "):
                    yield Term(form, first, last, mark)
            elif start <= mark.start:
                start = mark.end
                yield Term(_SIGNS.get(mark.label, "_"), mark.start, mark.end, None)
        yield Term(".", end, end, None)


def _tell_car_apart(terms: list[Term]) -> None:
    """Before a subject, "car" is no coach: "en première car c'est long"."""
    for before, term, after in zip(terms, terms[1:], terms[2:], strict=False):
        if term.form == "car" and after.form in _SUBJECTS and before.form not in _BEFORE_A_NOUN:
            term.form = "puisque"


def _in_digits(terms: list[Term]) -> list[Term]:
    """But for "un" and "une", which are articles too."""
    if _NUMBERS.isdisjoint([term.form for term in terms]):
        return terms
    spelled: list[Term] = []
    index = 0
    while index < len(terms):
        term, length = terms[index], 1
        if term.form in _NUMBERS:
            number, length = _longest_number([each.form for each in terms[index : index + _LONGEST_NUMBER]])
            term = Term(number, term.start, terms[index + length - 1].end, term.span)
        spelled.append(term)
        index += length
    return spelled


def _longest_number(forms: list[str]) -> tuple[str, int]:
    from text_to_num import text2num

    for length in range(len(forms), 1, -1):
        if forms[length - 1] in _NUMBERS or (length == 3 and forms[1] == "et" and len(forms[0]) > 4):
            try:
                if (number := text2num(" ".join(forms[:length]), "fr")) > 16:
                    return str(number), length
            except ValueError:
                continue
    return str(text2num(forms[0].replace("vingts", "vingt"), "fr")), 1
