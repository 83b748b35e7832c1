"""Tell the words of each journey from the opening and the closing of the request, which speak of them all."""

from collections.abc import Sequence

from ...text.passages import Stretch
from .layout import REACH, Layout, Pause
from .stages import Stage


def own_stretches(layout: Layout, journeys: Sequence[Stage]) -> list[Stretch]:
    first, second, *_ = journeys
    last, anchor = journeys[-1], _what_sets_apart(first, second)
    start = layout.opening(anchor, _scope(layout, second))
    if second.pause == Pause.ITEM:
        start = layout.opening(anchor, Pause.ITEM) or start
    if not second.is_listed:
        start = max(start, layout.text.rfind(":", 0, anchor) + 1)
    end = layout.closing(last.last, max(_scope(layout, last), Pause.SENTENCE), last.end)
    return [(start, first.end), *((each.start, each.end) for each in journeys[1:-1]), (last.start, end)]


def travellers_of(layout: Layout, stage: Stage) -> frozenset[str]:
    """Those named in its sentences: a greeting and a signature name others."""
    start = stage.start or layout.opening(stage.first, Pause.SENTENCE)
    end = layout.closing(stage.last, Pause.SENTENCE, stage.end)
    return layout.travellers(max(start, stage.first - REACH), min(end, stage.first + 2 * REACH))


def _what_sets_apart(first: Stage, second: Stage) -> int:
    """The place of a meeting may come sentences before the first traveller."""
    if second.relation == "alike" and not second.is_ditto:
        for shared, other, own in (
            (second.arrivals, first.arrivals, first.departures),
            (second.departures, first.departures, first.arrivals),
        ):
            if shared is other and own and own[0].start < first.end:
                return own[0].start
    return first.first


def _scope(layout: Layout, journey: Stage) -> Pause:
    """The pause that ends a journey written like this one: a block of lines, a line, a sentence or a clause."""
    if journey.is_listed and layout.pause(journey.start, journey.last) >= Pause.LINE:
        return Pause.PARAGRAPH
    if journey.is_listed or journey.pause == Pause.PARAGRAPH:
        return Pause.LINE if layout.text[: journey.start].rstrip(" ").endswith("\n") else Pause.SENTENCE
    return max(min(journey.pause, Pause.SENTENCE), Pause.COMMA) if journey.relation == "alike" else Pause.SENTENCE
