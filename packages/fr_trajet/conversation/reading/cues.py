"""The words just before a name that give it a role, or take it away."""

import re

from .lexicon import ENDINGS
from .phrases import REMOVE

_TO = "(?:a|au|aux)"
_OF = "(?:de|d|du|des)"
_HALT = "(?:arret|etape|escale|changement|correspondance|halte|stop|detour|crochet|pause|passage)"
CUE_WORD = re.compile(rf"{_HALT}|lieu|place|(?:evit|contourn|arret|travers|chang){ENDINGS}")
"""Beside a name, each of these is part of its cue, and no name itself."""
_SWITCH = r"(?:chang|remplac|modifi|corrig|met)\w+ (?:le |la |l |mon |ma )?"
_INTO = "(?:par|pour|en|a|sur|vers)"
# The match that starts first wins.
CUES = rf"""(?<!\S)(?:
    (?P<avoid>(?:evit|contourn)\w+(?: (?:de|d) (?:passer|changer|traverser))?(?: (?:par|{_TO}))?)
    |(?P<unstopped>(?:{REMOVE}|sans|plus(?: besoin)?(?: de| d)?|pas besoin (?:de|d)
        |pas (?:de|d)(?= arret| etape)) (?:l |le |la |mon )?(?:arret|etape|escale|detour|passage|via|(?<=de )passer
        |(?<=plus )passer|m arreter)(?: (?:{_TO}|{_OF}|par))?|passe plus par)
    |(?P<bypassed>(?:sans|pas|plus)(?: (?:question|envie))?(?: de)?(?: (?:passer|changer|changement
        |correspondance))? (?:par|via)|(?:sans|pas)(?: de)? (?:(?:changer|changement|correspondance|passer) {_TO}
        |traverser))
    |(?P<new_departure>{_SWITCH}(?:(?:gare|ville) de )?depart {_INTO})
    |(?P<new_arrival>{_SWITCH}(?:(?:gare|ville) d )?(?:arrivee|destination) {_INTO})
    |(?P<replaced>(?:remplac|chang|echang)(?:e|es|ez|er|ons)(?: moi)?)
    |(?P<misspoken>(?:ai|avais) (?:dit|ecrit|mis|tape))
    |(?P<refused>(?:pas|plus|sauf|sans|et non|non pas|au lieu|a la place|plutot que?|{REMOVE})
        (?: (?:de |d )?(?:partir|aller|arriver))?(?: (?:{_TO}|{_OF}|depuis|vers|pour|en))?)
    |(?P<via>par|via|(?:(?:un|une) )?(?:{_HALT}|arreter|arretant|changer|changeant|passer|passant) (?:{_TO}|par)
        |(?:une )?etape)
    |(?P<departure>(?:suis|sommes|serai|serons|on est|habite|habitons|vis|trouve|monte|monter|embarque|depart
        |prends le train) (?:{_TO}|sur)|habite|quitte|depart|{_OF}|depuis)
    |(?P<arrival>(?:direction|destination|arrivee)(?: {_OF})?|vers|pour|rejoindre
        |(?:jusqu|vais|va|allons|aller|rends|rendre|arrive|arriver|arrivee|descends|descendre|m arrete|etre
        |sois) (?:{_TO}|sur|en))
    |(?P<than>que?(?: (?:{_TO}|{_OF}))?)
    |(?P<at>{_TO}|sur)
    |(?P<rival>ou(?: bien| alors)?))
    (?: (?:plutot|finalement|en fait))?(?: (?:c est|ce sera|est|sera))?(?: (?:les?|la|l))?
    (?: (?:gare|ville|aeroport)(?: {_OF})?(?: (?:les?|la|l))?)? $"""
