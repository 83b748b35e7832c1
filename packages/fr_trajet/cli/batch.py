"""`trajet batch`."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..components.loading import DEFAULT_MODEL, load_pipeline
from ..errors import TrajetError
from ..files.formats import InputFormat, OutputFormat, extension_of, output_format
from .console import takes_utf8
from .options import Feeds, Model, Now, Refresh, load_timetable

if TYPE_CHECKING:
    from ..batch.inputs import Inputs
    from ..batch.writers import Writer

# A search takes several times as long as a reading.
ROWS_IN_A_ROUTED_BATCH = 200


def batch(
    paths: Annotated[list[str], typer.Argument(metavar="PATH...", help="Files, folders, or - for standard input.")],
    source: Annotated[
        InputFormat | None, typer.Option("--from", case_sensitive=False, help="Default: by extension, else lines.")
    ] = None,
    target: Annotated[
        OutputFormat | None, typer.Option("--to", case_sensitive=False, help="Default: by extension, else jsonl.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Default: standard output.")
    ] = None,
    column: Annotated[str | None, typer.Option(help="The column, or the JSON key, that holds the text.")] = None,
    excel: Annotated[bool, typer.Option("--excel", help="Write CSV for French Excel, with semicolons.")] = False,
    route: Annotated[bool, typer.Option("--route", help="Add the journeys to each row.")] = False,
    feeds: Feeds = None,
    refresh: Refresh = False,
    jobs: Annotated[
        int | None, typer.Option("--jobs", "-j", min=1, max=256, help="Processes. Default: all cores, on large inputs.")
    ] = None,
    model: Model = DEFAULT_MODEL,
    now: Now = None,
) -> None:
    """Read files of requests, or mail, and write one row for each."""
    from ..batch.answers import Answerer
    from ..batch.inputs import Inputs
    from ..batch.jobs import BATCH_ROWS, BatchJob, batches, run_job
    from ..batch.output import open_output
    from .progress import Progress

    output = None if output == Path("-") else output
    target = output_format(output, target, OutputFormat.csv if excel else OutputFormat.jsonl)
    if feeds and not route:
        raise TrajetError("--gtfs is only used with --route.")
    if excel and target not in ("csv", "xlsx"):
        raise TrajetError(f"--excel is for CSV output, not {target}.")

    with Inputs(paths, source, column) as inputs, open_output(output, [*inputs.files, *map(Path, feeds or ())]) as sink:
        if target in ("xlsx", "parquet") and sink.isatty():
            raise TrajetError(f"A terminal cannot show {target}. Name a file with -o.")
        writer = _writer(target, inputs, output, route, excel)
        timetable = load_timetable(feeds, now, refresh) if route else None
        answerer = Answerer(partial(load_pipeline, model), now, timetable, guess=target == "orders")
        answerer.load_now()
        work = batches(inputs.rows, inputs.is_idle, ROWS_IN_A_ROUTED_BATCH if route else BATCH_ROWS)
        with (
            writer.opened(sink) as write,
            Progress(inputs, sink) as progress,
            closing(run_job(BatchJob(answerer, writer), work, jobs)) as results,
        ):
            for written in results:
                write(written.data)
                progress.add(written)
    progress.summarise()
    if progress.failed:
        raise typer.Exit(1)


def _writer(target: OutputFormat, inputs: "Inputs", output: Path | None, route: bool, excel: bool) -> "Writer":
    from ..batch.typed_writers import ParquetWriter, WorkbookWriter
    from ..batch.writers import CsvWriter, JsonlWriter, OrdersWriter

    separator = "\t" if output and extension_of(output) == ".tsv" else ";" if excel else ","
    kinds: dict[str, Callable[..., Writer]] = {
        "jsonl": partial(JsonlWriter, only_ascii=not (output or takes_utf8())),
        "csv": partial(CsvWriter, separator=separator, excel=excel),
        "orders": partial(OrdersWriter, separator=separator),
        "xlsx": WorkbookWriter,
        "parquet": ParquetWriter,
    }
    return kinds[target](inputs.columns, route)
