"""Hold labelled conversations, and judge how each one ends."""

import json
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from statistics import median
from typing import Literal

from pydantic import BaseModel, Field
from spacy.language import Language

from ..conversation import Conversation, Turn
from ..corpus.json_rows import LabelledPart, read_rows
from ..text.folding import fold
from ..timetable import Timetable
from .conditions import compare_conditions, has_places_of
from .statistics import Rate

SAID_AT = "2025-01-27T09:30"


class LabelledEnd(LabelledPart):
    avoid: tuple[str, ...] = ()


class LabelledConversation(BaseModel):
    id: str
    kind: str = ""
    turns: list[str] = Field(min_length=1)
    trip: LabelledEnd | None
    """At the end. None if the traveller has called it off."""
    page: Literal["earlier", "later"] | None = None
    """How the trains last shown differ from those before them."""
    chosen: int | None = None
    """The index of the pick among the journeys that were on offer before it."""


@dataclass(frozen=True)
class HeldConversation:
    gold: LabelledConversation
    turns: list[Turn]
    seconds: list[float]
    """Of CPU, for each message: from the stored state to the next one."""
    faults: list[str]

    @property
    def is_silent(self) -> bool:
        """Wrong with a ready trip, though no message since it was first ready asked or owned up to anything."""
        ready = next((index for index, turn in enumerate(self.turns) if turn.trip and turn.trip.ready), 0)
        has_warned = any(turn.question for turn in self.turns[ready:]) or not all(t.understood for t in self.turns)
        last = self.turns[-1].trip
        return bool(self.faults) and last is not None and last.ready and not has_warned

    def __str__(self) -> str:
        said = [f"  > {text}\n    {turn.message}" for text, turn in zip(self.gold.turns, self.turns, strict=True)]
        return "\n".join([f"{self.gold.id}: {', '.join(self.faults)}{' (in silence)' * self.is_silent}", *said])


def read_conversations(path: Path) -> list[LabelledConversation]:
    return read_rows(path, LabelledConversation)


def hold(gold: LabelledConversation, nlp: Language, timetable: Timetable, now: str = SAID_AT) -> HeldConversation:
    """The state goes through JSON between messages, as it does in the service."""
    stored, turns, seconds = json.dumps(Conversation(nlp, timetable, now=now).to_dict()), [], []
    for text in gold.turns:
        started = time.process_time()
        chat = Conversation.from_dict(json.loads(stored), nlp, timetable)
        turns.append(chat.say(text))
        stored = json.dumps(chat.to_dict())
        seconds.append(time.process_time() - started)
    return HeldConversation(gold, turns, seconds, list(_faults(gold, turns)))


def figures(held: Sequence[HeldConversation]) -> str:
    by_kind = defaultdict(list)
    for each in held:
        by_kind[each.gold.kind].append(not each.faults)
    rates = {
        "right": Rate.of(not each.faults for each in held),
        "wrong in silence": Rate.of(each.is_silent for each in held),
        **{f"  {kind}": Rate.of(outcomes) for kind, outcomes in sorted(by_kind.items())},
    }
    lines = [f"{name:<18}{rate.hits:>4} of {rate.total:<4} {rate}" for name, rate in rates.items()]
    searches = sorted(
        seconds
        for each in held
        for turn, seconds, before in zip(each.turns, each.seconds, [None, *each.turns], strict=False)
        if turn.journeys and (before is None or turn.journeys != before.journeys)
    )
    if searches:
        slow = searches[int(len(searches) * 0.95)]
        lines.append(
            f"A turn with new trains: median {median(searches) * 1e3:.1f} ms of CPU, 95% within {slow * 1e3:.1f}"
        )
    return "\n".join(lines)


def _faults(gold: LabelledConversation, turns: Sequence[Turn]) -> Iterator[str]:
    last = turns[-1]
    if gold.trip is None or last.trip is None:
        yield from ["trip"] * (gold.trip is not None or last.trip is not None)
        return
    avoided = [fold(place.town or place.text) for place in last.trip.avoid]
    right = {
        "places": has_places_of(gold.trip, last.trip) and avoided == list(map(fold, gold.trip.avoid)),
        **compare_conditions(gold.trip, last.trip),
        "ready": last.trip.ready,
        "trains": bool(last.journeys) and bool(last.return_journeys) == bool(gold.trip.return_when),
        "page": gold.page is None or _last_move(turns) == gold.page,
        "chosen": _is_chosen(gold.chosen, turns),
    }
    yield from (name for name, is_right in right.items() if not is_right)


def _last_move(turns: Sequence[Turn]) -> str | None:
    """None unless the last change of trains left the trip's times alone, and showed only other trains."""
    for before, after in reversed(list(pairwise(turns))):
        for old, new in (before.journeys, after.journeys), (before.return_journeys, after.return_journeys):
            if old != new:
                if not (old and new and before.trip and after.trip and before.trip.when == after.trip.when):
                    return None
                is_later, is_earlier = new[0].departure > old[-1].departure, new[-1].departure < old[0].departure
                return "later" if is_later else "earlier" if is_earlier else None
    return None


def _is_chosen(index: int | None, turns: Sequence[Turn]) -> bool:
    chosen = turns[-1].chosen
    if index is None or chosen is None:
        return index is None and chosen is None
    before = next((turn for turn in reversed(turns) if turn.chosen != chosen), turns[0])
    return any(
        -len(shown) <= index < len(shown) and shown[index] == chosen
        for shown in (before.journeys, before.return_journeys)
    )
