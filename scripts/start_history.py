from pathlib import Path

from fr_trajet.cli.commands import run


def main(history: Path) -> None:
    """Make way for a new training log, since spaCy's logger writes nothing where one exists."""
    history.parent.mkdir(parents=True, exist_ok=True)
    history.unlink(missing_ok=True)


if __name__ == "__main__":
    run(main)
