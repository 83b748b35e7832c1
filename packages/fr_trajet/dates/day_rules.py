"""The rules for days, weeks and months, in order of priority."""

from typing import Literal

from .patterns import (
    ABOUT,
    BY,
    EVENT,
    FEASTS,
    MONTH,
    NO_UNIT,
    NUMBER,
    RANK,
    RANKS,
    SINCE,
    THE,
    WEEKDAY,
    YEAR,
    after,
)
from .rules import ANYWHERE, BESIDE, INTRODUCED, TAGGED, Meaning, Scope
from .slots import Slots
from .values import (
    read_date,
    read_stretch,
    read_unit,
    read_weekday,
)

_WHICH: dict[str, Literal["this", "next", "last"]] = {"ce": "this", "prochain": "next", "dernier": "last"}
_THIS_MONTH = "(?: du mois(?! prochain| suivant| d))?"
_OF_MONTH = rf"(?= (?:d|de|du) (?:{MONTH}|mois|ce mois)){_THIS_MONTH}"
_DAY = r"[0-3]?\d|premier(?= $| [,.?!]| au )"
_ONLY_A_DAY = rf"{NO_UNIT}(?! {WEEKDAY} d| \d\d \d){_THIS_MONTH}"
_BEFORE_A_DAY = ("partir du", "compter du", "autour du", "jusqu au", "avant le", "apres le", "des le", "d ici le")
_NO_MORE = r"(?! / \d+ (?!h |: ))"
_OF_EVENT = f"(?: d[eu](?: {THE})? {EVENT})?"
_NAMED_DAY = f"(?:{WEEKDAY}|demain|aujourdhui)"


def _month(name: str) -> Slots:
    return read_date(None, name)


def _nth(rank: str, day: str) -> Slots:
    return Slots(nth=RANKS[rank]) | (Slots(weekend=True) if day == "week end" else read_weekday(day))


