"""The words about the conversation itself, which have no label. Patterns match folded words, each ending in a space."""

import re
from functools import cache, lru_cache

from ...text.french import RETURN_WORDS


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def _any(words: str) -> str:
    """A pattern for any of these phrases, longest first."""
    return f"(?:{'|'.join(sorted((' '.join(each.split()) for each in words.split(',')), key=len, reverse=True))})"


def compiled(source: str) -> re.Pattern[str]:
    """Line breaks and the indentation after them are only layout."""
    return re.compile(re.sub(r"\n *", "", source))


SPELLINGS = {
    "+": "plus", "👍": "ok", "👌": "ok", "pr": "pour", "pa": "pas", "g": "j ai", "ya": "y a", "ta": "t as", "ds": "dans",
    "tt": "tout", "mrc": "merci", "bjr": "bonjour", "slt": "salut", "dsl": "desole", "bcp": "beaucoup", "pk": "pourquoi",
    "jveux": "je veux", "jpars": "je pars", "jsuis": "je suis", "chui": "je suis", "chuis": "je suis", "jvais": "je vais",
    "jprends": "je prends", "cest": "c est", "enfait": "en fait", "dacc": "ok", "dac": "ok", "daccord": "ok",
    "plustard": "plus tard", "pcq": "parce que", "ke": "que", "jusqua": "jusqu a", "stp": "svp", "please": "svp",
}  # fmt: skip
OFTEN_MISTYPED = tuple(
    _set("""suivant precedent finalement deuxieme troisieme quatrieme premier dernier annule retour plutot remplace
    arrivee destination parfait recommence inverse prefere bonjour beaucoup supprime""")
)

ARTICLES = _set("le la les l")
NEGATIONS = _set("pas sans jamais rien ni aucun aucune impossible sauf trop plus moins hors")
"""Left unread, each of these may turn the sense of its clause around."""
_FILLERS = ARTICLES | _set("""a au aux de d du des depuis vers pour par via jusqu jusque en et ou puis avec sur dans ne n que
    qu qui quoi quel quelle quels quelles lequel laquelle je j me m moi tu t te on nous vous il elle ils y se s c ce cet cette
    ces ca cela ci celui celle ceux celles un une mon ma mes notre nos votre vos suis es est sommes etes sont sera serai
    serais serait serons serions soit sois soyons etre ai as avons avez ont aurai aurais aurait aurons auriez avoir si
    mais alors donc sinon parce puisque aussi egalement encore meme tout tous toute toutes tres bien bon juste seulement
    uniquement que surtout vraiment absolument quand comme plutot peu mieux possible moyen idealement idealeme preference
    euh heu hum hmm ah oh eh he ben bah beh bref tiens zut mince oups attends attendez ensuite ici svp question cote niveau
    train trains billet billets trajet trajets voyage voyages gare ville sncf option options proposition propositions
    solution choix horaires liste resultat resultats position affiche affiches propose proposes truc chose quelque
    lui fois cas final tant pis sur direction partance provenance reservation demande recherche dispo disponible
    disponibles existe besoin envie intention chez pile precisement""")
_VERB = r"(?:e|es|ez|er|ons|ais|ait|erai|erais|erait|erons|erions|ant)"
WANTS = compiled(
    rf"""veu[xt]|voul(?:ons|ais|oir)|voudr\w+|faut|faudrai?t?|doi[st]|devr?\w*(?:ons|ai|ais)|(?:aim|souhait|prefer|desir){_VERB}
    |besoin|peu[xt]|pou(?:vez|vons|voir|rr\w+)"""
)
TRAVELS = compiled(
    rf"""par(?:s|t|te|tons|tir|tant|tais|tirai|tirais|tirons|tirions)|aller|vais|va|allons|ir(?:ai|ais|ait|a|ons|ions)|aille
    |(?:arriv|voyag|quitt|pass|mont|embarqu){_VERB}|rend(?:s|re|ons)|descend\w*|rejoi\w+|habite|habitons|vis|viens|venir
    |depart|arrivee|destination|sois|train|billet|trajet"""
)
SETS = compiled(
    rf"""met(?:s|tez|tre|tons)?|dis(?:ons)?|dites|fai(?:s|tes|re|sons)|essa[iy]\w+|pren\w+|choisi\w*|vo(?:ir|yons)
    |(?:regard|cherch|trouv|montr|donn|affich|propos|reserv|ajout|rajout|not|gard|tent|vis|compt|prevo[iy]|arrang|opt){_VERB}
    |convien\w+|prevoi[rs]"""
)
_FILLING = re.compile("|".join(each.pattern for each in (WANTS, TRAVELS, SETS)))


