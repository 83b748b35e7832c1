"""`trajet tune`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..components.loading import DEFAULT_MODEL, load_pipeline
from ..errors import TrajetError
from ..files.extra import library
from .options import Model

TUNED_NAME = "tuned"


def tune(
    examples: Annotated[
        list[Path],
        Argument(metavar="EXAMPLES...", help="JSON lines (ours, Prodigy's or corrected answers), .spacy or BIO."),
    ],
    output: Annotated[Path, Option("--output", "-o", metavar="FOLDER", help="The folder to write the pipeline to.")],
    model: Model = DEFAULT_MODEL,
    steps: Annotated[int, Option(min=1, metavar="N", help="Batches to learn from.")] = 400,
    seed: Annotated[int, Option(metavar="N", help="Decides which examples are held out.")] = 0,
) -> None:
    """Teach the model your own examples, and write a pipeline for spacy.load and --model."""
    from spacy.util import load_meta
    from wasabi import table

    from ..corpus.labelled import read_labelled

    meta = output / "meta.json"
    is_ours = meta.is_file() and load_meta(meta)["name"] == TUNED_NAME
    if output.exists() and not is_ours and (output.is_file() or any(output.iterdir())):
        raise TrajetError(f"{output} is not empty, and is no pipeline that this command wrote. Name another folder.")
    sentences, nlp = read_labelled(*examples), load_pipeline(model)
    tuning = library("fr_trajet.training.tuning", "Tuning", "train")
    output.mkdir(parents=True, exist_ok=True)
    tuned = tuning.tune(nlp, sentences, steps, seed)
    nlp.meta = {name: value for name, value in nlp.meta.items() if name not in ("performance", "scores")}
    nlp.meta["name"] = TUNED_NAME
    nlp.to_disk(output)
    rows = [
        (
            f"{name}, {moment}",
            str(rates.all_fields.total),
            *(f"{rate.value:.1%}" for rate in (rates.all_fields, rates.misled)),
        )
        for name, change in (("Your held-out examples", tuned.held_out), ("Our dev sentences", tuned.ours))
        for moment, rates in (("before", change.before.overall), ("after", change.after.overall))
    ]
    print(table(rows, header=("", "Sentences", "Right", "Wrong yet ready"), divider=True, max_col=40).strip("\n"))
    print(f"\nWrote {output}. Use it with --model or spacy.load.")
    if tuned.is_worse:
        print("The tuned model is worse than the one it started from. Check your labels, or add more.", file=sys.stderr)
