"""The last net: a word for a traveller or a condition that no reading took is `unread`, unless it is idle."""

from collections.abc import Container, Iterable, Iterator, Set

from ...text.patterns import either, pattern
from .idle import is_an_aside, is_incidental
from .leftovers import FILLERS, is_indifferent
from .line import WordLine
from .news import clause_around, is_news
from .nouns import CHILDREN, CROWDS, KIN
from .phrases import PET
from .statements import Statement
from .vocabulary import GEAR, MOBILITY, STATUSES, TELLING

_COUNT = r"(?:\d+|une?)"
_EDGE = "[,._#]"
_STAY = rf"(?:pour|pendant|rest\w+(?: sur place)?) {_COUNT} (?:jour|nuit|semaine)s?"
_STRAY = rf"""(?<!\S)(?:
    {either(TELLING)}[sx]?|(?:mon|ma|mes|son|sa|ses|nos|notre|une?|des|avec|\d) {either(GEAR)}s?|{PET}s?
    |velo|fauteuil|(?P<stay>{_STAY})|avec {_COUNT} nuit
    |(?:suis|sommes|est|sont|etant|tant que) (?:une? |des )?{either(STATUSES)}s?
    |(?:ai|a|ont|avons|agee?s? de) (?:(?:plus|moins) de )?\d\d? ans(?! de)|personne agees?
    |(?P<crowd>(?:en|une?|notre|toute la|tout le|pour (?:le|la|mon|ma)) {either(CROWDS)}(?! de (?:travail|_)))
    |(?<!# )(?:\d+|plusieurs) {either(KIN)}s?|(?<={_EDGE} )(?:(?:mon|ma|mes|les|une?) )?(?!petite? _)
    {either(CHILDREN)}(?= {_EDGE}| a bord)
    |(?:tarif|billet) (?:de )?(?:{either(STATUSES)}|groupe|pro|social)
    |(?:avec|ai|a|avons) (?:ma|une|sa|nos|notre) carte(?! bl| ban| de (?!red))
    |(?<!vous )(?<!te )(?<!lui )(?:[ae]pport|emport|transport|trimbal)\w+ (?:mon|ma|mes|une?|des|\d) \w+
    |pas seul|(?:suis|serai|est|sera) accompagnee?(?! de | par )|(?:sortie|voyage|groupe) scolaire
    |(?:prends|prenons|avec) (?:ma|notre) voiture
    |(?<=le )retour(?= (?:je|on|plus|sera|est|reste) (?!(?:\w+ ){{0,3}}[#_]))
    |\d+ euro|budget (?:de |max |: )*\d+|(?:(?<=train )|(?<=tgv )|(?<=ter )|(?<=ouigo )
    |(?<=inoui ))(?:ne |no |numero )?\d{{4,5}}
    |(?:en|moins de|plus de|max) \d+ (?:h|heure|min|minute)s?(?: \d\d)?(?= {_EDGE}| max| de (?:trajet|train|route|_))
    |(?:suis|sommes|est) (?:tres |super |assez )?pressee?s?
    |(?:travailler|bosser|manger|dormir) (?:dans le|pendant le|a bord)
    |(?:besoin de aide|quelqu un)(?= pour (?:me |m |nous )?(?:mont|descend|port|aid|guid|embarq|accompagn))
    |sans (?:marches?|(?:trop )?attendre (?:trop|longtemps|entre))
    |(?:dans (?:un|une)|en) (?:wagon|voiture|rame) (?!de |pour |et |ou |depuis |jusqu |vers |avec |svp )[a-z]{{4,}}
    |place (?:loin|pres) (?:de|du|des) \w+
    )[ ]"""
_BOUNDS = frozenset(". , : _ # @ et mais ou car puisque donc".split())  # noqa: SIM905
_COMES_BACK = r" (?:retour|rentr\w+|revien\w+|revenir) "
_REACH = 4
# In a letter, such words are mostly news or reasons, so their sentence has to ask, or tell of a traveller's needs.
_MOST_WORDS = 25
_VOUCHING = rf""" (?:(?:me|nous|lui) faudra\w*|besoin|avec (?:moi|nous)|important|tenir compte|prevoir une?
    |(?:suis|est|sommes|deplace avec|marche avec) (?:une? |des )?{either(MOBILITY)}) """


def strays(line: WordLine, loose: Iterable[int], taken: Set[int], has_party: bool) -> Iterator[tuple[range, Statement]]:
    if len(line.terms) > _MOST_WORDS:
        loose = [index for index in loose if _is_vouched_for(line, index)]
    floor = 0
    for match in line.find(pattern(_STRAY), loose):
        phrase = line.indices(match)
        if phrase.start < floor or not taken.isdisjoint(phrase):
            continue
        if is_incidental(line, phrase) or is_news(line, phrase):
            continue
        if match["stay"] and pattern(_COMES_BACK).search(line.text):
            continue
        if match["crowd"] and (has_party or is_an_aside(line, phrase)):
            continue
        words = _with_neighbours(line, phrase, taken, floor)
        floor = words.stop
        if not is_indifferent(line, words):
            yield words, Statement("unread", None, *line.offsets(words))


def _is_vouched_for(line: WordLine, index: int) -> bool:
    return bool(pattern(_VOUCHING).search(clause_around(line, range(index, index + 1)).whole))


def _with_neighbours(line: WordLine, phrase: range, taken: Container[int], floor: int) -> range:
    """The free words around it, so that whoever books can make sense of it: "une prise pour mon ordi"."""

    def is_free(index: int) -> bool:
        return index >= floor and index not in taken and line.terms[index].form not in _BOUNDS

    start, stop = phrase.start, phrase.stop
    while start > phrase.start - _REACH and is_free(start - 1):
        start -= 1
    if is_free(start - 1):  # The clause is longer: keep only the small words.
        start = next(at for at in range(phrase.start, start - 1, -1) if at == start or not _is_small(line, at - 1))
    while stop < phrase.stop + _REACH and is_free(stop):
        stop += 1
    stop = phrase.stop if is_free(stop) else stop
    while stop > phrase.stop and line.terms[stop - 1].form in FILLERS:
        stop -= 1
    return range(start, stop)


def _is_small(line: WordLine, index: int) -> bool:
    return line.terms[index].form in ("sans", "pas", "de", "du", "des", "avec", "un", "une", "mon", "ma", "mes")
