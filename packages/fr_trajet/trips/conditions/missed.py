"""Find the parties and wishes that the tagger left out, so that a request is never booked without them."""

import re
from collections.abc import Iterator, Sequence

from ...text.patterns import either, pattern
from ..marks import Marking
from .idle import is_incidental
from .line import WordLine
from .news import is_news
from .nouns import ADULTS, KIN, SEATS
from .people import JOINS
from .phrases import FORMULAS, PET, formulas
from .stances import stance_of

_KIN, _HEADS = either(KIN), either(f"enfant bebe ado etudiant {ADULTS} {SEATS}".replace(" grand", ""))
_BRAND = "(?:tgv(?: inoui)?|inoui|ouigo|ter|intercites)"
_AGE = r"(?: de \d+(?: et \d+)? (?:ans|mois))?"
_OWN = "mon|ma|mes|notre|nos|son|sa|ses"
_THING = rf"(?:(?:{_OWN}|une?|le|la|les|\d) )?(?:petit |gros )?(?:velo|{PET}|fauteuil)"
_OURS = rf"(?:{_OWN}|\d|une?) (?:\d )?{_KIN}{_AGE}"
_ENDS = "(?= (?:[,._#]|de _|en |svp|stp|si |pour |avec |et |sans |pas |quoi |hein |euh ))"
_GOES_ON = "(?= (?:bien|cette fois|evidemment|de preference|car|comme|parce|puisque|merci|s il|mais|donc|obligatoire) )"
_TRAVELS = r"""(?:(?:part|vien|arriv|voyag|rentr|descend|prend|prenn|atterri|doi|veu|voudr|souhait|aimer|ir[ao])\w*
    |(?:va|vont)(?! bien)|se rend\w*)[ ](?=(?:[^ ,.]+ ){0,8}[_#]|[,.]|le train)
    (?!(?:\S+ ){1,12}je (?:dois|vais|pars|veux) )"""
# In a terse request, a lone word next to the places or the date
_BESIDE, _ALONE = "(?<=[_#] )", "(?= (?:# )?[,.])"
# Words about something else: another day's train, or the people and things at the far end.
_IDLE = rf"""(?:mon|notre|son|votre|ce|cet|(?:rate|loupe|manque|pris|dans|apres|descends? (?:de|du))(?: le| un)?)
    (?: dernier| premier)? (?:{_BRAND}|train|aller retour|aller simple|vol|direct)(?: direct| de nuit)?
    |(?:voir|garder|chercher|rejoindre|retrouver|ai|a|avons|chez|de) (?:mes |nos |les )?\d+ (?:enfant|bebe|ado|personne)
    |(?:hotel|table|chambre|gite|restaurant|salle) pour \d+(?: personne)?
    |(?:rendez vous|rdv|reunion|entretien|dejeuner?|diner?|vu|convenu|parle|discute|vacances|noel|week end)
        (?: [^ ,.]+){{0,4}}? avec {_OURS}
    |(?:merci|cadeau) pour {_OURS}|(?:ligne|numero|tel|telephone|contact) direct|en train de(?! nuit| [_#])
    |en direct de|(?:en )?(?:premier|second) (?:semaine|quinzaine|partie|moitie|fois|annee|position|ligne|lieu|temps)
    |(?:arrive|arrivee|arriverai|atterris|atterrit|venu|venue|continue|continuons|finis|ferai|ferons|emmene|ramene)
        (?: [^ ,.]+){{0,4}}? en (?:avion|voiture|taxi|bateau|bus)"""
