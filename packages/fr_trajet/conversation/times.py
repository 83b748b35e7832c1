"""Apply the edits that bear on the time of a leg."""

from dataclasses import replace
from datetime import date, datetime, time, timedelta

from ..dates import PARIS, Times, in_paris, revise
from ..results import Doubt, Field, Trip, When
from ..trips.questions import with_doubt, with_way_back
from .edits import LegName, SetTimes, ShiftTime, Stay
from .fields import ENDS, settle
from .replies import UnclearReplyError

LEGS: tuple[LegName, ...] = ("when", "return_when")
QUESTIONS: dict[Field, str] = {"when": "Quand voulez-vous partir ?", "return_when": "Quand voulez-vous revenir ?"}


def leg_at_hand(trip: Trip) -> LegName:
    """The leg in question, or else the one last spoken of."""
    field = trip.missing if trip.missing in LEGS else trip.focus
    return "return_when" if field == "return_when" and trip.wishes.round_trip else "when"


def set_times(trip: Trip, edit: SetTimes, now: datetime) -> Trip:
    current = Times(trip.when, trip.return_when, tuple(doubt for doubt in trip.doubts if doubt.field in LEGS))

    def revised_as(leg: LegName | None) -> Times:
        return revise(current, edit.text, edit.spans, now, names=edit.names, leg=leg)

    leg, is_guess = edit.leg or leg_at_hand(trip), False
    if trip.when or trip.wishes.round_trip:
        times = revised_as(leg)
    else:
        times = revised_as(None)
        if not (edit.goes_home and _was_answered(trip)):
            # With no outward day, "je rentre dimanche" may be either journey.
            as_return = revised_as(leg)
            times, is_guess = as_return, as_return != times
    moved = [
        each
        for each in LEGS
        if getattr(times, each) is not getattr(trip, each)
        or any(doubt.field == each and doubt not in trip.doubts for doubt in times.doubts)
    ]
    if not moved and not times.doubts:
        raise UnclearReplyError  # The grammar took it for the date of something else.
    for each in moved:
        trip = settle(trip, each, getattr(times, each))
        trip = replace(trip, doubts=(*trip.doubts, *(doubt for doubt in times.doubts if doubt.field == each)))
    if is_guess and times.return_when:
        remark = f"J'ai noté « {times.return_when.text} » pour le retour."
        trip = with_doubt(trip, Doubt("confirmation", remark, kind="unsure"))
    return with_way_back(replace(trip, focus=moved[0] if moved else leg))


def shift_time(trip: Trip, edit: ShiftTime, now: datetime) -> Trip:
    leg = edit.leg or leg_at_hand(trip)
    when: When | None = getattr(trip, leg)
    if when is None or (edit.by % timedelta(days=1) and _is_all_day(when)):
        return ask_hour(trip, leg) if when else ask_time(trip, leg)

    revised = replace(settle(trip, leg, when := _shifted(when, edit.by)), focus=leg)
    if edit.with_return and trip.return_when:
        revised = settle(revised, "return_when", _shifted(trip.return_when, edit.by))
    if when.end < now:
        raise UnclearReplyError("Ce moment est déjà passé.")
    if revised.when and revised.return_when and revised.return_when.end < revised.when.start:
        raise UnclearReplyError("Le retour tomberait avant l'aller.")
    return revised


def stay(trip: Trip, edit: Stay, now: datetime) -> Trip:
    first, last = known_days(trip, "when") or (now.date(), now.date())
    if first != last or (trip.when is None and any(doubt.field == "when" for doubt in trip.doubts)):
        raise UnclearReplyError("Il me faut d'abord le jour du départ.")
    day = first + timedelta(edit.days)
    return with_way_back(replace(settle(trip, "return_when", _whole_days(day, day)), focus="return_when"))


def known_days(trip: Trip, leg: LegName) -> tuple[date, date] | None:
    """The first and last day of a leg, even if its time is in doubt."""
    when: When | None = getattr(trip, leg)
    if when:
        first = in_paris(when.start).date()
        return first, in_paris(when.end).date() if _is_all_day(when) else first
    return next((doubt.known.days for doubt in trip.doubts if doubt.field == leg and doubt.known), None)


def drop_hour(trip: Trip, leg: LegName) -> Trip:
    days = known_days(trip, leg)
    return replace(settle(trip, leg, _whole_days(*days)), focus=leg) if days else trip


def _shifted(when: When, by: timedelta) -> When:
    """By the clock on the wall. The words typed no longer tell the time."""
    start, end = in_paris(when.start) + by, in_paris(when.end) + by
    depart_after, arrive_by = (moment and in_paris(moment) + by for moment in (when.depart_after, when.arrive_by))
    return When("", start, end, when.mode, depart_after, arrive_by)


def _whole_days(first: date, last: date) -> When:
    return When("", datetime.combine(first, time(), PARIS), datetime.combine(last, time(23, 59), PARIS))


def drop_time(trip: Trip, leg: LegName) -> Trip:
    wishes = replace(trip.wishes, round_trip=False) if leg == "return_when" else trip.wishes
    return replace(settle(trip, leg, None), wishes=wishes, focus="when")


def ask_time(trip: Trip, leg: LegName, question: str | None = None) -> Trip:
    """The old time stays until a new one is given, since an hour alone keeps its day."""
    is_asked = any(doubt.field == leg for doubt in trip.doubts)
    trip = trip if is_asked else with_doubt(trip, Doubt(leg, question or QUESTIONS[leg]))
    return with_way_back(replace(trip, focus=leg))


def ask_hour(trip: Trip, leg: LegName) -> Trip:
    return ask_time(trip, leg, f"À quelle heure voulez-vous {'partir' if leg == 'when' else 'revenir'} ?")


def _is_all_day(when: When) -> bool:
    start, end = in_paris(when.start), in_paris(when.end)
    return (start.hour, start.minute, end.hour, end.minute) == (0, 0, 23, 59)


def _was_answered(trip: Trip) -> bool:
    """Whether this reply gives the time or the end that was asked, so that it speaks of the journey itself."""
    end = getattr(trip, trip.missing) if trip.missing in ENDS else None
    return trip.missing == "when" or (end is not None and end.status == "resolved")
