"""Write answers as `jsonl`, `csv` or `orders`, in UTF-8."""

import csv
import json
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from typing import IO, Any

from ..files.cells import cell_text
from ..language import MAX_CHARACTERS
from ..results import Result, adapter
from ..text.printable import in_ascii, printable
from .columns import ResultColumns, best_journey, free_titles
from .rows import Answer, InputColumn

_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@\uff1d\uff0b\uff0d\uff20]")
_NUMBER = re.compile(r"\s*[+-]?\d[\d\s.,]*")
_JSON = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))


@dataclass
class Writer(ABC):
    """A worker calls it on a batch of answers. What it gives goes to the function that `opened` gave the parent."""

    inputs: Sequence[InputColumn] = ()
    route: bool = False

    @abstractmethod
    def __call__(self, answers: Sequence[Answer]) -> Any: ...

    @abstractmethod
    def opened(self, stream: IO[bytes]) -> AbstractContextManager[Callable[[Any], None]]: ...

    def remarks(self, answer: Answer) -> Iterable[str]:
        """What the format cannot show of an answer, for the summary to count."""
        return ()

    @cached_property
    def results(self) -> ResultColumns:
        return ResultColumns(self.route)

    def titles(self, results: Iterable[str]) -> list[str]:
        given = [title for title, _ in self.inputs]
        return [*given, *free_titles(results, given)]


class _TextWriter(Writer):
    def header(self) -> bytes:
        return b""

    @contextmanager
    def opened(self, stream: IO[bytes]) -> Iterator[Callable[[bytes], None]]:
        def write(data: bytes) -> None:
            stream.write(printable(data.decode().replace("\r\n", "\n")).encode() if stream.isatty() else data)
            stream.flush()

        write(self.header())
        yield write


@dataclass
class JsonlWriter(_TextWriter):
    only_ascii: bool = False

    def __call__(self, answers: Sequence[Answer]) -> bytes:
        data = b"".join([self.line(answer) + b"\n" for answer in answers])
        return in_ascii(data.decode()).encode() if self.only_ascii else data

    def line(self, answer: Answer) -> bytes:
        row, result = answer.row, answer.result
        more = {**row.origin, **(journeys_of(answer) if self.route else {})}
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
class CsvWriter(_TextWriter):
    separator: str = ","
    excel: bool = False

    def header(self) -> bytes:
        titles = self.titles(self.results.kinds)
        return ("\ufeff" if self.excel else "").encode() + _to_csv([titles], self.separator, self.excel)

    def __call__(self, answers: Sequence[Answer]) -> bytes:
        return _to_csv(map(self._cells, answers), self.separator, self.excel)

    def _cells(self, answer: Answer) -> list[Any]:
        cells = [*answer.row.cells, *map(self.results.cells(answer).get, self.results.kinds)]
        return [str(cell).replace(".", ",") if type(cell) is float else cell for cell in cells] if self.excel else cells


@dataclass
class OrdersWriter(_TextWriter):
    """One line an id: the likeliest reading of the first journey."""

    separator: str = ","

    def __call__(self, answers: Sequence[Answer]) -> bytes:
        return _to_csv(([answer.row.id, *self._names(answer)] for answer in answers), self.separator)

    def remarks(self, answer: Answer) -> Iterator[str]:
        if (result := answer.result) and result.parts:
            yield "with several journeys of which only the first is written"
        if result and not (result.parts or [result])[0].ready and self._names(answer)[-1]:
            yield "guessed"

    def _names(self, answer: Answer) -> list[str]:
        result = answer.result
        if result and result.intent != "TRIP":
            return [result.intent, ""]
        ends = [end.name for end in (result.departure, result.arrival) if end and end.id] if result else []
        offer = answer.offer and (answer.offer.offers or [answer.offer])[0]
        journey = offer and best_journey(offer.journeys, offer.trip.when)
        if len(ends) < 2 or (answer.error and not journey):
            return ["INVALID", ""]
        if not self.route:
            return ends
        return [ends[0], *(step.name for step in journey.steps), ends[1]] if journey else ["NO_ROUTE", ""]


def to_json(value: Any) -> bytes:
    return printable(_JSON.encode(value)).encode()


def journeys_of(answer: Answer) -> dict[str, Any]:
    if answer.offer is None:
        return {"journeys": [], "return_journeys": [], "no_journey": None, "reason": None, "board": None, "offers": []}
    return answer.offer.to_dict(with_trip=False)


def _to_csv(rows: Iterable[Iterable[Any]], separator: str, excel: bool = False) -> bytes:
    lines = _Lines()
    csv.writer(lines, delimiter=separator).writerows(map(_as_text, row) for row in rows)
    # Only with its own line end does the csv module quote a cell that holds a carriage return.
    return "".join(lines if excel else [line[:-2] + "\n" for line in lines]).encode(errors="replace")


class _Lines(list[str]):
    write = list.append


def _as_text(cell: Any) -> str | None:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    if not isinstance(cell, str | bytes):
        return None if cell is None else cell_text(cell)
    cell = cell_text(cell)
    return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell
