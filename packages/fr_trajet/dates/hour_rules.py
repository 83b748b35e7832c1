"""The rules for delays, clock times and parts of the day, in order of priority."""

from typing import Literal, cast

from .clock import HOUR, NOON, WHOLE_DAY
from .patterns import (
    ABOUT,
    ANY_HOUR,
    BY,
    CLOCK,
    COUNT,
    COUNTED,
    DICTATED,
    HOUR_OF_DAY,
    LENGTH,
    MONTH,
    NIGHT,
    NO_UNIT,
    NUMBER,
    NUMBERED,
    PERIODS,
    RANK,
    SINCE,
    SOME_DAY,
    SOME_HOUR,
    THE,
    WEEKDAY,
    after,
)
from .rules import ANYWHERE, BESIDE, INTRODUCED, TAGGED, Meaning, Scope
from .slots import Slots
from .values import (
    period,
    read_ahead,
    read_between,
    read_clock,
    read_date,
    read_length,
    read_shift,
    read_weekday,
)

_SOON = r"(1 demi h|1 quart d h|(?:[1-6]|24|48|72) h|\d+ min)(?! \d)"
_AT_MOST = "(?:au )?max(?:i|imum)?"


def _clock(slot: Literal["at", "around", "earliest", "latest"]) -> Meaning:
    return lambda clock: cast(Slots, {slot: read_clock(clock)})


def _within(count: str, unit: str) -> Slots:
    return read_ahead(count, unit) | Slots(side="by")


HOUR_RULES: list[tuple[Scope, str, Meaning]] = [
    # Numbers that are not ours
    (
        BESIDE,
        rf"(?:en|pendant|moins de) {LENGTH}(?: {_AT_MOST})?|(?:pendant|pour) \d+ (?:jour|semaine|nuits?)",
        Slots(),
    ),
    (BESIDE, rf"{_AT_MOST} (?=[1-5] h){LENGTH}|(?=[1-5] h){LENGTH} {_AT_MOST}", Slots()),
    (
        BESIDE,
        rf"(?:\d+(?: [.,] \d\d)?|{RANK}) {COUNTED}|{NUMBERED} \d+(?: [a-g](?! \d))?{NO_UNIT}|(?:1 )?(?:petit )?peu",
        Slots(),
    ),
    # From now
    (BESIDE, "(?:des )?maintenant|de suite|tds|sur le champ", Slots(delay=0)),
    (ANYWHERE, "(?:tout|tt) de suite", Slots(delay=0)),
    (ANYWHERE, "des que possible|asap", Slots(soonest=True)),
    (BESIDE, "au plus vite", Slots(soonest=True)),
    (TAGGED, "le plus (?:tot|vite|rapidement) possible|au plus tot(?= $)|a l instant", Slots(soonest=True)),
    (ANYWHERE, "(?:tout|tt) a l h|tantot", Slots(days=0)),
    (ANYWHERE, rf"dans (?:environ )?({LENGTH})", lambda length: Slots(delay=read_length(length))),
    (ANYWHERE, r"dans les (\d\d?) h (?:a venir|qui viennent)", lambda count: Slots(delay=int(count) * HOUR, side="by")),
    (ANYWHERE, rf"(?:d ici|dans les|dans moins de?) {_SOON}", lambda n: Slots(delay=read_length(n), side="by")),
    (BESIDE, rf"sous {_SOON}", lambda length: Slots(delay=read_length(length), side="by")),
    (ANYWHERE, "dans l h(?: qui (?:vient|suit))?", Slots(delay=HOUR, side="by")),
    (ANYWHERE, "dans la demi h", Slots(delay=30, side="by")),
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
    (BESIDE, f"{after('au', 'en')}cours", Slots()),
    (BESIDE, "pas trop (?:tot|tard)", Slots()),
    (BESIDE, "tot|plus tot(?= dans| le | l | en | ce )", Slots(lean="early")),
    (BESIDE, "tard|plus tard(?= dans| le | l | en | ce )", Slots(lean="late")),
]
