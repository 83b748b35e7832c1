"""Give each journey its own party and wishes, and those that the text states once for all."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise

from ...text.passages import Stretch
from ..conditions import Statement
from .layout import REACH, Layout, Pause
from .stages import Stage
from .stretches import own_stretches, travellers_of

_OF_THE_PARTY = ("people", "cards", "brings")
_NAME = re.compile(r"\b(?!(?:Mon|Mes|Nos|Notre|Son|Ses|Une|Les|Elle|Lui|Deux|Trois)\b)[A-ZÉ]\w{2,}")
# Said of one leg of a tour, these may well be meant for the next.
_LASTING = ("travel_class", "mode")


def share_statements(
    layout: Layout, journeys: Sequence[Stage], statements: Sequence[Statement]
) -> list[list[Statement]]:
    """Those that hold for each journey. Where one may be meant for a journey too, that journey becomes unsure."""
    stretches = own_stretches(layout, journeys)
    travellers = [travellers_of(layout, journey) for journey in journeys]
    own: list[list[Statement]] = [[] for _ in journeys]
    shared: list[Statement] = []
    has_way_home = any(journey.relation == "back" for journey in journeys)
    for statement in statements:
        if not (statement.topic == "round_trip" and has_way_home):
            owner = _owner(layout, journeys, stretches, travellers, statement)
            (shared if owner is None else own[owner]).append(statement)
    shared = [each for each in shared if not _counts_journeys(each, journeys)]
    shared += _afterthoughts(layout, journeys, own, stretches[-1][1])
    for (earlier, journey), (before, said) in zip(pairwise(journeys), pairwise(own), strict=True):
        topics = {each.topic for each in said}
        if journey.relation in ("onward", "back") and _only_companions(said):
            journey.is_unsure |= any(_is_a_count(each) and each.value.number != 1 for each in before)
        said[:0] = [
            each for each in before if each.topic not in topics and _carries_over(layout, earlier, journey, each)
        ]
    return [_not_overruled(shared, said) + said for said in own]


def _owner(
    layout: Layout,
    journeys: Sequence[Stage],
    stretches: Sequence[Stretch],
    travellers: Sequence[frozenset[str]],
    statement: Statement,
) -> int | None:
    index = bisect_right(stretches, (statement.start, len(layout.text))) - 1
    is_inside = index >= 0 and statement.start < stretches[index][1]
    pause = Pause.COMMA if is_inside or index < 0 else Pause.CLAUSE
    start = layout.opening(statement.start, pause, max(statement.start - REACH, 0))
    end = layout.closing(statement.end, pause, min(statement.end + REACH, len(layout.text)))
    if layout.says("all", start, end):
        return None
    if layout.says("first", start, end) != layout.says("last", start, end) and not layout.between(
        start, end, "DEPARTURE", "ARRIVAL"
    ):
        if layout.says("first", start, end):
            return index if is_inside and journeys[index].is_round_trip else 0
        return index if is_inside else len(journeys) - 1
    if is_inside:
        return index
    if index < 0 and _is_a_count(statement) and statement.value.number == len(journeys):
        return None  # "Trois personnes à faire venir :"
    named, capitalised = layout.travellers(start, end), set(_NAME.findall(layout.source, start, end))
    # A name that comes back may be a first name alone, or have been missed by the tagger.
    owners = [
        number
        for number, each in enumerate(travellers)
        if each & named or any(capitalised.intersection(name.title().split()) for name in each)
    ]
    return owners[0] if len(owners) == 1 and any(journey.relation == "alike" for journey in journeys) else None


def _counts_journeys(statement: Statement, journeys: Sequence[Stage]) -> bool:
    """As in "deux billets : un Paris-Lyon et un Lyon-Nice", or "nous sommes trois" from three towns."""
    if statement.topic != "people":
        return False
    is_tickets = statement.value.name == "billet" and statement.value.number == len(journeys)
    return is_tickets or any(journey.relation == "alike" and not journey.is_ditto for journey in journeys)


def _afterthoughts(layout: Layout, journeys: Sequence[Stage], own: list[list[Statement]], end: int) -> list[Statement]:
    """Take from the last journey what ends the sentence, if no other has its like: "…, en première"."""
    last = journeys[-1]
    if last.is_listed or last.is_ditto or layout.says("last", last.last, last.end):
        return []
    is_tour = last.relation in ("onward", "back")
    topics = {*_OF_THE_PARTY, *_LASTING} if is_tour or not travellers_of(layout, last) else {"travel_class"}
    topics -= {each.topic for said in own[:-1] for each in said}
    trailing = [each for each in own[-1] if last.last <= each.start < end and each.topic in topics]
    comma = layout.closing(last.last, Pause.COMMA, last.end)
    taken = [each for each in trailing if each.start >= comma or (is_tour and _is_a_count(each))]
    if is_tour and last.pause < Pause.SENTENCE and len(taken) < len(trailing):
        for journey in journeys[:-1]:
            journey.is_unsure = True
    own[-1] = sorted(set(own[-1]) - set(taken), key=lambda each: each.start)
    return taken


def _is_a_count(statement: Statement) -> bool:
    """A party given by its number, as in "pour 2", is that of a whole tour. A companion may join on the way."""
    return statement.topic == "people" and not statement.value.hosts


def _only_companions(said: Sequence[Statement]) -> bool:
    """Those of a later leg may join the party of the leg before, or only the speaker."""
    people = [each for each in said if each.topic == "people"]
    return bool(people) and not any(map(_is_a_count, people))


def _carries_over(layout: Layout, earlier: Stage, journey: Stage, statement: Statement) -> bool:
    if journey.is_ditto:
        is_personal = statement.topic in _OF_THE_PARTY and travellers_of(layout, journey)
        return not is_personal
    if journey.relation == "alike":
        return statement.topic not in _OF_THE_PARTY and statement.start < earlier.first
    is_same_party = journey.relation != "apart" or layout.says("we", journey.start, journey.last)
    if journey.is_listed or not is_same_party or layout.says("first", statement.start, statement.end + 20):
        return False
    if statement.topic in _LASTING and statement.start > earlier.first:
        journey.is_unsure = True
        return False
    return statement.topic in (*_OF_THE_PARTY, *_LASTING)


def _not_overruled(shared: Sequence[Statement], own: Sequence[Statement]) -> list[Statement]:
    """A journey's own class replaces that of the opening, but its bike comes on top of the opening's dog."""
    topics = {each.topic for each in own} - {"unread", "cards", "brings"}
    return [each for each in shared if each.topic not in topics or (each.topic, each.stance) == ("brand", "refused")]
