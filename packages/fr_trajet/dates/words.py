"""The vocabulary of time, and the spelling of each word as the grammar knows it."""

import re
from functools import lru_cache
from typing import NamedTuple

from ..text.folding import strip_accents


def _words(words: str) -> tuple[str, ...]:
    return tuple(words.split())


WEEKDAYS = _words("lundi mardi mercredi jeudi vendredi samedi dimanche")
MONTHS = _words("janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre")
NUMBERS = frozenset(
    _words("""un une deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize
    vingt vingts trente quarante cinquante soixante cent mille""")
)
# Small words that belong to the phrase which follows them.
GLUE = frozenset(_words("le la l les a au aux du de d des en dans entre sur pendant durant courant - >"))
# Words that may stand among time words without changing the time.
FILLERS = frozenset(
    _words("""pour et ou puis mais non pas ne n sauf pardon plutot enfin euh heu oups fait finalement sinon soit voire
    bon bonne excellent excellente joyeux joyeuses
    bien alors donc si possible preference idealement stp svp merci please pile precise precises tapantes petantes
    exactement
    uniquement seulement
    environ meme tout toute tres assez juste je j on nous y c est que qu lieu avec train trains tgv ter billet aller
    retour depart partir pars partant arrivee arriver arrivant revenir reviens rentrer rentre repartir inclus
    , . ; : ? ! /""")
)
_SPELLINGS = {
    "aujourdhui": "auj ajd ajrd aujd aujourd ojd ojourdui aujourdui ajdh ojrd",
    "demain": "dem dmn dm dmain dem1 dm1",
    "apres": "apr ap apre aprs",
    "avant": "avt av",
    "apres midi": "aprem aprems aprm aprim apresmidi apm",
    "apres demain": "apresdemain",
    "matin": "mat mat1 matinee matins",
    "soir": "soiree soirs swar soar",
    "ce": "cet cette se",
    "0": "zero",
    "dans": "ds",
    "pour": "pr",
    "euros": "€",
    "premier": "premiers",
    "prochain": "proch1 prochaine prochains prochaines proch pro prochn",
    "dernier": "derniere derniers dernieres passee",
    "suivant": "suivante",
    "h": "heure heures hr hrs heur",
    "min": "minute minutes mn mins",
    "demi": "demie",
    "quart": "quarts",
    "jour": "jours jr jrs",
    "semaine": "semaines sem",
    "an": "ans annee annees",
    "week end": "weekend we wk wkd wknd",
    "maintenant": "mtn mnt maintenan immediatement",
    "saint": "st",
    "vers": "ver vrs ~",
    "jusqu": "jusque",
    "jusqu a": "jusqua",
    "d ici": "dici",
    "a": "@",
    "-": "– —",
    ">": "→",
    "lundi": "lun",
    "mercredi": "mer merc",
    "jeudi": "jeu",
    "vendredi": "ven vend vendr",
    "samedi": "sam",
    "dimanche": "dim",
    "janvier": "jan janv",
    "fevrier": "fev fevr",
    "avril": "avr",
    "juillet": "juil juill",
    "septembre": "sep",
    "octobre": "oct",
    "novembre": "nov",
    "decembre": "dec",
}
_USUAL = {variant: usual for usual, variants in _SPELLINGS.items() for variant in variants.split()}
_OFTEN_MISTYPED = (
    *WEEKDAYS,
    *MONTHS,
    *_words("demain aujourdhui matin matinee soir soiree midi minuit prochain prochaine semaine heures apres"),
    *_words("weekend maintenant lendemain pentecote toussaint ascension paques"),
)
# Words that can carry a phrase on, past the edge of its span.
TIME_WORDS = frozenset(
    {*_OFTEN_MISTYPED, *NUMBERS, *GLUE}
    | {*_words("aujourd hui hier avant vers partir jusqu ici pas plus tard tot moins et ou ce cet cette h heure min")}
    | {*_words("minutes demi demie quart jour jours semaines mois week end nuit journee debut milieu fin er premier")}
    | {*_words("dernier derniere suivant am pm peu cours environ alentours environs veille noel")}
    | {*_words("aprem ajd auj max maximum , / :")}
)
# Real words, one letter away from a time word.
_NOT_TYPOS = frozenset(_words("main mains marin malin maison mari marie paris mare mais sortir voir noir soin sois"))
# Short forms of time words, and near misses, that are also words or names of their own.
_TWO_MEANINGS = frozenset(_words("mer mar jeu sam vend ven dem dm mat jan se hardi domain pro av ap ver passee"))
_LONGEST_WORD = 30
_DAY_STEMS = frozenset(word[:2] for word in (*WEEKDAYS, "demain", "aujourdhui"))
_ORDINALS = {"1": "premier", "2": "deuxieme", "3": "troisieme", "4": "quatrieme"}
_KNOWN = TIME_WORDS | FILLERS | _NOT_TYPOS

