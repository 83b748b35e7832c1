"""Start the processes that are timed, each with one thread."""

import json
import os
import re
import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
import psutil

from fr_trajet.errors import TrajetError

ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "RAYON_NUM_THREADS"), "1")


@dataclass(frozen=True)
class System:
    name: str
    source: str
    python: str
    kind: str = "pipeline"
    """Or `baseline`, `config` for initialised weights, or `encoder`."""
    slow: bool = False

    @property
    def trained(self) -> bool:
        return self.kind in ("pipeline", "baseline")


class Worker:
    """Calls the methods of a `worker.Stopwatch` in a fresh process."""

    def __init__(self, system: System) -> None:
        self._name = system.name
        command = [system.python, "-m", "benchmarks.worker"]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=_environment())
        self.loading: dict[str, Any] = self("load", system.kind, system.source)

    def __call__(self, method: str, *arguments: Any) -> Any:
        assert self._process.stdin and self._process.stdout
        with suppress(BrokenPipeError):
            self._process.stdin.write(json.dumps([method, *arguments]).encode() + b"\n")
            self._process.stdin.flush()
        if not (answer := self._process.stdout.readline()):
            self.close()
            raise TrajetError(f"The process that times {self._name!r} failed at {method!r}. Its message is above.")
        return json.loads(answer)

    def peak_mb(self) -> float:
        """The most resident memory so far, on Linux, and elsewhere that of now."""
        # Not getrusage, whose peak starts from that of the parent.
        with suppress(OSError):
            if peak := re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{self._process.pid}/status").read_text()):
                return int(peak[1]) * 1024 / 1e6
        return psutil.Process(self._process.pid).memory_info().rss / 1e6

    def close(self) -> None:
        if self._process.returncode is None:
            self._process.kill()
            self._process.communicate()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


class Elapsed(NamedTuple):
    clock: float
    cpu: float


def time_command(*command: str | Path, **variables: str) -> Elapsed:
    before, started = os.times(), time.perf_counter()
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, env=_environment() | variables)
    clock, after = time.perf_counter() - started, os.times()
    if done.returncode:
        raise TrajetError(f"{' '.join(map(str, command))} failed: {done.stderr.decode(errors='replace')[-500:]}")
    return Elapsed(clock, after.children_user + after.children_system - before.children_user - before.children_system)


def rss_mb(process: psutil.Process) -> int:
    """The resident memory of a process and its children."""
    total = 0
    for each in process, *process.children(recursive=True):
        with suppress(psutil.Error):
            total += each.memory_info().rss
    return round(total / 1e6)


def spread(seconds: Sequence[float]) -> dict[str, float]:
    median, p99 = (1000 * np.percentile(seconds, [50, 99])).tolist()
    return {"count": len(seconds), "median_ms": median, "p99_ms": p99}


def _environment() -> dict[str, str]:
    # An installed package has its bytecode.
    kept = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    paths = filter(None, [str(Path(__file__).parents[1]), kept.get("PYTHONPATH")])
    return kept | ONE_THREAD | {"PYTHONPATH": os.pathsep.join(paths)}
