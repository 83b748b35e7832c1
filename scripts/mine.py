from pathlib import Path

from fr_trajet.cli.commands import run
from fr_trajet.evaluation.pipelines import load_for_scoring
from fr_trajet.training.mining import mine


def main(text: Path, labels: Path, output: Path, model: str = "fr_trajet", seed: int = 0) -> None:
    """Sort the real French of the TEXT folder into train, dev and test, with our LABELS, and list what is unread."""
    mined = mine(load_for_scoring(model), text, labels, seed)
    mined.save(output)
    print(", ".join(f"{name}: {len(rows):,}" for name, rows in mined.rows.items()))
    if mined.lacking:
        print(
            f"{text} lacks {', '.join(mined.lacking)}. Training goes on, but the model will take more real French for"
            " trips. Run `spacy project assets`, or name a folder that holds them with --vars.real_text."
        )


if __name__ == "__main__":
    run(main)
