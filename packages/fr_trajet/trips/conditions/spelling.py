"""The speller that knows the words of every pattern."""

from functools import cache

from ...text.patterns import words_in
from . import people
from .leftovers import FILLERS
from .line import Speller
from .phrases import FORMULAS
from .stances import STANCE_WORDS
from .vocabulary import DISTINCTIVE, TELLING

# Real words that are a letter away from one of ours.
_NO_TYPOS = """carre vitre vide avis casse char terre tarte cote calme prise table salon soute poussette course chaise
    chez marche mer chargement rangement roulent coulant roussette avantager classer classee abondement bagues"""
_OFTEN_MISTYPED = """train classe personne billet voyageur passager adulte enfant femme fille epouse copain copine
    parent famille groupe etudiant senior collegue sommes serons simple"""


@cache
def speller() -> Speller:
    def words_of(*patterns: str) -> set[str]:
        return words_in(" ".join(patterns), r"(?<![\\<a-z])[a-z]{2,}")

    wishes = words_of(*(formula.pattern for formula in FORMULAS))
    known = wishes | words_of(people.PHRASE, *STANCE_WORDS.values(), _NO_TYPOS, TELLING) | FILLERS
    return Speller(known, (wishes - FILLERS) | words_of(_OFTEN_MISTYPED), DISTINCTIVE.split())
