"""The immutable values that the pipeline gives. Their fields are those of the JSON output."""

from __future__ import annotations

import copyreg
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime
from functools import cache
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Literal, Self

from pydantic import TypeAdapter, ValidationError, model_validator

from .errors import TrajetError

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

Intent = Literal["TRIP", "NOT_TRIP", "NOT_FRENCH"]
Status = Literal["resolved", "ambiguous", "unknown"]
PlaceKind = Literal[
    "town",
    "district",
    "station",
    "airport",
    "ski_resort",
    "sea_resort",
    "island",
    "park",
    "stadium",
    "monument",
    "natural_site",
    "exhibition_centre",
    "business_district",
]
Field = Literal["departure", "arrival", "via", "avoid", "when", "return_when", "party", "wishes", "confirmation"]
DoubtKind = Literal[
    # Each of these is a question of its own.
    "unclear",  # The field was not given, or could not be read.
    "rivals",  # Several values for one field.
    "which_day",  # The hour is known, but not its day.
    "which_end",  # A place with no role.
    "what_to_change",
    # Each of these is a remark before "Voulez-vous bien aller… ?", which a yes settles.
    "unsure",
    "several_journeys",
]
Card = Literal["avantage", "liberte", "max", "other"]
Belonging = Literal["bike", "pet", "wheelchair"]
Brand = Literal["tgv", "inoui", "ouigo", "ter", "intercites", "coach"]


@dataclass(frozen=True, slots=True)
class Station:
    name: str
    uic: str
    distance_km: float = 0.0
    """From the town, when the station is outside it."""


@dataclass(frozen=True, slots=True)
class Place:
    """A name in the text, and the town or station that it stands for."""

    text: str
    start: int
    end: int
    status: Status = "unknown"
    id: str | None = None
    town: str | None = None
    insee: str | None = None
    department: str | None = None
    country: str | None = None
    latitude: float | None = None
    longitude: float | None = None
    station: str | None = None
    stations: tuple[Station, ...] = ()
    candidates: tuple[Place, ...] = ()
    kind: PlaceKind | None = None
    """A district is a former commune. For any kind but a town or a district, `stations` are those that serve it."""
    site: str | None = None
    """The name of an airport, a resort, a stadium or the like that is no commune."""

    @property
    def name(self) -> str:
        """What the traveller meant: the station or the site if one was named, else the town, else the words typed."""
        return self.station or self.site or self.town or self.text


@dataclass(frozen=True, slots=True)
class When:
    """A window of time. Both bounds are inclusive, and equal for an instant."""

    text: str
    start: datetime
    end: datetime
    mode: Literal["depart", "arrive"] = "depart"
    depart_after: datetime | None = None
    """With a window to arrive in, the earliest time to leave, if the text gives one too."""
    arrive_by: datetime | None = None
    """With a window to leave in, the latest time to arrive, if the text gives one too."""


@dataclass(frozen=True, slots=True)
class PartialTime:
    """What is known of a time in doubt, for a reply to complete: a week with no day, or an hour with no day."""

    text: str = ""
    days: tuple[date, date] | None = None
    """The first and last day that it may be."""
    minutes: tuple[int, int] | None = None
    """The window within the day, from midnight."""
    mode: Literal["depart", "arrive"] = "depart"
    limit: int | None = None
    """The minute of `depart_after` or `arrive_by`."""
    month: date | None = None
    """The month of a date that does not exist: after "le 31 avril", "le 30" is in April."""
    waiting: bool = False
    """Whether `text` is a return that can be read once the outward day is known."""

    def __post_init__(self) -> None:
        """A client hands this back, so it may be anything."""
        years = [day.year for day in (*(self.days or ()), self.month) if day]
        minutes = [*(self.minutes or ()), self.limit or 0]
        if not all(1900 < year < 5000 for year in years) or not all(0 <= minute < 10**9 for minute in minutes):
            raise TrajetError("Its days or minutes are out of range")


@dataclass(frozen=True, slots=True)
class Party:
    """Who travels, and with what."""

    size: int | None = None
    """Everyone, children included, or None if the text does not tell."""
    children: int = 0
    cards: tuple[Card, ...] = ()
    brings: tuple[Belonging, ...] = ()


