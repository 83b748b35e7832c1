from pathlib import Path

from fr_trajet.cli.commands import run
from fr_trajet.corpus.conversion import convert


def main(files: list[Path], output: Path, any_labels: bool = False, seed: int = 0) -> None:
    """Shuffle BIO or CoNLL FILES, or folders of them, into DocBins. They are travel requests, unless --any-labels."""
    print(f"{output}: {convert(files, output, travel=not any_labels, seed=seed):,} sentences")


if __name__ == "__main__":
    run(main)
