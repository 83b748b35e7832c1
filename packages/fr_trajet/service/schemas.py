"""The bodies of requests and answers. Trips, journeys and turns are the library's own dataclasses."""

from collections.abc import Iterator
from datetime import date, datetime
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StrictInt, model_validator

from ..conversation import MAX_MESSAGE_CHARACTERS, Turn
from ..dates import read_now
from ..results import Entity, Place, Result, adapter
from ..timetable import Page

MAX_BATCH = 1000


def _moments(value: Any) -> Iterator[datetime]:
    if isinstance(value, datetime):
        yield value
    elif isinstance(value, dict | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _moments(each)


def _usable(trip: Result) -> Result:
    """A trip comes back from the client, who may have changed it."""
    adapter(Result).dump_json(trip)  # Refuses half an emoji.
    for moment in _moments(adapter(Result).dump_python(trip)):
        read_now(moment)
        if moment.tzinfo is None:
            raise ValueError(f"the time {moment.isoformat()} has no offset")
    return trip


Now = Annotated[datetime, AfterValidator(read_now)]
Name = Annotated[str, Field(max_length=1000)]
Index = Annotated[StrictInt, Field(ge=0)]
ReturnedTrip = Annotated[Result, AfterValidator(_usable)]


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)

    now: Now | None = None
    """The reference time, in Paris if it has no offset."""

    def _given(self, *names: str) -> list[str]:
        return [name for name in names if getattr(self, name) is not None]

    def _one_of(self, first: str, second: str) -> Self:
        if len(self._given(first, second)) != 1:
            raise ValueError(f"give either {first} or {second}")
        return self


class ParseRequest(_Body):
    text: str
    id: Name | StrictInt | None = None
    """Comes back in the result."""
    default_departure: Name | None = None
    """The departure of a trip that names none."""


class BatchRequest(_Body):
    items: list[ParseRequest] = Field(max_length=MAX_BATCH)
    """An item's own `now` comes before the batch's."""


class CompleteRequest(_Body):
    trip: ReturnedTrip
    """As an earlier answer gave it."""
    reply: str | None = None
    """What the traveller said."""
    choice: Place | None = None
    """Instead of a reply: one of the trip's choices or candidates."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        return self._one_of("reply", "choice")


class RouteRequest(_Body):
    text: str | None = None
    trip: ReturnedTrip | None = None
    """Instead of a text: a trip as an earlier answer gave it."""
    page: Page | None = None
    """For the journeys that leave earlier or later than a time."""
    return_page: Page | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        return self._one_of("text", "trip")


class ChatRequest(_Body):
    """With no message, choice, page, pick or part, the answer is the conversation as it stands."""

    state: dict[str, Any] | None = None
    """As the last answer gave it. Leave it out to start."""
    message: str | None = Field(None, max_length=MAX_MESSAGE_CHARACTERS)
    """What the traveller said."""
    choice: Place | None = None
    """One of `turn.trip.choices`."""
    page: Literal["earlier", "later"] | None = None
    pick: Index | None = None
    """An index in `turn.journeys`."""
    part: Index | None = None
    """An index in `turn.parts`, to turn to that journey."""
    back: bool = False
    """Whether `page` or `pick` is for the way back."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        if len(given := self._given("message", "choice", "page", "pick", "part")) > 1:
            raise ValueError(f"give only one of {' and '.join(given)}")
        return self


class _Answer(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class BatchAnswer(_Answer):
    results: list[Result]


class ChatAnswer(_Answer):
    turn: Turn
    entities: tuple[Entity, ...]
    """Those of the message."""
    no_timetable: str | None
    """Why no trains could be looked for, if the timetable is missing."""
    state: dict[str, Any]
    """To send back, unchanged, with the next message."""


class TimetableDays(_Answer):
    first_day: date
    last_day: date


class Health(_Answer):
    status: Literal["ok", "degraded", "broken"]
    """`degraded`: the timetable could not be fetched, or has ended. `broken`: it is loaded, but cannot be searched."""
    model: str
    timetable: TimetableDays | None
    """Null until one is loaded."""
    publishers: list[str]
    """Those of the default publishers whose feeds were downloaded and are in use, to credit them."""
    warnings: list[str]
    """What is wrong, and also old copies, missing feeds and skipped rows."""


class Refusal(_Answer):
    detail: str
