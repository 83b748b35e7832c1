"""The phrases about the conversation itself, which have no label. They match folded words, each ending in a space."""

import re
from functools import cache

from ...text.french import RETURN_WORDS
from ...text.patterns import pattern
from .lexicon import COUNTS, RANKS

_RANK = f"(?:{'|'.join(RANKS)})"
_COUNT = rf"(?:\d\d?|{'|'.join(COUNTS)})"
_RIDE = (
    "(?:train|trajet|tgv|ter|ouigo|intercites|car|depart|horaire|option|proposition|choix|solution|itineraire|resultat)"
)
_SHOWN = "(?:(?:de|dans|sur) (?:la|ta|votre|cette) liste|(?:des trains )?(?:affiches?|proposes?)|des trains|de ceux la)"
_SHOWN = f"(?:{_SHOWN}|des (?:deux|trois|quatre))"
_CLOCK = r"(?:\d\d?h(?:\d\d?)?|\d\d? ?h \d\d|\d\d? \d\d|\d\d? h(?:eures?)?|midi)"
_TAKE = r"""(?:(?:prends?|prenons|prendre|prendrai|choisis|choisir|reserve[rz]?|garde|retiens|valide
        |selectionne)(?: moi| nous)?|(?:va|ok|accord|bon|parti|opte) pour)"""
_ONE = f"(?:celui|celle|le {_RIDE})"
_THE = "(?:le |la |l |les |mon |ma |mes |ce |cet |cette |de |d |du )"
REMOVE = r"(?:(?:annul|oubli|effac|supprim|enlev|retir|abandonn|vir|zapp)(?:e|es|ez|er|ons)|laiss\w+ tomber)"
_NO_MORE = rf"(?:{REMOVE}(?: moi)?|sans|(?:pas|plus)(?: besoin| la peine)?|tant pis pour)"
_ANY = "(?:peu (?:m )?importe|qu importe|n importe|(?:je )?m en (?:fiche|fous|moque))"
_BYE = "(?:demain|bientot|plus(?: tard)?|la prochaine|tout a l heure|(?:lun|mar|mercre|jeu|vendre|same)di|dimanche)"
_END = "(?= (?:(?:svp|merci|alors|s il (?:te|vous) plait) )*$)"
_LAST = f"(?:{_END}|(?= pour l| au retour| a l aller))"
_TOO = "(?:trop|(?:c est|ca fait)(?: un peu| bien| tres)?)"
_NO_UNIT = r"(?! (?:h|heures?|min\w*|jours?|semaines?|\d+)\b)"

