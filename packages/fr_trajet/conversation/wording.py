"""The small words of a reply. The model learnt from whole requests, so it is not trusted with "oui" or "de Metz"."""

import re
from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from ..results import Field
from ..text.folding import fold
from ..text.passages import passages


class Word(NamedTuple):
    form: str
    start: int
    end: int
    hyphenated: bool
    """Tied to the next word, as "Vers" is in Vers-Pont-du-Gard."""


Words = Sequence[Word]


def _phrases(text: str) -> frozenset[str]:
    return frozenset(" ".join(phrase.split()) for phrase in text.split(","))


_YES = _phrases("""oui, ouais, ouai, oue, ouep, ui, yes, ok, okay, d accord, dac, exact, exactement, tout a fait, voila,
    c est ca, c est bien ca, c est cela, c est bien cela, c est bon, c est exact, c est parfait, parfait, bien sur,
    absolument, je confirme, ca marche, ca me va, volontiers, avec plaisir, en effet, tres bien, allez y, vas y""")
_NO = _phrases("""non, nan, no, nope, pas du tout, pas ca, c est pas ca, ce n est pas ca, aucun, aucune, aucun des deux,
    aucune des deux, ni l un ni l autre, bien sur que non""")
_NO_IF_ALONE = _phrases("surtout pas, absolument pas, certainement pas, pas vraiment")
_POLITE = _phrases("""merci, merci beaucoup, merci bien, svp, stp, s il vous plait, s il te plait, bonjour, bonsoir,
    pardon, desole, desolee, euh, heu, ah, oh, ben, bah, eh bien, alors, mais, plutot, finalement, en fait, enfin,
    oups, je me suis trompe, je me suis trompee, je voulais dire, je veux dire, si possible, de preference,
    bonne journee, bonne soiree, au revoir""")
ANY_WILL_DO = _phrases("peu importe, n importe, n importe quand, n importe ou, ca m est egal, nulle part")
ONE_WAY = _phrases("pas de retour, sans retour, aller simple, un aller simple, en aller simple")
REVERSED = _phrases("l inverse, c est l inverse, dans l autre sens, l autre sens, le contraire, c est le contraire")
ANOTHER_HOUR = _phrases("plus tard, plus tot, un peu plus tard, un peu plus tot, trop tard, trop tot")
FIELD_NAMES: dict[Field, frozenset[str]] = {
    "departure": _phrases("depart, le depart, au depart, c est le depart, la ville de depart, la gare de depart"),
    "arrival": _phrases("""arrivee, l arrivee, a l arrivee, c est l arrivee, destination, la destination,
        c est la destination, la ville d arrivee, la gare d arrivee"""),
    "when": _phrases("date, la date, le jour, l heure, l horaire"),
    "return_when": _phrases("retour, le retour"),
}

ARTICLES = _phrases("le, la, les, l")
# They may stand around a name or a time, and change at most its role.
_SMALL = ARTICLES | _phrases("""a, au, aux, de, d, du, des, depuis, vers, pour, par, via, jusqu, en, et, ou, puis, avec,
    sans, pas, ne, n, non, mais, plutot, je, j, on, nous, c, ce, est, sera, un, une, train, billet, gare, ville,
    veux, voudrais, veut, voulons, aimerais, souhaite, prefere, prefererais, dois, faut, il, disons, suis, sommes,
    habite, pars, part, partons, partir, partirai, partant, depart, vais, va, allons, aller, rends, rendre, me,
    arrive, arriver, arrivee, etre, direction, destination, passe, passer, passant, eviter, evitant, evite,
    retour, reviens, revenir, rentre, rentrer, surtout, sauf, lieu, que, qu""")
_CUES = re.compile(
    r"""\b(?:(?P<avoid>(?:sans|pas)\ (?:passer\ )?par|evit\w+)
    |(?P<refused>(?:pas|sauf|au\ lieu|plutot\ que?)(?:\ (?:partir|aller))?
        (?:\ (?:a|aux?|de?|du|des|depuis|vers|pour|en))?)
    |(?P<via>par|via)
    |(?P<arrival>(?:direction|destination|arrivee)(?:\ (?:de?|du|des))?|a|aux?|vers|pour)
    |(?P<departure>depart|de?|du|des|depuis|(?:suis|sommes|on\ est|habite|depart)\ (?:a|aux?)|habite)
    |(?P<rival>ou))
    (?:\ (?:c\ )?est)?(?:\ (?:les?|la|l))?(?:\ (?:gare|ville)(?:\ (?:de?|du|des))?(?:\ (?:les?|la|l))?)?$""",
    re.VERBOSE,
)
_STATION_OF = re.compile(r"\b(gare|ville) (?:de?|du|des)\b(?! depart| arrivee)")
_WORD = re.compile("(?:[^\\W_\u02bc]|[\u0300-\u036f])+")
_LONGEST_PHRASE = 6

Cue = Field | Literal["refused", "rival"] | None


def words_of(text: str) -> list[Word]:
    found = (word for stretch in passages(text).request for word in _WORD.finditer(text, *stretch))
    return [Word(fold(word[0]), *word.span(), text.startswith("-", word.end())) for word in found]


def line(words: Words) -> str:
    return " ".join([word.form for word in words])


def split_verdict(words: Words) -> tuple[bool | None, Words]:
    """Whether the reply says yes or no, and its words without that and without politeness. "Oui, enfin non" is no."""
    asides = _YES | _NO | _POLITE
    said = set()
    start, end = 0, len(words)
    while length := _phrase_length(words[start : start + _LONGEST_PHRASE], asides, from_end=False):
        said.add(line(words[start : start + length]))
        start += length
    while length := _phrase_length(words[max(start, end - _LONGEST_PHRASE) : end], _YES | _POLITE, from_end=True):
        end -= length
    if line(words[start:end]) in _NO_IF_ALONE:
        return False, []
    return False if said & _NO else True if said & _YES else None, words[start:end]


def split_name(words: Words) -> tuple[Words, Words]:
    """The small words that lead to a name, and the name with its article."""
    start, end = 0, len(words)
    while start < end and _is_small(words, start) and not words[start].hyphenated:
        start += 1
    while start < end and _is_small(words, end - 1):
        end -= 1
    if 0 < start < end and words[start - 1].form in ARTICLES:
        start -= 1
    return words[:start], words[start:end]


def are_small(words: Words) -> bool:
    return all(_is_small(words, index) for index in range(len(words)))


def cue_of(lead: Words) -> Cue:
    """What the words just before a name make of it."""
    cue = _CUES.search(_STATION_OF.sub(r"\1", line(lead[-10:])))
    return cue.lastgroup if cue else None  # type: ignore[return-value]


def outside(words: Words, spans: Sequence[tuple[int, int]]) -> list[Word]:
    covered = {offset for span in spans for offset in range(*span)}
    return [word for word in words if word.start not in covered]


def _is_small(words: Words, index: int) -> bool:
    """After its article, "est" is the name of a station."""
    return words[index].form in _SMALL and line(words[max(index - 1, 0) : index + 1]) != "l est"


def _phrase_length(words: Words, phrases: Collection[str], from_end: bool) -> int:
    for length in range(len(words), 0, -1):
        run = words[-length:] if from_end else words[:length]
        if line(run) in phrases and not run[-1].hyphenated:
            return length
    return 0