_PARTY = rf"""(?!1 billet|1 place|1 ticket)(?:\d+|une?(?= adulte| (?:enfant|bebe)(?! [a-z]{{4}})| personne [,._#]))
        [ ]{_HEADS}(?: {_HEADS})?{_AGE}
    |(?:on (?:ne )?(?:est|sera)|nous (?:ne )?(?:sommes|serons))[ ]
        (?:(?:en tout|en fait|donc|finalement|que|plus que) )?\d+(?! h )
    |pour (?:nous )?[1-9]{_ENDS}|(?:groupe|famille) de \d+
    |(?:ils|elles) (?:sont|seront) \d+(?= a \w+[eiu]re? )|avec (?:mme|mr)(?= [,.#]| de _)
    |(?:(?:nombre|nb) de )?{_HEADS} : \d+
    |(?:avec|accompagnee? de) (?:{_OURS}|{_THING})(?: (?:,|et) (?:{_OURS}|{_THING})){{0,8}}
    |(?:{_OURS}|les {_KIN})(?=(?: @)? (?!aussi ){JOINS})
    |{_OURS}(?: (?:,|et) {_OURS}){{1,8}}(?= {_TRAVELS})
    |(?:(?:mes|nos) (?:\d )?{_KIN}{_AGE}|(?:mon|ma|notre) (?:{_KIN} de \d+ ans|ado|enfant))(?= {_TRAVELS})
    |(?:(?<=envoyer )|(?<=envoie )|(?<=emmene )|(?<=emmener )|(?<=accompagne )|(?<=accompagner )){_OURS}
    |(?:(?<=ons )|(?<=part )|(?<=va )|(?<=ent ))(?:tous|toutes) les [2-9]{_ENDS}
    |(?:entre |de )?\d+ (?:a|ou|et) \d+ {_HEADS}|a \d ou (?:a )?\d{_ENDS}
    |(?:(?<=est )|(?<=sera )|(?<=sommes )|(?<=serons )|(?<=pour ))(?:une \w+[zt]aine(?! de (?:jour|euro))
    |plusieurs(?! [a-z]{{4}})|nombreux)
    |{_THING}(?: @)? et moi|{_OURS}(?: de _)? et moi|moi (?:et|plus) {_OURS}|(?<=@ )et moi|(?:lui|elle) et moi
    |pour (?:mon|ma|mes) {_KIN}{_AGE}(?: et moi)?
    |(?:emmene|emmener|emmenons|embarquer|sans) {_THING}|en fauteuil|fauteuil roulant
    |(?:(?<=pars )|(?<=voyage )|(?<=serai )|(?<=tout )|(?<=toute ))seul|en famille
    |(?:carte|abonnement) (?:avantage|jeune|senior|liberte|max|week end|de reduction|famille nombreuse)
    |interrail|eurail|compos\w+ de \d+ {_HEADS}|tgv ?max|max (?:jeune|senior|actif)
    |(?:(?<=va )|(?<=part )|(?<=voyage )|(?<=partons )|(?<=voyageons ))a [2-9]{_ENDS}
    |{_BESIDE}(?:velo|chien|chat|pmr|ufr){_ALONE}"""
_WISH = rf"""direct(?! de (?!_))|sans (?:changement|(?:avoir a |devoir |que je aie a )?changer)|pas de changement
    |{_BESIDE}(?:car|bus|ferry|avion|vol|bateau|nuit|de nuit|de jour|premier|second){_ALONE}|de une traite
    |(?:max )?(?:\d|une?) (?:seul )?changement(?: max| au plus)|max (?:\d|une?) changement
    |en (?:premier|second)(?: classe|{_ENDS}|{_GOES_ON})
    |(?:premier|second) classe|classe : (?:\d|premier|second)
    |(?<=la )(?:premier|second)(?= suffi| convien| ira | me (?:va|ira|suffi|convien))
    |(?:(?<=impose la )|(?<=droit a la )|(?<=prefere la )|(?<=que la )|(?<=autorise la ))(?:premier|second)(?= [,.])
    |aller (?:et |/ )?retour|aller simple|{_BRAND}|(?:premier|dernier) (?:train|depart|{_BRAND})
    |(?<=train )regiona\w+|train (?:uniquement|seulement|exclusivement)
    |(?:(?<=train )|(?<=trajet ))de nuit|couchette|(?:le|la|au|les) (?:moins cher|plus rapide)|pas cher
    |meilleur (?:prix|tarif)|coute(?:ra)? le moins
    |en (?:train|car|bus|autocar|avion|voiture|taxi|covoiturage|bateau|ferry)
    |par (?:le )?(?:car|autocar|avion|bateau|ferry)(?= [,._#]| (?:de|depuis|pour) _)
    |pas de (?:car|bus)|(?<=un )(?:vol|bus|car|ferry|taxi|covoiturage)(?= [_#]| (?:de|pour|entre|vers) _)
    |(?<=le )(?:tout )?(?:premier|dernier)(?= qui | _ _| pour (?:_|rentrer|aller) | de _| du (?:matin|soir)| vers _
    | de la (?:journee|matinee|soiree)| #(?! [,.] _))
    |(?<=[_#] (?:au|le) )plus vite(?! possible)|(?<=va le )plus vite|(?<=aller )directement
    |(?:roul|voyag)\w+ (?:de|la) nuit|(?:et|avec(?: le| un)?) retour(?= [,.])
    |envol\w+|par (?:la route|la mer|les airs|voie (?:aerienne|maritime|ferree))
    |en (?:covoit|blablacar|flixbus|uber|vtc)
    |(?<=ou un )train|le plus (?:tot|tard) possible
    |cote (?:fenetre|couloir)|sens de la marche|(?:moins de|max|budget(?: de| max)?) \d+ euro|\d+ euro max"""
