"""Tell the words that may belong to a party or a wish, so that the grammars run only where one stands."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from ...text.folding import fold
from ...text.patterns import pattern
from ...text.screening import WordScreen, between_spans
from ..marks import Marking
from .line import CONDITION_LABELS, WordLine
from .nouns import ADULTS, CROWDS, KIN, SEATS
from .phrases import PET
from .spelling import speller
from .vocabulary import DISTINCTIVE, GEAR, TELLING

# Each phrase of `missed` and `strays` holds a digit, a word of the vocabulary, or one that starts like these.
_STEMS = r"""\d|^moi\b|\bet moi\b|\b(?:deux|trois|quatre|cinq|six|sept|huit|neuf|dix|[od]\w+ze|quinze|seize|vingt|trente
    |\w+zaine|accompagn|sans|seul|carte|abo|plusieurs|nombreux|max|direct(?!ion)|chang|corresp|escale
    |premiere?|seconde?|deuxieme|derni|retours?$|simple|a r$|ar$|tgv|pmr|ufr|avion|bateau|jours?$|traite|tot$|tard$|ter$
    |cher(?!ch)|rapide|meilleur|voiture|autocar|cars?$|bus|vol$|ferry|taxi|cote|marche|euro|vite|dormir|reven|revien
    |press|bord$|ruiner|economi|tarif|prix|budget|envol|navigo|interrail|flix|blabla|ans$|pendant|prise|semaine
    |importe|[ae]pport|emport|transport|trimbal|scolaire|roulant|moindre|nightjet|eurail|depens|cost|meme|aide$|quelqu|wagon
    |regiona|uniquement|exclusivement
    |rame$|loin|pres$|coute|madame|monsieur|mme$)"""
_AS_A_MEANS = (" en ", " ou un ")
_TELLING_LABELS = frozenset({"PER", *CONDITION_LABELS})


def may_hold_conditions(text: str, marks: Sequence[Marking]) -> bool:
    """A quick look at the words between the spans, which spares most sentences the grammars."""
    if not _TELLING_LABELS.isdisjoint([mark.label for mark in marks]):
        return True
    rest = between_spans(text, marks)
    return "en train" in rest.lower() or has_hint(rest)


def loose_terms(line: WordLine) -> list[int]:
    """The hints that no span holds."""
    return [
        index
        for index, term in enumerate(line.terms)
        if not term.span
        and (_is_hinting_form(term.form) or (term.form == "train" and line.before(index, 2).endswith(_AS_A_MEANS)))
    ]


@cache
def _vocabulary() -> frozenset[str]:
    """The longest word stands for a phrase."""
    pets = " ".join(re.findall("[a-z]{3,}", PET))
    phrases = f"{TELLING} {GEAR} {KIN} {ADULTS} {CROWDS} {DISTINCTIVE} {SEATS} {pets}".split()
    return frozenset(max(reversed(phrase.split("-")), key=len) for phrase in phrases) - {"billet", "ticket", "place"}


def _is_hint(word: str) -> bool:
    folded = fold(word)
    forms = (speller().form(piece, False).removesuffix("s") for piece in folded.split())
    known = _vocabulary()
    return bool(pattern(_STEMS).search(folded)) or any(form in known or f"{form}s" in known for form in forms)


has_hint = WordScreen(_is_hint)
_is_hinting_form = lru_cache(4096)(_is_hint)
