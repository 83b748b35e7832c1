"""The bodies of requests and answers. OpenAPI is built from these and from the library's own dataclasses."""

from datetime import date, datetime
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StrictInt, model_validator

from ..dates import read_now
from ..results import Place, Result, adapter

MAX_BATCH = 1000


def _usable(trip: Result) -> Result:
    """A trip comes back from the client, who may have changed it."""
    adapter(Result).dump_json(trip)  # Refuses half an emoji.
    bounds = [bound for when in (trip.when, trip.return_when) if when for bound in (when.start, when.end)]
    for moment in filter(None, [*bounds, trip.now]):
        read_now(moment)
        if moment.tzinfo is None:
            raise ValueError(f"the time {moment.isoformat()} has no offset")
    return trip


Now = Annotated[datetime, AfterValidator(read_now)]
Name = Annotated[str, Field(max_length=1000)]
ReturnedTrip = Annotated[Result, AfterValidator(_usable)]


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)

    now: Now | None = None
    """The reference time, in Paris if it has no offset."""

    def _one_of(self, first: str, second: str) -> Self:
        if (getattr(self, first) is None) == (getattr(self, second) is None):
            raise ValueError(f"give either {first} or {second}")
        return self


class Sentence(_Body):
    text: str
    id: Name | StrictInt | None = None
    """Comes back in the result."""
    default_departure: Name | None = None
    """The departure of a trip that names none."""


class BatchRequest(_Body):
    items: list[Sentence] = Field(max_length=MAX_BATCH)
    """An item's own `now` comes before the batch's."""


class Turn(_Body):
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

    @model_validator(mode="after")
    def _check(self) -> Self:
        return self._one_of("text", "trip")


class Results(BaseModel):
    results: list[Result]


class Period(BaseModel):
    first_day: date
    last_day: date


class Health(BaseModel):
    status: Literal["ok"] = "ok"
    model: str
    timetable: Period | None = Field(description="Null until one is loaded.")


class Problem(BaseModel):
    detail: str