DAY_RULES: list[tuple[Scope, str, Meaning]] = [
    # Days
    (ANYWHERE, "aujourdhui", Slots(days=0)),
    (BESIDE, "ce jour", Slots(days=0)),
    (ANYWHERE, "((?:apres )*)(?:demain|2 main|2 m 1)", lambda more: Slots(days=1 + len(more.split()))),
    (BESIDE, "(avant )?hier", lambda more: Slots(days=-2 if more else -1)),
    *((INTRODUCED, f"(?:jour (?:de la |de l |de |du ))?(?:{pattern})", slots) for pattern, slots in FEASTS.items()),
    (INTRODUCED, f"(sur)?lendemain{_OF_EVENT}|jour (?:suivant|d apres)", lambda more: Slots(shift=2 if more else 1)),
    (INTRODUCED, f"(avant )?veille{_OF_EVENT}|jour d avant", lambda more: Slots(shift=-2 if more else -1)),
    (BESIDE, f"en (8|15){NO_UNIT}", lambda days: Slots(shift=7 if days == "8" else 14)),
    (INTRODUCED, "meme jour|jour (?:meme|j)", Slots(shift=0)),
    (TAGGED, "(?:premier|dernier) jour(?! d)", Slots(shift=0)),
    (ANYWHERE, rf"({YEAR}) [-/] (\d\d) [-/] (\d\d)(?: t)?", lambda year, month, number: read_date(number, month, year)),
    (BESIDE, rf"(\d\d?)(?= (?:[-/,]|et|ou|au?) (?:le )?\d\d? {MONTH}| (?:-|et|ou|au) (?:le )?\d\d? /)", read_date),
    (ANYWHERE, rf"([0-3]?\d) / (0\d|1[0-2])(?: / ({YEAR}|\d\d){NO_UNIT})?{NO_UNIT}{_NO_MORE}", read_date),
    (BESIDE, rf"(\d\d?) [-/.] (\d\d?) [-/.] ({YEAR}|\d\d){NO_UNIT}{_NO_MORE}", read_date),
    (BESIDE, rf"(\d\d?) [-/.] (\d\d?){NO_UNIT}", read_date),
    (BESIDE, rf"(\d\d) (\d\d) ({YEAR})", read_date),
    (INTRODUCED, rf"(0?\d|1[0-2]) / ({YEAR})", lambda month, year: read_date(None, month, year)),
    (ANYWHERE, rf"({NUMBER}) (?:de |d |- )?({MONTH})(?: ({YEAR}|[23]\d(?= $)))?", read_date),
    (ANYWHERE, rf"({RANK}) ({WEEKDAY}|week end){_OF_MONTH}", _nth),
    (
        BESIDE,
        rf"({WEEKDAY}) ({NUMBER}){NO_UNIT}(?! [-/.] \d| {MONTH}| du [ms][ao][ti])",
        lambda weekday, number: read_weekday(weekday) | read_date(number),
    ),
    (ANYWHERE, rf"({WEEKDAY})", read_weekday),
    # Longer stretches
    (BESIDE, rf"week end (?:du|des) ({NUMBER}) (?:et|-|/) {NUMBER}", lambda day: read_date(day) | Slots(weekend=True)),
    (ANYWHERE, rf"{after('ce', 'prochain')}week end|week end(?= prochain| du \d)", Slots(weekend=True)),
    (BESIDE, "week end|w e|pont", Slots(weekend=True)),
    (
        ANYWHERE,
        rf"({RANK}) (semaine|quinzaine|moitie){_OF_MONTH}",
        lambda rank, unit: read_stretch(RANKS[rank], unit),
    ),
    (ANYWHERE, rf"{after('le')}(premier|dernier) jour{_OF_MONTH}", lambda rank: Slots(stretch=(RANKS[rank],) * 2)),
    (
        ANYWHERE,
        rf"(premier|dernier) jour{_OF_MONTH}",
        lambda rank: Slots(stretch=(1, 5) if RANKS[rank] > 0 else (-5, -1)),
    ),
    (ANYWHERE, rf"semaine (?:n |numero )?(\d\d?){NO_UNIT}(?! {MONTH}| [-/.] \d)", lambda n: Slots(week=int(n))),
    (ANYWHERE, "(ce|prochain) (semaine|mois)(?: ci)?", lambda which, unit: read_unit(unit, which)),
    (BESIDE, "(ce|prochain) (an)(?: ci)?", lambda which, unit: read_unit(unit, which)),
    (ANYWHERE, "(semaine|mois|an) (prochain|qui vient|a venir)", read_unit),
    (BESIDE, "(semaine|mois|an) (dernier|suivant|d apres)", read_unit),
    (BESIDE, "(semaine|mois|an) passe", lambda unit: read_unit(unit, "dernier")),
    (BESIDE, rf"semaine(?= du (?:\d|premier|{WEEKDAY}))", Slots(part="semaine")),
    (
        INTRODUCED,
        "(debut|milieu|fin) (?:de la |de |du )?(semaine|mois)(?! (?:prochain|suivant|dernier|d apres|de |d |du ))",
        lambda part, unit: Slots(part=part) | (Slots() if unit == "semaine" else Slots(months=0)),
    ),
    (ANYWHERE, "dans la semaine(?! prochain| du)", Slots(weeks=0)),
    (TAGGED, "(debut|milieu|mi|fin)", lambda part: Slots(part="milieu" if part == "mi" else part)),
    (ANYWHERE, rf"(?:mois de? |{after('en', 'debut', 'mi', 'fin', 'courant', 'pour')})({MONTH})", _month),
    (BESIDE, rf"{after('de', 'd')}({MONTH})", _month),
    (TAGGED, rf"({MONTH})", _month),
    (TAGGED, rf"({YEAR})", lambda year: read_date(None, None, year)),
    # A bare number is a day only after the words that French puts before one.
    (
        ANYWHERE,
        rf"{after('le')}({_DAY})(?= [,?!]| \. (?!\d)| $| (?:a|vers|avant|apres) \d| en (?:debut|fin))",
        read_date,
    ),
    (ANYWHERE, rf"{after('du')}({_DAY})(?= au (?:{_DAY}) )", read_date),
    (ANYWHERE, rf"{after(*_BEFORE_A_DAY)}({_DAY}){_ONLY_A_DAY}", read_date),
    (BESIDE, rf"{after('le', 'du', 'au')}(\d\d?){_ONLY_A_DAY}", read_date),
    (
        TAGGED,
        rf"(?:{after('le', 'du', 'au', 'ce', 'demain', 'aujourdhui')}|(?<=\d (?:et|ou) )|(?<=\d - )|(?=\S+ du mois))"
        rf"({NUMBER}){_ONLY_A_DAY}",
        read_date,
    ),
    (BESIDE, rf"\d(?= (?:{_NAMED_DAY}|le|ce) )", Slots()),  # "pour 2 lundi" counts travellers.
    # Words that qualify a day
    (TAGGED, "(ce|prochain|dernier)(?: ci)?", lambda which: Slots(which=_WHICH[which])),
    (BESIDE, "qui vient|a venir", Slots(which="next")),
    (TAGGED, "passe", Slots(which="last")),
    (BESIDE, "suivant|d apres(?= $)", Slots(relative=True)),
    (BESIDE, f"{SINCE}|a (?:partir|compter)(?= du)", Slots(side="from")),
    (BESIDE, BY, Slots(side="by")),
    (BESIDE, "jusqu(?: a| en|(?= au))", Slots(side="until")),
    (BESIDE, "avant(?= (?:la )?fin)", Slots(side="by")),
    (BESIDE, "avant", Slots(side="before")),
    (BESIDE, "apres", Slots(side="after")),
    (TAGGED, f"{ABOUT}|(?:autour|aux alentours|aux environs|en date)(?= du)", Slots()),
]
