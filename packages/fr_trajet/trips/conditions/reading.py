"""From a text and its spans to statements. What a span holds beyond them is `unread`."""

import re
from collections.abc import Container, Iterator, Sequence
from functools import cache
from itertools import groupby

from ...text.french import RETURN_WORDS
from ...text.passages import Stretch
from ..marks import Marking
from . import people
from .line import CONDITION_LABELS, Speller, WordLine, either, pattern
from .missed import may_hold_conditions, missed_phrases
from .phrases import AT_MOST, FEWER_THAN, FORMULAS, PET, Formula
from .stances import STANCE_WORDS, stance_of
from .statements import Stance, Statement

# Words that ask for nothing by themselves.
_SMALL_TALK = """. , : / % _ @ # a au aux de du des le la les un une en et ou ni mais donc que qui y c ce ca cet cette
    se s t m me te je tu il elle on nous vous ils elles moi lui eux mon ma mes ton ta son sa ses notre nos votre vos
    leur leurs pour par avec dans sur dont ainsi aussi egalement meme tout toute tous toutes tres bien plus pas ne non
    oui si est sont suis sommes sera serai serons seront serait soit etre etant ai avons ont avoir faut veux veut
    voulons voudrais aimerais souhaite prefere preferais preferons prends prend prenons prendre pars part partons
    partir voyage voyager voyageons voyagent aller faire emmene emmener emmenons embarquer amene accompagne
    accompagnee accompagner compagnie train billet place ticket trajet itineraire option solution route tarif prix
    classe depart possible preference idealement seulement uniquement exclusivement obligatoirement imperativement
    absolument surtout vraiment plutot finalement enfin euh pardon svp stp merci plait juste rien total chacun chacune
    ensemble titulaire detenteur detentrice beneficie possede muni munie accessible adapte adaptee acces espace
    emplacement bord petit petite gros grosse grand grande vieux personne voyageur passager disponible dispo existe
    100 mode version type journee matin soir arriver arrivee payer besoin envie cherche reserver compris inclus ajoute
    ajouter rajoute obligatoire poss only via eventuellement roule reservation va avais transporte viens vient ira
    irons serions tiens exige accepte convient plaisir ideal ideale imperatif necessaire chaque fois deplace utilise
    liaison voie offre formule changeant
    g ok affaire wagon temps matinee hein quoi suffit
"""
_FILLERS = frozenset(_SMALL_TALK.split())
# Real words that are a letter away from one of ours.
_NO_TYPOS = """carre vitre vide avis casse char terre tarte cote calme prise table salon soute poussette course chaise
    chez marche mer"""
_OFTEN_MISTYPED = """train classe personne billet voyageur passager adulte enfant femme fille epouse copain copine
    parent famille groupe etudiant senior collegue sommes serons"""
_CORRECTION = re.compile(r" (?:non|pardon|plutot(?! que)|enfin|finalement|oups|en fait|veux dire|rectifi\w+) ")
_CONJUGATED = re.compile(r"(?: (?:je|on|nous|ne|m a) \w+|\w{2}(?:[ei]r(?:a|ai|ais|ait|ons)|ez)) $")
_INDIFFERENT = re.compile(r" (?:importe|importance|fiche|fous|egal|indifferente?|acceptee?s?|forcement|pas besoin) ")
_ALTERNATIVE = re.compile(r" (?:, )?(?:ou|/|voire) (?:(?:bien|alors|en|un|une|le|la|de|du|avec|a|par) )*")
_ALSO = re.compile(r" (?:(?:, )?(?:ou|ni|/|et)|,(?= de )) (?:(?:de|du|des|le|la|les|mon|ma|mes) )*")
# No field holds a condition on the way back alone.
_WAY_BACK = re.compile(r"(?:classe )?(?:au|pour le) retour (?!comme |aussi |[#_]|de _|depuis _)")
_RETURNING_BY = pattern(rf"""# (?:[^ ]+ )*?(?:[,.]|et) (?:(?:je|on|nous|le|un) )?{either(" ".join(RETURN_WORDS))}[ ]
    (?:# )*(?:(?:par|avec|en|le|un|train) )+$""")
_LONGEST_GAP = 8

