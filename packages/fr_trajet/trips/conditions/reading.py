"""From a text and its spans to statements. What a span holds beyond them is `unread`."""

import re
from collections.abc import Iterator, Sequence

from ...text.french import RETURN_WORDS
from ...text.passages import Stretch
from ...text.patterns import either, pattern
from ..marks import Marking
from . import people
from .hints import loose_terms, may_hold_conditions
from .idle import has_failed, is_an_aside, is_idle
from .leftovers import leftovers, with_small_words
from .line import WordLine
from .missed import missed_phrases
from .news import is_news, is_past
from .nouns import RELATIVES
from .phrases import AT_MOST, FEWER_THAN, FORMULAS, Formula, formulas
from .reasons import is_a_reason
from .spelling import speller
from .stances import stance_of
from .statements import Statement, Travellers
from .strays import strays

_CORRECTION = re.compile(r" (?:non|pardon|plutot(?! que)|enfin|finalement|oups|en fait|veux dire|rectifi\w+) ")
_ALTERNATIVE = re.compile(r" (?:, )?(?:ou|/|voire) (?:(?:bien|alors|en|un|une|le|la|de|du|avec|a|par) )*")
_ALSO = re.compile(r" (?:(?:, )?(?:ou|ni|/|et)|,(?= de )) (?:(?:de|du|des|le|la|les|mon|ma|mes) )*")
_WAY_BACK = re.compile(r"(?:classe )?(?:au|pour le) retour (?!comme |aussi |[#_]|de _|depuis _)")
_RETURNING_BY = rf"""# (?:[^ ]+ )*?(?:[,.]|et) (?:(?:je|on|nous|le|un) )?{either(" ".join(RETURN_WORDS))}[ ]
    (?:# )*(?:(?:par|avec|en|le|un|train) )+$"""
_FIRST_OF_TWO = re.compile(r"premier (?:[,_#:]|(?:de|pour|entre|depuis) [_#]).* le (?:second|autre) ")
_RELATIVES = frozenset(RELATIVES.split()) - {"dame", "femme", "moitie"}  # "compartiment dame", "à moitié prix"
_FARES = frozenset({"billet", "place", "tarif", "adulte", "senior"})  # "acheter 2 places enfant" is no errand.
_LONGEST_LEAD, _LONGEST_PHRASE = 4, 16

Found = tuple[range, Statement | None]


def find_statements(text: str, marks: Sequence[Marking], stretches: Sequence[Stretch] | None = None) -> list[Statement]:
    """What the `stretches` of a request or a reply say of the party and the wishes, in the order of the text.

    A reply has no `stretches`. Its loose words are the conversation's to read, so only the plainest are taken.
    """
    if not may_hold_conditions(text, marks):
        return []
    is_request = stretches is not None
    line = WordLine(text, marks, [(0, len(text))] if stretches is None else stretches, speller())
    loose = loose_terms(line)
    for phrase, label in list(missed_phrases(line, loose, is_request)):
        line.mark(phrase, label)
    found: list[Found] = []
    if "@" in line.text or any(term.span for term in line.terms):
        found += _wishes(line)
        found += _people(line, _taken(found))
        found += [(phrase, _or_traveller(line, phrase, each)) for phrase, each in leftovers(line, _taken(found))]
    if is_request:
        found = [(phrase, each and _if_meant(line, phrase, each)) for phrase, each in found]
        if loose:
            taken, has_party = _taken(found), any(each and each.topic == "people" for _, each in found)
            found += strays(line, [index for index in loose if index not in taken], taken, has_party)
        found = _without_reasons(line, found)
    return list(_linked(line, sorted(found, key=lambda each: each[0].start)))


def _taken(found: Sequence[Found]) -> set[int]:
    return {index for phrase, _ in found for index in phrase}


def _or_traveller(line: WordLine, phrase: range, leftover: Statement) -> Statement:
    """A relative whom no phrase counted leaves the head count in doubt."""
    if any(line.terms[index].form in _RELATIVES for index in phrase):
        return leftover._replace(topic="people", value=Travellers("counted", 1, is_guess=True))
    return leftover


def _without_reasons(line: WordLine, found: Sequence[Found]) -> list[Found]:
    said = [each for _, each in found if each]
    return [
        (phrase, each)
        for phrase, each in found
        if not (each and each.topic == "unread" and is_a_reason(line.words(phrase), said))
    ]


def _if_meant(line: WordLine, phrase: range, statement: Statement) -> Statement | None:
    """People who are marked as a party, but stand in a piece of news, may or may not travel."""
    if _is_beside_the_point(line, phrase, statement):
        return None
    if statement.topic == "people" and not statement.value.name.startswith("@") and is_news(line, phrase):
        return statement._replace(value=statement.value._replace(is_guess=True))
    return statement


