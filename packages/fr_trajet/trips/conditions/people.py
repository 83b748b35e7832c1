"""The phrases that tell who travels."""

import re
from collections.abc import Container, Iterator
from functools import cache

from ...text.folding import fold
from ...text.patterns import either, pattern
from .line import WordLine
from .nouns import ADULTS, CHILDREN, CROWDS, KIN, OFFSPRING, PAIRS, SEATS, THINGS
from .statements import Travellers

_COUNT = r"(?:\d{1,3}|une?)"
_ONE = either("mon ma ton ta son sa notre votre leur le la ce cet cette")
_MANY = either("mes tes ses nos vos leurs les des ces plusieurs quelques")
_ADJECTIVE = either("petit petite grand grande jeune vieux vieille meilleur meilleure autre seul nouveau nouvelle")
_NOUN, _SEAT, _CROWD, _THING = either(f"{KIN} {ADULTS}"), either(SEATS), either(CROWDS), either(THINGS)
_SMALL = either("sncf avec dont pour plus sans dans mais seul meme autre aller retour premier second svp stp merci")
_AGES = r"""(?:, )?(?:agee?s? )?(?:de |qui (?:a|ont) )?(?:(?:moins|plus) de )?
    (?:\d\d? (?:ans |an |mois )?(?:, |et |a )(?:de )?){0,5}\d\d? (?:ans|an|mois) """
_WE_ARE = """(?:on (?:ne )?(?:va etre|est|sera|serait|ait|e|et|es)|nous (?:ne )?(?:sommes|serons|serions)
    |(?:ils|elles) (?:sont|seront)|sommes|serons)"""
_NAME = "(?:(?:mr|m|mme|dr|docteur|maitre|me|mlle) )?@ "
_NOT_A_RANGE = rf"(?!{_THING} |(?:{_ADJECTIVE} )?{_NOUN} |{_SEAT} |(?:a|ou|ou a) \d+ |de (?:mes|nos|ses) )"
PHRASE = rf"""(?<!\S)(?:
    (?P<vague>(?:entre |de )?\d+ (?:a|ou|ou a|et(?= \d+ personne)) \d+ (?!{_THING} )(?:(?:{_SEAT}|{_NOUN}) )?
        |(?:une )?(?:dizaine|douzaine|quinzaine|vingtaine|trentaine|cinquantaine) |plusieurs |nombreux[ ]
        |(?:environ|au moins) \d+ (?!{_THING} ))
    |(?:(?:nombre|nb|nbre) (?:de )?)?(?P<field>{either(f"{SEATS} {ADULTS} enfant bebe effectif nombre")})[ ]
        (?:, s )?: (?P<filled>\d{{1,3}}) (?=[,./]|\w+ : )
    |(?:(?:un|une|notre|mon|ma) )?{_CROWD} de (?P<crowd>\d{{1,3}}) (?!{_NOUN} |{_THING} )(?:personne )?
    |(?:(?:(?:un|une|notre|mon|ma) )?{_CROWD} de (?=\d)|(?P<one>{_ONE}) |(?P<many>{_MANY}) )?
        (?:(?P<count>{_COUNT}) (?:de (?:mes|nos|ses) )?)?
        (?:(?:billet|place|tarif) ){{0,2}}(?:{_ADJECTIVE} )??(?P<noun>{_NOUN} )
        (?!{_NOUN} (?<!adulte )(?<!senior )(?<!etudiant )(?<!mineur )(?<!majeur )
            |(?:prix|budget|dej|dejeuner|max|chien|chat|velo|valise|sac|bagage|vitesse|voyageur
                |train|trajet|voyage|tour) )
        (?:{_NOUN} |(?<=couple )de {_NOUN} )?(?P<named>{_NAME})?(?P<ages>{_AGES})?(?:en bas age |non accompagnee? )?
    |(?P<seats>\d{{1,3}}|une?(?= personne| seul| autre| voyageur| passager)) (?:seul |(?P<more>autre) )?
        (?:(?P<seat>{_SEAT}) |(?=couchette |aller ))
    |(?:{_WE_ARE}|x|nous|vous|tous les|toutes les|(?P<lead>pour|a))[ ]
        (?:(?:nous|en tout|en fait|bien|donc|finalement|que|plus que|a) )?(?P<total>\d{{1,3}}) {_NOT_A_RANGE}
    |(?P<pair>en (?:amoureux|duo|tete a tete|binome) |avec (?:mme|mr) (?![@a-z]{4}|@)|(?:mr|m) et mme (?:@ )?)
    |(?P<alone>(?:moi )?(?:tout |toute )?seul (?!changement |train )|(?:que|juste) (?:pour )?moi[ ]
        |pour une? (?=[,._#]))
    |(?P<speaker>moi (?:meme )?|(?<=et )(?:lui|elle) |(?:lui|elle) (?=et moi ))
    |(?P<name>{_NAME})(?P<age>{_AGES})?
    |(?P<crowded>{_CROWD} )
    |(?P<stranger>(?:{_ONE}|(?P<strangers>{_COUNT})) (?:{_ADJECTIVE} )?
        (?!(?:{_THING}|{_SEAT}|{_CROWD}|{_SMALL}|{_ADJECTIVE}) )[a-z]{{4,}} )
    |(?P<bare>\d{{1,3}}) (?!{_THING} ))"""
