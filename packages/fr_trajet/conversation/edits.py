"""What a message asks for, as typed values. They say nothing of the conversation that they fall into."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

from ..results import Field, Place
from ..trips.conditions import Statement

LegName = Literal["when", "return_when"]
Spans = tuple[tuple[int, int], ...]
AsideKind = Literal["greeting", "thanks", "goodbye", "wait", "help", "recap", "price", "travel"]


@dataclass(frozen=True, slots=True)
class SetPlace:
    place: Place
    field: Field | None = None
    is_firm: bool = True
    """Otherwise the open question comes first: "à Metz" may well answer "D'où partez-vous ?"."""
    is_rival: bool = False
    """It follows "ou"."""
    is_back: bool = False
    """It is said of the way back."""


@dataclass(frozen=True, slots=True)
class ReplacePlace:
    old: Place
    new: Place


@dataclass(frozen=True, slots=True)
class DropPlace:
    place: Place
    or_avoid: bool = False
    """As "sans passer par Dijon" does, unless Dijon was a stop."""


@dataclass(frozen=True, slots=True)
class ChoosePlace:
    """One of the trip's own choices or candidates."""

    place: Place


@dataclass(frozen=True, slots=True)
class Narrow:
    """Folded words that may tell one namesake from the others: "celui de la Drôme", "sur Mer"."""

    words: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class SwapEnds:
    pass


@dataclass(frozen=True, slots=True)
class SetTimes:
    """Phrases mean nothing until they are laid over the trip's own times, so they travel as typed."""

    text: str
    spans: Spans
    names: Spans = ()
    leg: LegName | None = None
    goes_home: bool = False
    """The message opens with "je rentre", which may be the journey itself."""


@dataclass(frozen=True, slots=True)
class ShiftTime:
    by: timedelta
    leg: LegName | None = None
    with_return: bool = False


@dataclass(frozen=True, slots=True)
class Stay:
    """Come back that many days after leaving."""

    days: int


@dataclass(frozen=True, slots=True)
class SetTerms:
    """The party and the wishes."""

    text: str
    statements: tuple[Statement, ...]


@dataclass(frozen=True, slots=True)
class DropField:
    field: Field | Literal["hour"] | None = None
    """None for the one in question."""
    leg: LegName | None = None


@dataclass(frozen=True, slots=True)
class NameField:
    """A field with no value: "et le retour ?", "change la date", or "l'arrivée" as an answer."""

    field: Field
    to_change: bool = False


@dataclass(frozen=True, slots=True)
class Confirm:
    pass


@dataclass(frozen=True, slots=True)
class Refuse:
    pass


@dataclass(frozen=True, slots=True)
class Decline:
    """Nothing more is wanted: "non merci", "laisse comme ça"."""


@dataclass(frozen=True, slots=True)
class TurnPage:
    direction: Literal["earlier", "later"]
    leg: LegName | None = None


@dataclass(frozen=True, slots=True)
class PickOne:
    """One of the trains or the choices on offer. With no `by`, it is the only one."""

    by: Literal["rank", "departure", "arrival", "number", "none"] | None = None
    value: int = 0
    """An index (-1 for the last), minutes from midnight, or a train's number."""
    leg: LegName | None = None
    otherwise: SetTimes | None = None
    """What the words mean when there is nothing to pick from."""


@dataclass(frozen=True, slots=True)
class Enquire:
    """A question about one train, or all of them: "le deuxième arrive à quelle heure ?"."""

    train: PickOne = PickOne()


@dataclass(frozen=True, slots=True)
class SayNumber:
    """A rank, a day, a department or a head count, which only the conversation can tell."""

    value: int
    lead: Literal["", "le", "a"]
    as_time: SetTimes


@dataclass(frozen=True, slots=True)
class OpenPart:
    """Turn to another journey of the request: the next one, unless `index` is given."""

    index: int | None = None
    drops: bool = False


@dataclass(frozen=True, slots=True)
class StartAgain:
    pass


@dataclass(frozen=True, slots=True)
class Aside:
    kind: AsideKind


@dataclass(frozen=True, slots=True)
class Puzzle:
    """Words that ask for something, and could not be read."""

    text: str


PlaceEdit = SetPlace | ReplacePlace | DropPlace
Edit = (
    PlaceEdit
    | ChoosePlace
    | Narrow
    | SwapEnds
    | SetTimes
    | ShiftTime
    | Stay
    | Enquire
    | SetTerms
    | DropField
    | NameField
    | Confirm
    | Refuse
    | Decline
    | TurnPage
    | PickOne
    | SayNumber
    | OpenPart
    | StartAgain
    | Aside
    | Puzzle
)
VERDICTS = (Confirm, Refuse, Decline, Aside, Enquire, Narrow)
"""The edits that bring no value."""