def _is_beside_the_point(line: WordLine, phrase: range, statement: Statement) -> bool:
    """The tagger also marks "former 12 personnes", and odd words in small talk."""
    if statement.stance == "wanted" and statement.topic in ("brand", "travel_class", "mode"):
        return is_past(line, phrase) or has_failed(line, phrase)
    if statement.topic == "brings" and statement.stance == "wanted":
        return is_idle(line, phrase) or is_news(line, phrase)
    if statement.topic == "pick" and _FIRST_OF_TWO.match(line.after(phrase.start, 40)):
        return True
    if statement.topic != "people":
        return statement.topic == "unread" and (
            is_an_aside(line, phrase) or is_news(line, _from_its_noun(line, phrase))
        )
    who = statement.value
    is_of_persons = who.name in ("personne", "participant") or (who.kind != "total" and not who.name.startswith("@"))
    is_of_persons &= _FARES.isdisjoint([line.terms[index].form for index in phrase])
    is_vague = who.number is None and not who.hosts
    return (is_of_persons and is_idle(line, phrase)) or (is_vague and is_an_aside(line, phrase))


def _from_its_noun(line: WordLine, phrase: range) -> range:
    """The tagger may take the verb of an errand into its span: "pour promener le chien"."""
    is_errand = line.terms[phrase.start].form == "pour" and len(phrase) > 1
    return range(phrase.start + 2, max(phrase.stop, phrase.start + 3)) if is_errand else phrase


def _wishes(line: WordLine) -> Iterator[Found]:
    floor, last = 0, None
    for match in _matches_in_spans(line):
        phrase, formula = line.indices(match), FORMULAS[(match.lastindex or 0) - 1]
        stance, whole = stance_of(line, phrase, floor)
        is_too_many = formula.value == AT_MOST and stance == "refused" and whole.stop > phrase.stop
        if formula.stance:
            stance = "waived" if stance == "waived" and formula.value != AT_MOST else formula.stance
        elif stance == "wanted" and last and _carries_on(last, formula, line.between(floor, phrase.start)):
            stance = last.stance
        if formula.topic is None or (match[0] == "retour " and _is_a_leg(line, phrase)):
            yield whole, None
        elif unread := whole if formula.topic == "unread" or is_too_many else _for_the_way_back(line, whole, formula):
            whole = with_small_words(line, unread, range(floor))
            yield whole, Statement("unread", None, *line.offsets(whole))
        else:
            last = Statement(formula.topic, _value(formula, match[0]), *line.offsets(whole), stance)
            yield whole, last
        floor = whole.stop


def _matches_in_spans(line: WordLine) -> Iterator[re.Match[str]]:
    """A phrase may start or end a little outside its span, whose edges are often a word off."""
    position = tried = 0
    for index, term in enumerate(line.terms):
        if not term.span:
            continue
        limit = line.starts[min(index + _LONGEST_PHRASE, len(line.terms))]
        for start in line.starts[max(index - _LONGEST_LEAD, tried) : index + 1]:
            if start >= position and (match := formulas().match(line.text, start, limit)):
                position = match.end()
                if position > line.starts[index]:
                    yield match
        tried = index + 1


def _carries_on(last: Statement, formula: Formula, gap: str) -> bool:
    """As the negation of "pas de Ouigo ou de TER" does."""
    kinds = {last.topic, formula.topic}
    return (len(kinds) == 1 or kinds == {"brand", "mode"}) and bool(_ALSO.fullmatch(gap))


def _is_a_leg(line: WordLine, phrase: range) -> bool:
    return line.before(phrase.start, 2).endswith((" au ", " pour le "))


def _for_the_way_back(line: WordLine, phrase: range, formula: Formula) -> range | None:
    """The words of a condition on the way back alone, which no field holds."""
    if formula.topic != "round_trip" and (back := _WAY_BACK.match(line.after(phrase.stop))):
        return range(phrase.start, phrase.stop + back[0].count(" "))
    # "Le 3, retour le 8 par le dernier train". A class or a brand said there is more likely for both ways.
    is_of_one_train = formula.topic == "night" or formula.value in ("first", "last")
    if is_of_one_train and pattern(_RETURNING_BY).search(line.before(phrase.start, 24)):
        return range(phrase.start, phrase.stop + (line.terms[phrase.stop].form == "train"))
    return None


def _value(formula: Formula, words: str) -> object:
    if formula.value not in (AT_MOST, FEWER_THAN):
        return formula.value
    most = max(int(word) if word.isdigit() else 1 for word in words.split() if word.isdigit() or word in ("un", "une"))
    return max(most - (formula.value == FEWER_THAN), 0)


def _people(line: WordLine, taken: set[int]) -> Iterator[Found]:
    floor, last = 0, None
    for phrase, who in people.find_people(line, taken):
        stance, whole = stance_of(line, phrase, floor)
        if last and last.stance == "refused" and _ALSO.fullmatch(line.between(floor, phrase.start)):
            stance = "refused"
        floor = whole.stop
        if who.number is None:
            whole = with_small_words(line, whole, taken)
        last = Statement("people", who, *line.offsets(whole), "refused" if stance == "refused" else "wanted")
        yield whole, last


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
