from itertools import islice
from pathlib import Path

import spacy

from fr_trajet.baseline import train_baseline
from fr_trajet.cli.commands import run
from fr_trajet.corpus.bio import read_bio


def main(bio: Path, output: Path, size: int = 60_000) -> None:
    """Train the baseline on the first SIZE sentences of a BIO file, and save it as a whole pipeline."""
    docs = list(islice(read_bio(bio, spacy.blank("fr_trajet")), max(size, 0)))
    nlp = train_baseline(docs)
    output.mkdir(parents=True, exist_ok=True)
    nlp.to_disk(output)
    print(f"Trained on {len(docs):,} sentences and saved in {output}")


if __name__ == "__main__":
    run(main)
