"""What one phrase says about the travellers or the journey."""

from typing import Any, Literal, NamedTuple

Topic = Literal[
    "people",
    "cards",
    "brings",
    "travel_class",
    "max_changes",
    "pick",
    "night",
    "round_trip",
    "mode",
    "brand",
    "unread",
]
Stance = Literal["wanted", "refused", "waived"]
"""As in "direct", "pas de Ouigo" and "pas forcément direct"."""


class Travellers(NamedTuple):
    """One phrase of a head count: "on est 4", "deux enfants", "avec ma femme"."""

    kind: Literal["total", "counted", "adults", "known", "speaker"]
    """`adults` ("2 adultes") may count again those who are `known` ("ma femme", "Albert"); `counted` never does."""
    number: int | None
    children: int = 0
    name: str = ""
    """Tells a second mention of the same people."""
    hosts: int = 0
    """How many people they come along with, at the least: 1 for "avec mon fils", 2 for "avec notre fils"."""
    link: Literal["", "among", "besides"] = ""
    """As in "dont un enfant" and "plus un enfant"."""
    is_guess: bool = False
    """The noun is not one that we know: "mon basset" is no second traveller."""


class Statement(NamedTuple):
    topic: Topic
    value: Any
    start: int
    end: int
    stance: Stance = "wanted"
    link: Literal["", "or", "correction", "same_span"] = ""
    """How it follows the statement before it."""