_COMES = r"(?:(?:vien|part|voyag|mont|rentr|ser|ir[ao])\w*|est|sont|(?:f[aeo]|pren)\w+ le (?:deplacement|voyage|train))"
JOINS = rf"""(?:(?:m|nous) (?:accompagn\w+(?! (?:jusqu )?a la gare)|sui\w+)|se joi\w+ a (?:moi|nous)
    |(?:{_COMES} )?(?:(?:aussi )?avec (?:moi|nous)|du voyage|de la partie|sur mes genoux|dans mes bras)
    |{_COMES} (?:la )?(?:aussi|egalement)|aussi(?= [,.])|en sera|pren\w+ le meme train)[ ]"""
_CONTEXTS = {
    "along": r""" (?:avec|accompagn\w+(?: de| par)?|(?:em|a)m[ea]n\w+|en compagnie de|embarque\w*
        |(?:compte[rz]?|ajoute[rz]?|aura|aurait)(?= aussi| egalement)|oublie[rsz]? pas|pas sans)
        (?: aussi| egalement| moi)? $""",
    # "Ma fille sera avec moi"
    "joining": rf"(?:(?:,|et) (?:mon|ma|mes|son|sa|ses|\d|une?) (?:\w+ ){{1,2}}){{0,4}}{JOINS}",
    "listed": rf" (?:(?:{JOINS})?(?:, )?(?:et|plus|ainsi que)(?: aussi| de)? |, |(?:, )?dont )?",
    "added": r" (?:et|plus|r?ajoute\w*)(?: aussi| pour| avec)? $",
    # "Rendez-vous à Lille avec Albert" takes Albert nowhere. The last of these words in the clause tells.
    "purpose": r""" (?:(?P<meeting>rendez vous|rdv|reunion|entretien|dejeuner?|diner?|manger|repas|rencontre\w*|point
        |appel|call|visio|vu|voir|convenu|echange\w*|parle\w*|discut\w+|travaill\w+|signer|signature|conversation
        |accord|audience|contact|seance|cours|consultation|verre|cafe|soiree|match|fete\w*|retrouver|rejoindre|garder
        |visite|chez|valide\w*|verifie\w*)
        |par[st]|part(?:ir|ons|ent|irai|irons|ant)|voyag\w+|aller|vais|va|allons|irai|train|billet|trajet|rendre|rends
        |serai|[.,])(?= )""",
    "booked_for": r""" (?:(?<!merci )pour|aux? noms? de|(?:faire|fais|faites) (?:venir|partir|voyager)|rapatrier
        |envoyer|(?:voyageur|passager|participant) (?:, s )?:) $""",
    "together": rf"(?:(?:, |et ){_NAME}){{0,8}}et (?:moi |{_NAME}(?!sont a |habitent |vivent )\w+(?:ent|ont) )",
}
_ITEM_OPENERS = (",", "et", "avec", "pour", "plus", "non", "plutot", "pardon", "enfin", "finalement", "etre")
_ITEM_CLOSERS = (",", "et", "avec", "dont", "en", "@")
_AGE_OF_MAJORITY = 18


