"""Tell what each stage is to the one before: the same again, a stop, a rival, the way back or another journey."""

from collections.abc import Sequence
from datetime import datetime

from ...dates import read_times
from ...results import Place
from ..conditions import Statement
from ..marks import offsets
from ..questions import is_same_place
from .layout import REACH, Layout, Pause
from .stages import Stage
from .stretches import travellers_of


def link(layout: Layout, stages: list[Stage], statements: Sequence[Statement], now: datetime) -> list[Stage]:
    """The journeys, each with the ends that the text leaves unsaid."""
    journeys = stages[:1]
    home = stages[0].departures if stages else []
    for stage in stages[1:]:
        earlier, ties = journeys[-1], _Ties(layout, journeys[-1], stage)
        if _fold(layout, earlier, stage, ties, now):
            continue
        _fill(earlier, stage, ties, home)
        if _is_plain_return(earlier, stage, ties) and not _differ(earlier, stage, statements):
            _turn_back(layout, earlier, stage)
            continue
        if ties.is_rival or (len(journeys) == 1 and layout.says("compared", earlier.start, earlier.first)):
            earlier.is_unsure = stage.is_unsure = True
        if stage.relation in ("apart", "alike"):
            home = stage.departures
        journeys.append(stage)
    for later, earlier in zip(journeys[:0:-1], journeys[-2::-1], strict=True):
        _fill_backwards(layout, earlier, later)
    for journey in journeys if len(journeys) > 1 else ():  # "J'ai déjà mon Paris-Lyon"
        clause = layout.opening(journey.first, Pause.COMMA, journey.start)
        journey.is_unsure |= layout.says("dismissed", clause, journey.first)
    return journeys


class _Ties:
    """What the words say of two stages that follow each other."""

    def __init__(self, layout: Layout, earlier: Stage, stage: Stage) -> None:
        lead = stage.start, stage.last
        is_whence = layout.opens_with("whence", stage.last, stage.end)
        self.is_back = layout.says("back", stage.start, stage.end if is_whence else stage.last)
        self.is_onward = layout.says("onward", *lead)
        opening = layout.opening(earlier.first, Pause.COMMA, earlier.start)
        self.is_reversed = not self.is_onward and (
            layout.says("earlier", earlier.last, stage.first) or layout.says("before", opening, earlier.first)
        )
        self.is_rival = layout.says("rival", layout.opening(stage.first, Pause.SENTENCE, earlier.last), stage.first)
        dates = [layout.between(each.start, each.end, "DATE") for each in (earlier, stage)]
        self.is_next_day = any("lendemain" in layout.source[date.start : date.end].lower() for date in dates[1])
        self.are_dated = all(dates) or self.is_next_day
        self.is_rival &= not (self.is_back and self.are_dated)  # "Pour le retour, plutôt depuis Arras"
        self.is_each_time = layout.says("each_time", max(stage.start - 3 * REACH, 0), stage.end + 3 * REACH)
        self.came_home = layout.says("back", earlier.last, earlier.end) and len(dates[0]) > 1
        before, now = travellers_of(layout, earlier), travellers_of(layout, stage)
        is_moving_on = self.is_onward or self.is_back
        self.is_someone_else = bool(now) and not now <= before and (bool(before) or not is_moving_on)
        self.is_separate = stage.is_ditto or self.is_someone_else


def _fold(layout: Layout, earlier: Stage, stage: Stage, ties: _Ties, now: datetime) -> bool:
    """Make one journey of the two, if the later is a repetition, a stop or a rival."""
    is_whole = stage.is_whole
    is_repeated = _among(stage.departures, earlier.departures) and _among(stage.arrivals, earlier.arrivals)
    if stage.is_ditto or (is_whole and (ties.is_someone_else or stage.is_listed)):
        return False
    is_again = is_repeated and is_whole and ties.are_dated and not _are_at_one_time(layout, earlier, stage, now)
    if is_repeated and not is_again and not (ties.is_someone_else and travellers_of(layout, earlier)):
        earlier.take_in(stage)
        return True
    is_homeward = bool(stage.arrivals) and _among(stage.arrivals, earlier.departures)
    if ties.is_separate or ((ties.is_back or (ties.is_onward and is_homeward)) and not ties.is_rival):
        return False
    is_stop = stage.arrivals and earlier.arrivals and not (stage.departures and earlier.departures)
    if is_stop and (ties.is_onward or ties.is_reversed) and not ties.are_dated:
        if ties.is_reversed:
            earlier.stops, stage.arrivals = earlier.stops + stage.arrivals, []
        else:
            earlier.stops, earlier.arrivals = earlier.stops + earlier.arrivals, []
    elif (is_whole and earlier.is_whole) or (ties.are_dated and not ties.is_rival) or stage.is_listed or ties.is_onward:
        return False
    earlier.take_in(stage)
    return True


