"""What a phrase says, before it is put on the calendar."""

from typing import Literal, TypedDict, cast

Side = Literal["before", "by", "until", "after", "from"]


class Slots(TypedDict, total=False):
    days: int  # From today: "demain"
    weeks: int  # From this week
    months: int
    years: int
    weekday: int  # Monday is 0
    number: int  # Of the day in its month
    month: int
    year: int
    feast: str
    weekend: bool
    part: str  # Of a week or a month: "debut", "milieu" or "fin"
    nth: int  # "le premier lundi de mars"; the last is -1
    which: Literal["this", "next", "last"]
    shift: int  # Days from the day named: "la veille de Noël"
    side: Side  # "avant lundi"
    relative: bool  # Counted from the outward journey: "le lendemain"

    at: int
    around: int
    earliest: int
    latest: int
    period: tuple[int, int]
    lean: Literal["early", "late"]
    delay: int  # Minutes from now
    soonest: bool  # Now, unless a day or a time is named

    unreadable: Literal["day", "hour"]  # The part that stays unknown: "cet été", "après le boulot"


CLOCK = frozenset({"at", "around", "earliest", "latest", "delay"})
TIME = CLOCK | {"period", "lean"}
ONE_DAY = frozenset({"days", "weekday", "number", "feast"})
MONTH = frozenset({"month", "year", "months", "years"})
DATE = ONE_DAY | MONTH | {"weeks", "weekend", "part", "shift", "relative"}


def has(slots: Slots, names: frozenset[str]) -> bool:
    return not names.isdisjoint(slots)


def is_counted(slots: Slots) -> bool:
    """Whether the day is counted from another one: "le lendemain", "le lundi suivant"."""
    return "relative" in slots or ("shift" in slots and not has(slots, DATE - {"shift"}))


def only(slots: Slots, names: frozenset[str] | set[str]) -> Slots:
    return cast(Slots, {name: value for name, value in slots.items() if name in names})


def without(slots: Slots, names: frozenset[str] | set[str]) -> Slots:
    return only(slots, slots.keys() - names)


def clash(first: Slots, second: Slots) -> bool:
    """Whether the two cannot be parts of one time."""
    if ("at" in first and "around" in second) or ("around" in first and "at" in second):
        return True
    if "period" in first and "period" in second:
        start, end = merge(first, second)["period"]
        return start >= end or clash(without(first, {"period"}), second)
    return any(second.get(name, value) != value for name, value in first.items())


def merge(first: Slots, second: Slots) -> Slots:
    """Both together. Two parts of the day give their overlap: "l'après-midi, en fin de journée"."""
    merged = first | second
    if "period" in first and "period" in second:
        starts, ends = zip(first["period"], second["period"], strict=True)
        merged["period"] = max(starts), min(ends)
    return merged
