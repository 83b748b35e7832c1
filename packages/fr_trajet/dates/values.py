"""Turn the words that a rule matched into values."""

import re

from .clock import DAY, HOUR, NOON
from .slots import Slots
from .words import MONTHS, WEEKDAYS

FRACTIONS = {"et quart": 15, "1 quart": 15, "et demi": 30, "3 quart": 45, "moins le quart": -15, "moins quart": -15}


def read_clock(clock: str) -> int:
    """Raises ValueError for a time that no clock shows."""
    hour, _, rest = clock.partition(" ")
    hours = {"midi": 12, "minuit": 24}.get(hour) or int(hour)
    minutes = _past_the_hour(rest.removeprefix("h").strip())
    if hours > 24 or abs(minutes) > 59:
        raise ValueError(clock)
    total = hours * HOUR + minutes
    return total + DAY if total < 0 else total


def _past_the_hour(words: str) -> int:
    if words in FRACTIONS:
        return FRACTIONS[words]
    digits = re.search(r"\d+", words)
    return int(digits[0]) * (-1 if "moins" in words else 1) if digits else 0


def read_length(words: str) -> int:
    if fraction := re.fullmatch(r"(\d) (demi|quart|/ [24])(?: d)? h", words):
        return int(fraction[1]) * (30 if fraction[2] in ("demi", "/ 2") else 15)
    count, unit, *rest = words.split()
    return int(count) if unit == "min" else int(count) * HOUR + _past_the_hour(" ".join(rest))


def read_between(first: str, last: str) -> Slots:
    earliest, latest = read_clock(first) % DAY, read_clock(last)
    if latest < earliest:  # "entre midi et 2", "entre 22h et 2h"
        latest += NOON if earliest <= NOON + HOUR and latest + NOON > earliest else DAY
    return Slots(earliest=earliest, latest=latest)


def read_ahead(count: str, unit: str, sign: int = 1) -> Slots:
    amount = sign * {"1 di": 10, "1 qu": 15, "1 hu": 8}.get(count[:4], 0) or sign * int(count)
    if unit in ("mois", "an"):
        return Slots(months=amount * (12 if unit == "an" else 1), days=0)
    return Slots(days=amount * (7 if unit == "semaine" else 1))


def read_shift(count: str, unit: str, direction: str) -> Slots:
    ahead = read_ahead(count, unit, -1 if direction in ("avant", "plus tot") else 1)
    if "months" in ahead:
        return Slots(unreadable=True)
    return Slots(shift=ahead["days"], relative=True) if direction.startswith("plus") else Slots(shift=ahead["days"])


def read_stretch(rank: int, unit: str) -> Slots:
    """The first, second or last week or fortnight of a month."""
    if unit == "semaine":
        return Slots(stretch=(-7, -1) if rank < 0 else (7 * rank - 6, 7 * rank))
    return Slots(stretch=(1, 15) if rank == 1 else (16, -1))


def read_date(number: str | None, month: str | None = None, year: str | None = None) -> Slots:
    slots = Slots()
    if number:
        slots["number"] = 1 if number == "premier" else int(number)
    if month:
        slots["month"] = int(month) if month.isdigit() else 3 if month == "mar" else MONTHS.index(month) + 1
    if year:
        slots["year"] = int(year) + (2000 if len(year) == 2 else 0)
    return slots


def read_weekday(name: str) -> Slots:
    return Slots(weekday=1 if name == "mar" else WEEKDAYS.index(name))


def read_unit(unit: str, which: str) -> Slots:
    step = {"ce": 0, "dernier": -1}.get(which, 1)
    slots = {"semaine": Slots(weeks=step), "mois": Slots(months=step), "an": Slots(years=step)}[unit]
    return slots | Slots(relative=True) if which in ("suivant", "d apres") else slots


def period(first: int, last: int) -> Slots:
    return Slots(period=(first * HOUR, last * HOUR - (last == 24)))
