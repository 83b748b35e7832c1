"""Sort the time phrases of a request into outward and return."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from .cues import REACH, Cues, Mode, cues_after, cues_before, is_idiom
from .phrases import RANGE_WORDS, Phrase
from .slots import CLOCK, DATE, MONTH, TIME, Slots, has, only, without

Leg = Literal["when", "return_when"]

_BOUNDS = frozenset({"earliest", "latest"})


@dataclass(slots=True)
class TimeMention:
    """A phrase in its sentence."""

    start: int
    end: int
    slots: Slots
    glue: tuple[str, ...]
    cues: Cues
    mode: Mode | None
    back: bool
    refused: bool = False
    until: Slots | None = None
    """The far end of "entre lundi et mercredi"."""


def sort_legs(
    text: str,
    phrases: list[Phrase],
    today: date,
    *,
    about: Leg | None = None,
    return_from: int | None = None,
    is_reply: bool = False,
    is_sequel: bool = False,
) -> tuple[list[TimeMention], list[TimeMention]]:
    """The mentions of the way out and of the way back. A sequel is a journey that follows another."""
    mentions = _mentions(text, phrases, today)
    if return_from is not None:
        for mention in mentions:
            mention.back = mention.start >= return_from
        mentions = _pair_ranges(mentions) if mentions else []
        return [each for each in mentions if not each.back], [each for each in mentions if each.back]
    if mentions and about == "return_when" and not mentions[0].cues.out:
        mentions[0].back = True
    if not mentions or (len(mentions) == 1 and not mentions[0].back):
        return mentions, []
    mentions = _pair_ranges(mentions)
    first = mentions[0]
    is_sure = about or first.cues.sure_back or (is_reply and first.cues.opens_back)
    if first.back and (is_sequel or not is_sure):
        # "Je rentre à Lille demain" is the journey itself, unless another day is given for setting out.
        first.back = any(other.cues.out and not other.back and has(other.slots, DATE) for other in mentions[1:])
    outward: list[TimeMention] = []
    back: list[TimeMention] = []
    leg = back if first.back else outward
    leg.append(first)
    for mention in mentions[1:]:
        if mention.back and not (len(outward) == 1 and not back and _is_same_journey(first, mention)):
            leg = back
        elif mention.cues.out and (not outward or mention.cues.words[-1] == "aller"):
            leg = outward
        leg.append(mention)
    return outward, back


def _is_same_journey(first: TimeMention, second: TimeMention) -> bool:
    """As in "demain je rentre à Lille à 8h"."""
    overlap = any(has(first.slots, kind) and has(second.slots, kind) for kind in (DATE, TIME))
    joined = not {"et", "puis", "avec", "retour"}.isdisjoint(second.cues.words)
    return not (overlap or joined or first.cues.out or second.cues.out)


def _mentions(text: str, phrases: list[Phrase], today: date) -> list[TimeMention]:
    mentions: list[TimeMention] = []
    bygone: list[TimeMention] = []
    floor = 0
    for index, (start, end, slots, glue) in enumerate(phrases):
        is_last = index + 1 == len(phrases)
        cues = cues_before(text[max(floor, start - REACH) : start])
        verb_after, leg = cues_after(text[end : end + REACH if is_last else min(end + REACH, phrases[index + 1].start)])
        floor = end
        is_past = _is_past(slots, today)
        if _is_aside(slots, cues, verb_after, is_past) or is_idiom(text, start, end):
            continue
        verb = cues.verb
        if verb in (None, "go") and is_last and (_opens_clause(cues) or verb_after == "arrive"):
            verb = verb_after  # "À 9h je dois être à Lyon"
        if verb == "free" and ("at" in slots or ("latest" in slots and "dispo" not in "".join(cues.words))):
            slots = without(slots, CLOCK) | Slots(earliest=slots.get("at", slots.get("latest", 0)))
        mode: Mode | None = "depart" if verb in ("depart", "free") else None
        if verb == "arrive" and not (cues.label and "latest" not in slots):
            mode = "arrive"
        mention = TimeMention(start, end, slots, glue, cues, mode, leg == "retour" if leg else cues.back)
        if cues.refusal:
            _refuse(mention)
        (bygone if is_past else mentions).append(mention)
    # A day gone by is beside the point when another one is given.
    if bygone and not any(has(mention.slots, DATE) and not mention.back for mention in mentions):
        return sorted(bygone + mentions, key=lambda mention: mention.start)
    return mentions


def _opens_clause(cues: Cues) -> bool:
    return not cues.words or cues.words[-1] in ",.;!?"


def _is_aside(slots: Slots, cues: Cues, verb_after: str | None, is_past: bool) -> bool:
    """Whether the phrase dates something that has already happened."""
    if is_past:
        return cues.verb == "past" or (cues.verb is None and (verb_after == "past" or slots.keys() == {"year"}))
    if _is_future(slots) or cues.words[-1:] == ("pour",):
        return False
    is_subject = _opens_clause(cues) or cues.words[-1] in ("de", "du")  # "Mon train de 8h est annulé"
    return cues.bygone or (cues.verb is None and verb_after == "past" and is_subject)


def _is_past(slots: Slots, today: date) -> bool:
    back = slots.get("days", 0) + slots.get("weeks", 0) + slots.get("months", 0) + slots.get("years", 0)
    return back < 0 or slots.get("which") == "last" or slots.get("year", today.year) < today.year


def _is_future(slots: Slots) -> bool:
    ahead = slots.get("days", 0) + slots.get("weeks", 0) + slots.get("months", 0)
    return ahead > 0 or slots.get("which") == "next" or "delay" in slots


def _refuse(mention: TimeMention) -> None:
    """Turn a bound round ("je ne peux pas partir avant 8h"), or else rule the time out."""
    slots = mention.slots
    if len(_BOUNDS & slots.keys()) == 1:
        turned = Slots(earliest=slots["latest"]) if "latest" in slots else Slots(latest=slots["earliest"])
        mention.slots = without(slots, _BOUNDS) | turned
    elif slots.get("side") in ("before", "after"):
        mention.slots = slots | Slots(side="from" if slots["side"] == "before" else "by")
    else:
        mention.refused = True


def _pair_ranges(mentions: list[TimeMention]) -> list[TimeMention]:
    """Read "du 3 au 7" as out and back, and "entre le 3 et le 7" as one window."""
    paired = mentions[:1]
    round_trip = mentions[0].cues.round_trip
    for second in mentions[1:]:
        first, link = paired[-1], second.cues.words
        if has(first.slots, DATE) and has(second.slots, DATE) and not second.cues.correction:
            if "entre" in first.glue and link == ("et",):
                first.slots, first.until, first.end = _share_month(first.slots, second.slots), second.slots, second.end
                continue
            is_range = link in ((), (">",)) and not RANGE_WORDS.isdisjoint(second.glue)
            if second.slots.get("side") == "until" or is_range or (round_trip and link in (("et",), (",",), ("/",))):
                first.slots = _share_month(first.slots, second.slots)
                second.slots, second.back = without(second.slots, {"side"}), True
                if first.slots.get("side") == "from" and not has(first.slots, TIME):
                    first.slots = without(first.slots, {"side"})
            elif second.back:
                first.slots = _share_month(first.slots, second.slots)
        paired.append(second)
    return paired


def _share_month(first: Slots, second: Slots) -> Slots:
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
