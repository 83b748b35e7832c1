"""The pieces that the rules are made of. They match words in their usual spelling, with a space between each two."""

from .slots import Slots
from .values import FRACTIONS
from .words import MONTHS, WEEKDAYS


def any_of(words: str) -> str:
    """A pattern for one of these words. A hyphen stands for a space."""
    return f"(?:{'|'.join(words.split()).replace('-', ' ')})"


def after(*words: str) -> str:
    return "(?:{})".format("|".join(rf"(?<=\b{word} )" for word in words))


WEEKDAY = f"(?:{'|'.join(WEEKDAYS)}|mar)"
MONTH = f"(?:{'|'.join(MONTHS)}|mar)"
NUMBER = r"(?:\d\d?|premier)"
YEAR = r"(?:1[89]|2[01])\d\d"
# What a number counts when it is no time, and what it numbers.
COUNTED = any_of("""adultes? enfants? bebes? ados? pers personnes? passagers? voyageurs? seniors? etudiants? billets?
    places? classe euros? eur balles valises? bagages? velos? chiens? chats? changements? correspondances? km""")
NUMBERED = any_of("terminal hall voie quai porte voiture siege ligne numero zone classe dans-le departement")
_ENDS = "(?: |$)"
NO_UNIT = rf"(?! (?:h|: \d\d(?! h)|min|jour|semaine|mois|an|nuit|{COUNTED}){_ENDS})"
_NO_DATE = rf"(?! (?:h|/|main|m 1|{MONTH}|{COUNTED}){_ENDS})"
_MINUTES = rf"(?: (?:{'|'.join(FRACTIONS)}|(?:moins |et )?\d\d?{_NO_DATE}(?: min| m)?))?"
CLOCK = rf"(?:\d\d? : \d\d(?: : \d\d)?(?: h)?|\d\d? h{_MINUTES}|(?:midi|minuit){_MINUTES})"
_ALONE = rf"(?! (?:[/.-] \d|{MONTH}|{YEAR}|(?:au|et) \d\d? {MONTH})){NO_UNIT}"
# After a preposition the unit may be left out: "vers 8", "à 8.30", "à dix-huit trente". But "à 4" counts travellers.
DICTATED = rf"\d\d? (?:[0-5]\d|et demi|et quart)(?! \d\d \d){_ALONE}"
_SPOKEN = rf"\d\d? \. \d\d(?! [.h]){NO_UNIT}|{DICTATED}"
ANY_HOUR = rf"(?:{CLOCK}|{_SPOKEN}|\d\d?{_ALONE})"
HOUR_OF_DAY = rf"(?:{CLOCK}|{_SPOKEN}|(?:\d\d|[6-9]|\d(?= du matin| du soir| de l apres| [ap]m )){_ALONE})"
LENGTH = rf"(?:1 demi h|[13] quart d h|1 / 2 h|[13] / 4 (?:d )?h|\d{{1,3}} h{_MINUTES}|\d{{1,4}} min)"
COUNT = r"(\d{1,3}|1 (?:di|quin|hui)[zt]aine(?: de)?) (jour|j|semaine|mois|an)"
ABOUT = (
    "(?:vers|autour des?|aux (?:alentours|environs) des?|sur les? coups? de|environ|a peu pres|dans les)(?: les| a)?"
)
SINCE = "(?:a partir de?|a compter de?|des|pas avant|au plus tot(?: a)?)"
BY = "(?:d ici(?: a)?|pas apres|(?:au plus tard|pas plus tard que?|max|maxi|maximum)(?: a| pour)?)"
THE = any_of("le la l les mon ma mes son sa ses notre nos leur leurs ton ta votre ce")

RANKS = {"premier": 1, "premiere": 1, "deuxieme": 2, "second": 2, "seconde": 2, "troisieme": 3, "quatrieme": 4}
RANKS["dernier"] = -1
RANK = f"(?:{'|'.join(RANKS)})"

# What one travels to be at. Its hour is one to arrive by.
EVENT = any_of("""reunion rendez-vous rdv entretien match concert spectacle mariage ceremonie enterrement obseques
    bapteme messe examens? exam partiels? concours oral epreuves? soutenance audience proces audition conference
    congres colloque seminaire formation stage atelier salon comite assemblee meeting seance representation vernissage
    cours consultation operation convocation competition tournoi finale marathon festival piece-de-theatre opera
    coup-d-envoi embarquement enregistrement repetition presentation intervention inauguration
    visite(?!-a-[mstn]|-aux?-) conseil-(?:d-administration|municipal|de-classe|regional) (?<=la-)course""")
_MEAL = any_of("petit-dejeuner petit-dej dejeuner dej diner souper repas gouter apero aperitif brunch")
_WORK = any_of("boulot travail taf taff bureau ecole classes? college lycee fac service garde sieste sport")
_SEASON = any_of("ete hiver automne printemps")

