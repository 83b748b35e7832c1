"""The edits that the lexicon's phrases stand for."""

import re
from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import Literal, get_args

from ...results import Field
from ..edits import (
    Aside,
    AsideKind,
    Confirm,
    Decline,
    DropField,
    Edit,
    Enquire,
    LegName,
    NameField,
    OpenPart,
    PickOne,
    Refuse,
    SayNumber,
    SetTimes,
    ShiftTime,
    StartAgain,
    Stay,
    SwapEnds,
    TurnPage,
)
from .clauses import Clause, is_complaint
from .lexicon import COUNTS, RANKS
from .utterance import Act, Utterance
from .words import offsets

LEG_ACTS: dict[str, LegName] = {"when_leg": "when", "return_when": "return_when"}
END_ACTS: dict[str, Field] = {"departure_end": "departure", "arrival_end": "arrival"}
_FIELD_ACTS: dict[str, Field] = {**LEG_ACTS, **END_ACTS, "when": "when"}
_OF_ONE_LEG = frozenset({"rank", "departure", "arrival", "number", "only", "earlier", "later", "shift", "drop_hour"})
_TAKING_A_FIELD = frozenset({"swap", "drop_return", "ask", "stay"})
_FIXED: dict[str, Edit] = {
    "yes": Confirm(),
    "no": Refuse(),
    "spurn": Refuse(),
    "decline": Decline(),
    "swap": SwapEnds(),
    "restart": StartAgain(),
    "next_part": OpenPart(),
    "drop": DropField(),
    "drop_return": DropField("return_when"),
    "drop_via": DropField("via"),
    "drop_when": DropField("when"),
    "drop_pick": PickOne("none"),
    **{kind: Aside(kind) for kind in get_args(AsideKind)},
}
_LEADS: dict[str, Literal["", "le", "a"]] = {"count": "", "day": "le", "heads": "a"}
_PLACES_IN_LIST = {"avant": -2, "milieu": 1, "haut": 0, "bas": -1}
_MINUTES = {"h": 60, "demi": 30, "quart": 15, "min": 1, "jour": 24 * 60, "semaine": 7 * 24 * 60}
_SHIFT = re.compile(rf"(\w+).* (?:de|d) (\d+|{'|'.join(COUNTS)}) ?({'|'.join(_MINUTES)})")


def act_edits(utterance: Utterance, clauses: Sequence[Clause], has_times: bool, has_places: bool) -> Iterator[Edit]:
    """A field that is named beside its value ("départ à 9h", "le suivant au retour") needs no edit of its own."""
    heading: LegName | None = None
    for number, clause in enumerate(clauses):
        legs = [LEG_ACTS[act.kind] for act in clause.acts if act.kind in LEG_ACTS]
        deeds = [act for act in clause.acts if act.kind in _OF_ONE_LEG]
        kinds = {act.kind for act in clause.acts}
        is_heading = not deeds and any(
            each.dates or _OF_ONE_LEG & {act.kind for act in each.acts} for each in clauses[number + 1 : number + 2]
        )
        heading = legs[0] if legs else heading
        # "Le premier est trop tôt" picks nothing, and nor does a question.
        is_about = "ask" in kinds or any(is_complaint(utterance, act) for act in clause.acts)
        if "ask" in kinds:
            trains = (_with_value(utterance, act, heading) for act in deeds)
            yield Enquire(next((each for each in trains if isinstance(each, PickOne)), PickOne(leg=heading)))
        for act in clause.acts:
            leg = legs[deeds.index(act)] if act in deeds and len(legs) == len(deeds) else heading
            if act.kind == "unwanted_time":
                yield from [NameField(leg or "when", to_change=True)] * (not has_times)
            elif act.kind == "other":
                yield StartAgain() if has_places else TurnPage("later", leg)
            elif act.kind in _FIELD_ACTS:
                has_value = has_places if act.kind in END_ACTS else has_times and act.kind == "when"
                is_given = deeds or clause.dates or is_heading or has_value or kinds & _TAKING_A_FIELD
                if not is_given and not (legs and act.kind not in LEG_ACTS):
                    to_change = bool(kinds & {"change", "when"})
                    yield NameField(_FIELD_ACTS[act.kind], to_change or act.kind in END_ACTS)
            elif edit := _FIXED.get(act.kind) or _with_value(utterance, act, leg):
                yield from [edit] * (not (is_about and isinstance(edit, PickOne)))


def _with_value(utterance: Utterance, act: Act, leg: LegName | None) -> Edit | None:
    kind, value = act.kind, act.value
    as_time = SetTimes(utterance.text, (offsets(utterance.words, act.words),), leg=leg)
    if kind == "earlier" or kind == "later":
        return TurnPage("earlier" if kind == "earlier" else "later", leg)
    if kind in _LEADS:
        return SayNumber(_number(value), _LEADS[kind], as_time)
    if kind == "departure" or kind == "arrival":
        clock = act.words[-len(value.split()) :]
        as_time = SetTimes(utterance.text, (offsets(utterance.words, clock),), leg=leg)
        hours, minutes = [*map(int, re.findall(r"\d+", value) or ["12"]), 0][:2]
        return PickOne("departure" if kind == "departure" else "arrival", hours * 60 + minutes, leg, as_time)
    match kind:
        case "rank":
            return PickOne("rank", _index(value), leg, as_time if value in ("premier", "1er") else None)
        case "number":
            return PickOne("number", int(value), leg)
        case "only":
            return PickOne(leg=leg)
        case "part" | "drop_part":
            return OpenPart(RANKS.get(value), drops=kind == "drop_part")
        case "stay":
            count, unit = value.split()
            return Stay(_number(count) * (7 if unit.startswith("semaine") else 1))
        case "drop_hour":
            return DropField("hour", leg)
        case "shift" if shift := _SHIFT.match(value):
            sign = -1 if shift[1].startswith("avanc") else 1
            is_back = "retour" in value.split()
            by = timedelta(minutes=sign * _number(shift[2]) * _MINUTES[shift[3]])
            if "tout" in value.split():
                return ShiftTime(by, "when", with_return=True)
            return ShiftTime(
                by, "return_when" if is_back else "when" if {"aller", "depart"} & {*value.split()} else leg
            )
    return None


def _number(word: str) -> int:
    return COUNTS.get(word) or int(word)


def _index(words: str) -> int:
    if words in RANKS:
        return RANKS[words]
    place = next((index for word, index in _PLACES_IN_LIST.items() if word in words), None)
    return (_number(words) or 100) - 1 if place is None else place
