import json
import sys

from benchmarks.soak_batch import soak_batch
from fr_trajet.cli.commands import run


def main(lines: int = 1_000_000, jobs: int | None = None, max_growth_mb: int = 25) -> None:
    """Send different lines through `trajet batch`. Fail if a row is lost, fails or moves, or if memory grows."""
    report = soak_batch(lines, jobs)
    print(json.dumps(report))
    whole = report["rows_out"] == lines and report["in_order"] and report["exit_status"] == 0
    sys.exit(0 if whole and report["growth_mb"] <= max_growth_mb else 1)


if __name__ == "__main__":
    run(main)
