"""Send many different lines through the real `trajet batch`, and watch its rows and its memory."""

import json
import random
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from string import ascii_lowercase
from typing import IO, Any

import psutil

from fr_trajet.gazetteer import Gazetteer

from .processes import rss_mb

FRAMES = (
    "je voudrais aller de {a} à {b} le {day} mars vers {hour}h, dossier {word}",
    "{a} - {b} demain à {hour}h{day:02} pour {word}",
    "un train pour {a} en partant de {word} après {hour}h",
    "{word} a passé {day} jours entre {a} et {b} l'été dernier",
)
SAMPLES = 20


def different_lines(count: int, seed: int = 0) -> Iterator[str]:
    """Each has a made-up word, so that no cache or vocabulary stops growing for want of new input."""
    rng = random.Random(seed)
    towns = [entry.name for entry in Gazetteer.default() if entry.kind == "town"]
    for _ in range(count):
        a, b = rng.sample(towns, 2)
        word = "".join(rng.choices(ascii_lowercase, k=10)).title()
        yield rng.choice(FRAMES).format(a=a, b=b, word=word, day=rng.randint(1, 28), hour=rng.randint(5, 22))


def soak_batch(lines: int, jobs: int | None = None) -> dict[str, Any]:
    """`rss_mb` sums the command and its workers, and `growth_mb` is its rise over the second half of the run."""
    command = [sys.executable, "-m", "fr_trajet.cli", "batch", "-", *(["--jobs", str(jobs)] if jobs else [])]
    started, rows, in_order, failed, samples = time.monotonic(), 0, True, 0, []
    expected = different_lines(lines)
    with psutil.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        threading.Thread(target=_send, args=(process.stdin, lines), daemon=True).start()
        for rows, line in enumerate(process.stdout, 1):
            result = json.loads(line)
            in_order &= (result["id"], result["text"]) == (rows, next(expected, None))
            failed += "error" in result
            # Not at the last row, when the processes are on their way out.
            if rows % max(lines // SAMPLES, 1) == 0 and rows < lines:
                seconds = round(time.monotonic() - started, 1)
                samples.append({"rows": rows, "seconds": seconds, "rss_mb": rss_mb(process)})
    late = [sample["rss_mb"] for sample in samples[len(samples) // 2 :]] or [0]
    return {
        "rows_in": lines,
        "rows_out": rows,
        "rows_failed": failed,
        "in_order": in_order,
        "exit_status": process.returncode,
        "rows_per_second": round(rows / (time.monotonic() - started)),
        "growth_mb": max(late) - late[0],
        "samples": samples,
    }


def _send(pipe: IO[bytes], count: int) -> None:
    with suppress(BrokenPipeError), pipe:
        pipe.writelines(f"{line}\n".encode() for line in different_lines(count))
