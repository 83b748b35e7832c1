"""Give each journey its own times, counted from the journey before or taken from what the text says of them all."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from ...dates import Times, read_times, revise
from ...results import When
from ...text.passages import Stretch
from ..marks import offsets
from .layout import Layout, Pause, link_words
from .stages import Stage
from .stretches import own_stretches


def share_times(layout: Layout, journeys: Sequence[Stage], now: datetime) -> list[Times]:
    calendar = _Calendar(layout, journeys, now)
    times: list[Times] = []
    for index, journey in enumerate(journeys):
        earlier = times[-1] if times else Times()
        if journey.is_ditto:
            times.append(calendar.revised(earlier, index))
        elif calendar.is_of_a_meeting(index):
            times.append(calendar.of_a_meeting(index, earlier.when))
        elif not index:
            times.append(calendar.of_the_first())
        elif journey.relation == "back" and earlier.return_when and not journeys[index - 1].is_round_trip:
            # "Du 3 au 7, retour depuis Brest"
            back = calendar.revised(Times(return_when=earlier.return_when), index)
            doubts = tuple(replace(doubt, field="when") for doubt in back.doubts)
            times[-1:] = replace(earlier, return_when=None), Times(back.return_when, doubts=doubts)
        else:
            times.append(calendar.of_a_later_one(index, earlier))
    calendar.lend(times)
    return times


class _Calendar:
    """The dates of a request: those of each journey, and those of its opening and its closing."""

    def __init__(self, layout: Layout, journeys: Sequence[Stage], now: datetime) -> None:
        self.layout, self.journeys, self.now = layout, journeys, now
        self.stretches = own_stretches(layout, journeys)
        numbering = [match.span() for match in link_words("numbering").finditer(layout.text)]
        self.names = sorted(offsets(mark for mark in layout.marks if mark.label != "DATE") + numbering)
        self.departures = offsets(mark for mark in layout.marks if mark.label == "DEPARTURE")
        self.own = [self._dates(*stretch) for stretch in self.stretches]
        self.opening = self._dates(0, self.stretches[0][0])
        self.closing = self._dates(self.stretches[-1][1], len(layout.text))

    def is_of_a_meeting(self, index: int) -> bool:
        return any(each.relation == "alike" and not each.is_ditto for each in self.journeys[index : index + 2])

    def revised(self, earlier: Times, index: int) -> Times:
        """A new hour keeps the day, and a new day the hour."""
        leg = "return_when" if earlier.return_when and not earlier.when else None
        return revise(earlier, self.layout.source, self.own[index], self.now, names=self.names, leg=leg)  # type: ignore[arg-type]

    def of_a_meeting(self, index: int, earlier: When | None) -> Times:
        own, turn = self.own[index], self.journeys[index].return_from
        if not own and not self.opening:  # "Paul de Lille et Marie de Nantes, le 3"
            lenders = [dates for dates in self.own if dates]
            self.journeys[index].is_unsure |= len(lenders) > 1
            own = lenders[0] if lenders else []
        elif own and not self.opening and earlier and not self.closing and self._is_counted(own):
            that_day = replace(earlier, start=earlier.start.replace(hour=0, minute=0))
            return self._read(own, self.stretches[index], turn, that_day)
        times = self._read(self.opening + own + self.closing, None, turn)
        return self._over_the_opening(index) if times.doubts and own and self.opening else times

    def of_the_first(self) -> Times:
        own, first = self.own[0], self.journeys[0]
        times = self._read(self.opening + own, (0, first.end), first.return_from)
        if not (own and self.opening):
            return times
        # The opening may date the whole tour: "ma tournée du 3 au 7".
        has_own_return = self._read(own, self.stretches[0], first.return_from).return_when
        return self._over_the_opening(0) if times.doubts or (times.return_when and not has_own_return) else times

    def of_a_later_one(self, index: int, earlier: Times) -> Times:
        journey = self.journeys[index]
        dates = self._dates(journey.start, journey.end)
        if not dates and journey.relation == "apart":
            return self._read(self.opening, (0, self.stretches[0][0]))
        after = earlier.return_when or earlier.when
        if journey.relation == "apart":
            after = earlier.when if self._is_counted(dates) else None
        times = self._read(dates, (journey.start, journey.end), journey.return_from, after)
        if times.when and earlier.when and earlier.when.mode == "arrive" and self._has_no_verb(journey):
            times = replace(times, when=replace(times.when, mode="arrive"))
        journey.is_unsure |= bool(earlier.doubts)  # There was no day to count from.
        return times

    def lend(self, times: list[Times]) -> None:
        """One date for a sentence of unrelated journeys is that of them all, if a comma sets it apart from them."""
        first, last = self.journeys[0], self.journeys[-1]
        dated = [index for index, dates in enumerate(self.own) if dates]
        if len(dated) != 1 or any(each.relation != "apart" or each.pause >= Pause.SENTENCE for each in self.journeys):
            return
        dates = self.own[dated[0]]
        gap = (dates[-1][1], first.first) if dates[-1][1] <= first.first else (last.last, dates[0][0])
        for index, journey in enumerate(self.journeys):
            if times[index] == Times() and self.layout.pause(*gap):
                times[index] = times[dated[0]]
            journey.is_unsure |= times[index] == Times()

    def _has_no_verb(self, journey: Stage) -> bool:
        """As the end of "je dois être à Nantes lundi à 10h, puis à Rennes mardi à 9h"."""
        names_a_departure = self.layout.between(journey.start, journey.end, "DEPARTURE")
        return not names_a_departure and self.layout.opens_with("verbless", journey.start, journey.last)

    def _is_counted(self, dates: list[Stretch]) -> bool:
        """Between unrelated journeys, "jeudi" is still the next Thursday, but "le 9" is in the same month."""
        words = " ".join(self.layout.source[start:end] for start, end in dates[:2])
        return bool(link_words("counted").search(words)) and not link_words("weekday").search(words)

    def _over_the_opening(self, index: int) -> Times:
        opening = self._read(self.opening, (0, self.stretches[0][0]))
        return self.revised(Times(opening.when), index)

    def _dates(self, start: int, end: int) -> list[Stretch]:
        return offsets(self.layout.between(start, end, "DATE"))

    def _read(
        self, dates: list[Stretch], within: Stretch | None, return_from: int | None = None, after: When | None = None
    ) -> Times:
        text = self.layout.source
        return read_times(
            text,
            dates,
            self.now,
            names=self.names,
            departures=self.departures,
            within=within,
            return_from=return_from,
            after=after,
        )
