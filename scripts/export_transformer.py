from pathlib import Path

import spacy

from fr_trajet.cli.commands import run
from fr_trajet.training.assembly import pack_encoder


def main(trained: Path, output: Path) -> None:
    """Save a TRAINED transformer pipeline with its encoder in ONNX int8."""
    nlp = spacy.load(trained)
    pack_encoder(nlp)
    output.mkdir(parents=True, exist_ok=True)
    nlp.to_disk(output)


if __name__ == "__main__":
    run(main)
