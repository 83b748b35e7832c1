from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from fr_trajet.cli.commands import run
from fr_trajet.errors import TrajetError
from fr_trajet.evaluation.comparison import Suite, read_histories
from fr_trajet.evaluation.pipelines import load_trained
from fr_trajet.evaluation.report import write_report


def main(
    labelled: Annotated[list[Path] | None, Argument(help="Labelled sentences, as JSON lines or BIO")] = None,
    pipeline: Annotated[list[str] | None, Option(help="NAME=FOLDER or NAME=PACKAGE; by default fr_trajet")] = None,
    times: Annotated[list[Path] | None, Option(help="Requests with the times that they ask for")] = None,
    conll: Annotated[list[Path] | None, Option(help="A CoNLL file, to score PER and LOC only")] = None,
    output: Annotated[Path, Option(help="The folder for metrics.json and report.html")] = Path("metrics"),
    training: Annotated[Path, Option(help="The folder that holds NAME/history.jsonl")] = Path("training"),
    errors: Annotated[bool, Option(help="List the wrong answers")] = True,
) -> None:
    """Compare pipelines on labelled files. --pipeline, --times and --conll may each be repeated."""
    if not (labelled or times or conll):
        raise TrajetError("Name at least one file to score on.")
    suite = Suite(labelled or [], times or [], conll or [])
    for file in suite.empty:
        print(f"Left out {file}: it holds no sentence.")
    pipelines = load_trained(pipeline or ["embedded=fr_trajet"])
    history = read_histories(training, list(pipelines))
    comparison = suite.compare(pipelines, errors=errors)
    comparison.history = history
    print(comparison)
    write_report(comparison, output)
    print(f"Wrote {output / 'metrics.json'} and {output / 'report.html'}")


if __name__ == "__main__":
    run(main)