TOKEN = re.compile(r"(?i:(?:de?m|mat|proch)1\b)|\d+|(?:[^\W\d_ʼ]+|[\u0300-\u036f])++|[-–—/:.,;?!>→~@€]")  # noqa: RUF001


class TimeWord(NamedTuple):
    form: str
    start: int
    end: int


def plain(text: str) -> str:
    return strip_accents(text).lower()


@lru_cache(maxsize=4096)
def usual_spelling(word: str) -> str:
    if word not in _USUAL and word not in _KNOWN and len(word) > 3 and word.isalpha():
        word = _without_typo(word)
    return _USUAL.get(word, word)


def cautious_spelling(token: str) -> str:
    """For a word that the tagger took for no time: only the names of days are mended."""
    word = plain(token)
    if word in _TWO_MEANINGS or len(word) > _LONGEST_WORD:
        return f"{word}_"
    return usual_spelling(word) if word[:2] in _DAY_STEMS else _USUAL.get(word, word)


def _without_typo(word: str) -> str:
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extract

    found = extract(word, _OFTEN_MISTYPED, scorer=OSA.distance, score_cutoff=2 if len(word) > 8 else 1, limit=None)
    near = {_USUAL.get(known, known) for known, *_ in found}
    return near.pop() if len(near) == 1 else word  # "juile" could be two months: ask.


def split_words(text: str, cautious: bool = False) -> list[TimeWord]:
    """Cut a phrase into words in their usual spelling, with numbers in digits."""
    words: list[TimeWord] = []
    for token in TOKEN.finditer(text):
        start, end = token.span()
        form = cautious_spelling(token[0]) if cautious else usual_spelling(plain(token[0]))
        before, after = text[start - 1 : start], text[end : end + 1]
        if form == "-" and before.strip() and not before.isdigit() and after.isalpha():
            continue  # "après-midi"
        if form == "." and words and plain(text[words[-1].start : start]) in _USUAL and len(words[-1].form) > 1:
            continue  # "janv."
        if form in ("er", "e", "eme", "ieme", "ere", "re", "nd", "nde") and before.isdigit() and words:
            rank = _ORDINALS.get(words[-1].form, "enieme")
            words[-1] = TimeWord(rank + "e" * (form.endswith("re")), words[-1].start, end)
        elif form != "hui":
            words.append(TimeWord(form, start, end))
        elif words:
            words[-1] = words[-1]._replace(end=end)
    return _in_digits(words) if any(word.form in NUMBERS for word in words) else words


def _in_digits(words: list[TimeWord]) -> list[TimeWord]:
    spelled: list[TimeWord] = []
    index = 0
    while index < len(words):
        word, length = words[index], 1
        follows_day = bool(spelled) and (spelled[-1].form.isdigit() or spelled[-1].form in ("premier", "debut", "fin"))
        if word.form == "sept" and follows_day and [w.form for w in words[index + 1 : index + 2]] != ["h"]:
            word = word._replace(form="septembre")
        elif word.form in NUMBERS:
            value, length = _longest_number([w.form for w in words[index : index + 6]])
            word = TimeWord(value, word.start, words[index + length - 1].end)
        spelled.append(word)
        index += length
    return spelled


def _longest_number(forms: list[str]) -> tuple[str, int]:
    if forms[0] in ("un", "une"):  # In most sentences, and never the start of a longer number
        return "1", 1
    from text_to_num import text2num

    for length in range(len(forms), 0, -1):
        run = forms[:length]
        is_one_number = "et" not in run or run[-2:] in (["et", "un"], ["et", "une"])
        if is_one_number and all(form in NUMBERS or form == "et" for form in run):
            try:
                return str(text2num(" ".join(run), "fr")), length
            except ValueError:
                continue
    return forms[0], 1
