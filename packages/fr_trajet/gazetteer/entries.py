"""One row of a list of places."""

from typing import Literal, NamedTuple

from ..results import PlaceKind


class Entry(NamedTuple):
    id: str
    kind: Literal["town", "station", "stop", "district", "site", "elsewhere"]
    """A stop is a minor or a foreign station, found only by its very name. A district is a former commune. A site is an
    airport, a resort, a stadium or the like. `elsewhere` is a name that no train is booked to, such as Bretagne."""
    name: str
    parent: str | None = None
    """The id of the town that holds it. A stop abroad may have none."""
    code: str | None = None
    """The INSEE code of a town, or the UIC code of a station or a stop."""
    department: str | None = None
    country: str | None = None
    population: int = 0
    latitude: float | None = None
    longitude: float | None = None
    aliases: tuple[str, ...] = ()
    postcodes: tuple[str, ...] = ()
    category: PlaceKind | None = None
    """What a site is, or a town that is known as a resort."""
    served_by: tuple[str, ...] = ()
    """The ids of the stations that one takes to get there, where they are not simply the nearest."""

    @property
    def is_boarded(self) -> bool:
        """Whether it is a station, or a stop that has a code. A stop that has none is one more name for its town."""
        return self.kind == "station" or (self.kind == "stop" and self.code is not None)