@dataclass(frozen=True, slots=True)
class Wishes:
    """The conditions on a journey."""

    travel_class: Literal[1, 2] | None = None
    max_changes: int | None = None
    pick: Literal["first", "last", "fastest", "cheapest"] | None = None
    night: bool = False
    round_trip: bool = False
    mode: Literal["train", "coach", "plane", "car", "boat"] | None = None
    only: tuple[Brand, ...] = ()
    """`tgv` covers `inoui` and `ouigo`, here and in `exclude`."""
    exclude: tuple[Brand, ...] = ()


@dataclass(frozen=True, slots=True)
class Unread:
    """A condition that no field holds, such as "côté fenêtre"."""

    text: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Doubt:
    """Something to ask before booking."""

    field: Field
    question: str
    choices: tuple[Place, ...] = ()
    kind: DoubtKind = "unclear"
    known: PartialTime | None = None

    @property
    def is_remark(self) -> bool:
        """Whether a yes settles it."""
        return self.kind in ("unsure", "several_journeys")

    @model_validator(mode="before")
    @classmethod
    def _migrate(cls, stored: Any) -> Any:
        """The first release stored no kind, so its wording is all there is to go by."""
        if not isinstance(stored, dict) or "kind" in stored:
            return stored
        question, choices = str(stored.get("question")), stored.get("choices")
        if stored.get("field") != "confirmation":
            kind = "rivals" if choices else "which_day" if question.startswith("Quel jour voulez") else "unclear"
        elif question.endswith("?"):
            kind = "which_end" if choices else "what_to_change"
        else:
            kind = "several_journeys" if "plusieurs trajets" in question else "unsure"
        return {**stored, "kind": kind}


@dataclass(frozen=True, slots=True, kw_only=True)
class Trip:
    """The journey that a text asks for, and what to ask before booking it."""

    text: str = ""
    intent: Intent = "TRIP"
    confidence: float = 1.0
    departure: Place | None = None
    arrival: Place | None = None
    via: tuple[Place, ...] = ()
    avoid: tuple[Place, ...] = ()
    when: When | None = None
    return_when: When | None = None
    party: Party = Party()
    wishes: Wishes = Wishes()
    unread: tuple[Unread, ...] = ()
    parts: tuple[Trip, ...] = ()
    """Each journey of a text that asks for several. The trip itself is then the first, and is not ready."""
    ready: bool = False
    missing: Field | None = None
    question: str | None = None
    choices: tuple[Place, ...] = ()
    """The places that the question offers, in its order."""
    doubts: tuple[Doubt, ...] = ()
    """Open points that the fields above do not show, such as an unreadable date."""
    now: datetime | None = None
    """The reference time, if one was given. Replies are read at that time too."""
    focus: Field | None = None
    """The end or the leg that a reply last spoke of: "plutôt 19h" is about the way back if that was."""

    def complete(
        self, reply: Doc | str | Place, *, nlp: Language | None = None, now: datetime | str | None = None
    ) -> Self:
        """The trip after an answer or a correction. `nlp` reads it: the embedded pipeline by default."""
        from .conversation import complete

        return complete(self, reply, nlp, now)

    def with_default_departure(self, departure: Place | str, *, nlp: Language | None = None) -> Self:
        """The trip from this place, if it names no departure and goes somewhere else."""
        from .conversation import with_default_departure

        return with_default_departure(self, departure, nlp)

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        """Read back what `to_dict` gave."""
        try:
            return adapter(cls).validate_python(data)
        except ValidationError as error:
            problem = error.errors()[0]
            where = ".".join(map(str, problem["loc"])) or "the value"
            raise TrajetError(f"This is not a trip: {where} is {problem['input']!r:.80}. {problem['msg']}.") from None

    def to_dict(self) -> dict[str, Any]:
        return adapter(type(self)).dump_python(self, mode="json")


@dataclass(frozen=True, slots=True)
class Entity:
    text: str
    label: str
    start: int
    end: int
    place: Place | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Result(Trip):
    """All that was read in a text, whatever its intent."""

    id: str | int | None = None
    entities: tuple[Entity, ...] = ()


def _pickle_as_call(kind: type[Any]) -> None:
    """The pickle that a frozen dataclass comes with is several times slower, and `nlp.pipe` may send millions."""
    arguments = attrgetter(*kind.__match_args__)
    copyreg.pickle(kind, lambda value: (kind, arguments(value)))


for _kind in Station, Place, When, Party, Wishes, Doubt:
    _pickle_as_call(_kind)

adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)
"""Converts values of one of these types to and from JSON."""
