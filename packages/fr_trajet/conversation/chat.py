"""`Conversation`: a dialogue from the first word to the chosen train."""

from __future__ import annotations

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Literal, Self

from spacy.language import Language
from spacy.tokens import Doc

from ..components.extensions import get_now
from ..components.station_resolver import resolver_of
from ..dates import read_now
from ..errors import TrajetError
from ..results import Place, Trip, adapter
from ..timetable import Journey, NoJourney, Timetable
from ..timetable.offers import BoardKind
from ..trips.questions import review
from . import messages
from .applying import apply
from .completion import reply_to
from .edits import LegName, OpenPart, PickOne, TurnPage
from .replies import Reply, UnclearReplyError
from .searching import with_trains
from .state import Booking, DialogueState

MAX_MESSAGE_CHARACTERS = 10_000


@dataclass(frozen=True, slots=True)
class Turn:
    """Where the conversation stands after a message. The fields are those of the JSON output."""

    message: str
    """What to say back, in French."""
    trip: Trip | None = None
    """The trip so far. Of several journeys, the one at hand."""
    journeys: tuple[Journey, ...] = ()
    return_journeys: tuple[Journey, ...] = ()
    chosen: Journey | None = None
    """The journey that the traveller has picked: that of the way out, if they have picked both."""
    chosen_return: Journey | None = None
    understood: bool = True
    """If not, nothing has changed."""
    question: str | None = None
    """The end of `message`, if it asks something."""
    reason: NoJourney | None = None
    """Why a leg has no train, or no more."""
    board: BoardKind | None = None
    replies: tuple[str, ...] = ()
    """Short answers to `question`, for buttons. Places to choose from are in `trip.choices`."""
    parts: tuple[Trip, ...] = ()
    """Each journey of a request that has several, as it now stands."""
    part: int = 1
    part_count: int = 1
    all_chosen: tuple[Journey, ...] = ()
    """Every pick so far, over all the journeys of the request."""

    def to_dict(self) -> dict[str, Any]:
        return adapter(Turn).dump_python(self, mode="json", by_alias=True)


class Conversation:
    """One traveller's dialogue. Without a timetable, it stops at a ready trip. Without `now`, it follows the clock."""

    def __init__(self, nlp: Language, timetable: Timetable | None = None, *, now: datetime | str | None = None) -> None:
        self._nlp, self._timetable = nlp, timetable
        self._state = DialogueState(now=None if now is None else read_now(now))

    @property
    def turn(self) -> Turn:
        """Where things stand, with nothing new said. Trains that have left give way to the next ones."""
        now = read_now(self._state.now)
        self._state = self._searched(self._state, now)
        return self._turn(self._state, "", now)

    def say(self, message: str | Doc | Place) -> Turn:
        """Take any message: a text, a processed `Doc`, or one of the trip's `choices`."""
        if isinstance(message, str | Doc) and len(text := str(message)) > MAX_MESSAGE_CHARACTERS:
            raise TrajetError(f"The message has {len(text):,} characters, and the limit is {MAX_MESSAGE_CHARACTERS:,}.")
        if isinstance(message, Place) and self._state.booking is None:
            raise TrajetError(f"{message.name!r} is not among the choices: there is no trip yet.")
        now = (get_now(message) if isinstance(message, Doc) else None) or self._state.now
        return self._take(reply_to(message, self._nlp, now), read_now(now))

    def page(self, direction: Literal["earlier", "later"], *, back: bool = False) -> Turn:
        """Show the earlier or the later trains, as "plus tard" does."""
        if direction not in ("earlier", "later"):
            raise TrajetError(f"The direction is 'earlier' or 'later', not {direction!r:.40}.")
        return self._take(Reply((TurnPage(direction, self._leg_with(0, back)),)), read_now(self._state.now))

    def pick(self, index: int, *, back: bool = False) -> Turn:
        """Choose `journeys[index]`, or `return_journeys[index]`."""
        return self._take(Reply((PickOne("rank", index, self._leg_with(index, back)),)), read_now(self._state.now))

    def open_part(self, index: int) -> Turn:
        """Turn to `parts[index]`, as "le deuxième trajet" does."""
        if not isinstance(index, int) or index not in range(len(self._state.bookings)) or len(self._state.bookings) < 2:
            raise TrajetError(f"The request has no part {index!r:.40}.")
        return self._take(Reply((OpenPart(index),)), read_now(self._state.now))

    def to_dict(self) -> dict[str, Any]:
        """The whole state, as JSON to hand back to `from_dict`."""
        return self._state.to_dict()

    @classmethod
    def from_dict(
        cls,
        data: dict[str, Any],
        nlp: Language,
        timetable: Timetable | None = None,
        *,
        now: datetime | str | None = None,
    ) -> Self:
        """Go on from what `to_dict` gave. `now` takes the place of the stored one."""
        state = DialogueState.from_dict(data)
        chat = cls(nlp, timetable, now=state.now if now is None else now)
        bookings = [
            replace(booking if timetable else Booking(booking.trip), trip=review(booking.trip))
            for booking in state.bookings
        ]
        chat._state = DialogueState(tuple(bookings), state.at, chat._state.now)
        return chat

    def _leg_with(self, index: int, back: bool) -> LegName:
        leg: LegName = "return_when" if back else "when"
        count = len(booking.listing(leg).journeys) if (booking := self._state.booking) else 0
        if not isinstance(index, int) or not -count <= index < count:
            raise TrajetError(
                f"There is no journey {index!r:.40} on offer: the way {'back' if back else 'out'} has {count}."
            )
        return leg

    def _take(self, reply: Reply, now: datetime) -> Turn:
        before = self._state
        try:
            state = self._searched(apply(before, reply, resolver_of(self._nlp), now, was_said_back=True), now)
            if state.is_too_large:
                raise UnclearReplyError("C'est trop pour une seule demande.")
        except UnclearReplyError as error:
            self._state = self._searched(before, now)
            return replace(
                self._turn(self._state, messages.apology(before, reply, error.french), now), understood=False
            )
        turn = self._turn(state, messages.opening(before, state, reply, now), now)
        self._state = state.with_booking(state.booking.rested()) if state.booking else state
        left = state.just_settled(before)
        return replace(turn, chosen=left.out.choice, chosen_return=left.back.choice) if left else turn

    def _searched(self, state: DialogueState, now: datetime) -> DialogueState:
        if state.booking is None or self._timetable is None:
            return state
        return state.with_booking(with_trains(state.booking, self._timetable, now))

    def _turn(self, state: DialogueState, first_words: str, now: datetime) -> Turn:
        said, question = messages.message(state, first_words, now), messages.question_of(state)
        if (booking := state.booking) is None:
            return Turn(said, question=question)
        picks = [listing.choice for each in state.bookings for listing in (each.out, each.back) if listing.choice]
        return Turn(
            said,
            booking.trip,
            booking.out.journeys,
            booking.back.journeys,
            booking.out.choice or booking.back.choice,
            booking.back.choice,
            question=question,
            reason=booking.out.reason or booking.back.reason,
            board=booking.out.board,
            replies=messages.short_replies(state),
            parts=tuple(each.trip for each in state.bookings) if len(state.bookings) > 1 else (),
            part=state.at + 1,
            part_count=len(state.bookings),
            all_chosen=tuple(picks),
        )