@lru_cache(4096)
def is_filler(form: str) -> bool:
    """Whether the word may stand around a name or a time, and change at most its role."""
    return form in _FILLERS or (len(form) < 16 and bool(_FILLING.fullmatch(form)))


RANKS = {
    form: index
    for index, forms in [
        (0, "1er 1ere 1re 1e premier premiere"),
        (1, "2e 2eme 2em 2ieme 2nd 2nde deuxieme second seconde"),
        (2, "3e 3eme 3em 3ieme troisieme"),
        (3, "4e 4eme 4ieme quatrieme"),
        (4, "5e 5eme 5ieme cinquieme"),
        (5, "6e 6eme sixieme"),
        (6, "7e 7eme septieme"),
        (7, "8e 8eme huitieme"),
        (-1, "dernier derniere"),
    ]
    for form in forms.split()
}
COUNTS = {"un": 1, "une": 1, "deux": 2, "trois": 3, "quatre": 4, "cinq": 5, "six": 6, "sept": 7, "huit": 8, "dix": 10}
COUNTS |= {"quinze": 15, "vingt": 20, "trente": 30}

_RANK = f"(?:{'|'.join(RANKS)})"
_COUNT = rf"(?:\d\d?|{'|'.join(COUNTS)})"
_RIDE = (
    "(?:train|trajet|tgv|ter|ouigo|intercites|car|depart|horaire|option|proposition|choix|solution|itineraire|resultat)"
)
_SHOWN = "(?:(?:de|dans|sur) (?:la|ta|votre|cette) liste|(?:des trains )?(?:affiches?|proposes?)|des trains|de ceux la)"
_CLOCK = r"(?:\d\d?h(?:\d\d?)?|\d\d? ?h \d\d|\d\d? \d\d|\d\d? h(?:eures?)?|midi)"
_TAKE = r"""(?:(?:prends?|prenons|prendre|prendrai|choisis|choisir|reserve[rz]?|garde|retiens|valide|selectionne)(?: moi| nous)?
    |(?:va|ok|accord|bon|parti|opte) pour)"""
_ONE = f"(?:celui|celle|le {_RIDE})"
_THE = "(?:le |la |l |les |mon |ma |mes |ce |cet |cette |de |d |du )"
_REMOVE = r"(?:(?:annul|oubli|effac|supprim|enlev|retir|abandonn|vir|zapp)(?:e|es|ez|er|ons)|laiss\w+ tomber)"
_NO_MORE = rf"(?:{_REMOVE}(?: moi)?|sans|(?:pas|plus)(?: besoin| la peine)?|tant pis pour)"
_ANY = "(?:peu (?:m )?importe|qu importe|n importe|(?:je )?m en (?:fiche|fous|moque))"
_BYE = "(?:demain|bientot|plus(?: tard)?|la prochaine|tout a l heure|(?:lun|mar|mercre|jeu|vendre|same)di|dimanche)"
_END = "(?= (?:(?:svp|merci|alors|s il (?:te|vous) plait) )*$)"
_NO_UNIT = r"(?! (?:h|heures?|min\w*|jours?|semaines?|\d+)\b)"

# At each word, the first pattern that matches wins. The group `value` is what the act needs to know.
ACTS: list[tuple[str, str]] = [
    # Turns of phrase that hold a word of the acts below, and mean nothing of the kind.
    ("idle", r"""(?:(?:y a|y aurait|y en a|(?:t|tu) (?:n )?(?:as|aurais)|vous (?:n )?(?:avez|auriez)|(?:avez|auriez) vous|pourquoi
        |y a t il|existe|(?:peux|peut|pouvez|pourrais|pourriez)(?= pas (?!partir|arriver|\w+di|demain|le|avant|apres|ce|a )\w))
         (?:pas|rien)|rien (?:de|d|un peu)(?= plus t| autre)|rien(?= plus t| avant $| apres $)|pas de (?:souci|probleme)s?
        |s il (?:te|vous) plait|si (?:ca|cela) ne \w+ derange pas|(?:j )?(?:ai|avais) oublie(?: de (?:\w+ )?(?:dire|preciser))?
        |n oublie[sz]? pas|en plus|de plus|non plus|du coup|au fait|d ailleurs|par contre|a (?:la )?place(?= $)|cette fois
        |(?:est|sont|ete|etre) (?:annul|decal|avanc|report|repouss|deplac|supprim)ee?s?|a change|d abord|s y rendre)"""),
    ("keeps", r"""(?:a la |le |la |aux )?memes? (?:heure|horaires?|dates?|chose|conditions)|(?<!le )meme jour|pareil|idem
        |(?:le reste|rien d autre) (?:ne change(?: pas)?|est bon|pareil|inchange)"""),
    ("retracts", r"""pardon|desolee?|excuse\w*(?: moi)?|autant pour moi|au temps pour moi|(?:voulais|veux|voulu) dire|erreur
        |(?:suis|est|sommes) (?:trompe|plante|goure)e?s?(?: (?:de|d|sur l\w?) \w+)?|(?:ai|avais) dit|correction|rectifi\w+"""),
    ("corrects", r"""plutot(?! que?\b)|finalement|en fait|enfin|tout compte fait|reflexion faite|apres (?:reflexion|tout)|en realite
        |chang\w+ (?:d avis|de (?:programme|plans?))|en fin de compte|au final"""),
    ("decline", rf"""non (?:merci|c est (?:bon|tout|parfait)|ca (?:ira|va|me va)(?: aller)?|rien)|(?:ce sera|c est) tout{_END}|ca ira{_END}
        |rien d autre|^rien(?: du tout)?{_END}|(?:ne )?(?:chang|touch)\w+ (?:a )?rien|(?:laiss|gard)\w+ (?:tout |ca )?(?:comme ca|ainsi|tel quel)
        |n annul\w+ (?:pas|rien)|pas (?:pour (?:le moment|l instant)|maintenant|la peine{_END})"""),
    ("wait", r"""(?:vais|dois|laisse\w* moi) (?:y )?reflechir|reflechis|(?:verrai|reserverai|deciderai|reviendrai) (?:ca )?plus tard
        |(?:une|deux|2) (?:petite )?(?:secondes?|minutes?)(?= $)|un (?:instant|moment)|j hesite|(?:ne )?sais pas(?: encore| trop)?|aucune idee"""),
    ("goodbye", rf"""au revoir|bye|ciao|(?:bon(?:ne)?|excellente?|belle) (?:journee|soiree|nuit|week end|dimanche|apres midi|continuation)
        |(?:^|(?<=merci )|(?<=merci et ))a {_BYE}{_END}|cordialement|cdt"""),
    ("thanks", r"""(?:un grand |mille )?mercis?(?: (?:beaucoup|bien|infiniment|mille fois|encore|d avance|a (?:toi|vous)|pour (?:tout
        |(?:l|les?|ton|ta|tes|votre|vos|ces?) \w+)))*|remercie|thanks|thx|(?:tres )?(?:gentil|aimable|sympa)"""),
    ("greeting", "(?:re)?bonjour|bonsoir|salut|coucou|hello|hey|yo|allo|madame|monsieur"),
    ("help", r"aide[rz]?(?: moi)?|help|comment ca (?:marche|fonctionne)|(?:sais|peux) (?:tu )?faire(?: quoi)?(?= $)"),
    ("recap", r"recap\w*|resum\w+|repet\w+|redis\w*|rappel\w+|on en est ou|ou en (?:est on|sommes nous)|reaffich\w+"),
    ("price", r"(?:ca |il )?coute combien|combien (?:ca |il )?coute|(?:c est|ca fait) combien(?! de)|(?:quel (?:est le )?|^(?:et )?le )(?:prix|tarif)"),
    # The journeys of a request that has several.
    ("drop_part", rf"{_REMOVE} (?:le (?P<value>{_RANK}) (?:trajet|voyage)|(?:ce|l autre) (?:trajet|voyage))"),
    ("next_part", r"(?:le )?(?:trajet|voyage|etape) (?:suivante?|d apres)|l autre (?:trajet|voyage)|(?:prochain|suite du) (?:trajet|voyage)"),
    ("part", rf"(?:le )?(?P<value>{_RANK}) (?:trajet|voyage)(?! {_SHOWN})"),
    # Dropping, and starting again.
    ("drop_return", rf"""{_NO_MORE} {_THE}?(?:(?:train|billet|trajet) (?:de |du )?)?retour|(?:un |en )?aller simple
        |(?:juste|que|seulement|uniquement) (?:l |un )aller(?! retour)|l aller (?:seul|seulement|uniquement|suffit)
        |ne (?:re(?:viens|vient|ntre|ntrerai|viendrai)) (?:pas|plus)(?: en train)?{_END}"""),
    ("drop_via", rf"{_NO_MORE} {_THE}(?:etape|arret|escale|detour|via)s?(?! (?:a|au|de|par|d) )|sans (?:etape|detour)"),
    ("drop_hour", rf"(?:{_ANY}|{_REMOVE}) (?:de )?(?:l|quelle) (?:heure|horaire)|(?:l heure|l horaire) (?:m est egale?|{_ANY})|toute la journee{_END}"),
    ("drop_when", rf"(?:{_ANY}|{_REMOVE}) (?:de )?(?:la date|le jour|quel jour)"),
    ("drop_pick", rf"{_REMOVE} (?:mon|ce|le) choix"),
    ("drop", rf"{_ANY}(?: quand| ou)?{_END}|ca m est egal|nulle part"),
    ("restart", rf"""{_REMOVE} tout|tout {_REMOVE}|recommen\w+|reset|reinitialis\w+|raz
        |(?:repar|repren|remet|remis)\w+ (?:tout )?(?:de zero|a zero|(?:depuis le|du|au) debut)
        |(?:nouve\w+|(?<!d )autre) (?:recherche|voyage|demande|question)|nouveau (?:trajet|billet)|un autre trajet|rien a voir"""),
    ("remove", rf"{_REMOVE}|stop|ne (?:pars|part|partons|voyage|veux) plus(?: partir| rien)?{_END}|plus besoin{_END}|plus la peine"),
    ("swap", r"""(?:invers|echang|intervert|permut)\w+(?: (?:le sens|les (?:deux|villes|gares)|(?:le )?depart et (?:l )?arrivee))?
        |(?<!et dans )l autre sens|le contraire|sens (?:inverse|oppose|contraire)"""),
    ("shift", rf"""(?P<value>(?:decal|repouss|retard|recul|report|avanc)\w+(?: \w+){{0,3}}? (?:de|d) {_COUNT} ?
        (?:h|heures?|demi heure|quart d heure|min|minutes|jours?|journee|semaines?))(?! \d| plus| et)"""),
    # The trains on offer.
    ("spurn", rf"pas (?:le|la) {_RANK}{_END}|pas (?:celui|celle) (?:la|ci)"),
    ("arrival", rf"(?:{_ONE}|le) (?:qui arrive|arrivant) a (?P<value>{_CLOCK})"),
    ("departure", rf"""(?:(?:{_ONE} (?:de|a|qui part a|partant a)|le(?: tgv| ter| ouigo| direct)?|le direct de) |{_TAKE} )
        (?P<value>{_CLOCK})(?<!le midi)(?<!le \d\d \d\d)(?! du (?:matin|soir))"""),
    ("number", rf"(?:le|{_RIDE}|numero|n|no|inoui) (?P<value>\d{{3,6}})"),
    ("rank", rf"""{_TAKE} (?:le|la) (?P<value>{_RANK})(?: {_RIDE})?(?! classe| a partir| possible)"""),
    ("rank", rf"(?:celui|celle) en (?P<value>{_RANK})(?: position)?"),
    ("rank", rf"(?P<value>{_RANK})(?: {_RIDE})? {_SHOWN}"),
    ("rank", r"(?P<value>avant dernier|avant derniere|(?<=celui )(?:du (?:milieu|haut|bas)|d en (?:haut|bas)))"),
    ("rank", rf"""(?:le |la |(?<!en )(?!premiere|seconde|1e?re|2nde))(?!(?:premier|1er|dernier) (?:train|depart|tgv|ter|ouigo|car|direct))
        (?P<value>{_RANK})(?: {_RIDE})?(?! classe| cl )"""),
    ("rank", rf"(?:{_RIDE}|numero|num|n|no|la|l option) (?P<value>\d|deux|trois|quatre|cinq|un(?= $)){_NO_UNIT}"),
    ("rank", rf"{_TAKE} le (?P<value>[1-5]){_NO_UNIT}"),
    ("only", rf"(?:celui|celle) (?:la|ci)|(?:je|on) (?:le |la )?prends?{_END}|(?:reserve|prends)z? le{_END}|ce train(?: la)?"),
    ("day", rf"le (?P<value>\d\d?){_NO_UNIT}"),
    ("heads", rf"(?:^|(?<=plutot )|(?<=non )|(?<=finalement ))a (?P<value>[2-6]|deux|trois|quatre|cinq|six){_END}"),
    ("count", rf"(?:^|(?<=plutot )|(?<=non )|(?<=ok )|(?<=euh )|(?<=finalement ))(?P<value>{_COUNT}){_END}"),
    ("later", rf"""(?<!le )(?<!au )plus tard(?: dans la (?:journee|matinee))?(?! possible| que)|plus tardifs?|trop tot
        |suivante?s?|next|la suite|(?:d apres|apres)(?: (?:ca|cela|ceux (?:la|ci)|celui (?:la|ci)))?(?= (?:svp |merci |pour |au |a l )|{_END[3:-1]})
        |(?:d |les |un |une )?autres? (?:train|horaire|option|proposition|choix|solution|trajet|depart|possibilite)s(?! plus| avant| apres)
        |(?:d autres?|les autres|un autre(?: train)?|autre chose|^(?:et )?(?:encore|ensuite|plus)|(?:voir|montre\w*|moi) plus
        |plus de (?:trains|choix|resultats)|plus d (?:horaires|options)){_END}|(?:le )?prochain(?: train)?{_END}"""),
    ("earlier", rf"""(?<!le )(?<!au )plus tot(?: dans la (?:journee|matinee))?(?! possible| que)|trop tard|precedente?s?
        |(?:d avant|avant)(?: (?:ca|cela|ceux (?:la|ci)|celui (?:la|ci)))?(?= (?:svp |merci |pour |au |a l )|{_END[3:-1]})
        |(?:revien\w+|reven\w+|retour\w*) (?:aux? (?:trains? )?(?:precedents?|d avant)|en arriere)"""),
    ("idle", r"(?:d )?autres?(?: trains?| horaires?| chose)?(?= (?:un peu )?(?:plus|avant|apres))|(?:encore|beaucoup|bien) (?:un peu )?(?=plus t)\b|beaucoup|petit peu"),
    # Fields by their names.
    ("when_leg", r"(?:(?:reven|revien|retourn)\w+ (?:a|sur) )?l aller(?! retour)|^aller(?= le | $|\w+di )"),
    ("return_when", rf"(?<!aller )(?<!aller et )(?:{'|'.join(sorted(RETURN_WORDS))})|et dans l autre sens"),
    ("when", r"(?:la|de|une autre|autre) date|(?:l|d|une autre|autre) (?:heure|horaire)(?: de depart| d arrivee)?|(?:le|de|un autre|autre) jour(?= $)"),
    ("departure_end", r"(?:(?:gare|ville|point|lieu) de )?depart|origine|(?:la|de la) que je pars|j en pars|d ou je pars"),
    ("arrival_end", r"(?:(?:gare|ville|point|lieu) d )?arrivee|destination|terminus|la (?:que|ou) je vais|j y vais|ou je vais|y aller(?= $)"),
    ("change", r"(?:chang|modifi|corrig|remplac|decal|repouss|report|avanc|deplac|recul|bascul)(?:e|es|ez|er|ons)|autre|nouve(?:au|lle)|mauvaise?"),
    ("no", _any("""non, nan, no, nope, pas du tout, pas ca, aucun des deux, aucune des deux, ni l un ni l autre, bien sur que non,
        negatif, faux, bof""") + rf"|(?:aucune?|(?:surtout|absolument|certainement) pas|pas vraiment|(?:va|convient|arrange) pas|pas bon){_END}"),
    ("yes", _any("""oui, ouais, ouai, oue, ouep, ui, yes, yep, ok, oki, okay, d accord, exact, exactement, tout a fait, voila, c est ca,
        c est bien ca, c est cela, c est bien cela, c est bon, parfait, bien sur, confirme, valide, ca marche, me va, nous va,
        me convient, nous convient, ca roule, volontiers, avec plaisir, en effet, effectivement, tres bien, allez y, vas y,
        allons y, super, genial, top, nickel, cool, impeccable, impec, excellent, entendu, c est note, compris, go, banco, correct,
        affirmatif, formidable, magnifique, c est parti, allez""") + rf"|^(?:absolument|bien){_END}"),
]  # fmt: skip


