import sys
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Option

from benchmarks.report import as_markdown, write_report
from benchmarks.suite import PARTS, run_benchmark
from benchmarks.systems import SYSTEMS
from benchmarks.workload import MIN_SENTENCES, Size, Workload
from fr_trajet.cli.commands import run

EVALUATION, FEEDS = Path("corpus", "evaluation"), Path("assets", "gtfs")


def main(
    texts: Annotated[list[Path] | None, Option(help="JSON lines with a `text`; by default the test set")] = None,
    warm_up: Annotated[Path, Option(help="Other sentences, read before timing")] = EVALUATION / "dev.jsonl",
    part: Annotated[list[str] | None, Option(help=f"Of {', '.join(PARTS)}; by default all")] = None,
    system: Annotated[list[str] | None, Option(help=f"Of {', '.join(SYSTEMS)}; by default all")] = None,
    folder: Annotated[list[str] | None, Option(metavar="SYSTEM=PATH", help="Take a system from elsewhere")] = None,
    gtfs: Annotated[list[str] | None, Option(metavar="FEED", help=f"An SNCF feed; by default those in {FEEDS}")] = None,
    python: Annotated[str, Option(help="A base install, with no torch: its interpreter or folder")] = sys.executable,
    sentences: Annotated[int, Option(min=MIN_SENTENCES, help="The most sentences to time")] = Size.sentences,
    slow_sentences: Annotated[int, Option(min=1, help="The same, for a transformer")] = Size.slow_sentences,
    lines: Annotated[int, Option(min=1, help="The size of the file for `trajet batch`")] = Size.lines,
    many_sentences: Annotated[int, Option(min=1, help="How many for `n_process=2`")] = Size.many_sentences,
    rounds: Annotated[int, Option(min=1, help="More rounds are steadier")] = Size.rounds,
    output: Annotated[Path, Option(help="The folder for benchmark.md, .json and .svg")] = Path("metrics"),
) -> None:
    """Measure speed and memory against the targets. --texts, --part, --system, --folder and --gtfs may be repeated."""
    size = Size(sentences, slow_sentences, rounds, lines=lines, many_sentences=many_sentences)
    workload = Workload.read(texts or [EVALUATION / "test.jsonl"], warm_up, size)
    feeds = gtfs or sorted(map(str, FEEDS.glob("*.zip")))
    folders = dict(entry.partition("=")[::2] for entry in folder or ())
    notify = partial(print, file=sys.stderr)
    report = run_benchmark(
        workload,
        parts=part or PARTS,
        systems=system or SYSTEMS,
        feeds=feeds,
        folders=folders,
        python=python,
        notify=notify,
    )
    print(as_markdown(report))
    notify(f"Wrote {', '.join(map(str, write_report(report, output)))}")


if __name__ == "__main__":
    run(main)
