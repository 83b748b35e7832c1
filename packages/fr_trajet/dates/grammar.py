"""The rules. Each is a pattern over words in their usual spelling, the slots that it fills, and where it counts."""

import re
from collections.abc import Callable
from enum import Enum, auto
from functools import cache
from typing import Literal, NamedTuple, cast

from .clock import HOUR, NOON, WHOLE_DAY
from .patterns import (
    ABOUT,
    ANY_HOUR,
    BY,
    CLOCK,
    COUNT,
    COUNTED,
    DICTATED,
    FEASTS,
    HOUR_OF_DAY,
    LENGTH,
    MONTH,
    NIGHT,
    NO_UNIT,
    NUMBER,
    NUMBERED,
    PERIODS,
    RANK,
    RANKS,
    SINCE,
    SOME_DAY,
    SOME_HOUR,
    THE,
    WEEKDAY,
    YEAR,
    after,
)
from .slots import Slots
from .values import (
    period,
    read_ahead,
    read_between,
    read_clock,
    read_date,
    read_length,
    read_shift,
    read_stretch,
    read_unit,
    read_weekday,
)

Meaning = Slots | Callable[..., Slots]  # A function takes the groups of its pattern.


class Scope(Enum):
    """Where a rule counts. The surer it is to tell a time, the less it needs the tagger."""

    TAGGED = auto()  # Only in a DATE span
    BESIDE = auto()  # Next to one too
    INTRODUCED = auto()  # Anywhere after an article or a preposition: "le matin", "pour Noël"
    ANYWHERE = auto()


TAGGED, BESIDE, INTRODUCED, ANYWHERE = Scope


class TimeRule(NamedTuple):
    scope: Scope
    pattern: str
    meaning: Meaning

    def read(self, match: re.Match[str]) -> Slots:
        try:
            return self.meaning(*match.groups()) if callable(self.meaning) else self.meaning
        except ValueError:
            return Slots(unreadable=True)


def _clock(slot: Literal["at", "around", "earliest", "latest"]) -> Meaning:
    return lambda clock: cast(Slots, {slot: read_clock(clock)})


def _within(count: str, unit: str) -> Slots:
    return read_ahead(count, unit) | Slots(side="by")


def _month(name: str) -> Slots:
    return read_date(None, name)


def _nth(rank: str, day: str) -> Slots:
    return Slots(nth=RANKS[rank]) | (Slots(weekend=True) if day == "week end" else read_weekday(day))


_WHICH: dict[str, Literal["this", "next", "last"]] = {"ce": "this", "prochain": "next", "dernier": "last"}
_SOON = r"(1 demi h|1 quart d h|(?:[1-4]|24|48|72) h|\d+ min)(?! \d)"
_OF_MONTH = rf"(?= (?:d|de|du) (?:{MONTH}|mois|ce mois))"
_DAY = r"[0-3]?\d|premier(?= $| [,.?!]| au )"
_ONLY_A_DAY = rf"{NO_UNIT}(?! {WEEKDAY} d| \d\d \d)(?: du mois(?! prochain| suivant| d))?"
_BEFORE_A_DAY = ("partir du", "compter du", "autour du", "jusqu au", "avant le", "apres le", "des le", "d ici le")
_NO_MORE = r"(?! / \d+ (?!h |: ))"
_NAMED_DAY = f"(?:{WEEKDAY}|demain|aujourdhui)"

