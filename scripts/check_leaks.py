from pathlib import Path

from fr_trajet.cli.commands import run
from fr_trajet.corpus.labelled import iter_labelled
from fr_trajet.errors import TrajetError
from fr_trajet.evaluation.leaks import find_leaks, read_held_out


def main(test: Path, training: list[Path]) -> None:
    """Fail if a TEST sentence, with its places masked, is also in one of the TRAINING BIO files."""
    sentences = read_held_out(test)
    for path in training:
        if leaks := find_leaks(sentences, iter_labelled([path])):
            listed = "".join(f"\n  {leak.text!r}" for leak in leaks)
            raise TrajetError(f"{path} has the wording of {len(leaks)} of the sentences of {test}:{listed}")
    print(f"None of the {len(sentences):,} sentences of {test} is in the training data.")


if __name__ == "__main__":
    run(main)
