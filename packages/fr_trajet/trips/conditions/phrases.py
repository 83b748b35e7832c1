"""The phrases that name a card, a belonging or a wish. They are written as `WordLine` spells them."""

import re
from functools import cache
from typing import Any, NamedTuple

from ...text.patterns import either, pattern
from .statements import Stance, Topic


class Formula(NamedTuple):
    topic: Topic | None
    """None for words that look like a condition and are none."""
    value: Any
    pattern: str
    stance: Stance | None = None
    """Given when the words hold their own negation, as "sans changement" does."""


# Values that stand for the number in the phrase, and for one less.
AT_MOST, FEWER_THAN = "at most", "fewer than"
COACH = either("car bus autocar autobus flixbus blablabus ouibus blablacar-bus")
PET = either("""chien chienne chiot chat chatte chaton animal animaux furet lapin lapine hamster perroquet oiseau
    oiseaux toutou labrador caniche chihuahua yorkshire teckel bouledogue berger golden husky beagle cocker bichon
    epagneul malinois carlin border-collie jack-russell cochon-de-inde tortue minou matou canari perruche rat souris
    chinchilla clebs clebard cabot""")

_ANY = "(?:peu importe|ne importe|que importe|pas de preference (?:de|pour|sur))(?: (?:le|la|les|quel|quelle|de))?"
_CARD = "(?:carte|abonnement|abonne|abonnee|abo|pass|passe(?= navigo)|forfait)"
_OUR_CARD = f"(?:{_CARD}|tarif)(?: de reduction| sncf)?"
_RIDE = either("train tgv ter ouigo inoui intercites bus car vol avion depart direct ferry bateau trajet horaire")
_COUNT = r"(?:\d|une?)(?: seul)?"
_AT_MOST = either("max au-plus au-max tout-au-plus pas-plus pas-davantage grand-max seulement au-pire a-la-rigueur")
_ONLY = either("seulement uniquement exclusivement obligatoirement imperativement")
_NOT_THERE = "(?! (?:de train )?(?:a|au|sur|par) _)"
_PRICE = "(?:prix|tarif|cout|budget)"

_LOOKALIKES = (
    "(?:premier|second|dernier) (?:semaine|quinzaine|fois|partie|moitie|jour|week end|minute|essai)",
    f"(?:{_COUNT} )?(?:changement|changer)(?: de train)?(?= (?:a|au|sur|par) _)",
    "carte (?:bleue|bancaire|de credit|de identite)|en train de(?! nuit| jour| [_#])|(?<=le )second(?! classe| train)",
    # A connection to look up: "une correspondance de Metz à Lyon"
    "(?<!avec )(?<!max )(?<!que )(?<!de )une changement(?= (?:de|depuis) _)",
    # A reason: "en TER, c'est moins cher"
    "(?<!quand )(?<!ou )(?<!que )(?<!si )c est (?:bien |beaucoup )?(?:moins (?:cher|long)"
    "|plus (?:rapide|court|economique))",
    r"(?:travaill|boss|gard)\w+ (?:de nuit|la nuit|chez \w+)",
    r"(?:match|appel\w*|joindre|contacter|suivre|voir) en direct",
    "(?:hotel|appart|appartement|logement|studio|chambre|resto|restaurant|location) (?:pas |moins )cher",
    "(?:(?:fille|fils) est|entre|rentree) en (?:premier|second)(?! classe)",
    "(?:soyons|etre|serai|reponse|question|demande) (?:tres )?(?:direct|rapide)(?= [,.:]| svp| stp)",
    "(?:je suis|on est|nous sommes) (?:assez |tres )?flexible|sans (?:plus attendre|tarder|faute)",
    # Another journey: "j'ai un vol à Roissy"
    "(?:ai|avons|a) (?:un|mon|notre) (?:vol|avion|bateau|ferry)(?= a | #| en )",
    r"une second(?= [,.])|prochain|(?:rate|loupe|manque|vole) (?:mon|notre|le) (?:dernier |premier )?\w+",
)
# They hold a word of another formula, and no field holds them.
_UNREAD = (
    r"(?:a|en|par) velo(?! dans)|(?:voiture|wagon) (?:\d+|bar|calme|silence|restaurant)(?: place \d+)?",
    r"(?:premier|dernier|second) (?:etage|voiture|wagon|rang|niveau)|\d a (?:plus )?(?:premier|second)",
    rf"(?:{_COUNT} )?changement (?:de(?! [_#]| train| gare max)|pas trop|courte?|longue|assez|large|rapide|trop)",
    r"(?<!\d )(?:tarif|reduction) (?:de )?(?:etudiant|senior|jeune|enfant|groupe|famille|militaire|apprenti)",
    "(?:espace|coin) famille|besoin de (?:une? )?(?:accompagnat\\w+|aide)",
    "(?:sans|pas) trop de changement|(?:moins|minimum|peu) de changement(?: possible)?|sans changer de gare",
    "(?:plus|moins) (?:tot|tard)(?! possible)(?<!le plus tot)(?<!le plus tard)(?<!au plus tot)|nuit (?:de|a|sur) \\S+",
    r"avant dernier(?: train)?|(?:second|troisieme) train",
    r"(?:taxi|vtc|voiture|bus)(?: de location)? (?:a le arrivee|sur place|a la gare|en arrivant)",
    "(?:une|\\d+) nuit|compartiment (?:dame|femme)|place seul|en duo cote",
)
_WAIVED: dict[Topic, str] = {
    "travel_class": f"{_ANY} classe|classe (?:indifferente|au choix)|toute classe",
    "max_changes": rf"""{_ANY}(?: nombre de)? changement
        |quitte a (?:changer|(?:avoir|faire) (?:des|{_COUNT}) changement)
        |meme si? (?:il faut|je dois|on doit) changer|(?:meme avec|tant pis pour) (?:des|les|une?) changement
        |avec (?:ou sans |des )?changement
        |(?<!\d )(?<!une )(?<!un )changement (?:ok|possible|(?:accepte|tolere|autorise)e?s?)""",
    "brand": f"{_ANY} (?:type de )?(?:train|compagnie|transporteur)",
    "pick": f"{_ANY} (?:prix|tarif|duree)",
    "mode": f"{_ANY} (?:moyen|mode)(?: de transport)?",
}

