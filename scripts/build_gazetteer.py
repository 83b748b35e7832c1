from pathlib import Path

from fr_trajet.cli.commands import run
from sources.build import build_gazetteer


def main(lists: Path, assets: Path, output: Path) -> None:
    """Build the table of towns and stations from the pinned sources and our own lists."""
    gazetteer = build_gazetteer(lists, assets)
    output.write_bytes(gazetteer.to_bytes())
    print(f"{len(gazetteer):,} places in {output}")


if __name__ == "__main__":
    run(main)
