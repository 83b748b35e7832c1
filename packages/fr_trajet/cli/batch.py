"""`trajet batch`."""

import sys
from contextlib import closing, nullcontext
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..components.loading import DEFAULT_MODEL, load_pipeline
from ..errors import TrajetError
from .options import Feeds, Model, Now, load_timetable

if TYPE_CHECKING:
    from ..batch.rows import Table
    from ..batch.writers import Writer
    from ..files.lines import Lines


class InputFormat(StrEnum):
    lines = "lines"
    csv = "csv"
    jsonl = "jsonl"
    orders = "orders"


class OutputFormat(StrEnum):
    jsonl = "jsonl"
    csv = "csv"
    orders = "orders"


EXTENSIONS = {
    ".csv": "csv",
    ".tsv": "csv",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".json": "jsonl",
    ".orders": "orders",
}
# A search takes several times as long as a reading.
ROWS_IN_A_ROUTED_BATCH = 200


def batch(
    file: Annotated[str, typer.Argument(metavar="FILE", help="The input, or - for standard input.")],
    source: Annotated[
        InputFormat | None, typer.Option("--from", case_sensitive=False, help="Default: by extension, else lines.")
    ] = None,
    target: Annotated[
        OutputFormat | None, typer.Option("--to", case_sensitive=False, help="Default: by extension, else jsonl.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Default: standard output.")
    ] = None,
    column: Annotated[str | None, typer.Option(help="The CSV column, or the JSON key, that holds the text.")] = None,
    excel: Annotated[bool, typer.Option("--excel", help="Write CSV for French Excel, with semicolons.")] = False,
    route: Annotated[bool, typer.Option("--route", help="Add the journeys to each row.")] = False,
    feeds: Feeds = None,
    jobs: Annotated[
        int | None, typer.Option("--jobs", "-j", min=1, max=256, help="Processes. Default: all cores, on large inputs.")
    ] = None,
    model: Model = DEFAULT_MODEL,
    now: Now = None,
) -> None:
    """Read a file of requests, and write one row for each."""
    from ..batch.answers import Answerer
    from ..batch.jobs import BATCH_ROWS, BatchJob, batches, run_job
    from ..batch.output import open_output
    from ..files.lines import Lines
    from .progress import Progress

    path, output = Path(file), None if output == Path("-") else output
    source = source or InputFormat(_format_of(path) or ("csv" if column else "lines"))
    target = target or OutputFormat((output and _format_of(output)) or ("csv" if excel else "jsonl"))
    if feeds and not route:
        raise TrajetError("--gtfs is only used with --route.")
    if excel and target != "csv":
        raise TrajetError(f"--excel is for CSV output, not {target}.")
    if column and source not in ("csv", "jsonl"):
        raise TrajetError(f"--column is for csv or jsonl input, not {source}.")

    stream: Any
    with (
        nullcontext(sys.stdin.buffer) if file == "-" else path.open("rb") as stream,
        open_output(output, [stream, *map(Path, feeds or ())]) as sink,
    ):
        lines = Lines(stream)
        table = _read(lines, source, column)
        writer = _writer(target, table, route, excel)
        timetable = load_timetable(feeds, now) if route else None
        answerer = Answerer(partial(load_pipeline, model), now, timetable, guess=target == "orders")
        answerer.load_now()
        work = batches(table.rows, lines.is_idle, ROWS_IN_A_ROUTED_BATCH if route else BATCH_ROWS)
        with (
            Progress(lines, stream, sink) as progress,
            closing(run_job(BatchJob(answerer, writer), work, jobs)) as results,
        ):
            progress.write(writer.header())
            for written in results:
                progress.add(written)
    progress.summarise()
    if progress.failed:
        raise typer.Exit(1)


def _format_of(path: Path) -> str | None:
    return EXTENSIONS.get(path.suffix.lower())


def _read(lines: "Lines", source: InputFormat, column: str | None) -> "Table":
    from ..batch import csv_reader, readers, rows

    if source == "csv":
        return csv_reader.read_csv(lines, column)
    if source == "jsonl":
        return rows.Table(readers.read_jsonl(lines, column or "text"))
    return rows.Table(readers.read_orders(lines) if source == "orders" else readers.read_lines(lines))


def _writer(target: OutputFormat, table: "Table", route: bool, excel: bool) -> "Writer":
    from ..batch import writers

    if target == "csv":
        return writers.CsvWriter(table.titles, route, excel)
    return writers.OrdersWriter(route) if target == "orders" else writers.JsonlWriter(route)
