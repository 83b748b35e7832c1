"""`Conversation`: a dialogue from the first word to the chosen train."""

from __future__ import annotations

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Literal, Self

from spacy.language import Language
from spacy.tokens import Doc

from ..components.extensions import dated_doc, get_trip
from ..dates import read_now
from ..results import Place, Trip, adapter
from ..timetable import Journey, NoJourney, Timetable
from .turns import complete


@dataclass(frozen=True, slots=True)
class Turn:
    """Where the conversation stands after a message. The fields are those of the JSON output."""

    message: str
    trip: Trip | None = None
    journeys: tuple[Journey, ...] = ()
    return_journeys: tuple[Journey, ...] = ()
    chosen: Journey | None = None
    chosen_return: Journey | None = None
    understood: bool = True
    question: str | None = None
    reason: NoJourney | None = None
    board: Literal["departures", "arrivals"] | None = None
    part: int = 1
    part_count: int = 1

    def to_dict(self) -> dict[str, Any]:
        return adapter(Turn).dump_python(self, mode="json", by_alias=True)


class Conversation:
    def __init__(self, nlp: Language, timetable: Timetable | None = None, *, now: datetime | str | None = None) -> None:
        self._nlp, self._timetable, self._now = nlp, timetable, read_now(now) if now else None
        self._trip: Trip | None = None

    def say(self, message: str | Doc | Place) -> Turn:
        if isinstance(message, str):
            message = self._nlp(dated_doc(self._nlp, message, self._now))
        if self._trip:
            self._trip = complete(self._trip, message, self._nlp, self._now)
        elif isinstance(message, Doc):
            self._trip = get_trip(message)
        return self.turn

    @property
    def turn(self) -> Turn:
        if self._trip is None:
            return Turn("Quel trajet voulez-vous faire ?")
        turn = Turn(self._trip.question or "C'est noté.", self._trip, question=self._trip.question)
        if self._timetable is None:
            return turn
        offer = self._timetable.offer(self._trip, now=self._now)
        return replace(turn, journeys=offer.journeys, return_journeys=offer.return_journeys, reason=offer.reason)

    def to_dict(self) -> dict[str, Any]:
        return {"format": 1, "trip": self._trip and self._trip.to_dict(), "now": self._now and self._now.isoformat()}

    @classmethod
    def from_dict(
        cls,
        data: dict[str, Any],
        nlp: Language,
        timetable: Timetable | None = None,
        *,
        now: datetime | str | None = None,
    ) -> Self:
        chat = cls(nlp, timetable, now=now or data.get("now"))
        chat._trip = data.get("trip") and Trip.from_dict(data["trip"])
        return chat
