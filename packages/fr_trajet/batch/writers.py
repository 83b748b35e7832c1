"""Write answers as `jsonl`, `csv` or `orders`, in UTF-8."""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Protocol

from ..language import MAX_CHARACTERS
from ..results import Result, When, adapter
from ..text.printable import printable
from .csv_reader import ID_COLUMNS, column_of
from .rows import Answer

if TYPE_CHECKING:
    from ..timetable import Journey

PLACE_COLUMNS = [f"{end}{part}" for end in ("departure", "arrival") for part in ("", "_status", "_insee", "_uic")]
TIME_COLUMNS = [f"{leg}_{part}" for leg in ("when", "return_when") for part in ("start", "end", "mode")]
RESULT_COLUMNS = ["intent", "confidence", *PLACE_COLUMNS, "via", "avoid", *TIME_COLUMNS, "ready", "missing", "question"]
JOURNEY_COLUMNS = [
    f"{leg}_{part}" for leg in ("journey", "return") for part in ("departure", "arrival", "changes", "steps", "trains")
]
_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@\uff1d\uff0b\uff0d\uff20]")
_NUMBER = re.compile(r"\s*[+-]?\d[\d\s.,]*")


class Writer(Protocol):
    def header(self) -> bytes: ...

    def __call__(self, answers: Sequence[Answer]) -> bytes: ...


@dataclass
class JsonlWriter:
    route: bool = False

    def header(self) -> bytes:
        return b""

    def __call__(self, answers: Sequence[Answer]) -> bytes:
        return b"".join([self.line(answer) + b"\n" for answer in answers])

    def line(self, answer: Answer) -> bytes:
        row, result = answer.row, answer.result
        more = journeys_of(answer) if self.route else {}
        if answer.error:
            more |= {"line": row.line, "error": answer.error}
        if result is None:
            text = row.text if row.text and len(row.text) <= MAX_CHARACTERS else None
            return to_json({"id": row.id, "text": text, "intent": None, "ready": False, **more})
        if isinstance(row.id, str | int) and str(row.id).isprintable() and row.text.isprintable():
            line = adapter(Result).dump_json(result, warnings=False)
            return line[:-1] + b"," + to_json(more)[1:] if more else line
        return to_json(replace(result, id=None).to_dict() | {"id": row.id} | more)


@dataclass
class CsvWriter:
    titles: Sequence[str] = ()
    route: bool = False
    excel: bool = False

    def __post_init__(self) -> None:
        self._adds_id = column_of(self.titles, ID_COLUMNS) is None
        self._columns = result_columns(self.route)

    def header(self) -> bytes:
        titles = [*(["id"] if self._adds_id else []), *(self.titles or ["text"])]
        titles += free_titles(self._columns, titles)
        return ("\ufeff" if self.excel else "").encode() + _to_csv([titles], self.excel)

    def __call__(self, answers: Sequence[Answer]) -> bytes:
        return _to_csv(map(self._cells, answers), self.excel)

    def _cells(self, answer: Answer) -> list[Any]:
        row, values = answer.row, flat(answer)
        values["ready"] = "true" if values["ready"] else "false"
        if answer.result:
            values["confidence"] = str(answer.result.confidence).replace(".", "," if self.excel else ".")
        return [*([row.id] if self._adds_id else []), *(row.cells or [row.text]), *map(values.get, self._columns)]


@dataclass
class OrdersWriter:
    route: bool = False

    def header(self) -> bytes:
        return b""

    def __call__(self, answers: Sequence[Answer]) -> bytes:
        return _to_csv([answer.row.id, *self._names(answer)] for answer in answers)

    def _names(self, answer: Answer) -> list[str]:
        result = answer.result
        if result and result.intent != "TRIP":
            return [result.intent, ""]
        ends = [end.name for end in (result.departure, result.arrival) if end and end.id] if result else []
        if result is None or len(ends) < 2:
            return ["INVALID", ""]
        if not self.route:
            return ends
        journey = _best(answer.offer.journeys if answer.offer else (), result.when)
        return [ends[0], *(step.name for step in journey.steps), ends[1]] if journey else ["NO_ROUTE", ""]


def result_columns(route: bool) -> list[str]:
    return [*RESULT_COLUMNS, *([*JOURNEY_COLUMNS, "no_journey"] if route else []), "error"]


def free_titles(names: Iterable[str], taken: Iterable[str]) -> Iterator[str]:
    """The user's columns keep their titles, and ours make way."""
    taken = {title.casefold() for title in taken}
    for name in names:
        while name in taken:
            name = f"trajet_{name}"
        yield name


def to_json(value: Any) -> bytes:
    return printable(json.dumps(value, ensure_ascii=False, separators=(",", ":"))).encode()


def journeys_of(answer: Answer) -> dict[str, Any]:
    if answer.offer is None:
        return {"journeys": [], "return_journeys": [], "no_journey": None, "reason": None, "board": None, "offers": []}
    return answer.offer.to_dict(with_trip=False)


def flat(answer: Answer) -> dict[str, Any]:
    """An answer as the cells of a table. Empty ones may be left out."""
    values: dict[str, Any] = {"ready": False, "no_journey": answer.offer and answer.offer.no_journey}
    if answer.error:
        values["error"] = f"Line {answer.row.line}: {answer.error}" if answer.row.line else answer.error
    if (result := answer.result) is None:
        return values
    values |= {name: getattr(result, name) for name in ("intent", "confidence", "ready", "missing", "question")}
    for end, place in ("departure", result.departure), ("arrival", result.arrival):
        if place:
            codes = "|".join([station.uic for station in place.stations])
            values |= {end: place.name, f"{end}_status": place.status, f"{end}_insee": place.insee, f"{end}_uic": codes}
    for role, places in ("via", result.via), ("avoid", result.avoid):
        values[role] = "|".join([place.name for place in places])
    for leg, when in ("when", result.when), ("return_when", result.return_when):
        if when:
            values |= {f"{leg}_start": when.start.isoformat(), f"{leg}_end": when.end.isoformat()}
            values[f"{leg}_mode"] = when.mode
    for leg, journey in (
        ("journey", _best(answer.offer.journeys if answer.offer else (), result.when)),
        ("return", _best(answer.offer.return_journeys if answer.offer else (), result.return_when)),
    ):
        if journey:
            values |= {
                f"{leg}_departure": journey.departure.isoformat(),
                f"{leg}_arrival": journey.arrival.isoformat(),
                f"{leg}_changes": journey.changes,
                f"{leg}_steps": "|".join(step.name for step in journey.steps),
                f"{leg}_trains": "|".join(" ".join(filter(None, [ride.brand, ride.number])) for ride in journey.rides),
            }
    return values


def _best(journeys: Sequence["Journey"], when: When | None) -> "Journey | None":
    """The first to arrive or, for a time of arrival, the last to leave."""
    if when and when.mode == "arrive":
        return max(journeys, key=lambda journey: (journey.departure, -journey.changes), default=None)
    return min(journeys, key=lambda journey: (journey.arrival, journey.changes), default=None)


def _to_csv(rows: Iterable[Iterable[Any]], excel: bool = False) -> bytes:
    lines = _Lines()
    csv.writer(lines, delimiter=";" if excel else ",").writerows(map(_as_text, row) for row in rows)
    # Only with its own line end does the csv module quote a cell that holds a carriage return.
    return "".join(lines if excel else [line[:-2] + "\n" for line in lines]).encode(errors="replace")


class _Lines(list[str]):
    write = list.append


def _as_text(cell: Any) -> Any:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell
