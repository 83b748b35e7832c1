"""Sort the time phrases of a request into outward and return."""

from typing import Literal

from .events import hang_on_event
from .mentions import TimeMention
from .phrases import RANGE_WORDS
from .slots import DATE, TIME, has, share_month, without

Leg = Literal["when", "return_when"]


def sort_legs(
    mentions: list[TimeMention],
    *,
    about: Leg | None = None,
    return_from: int | None = None,
    is_reply: bool = False,
    is_sequel: bool = False,
) -> tuple[list[TimeMention], list[TimeMention]]:
    """The mentions of the way out and of the way back. A sequel is a journey that follows another."""
    if return_from is not None:
        for mention in mentions:
            mention.back = mention.start >= return_from
    elif mentions and about == "return_when" and not mentions[0].cues.out:
        mentions[0].back = True
    if not mentions or (len(mentions) == 1 and not mentions[0].back):
        return mentions, []
    mentions = _pair_ranges(mentions)
    if return_from is not None:
        return hang_on_event([each for each in mentions if not each.back], [each for each in mentions if each.back])
    first = mentions[0]
    is_sure = about or first.cues.sure_back or (is_reply and first.cues.opens_back)
    if first.back and (is_sequel or not is_sure):
        # "Je rentre à Lille demain" is the journey itself, unless another day is given for setting out.
        first.back = any(other.cues.out and not other.back and has(other.slots, DATE) for other in mentions[1:])
    outward: list[TimeMention] = []
    back: list[TimeMention] = []
    leg = back if first.back else outward
    leg.append(first)
    last_hour_back = max((each.start for each in mentions if each.back and has(each.slots, TIME)), default=0)
    for mention in mentions[1:]:
        if mention.back and not (len(outward) == 1 and not back and _is_same_journey(first, mention)):
            leg = back
        elif back and back[0].in_range and not any(each.cues.back for each in back):
            # "Du 10 au 12, arrivée la veille" has not begun to speak of the return, unless of when the event ends.
            leg = back if not mention.cues.words or (first.is_event and mention.cues.verb == "free") else outward
        elif mention.cues.out and (not outward or "aller" in mention.cues.words[-2:] or mention.start < last_hour_back):
            leg = outward
        leg.append(mention)
    return hang_on_event(outward, back)


def _is_same_journey(first: TimeMention, second: TimeMention) -> bool:
    """As in "demain je rentre à Lille à 8h"."""
    overlap = any(has(first.slots, kind) and has(second.slots, kind) for kind in (DATE, TIME))
    joined = not {"et", "puis", "avec", "retour"}.isdisjoint(second.cues.words)
    return not (overlap or joined or first.cues.out or second.cues.out)


def _pair_ranges(mentions: list[TimeMention]) -> list[TimeMention]:
    """Read "du 3 au 7" as out and back, and "entre le 3 et le 7" as one window."""
    paired = mentions[:1]
    round_trip = mentions[0].cues.round_trip
    for second in mentions[1:]:
        first, link = paired[-1], second.cues.words
        if has(first.slots, DATE) and has(second.slots, DATE) and not second.cues.correction:
            if "entre" in first.glue and link == ("et",):
                first.slots, first.until, first.end = share_month(first.slots, second.slots), second.slots, second.end
                continue
            is_range = link in ((), (">",)) and not RANGE_WORDS.isdisjoint(second.glue)
            is_range |= first.is_event and "les" in first.glue and link == ("et",)
            if second.slots.get("side") == "until" or is_range or (round_trip and link in (("et",), (",",), ("/",))):
                first.slots = share_month(first.slots, second.slots)
                second.slots, second.back = without(second.slots, {"side"}), True
                first.in_range = second.in_range = True
                if first.slots.get("side") == "from" and not has(first.slots, TIME):
                    first.slots = without(first.slots, {"side"})
            elif second.back or link == ("ou",):
                first.slots = share_month(first.slots, second.slots)
        paired.append(second)
    return paired
