"""Tell the clauses that give news or a reason from those that ask: by their subject, their verb and where they stand.

The verbs of travelling and of asking are few, and those of everything else are not. So it is the first that are listed.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ...text.passages import Stretch
from ...text.patterns import either, pattern
from ..marks import Marking
from .leftovers import FILLERS
from .line import WordLine
from .nouns import KIN
from .spelling import speller
from .vocabulary import MOBILITY

_EDGE = r""" (?:[.,]|donc|mais|parce que|puisque|:(?= [_#])|car(?= l(?:e|a|es) )
    |(?:et|ou|comme|alors)(?= (?:je|on|nous|il|elle) ))(?= )"""
_HELPERS = either("""ne me m se s nous vous y en lui leur pas plus deja aussi encore bien juste enfin ai a avons ont
    avais suis est sommes vais va allons dois doit devons veux voudrais peux viens-de vient-de #""")
_VERB = rf".* (?:je|on|(?<!avec )(?<!pour )nous|ils?|elles?) (?:{_HELPERS} )*+(?P<verb>[a-z]+) "
_OF_TRAVEL = r"""(?:par[st](?!ic|ag)|voyag|all|ir[aoi]|ren[dt]|re(?:vien|ven|tourn|part|mont|descend)|descend|arriv|vien
    |ven[aeiou]|fil|boug|demenag|deplac|circul|roul|march|embarq|quitt|pren|pri[st]|[ae]m+[ea]n|ramen|[aer]+p+ort
    |emport|transport|trimbal|train|accompagn|charg|encombr|f[ae](?:i|r|u)|ser|aur|av[aio]|ve?o?u|souhait|desir|aim
    |prefer|cherch|reserv|command|demand|sollicit|ecri|contact|compt|prevo|envisag|pens|esper|organis|exig|ten[aio]|tien
    |detest|support|crain|refus|evit|pou[rv]|peu|dev|doi|dispos|possed|benefici|utilis|souffr|touch|pai|pay|envo
    |offr|confirm|precis|signal|rappel|oubli|obten|trouv|invit|rest|met|rang|branch|dormi|travaill|boss)"""
_PURPOSE = r""".* (?:pour|afin de) (?:y )?(?!premier |dernier )(?P<verb>[a-z]{2,}(?:er|ir|dre|ttre|[^a ]ire))[ ]
    (?:(?!avec |sans |en |et |_)\w+ )*$"""
_SUBJECT = rf"""[ ](?:comme )?(?:il y a|(?:(?P<the>le|la|les|ce|cette)|mon|ma|mes|notre|nos|son|sa|ses)[ ]
    (?P<person>(?:{either(KIN)}|personne|passagere?|un de nous)s? )?
    (?:\S+ ){{0,4}}?(?:(?P<done>(?:a|ont) (?:ete )?(?:\w+e|fait)|etai(?:t|ent)|avait)
    |est|sont|a(?! [_#]| bord)|ont|\w+er(?:a|ont)|coute\w*|rest\w+|attend\w*|manque\w*)) """
_AWAY = r""" (?:chez|la bas|deja|restee?s?|attend\w*|manque\w*|gardee?s?|partie?s|prete?s?|bouclee?s?|faite?s|cassee?s?
    |reparee?s?|en (?:panne|pension|location|rade|revision|reparation)|a le arret) """
_RIDE = r" (?:voyag\w+|avec (?:moi|nous)|bord|train|trajet|billet|place|siege|budget|max|prix|tarif) "
# What a thing or a person does, or is, when it matters to the journey
_TIES = rf"""{_RIDE}| (?:vien\w+|par(?:t|tent|tira|tiront)|aussi|besoin|faut|accompagn\w+|sui(?:t|vent)|accept\w+|admis
    |autoris\w+|obligatoire|indispensable|necessaire|important\w*|imperati\w+|essentiel\w*|priorit\w+|compos\w+
    |lourd\w*|gros\w*|enorme\w*|encombrant\w*|volumineu\w+|pese\w*|pli\w+|demont\w+|prefer\w+|do[ie]\w+|veu\w+
    |retour|rentr\w+|depart|arriv\w+) """
_NEEDS = rf" (?:{either(MOBILITY)}|fauteuil)s? "
_PEOPLE = rf" (?:{either(KIN)}|personne)s? "
_TAKEN_ALONG = r"(?:[^ .]+ ){0,10}(?:a bord|(?:le|les|veux) (?:emmener|embarquer|transporter|prendre)) "
_OTHER_BUSINESS = r"^ (?:le|la|les|mon|ma|mes|notre|nos) [a-z]+ [a-z]| suite a | (?:on est|nous sommes) # $"
_ALONE = r" (?:je (?:\w+ ){0,2}?(?:vais|pars|descends|monte|rentre|aller|file)|y vais) "
_TOGETHER = r" (?:nous|on|avec|ensemble|pour (?:lui|elle|eux)|emmen\w+|accompagn\w+) "
_PAST = r""" (?:etais|etions|(?:ai|avais|avons|avions) (?:pris|voyage|eu)
    |(?<!comme la )(?<!comme le )(?:dernier fois|an dernier|annee dernier))
    (?: (?!et |mais |je |on |nous |_)\w+){0,5} $"""
_DAY = re.compile(r"\b(?:demain|aujourd|(?:lun|mar|mercre|jeu|vendre|same)di|dimanche|le \d)", re.IGNORECASE)
_HOUR = re.compile(r"\d ?[h:]|heure|\bmidi|minuit", re.IGNORECASE)
_LONGEST_CLAUSE = 20


class ClauseAround(NamedTuple):
    """The words of a phrase's clause, with a space on either side of each."""

    lead: str
    whole: str


def clause_around(line: WordLine, phrase: range) -> ClauseAround:
    edge = pattern(_EDGE)
    lead = edge.split(line.before(phrase.start, _LONGEST_CLAUSE))[-1]
    rest = edge.split(f" {line.after(phrase.stop, _LONGEST_CLAUSE)}", maxsplit=1)[0]
    return ClauseAround(lead, f"{lead}{line.words(phrase)}{rest.lstrip()} ".replace("  ", " "))


def is_news(line: WordLine, phrase: range) -> bool:
    """Whether the phrase is part of an errand, or of something that happens away from the journey."""
    if line.terms[phrase.start].form in ("je", "on", "nous"):
        return False
    lead, whole = clause_around(line, phrase)
    # Reasons mostly lead up to the journey, and conditions follow it.
    leads_up = "_" not in lead and whole.count("_") < 2 and line.text.find("_", line.starts[phrase.stop]) > 0
    is_other = (
        (_has_other_verb(_PURPOSE, lead) and line.terms[phrase.start].form not in ("avec", "sans", "en"))
        or (leads_up and _has_other_verb(_VERB, lead) and not _is_borne(f"{lead}{line.words(phrase)}"))
        or _has_other_subject(line, lead, whole, leads_up)
    )
    return is_other and not pattern(_RIDE).search(whole, lead.rfind("_") + 1) and not is_taken_along(line, phrase)


def is_taken_along(line: WordLine, phrase: range) -> bool:
    """As in "j'ai loué un vélo, et je veux l'emmener"."""
    return bool(pattern(_TAKEN_ALONG).match(line.after(phrase.stop, 13)))


def dates_of_news(text: str, marks: Sequence[Marking], stretches: Sequence[Stretch]) -> set[int]:
    """Where the days of other things start, if the journey's clause names its own. An hour may be one to arrive for."""
    line = WordLine(text, marks, stretches, speller())
    dates = [
        (term, clause_around(line, range(index, index + 1)).whole)
        for index, term in enumerate(line.terms)
        if term.form == "#"
    ]
    if not any("_" in clause and _DAY.search(text, date.start, date.end) for date, clause in dates):
        return set()
    return {
        date.start for date, clause in dates if _is_elsewhere(clause) and not _HOUR.search(text, date.start, date.end)
    }


def _is_elsewhere(clause: str) -> bool:
    if "_" in clause or pattern(_TIES).search(clause):
        return False
    return _has_other_verb(_VERB, clause) or bool(pattern(_OTHER_BUSINESS).search(clause))


def is_past(line: WordLine, phrase: range) -> bool:
    """As in "la dernière fois, j'étais en Ouigo"."""
    return bool(pattern(_PAST).search(line.before(phrase.start, 8)))


def _has_other_verb(source: str, words: str) -> bool:
    found = pattern(source).match(words)
    return bool(found and found["verb"] not in FILLERS and not pattern(_OF_TRAVEL).match(found["verb"]))


def _is_borne(words: str) -> bool:
    """Whatever the verb, a disability comes along, and so does a thing after "avec"."""
    return bool(pattern(_NEEDS).search(words)) or (" avec " in words and not pattern(_PEOPLE).search(words))


def _has_other_subject(line: WordLine, lead: str, clause: str, leads_up: bool) -> bool:
    subject = pattern(_SUBJECT).match(clause)
    if not subject or pattern(_TIES).search(clause) or "_" in lead or clause.count("_") > 1:
        return False
    if pattern(_AWAY).search(clause):
        return True
    if subject["person"]:  # They may be the one who travels, unless the speaker goes alone.
        return leads_up and bool(pattern(_ALONE).search(line.text)) and not pattern(_TOGETHER).search(line.text)
    is_said_of_another = len(lead) >= subject.end() and (subject["the"] or (leads_up and " il y a " in lead))
    return bool(is_said_of_another or (leads_up and subject["done"])) and not pattern(_NEEDS).search(clause)