@cache
def act_pattern() -> re.Pattern[str]:
    """The groups are named after their place in `ACTS`: `a3` for the phrase, and `v3` for its value."""
    groups = [f"(?P<a{n}>(?:{source.replace('<value>', f'<v{n}>')}) )" for n, (_, source) in enumerate(ACTS)]
    return compiled(rf"(?<!\S)(?:{'|'.join(groups)})")


_TO = "(?:a|au|aux)"
_OF = "(?:de|d|du|des)"
_HALT = "(?:arret|etape|escale|changement|correspondance|halte|stop|detour|crochet|pause|passage)"
CUE_WORD = re.compile(rf"{_HALT}|lieu|place|(?:evit|contourn|arret|travers|chang){_VERB}")
"""Beside a name, each of these is part of its cue, and no name itself."""
_SWITCH = r"(?:chang|remplac|modifi|corrig|met)\w+ (?:le |la |l |mon |ma )?"
_INTO = "(?:par|pour|en|a|sur|vers)"
# What the words just before a name make of it. The match that starts first wins.
_CUES = rf"""(?<!\S)(?:
    (?P<avoid>(?:evit|contourn)\w+(?: (?:de|d) (?:passer|changer|traverser))?(?: (?:par|{_TO}))?)
    |(?P<unstopped>(?:{_REMOVE}|sans|plus(?: besoin)?(?: de| d)?|pas besoin (?:de|d)|pas (?:de|d)(?= arret| etape)) (?:l |le |la |mon )?
        (?:arret|etape|escale|detour|passage|via|(?<=de )passer|(?<=plus )passer|m arreter)(?: (?:{_TO}|{_OF}|par))?|passe plus par)
    |(?P<bypassed>(?:sans|pas|plus)(?: (?:question|envie))?(?: de)?(?: (?:passer|changer|changement|correspondance))? (?:par|via)
        |(?:sans|pas)(?: de)? (?:(?:changer|changement|correspondance|passer) {_TO}|traverser))
    |(?P<new_departure>{_SWITCH}(?:(?:gare|ville) de )?depart {_INTO})
    |(?P<new_arrival>{_SWITCH}(?:(?:gare|ville) d )?(?:arrivee|destination) {_INTO})
    |(?P<replaced>(?:remplac|chang|echang)(?:e|es|ez|er|ons)(?: moi)?)
    |(?P<refused>(?:pas|plus|sauf|sans|et non|non pas|au lieu|a la place|plutot que?|{_REMOVE})
        (?: (?:de |d )?(?:partir|aller|arriver))?(?: (?:{_TO}|{_OF}|depuis|vers|pour|en))?)
    |(?P<via>par|via|(?:(?:un|une) )?(?:{_HALT}|arreter|arretant|arrete|changer|changeant|passer|passant) (?:{_TO}|par)|(?:une )?etape)
    |(?P<departure>(?:suis|sommes|serai|serons|on est|habite|habitons|vis|trouve|monte|monter|embarque|depart|prends le train)
         (?:{_TO}|sur)|habite|quitte|depart|{_OF}|depuis)
    |(?P<arrival>(?:direction|destination|arrivee)(?: {_OF})?|vers|pour|rejoindre
        |(?:jusqu|vais|va|allons|aller|rends|rendre|arrive|arriver|arrivee|descends|descendre|etre|sois) (?:{_TO}|sur|en))
    |(?P<at>{_TO}|sur)
    |(?P<rival>ou(?: bien| alors)?))
    (?: (?:plutot|finalement|en fait))?(?: (?:c est|ce sera|est|sera))?(?: (?:les?|la|l))?
    (?: (?:gare|ville|aeroport)(?: {_OF})?(?: (?:les?|la|l))?)? $"""


@cache
def cue_pattern() -> re.Pattern[str]:
    return compiled(_CUES)
