"""Run the parts of the benchmark, and gather their figures."""

import os
import platform
import shutil
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import spacy

from fr_trajet.errors import TrajetError
from fr_trajet.workers import cores

from .formats import time_formats
from .interfaces import time_batch, time_cold_start, time_service
from .journeys import time_journeys, time_router
from .stress import time_documents, time_kinds, time_misspellings, time_processes
from .systems import SYSTEMS, compare_systems, find_systems
from .targets import check_targets
from .workload import Workload

PARTS = (
    *("systems", "processes", "misspelt", "kinds", "documents"),
    *("cold", "batch", "formats", "service", "router", "journeys"),
)
NEEDS = {"formats": ("openpyxl", "pyarrow", "xlsxwriter"), "service": ("fastapi", "uvicorn"), "router": ("pynigiri",)}


def run_benchmark(
    workload: Workload,
    *,
    parts: Sequence[str] = PARTS,
    systems: Sequence[str] = SYSTEMS,
    feeds: Sequence[str] = (),
    folders: Mapping[str, str] | None = None,
    python: str = sys.executable,
    root: Path = Path(),
    notify: Callable[[str], None] = print,
) -> dict[str, Any]:
    """`python` runs the embedded pipeline, the command and the CNN. `root` holds training/ and configs/."""
    _check_choices(parts, PARTS)
    _check_choices(systems, SYSTEMS)
    python = _interpreter(python)
    if absent := [feed for feed in feeds if not Path(feed).exists()]:
        raise TrajetError(f"There is no feed at {absent[0]!r}.")
    found, notices = find_systems(systems if "systems" in parts else (), root, python, folders or {})
    embedded = found[0]
    measures: dict[str, Callable[[Workload], dict[str, Any]]] = {
        "systems": partial(compare_systems, found),
        "processes": partial(time_processes, embedded),
        "kinds": partial(time_kinds, embedded),
        "misspelt": partial(time_misspellings, embedded),
        "documents": partial(time_documents, embedded),
        "cold": partial(time_cold_start, embedded),
        "batch": partial(time_batch, embedded),
        "formats": partial(time_formats, embedded),
        "service": time_service,
        "router": partial(time_router, feeds=feeds),
        "journeys": partial(time_journeys, embedded, feeds=feeds),
    }
    report: dict[str, Any] = {"seconds": {}}
    for part in filter(parts.__contains__, PARTS):
        if part in ("router", "journeys") and not feeds:
            notices.append(f"Left out the {part}: put the feeds in assets/gtfs, or give them with --gtfs.")
        elif missing := [name for name in NEEDS.get(part, ()) if not find_spec(name)]:
            notices.append(f"Left out the {part}: it needs {' and '.join(missing)}.")
        else:
            notify(f"Timing: {part}")
            started = time.monotonic()
            report[part] = measures[part](workload)
            report["seconds"][part] = round(time.monotonic() - started, 1)
    if absent := [kind for kind, items in workload.kinds._asdict().items() if not items]:
        notices.append(f"The files beside the sentences have no {' and no '.join(absent)} to time.")
    if "systems" in report:
        notices.append(_about_torch(report["systems"]["embedded"]["torch"]))
    machine = f"{cores()} cores, {platform.system()} on {platform.machine()}, spaCy {spacy.about.__version__}."
    return {"targets": check_targets(report), "notices": [machine, *notices]} | report


def _interpreter(python: str) -> str:
    """An interpreter, or the one of a virtual environment."""
    folders = os.pathsep.join(str(Path(python, folder)) for folder in ("bin", "Scripts"))
    if not (found := shutil.which(python) or shutil.which("python", path=folders)):
        raise TrajetError(f"{python!r} is neither a Python interpreter nor a virtual environment.")
    return found


def _check_choices(chosen: Sequence[str], known: Sequence[str]) -> None:
    if unknown := [name for name in chosen if name not in known]:
        raise TrajetError(f"{unknown[0]!r} is none of {', '.join(known)}.")


def _about_torch(imported: bool) -> str:
    if imported:
        return "spaCy imported torch, which swells load time and memory: give a base install with --python."
    return "The embedded pipeline, the command and the CNN ran in a base install, with no torch."