# At each word, the first pattern that matches wins. The group `value` is what the act needs to know.
ACTS: list[tuple[str, str]] = [
    # Turns of phrase that hold a word of the acts below, and mean nothing of the kind.
    ("idle", r"""(?:(?:y a|y aurait|y en a|(?:t|tu) (?:n )?(?:as|aurais)|vous (?:n )?(?:avez|auriez)
        |(?:avez|auriez) vous|pourquoi|y a t il|existe|(?:peux|peut|pouvez|pourrais|pourriez)(?= pas (?!partir|arriver
        |\w+di|demain|le|avant|apres|ce|a )\w)) (?:pas|rien)|rien (?:de|d|un peu)(?= plus t| autre)
        |rien(?= plus t| avant $| apres $)|pas de (?:souci|probleme)s?|s il (?:te|vous) plait
        |si (?:ca|cela) ne \w+ derange pas|(?:j )?(?:ai|avais) oublie(?: de (?:\w+ )?(?:dire|preciser))?
        |n oublie[sz]? pas|(?:en|de|non) plus(?! t[ao]| matinal)|du coup|au fait|d ailleurs|par contre
        |a (?:la )?place(?= $)|sur place|cette fois|si jamais|s agit|(?:a|de) zero
        |(?<!^c )(?:est|sont|ete|etre) (?:annul|supprim)ee?s?|a change|d abord|s y rendre)"""),
    ("off_topic", r"""(?:suis|sommes|est|sont) (?:bien |deja )?(?:arrive|passe|rentre|revenu)e?s?
        |a (?:faire|voir)(?= a )|en train de?"""),
    ("keeps", r"""(?:a la |le |la |aux )?memes? (?:heure|horaires?|dates?|chose|conditions)|(?<!le )meme jour|pareil
        |idem|ce jour la|(?:le reste|rien d autre) (?:ne change(?: pas)?|est bon|pareil|inchange)"""),
    ("retracts", r"""pardon|desolee?|excuse\w*(?: moi)?|autant pour moi|au temps pour moi|(?:voulais|veux|voulu) dire
        |erreur|(?:suis|est|sommes) (?:trompe|plante|goure)e?s?(?: (?:de|d|sur l\w?) \w+)?|(?:ai|avais) dit
        |voulais|correction|rectifi\w+"""),
    ("corrects", r"""plutot(?! que?\b)|finalement|en fait|enfin|tout compte fait|reflexion faite
        |apres (?:reflexion|tout)|en realite|chang\w+ (?:d avis|de (?:programme|plans?))|en fin de compte|au final
        |(?:est|sont|ete) (?:decal|avanc|report|repouss|deplac)ee?s?"""),
    ("decline", rf"""non (?:merci|c est (?:bon|tout|parfait)|ca (?:ira|va|me va)(?: aller)?|rien(?: d autre)?)
        |(?:ce sera|c est) tout{_END}|ca ira{_END}|rien d autre|^rien(?: du tout)?{_END}
        |(?:ne )?(?:chang|touch)\w+ (?:a )?rien|(?:laiss|gard)\w+ (?:tout |ca )?(?:comme ca|ainsi|tel quel)
        |n annul\w+ (?:pas|rien)|pas (?:pour (?:le moment|l instant)|maintenant|la peine{_END})"""),
    ("wait", rf"""(?:vais|dois|laisse\w* moi) (?:y )?reflechir|reflechis|j hesite|aucune idee
        |(?:verrai|reserverai|rappelle|deciderai|reviendrai) (?:ca )?plus tard|(?:ne )?sais pas(?: encore| trop)?
        |(?:une|deux|2) (?:petite )?(?:secondes?|minutes?)(?= $)|un (?:instant|moment)
        |^attend(?:s|ez)(?: je reviens)?(?= $)|^il est (?:deja )?{_CLOCK}"""),
    ("goodbye", rf"""au revoir|bye|ciao|(?:bon(?:ne)?|excellente?|belle) (?:journee|soiree|nuit|week end|dimanche
        |apres midi|continuation)|(?:^|(?<=merci )|(?<=merci et ))a {_BYE}{_END}|cordialement|cdt"""),
    ("thanks", r"""(?:un grand |mille )?mercis?(?: (?:beaucoup|bien|infiniment|mille fois|encore|d avance
        |a (?:toi|vous)|pour (?:tout|(?:l|les?|ton|ta|tes|votre|vos|ces?) \w+)))*|remercie|thanks|thank you|thx
        |(?:tres )?(?:gentil|aimable|sympa)"""),
    ("greeting", "(?:re)?bonjour|bonsoir|salut|coucou|hello|hey|yo|allo|madame|monsieur"),
    ("help", r"aide[rz]?(?: moi)?|help|comment ca (?:marche|fonctionne)|(?:sais|peux) (?:tu )?faire(?: quoi)?(?= $)"),
    ("recap", r"recap\w*|resum\w+|repet\w+|redis\w*|rappel\w+|on en est ou|ou en (?:est on|sommes nous)|reaffich\w+"),
    ("price", r"""(?:ca |il )?coute combien|combien (?:ca |il )?coute|(?:c est|ca fait) combien(?! de)
        |(?:quel (?:est le )?|^(?:et )?le )(?:prix|tarif)"""),
    ("ask", r"""(?:a )?quelle heure|combien de (?:temps|changements?|correspondances?)|dure(?:nt|e)?|details?
        |detaille\w*|(?:est|sont)(?: ils?| ce)? directs?(?= $)"""),
    # The journeys of a request that has several.
    ("drop_part", rf"{REMOVE} (?:le (?P<value>{_RANK}) (?:trajet|voyage)|(?:ce|l autre) (?:trajet|voyage))"),
    ("next_part", r"""(?:le )?(?:trajet|voyage|etape) (?:suivante?|d apres)|l autre (?:trajet|voyage)
        |(?:prochain|suite du) (?:trajet|voyage)"""),
    ("part", rf"(?:le )?(?P<value>{_RANK}) (?:trajet|voyage)(?! {_SHOWN})"),
    # Dropping, and starting again.
    ("drop_return", rf"""{_NO_MORE} {_THE}?(?:(?:train|billet|trajet) (?:de |du )?)?retour|(?:un |en )?aller simple
        |(?:juste|que|seulement|uniquement) (?:l |un )aller(?! retour)|l aller (?:seul|seulement|uniquement|suffit)
        |ne (?:re(?:viens|vient|ntre|ntrerai|viendrai)) (?:pas|plus)(?: en train)?{_END}"""),
    ("drop_via", rf"{_NO_MORE} {_THE}(?:etape|arret|escale|detour|via)s?(?! (?:a|au|de|par|d) )|sans (?:etape|detour)"),
    ("drop_hour", rf"""(?:{_ANY}|{REMOVE}) (?:de )?(?:l|quelle) (?:heure|horaire)
        |(?:l heure|l horaire) (?:m est egale?|{_ANY})|toute la journee{_END}"""),
    ("drop_when", rf"(?:{_ANY}|{REMOVE}) (?:de )?(?:la date|le jour|quel jour)"),
    ("drop_pick", rf"{REMOVE} (?:mon|ce|le) choix"),
    ("drop", rf"{_ANY}(?: quand| ou)?{_END}|ca m est egal|nulle part"),
    ("restart", rf"""{REMOVE} tout|tout {REMOVE}|recommen\w+|reset|reinitialis\w+|raz
        |(?:repar|repren|remet|remis)\w+ (?:tout )?(?:de zero|a zero|(?:depuis le|du|au) debut)
        |(?:nouve\w+|(?<!d )autre) (?:recherche|voyage|demande|question)|nouveau (?:trajet|billet)|un autre trajet
        |rien a voir"""),
    ("remove", rf"""{REMOVE}|stop|renonce|(?:on |j )?arrete(?: tout| la)?{_END}|ne (?:pars|part|partons|voyage
        |veux) plus(?: partir| rien)?{_END}|plus besoin{_END}|plus la peine|n y (?:vais|va|allons) (?:plus|pas){_END}
        |ne (?:pars|voyage) pas{_END}|(?:ne )?(?:tiens|tenez) pas compte|ignorez?"""),
    ("swap", r"""(?:invers|echang|intervert|permut)\w+(?: (?:le sens|les (?:deux )?(?:villes|gares)|les deux
        |(?:le )?depart et (?:l )?arrivee))?|(?<!et dans )l autre sens|le contraire
        |sens (?:inverse|oppose|contraire)"""),
    ("shift", rf"""(?P<value>(?:decal|repouss|retard|recul|report|avanc)\w+(?: \w+){{0,3}}? (?:de|d) {_COUNT} ?
        (?:h|heures?|demi heure|quart d heure|min|minutes|jours?|journee|semaines?))(?! \d| plus| et| a \d| a midi)"""),
    ("stay", rf"(?:rest|sejourn)\w+ (?:sur place |la bas )?(?P<value>{_COUNT} (?:jours?|nuits?|semaines?))"),
    ("instead", "au lieu|a la place|plutot que?"),
    # The trains on offer.
    ("spurn", rf"pas (?:le|la) {_RANK}{_END}|pas (?:celui|celle) (?:la|ci)"),
    ("arrival", rf"(?:{_ONE}|le) (?:qui arrive|arrivant) a (?P<value>{_CLOCK})"),
    ("departure", rf"""(?:(?:{_ONE} (?:de|a|qui part a|partant a)|le(?: tgv| ter| ouigo| direct)?|le direct de)
        |{_TAKE}) (?P<value>{_CLOCK})(?<!le midi)(?<!le \d\d \d\d)(?! du (?:matin|soir))"""),
    ("number", rf"(?:le|{_RIDE}|numero|n|no|inoui) (?P<value>\d{{3,6}})"),
    ("rank", rf"""{_TAKE} (?:le|la) (?P<value>{_RANK})(?: {_RIDE})?(?! classe| a partir| possible)"""),
    ("rank", rf"(?:celui|celle) en (?P<value>{_RANK})(?: position)?"),
    ("rank", rf"(?P<value>{_RANK})(?: {_RIDE})? {_SHOWN}"),
    ("rank", r"(?P<value>avant dernier|avant derniere|(?<=celui )(?:du|(?:d |tout )?en|au) (?:milieu|haut|bas))"),
    ("rank", rf"""(?:le |la |(?<!en )(?<!mon )(?<!ma )(?!premiere|seconde|1e?re|2nde))(?!(?:premier|1er
        |dernier) (?:train|depart|tgv|ter|ouigo|car|direct))(?P<value>{_RANK})(?: {_RIDE})?(?! classe| cl | fois)"""),
    ("rank", rf"(?:{_RIDE}|numero|num|n|no|la|l option) (?P<value>\d|deux|trois|quatre|cinq|un(?= $)){_NO_UNIT}"),
    ("rank", rf"{_TAKE} le (?P<value>[1-5]){_NO_UNIT}"),
    ("only", rf"""(?:celui|celle) (?:la|ci)|(?:je|on) (?:le |la )?prends?{_END}|(?:reserve|prends)z? le{_END}
        |ce train(?: la)?"""),
    ("day", rf"le (?P<value>\d\d?){_NO_UNIT}"),
    ("heads", rf"(?:^|(?<=plutot )|(?<=non )|(?<=finalement ))a (?P<value>[2-6]|deux|trois|quatre|cinq|six){_END}"),
    ("count", rf"(?:^|(?<=plutot )|(?<=non )|(?<=ok )|(?<=euh )|(?<=finalement ))(?P<value>{_COUNT}){_END}"),
    ("later", rf"""(?<!le )(?<!au )plus tard(?: dans la (?:journee|matinee))?(?! possible| que)|plus tardifs?
        |{_TOO} (?:tot|matinal)|suiv(?:ante?s?|ent)?|next|la suite|plus loin(?: dans la journee)?|ensuite{_END}
        |(?:d apres|apres)(?: (?:ca|cela|ceux (?:la|ci)|celui (?:la|ci)))?{_LAST}
        |(?:d |les |un |une )?autres? (?:train|horaire|option|proposition|choix|solution|trajet|depart
        |possibilite)s(?! plus| avant| apres)|(?:d autres?|les autres|un autre(?: train)?
        |^(?:et )?(?:encore|ensuite|plus)|(?:voir|montre\w*|moi) plus|plus de (?:trains|choix|resultats)
        |plus d (?:horaires|options)){_END}|(?:les? )?prochains?(?: trains?)?{_END}"""),
    ("earlier", rf"""(?<!le )(?<!au )plus tot(?: dans la (?:journee|matinee))?(?! possible| que)|plus matina\w+
        |{_TOO} tard|precedente?s?|(?:d avant|avant)(?: (?:ca|cela|ceux (?:la|ci)|celui (?:la|ci)))?{_LAST}
        |(?:revien\w+|reven\w+|retour\w*) (?:aux? (?:trains? )?(?:precedents?|d avant)|en arriere)"""),
    ("idle", r"""(?:d )?autres?(?: trains?| horaires?| chose)?(?= (?:un peu )?(?:plus|avant|apres))
        |beaucoup|petit peu"""),
    ("other", "autre chose"),
    # Fields by their names.
    ("when_leg", r"(?:(?:reven|revien|retourn)\w+ (?:a|sur) )?l aller(?! retour)|^aller(?= le | $|\w+di )"),
    ("return_when", rf"""(?<!aller )(?<!aller et )(?:{'|'.join(sorted(RETURN_WORDS))})|et dans l autre sens
        |(?:chemin|trajet|voyage) inverse|rest(?:e|ons|er|erai)(?= jusqu)"""),
    ("when", r"""(?:la|de|une autre|autre) date|(?:l|d|une autre|autre) (?:heure|horaire)(?: de depart| d arrivee)?
        |(?:le|(?<=change )de|(?<=changer )de|un autre|autre) jour(?= $)"""),
    ("departure_end", r"""(?:(?:gare|ville|point|lieu) de )?depart|origine|(?:la|de la) que je pars|j en pars
        |d ou je pars"""),
    ("arrival_end", r"""(?:(?:gare|ville|point|lieu) d )?arrivee|destination|terminus|la (?:que|ou) je vais
        |j y vais|ou je vais|y aller(?= $)"""),
    ("change", r"""(?:chang|modifi|corrig|remplac|decal|repouss|report|avanc|deplac|recul|bascul)(?:e|es|ez|er
        |ons)|autre|(?:nouve(?:au|lle)|mauvaise?)(?= \w)"""),
    ("no", rf"""ni l un ni l autre|bien sur que non|pas du tout|aucun des deux|aucune des deux|pas ca|non|nan|no
        |nope|negatif|faux|bof|(?:aucune?|(?:surtout|absolument|certainement) pas|pas vraiment
        |(?:va|convient|arrange) pas|pas bon){_END}"""),
    ("yes", rf"""c est bien ca|c est bien cela|tout a fait|c est ca|c est cela|c est bon|(?:c est|bien) note|c est parti
        |d accord|bien sur|ca marche|me va|nous va|me convient|nous convient|ca roule|avec plaisir|en effet
        |tres bien|allez y|vas y|allons y|oui|ouais|ouai|oue|ouep|ui|yes|yep|ok|oki|okay|exact|exactement|voila
        |parfait|confirme|valide|volontiers|effectivement|super|genial|top|nickel|cool|impeccable|impec|excellent
        |entendu|compris|go|banco|correct|affirmatif|formidable|magnifique|allez|^(?:absolument|bien){_END}"""),
]  # fmt: skip


@cache
def act_pattern() -> re.Pattern[str]:
    """The groups are named after their place in `ACTS`: `a3` for the phrase, and `v3` for its value."""
    groups = [f"(?P<a{n}>(?:{source.replace('<value>', f'<v{n}>')}) )" for n, (_, source) in enumerate(ACTS)]
    return pattern(rf"(?<!\S)(?:{'|'.join(groups)})")
