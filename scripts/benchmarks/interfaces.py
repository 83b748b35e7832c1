"""Time the command and the service, as their users meet them."""

import os
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from fr_trajet.errors import TrajetError
from fr_trajet.workers import cores

from .processes import Elapsed, System, Worker, spread, time_command
from .soak_batch import different_lines
from .soak_service import TIMEOUT_SECONDS, post, running_service
from .worker import FIRST_SENTENCE
from .workload import Workload, split

CLIENTS = 8
SENTENCES_PER_REQUEST = 100


def time_cold_start(system: System, workload: Workload) -> dict[str, Any]:
    """The best of the rounds: other work on the machine only ever adds time."""
    imports, parses = [], []
    for _ in range(2 * workload.size.rounds - 1):
        imports.append(time_command(system.python, "-c", "import spacy").clock)
        parses.append(time_trajet(system, "parse", FIRST_SENTENCE).clock)
    return {"import_spacy_s": min(imports), "parse_s": min(parses), "extra_s": min(parses) - min(imports)}


def time_batch(system: System, workload: Workload) -> dict[str, Any]:
    """Each side is a whole process, from its start to its last row, and the best of the rounds."""
    lines = list(different_lines(workload.size.lines))
    pipes, alone, together = [], [], []
    with TemporaryDirectory() as folder:
        file = Path(folder, "lines.txt")
        file.write_text("".join(f"{line}\n" for line in lines), "utf-8")
        batch = partial(time_trajet, system, "batch", file, "--output", Path(folder, "rows.jsonl"), "--jobs")
        for _ in range(workload.size.long_rounds):
            with Worker(system) as worker:
                pipes.append(worker.loading["import_s"] + worker.loading["load_s"] + worker("pipe", lines))
            alone.append(batch("1"))
            together.append(batch(str(cores())))
    # Windows does not tell the CPU time of a child.
    one_core = min(run.clock if os.name == "nt" else run.cpu for run in alone)
    return {
        "lines": len(lines),
        "pipe_per_s": len(lines) / min(pipes),
        "one_core_per_s": len(lines) / one_core,
        "all_cores_per_s": len(lines) / min(run.clock for run in together),
        "share_of_pipe": min(pipes) / one_core,
        "gain_from_cores": min(run.clock for run in alone) / min(run.clock for run in together),
    }


def time_service(workload: Workload) -> dict[str, Any]:
    """On the clock, over loopback. Each of the three figures has its own third of the sentences."""
    alone, crowded, batched = split([{"text": text} for text in workload.sample], 3)
    with TemporaryDirectory() as folder, running_service([], Path(folder, "log")) as (_, port):
        parse = partial(_post_each, port, "/parse")
        parse([{"text": text} for text in workload.warm_up])
        latency = spread(parse(alone))
        with ThreadPoolExecutor(CLIENTS) as pool:
            started = time.perf_counter()
            list(pool.map(parse, split(crowded, CLIENTS)))
            crowded_seconds = time.perf_counter() - started
        batches = [{"items": items} for items in split(batched, len(batched) // SENTENCES_PER_REQUEST + 1)]
        batched_seconds = sum(_post_each(port, "/parse/batch", batches))
    return latency | {
        "clients": CLIENTS,
        "requests_per_s": len(crowded) / crowded_seconds,
        "batched_per_s": len(batched) / batched_seconds,
    }


def time_trajet(system: System, *arguments: str | Path, **variables: str) -> Elapsed:
    return time_command(system.python, "-m", "fr_trajet.cli", *arguments, **variables)


def _post_each(port: int, path: str, bodies: Sequence[Any]) -> list[float]:
    seconds = []
    with closing(HTTPConnection("127.0.0.1", port, timeout=TIMEOUT_SECONDS)) as connection:
        for body in bodies:
            started = time.perf_counter()
            status, _ = post(connection, path, body)
            seconds.append(time.perf_counter() - started)
            if status != 200:
                raise TrajetError(f"The service answered {path} with status {status}.")
    return seconds
