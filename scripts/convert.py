import shutil
from pathlib import Path

import spacy
from spacy.tokens import DocBin
from spacy.util import minibatch
from tqdm import tqdm

from fr_trajet.commands import run
from fr_trajet.corpus.bio import read_bio

DOCS_PER_FILE = 20_000


def main(bio: Path, output: Path) -> None:
    """Convert a BIO file to a folder of DocBins."""
    shutil.rmtree(output, ignore_errors=True)
    output.mkdir(parents=True)
    docs = tqdm(read_bio(bio, spacy.blank("fr_trajet")), bio.name, unit=" sentences", disable=None)
    for number, batch in enumerate(minibatch(docs, DOCS_PER_FILE)):
        DocBin(["ENT_IOB", "ENT_TYPE"], docs=batch).to_disk(output / f"{number:03}.spacy")


if __name__ == "__main__":
    run(main)
