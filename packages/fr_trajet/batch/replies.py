"""Read a message in its thread: a short reply corrects the request under it, and each message has its own date."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

from ..components.extensions import dated_doc, result_of
from ..dates import read_now
from ..results import Doubt, Result
from ..text.passages import Stretch, calls_off, is_within, passages
from ..trips.questions import AnyTrip, review
from .headings import written_at
from .messages import QUOTED_SUBJECT

MAX_CORRECTION_WORDS = 40
MAX_EARLIER_MESSAGES = 4
FROM_THE_THREAD = Doubt("confirmation", "Votre message reprend une demande précédente.", kind="unsure")

_FLAGS = re.IGNORECASE | re.MULTILINE
_COURTESY = re.compile(
    r"^[ \t]*(?:re-?)?(?:bonjour|bonsoir|salut|hello|coucou|madame|monsieur|ch[eè]re?)\b(?:(?: [\w'.-]+){0,3} ?[,!]|"
    r"(?: [\w'-]+){0,2}\.?$)?|\b(?:merci(?: d.avance| beaucoup| bien| encore)?|(?:bien )?cordialement"
    r"|cdl?t|bien [àa] vous|bonne (?:journée|soirée)|d[ée]sol[ée]e?|oups|svp|stp"
    r"|s.il (?:vous|te) pla[iî]t)\b[ ,.!]*"
    r"|(?:^|(?<=[,.!] ))[àa] (?:demain|bient[oô]t|(?:lun|mar|mercre|jeu|vendre|same)di|dimanche|ce soir)[ ,.!]*$",
    _FLAGS,
)
_NAME_BELOW = re.compile(r"(?<=[^\s:])[ \t]*\n\s*(?:[A-ZÉ][^\W\d]*[ .-]{0,2}){1,3}+\s*\Z")
_CORRECTS = re.compile(
    r"\b(?:plut[oô]t|finalement|en fait|pardon|erreur|tromp|au lieu|correct|corrig|rectifi|erratum|pr[ée]f[èeé]r|chang"
    r"|modifi|d[ée]cal|avanc|repouss|report|remplac|voulais dire|et non|non pas|oubli|pr[ée]cis)",
    _FLAGS,
)
_QUOTE_MARK = re.compile(r"^([ \t]*)>", re.MULTILINE)


class _Turn(NamedTuple):
    text: str
    """The whole thread, with spaces for all but this message, so that offsets hold."""
    now: datetime


def read_in_thread(nlp: Language, result: Result, now: datetime | None) -> Result:
    """`result` is what the pipeline read in the message, which leaves aside what it only quotes."""
    text = result.text
    if "\n" not in text:
        return result
    body = text.find("\n") + 1 if text.startswith(QUOTED_SUBJECT) else 0
    parts = passages(_only(text, [(body, len(text))]))
    if not body and not parts.quoted:
        return result
    now = read_now(now)
    if parts.request != parts.own:
        return _as_of_the_forwarded(nlp, result, parts.own, written_at(text[: parts.request[-1][0]], now))
    own = [(max(start, body), end) for start, end in parts.own]
    reply = _bare(_only(text, own))
    is_whole = result.ready and result.when and not _CORRECTS.search(reply)
    if is_whole or result.parts or not 0 < len(reply.split()) <= MAX_CORRECTION_WORDS or calls_off(reply):
        return result

    quoted = _quoted_trip(nlp, _earlier(text, body, now), result.id)
    if quoted and (not result.ready or _shares_an_end(quoted, result)):
        is_incomplete = result.intent == "TRIP" and not (result.departure and result.arrival)
        revised = _corrected(nlp, quoted, _Turn(reply, now)) or (quoted if is_incomplete else None)
    elif not quoted and result.intent == "TRIP" and body:
        # The subject asks for no journey, but may give the day of this one.
        revised = result_of(_doc(nlp, _Turn(_only(text, [(len("> "), body), *own]), now)), result.id)
    else:
        return result
    if not revised or revised.intent != "TRIP" or _substance(revised) == _substance(result):
        return result
    earlier = [entity for entity in revised.entities if not is_within(entity.start, own)]
    latest = [entity for entity in result.entities if is_within(entity.start, own)]
    entities = tuple(sorted(earlier + latest, key=lambda entity: entity.start))
    return _to_confirm(replace(revised, id=result.id, entities=entities), text, now)


def _quoted_trip(nlp: Language, turns: Iterator[_Turn], id: str | int | None) -> Result | None:
    """The last whole request of the thread, after the corrections that followed it."""
    trip = None
    for turn in reversed(list(turns)):
        read = result_of(_doc(nlp, turn), id)
        if read.intent == "TRIP" and (not trip or (read.departure and read.arrival)):
            trip = read
        elif trip:
            trip = _corrected(nlp, trip, _Turn(_bare(turn.text), turn.now)) or trip
    return trip


def _to_confirm(trip: AnyTrip, text: str, now: datetime) -> AnyTrip:
    doubts = (*(doubt for doubt in trip.doubts if doubt.kind != "unsure"), FROM_THE_THREAD)
    parts = tuple(_to_confirm(part, text, now) for part in trip.parts)
    return review(replace(trip, text=text, doubts=doubts, parts=parts, now=now))


def _as_of_the_forwarded(nlp: Language, result: Result, own: Sequence[Stretch], written: datetime) -> Result:
    """In a forwarded message, "demain" counts from the day when that one was written."""
    dates = [entity for entity in result.entities if entity.label == "DATE"]
    if result.intent != "TRIP" or written == result.now or any(is_within(date.start, own) for date in dates):
        return result
    earlier = result_of(_doc(nlp, _Turn(result.text, written)), result.id) if dates else result
    return result if _substance(earlier) == _substance(result) else earlier


def _earlier(text: str, body: int, now: datetime) -> Iterator[_Turn]:
    """The quoted messages, latest first. The subject goes with the oldest."""
    subject, rest = (len("> "), body), _only(text, [(body, len(text))])
    parts = passages(rest)
    for depth in range(MAX_EARLIER_MESSAGES):
        if parts.quoted:
            now = written_at(rest[: parts.quoted[0]], now)
            rest = _only(rest, [parts.quoted])
            if rest.lstrip().startswith(">"):
                rest = _QUOTE_MARK.sub(r"\1 ", rest)
            parts = passages(rest)
            words = parts.request
        else:
            words = ()
        if not parts.quoted or parts.request != parts.own or depth == MAX_EARLIER_MESSAGES - 1:
            yield _Turn(_only(text[:body], [subject]) + _only(rest, words)[body:], now)
            return
        yield _Turn(_only(rest, words), now)


def _corrected(nlp: Language, trip: Result, reply: _Turn) -> Result | None:
    """None if the reply changes nothing, or only happens to name a place or a day."""
    if not 0 < len(reply.text.split()) <= MAX_CORRECTION_WORDS:
        return None
    revised = trip.complete(_doc(nlp, reply), nlp=nlp, now=reply.now)
    new_doubts = [doubt for doubt in revised.doubts if doubt not in trip.doubts]
    is_changed = revised.intent == "TRIP" and _substance(revised) != _substance(trip)
    # The answer to a question is expected, like a correction that says it is one.
    if _CORRECTS.search(reply.text) or trip.missing not in (None, "confirmation"):
        return (
            revised
            if is_changed or any(doubt.field != "confirmation" or doubt.choices for doubt in new_doubts)
            else None
        )
    return revised if is_changed and all(doubt.field != "confirmation" for doubt in new_doubts) else None


def _substance(trip: Result) -> list[object]:
    """What would be booked."""
    return [
        [
            [
                place and (place.id or place.text)
                for place in (each.departure, *each.via, each.arrival, None, *each.avoid)
            ],
            [when and replace(when, text="") for when in (each.when, each.return_when)],
            (each.party, each.wishes, [unread.text for unread in each.unread]),
        ]
        for each in trip.parts or [trip]
    ]


def _shares_an_end(one: Result, other: Result) -> bool:
    ends = zip((one.departure, one.arrival), (other.departure, other.arrival), strict=True)
    return any(mine is None or (theirs and mine.id == theirs.id) for mine, theirs in ends)


def _doc(nlp: Language, turn: _Turn) -> Doc:
    return nlp(dated_doc(nlp, turn.text.rstrip(), turn.now))


def _only(text: str, stretches: Sequence[Stretch]) -> str:
    """Spaces for the rest, and a line end before each stretch."""
    kept, done = [], 0
    for start, end in stretches:
        kept += [" " * (start - done - 1) + "\n" * (start > done), text[start:end]]
        done = max(start, end)
    return "".join(kept).ljust(len(text))


def _bare(reply: str) -> str:
    """Without the greeting, the thanks and the name."""
    return _COURTESY.sub(lambda match: " " * len(match[0]), _NAME_BELOW.sub("", reply.rstrip())).rstrip()
