"""The small words of a reply, folded: those that carry no meaning of their own, ranks and counts."""

import re
from functools import lru_cache

from ...text.patterns import pattern


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


SPELLINGS = {
    "+": "plus", "👍": "ok", "👌": "ok", "pr": "pour", "pa": "pas", "g": "j ai", "ya": "y a", "ta": "t as",
    "ds": "dans", "tt": "tout", "mrc": "merci", "bjr": "bonjour", "slt": "salut", "dsl": "desole", "bcp": "beaucoup",
    "pk": "pourquoi", "jveux": "je veux", "jpars": "je pars", "jsuis": "je suis", "chui": "je suis",
    "chuis": "je suis", "jvais": "je vais", "jprends": "je prends", "cest": "c est", "enfait": "en fait",
    "dacc": "ok", "dac": "ok", "daccord": "ok", "plustard": "plus tard", "pcq": "parce que", "ke": "que",
    "jusqua": "jusqu a", "stp": "svp", "please": "svp",
}  # fmt: skip
OFTEN_MISTYPED = tuple(
    _set("""suivant precedent finalement deuxieme troisieme quatrieme premier dernier annule retour plutot remplace
    arrivee destination parfait recommence inverse prefere bonjour beaucoup supprime""")
)

ARTICLES = _set("le la les l")
DETERMINERS = _set("un une mon ma mes ton ta son sa ses notre nos votre vos leur leurs ce cet cette ces")
NEGATIONS = _set("pas sans jamais rien ni aucun aucune impossible sauf trop plus moins hors")
"""Left unread, each of these may turn the sense of its clause around."""
_OTHER_FILLERS = """
a au aux de d du des depuis vers pour par via jusqu jusque en et ou puis avec sur dans ne n que qu qui quoi quel
quelle quels quelles lequel laquelle je j me m moi tu t te on nous vous il elle ils y se s c ca cela ci celui celle
ceux celles suis es est sommes etes sont sera serai serais serait serons serions soit sois soyons etre ai as avons
avez ont aurai aurais aurait aurons auriez avoir si mais alors donc sinon parce puisque aussi egalement encore meme
tout tous toute toutes tres bien bon juste seulement uniquement surtout vraiment absolument quand comme plutot peu
mieux possible moyen idealement idealeme preference euh heu hum hmm ah oh eh he ben bah beh bref tiens zut mince oups
attends attendez ensuite ici svp question cote niveau train trains billet billets trajet trajets voyage voyages gare
ville sncf option options proposition propositions solution choix horaire horaires liste resultat resultats position
affiche affiches propose proposes truc chose quelque lui fois cas final tant pis direction partance provenance
reservation demande recherche dispo disponible disponibles existe besoin envie intention chez toujours vient viennent
viendra accompagne accompagnent joint pile precisement page fait fera ferait affaire air parait plait suffit ideal
pratique exemple occasion genre deja
"""
_FILLERS = ARTICLES | DETERMINERS | _set(_OTHER_FILLERS)
ENDINGS = r"(?:e|es|ent|ez|er|ons|ais|ait|erai|erais|erait|erons|erions|ant)"
WANTS = pattern(
    rf"""veu[xt]|voul(?:ons|ais|oir)|voudr\w+|faut|faudrai?t?|doi[st]|devr?\w*(?:ons|ai|ais)
        |(?:aim|souhait|prefer|desir){ENDINGS}|besoin|peu[xt]|pou(?:vez|vons|voir|rr\w+)"""
)
TRAVELS = pattern(
    rf"""par(?:s|t|te|tent|tons|tir|tant|tais|tirai|tirais|tirons|tirions)|aller|vais|va|allons
        |ir(?:ai|ais|ait|a|ons|ions)|aille|(?:arriv|voyag|quitt|pass|mont|embarqu|continu|prolong|pouss){ENDINGS}
        |rend(?:s|re|ons)|descend\w*|rejoi\w+|habite|habitons|vis|viens|venir|departs?|arrivee|destination|sois
        |train|billet|trajet|jusqu|depuis|via|direction"""
)
SETS = pattern(
    rf"""met(?:s|tez|tre|tons)?|dis(?:ons)?|dites|fai(?:s|tes|re|sons|sant)|essa[iy]\w+|pren\w+|choisi\w*|vo(?:ir|yons)
    |(?:regard|cherch|trouv|achet|montr|donn|affich|propos|reserv|ajout|rajout|not|gard|tent|vis|compt|prevo[iy]|arrang|opt
        |interess|sembl|cal|fix|lanc|relanc|verifi|recherch|valid|selectionn){ENDINGS}|convien\w+|prevoi[rs]"""
)
JOINS = re.compile(r"\b(?:(?:m|nous) accompagnen?t?|vien(?:t|nent|dra)|se joint|aussi|en plus|r?ajoute[rz]?) ")
"""Whoever is named with one of these comes as well."""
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
