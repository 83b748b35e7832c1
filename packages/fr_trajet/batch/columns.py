"""An answer as the cells of a table. The columns follow from the fields of `Trip`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import fields, is_dataclass
from datetime import datetime
from functools import cache
from operator import attrgetter
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

from ..files.cells import cell_text
from ..results import Place, Trip, When
from .rows import Answer

if TYPE_CHECKING:
    from ..timetable import Journey, Offer

_NOT_COLUMNS = ("text", "choices", "doubts", "now", "parts", "focus")
# Programs count on where these are. Any other column comes after them and after `error`.
_LEADING = (
    *("intent", "confidence"),
    *(f"{end}{part}" for end in ("departure", "arrival") for part in ("", "_status", "_insee", "_uic")),
    *("via", "avoid"),
    *(f"{leg}_{part}" for leg in ("when", "return_when") for part in ("start", "end", "mode")),
    *("ready", "missing", "question"),
)


class Column(NamedTuple):
    title: str
    kind: type
    read: Callable[[Any], Any]


_PLACE_COLUMNS = [
    Column("", str, attrgetter("name")),
    Column("status", str, attrgetter("status")),
    Column("insee", str, attrgetter("insee")),
    Column("uic", str, lambda place: "|".join([station.uic for station in place.stations])),
]
_JOURNEY_COLUMNS = [
    Column("departure", datetime, attrgetter("departure")),
    Column("arrival", datetime, attrgetter("arrival")),
    Column("changes", int, attrgetter("changes")),
    Column("steps", str, lambda journey: _joined(journey.steps)),
    Column("trains", str, lambda it: "|".join(" ".join(filter(None, [ride.brand, ride.number])) for ride in it.rides)),
]
# These come after `error`.
_JOURNEY_DETAILS = [
    Column("from", str, lambda journey: journey.legs[0].origin.name),
    Column("to", str, lambda journey: journey.legs[-1].destination.name),
    Column("notes", str, lambda journey: " ".join([note.message for note in journey.notes])),
]


class ResultColumns:
    """`kinds` has the type of each column, in order. That of `parts` is the `kinds` of each of its records."""

    def __init__(self, route: bool) -> None:
        trip = {column.title: column.kind for column in _trip_columns()}
        offer = {column.title: column.kind for column in _offer_columns() if route}
        details = {column.title: column.kind for column in _detail_columns() if route}
        self.kinds: dict[str, Any] = {title: trip[title] for title in _LEADING} | offer | {"error": str}
        self.kinds |= details | trip | {"parts": trip | offer | details}

    def cells(self, answer: Answer) -> dict[str, Any]:
        """Empty ones are left out."""
        cells: dict[str, Any] = self._trip_cells(answer.result, answer.offer) if answer.result else {"ready": False}
        if answer.result and (parts := answer.result.parts):
            offers: Sequence[Offer[Trip] | None] = (answer.offer and answer.offer.offers) or [None] * len(parts)
            cells["parts"] = [
                self._trip_cells(it.trip if it else part, it) for part, it in zip(parts, offers, strict=True)
            ]
        return cells | {"error": cell_text(answer.located_error)} if answer.error else cells

    def _trip_cells(self, trip: Trip, offer: "Offer[Any] | None") -> dict[str, Any]:
        return _cells(_trip_columns(), trip) | (_cells(_offer_columns() + _detail_columns(), offer) if offer else {})


def best_journey(journeys: Sequence["Journey"], when: When | None) -> "Journey | None":
    """The first to arrive or, for a time of arrival, the last to leave."""
    if when and when.mode == "arrive":
        return max(journeys, key=lambda journey: (journey.departure, -journey.changes), default=None)
    return min(journeys, key=lambda journey: (journey.arrival, journey.changes), default=None)


def free_titles(names: Iterable[str], taken: Iterable[str]) -> Iterator[str]:
    """The user's columns keep their titles, and ours make way."""
    taken = {title.casefold() for title in taken}
    for name in names:
        while name in taken:
            name = f"trajet_{name}"
        yield name


def _cells(columns: Sequence[Column], value: Any) -> dict[str, Any]:
    return {title: cell for title, _, read in columns if (cell := read(value)) is not None}


@cache
def _trip_columns() -> list[Column]:
    return list(_columns_of(Trip))


@cache
def _offer_columns() -> list[Column]:
    return [*_both_ways(_JOURNEY_COLUMNS), Column("no_journey", str, attrgetter("no_journey"))]


@cache
def _detail_columns() -> list[Column]:
    return list(_both_ways(_JOURNEY_DETAILS))


def _both_ways(columns: Sequence[Column]) -> Iterator[Column]:
    """No train of a station's board is the best."""
    yield from _under("journey", lambda it: None if it.board else best_journey(it.journeys, it.trip.when), columns)
    yield from _under("return", lambda it: best_journey(it.return_journeys, it.trip.return_when), columns)


def _columns_of(record: type) -> Iterator[Column]:
    """One for a plain field or a tuple, and several for a field that has fields."""
    hints = get_type_hints(record)
    for name in (field.name for field in fields(record) if field.name not in _NOT_COLUMNS):
        kind, read = _plain_type(hints[name]), attrgetter(name)
        if kind is tuple:
            yield from _under(name, read, [Column("", str, _joined)])
        elif is_dataclass(kind):
            yield from _under(name, read, _PLACE_COLUMNS if kind is Place else _columns_of(kind))
        else:
            yield Column(name, kind, read)


def _under(name: str, read: Callable[[Any], Any], columns: Iterable[Column]) -> Iterator[Column]:
    def through(inner: Callable[[Any], Any]) -> Callable[[Any], Any]:
        return lambda record: None if (value := read(record)) is None else inner(value)

    for title, kind, inner in columns:
        yield Column(f"{name}_{title}" if title else name, kind, through(inner))


def _plain_type(hint: Any) -> type:
    """`int` for `Literal[1, 2] | None`."""
    origin = get_origin(hint)
    if origin in (Union, UnionType):
        return _plain_type(next(option for option in get_args(hint) if option is not NoneType))
    return type(get_args(hint)[0]) if origin is Literal else origin or hint


def _joined(items: Sequence[Any]) -> str:
    return "|".join([str(getattr(item, "name", None) or getattr(item, "text", item)) for item in items])
