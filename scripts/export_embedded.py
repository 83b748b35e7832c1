import shutil
from itertools import islice
from pathlib import Path

import spacy
from spacy.training import Corpus

from fr_trajet.cli.commands import run
from fr_trajet.components.station_resolver import refer_to_built_in_list
from fr_trajet.training.assembly import embedded_pipeline

SAMPLES = 1_000


def main(trained: Path, samples: Path, output: Path) -> None:
    """Export a trained tagger to ONNX int8, and save it as a whole pipeline."""
    nlp = spacy.load(trained)
    pipeline = embedded_pipeline(nlp, [example.reference for example in islice(Corpus(samples)(nlp), SAMPLES)])
    shutil.rmtree(output, ignore_errors=True)
    pipeline.to_disk(output)
    refer_to_built_in_list(output / "station_resolver")


if __name__ == "__main__":
    run(main)