Found = tuple[range, Statement | None]


def find_statements(text: str, marks: Sequence[Marking], stretches: Sequence[Stretch] | None = None) -> list[Statement]:
    """What the `stretches` of a request or a reply say of the party and the wishes, in the order of the text."""
    if not any(mark.label in ("PER", *CONDITION_LABELS) for mark in marks) and not may_hold_conditions(text):
        return []
    line = WordLine(text, marks, [(0, len(text))] if stretches is None else stretches, _speller())
    for phrase, label in list(missed_phrases(line)):
        spans = (line.terms[index].span for index in phrase)
        span = next(filter(None, spans), None) or Marking(*line.offsets(phrase), label)
        for index in phrase:
            line.terms[index] = line.terms[index]._replace(span=line.terms[index].span or span)
    if not any(term.span or term.form == "@" for term in line.terms):
        return []
    found = list(_wishes(line))
    found += _people(line, {index for phrase, _ in found for index in phrase})
    found += _unread(line, {index for phrase, _ in found for index in phrase})
    return list(_linked(line, sorted(found, key=lambda each: each[0].start)))


@cache
def _speller() -> Speller:
    def words_of(*patterns: str) -> set[str]:
        return set(re.findall(r"(?<![\\<a-z])[a-z]{2,}", " ".join(patterns)))

    wishes = words_of(*(formula.pattern for formula in FORMULAS))
    known = wishes | words_of(people.PHRASE, *STANCE_WORDS.values(), _NO_TYPOS) | _FILLERS
    return Speller(known, (wishes - _FILLERS) | words_of(_OFTEN_MISTYPED))


@cache
def _formulas() -> re.Pattern[str]:
    return pattern(rf"(?<!\S)(?:{'|'.join(f'((?:{formula.pattern}) )' for formula in FORMULAS)})")


def _wishes(line: WordLine) -> Iterator[Found]:
    floor, last = 0, None
    for match in _matches_in_spans(line):
        phrase, formula = line.indices(match), FORMULAS[(match.lastindex or 0) - 1]
        if formula.topic == "unread":
            whole = _with_lead(line, phrase, range(floor))
            yield whole, Statement("unread", None, *line.offsets(whole))
            continue
        stance, whole = stance_of(line, phrase, floor)
        if formula.stance:
            stance = "waived" if stance == "waived" and formula.value != AT_MOST else formula.stance
        elif stance == "wanted" and last and _carries_on(last, formula, line.between(floor, phrase.start)):
            stance = last.stance
        if formula.topic is None or (match[0] == "retour " and _is_a_leg(line, phrase)):
            yield whole, None
        elif _is_for_the_way_back(line, phrase, formula):
            whole = _with_lead(line, whole, range(floor))
            end = max(line.offsets(whole)[1], span.end if (span := line.terms[phrase[-1]].span) else 0)
            yield whole, Statement("unread", None, line.offsets(whole)[0], end)
        elif formula.topic != "round_trip" and (back := _WAY_BACK.match(line.after(whole.stop))):
            whole = _with_lead(line, range(whole.start, whole.stop + back[0].count(" ")), range(floor))
            yield whole, Statement("unread", None, *line.offsets(whole))
        else:
            last = Statement(formula.topic, _value(formula, match[0]), *line.offsets(whole), stance)
            yield whole, last
        floor = whole.stop


def _matches_in_spans(line: WordLine) -> Iterator[re.Match[str]]:
    """A phrase may start or end a little outside its span, whose edges are often a word off."""
    position = 0
    for is_marked, run in groupby(range(len(line.terms)), key=lambda index: line.terms[index].span is not None):
        indices = list(run)
        position = max(position, line.starts[max(indices[0] - 4, 0)]) if is_marked else position
        limit = line.starts[min(indices[-1] + _LONGEST_GAP, len(line.terms))]
        while is_marked and (match := _formulas().search(line.text, position, limit)):
            if match.start() > line.starts[indices[-1]]:
                break
            position = match.end()
            if position > line.starts[indices[0]]:
                yield match


def _carries_on(last: Statement, formula: Formula, gap: str) -> bool:
    """As the negation of "pas de Ouigo ou de TER" does."""
    kinds = {last.topic, formula.topic}
    return (len(kinds) == 1 or kinds == {"brand", "mode"}) and bool(_ALSO.fullmatch(gap))


