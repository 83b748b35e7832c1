import json
import sys

from benchmarks.soak_service import soak_service, wait_behind_a_batch
from fr_trajet.cli.commands import run


def main(
    clients: int = 50,
    seconds: float = 120,
    gtfs: list[str] | None = None,
    now: str | None = None,
    max_growth_mb: int = 25,
    large_batch: bool = False,
) -> None:
    """Keep clients busy against `trajet serve`. Fail on any error or wrong answer, or if memory grows.

    With --large-batch, time one client's sentences behind another's largest batch instead.
    """
    if large_batch:
        print(json.dumps(wait_behind_a_batch()))
        return
    report = soak_service(clients, seconds, gtfs or (), now)
    print(json.dumps(report))
    sys.exit(1 if report["errors"] or report["growth_mb"] > max_growth_mb else 0)


if __name__ == "__main__":
    run(main)