_PHRASES = rf"(?<!\S)(?:(?:{_IDLE}) |(?P<PARTY>(?:{_PARTY}) )|(?P<WISH>(?:{_WISH}) ))"
_ON_BOARD = r""" (?:[#_] \S+ [.,#]|(?:ai|avons|on a|avec|pren\w+|[ae]m+en\w+|emport\w+|embarq\w+|transport\w+|mettre
    |place|bord|accept\w+|admis|autoris\w+|voyag\w+|vien\w+|accompagn\w+|sui[tv]\w*|reste\w*|sans|pas|plus))[ ]"""
_OTHER_MEANS = ("en voiture", "en taxi", "en avion", "en bus", "en bateau")
# The formulas that mean something else more often than not, unless a span or a phrase above vouches for them.
_AMBIGUOUS = r"""(?:premier|second|dernier|ultime|(?:plus )?(?:rapide|tot|tard|court|courte|vite|rapidement|avantageux)
    |directement|direct|nuit|nocturne|retour|business|first|eco|economique|liberte|avantage.*|regional|regionaux|corail
    |(?:carte|abonnee?|abonnement|abo|passe?|forfait)(?: .*)?
    |aller seul|que le aller|berger|golden|souris|rat|premier heure|en une fois|en dormant|1|une? changement)[ ]"""
_OPENS_DATE = re.compile(
    r"((?:en )?(?:1 ?[eè]?re|2 ?n?de|premi[eè]re|seconde)(?=,? (?:\d|le |ce |demain|\w+di\b|dimanche))"
    r"|le (?:tout )?(?:premier|dernier)(?= d(?:u|e la) (?:matin|soir|journ))),? ",
    re.IGNORECASE,
)
_ENDS_DATE = re.compile(
    r" (\d\d? ?(?:pers\w*|pax|ad\w*|enf(?:ants?)?)|[12] ?(?:[eè]re|nde)|(?:v[ée]lo|chien|bagag+e)s?|navigo|business)$",
    re.IGNORECASE,
)


def missed_phrases(line: WordLine, loose: Sequence[int], is_request: bool) -> Iterator[tuple[range, str]]:
    """The unmistakable phrases in the sentences of the `loose` terms, each with its label."""
    idle: set[int] = set()
    is_by_train = " train " in line.text or " gare " in line.text  # "En taxi" is then the way to the station.
    for match in line.find(pattern(_PHRASES), loose):
        phrase = line.indices(match)
        if not match.lastgroup or (match.lastgroup == "PARTY" and is_news(line, phrase)):
            idle.update(phrase)
        elif not (is_by_train and match[0].startswith(_OTHER_MEANS)):
            yield phrase, match.lastgroup
    for match in line.find(formulas(), loose) if is_request else ():
        phrase = line.indices(match)
        topic, value, *_ = FORMULAS[(match.lastindex or 0) - 1]
        is_telling = topic not in (None, "unread", "mode") or (value == "coach" and _refuses_coaches(line, phrase))
        is_clear = is_telling and phrase.start not in idle
        if is_clear and not pattern(_AMBIGUOUS).fullmatch(match[0]):
            is_carried = topic != "brings" or "fauteuil" in match[0] or _is_carried(line, phrase)
            if is_carried and not is_incidental(line, phrase):
                yield phrase, "WISH"


def _refuses_coaches(line: WordLine, phrase: range) -> bool:
    """Unlike other talk of transport, that bears on the trains. In "je ne conduis pas car…" there is no coach."""
    is_a_noun = line.words(phrase) != "car " or line.is_plural(phrase.start)
    return is_a_noun and stance_of(line, phrase, 0)[0] == "refused"


def _is_carried(line: WordLine, phrase: range) -> bool:
    """Whether a word nearby puts the bike or the pet on board. Without one, it is only `unread`."""
    return bool(pattern(_ON_BOARD).search(line.before(min(phrase.stop + 4, len(line.terms)), len(phrase) + 8)))


def out_of_dates(text: str, marks: Sequence[Marking]) -> Sequence[Marking]:
    """Give a condition its own span where the tagger took it into a date: "2nde 12 mars", "jeudi 3pers"."""
    for index, mark in enumerate(marks):
        if mark.label != "DATE":
            continue
        if found := _OPENS_DATE.match(text, mark.start, mark.end):
            parted = Marking(*found.span(1), "WISH"), mark._replace(start=found.end())
        elif found := _ENDS_DATE.search(text, mark.start, mark.end):
            parted = mark._replace(end=found.start()), Marking(*found.span(1), "PARTY")
        else:
            continue
        return [*marks[:index], *parted, *marks[index + 1 :]]
    return marks
