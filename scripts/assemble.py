import shutil
from pathlib import Path

import spacy

from fr_trajet.cli.commands import run
from fr_trajet.training.assembly import with_trip_pipes


def main(trained: Path, output: Path) -> None:
    """Add the resolver and the trip builder to a trained model."""
    nlp = with_trip_pipes(spacy.load(trained))
    shutil.rmtree(output, ignore_errors=True)
    nlp.to_disk(output)


if __name__ == "__main__":
    run(main)