FEASTS = {
    "(?:reveillon|veille) (?:du |de l )(?:nouvel |jour de l )?an|(?:reveillon de la )?saint sylvestre": Slots(
        number=31, month=12
    ),
    "reveillon de noel": Slots(number=24, month=12),
    "saint valentin": Slots(number=14, month=2),
    "fete de la musique": Slots(number=21, month=6),
    "halloween": Slots(number=31, month=10),
    "nouvel an|(?:jour|premier|1) de l an": Slots(feast="Jour de l'an"),
    "lundi (?:de )?paques": Slots(feast="Lundi de Pâques"),
    "paques": Slots(feast="Pâques"),
    "vendredi saint": Slots(feast="Vendredi saint"),
    "mardi gras": Slots(feast="Pâques", shift=-47),
    "lundi (?:de )?(?:la )?pentecote": Slots(feast="Lundi de Pentecôte"),
    "pentecote": Slots(feast="Pentecôte"),
    "ascension": Slots(feast="Ascension"),
    "fete du travail": Slots(feast="Fête du Travail"),
    "fete nationale": Slots(feast="Fête nationale"),
    "assomption": Slots(feast="Assomption"),
    "toussaint": Slots(feast="Toussaint"),
    "armistice": Slots(feast="Armistice"),
    "noel": Slots(feast="Noël"),
}
# In hours. The first pattern that matches wins, so the longer come first.
PERIODS = {
    "debut (?:de )?(?:la )?(?:matin|journee)": (5, 9),
    "(?:matin )?(?:a |des )?(?:la? )?(?:premiere h|aube|aurores?|bonne h)": (5, 8),
    "(?:petit|bon|grand) matin|(?:lever|point) du (?:jour|soleil)": (5, 8),
    "milieu (?:de )?(?:la )?matin": (9, 11),
    "fin (?:de )?(?:la )?matin": (10, 12),
    "(?:milieu (?:de )?(?:la )?|mi )journee|h du (?:dejeuner|repas)|pause (?:dejeuner|de midi)": (11, 14),
    "debut (?:de |d )?(?:l )?apres midi|apres (?:le )?dejeuner": (12, 15),
    "milieu (?:de |d )?(?:l )?apres midi": (14, 17),
    "fin (?:de |d )?(?:l )?apres midi": (16, 19),
    "fin (?:de )?(?:la )?journee": (17, 21),
    "debut (?:de )?(?:la )?soir": (18, 21),
    "fin (?:de )?(?:la )?soir|apres (?:le )?diner": (21, 24),
    "apres midi": (12, 18),
    "matin": (6, 12),
    "soir": (18, 24),
}
NIGHT = (22, 30)

# These say when, but only the traveller knows the day or the hour.
_PART_OF = rf"(?:debut|fin|milieu|moment|(?:{RANK} )?(?:jour|soir|semaine|week end|{WEEKDAY}))"
_DURING = rf"(?:(?:pour|pendant|durant|avant|apres|des|d ici|a) {THE}|(?:lors|{_PART_OF}) (?:des|du|de {THE})|aux?)"
_OF = rf"(?: (?:de|d) (?:la |l )?(?:{MONTH}|{_SEASON}|noel|paques|toussaint|fin d an))?"
_HOLIDAYS = any_of("vacances conges fetes beaux-jours soldes vendanges")
_OCCASION = any_of(r"""reveillon rentree ramadan aid careme carnaval chandeleur epiphanie rameaux hanou[ck]+a kippour
    braderie feria jour-ferie nouvel-an-chinois (?<=la-)saint-\w+ fete-d[eu]s?-\w+ (?<=mon-)anniversaire""")
SOME_DAY = (
    rf"{_DURING} (?:prochain |grandes )?{_HOLIDAYS}(?: scolaires)?{_OF}",
    rf"{_DURING} (?!(?:{'|'.join(FEASTS)}) (?!chinois)){_OCCASION}",
    rf"(?:(?:pendant|durant) {THE}|(?:lors|jour|semaine|week end) d[eu](?: {THE})?) {EVENT}|pour le festival",
    r"(?:pour|pendant) le pont(?! d)|quand il fera (?:beau|chaud|meilleur)",
    rf"(?:ce|en|{_DURING}) {_SEASON}(?: prochain)?|{_SEASON} prochain|(?:debut|fin) d(?:e l)? an(?! prochain)",
    r"(?:dans|d ici|sous) (?:quelques|plusieurs|les prochain|les) (?:jour|semaine|mois)(?: qui viennent| a venir)?",
    rf"1 de ces (?:jour|4)|ces jour ci|(?:tous les|chaque) (?:{WEEKDAY}|jour|matin|soir|week end|semaine)",
    r"en semaine(?! \d| prochain)|(?:prochain|1) jour ferie|(?:jeudi|samedi) saint(?= [,.?!]| $)",
)
SOME_HOUR = (
    rf"(?:(?:apres|avant) {THE}|(?:sortie|sortant|fin|issue|debut) (?:des?|du|d)(?: {THE})?) "
    rf"(?:{_WORK}|{_MEAL}|{EVENT})",
    rf"(?:pour (?:le|l)|a l h (?:du|de l)) {_MEAL}|a l h (?:du the|de la sieste)|apres (?:manger|souper)",
    r"tombee (?:de la nuit|du jour|du soir)|nuit tombee|coucher d[eu] soleil|crepuscule|chant du coq",
    r"(?:a l|aux) h (?:de pointe|creuses?|d ouverture|de fermeture)|dans quelques (?:h|min)|au reveil",
    r"(?:des que|quand|lorsque) (?:j ai|j aurai|on a|on aura) (?:fini|termine)",
    r"a 1 h (?:raisonnable|convenable|decente|correcte|tardive|matinale)",
    r"avant (?:la fermeture|l ouverture|qu il (?:ne )?fasse nuit)|apres (?:avoir|etre) (?:mange|dine|dejeune|sortie?)",
)
