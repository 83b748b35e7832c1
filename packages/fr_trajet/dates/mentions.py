"""Put each time phrase in its sentence: whether it is about the journey at all, and about which end of it."""

from bisect import bisect_left
from dataclasses import dataclass
from datetime import date

from .cues import REACH, Cues, Mode, cues_after, cues_before, is_idiom
from .phrases import Phrase, Spans
from .slots import CLOCK, DATE, TIME, Slots, has, without

_BUSY = frozenset({"suis", "sommes", "reste", "restons", "travaille", "bosse", "occupe", "occupee"})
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
    is_event: bool = False
    """The time of what the journey is for: a meeting, a match, a flight."""
    in_range: bool = False
    """An end of "du 3 au 7"."""


def find_mentions(text: str, phrases: list[Phrase], today: date, departures: Spans = ()) -> list[TimeMention]:
    mentions: list[TimeMention] = []
    bygone: list[TimeMention] = []
    floor, departures = 0, sorted(departures)
    for index, (start, end, slots, glue) in enumerate(phrases):
        is_last = index + 1 == len(phrases)
        floor = max(floor, start - REACH)
        cues = cues_before(text[floor:start], index > 0)
        following = cues_after(text[end : end + REACH if is_last else min(end + REACH, phrases[index + 1].start)])
        verb, nearest = cues.verb, bisect_left(departures, (start, start)) - 1
        if verb in ("arrive", "event") and nearest >= 0 and _is_where(text, floor, departures[nearest], start, verb):
            verb = "free"  # "J'arrive à Lyon à 15h et je file à Gap" leaves Lyon from then on.
        if not mentions and text[start : start + 5].lower() == "jusqu" and _is_busy(verb, cues):
            verb, slots = "free", without(slots, {"side"})  # "Je travaille jusqu'à 17h"
        if "some_hour" not in slots or has(slots, TIME):  # "Fin du séminaire" goes on to qualify "à 17h".
            floor = end
        is_past = _is_past(slots, today)
        if _is_aside(slots, cues, following.verb, is_past) or is_idiom(text, start, end):
            continue
        is_own = is_last or following.is_whole or following.verb == "event"
        if verb in (None, "go") and is_own and (following.is_close or (verb is None and _opens_clause(cues))):
            verb = following.verb or verb  # "À 9h je dois être à Lyon"
        back = following.leg == "retour" if following.leg else cues.back
        mention = TimeMention(start, end, _as_bound(slots, verb, cues), glue, cues, _mode(slots, verb, cues), back)
        mention.is_event = verb == "event"
        if cues.refusal:
            _refuse(mention)
        (bygone if is_past else mentions).append(mention)
    # A day gone by is beside the point when another one is given.
    if bygone and not any(has(mention.slots, DATE) and not mention.back for mention in mentions):
        return sorted(bygone + mentions, key=lambda mention: mention.start)
    return mentions


def _is_where(text: str, floor: int, place: tuple[int, int], start: int, verb: str) -> bool:
    """Whether the verb goes with this place, which the phrase follows."""
    if place[0] <= floor or text[place[1] : start].strip():
        return False
    cues = cues_before(text[floor : place[0]])
    return cues.verb == verb and cues.words[-1] in ("a", "au", "aux", "sur")


def _is_busy(verb: str | None, cues: Cues) -> bool:
    return verb == "event" or (verb is None and not _BUSY.isdisjoint(cues.words))


def _mode(slots: Slots, verb: str | None, cues: Cues) -> Mode | None:
    if verb == "event":
        return "arrive" if has(slots, TIME) else None
    if verb == "arrive":
        return None if cues.label and "latest" not in slots else "arrive"
    return "depart" if verb in ("depart", "free") else None


def _as_bound(slots: Slots, verb: str | None, cues: Cues) -> Slots:
    """One leaves once free, and arrives for the start of an event."""
    if verb == "free" and ("at" in slots or ("latest" in slots and "dispo" not in "".join(cues.words))):
        return without(slots, CLOCK) | Slots(earliest=slots.get("at", slots.get("latest", 0)))
    if verb == "event" and "earliest" in slots:
        return without(slots, CLOCK) | Slots(at=slots["earliest"])
    return slots


def _opens_clause(cues: Cues) -> bool:
    return not cues.words or cues.words[-1] in ",.;!?"


def _is_aside(slots: Slots, cues: Cues, verb_after: str | None, is_past: bool) -> bool:
    """Whether the phrase dates something that has already happened, or that is no journey."""
    if cues.other_matter:
        return True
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
