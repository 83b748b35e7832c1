"""The rules. Each is a pattern over words in their usual spelling, and the slots that it fills."""

import re
from collections.abc import Callable
from functools import cache
from typing import Literal, NamedTuple

from .clock import HOUR, NOON, WHOLE_DAY
from .slots import Slots
from .values import (
    FRACTIONS,
    period,
    read_ahead,
    read_between,
    read_clock,
    read_date,
    read_length,
    read_shift,
    read_unit,
    read_weekday,
)
from .words import MONTHS, WEEKDAYS

Meaning = Slots | Callable[..., Slots]  # A function takes the groups of its pattern.

_RANKS = {"premier": 1, "deuxieme": 2, "second": 2, "troisieme": 3, "quatrieme": 4, "dernier": -1}
_WHICH: dict[str, Literal["this", "next", "last"]] = {"ce": "this", "prochain": "next", "dernier": "last"}
_FEASTS = {
    "(?:reveillon|veille) (?:du |de l )(?:nouvel |jour de l )?an|saint sylvestre": Slots(number=31, month=12),
    "reveillon de noel": Slots(number=24, month=12),
    "saint valentin": Slots(number=14, month=2),
    "fete de la musique": Slots(number=21, month=6),
    "halloween": Slots(number=31, month=10),
    "nouvel an|(?:jour|premier|1) de l an": Slots(feast="Jour de l'an"),
    "lundi (?:de )?paques": Slots(feast="Lundi de Pâques"),
    "paques": Slots(feast="Pâques"),
    "vendredi saint": Slots(feast="Vendredi saint"),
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
_PERIODS = {
    "debut (?:de )?(?:la )?(?:matin|journee)": (5, 9),
    "(?:matin )?(?:a |des )?(?:la? )?(?:premiere h|aube|aurores?|bonne h)": (5, 8),
    "(?:petit|bon|grand) matin|lever du (?:jour|soleil)": (5, 8),
    "milieu (?:de )?(?:la )?matin": (9, 11),
    "fin (?:de )?(?:la )?matin": (10, 12),
    "(?:milieu (?:de )?(?:la )?|mi )journee|h du (?:dejeuner|repas)|pause (?:dejeuner|de midi)": (11, 14),
    "debut (?:de |d )?(?:l )?apres midi|apres (?:le )?dejeuner": (12, 15),
    "milieu (?:de |d )?(?:l )?apres midi": (14, 17),
    "fin (?:de |d )?(?:l )?apres midi": (16, 19),
    "fin (?:de )?(?:la )?journee": (17, 21),
    "debut (?:de )?(?:la )?soir": (18, 21),
    "fin (?:de )?(?:la )?soir|apres (?:le )?diner": (21, 24),
    "apres midi|pm": (12, 18),
    "matin|am": (6, 12),
    "soir": (18, 24),
    "nuit": (22, 30),
}

_WEEKDAY = f"(?:{'|'.join(WEEKDAYS)}|mar)"
_MONTH = f"(?:{'|'.join(MONTHS)}|mar)"
_NUMBER = r"(?:\d\d?|premier)"
_NO_UNIT = r"(?! (?:h|:|min|jour|semaine|mois)\b)"
_NO_DATE = rf"(?! (?:h|/|main|m 1|{_MONTH})(?: |$))"
_YEAR = r"(?:1[89]|2[01])\d\d"
_MINUTES = rf"(?: (?:{'|'.join(FRACTIONS)}|(?:moins |et )?\d\d?{_NO_DATE}(?: min| m)?))?"
_CLOCK = rf"(?:\d\d? : \d\d(?: : \d\d)?(?: h)?|\d\d? h{_MINUTES}|(?:midi|minuit){_MINUTES})"
# After a preposition the unit may be left out: "vers 8", "à 8.30".
_HOUR = rf"(?:{_CLOCK}|\d\d? \. \d\d(?! [.h])|\d\d?(?! (?:[/.-] \d|{_MONTH}|(?:jour|semaine|mois|min)\b)))"
_LENGTH = rf"(?:1 demi h|[13] quart d h|1 / [24] (?:d )?h|\d{{1,3}} h{_MINUTES}|\d{{1,4}} min)"
_COUNT = r"(\d{1,3}|1 (?:di|quin|hui)[zt]aine(?: de)?) (jour|j|semaine|mois|an)"
_ABOUT = (
    "(?:vers|autour des?|aux (?:alentours|environs) des?|sur les? coups? de|environ|a peu pres|dans les)(?: les| a)?"
)
_SINCE = "(?:a partir d[eu]?|a compter d[eu]?|des|pas avant|au plus tot(?: a)?)"
_BY = "(?:d ici(?: a)?|pas apres|(?:au plus tard|pas plus tard que?|max|maxi|maximum)(?: a| pour)?)"


# A pattern that starts with "?" could mean something else, so it only counts where the tagger saw a date.
_RULES: list[tuple[str, Meaning]] = [
    (rf"(?:en|pendant|moins de) {_LENGTH}|(?:pendant|pour) \d+ (?:jour|semaine|nuits?)", Slots()),
    ("(?:des )?maintenant|(?:tout |tt )?de suite|tds|sur le champ", Slots(delay=0)),
    ("des que possible|au plus vite|asap", Slots(soonest=True)),
    ("?le plus (?:tot|vite|rapidement) possible|au plus tot(?= $)|a l instant", Slots(soonest=True)),
    ("tout a l h|tt a l h", Slots(days=0)),
    (rf"dans (?:environ )?({_LENGTH})", lambda length: Slots(delay=read_length(length))),
    (r"d ici (1 demi h|1 quart d h|[1-4] h|\d+ min)(?! \d)", lambda n: Slots(delay=read_length(n), side="by")),
    (
        rf"({_LENGTH}) plus (tard|tot)",
        lambda n, way: Slots(delay=read_length(n) * (-1) ** (way == "tot"), relative=True),
    ),
    (rf"(?:dans|d ici) (?:environ )?{_COUNT}", read_ahead),
    (rf"il y a {_COUNT}", lambda count, unit: read_ahead(count, unit, -1)),
    (rf"{_COUNT} (plus tard|plus tot|apres|avant)", read_shift),
    (rf"(?:au bout de|apres) {_COUNT}", lambda count, unit: read_shift(count, unit, "apres")),
    # Clock times
    (rf"entre ({_HOUR}) (?:et|a|-) ({_HOUR})", read_between),
    (rf"(?:de |vers )?({_CLOCK}) (?:a|-|/|>|jusqu a) ({_CLOCK})", read_between),
    (rf"(?:de|vers) (\d\d?) (?:a|-|/) ({_CLOCK})", read_between),
    (rf"(?<!le )(?<!du )(?<!au )(\d\d?) - ({_CLOCK})", read_between),  # But "le 15 à 18h" is a day and an hour.
    (rf"{_ABOUT} ({_HOUR})", lambda clock: Slots(around=read_clock(clock))),
    (rf"(?:{_SINCE}|apres(?! midi)) ({_HOUR})", lambda clock: Slots(earliest=read_clock(clock))),
    (rf"(?:{_BY}|avant|jusqu a) ({_HOUR})", lambda clock: Slots(latest=read_clock(clock))),
    (rf"({_CLOCK}) (?:environ|a peu pres|et quelques)", lambda clock: Slots(around=read_clock(clock))),
    (rf"({_CLOCK}) (?:au plus tot|minimum|ou (?:apres|plus tard))", lambda clock: Slots(earliest=read_clock(clock))),
    (
        rf"({_CLOCK}) (?:au plus tard|(?:au )?max(?:i|imum)?|dernier delai|ou avant)",
        lambda clock: Slots(latest=read_clock(clock)),
    ),
    ("ce midi", Slots(days=0, at=NOON)),
    ("?(?:le|du) midi", period(11, 14)),
    (rf"({_CLOCK})", lambda clock: Slots(at=read_clock(clock))),
    (rf"?a (?!{_CLOCK} )({_HOUR})", lambda clock: Slots(at=read_clock(clock))),
    (r"?(\d\d? \. (?:00|1[3-9]|[2-5]\d))(?! \.)", lambda clock: Slots(at=read_clock(clock))),
    (r"(\d\d?)(?= (?:du matin|du soir|de l apres midi|am|pm))", lambda clock: Slots(at=read_clock(clock))),
    # Parts of the day
    ("avant (?:le soir|la soir|la fin de (?:la journee|l apres midi))", Slots(latest=19 * HOUR)),
    ("avant (?:la nuit|le diner)", Slots(latest=20 * HOUR)),
    ("avant (?:le dejeuner|l apres midi|la fin de la matin)", Slots(latest=NOON)),
    ("ce(?= (?:matin|apres midi|soir|nuit|fin (?:de matin|d apres|de journee|de soir)))", Slots(days=0)),
    (
        rf"nuit d[eu] ({_WEEKDAY}) (?:a|au) {_WEEKDAY}",
        lambda weekday: read_weekday(weekday) | period(*_PERIODS["nuit"]),
    ),
    (
        rf"nuit du ({_NUMBER})(?: ({_MONTH}))? au {_NUMBER}(?: ({_MONTH}))?",
        lambda number, own, other: read_date(number, own or other) | period(*_PERIODS["nuit"]),
    ),
    *((pattern, period(*hours)) for pattern, hours in _PERIODS.items()),
    ("?journee|(?:a )?n importe (?:quelle h|quand)|toute h", Slots(period=WHOLE_DAY)),
    ("pas trop (?:tot|tard)", Slots()),
    ("tot", Slots(lean="early")),
    ("tard", Slots(lean="late")),
    # Days
    ("aujourdhui|ce jour", Slots(days=0)),
    ("((?:apres )*)(?:demain|2 main|2 m 1)", lambda more: Slots(days=1 + len(more.split()))),
    ("(avant )?hier", lambda more: Slots(days=-2 if more else -1)),
    *((f"?(?:jour (?:de la |de l |de |du ))?(?:{pattern})", slots) for pattern, slots in _FEASTS.items()),
    ("(sur)?lendemain|jour (?:suivant|d apres)", lambda more: Slots(shift=2 if more else 1)),
    ("(avant )?veille|jour d avant", lambda more: Slots(shift=-2 if more else -1)),
    (f"en (8|15){_NO_UNIT}", lambda days: Slots(shift=7 if days == "8" else 14)),
    ("meme jour|jour meme", Slots(shift=0)),
    (rf"({_YEAR}) [-/] (\d\d) [-/] (\d\d)(?: t)?", lambda year, month, number: read_date(number, month, year)),
    (rf"(\d\d?)(?= [-/] \d\d? {_MONTH}| - \d\d? /)", read_date),
    (rf"(\d\d?) [-/.] (\d\d?) [-/.] ({_YEAR}|\d\d){_NO_UNIT}(?! /)", read_date),
    (rf"(\d\d?) [-/.] (\d\d?){_NO_UNIT}", read_date),
    (rf"(\d\d) (\d\d) ({_YEAR})", read_date),
    (rf"({_NUMBER}) (?:de |d |- )?({_MONTH})(?: ({_YEAR}|[23]\d(?= $)))?", read_date),
    (
        rf"({'|'.join(_RANKS)}|[1-4]) ({_WEEKDAY}|week end)(?= (?:d|de|du) (?:{_MONTH}|mois|ce mois))",
        lambda rank, day: (
            Slots(nth=_RANKS.get(rank) or int(rank)) | (Slots(weekend=True) if day == "week end" else read_weekday(day))
        ),
    ),
    (
        rf"({_WEEKDAY}) ({_NUMBER}){_NO_UNIT}(?! [-/.] \d| {_MONTH}| du [ms][ao][ti])",
        lambda d, n: read_weekday(d) | read_date(n),
    ),
    (rf"({_WEEKDAY})", read_weekday),
    (rf"(?<!le )(?<!du )(?<!au )\d(?= {_WEEKDAY} )", Slots()),  # "pour 2 lundi" counts travellers.
    # Longer stretches
    (rf"week end (?:du|des) ({_NUMBER}) (?:et|-|/) {_NUMBER}", lambda day: read_date(day) | Slots(weekend=True)),
    ("week end|pont", Slots(weekend=True)),
    ("(ce|prochain) (semaine|mois|an)(?: ci)?", lambda which, unit: read_unit(unit, which)),
    ("(semaine|mois|an) (prochain|dernier|suivant|d apres|qui vient|a venir)", read_unit),
    ("(semaine|mois|an) passe", lambda unit: read_unit(unit, "dernier")),
    ("semaine(?= du)", Slots(part="semaine")),
    (
        "(debut|milieu|fin) (?:de la |de |du )?(semaine|mois)(?! (?:prochain|suivant|dernier|d apres|de |d |du ))",
        lambda part, unit: Slots(part=part) | (Slots() if unit == "semaine" else Slots(months=0)),
    ),
    ("dans la semaine(?! prochain| du)", Slots(weeks=0)),
    ("?(debut|milieu|mi|fin)", lambda part: Slots(part="milieu" if part == "mi" else part)),
    (rf"?(?:mois (?:de |d ))?({_MONTH})", lambda month: read_date(None, month)),
    (rf"?({_YEAR})", lambda year: read_date(None, None, year)),
    (rf"?({_NUMBER}){_NO_UNIT}(?: du mois(?! prochain| suivant| d))?", read_date),
    # Words that qualify a day
    ("?(ce|prochain|dernier)(?: ci)?", lambda which: Slots(which=_WHICH[which])),
    ("qui vient|a venir", Slots(which="next")),
    ("?passe", Slots(which="last")),
    ("suivant|d apres(?= $)", Slots(relative=True)),
    (_SINCE, Slots(side="from")),
    (_BY, Slots(side="by")),
    ("jusqu (?:a|au|en)", Slots(side="until")),
    ("avant(?= (?:la )?fin)", Slots(side="by")),
    ("avant", Slots(side="before")),
    ("apres", Slots(side="after")),
    (f"?{_ABOUT}", Slots()),
]


class TimeRule(NamedTuple):
    pattern: re.Pattern[str]
    meaning: Meaning
    needs_tag: bool

    def read(self, match: re.Match[str]) -> Slots:
        try:
            return self.meaning(*match.groups()) if callable(self.meaning) else self.meaning
        except ValueError:
            return Slots(unreadable="day")


@cache
def rules() -> list[TimeRule]:
    """In order of priority. They match a string in which a space follows every word."""
    return [
        TimeRule(re.compile(f"(?:{pattern.removeprefix('?')}) "), meaning, pattern.startswith("?"))
        for pattern, meaning in _RULES
    ]
