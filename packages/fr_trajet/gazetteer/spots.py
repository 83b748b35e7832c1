"""The folded words that go with a place's name: "gare de" before it, and "Mairie" or "Hall 2" after it."""

import re

STATION_OF = r"gare (?:sncf |tgv )?"
AIRPORT_OF = r"aeroport (?:international )?"
OF = r"(?:de |du |des |d )"
LEAD = rf"(?:{STATION_OF}|{AIRPORT_OF}){OF}?"
"""As in "gare de ", "gare tgv d " or "aeroport "."""

_BUILDINGS = """
abri abribus allee arret av avenue bd boulevard carrefour chemin cimetiere cite clinique college cours croisement ecole
ecoles eglise embranchement faubourg fg gendarmerie giratoire halle halles halte hopital hotel impasse lotissement
lycee mairie monument office parking piscine pl place poste prefecture quai rond route rte rue salle square stade
temple za zac zi zone
"""
_SPOT = re.compile(
    rf"(?:\d+ (?:bis )?)?(?:l[ae]? |grande? )?(?:{'|'.join(_BUILDINGS.split())}|(?:[cr]?d|r?n) ?\d+|r[dn])(?: .*)?"
    r"|(?:le )?(?:bourg|village|centre(?: ville| bourg)?)|ville|gare(?: sncf| centrale| routiere)?"
    r"|cedex(?: \d+)?|intra muros|toutes gares"
)
_HALL = re.compile(r" (?:(?:halls?|terminal|terminaux|aerogare|voie|quai)(?: (?:\d\d?[a-z]?|[a-z]|et))+|t\d[a-z]?)$")


def is_spot(words: str) -> bool:
    """Whether these words, after a town's name, are an address or a building that any town may have."""
    return _SPOT.fullmatch(words) is not None


def without_hall(name: str) -> str:
    """A name without the hall, the terminal or the platform that ends it."""
    return _HALL.sub("", name)
