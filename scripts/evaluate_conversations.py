from pathlib import Path
from typing import Annotated

import typer

from fr_trajet import Timetable
from fr_trajet.cli.commands import run
from fr_trajet.components.loading import DEFAULT_MODEL, load_pipeline
from fr_trajet.evaluation.conversations import SAID_AT, figures, hold, read_conversations


def main(
    conversations: Path,
    feeds: list[Path],
    model: str = DEFAULT_MODEL,
    now: str = SAID_AT,
    errors: Annotated[
        bool, typer.Option(help="Print each conversation that ends wrong. Not for a frozen set.")
    ] = False,
) -> None:
    """Hold the labelled CONVERSATIONS over the GTFS FEEDS, and print how many end right."""
    labelled, nlp, timetable = read_conversations(conversations), load_pipeline(model), Timetable.load(feeds)
    timetable.warm_up()
    held = [hold(each, nlp, timetable, now) for each in labelled]
    if errors:
        print(*(each for each in held if each.faults), "", sep="\n\n")
    print(figures(held))


if __name__ == "__main__":
    run(main)