def _pattern(name: str) -> re.Pattern[str]:
    return pattern(_CONTEXTS[name])


@cache
def _nouns(words: str) -> frozenset[str]:
    return frozenset(word.replace("-", " ") for word in words.split())


def find_people(line: WordLine, taken: Container[int]) -> Iterator[tuple[range, Travellers]]:
    """The phrases in the spans, and the names of those who travel. The terms in `taken` are read already."""
    floor, last = 0, None
    marked = [index for index, term in enumerate(line.terms) if (term.span and index not in taken) or term.form == "@"]
    for match in line.find(pattern(PHRASE), marked):
        phrase = line.indices(match)
        before, gap = line.before(phrase.start), line.between(floor, phrase.start).replace(" de _ ", " ")
        listed = last if _pattern("listed").fullmatch(gap) else None
        if match["name"] and listed and _names_them(listed, gap):
            floor = phrase.stop
        elif phrase[-1] not in taken and _is_of_travellers(match, line, listed, gap):
            is_along = _pattern("along").search(before) or (listed and listed.hosts) or _joins(line, phrase)
            who = _read(match, line, bool(is_along))
            if who.kind != "total" and _is_unclear(line, phrase, who, is_first=last is None):
                who = who._replace(is_guess=True)
            if before.endswith(" dont ") or (listed and listed.link == "among"):
                who = who._replace(link="among")
            elif _pattern("added").search(before):
                who = who._replace(link="besides")
            floor, last = phrase.stop, who
            yield phrase, who


def _is_unclear(line: WordLine, phrase: range, who: Travellers, is_first: bool) -> bool:
    """Do the children of "j'ai deux enfants" come, or I with a bare "ma femme"? How many are "avec nous"?"""
    if not who.hosts:
        is_bare = line.terms[phrase.start - 1].form in "_#," and line.terms[phrase.stop].form == "." and is_first
        return (is_bare and who.kind == "known" and who.number == 1) or (
            line.before(phrase.start, 2) == " je ai " and who.children > 0
        )
    return _joins(line, phrase) and " nous " in f" {line.after(phrase.stop, 4)}"


def _joins(line: WordLine, phrase: range) -> bool:
    after = line.after(phrase.stop)
    is_likewise = after.startswith("aussi ") and line.terms[phrase.start - 1].form == "pour"
    return not is_likewise and bool(_pattern("joining").match(after))


def _names_them(people: Travellers, gap: str) -> bool:
    """As in "mes deux enfants, Léo et Zoé"."""
    return people.kind == "known" and not people.name.startswith("@") and (gap == " " or people.number != 1)


def _is_of_travellers(match: re.Match[str], line: WordLine, listed: Travellers | None, gap: str) -> bool:
    phrase = line.indices(match)
    if match["name"]:
        return _travels(line, phrase, listed, gap)
    if match["pair"] and "@" in match[0]:
        return line.terms[phrase.stop].form not in ".,"  # Else it is a signature.
    if match["bare"] or match["stranger"]:  # Only as a whole item of a PARTY span
        span, before, after = line.terms[phrase.start].span, line.terms[phrase.start - 1], line.terms[phrase.stop]
        opens = before.span is not span or before.form in _ITEM_OPENERS
        closes = after.span is not span or after.form in _ITEM_CLOSERS
        is_firm = match[0].startswith(("la ", "le ")) and line.source[line.terms[phrase[-1]].start].isupper()
        return span is not None and span.label == "PARTY" and opens and closes and not is_firm
    span, after = line.terms[phrase[-1]].span, line.terms[phrase.stop]
    if match["lead"] and span and span.label == "WISH" and after.span is span:  # "pour 20 francs"
        return len(after.form) < 4 or after.form in ("avec", "sans", "direct")
    return any(line.terms[index].span for index in phrase)


