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
    week: int  # Of the year
    feast: str
    weekend: bool
    part: str  # Of a week or a month: "debut", "milieu" or "fin"
    stretch: tuple[int, int]  # Of days in a month; negative from its end
    nth: int  # "le premier lundi de mars"; the last is -1
    which: Literal["this", "next", "last"]
    shift: int  # Days from the day named: "la veille de Noël"
    weekday_before: int  # The last such weekday up to the day named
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

    some_day: bool  # One that only the traveller knows: "pour les vacances"
    some_hour: bool  # "après le boulot"
    unreadable: bool


CLOCK = frozenset({"at", "around", "earliest", "latest", "delay"})
TIME = CLOCK | {"period", "lean"}
ONE_DAY = frozenset({"days", "weekday", "number", "feast"})
MONTH = frozenset({"month", "year", "months", "years"})
DATE = ONE_DAY | MONTH | {"weeks", "week", "weekend", "part", "stretch", "shift", "relative"}


def has(slots: Slots, names: frozenset[str]) -> bool:
    return not names.isdisjoint(slots)


def is_counted(slots: Slots) -> bool:
    """Whether the day is counted from another one: "le lendemain", "le lundi suivant"."""
    return "relative" in slots or ("shift" in slots and not has(slots, DATE - {"shift"}))


def only(slots: Slots, names: frozenset[str] | set[str]) -> Slots:
    return cast(Slots, {name: value for name, value in slots.items() if name in names})


def without(slots: Slots, names: frozenset[str] | set[str]) -> Slots:
    return only(slots, slots.keys() - names)


def share_month(first: Slots, second: Slots) -> Slots:
    """Give "du 3" the month of "au 7 mars", and "du 28" the month before that of "au 2 mars"."""
    if "number" not in first or "number" not in second or "month" in first or "months" in first:
        if "month" in first and "year" in second and "year" not in first:
            return first | Slots(year=second["year"] - (first["month"] > second.get("month", 12)))
        return first
    shared = only(second, MONTH)
    if first["number"] - second["number"] >= 10:
        if "months" in shared:
            shared["months"] -= 1
        if "month" in shared:
            shared["month"] = (shared["month"] - 2) % 12 + 1
            if "year" in shared:
                shared["year"] -= shared["month"] == 12
    return first | shared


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
