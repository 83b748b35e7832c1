from pathlib import Path

from fr_trajet.cli.commands import run
from fr_trajet.files.decoding import read_text
from fr_trajet.gazetteer import Gazetteer
from fr_trajet.training.encoders import fetch_encoder, save_for_french


def main(name: str, var: str, grammar: Path | None = None, output: Path | None = None) -> None:
    """Download the encoder that the project variable VAR names. With an output, save it there, trimmed to French."""
    tokenizer, model = fetch_encoder(name, var)
    if grammar is None or output is None:
        return
    texts = [read_text(path).translate(str.maketrans("[]|{}<>=", " " * 8)) for path in sorted(grammar.rglob("*.txt"))]
    save_for_french(tokenizer, model, [*texts, *(entry.name for entry in Gazetteer.default())], output)


if __name__ == "__main__":
    run(main)
