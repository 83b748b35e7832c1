"""Pair the departures and arrivals of a request, and give each pair its stretch of the text."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise, zip_longest
from typing import Literal

from ...results import Place
from ..marks import Marking
from ..questions import is_same_place, town_key
from .layout import REACH, Layout, Pause, link_words


@dataclass(slots=True)
class Stage:
    """A journey as the text gives it. Several places for one end are rivals."""

    departures: list[Place]
    arrivals: list[Place]
    first: int
    last: int
    """Where its first end starts, and where its last one stops."""
    start: int = 0
    end: int = 0
    """Its stretch. Those of all the stages cover the text."""
    pause: Pause = Pause.NONE
    """The one before its stretch."""
    is_listed: bool = False
    is_ditto: bool = False
    stops: list[Place] = field(default_factory=list)
    relation: Literal["apart", "alike", "onward", "back"] = "apart"
    """To the journey before: none, the same for someone else or another day, its sequel, or the way home."""
    return_from: int | None = None
    is_round_trip: bool = False
    is_unsure: bool = False

    @property
    def places(self) -> list[Place]:
        return self.departures + self.arrivals

    @property
    def is_whole(self) -> bool:
        return bool(self.departures and self.arrivals)

    def take_in(self, later: "Stage") -> None:
        self.departures += later.departures
        self.arrivals += later.arrivals
        self.last, self.end = later.last, later.end
        self.is_ditto |= later.is_ditto


def find_stages(layout: Layout) -> list[Stage]:
    stages = _with_late_departure(layout, _without_announcements(layout, _paired(layout, list(_ends(layout)))))
    if stages:
        stages[-1].end = len(layout.text)
        leading = _labels(layout, 0, stages[0].first) - _labels(layout, stages[-1].last, len(layout.text))
        if layout.travellers(layout.opening(stages[0].first, Pause.SENTENCE), stages[0].last):
            leading.add("PER")
        for earlier, later in pairwise(stages):
            later.start, later.pause = _cut(layout, earlier, later, leading)
            earlier.end = later.start
            has_bullet = later.pause >= Pause.LINE and layout.opens_with("listed", later.start, later.last)
            later.is_listed = later.pause == Pause.ITEM or has_bullet
    return stages


def _ends(layout: Layout) -> Iterator[Stage]:
    """One stage for each end, with its rivals, and one for each "pareil"."""
    marks = layout.between(0, len(layout.text), "DEPARTURE", "ARRIVAL", "VIA")
    ends = [_stage(mark) for mark, after in zip_longest(marks, marks[1:]) if _is_end(layout, mark, after)]
    dittos = link_words("ditto").finditer(layout.text, ends[0].last if ends else len(layout.text))
    ends += [Stage([], [], *ditto.span(), is_ditto=True) for ditto in dittos if _asks_again(layout, *ditto.span())]
    last = None
    for stage in sorted(ends, key=lambda stage: stage.first):
        if last and _is_same_end(layout, last, stage):
            last.take_in(stage)
        else:
            yield (last := stage)


def _asks_again(layout: Layout, start: int, end: int) -> bool:
    """Whether a "pareil" is for a place, a traveller or a date, unlike "de même, envoyez-moi la facture de janvier"."""
    closing = layout.closing(end, Pause.SENTENCE, min(end + REACH, len(layout.text)))
    if layout.between(end, closing, "DEPARTURE", "ARRIVAL") or layout.opens_with("ditto_link", end, closing):
        return True
    opening = layout.opening(start, Pause.CLAUSE, max(start - REACH, 0))
    return not layout.between(opening, start, "DEPARTURE", "ARRIVAL") and bool(layout.travellers(opening, start))


def _stage(mark: Marking) -> Stage:
    places = [mark.place] if mark.place else []
    return Stage(*((places, []) if mark.label == "DEPARTURE" else ([], places)), mark.start, mark.end)


def _is_end(layout: Layout, mark: Marking, after: Marking | None) -> bool:
    """A stop is an end after all when it has a day and the next leg has another: "à Lyon lundi, puis à Nice jeudi"."""
    if mark.label != "VIA":
        return True
    if after is None or layout.says("through", max(mark.start - 8, 0), mark.start):
        return False
    dates = layout.between(mark.start - REACH // 2, after.end + REACH // 2, "DATE")
    return len(dates) > 1 and after.label != "DEPARTURE" and layout.says("onward", mark.end, after.start)


def _is_same_end(layout: Layout, earlier: Stage, later: Stage) -> bool:
    """As in "à Nice ou à Cannes" and "à Lyon, gare de Perrache"."""
    if not (earlier.departures and later.departures) and not (earlier.arrivals and later.arrivals):
        return False
    if layout.opens_with("or", earlier.last, later.first):
        return True
    is_close = layout.pause(earlier.last, later.first) <= Pause.COMMA and not layout.between(earlier.last, later.first)
    return is_close and is_same_place(earlier.places[-1], later.places[0])


def _paired(layout: Layout, ends: list[Stage]) -> list[Stage]:
    """Join neighbours that complete each other, across the slightest pauses first."""
    gaps = sorted(range(1, len(ends)), key=lambda index: layout.pause(ends[index - 1].last, ends[index].first))
    taken: set[int] = set()
    has_dates = len(layout.between(0, len(layout.text), "DATE")) > 1
    for index in gaps:
        head = index - 1
        while head in taken:  # A stage holds three at most: "pareil", a departure and an arrival.
            head -= 1
        if _completes(layout, ends[head], ends[index], is_alone=len(ends) == 2, has_dates=has_dates):
            ends[head].take_in(ends[index])
            taken.add(index)
    return [stage for index, stage in enumerate(ends) if index not in taken]


def _completes(layout: Layout, earlier: Stage, later: Stage, *, is_alone: bool, has_dates: bool) -> bool:
    if later.is_ditto or (earlier.departures and later.departures) or (earlier.arrivals and later.arrivals):
        return False
    pause = layout.pause(earlier.last, later.first)
    if earlier.is_ditto:
        return pause < Pause.SENTENCE
    if not is_alone and is_same_place(earlier.places[0], later.places[0]):
        return False
    # "Je vais à Rennes le 11. Je rentre de Brest le 13" is no journey from Brest to Rennes.
    opening = layout.opening(earlier.first, Pause.CLAUSE, max(earlier.first - REACH, 0))
    clause = layout.opening(later.first, Pause.COMMA, earlier.last)
    turns_back = layout.says("back", clause, later.first) and not layout.says("back", opening, earlier.first)
    is_another_leg = later.departures or (not is_alone and pause >= Pause.CLAUSE)
    return not (has_dates and is_another_leg and turns_back and layout.between(opening, clause, "DATE"))


def _without_announcements(layout: Layout, stages: list[Stage]) -> list[Stage]:
    """Leave out a subject line or a lone end whose places the journeys below give again."""
    subject = link_words("subject").match(layout.text)
    body = [stage for stage in stages if not subject or stage.first >= subject.end()]
    if body and {town_key(place) for stage in stages for place in stage.places} <= _towns(body, "places"):
        stages = body
    whole = [stage for stage in stages if stage.is_whole]
    departures, arrivals = _towns(whole, "departures"), _towns(whole, "arrivals")
    for index, stage in enumerate(stages):
        is_repeated = _towns([stage], "departures") <= departures and _towns([stage], "arrivals") <= arrivals
        if stage.is_whole or not is_repeated or any(place.station for place in stage.places):
            return stages[index:]
    return stages


def _with_late_departure(layout: Layout, stages: list[Stage]) -> list[Stage]:
    """The only departure of a text is that of its first journey, even in a closing "je pars de Paris"."""
    holders = [stage for stage in stages if stage.departures]
    if len(holders) != 1 or holders[0] is stages[0] or holders[0].is_ditto:
        return stages
    holder, start = holders[0], holders[0].departures[0].start
    clause = layout.opening(start, Pause.COMMA, max(start - REACH, 0))
    is_apart = all(place.end <= clause for place in holder.arrivals)
    if not is_apart or layout.says("back", clause, start) or layout.between(clause, start, "DATE", "PER"):
        return stages
    stages[0].departures, holder.departures = holder.departures, []
    return [stage for stage in stages if stage.places or stage.is_ditto]


def _towns(stages: list[Stage], side: str) -> set[object]:
    return {town_key(place) for stage in stages for place in getattr(stage, side)}


def _labels(layout: Layout, start: int, end: int) -> set[str]:
    return {mark.label for mark in layout.between(start, end, "DATE", "PARTY", "WISH")}


def _cut(layout: Layout, earlier: Stage, later: Stage, leading: set[str]) -> tuple[int, Pause]:
    """At the strongest pause. Among equals, what leads the first journey of the text leads this one too."""
    target, waiting = later.first, set(leading)
    for mark in reversed(layout.between(earlier.last, later.first, "DATE", "PARTY", "WISH")):
        if mark.label not in waiting:
            break
        waiting.remove(mark.label)
        target = mark.start
    *_, traveller = None, *link_words("traveller").finditer(layout.text, earlier.last, later.first)
    if traveller and "PER" in leading:
        target = min(target, traveller.start())  # "Loïc, de Brest, Anne, de Lorient"
    *_, turn = None, *link_words("back").finditer(layout.text, earlier.last, later.first)
    if turn and not later.is_whole and not layout.travellers(turn.end(), later.first):
        target = min(target, turn.start())  # "…, retour le 8, depuis Cannes"
    pauses = layout.pauses(earlier.last, later.first)
    if not pauses:
        before = layout.between(earlier.last, target)
        return before[-1].end if before else earlier.last, Pause.NONE

    def strength(each: tuple[int, Pause]) -> tuple[Pause, bool, int]:
        at, pause = each
        # The way back of one journey may open a line, and the next journey follow in mid-line.
        if at < later.first and _is_a_return_time(layout, at, later.first):
            pause = Pause.NONE
        return pause, at <= target, at if at <= target else -at

    return max(pauses, key=strength)


def _is_a_return_time(layout: Layout, start: int, ceiling: int) -> bool:
    end = layout.closing(start, Pause.SENTENCE, min(ceiling, start + REACH))
    return (
        end < min(ceiling, start + REACH)
        and layout.says("back", start, end)
        and bool(layout.between(start, end, "DATE"))
    )