# In order of priority
_RULES: list[tuple[Scope, str, Meaning]] = [
    # Numbers that are not ours
    (BESIDE, rf"(?:en|pendant|moins de) {LENGTH}|(?:pendant|pour) \d+ (?:jour|semaine|nuits?)", Slots()),
    (BESIDE, rf"(?:\d+(?: [.,] \d\d)?|{RANK}) {COUNTED}|{NUMBERED} \d+(?: [a-g](?! \d))?{NO_UNIT}|1 peu", Slots()),
    # From now
    (BESIDE, "(?:des )?maintenant|de suite|tds|sur le champ", Slots(delay=0)),
    (ANYWHERE, "(?:tout|tt) de suite", Slots(delay=0)),
    (ANYWHERE, "des que possible|asap", Slots(soonest=True)),
    (BESIDE, "au plus vite", Slots(soonest=True)),
    (TAGGED, "le plus (?:tot|vite|rapidement) possible|au plus tot(?= $)|a l instant", Slots(soonest=True)),
    (ANYWHERE, "(?:tout|tt) a l h|tantot", Slots(days=0)),
    (ANYWHERE, rf"dans (?:environ )?({LENGTH})", lambda length: Slots(delay=read_length(length))),
    (ANYWHERE, rf"(?:d ici|dans les|dans moins de?) {_SOON}", lambda n: Slots(delay=read_length(n), side="by")),
    (BESIDE, rf"sous {_SOON}", lambda length: Slots(delay=read_length(length), side="by")),
    (ANYWHERE, "dans l h(?: qui (?:vient|suit))?", Slots(delay=HOUR, side="by")),
    (INTRODUCED, r"(\d\d?) prochain h", lambda count: Slots(delay=int(count) * HOUR, side="by")),
    (
        BESIDE,
        rf"({LENGTH}) (plus tard|plus tot)",
        lambda length, way: Slots(delay=read_length(length) * (-1 if way == "plus tot" else 1), relative=True),
    ),
    (
        ANYWHERE,
        rf"(?![5-9] h|\d\d h)({LENGTH}) (?:(?:d|en|a l) avance|avant(?! {THE} (?:\d|nuit|soir|fin)| \d| midi| minuit))",
        lambda length: Slots(delay=-read_length(length), relative=True),
    ),
    (ANYWHERE, rf"dans (?:environ )?{COUNT}", read_ahead),
    (ANYWHERE, rf"(?:d ici(?: a)?|dans les|dans moins de?) (?:environ )?{COUNT}(?: a venir| qui viennent)?", _within),
    (BESIDE, rf"sous {COUNT}", _within),
    (INTRODUCED, r"(\d\d?) prochain (jour|semaine|mois)", _within),
    (INTRODUCED, r"(\d\d?) (jour|semaine|mois) (?:a venir|qui viennent)", _within),
    (ANYWHERE, "(?:sous|dans la) (huitaine|quinzaine)(?! d)", lambda n: _within(f"1 {n}", "jour")),
    (ANYWHERE, r"(?:dans|d ici) \d\d? (?:ou|a|-|/) \d\d? (?:jour|semaine|mois)", Slots(some_day=True)),
    (ANYWHERE, r"(?:dans|d ici) \d\d? (?:ou|a|-) \d\d? (?:h|min)", Slots(some_hour=True)),
    (BESIDE, rf"il y a {COUNT}", lambda count, unit: read_ahead(count, unit, -1)),
    (BESIDE, rf"{COUNT} (plus tard|plus tot|apres|avant)", read_shift),
    (BESIDE, rf"(?:au bout de|apres) {COUNT}", lambda count, unit: read_shift(count, unit, "apres")),
    # Parts of the day that bound a time, and times that only the traveller knows
    (ANYWHERE, "avant (?:le soir|la soir|la fin de (?:la journee|l apres midi))", Slots(latest=19 * HOUR)),
    (ANYWHERE, "avant (?:la nuit|le diner)", Slots(latest=20 * HOUR)),
    (ANYWHERE, "avant (?:le dejeuner|l apres midi|la fin de la matin)", Slots(latest=NOON)),
    (BESIDE, "(matin|apres midi|soir) meme", lambda part: period(*PERIODS[part]) | Slots(shift=0)),
    *((INTRODUCED, pattern, period(*hours)) for pattern, hours in PERIODS.items()),
    *((ANYWHERE, pattern, Slots(some_hour=True)) for pattern in SOME_HOUR),
    *((ANYWHERE, pattern, Slots(some_day=True)) for pattern in SOME_DAY),
    # Clock times
    (BESIDE, rf"entre ({ANY_HOUR}) (?:et|a|-) ({ANY_HOUR})", read_between),
    (BESIDE, rf"(?:de |vers )?({CLOCK}) (?:a|-|/|>|jusqu a) ({CLOCK})", read_between),
    (BESIDE, rf"(?:de|vers) (\d\d?) (?:a|-|/) ({CLOCK})", read_between),
    (BESIDE, rf"(?<!le )(?<!du )(?<!au )(\d\d?) - ({CLOCK})", read_between),  # But "le 15 - 18h" is a day and an hour.
    (BESIDE, rf"{ABOUT} ({HOUR_OF_DAY})", _clock("around")),
    (BESIDE, rf"(?:{SINCE}|apres(?! midi)) ({HOUR_OF_DAY})", _clock("earliest")),
    (BESIDE, rf"(?:{BY}|avant|jusqu a) ({HOUR_OF_DAY})", _clock("latest")),
    (BESIDE, rf"({CLOCK}) (?:environ|a peu pres|et quelques)", _clock("around")),
    (BESIDE, rf"({CLOCK}) (?:au plus tot|minimum|ou (?:apres|plus tard))", _clock("earliest")),
    (BESIDE, rf"({CLOCK}) (?:au plus tard|(?:au )?max(?:i|imum)?|dernier delai|ou avant)", _clock("latest")),
    (ANYWHERE, "ce midi", Slots(days=0, at=NOON)),
    (TAGGED, "(?:le|du) midi", period(11, 14)),
    (ANYWHERE, rf"({CLOCK})", _clock("at")),
    (ANYWHERE, rf"{after('a', 'vers', 'avant', 'apres')}({DICTATED})", _clock("at")),
    (TAGGED, rf"a (?!{CLOCK} |{DICTATED} )({HOUR_OF_DAY})", _clock("at")),
    (TAGGED, r"(\d\d? \. (?:00|1[3-9]|[2-5]\d))(?! \.)", _clock("at")),
    (INTRODUCED, r"(\d\d?)(?= (?:du matin|du soir|de l apres midi|am|pm))", _clock("at")),
    # Parts of the day
    (ANYWHERE, "ce(?= (?:matin|apres midi|soir|nuit|fin (?:de matin|d apres|de journee|de soir)))", Slots(days=0)),
    (BESIDE, rf"nuit d[eu] ({WEEKDAY}) (?:a|au) {WEEKDAY}", lambda weekday: read_weekday(weekday) | period(*NIGHT)),
    (
        BESIDE,
        rf"nuit du ({NUMBER})(?: ({MONTH}))? au {NUMBER}(?: ({MONTH}))?",
        lambda number, own, other: read_date(number, own or other) | period(*NIGHT),
    ),
    (ANYWHERE, f"{after('dans la')}nuit(?! d)", period(*NIGHT)),
    (BESIDE, "nuit", period(*NIGHT)),
    (BESIDE, "(am|pm)", lambda half: period(*PERIODS["matin" if half == "am" else "apres midi"])),
    (TAGGED, "journee|(?:a )?n importe (?:quelle h|quand)|toute h", Slots(period=WHOLE_DAY)),
    (BESIDE, "pas trop (?:tot|tard)", Slots()),
    (BESIDE, "tot|plus tot(?= dans| le | l | en | ce )", Slots(lean="early")),
    (BESIDE, "tard|plus tard(?= dans| le | l | en | ce )", Slots(lean="late")),
    # Days
    (ANYWHERE, "aujourdhui", Slots(days=0)),
    (BESIDE, "ce jour", Slots(days=0)),
    (ANYWHERE, "((?:apres )*)(?:demain|2 main|2 m 1)", lambda more: Slots(days=1 + len(more.split()))),
    (BESIDE, "(avant )?hier", lambda more: Slots(days=-2 if more else -1)),
    *((INTRODUCED, f"(?:jour (?:de la |de l |de |du ))?(?:{pattern})", slots) for pattern, slots in FEASTS.items()),
    (INTRODUCED, "(sur)?lendemain|jour (?:suivant|d apres)", lambda more: Slots(shift=2 if more else 1)),
    (INTRODUCED, "(avant )?veille|jour d avant", lambda more: Slots(shift=-2 if more else -1)),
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
        rf"({RANK}) (semaine|quinzaine|moitie){_OF_MONTH}(?: du mois(?! prochain| suivant| d))?",
        lambda rank, unit: read_stretch(RANKS[rank], unit),
    ),
    (ANYWHERE, rf"semaine (?:n |numero )?(\d\d?){NO_UNIT}(?! {MONTH}| [-/.] \d)", lambda n: Slots(week=int(n))),
    (ANYWHERE, "(ce|prochain) (semaine|mois)(?: ci)?", lambda which, unit: read_unit(unit, which)),
    (BESIDE, "(ce|prochain) (an)(?: ci)?", lambda which, unit: read_unit(unit, which)),
    (ANYWHERE, "(semaine|mois|an) (prochain|qui vient|a venir)", read_unit),
    (BESIDE, "(semaine|mois|an) (dernier|suivant|d apres)", read_unit),
    (BESIDE, "(semaine|mois|an) passe", lambda unit: read_unit(unit, "dernier")),
    (BESIDE, "semaine(?= du)", Slots(part="semaine")),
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
RULES = [TimeRule(*rule) for rule in _RULES]


@cache
def compiled_rules() -> list[tuple[re.Pattern[str], TimeRule]]:
    """They match a string in which a space follows every word."""
    return [(re.compile(f"(?:{rule.pattern}) "), rule) for rule in RULES]
