"""All that a timetable answers to a trip. The fields are those of the JSON output."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Generic, Literal, Self

from ..errors import TrajetError
from ..results import Trip, adapter
from ..trips.questions import AnyTrip
from .journeys import Journey

BoardKind = Literal["departures", "arrivals"]
ReasonCode = Literal[
    "not_trip", "not_ready", "several", "outside_feed", "past", "not_covered", "same_station", "no_train"
]


@dataclass(frozen=True, slots=True)
class NoJourney:
    """Why a list of journeys is empty."""

    code: ReasonCode
    message: str
    french: str
    """The same for the traveller, in whole sentences."""
    back: bool = False
    """Whether it is the way back that has none."""


@dataclass(frozen=True, slots=True)
class Page:
    """The journeys that leave just earlier or later than a time, whatever the trip's window."""

    direction: Literal["earlier", "later"]
    than: datetime

    @classmethod
    def earlier(cls, journeys: Sequence[Journey], board: BoardKind | None = None) -> Self:
        return cls("earlier", min(_times(journeys, board)))

    @classmethod
    def later(cls, journeys: Sequence[Journey], board: BoardKind | None = None) -> Self:
        return cls("later", max(_times(journeys, board)))


def _times(journeys: Sequence[Journey], board: BoardKind | None) -> list[datetime]:
    if not journeys:
        raise TrajetError("There is no journey to turn the page from.")
    return [journey.arrival if board == "arrivals" else journey.departure for journey in journeys]


@dataclass(frozen=True)
class Offer(Generic[AnyTrip]):
    """A trip, located in the timetable, and its journeys."""

    trip: AnyTrip
    journeys: tuple[Journey, ...] = ()
    return_journeys: tuple[Journey, ...] = ()
    no_journey: str | None = None
    """Always the message of `reason`."""
    reason: NoJourney | None = None
    board: BoardKind | None = None
    """Set when `journeys` are the trains of one station, each to its terminus or from its origin."""
    offers: tuple[Offer[Trip], ...] = ()
    """One for each of `trip.parts`."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "no_journey", self.reason and self.reason.message)

    def to_dict(self, *, with_trip: bool = True) -> dict[str, Any]:
        kind: Any = Offer[type(self.trip)]  # type: ignore[misc]
        return adapter(kind).dump_python(self, mode="json", by_alias=True, exclude=None if with_trip else {"trip"})
