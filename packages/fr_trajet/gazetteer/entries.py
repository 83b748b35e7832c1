"""One row of a list of places."""

from typing import Literal, NamedTuple


class Entry(NamedTuple):
    id: str
    kind: Literal["town", "station", "district", "elsewhere"]
    """A district is a former commune. `elsewhere` is a name that no train is booked to, such as Denver or Bretagne."""
    name: str
    parent: str | None = None
    """The id of the town that holds a station or a district."""
    code: str | None = None
    """The INSEE code of a town, or the UIC code of a station."""
    department: str | None = None
    country: str | None = None
    population: int = 0
    latitude: float | None = None
    longitude: float | None = None
    aliases: tuple[str, ...] = ()
    postcodes: tuple[str, ...] = ()