def _travels(line: WordLine, name: range, listed: Travellers | None, gap: str) -> bool:
    before, after = line.before(name.start), line.after(name.stop)
    is_in_a_list = listed and listed.name.startswith("@") and after.startswith(("et ", ", "))
    if is_in_a_list or _joins(line, name) or (listed and (" et " in gap or " plus " in gap)):
        return True
    if _pattern("along").search(before):
        *_, purpose = None, *_pattern("purpose").finditer(line.before(name.start, 14))
        return not (purpose and purpose["meeting"])
    return bool(_pattern("booked_for").search(before) or _pattern("together").match(after))


def _read(match: re.Match[str], line: WordLine, is_along: bool) -> Travellers:
    hosts = int(is_along)
    if match["noun"]:
        return _group(match, line, is_along)
    if field := match["field"]:
        number = int(match["filled"])
        if field in _nouns(CHILDREN):
            return Travellers("counted", number, number)
        return Travellers("adults" if field in _nouns(ADULTS) else "total", number)
    if count := match["crowd"] or match["seats"] or match["total"] or match["bare"]:
        is_added = "ajout" in line.before(line.indices(match).start, 1)
        if match["seat"] == "personne" and (is_along or is_added or match["more"]):
            return Travellers("counted", _number(count), hosts=hosts or int(is_added))
        return Travellers("total", _number(count) or None, name=match["seat"] or "")
    if match["pair"]:
        return Travellers("known", 2, name="couple", hosts=hosts)
    if match["alone"]:
        return Travellers("total", 1, name="alone")
    if match["speaker"]:
        return Travellers("speaker", 1, name=match["speaker"][:3])
    if match["stranger"]:
        return Travellers("counted", _number(match["strangers"] or "1"), hosts=hosts, is_guess=True)
    if match["name"]:
        name = fold(line.source[slice(*line.offsets(line.indices(match, "name")))])
        return Travellers("known", 1, any(_minors(match["age"])) * 1, f"@{name}", hosts)
    return Travellers("total", None, name="crowd" if match["crowded"] else "")


def _group(match: re.Match[str], line: WordLine, is_along: bool) -> Travellers:
    noun, determiner = match["noun"].strip(), match["one"] or match["many"]
    number = _size_of(match, line)
    children = _children_in(match, line, number or 0, is_along)
    is_of_a_couple = determiner in ("notre", "nos", "leur", "leurs") and noun in _nouns(f"{CHILDREN} {OFFSPRING}")
    hosts = is_along * (2 if is_of_a_couple else 1)
    if determiner and determiner not in ("des", "plusieurs", "quelques"):
        # "Mon fils Léo" and "mon fils de 4 ans" may each have a brother.
        name = f"{noun} {match.start()}" if match["named"] or match["ages"] else noun
        return Travellers("known", number, children, name, hosts)
    return Travellers("adults" if noun in _nouns(ADULTS) and not is_along else "counted", number, children, noun, hosts)


def _size_of(match: re.Match[str], line: WordLine) -> int | None:
    noun, ages = match["noun"].strip(), _minors(match["ages"])
    if match["count"] or noun == "couple":
        return _number(match["count"] or "1") * (2 if noun == "couple" else 1)
    if match["one"]:
        return 1
    if noun in _nouns(f"{PAIRS} jumeau jumelle"):
        return 2
    if match["many"] or line.is_plural(line.indices(match, "noun")[-1]):
        return len(ages) if len(ages) > 1 and " a " not in match["ages"] else None
    return 1


def _children_in(match: re.Match[str], line: WordLine, number: int, is_along: bool) -> int:
    noun, minors, phrase = match["noun"].strip(), _minors(match["ages"]), line.indices(match)
    if minors:
        return sum(minors) if len(minors) == number else number * all(minors)
    if re.search("grande? |adulte|etudiant|majeur", match[0]):
        return 0
    is_brought = is_along or " moi " in f"{line.before(phrase.start, 6)}{line.after(phrase.stop, 2)}"
    return number * (noun in _nouns(CHILDREN) or (is_brought and noun in _nouns(OFFSPRING)))


def _number(count: str) -> int:
    return int(count) if count.isdigit() else 1


def _minors(ages: str | None) -> list[bool]:
    """For each age, whether it is a child's."""
    limit = _AGE_OF_MAJORITY + ("moins" in (ages or ""))
    return [bool(months) or int(age) < limit for age, months in re.findall(r"(\d+) (mois)?", ages or "")]
