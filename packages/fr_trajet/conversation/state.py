"""All that a conversation remembers, and its JSON."""

from collections.abc import Iterator
from dataclasses import dataclass, fields, is_dataclass, replace
from datetime import date, datetime
from typing import Any, Self

from pydantic import ValidationError

from ..errors import TrajetError
from ..results import Trip, adapter
from ..timetable.journeys import Journey
from ..timetable.offers import BoardKind, NoJourney, Page
from .edits import LegName

FORMAT = 1
MAX_STATE_BYTES = 200_000
_YEARS = range(1900, 2300)
_LARGEST_NUMBER = 10**7


@dataclass(frozen=True, slots=True)
class Listing:
    """The trains of one leg, as the traveller last saw them: "le deuxième" means the same however long they think."""

    journeys: tuple[Journey, ...] = ()
    chosen: int | None = None
    reason: NoJourney | None = None
    board: BoardKind | None = None
    is_due: bool = True
    """Whether the timetable has yet to be asked."""
    page: Page | None = None

    @property
    def choice(self) -> Journey | None:
        return None if self.chosen is None else self.journeys[self.chosen]


@dataclass(frozen=True, slots=True)
class Booking:
    """One journey of the request."""

    trip: Trip
    out: Listing = Listing()
    back: Listing = Listing()

    def listing(self, leg: LegName) -> Listing:
        return self.out if leg == "when" else self.back

    def with_listing(self, leg: LegName, listing: Listing) -> Self:
        return replace(self, out=listing) if leg == "when" else replace(self, back=listing)

    def rested(self) -> Self:
        """Without the news that a page was empty, which is told once."""
        out, back = (replace(each, reason=None) if each.journeys else each for each in (self.out, self.back))
        return replace(self, out=out, back=back)


@dataclass(frozen=True, slots=True)
class DialogueState:
    """The open questions, what is partly known and the leg last spoken of are on each trip: `doubts` and `focus`."""

    bookings: tuple[Booking, ...] = ()
    at: int = 0
    now: datetime | None = None

    @property
    def booking(self) -> Booking | None:
        return self.bookings[self.at] if self.bookings else None

    def with_booking(self, booking: Booking) -> Self:
        return replace(self, bookings=(*self.bookings[: self.at], booking, *self.bookings[self.at + 1 :]))

    def just_settled(self, before: "DialogueState") -> Booking | None:
        """The journey that a pick has completed since `before`, if the talk has gone on to the next."""
        if before.booking is None or self.at != before.at + 1:
            return None
        old, new = before.booking, self.bookings[before.at]
        return new if (new.out.chosen, new.back.chosen) != (old.out.chosen, old.back.chosen) else None

    @property
    def is_too_large(self) -> bool:
        return len(adapter(DialogueState).dump_json(self, exclude_defaults=True)) > MAX_STATE_BYTES

    def to_dict(self) -> dict[str, Any]:
        stored = adapter(DialogueState).dump_python(self, mode="json", by_alias=True, exclude_defaults=True)
        return {"format": FORMAT, **stored}

    @classmethod
    def from_dict(cls, data: Any) -> "DialogueState":
        """It comes back from clients, so nothing in it is taken on trust."""
        if not isinstance(data, dict) or "format" not in data:
            raise _bad("it should be the object that to_dict gave, with its 'format'")
        if data["format"] != FORMAT:
            raise _bad(f"its format is {data['format']!r:.40}, and this version reads format {FORMAT}")
        try:
            state: DialogueState = adapter(cls).validate_python(data)
            problem = f"it is over {MAX_STATE_BYTES:,} bytes" if state.is_too_large else next(_flaws(state), None)
        except ValidationError as error:
            first = error.errors()[0]
            problem = f"{'.'.join(map(str, first['loc'])):.120} is {first['input']!r:.80}. {first['msg']}"
        except (ValueError, RecursionError):
            problem = "it holds a value that JSON cannot"
        if problem:
            raise _bad(problem)
        return state


def _bad(problem: str) -> TrajetError:
    return TrajetError(f"This is not the state of a conversation: {problem}.")


def _flaws(state: DialogueState) -> Iterator[str]:
    if state.at not in range(max(len(state.bookings), 1)):
        yield f"it has no journey {state.at}"
    for booking in state.bookings:
        if booking.trip.intent != "TRIP" or booking.trip.parts:
            yield "each of its journeys should be one trip"
        for listing in booking.out, booking.back:
            if listing.chosen is not None and listing.chosen not in range(len(listing.journeys)):
                yield f"train {listing.chosen} is chosen, out of {len(listing.journeys)}"
            if not all(journey.legs for journey in listing.journeys):
                yield "one of its trains has no leg"
    for value in _leaves(state):
        if isinstance(value, date) and (value.year not in _YEARS or getattr(value, "tzinfo", True) is None):
            yield f"{value.isoformat()} should be a time of this era, with its offset"
        elif isinstance(value, int | float) and not abs(value) < _LARGEST_NUMBER:
            yield "one of its numbers is out of range"


def _leaves(value: Any) -> Iterator[Any]:
    waiting = [value]
    while waiting:
        value = waiting.pop()
        if isinstance(value, tuple):
            waiting += value
        elif is_dataclass(value):
            waiting += [getattr(value, field.name) for field in fields(value)]
        elif value is not None and not isinstance(value, str):
            yield value
