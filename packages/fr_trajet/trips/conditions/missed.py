"""Find the parties and wishes that the tagger left out, so that a request is never booked without them."""

import re
from collections.abc import Iterator, Sequence

from ...text.folding import fold
from ...text.screening import WordScreen, between_spans
from ..marks import Marking
from .line import CONDITION_LABELS, WordLine, either, pattern
from .nouns import ADULTS, KIN, SEATS
from .phrases import PET

_KIN, _HEADS = either(KIN), either(f"enfant bebe ado etudiant {ADULTS} {SEATS}".replace(" grand", ""))
_BRAND = "(?:tgv(?: inoui)?|inoui|ouigo|ter|intercites)"
_AGE = r"(?: de \d+(?: et \d+)? (?:ans|mois))?"
_OWN = "mon|ma|mes|notre|nos|son|sa|ses"
_THING = rf"(?:(?:{_OWN}|une?|le|la|les|\d) )?(?:petit |gros )?(?:velo|{PET}|fauteuil)"
_OURS = rf"(?:{_OWN}|\d|une?) (?:\d )?{_KIN}{_AGE}"
_ENDS = "(?= (?:[,._#]|de _|en |svp|stp|si |pour |avec |et |sans |pas ))"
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
    |(?:(?:nombre|nb) de )?{_HEADS} : \d+
    |(?:avec|accompagnee? de) (?:{_OURS}|{_THING})(?: (?:,|et) (?:{_OURS}|{_THING})){{0,8}}
    |(?:mes|nos) (?:\d )?{_KIN}(?= (?:partent|viennent|vont|arrivent|veulent|doivent|voudraient|souhaitent) )
    |{_THING}(?: @)? et moi|{_OURS}(?: de _)? et moi|moi (?:et|plus) {_OURS}|(?<=@ )et moi
    |pour (?:mon|ma|mes) {_KIN}{_AGE}(?: et moi)?
    |(?:emmene|emmener|emmenons|embarquer|sans) {_THING}|en fauteuil|fauteuil roulant
    |(?:(?<=pars )|(?<=voyage )|(?<=serai )|(?<=tout )|(?<=toute ))seul|en famille
    |(?:carte|abonnement) (?:avantage|jeune|senior|liberte|max|week end|de reduction|famille nombreuse)
    |tgv ?max|max (?:jeune|senior|actif)
    |(?:(?<=va )|(?<=part )|(?<=voyage )|(?<=partons )|(?<=voyageons ))a [2-9]{_ENDS}
    |{_BESIDE}(?:velo|chien|chat|pmr|ufr){_ALONE}"""
_WISH = rf"""direct(?! de (?!_))|sans (?:changement|(?:avoir a |devoir |que je aie a )?changer)|pas de changement
    |{_BESIDE}(?:car|bus|ferry|avion|vol|bateau|nuit|de nuit|de jour|premier|second){_ALONE}|de une traite
    |(?:max )?(?:\d|une?) (?:seul )?changement(?: max| au plus)|max (?:\d|une?) changement
    |en (?:premier|second)(?: classe|{_ENDS})|(?:premier|second) classe|classe : (?:\d|premier|second)
    |aller (?:et |/ )?retour|aller simple|{_BRAND}|(?:premier|dernier) (?:train|depart|{_BRAND})
    |(?:(?<=train )|(?<=voyager ))de nuit|couchette|(?:le|la|au|les) (?:moins cher|plus rapide)|pas cher
    |meilleur (?:prix|tarif)|en (?:train|car|bus|autocar|avion|voiture|taxi|covoiturage|bateau|ferry)
    |pas de (?:car|bus)|(?<=un )(?:vol|bus|car|ferry|taxi|covoiturage)(?= [_#]| (?:de|pour|entre|vers) _)
    |(?<=ou un )train|le plus (?:tot|tard) possible
    |cote (?:fenetre|couloir)|sens de la marche|(?:moins de|max|budget(?: de| max)?) \d+ euro|\d+ euro max"""
_PHRASES = rf"(?<!\S)(?:(?:{_IDLE}) |(?P<PARTY>(?:{_PARTY}) )|(?P<WISH>(?:{_WISH}) ))"
_OTHER_MEANS = ("en voiture", "en taxi", "en avion", "en bus", "en bateau")
# Every phrase above holds a digit, or a word that starts like one of these.
_HINT = re.compile(
    r"\d|\b(?:deux|trois|quatre|cinq|six|sept|huit|neuf|dix|[od]\w+ze|quinze|seize|vingt|trente|adulte|enfant|bebe"
    r"|personne|avec|avc|accompagn|moi\b|mon\b|ma\b|mes\b|emmen|embarq|sans|fauteuil|seul|famille|carte|abonnement"
    r"|max|direct|changement|corresp|escale|premiere?|seconde?|deuxieme|derni|classe|retour|simple|a r$|ar$|tgv|inoui"
    r"|velo|chien|chat|pmr|ufr|avion|bateau|jour$|traite|possible|nos$"
    r"|ouigo|ter$|intercit|nuit|couchette|cher|rapide|meilleur|voiture|autocar|car$|bus|vol$|ferry|taxi|covoit|cote|marche|euro)"
)
_TELLING_LABELS = frozenset({"PER", *CONDITION_LABELS})
_may_hint = WordScreen(lambda word: bool(_HINT.search(fold(word))))


def may_hold_conditions(text: str, marks: Sequence[Marking]) -> bool:
    """A quick look at the words between the spans, which spares most sentences the grammar."""
    if not _TELLING_LABELS.isdisjoint([mark.label for mark in marks]):
        return True
    rest = between_spans(text, marks)
    return "en train" in rest.lower() or _may_hint(rest)


def missed_phrases(line: WordLine) -> Iterator[tuple[range, str]]:
    """The unmistakable phrases, each with its label. Beside a train, "en taxi" is the way to or from the station."""
    is_by_train = " train " in line.text or " gare " in line.text
    for match in pattern(_PHRASES).finditer(line.text):
        if match.lastgroup and not (is_by_train and match[0].startswith(_OTHER_MEANS)):
            yield line.indices(match), match.lastgroup
