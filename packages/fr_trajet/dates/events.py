"""Times that hang on something else: "la veille" of a meeting, or the way back from a three-day course."""

from dataclasses import replace

from .mentions import TimeMention
from .slots import CLOCK, DATE, MONTH, ONE_DAY, TIME, Slots, has, is_counted, only, share_month, without

_DAY_SLOTS = DATE | {"which", "nth"}


def hang_on_event(outward: list[TimeMention], back: list[TimeMention]) -> tuple[list[TimeMention], list[TimeMention]]:
    """Count each leg from the event that the journey is for, or from the ends of the stay."""
    outward = _with_own_hour(outward)
    opening = _anchor(outward)
    if opening is None:
        return outward, back
    counted = _counted_from(opening, outward, before=True)
    closing = _anchor(back)
    if closing is None and back and counted != outward:
        # The way out has left the event's day, but "retour le lendemain" and "retour à 18h" have not.
        closing = replace(opening, end=opening.start, slots=only(opening.slots, _DAY_SLOTS), mode=None)
    return counted, _counted_from(closing, back, before=False) if closing else back


def _with_own_hour(mentions: list[TimeMention]) -> list[TimeMention]:
    """An hour to arrive at replaces the event's, from which "une heure avant" is counted."""
    event = next((each for each in mentions if each.is_event and has(each.slots, TIME)), None)
    own = next((each for each in mentions if not each.is_event and _tells_arrival(each)), None)
    if event is None or own is None:
        return mentions
    slots = own.slots
    if "delay" in slots:
        if "relative" not in slots or "at" not in event.slots or "period" in event.slots:
            return mentions
        slots = without(slots, {"delay", "relative"}) | Slots(at=max(event.slots["at"] + slots["delay"], 0))
    changed = {
        event.start: replace(event, slots=without(event.slots, TIME), mode=None),
        own.start: replace(own, slots=slots, mode=own.mode or "arrive"),
    }
    return [changed.get(each.start, each) for each in mentions]


def _tells_arrival(mention: TimeMention) -> bool:
    return "delay" in mention.slots or (mention.mode == "arrive" and has(mention.slots, CLOCK))


def _anchor(mentions: list[TimeMention]) -> TimeMention | None:
    """The day of an event or of an end of a range, or else any day that another is counted from."""
    dated = [each for each in mentions if has(each.slots, DATE) and not is_counted(each.slots) and not each.refused]
    if any(mention.cues.correction for mention in dated[1:]):
        dated = dated[-1:]
    fixed = next((mention for mention in dated if mention.is_event or mention.in_range), None)
    return fixed or (dated[0] if dated and any(is_counted(mention.slots) for mention in mentions) else None)


def _counted_from(anchor: TimeMention, mentions: list[TimeMention], before: bool) -> list[TimeMention]:
    day = only(anchor.slots, _DAY_SLOTS)
    others = [mention for mention in mentions if mention is not anchor]
    own = next((mention for mention in others if _is_own_day(mention, anchor)), None)
    if own is None or own.slots.get("shift") == 0:
        # The journey is on the event's day, whose hour still bounds it.
        if anchor not in mentions and any(has(mention.slots, DATE - {"shift"}) for mention in mentions):
            return mentions
        if anchor not in mentions:
            return [replace(mentions[0], slots=without(mentions[0].slots, {"shift"}) | day), *mentions[1:]]
        return [replace(each, slots=without(each.slots, {"shift"})) if each is own else each for each in mentions]
    slots = own.slots
    if "shift" in slots and not has(slots, DATE - {"shift", "relative"}):
        slots = without(slots, {"relative"}) | day | Slots(shift=day.get("shift", 0) + slots["shift"])
    elif "number" in slots and "number" in day and not has(slots, MONTH):
        slots = share_month(slots, day) if before else slots
    elif before and slots.keys() - TIME == {"weekday"} and has(day, ONE_DAY - {"weekday", "days"}):
        slots = without(slots, {"weekday"}) | day | Slots(weekday_before=slots["weekday"])
    # The hour of the event may come apart from its day: "la réunion est jeudi, elle commence à 9h".
    return [replace(own, slots=slots) if each is own else each for each in others if each is own or not each.is_event]


def _is_own_day(mention: TimeMention, anchor: TimeMention) -> bool:
    """Whether it gives the day of the journey, as against that of the event."""
    if mention.refused or (mention.cues.correction and not is_counted(mention.slots)):
        return False
    is_of_travel = mention.cues.verb in ("depart", "arrive", "go") or mention.cues.back
    is_fixed = anchor.is_event or anchor.in_range
    return is_counted(mention.slots) or (is_fixed and is_of_travel and has(mention.slots, ONE_DAY))