# At any word, the first that fits is taken.
FORMULAS = (
    *(Formula(None, None, words) for words in _LOOKALIKES),
    *(Formula("unread", None, words) for words in _UNREAD),
    *(Formula(topic, None, words, "waived") for topic, words in _WAIVED.items()),
    Formula(
        "cards",
        "max",
        rf"(?:{_OUR_CARD} )?(?:tgv ?max(?: jeune)?|max (?:jeune|senior|actif(?: plus)?))|{_OUR_CARD} max(?! \d)",
    ),
    Formula("cards", "liberte", f"(?:{_OUR_CARD} )?liberte"),
    Formula(
        "cards",
        "avantage",
        f"""(?:{_OUR_CARD} )?avantage(?: (?:jeune|senior|adulte|famille|week end|weekend))?
        |carte (?:de reduction )?(?:jeune|senior(?: plus)?|week end|weekend|we|12 2[57]|enfant plus|vermeil)""",
    ),
    Formula(
        "cards",
        "other",
        f"""{_CARD}(?: de| du)?(?: famille nombreuse| grand voyageur| mobilite inclusion
        |(?: (?!(?:et|ou|avec|pour|en|sans|pas|a|au|ne|est|plus|velo|chien|mais) )[a-z]+){{1,2}})?
        |navigo|interrail|eurail|(?:reduction )?famille nombreuse""",
    ),
    Formula("brings", "bike", "velo(?: (?:electrique|pliant|pliable|cargo|de \\w+|(?:non )?demonte|sous housse))?"),
    Formula(
        "brings",
        "pet",
        rf"""{PET}(?: (?:@|de compagnie|guide|de aveugle|de assistance|allemand|australien|nain|retriever|domestique
        |de (?:(?:moins|plus) de )?\d+ (?:kg|kilos?|ans|mois)|(?:en|dans (?:sa|son|une?)) (?:cage|caisse|panier|sac)
        (?: de transport)?|en laisse))*""",
    ),
    Formula(
        "brings",
        "wheelchair",
        "fauteuil(?: roulant)?(?: electrique| manuel| pliant)?|chaise roulante|ufr|pmr",
    ),
    Formula(
        "max_changes",
        0,
        rf"""(?:sans|aucune?|0|pas|ni|evit\w+(?: les| toute?)?)(?: aucune?| le moindre| la moindre| de)?[ ]
        (?:changement{_NOT_THERE}(?! trop)|rupture de charge|transbordement)
        |(?:sans|pas|evit\w+|deteste|horreur|refuse) (?:(?:que|je|on|aie|ait|a|avoir|devoir|doive|de|envie
        |besoin) ){{0,4}}
        changer?{_NOT_THERE}(?! plus)(?: de train)?|ne change pas(?: de train)?""",
        "wanted",
    ),
    Formula(
        "max_changes",
        0,
        "direct|directement|en une (?:seul )?fois|(?:en|de) une (?:seul )?traite|un seul (?:et meme )?train|non stop",
    ),
    Formula("max_changes", FEWER_THAN, f"moins de {_COUNT} changement", "wanted"),
    Formula(
        "max_changes",
        AT_MOST,
        rf"""(?:(?:{_AT_MOST}|jusqu a)(?: de)? )?(?:{_COUNT} ou )?{_COUNT} changement(?: (?:, )?{_AT_MOST})?
        |(?:sans |pas )?(?:changer|changeant) (?:que |plus de )?{_COUNT} fois(?: {_AT_MOST})?
        |changement (?:max )?: \d""",
        "wanted",
    ),
    Formula(
        "pick",
        "cheapest",
        f"""(?:pas (?:trop )?|moins |ne coute pas (?:trop )?)(?:cher|couteux|couteuse|onereux|onereuse)
        |(?:meilleur|meilleure|petit|plus bas|plus petit|bas|moindre|mini|premier) {_PRICE}|a moindres? frais
        |{_PRICE} (?:le |les )?(?:plus (?:bas|avantageux|interessant|petit)|moins eleve|mini|minimum|serre)
        |(?:payer|depenser|coute|coutera) le (?:moins|minimum)|(?:plus )?(?:economique|abordable|avantageux)|plus eco
        |(?:bon|meilleur) marche|low cost|sans (?:(?:me|se|nous) ruiner|trop (?:depenser|payer))""",
    ),
    Formula(
        "pick",
        "fastest",
        """(?:plus )?rapide|plus (?:court|courte|vite|rapidement)|moins (?:long|longue|longtemps|de temps)
        |(?:arriver|aller) (?:tres )?(?:vite|rapidement)|minimum de temps
        |temps de trajet (?:le plus court|mini|minimum)""",
    ),
    Formula(
        "pick",
        "first",
        f"""(?<!en )premier(?= {_RIDE} | du matin| de la journee| dispo)|(?:(?<=le )|(?<=tout ))premier(?! classe)
        |plus (?:tot|matinal)|premier heure""",
    ),
    Formula("pick", "last", "dernier|ultime|plus (?:tard|tardif)"),
    Formula(
        "travel_class",
        1,
        """(?:business )?premier(?: classe)?|1 classe|classe (?:: )?(?:1|premier|affaire|business)|first(?: classe)?
        |business|(?<=en )1(?= [,._#])""",
    ),
    Formula(
        "travel_class",
        2,
        "second(?: classe)?|2 classe|classe (?:: )?(?:2|second|eco|economique|standard)|eco",
    ),
    Formula(
        "night",
        True,
        """(?:en train |intercites )?(?:de nuit|couchette)|nocturne|(?:wagon|voiture) lit|nightjet|nuit
        |(?:dormir|passer la nuit) (?:dans le train|a bord)|en dormant""",
    ),
    Formula(
        "round_trip",
        True,
        """aller (?:simple|sec|seul|seulement|uniquement)|(?:juste|que|seulement|uniquement) (?:le |un )?aller
        (?! retour| et)|(?:sans|pas de|pas besoin d[eu]) (?:le |billet (?:de )?)?retour""",
        "refused",
    ),
    Formula(
        "round_trip",
        True,
        "aller (?:et |/ |plus )?(?:le |un )?retour|aller et (?:en )?revenir|retour(?: ouvert| libre)?|(?<=les )2 sens"
        "|et (?:je reviens|on revient|nous revenons|revenir)(?= [,.])",
    ),
    Formula("brand", "inoui", "(?:tgv )?inoui"),
    Formula("brand", "ouigo", "(?:tgv )?(?:ouigo|oui go)"),
    Formula("brand", "tgv", "tgv|(?:a )?grande vitesse"),
    Formula("brand", "ter", "ter|regional|regionaux"),
    Formula("brand", "intercites", "intercites|inter cites?|corail"),
    Formula("brand", "coach", f"{COACH} {_ONLY}|(?:{_ONLY}|que) (?:(?:en|le|les|des|du) )?{COACH}"),
    Formula("mode", "coach", f"{COACH}(?: de substitution| de remplacement| ter| macron)?"),
    Formula("mode", "plane", r"avion|vol|voler|envol\w+|voie aerienne|airs"),
    Formula(
        "mode",
        "car",
        either("voiture taxi vtc uber covoiturage covoit covoiturer blablacar auto bagnole caisse par-la-route"),
    ),
    Formula("mode", "boat", either("bateau ferry ferries traversee navire par-la-mer navette-maritime voie-maritime")),
    Formula(
        "mode",
        "train",
        f"""(?:en|par le|que le|que du|100 %|prefere le|plutot le|:) train(?! (?:de nuit|couchette|regional|a grande
        |de #))|train {_ONLY}|rail|voie ferree|chemin de fer|train(?= ou | plutot )
        |(?:(?<=ou un )|(?<=ou le )|(?<=ou ))train""",
    ),
)


@cache
def formulas() -> re.Pattern[str]:
    return pattern(rf"(?<!\S)(?:{'|'.join(f'(?:{formula.pattern}) ()' for formula in FORMULAS)})")
