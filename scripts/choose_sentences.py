from itertools import islice
from pathlib import Path

from fr_trajet.cli.commands import run
from fr_trajet.corpus.conversion import save_training_docs
from fr_trajet.corpus.labelled import iter_labelled
from fr_trajet.evaluation.pipelines import load_for_scoring
from fr_trajet.training.choosing import CANDIDATES_PER_SENTENCE, choose


def main(corpus: Path, output: Path, size: int = 150_000, model: str = "fr_trajet", seed: int = 0) -> None:
    """Keep SIZE sentences of a shuffled CORPUS for the transformer, with many that MODEL finds hard."""
    candidates = list(islice(iter_labelled([corpus]), size * CANDIDATES_PER_SENTENCE))
    chosen = choose(load_for_scoring(model), candidates, size, seed)
    save_training_docs(chosen, output)
    print(f"{output}: {len(chosen):,} sentences")


if __name__ == "__main__":
    run(main)
