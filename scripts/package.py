from pathlib import Path

from fr_trajet.cli.commands import run
from wheels import build_library_wheel, build_transformer_wheel


def main(transformer: Path, output: Path) -> None:
    """Build the fr_trajet wheel and, from the TRANSFORMER pipeline, the fr_trajet_trf wheel."""
    build_library_wheel(Path.cwd(), output)
    build_transformer_wheel(transformer, output)


if __name__ == "__main__":
    run(main)