def _are_at_one_time(layout: Layout, earlier: Stage, stage: Stage, now: datetime) -> bool:
    dates = offsets(layout.between(earlier.start, stage.end, "DATE"))
    first, second = (
        read_times(layout.source, dates, now, within=(each.start, each.end)).when for each in (earlier, stage)
    )
    return bool(first and second and first.start <= second.end and second.start <= first.end)


def _fill(earlier: Stage, stage: Stage, ties: _Ties, home: list[Place]) -> None:
    """Set the stage's relation to the journey before, and take from that one the ends that it lacks."""
    here = earlier.departures if earlier.is_round_trip or ties.came_home else earlier.arrivals
    is_from_here = bool(stage.departures) and _among(stage.departures, here)
    shares_an_end = _among(stage.arrivals, earlier.arrivals) or _among(stage.departures, earlier.departures)
    is_meeting = ties.is_someone_else and not ties.is_back and (shares_an_end or not earlier.is_whole)
    if stage.is_ditto or is_meeting:
        stage.relation = "alike"
        stage.is_unsure = ties.is_onward and not stage.is_ditto and not stage.departures
        stage.departures, stage.arrivals = stage.departures or earlier.departures, stage.arrivals or earlier.arrivals
    elif not stage.arrivals and (ties.is_back or is_from_here):
        stage.relation, stage.arrivals, stage.is_unsure = "back", home, not ties.is_back
    elif not stage.arrivals:
        stage.relation, stage.arrivals, stage.is_unsure = "alike", earlier.arrivals, not stage.is_listed
    elif not stage.departures:
        _fill_departure(earlier, stage, ties, home, here)
    elif not ties.is_someone_else and _among(stage.arrivals, home) and not shares_an_end:
        stage.relation = "back"
    elif not ties.is_someone_else and (is_from_here or ties.is_onward or ties.is_back):
        stage.relation = "onward"


def _fill_departure(earlier: Stage, stage: Stage, ties: _Ties, home: list[Place], here: list[Place]) -> None:
    """After "lundi à Lille", "jeudi à Reims" may go on from Lille, or set out from home again."""
    goes_on = ties.is_onward or ties.is_back or ties.is_next_day
    if not goes_on and (not earlier.departures or stage.is_listed or ties.is_each_time or earlier.relation == "alike"):
        stage.relation, stage.departures = "alike", earlier.departures
        stage.is_unsure = bool(earlier.departures) and not ties.is_each_time
        return
    stage.relation, stage.departures = "back" if _among(stage.arrivals, home) else "onward", here
    stage.is_unsure = ties.is_reversed or earlier.is_unsure or not (goes_on or earlier.relation == "onward")
    stage.is_unsure |= earlier.relation == "alike" and not earlier.is_ditto  # Which of the travellers goes on?
    earlier.is_unsure |= ties.is_reversed


def _fill_backwards(layout: Layout, earlier: Stage, later: Stage) -> None:
    """As in "Paul de Lille et Marie de Nantes, à Paris"."""
    if later.relation == "alike":
        earlier.departures = earlier.departures or later.departures
        earlier.arrivals = earlier.arrivals or later.arrivals
    elif not earlier.arrivals and layout.says("back", earlier.start, earlier.last):  # The way back comes first.
        earlier.arrivals = later.departures
    elif later.relation == "apart" and not earlier.departures:
        earlier.departures, earlier.is_unsure = later.departures, True


def _is_plain_return(earlier: Stage, stage: Stage, ties: _Ties) -> bool:
    is_mirrored = _among(stage.departures, earlier.arrivals) and _among(stage.arrivals, earlier.departures)
    return is_mirrored and not (earlier.is_round_trip or ties.is_someone_else or ties.is_rival)


def _differ(earlier: Stage, stage: Stage, statements: Sequence[Statement]) -> bool:
    """Whether each way has its own party or class, which one trip cannot hold."""
    out, back = (
        {each.topic: each.value for each in statements if way.start <= each.start < way.end} for way in (earlier, stage)
    )
    return any(out[topic] != back[topic] for topic in out.keys() & back.keys())


def _turn_back(layout: Layout, earlier: Stage, stage: Stage) -> None:
    dates = layout.between(stage.start, stage.end, "DATE")
    if layout.between(earlier.start, earlier.end, "DATE"):
        earlier.return_from = stage.start
    elif len(dates) > 1:
        earlier.return_from = dates[-1].start
    earlier.end, earlier.is_round_trip = stage.end, True
    earlier.is_unsure |= stage.is_unsure and not stage.departures


def _among(places: Sequence[Place], others: Sequence[Place]) -> bool:
    return all(any(is_same_place(place, other) for other in others[:4]) for place in places)