def _is_a_leg(line: WordLine, phrase: range) -> bool:
    return line.before(phrase.start, 2).endswith((" au ", " pour le "))


def _is_for_the_way_back(line: WordLine, phrase: range, formula: Formula) -> bool:
    """As in "le 3, retour le 8 par le dernier train". A class or a brand said there is more likely for both ways."""
    is_of_one_train = formula.topic == "night" or formula.value in ("first", "last")
    return is_of_one_train and bool(_RETURNING_BY.search(line.before(phrase.start, 24)))


def _value(formula: Formula, words: str) -> object:
    if formula.value not in (AT_MOST, FEWER_THAN):
        return formula.value
    most = max(int(word) if word.isdigit() else 1 for word in words.split() if word.isdigit() or word in ("un", "une"))
    return max(most - (formula.value == FEWER_THAN), 0)


def _people(line: WordLine, taken: set[int]) -> Iterator[Found]:
    floor, last = 0, None
    for phrase, who in people.find_people(line, taken):
        stance: Stance
        stance, whole = stance_of(line, phrase, floor)
        if last and last.stance == "refused" and _ALSO.fullmatch(line.between(floor, phrase.start)):
            stance = "refused"
        floor = whole.stop
        if who.number is None:
            whole = _with_lead(line, whole, taken)
        last = Statement("people", who, *line.offsets(whole), "refused" if stance == "refused" else "wanted")
        yield whole, last


def _unread(line: WordLine, taken: set[int]) -> Iterator[Found]:
    """Each run of words in a span that no phrase took, if it says anything."""

    def holder(index: int) -> Marking | None:
        return None if index in taken or line.terms[index].form in ",." else line.terms[index].span

    for span, run in groupby(range(len(line.terms)), key=holder):
        indices = list(run)
        said = [index for index in indices if not _is_filler(line, index)]
        if span is None or not said or _INDIFFERENT.search(line.before(indices[-1] + 1, len(indices))):
            continue
        start, end = line.offsets(range(indices[0], indices[-1] + 1))
        if end < span.end and line.terms[indices[-1] + 1].span is not span:
            end = span.end
        elif end < span.end:
            end = line.terms[said[-1]].end
        if line.terms[indices[0] - 1].span is not span:
            start = min(start, span.start)
        elif line.terms[indices[0]].form in ("et", "mais", "ou"):
            start = line.terms[indices[1]].start
        yield range(indices[0], indices[-1] + 1), Statement("unread", None, start, end)


def _is_filler(line: WordLine, index: int) -> bool:
    """So are a conjugated verb, a pet's name, and the number of "2 vélos", since no field counts them."""
    term = line.terms[index]
    if term.form in _FILLERS or _CONJUGATED.search(line.before(index + 1, 2)):
        return True
    if term.form.isdigit():
        return bool(re.match(rf"(?:\w+ )?(?:velo|{PET}|fauteuil|carte) ", line.after(index + 1, 3)))
    return line.source[term.start].isupper() and bool(re.fullmatch(PET, line.terms[index - 1].form))


def _with_lead(line: WordLine, phrase: range, taken: Container[int]) -> range:
    """The phrase with the small words that open its span: "avec mes enfants"."""
    start, span = phrase.start, line.terms[phrase.start].span
    while (
        span
        and line.terms[start - 1].span is span
        and line.terms[start - 1].form in _FILLERS - {"et", ","}
        and start - 1 not in taken
    ):
        start -= 1
    return range(start, phrase.stop)


def _linked(line: WordLine, found: Sequence[Found]) -> Iterator[Statement]:
    floor = 0
    for phrase, statement in found:
        gap = line.between(floor, phrase.start)
        floor = phrase.stop
        if statement:
            link = "or" if _ALTERNATIVE.fullmatch(gap) else "correction" if _CORRECTION.search(gap) else ""
            span = line.terms[phrase.start].span
            if not link and span and span is line.terms[phrase.start - 1].span:
                link = "same_span"
            yield statement._replace(link=link)  # type: ignore[arg-type]
