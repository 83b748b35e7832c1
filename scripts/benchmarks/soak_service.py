"""Keep many clients busy against the real `trajet serve`, and watch its answers and its memory."""

import json
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import Any

import psutil

from fr_trajet.errors import TrajetError
from fr_trajet.language import MAX_CHARACTERS

from .processes import rss_mb, spread
from .soak_batch import different_lines

SAMPLES = 12
BATCH_SIZE = 5
TIMEOUT_SECONDS = 120
_READY = "Trajet is at http://127.0.0.1:"


@contextmanager
def running_service(options: Sequence[str], log: Path) -> Iterator[tuple[psutil.Popen, int]]:
    """Start `trajet serve` on a free loopback port, with all its output in `log`. Gives the process and the port."""
    command = [sys.executable, "-m", "fr_trajet.cli", "serve", "--port", "0", *options]
    with log.open("w") as output, psutil.Popen(command, stdout=output, stderr=output) as process:
        try:
            deadline = time.monotonic() + TIMEOUT_SECONDS
            while not (port := log.read_text().partition(_READY)[2]).endswith("\n"):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise TrajetError(f"The service did not start: {log.read_text()}")
                time.sleep(0.1)
            yield process, int(port.split()[0])
        finally:
            if process.poll() is None:
                process.terminate()


def post(connection: HTTPConnection, path: str, body: Any) -> tuple[int, bytes]:
    connection.request("POST", path, json.dumps(body).encode(), {"Content-Type": "application/json"})
    response = connection.getresponse()
    return response.status, response.read()


def soak_service(clients: int, seconds: float, feeds: Sequence[str] = (), now: str | None = None) -> dict[str, Any]:
    """Clients parse, complete and, given feeds, route and chat. `growth_mb` is the rise over the second half."""
    options = [word for feed in feeds for word in ("--gtfs", feed)]
    lines, lock = enumerate(different_lines(sys.maxsize)), Lock()

    def sentence() -> dict[str, Any]:
        with lock:
            number, text = next(lines)
        return {"id": number, "text": text, "now": now}

    with TemporaryDirectory() as folder, running_service(options, Path(folder, "log")) as (process, port):
        crowd = [_Client(port, sentence, routes=bool(feeds)) for _ in range(clients)]
        started, samples = time.monotonic(), []
        with ThreadPoolExecutor(clients) as pool:
            runs = [pool.submit(client.run, started + seconds) for client in crowd]
            for sample in range(1, SAMPLES + 1):
                time.sleep(max(started + seconds * sample / SAMPLES - time.monotonic(), 0))
                rss = rss_mb(process)
                done = sum(len(client.delays) for client in crowd)
                samples.append({"seconds": round(time.monotonic() - started, 1), "requests": done, "rss_mb": rss})
            errors = sum((run.result() for run in runs), Counter[str]())
        elapsed = time.monotonic() - started
    delays = [delay for client in crowd for delay in client.delays]
    latency = spread(delays)
    late = [sample["rss_mb"] for sample in samples[SAMPLES // 2 - 1 :]]
    return {
        "clients": clients,
        "requests": len(delays),
        "errors": dict(errors),
        "requests_per_second": round(len(delays) / elapsed),
        "median_ms": round(latency["median_ms"]),
        "p99_ms": round(latency["p99_ms"]),
        "growth_mb": max(late) - late[0],
        "samples": samples,
    }


def wait_behind_a_batch() -> dict[str, Any]:
    """How long one client's sentences wait while another's batch is as large as a body may be."""
    sentence = "Je voudrais un train de Metz pour Lyon demain."
    batch = {"items": [{"text": (f"{sentence} " * 2500)[:MAX_CHARACTERS]}] * 39}
    with TemporaryDirectory() as folder, running_service([], Path(folder, "log")) as (_, port):
        heavy, light = (HTTPConnection("127.0.0.1", port, timeout=TIMEOUT_SECONDS) for _ in range(2))
        with closing(heavy), closing(light), ThreadPoolExecutor(1) as pool:
            statuses, delays = [post(light, "/parse", {"text": sentence})[0]], []
            started, large = time.monotonic(), pool.submit(post, heavy, "/parse/batch", batch)
            while not large.done():
                sent = time.monotonic()
                statuses.append(post(light, "/parse", {"text": sentence})[0])
                delays.append(time.monotonic() - sent)
    if failures := {*statuses, large.result()[0]} - {200}:
        raise TrajetError(f"The service answered with status {failures.pop()}.")
    return {
        "batch_seconds": round(sent + delays[-1] - started, 1),
        "sentences": len(delays),
        "median_ms": round(spread(delays)["median_ms"]),
        "longest_ms": round(1000 * max(delays)),
    }


class _WrongAnswerError(Exception):
    pass


class _Client:
    def __init__(self, port: int, sentence: Callable[[], dict[str, Any]], routes: bool) -> None:
        self._connection = HTTPConnection("127.0.0.1", port, timeout=TIMEOUT_SECONDS)
        self._sentence, self._routes = sentence, routes
        self.delays: list[float] = []

    def run(self, deadline: float) -> Counter[str]:
        errors = Counter[str]()
        with closing(self._connection):
            for turn in count():
                if time.monotonic() > deadline:
                    break
                try:
                    {8: self._chat, 9: self._batch}.get(turn % 10, self._converse)()
                except (_WrongAnswerError, OSError, HTTPException) as error:
                    errors[repr(error)] += 1
                    self._connection.close()
        return errors

    def _converse(self) -> None:
        sent = self._sentence()
        trip = _checked(self._post("/parse", sent), sent)
        if trip["intent"] != "TRIP":
            return
        minute = sent["id"] % 60
        trip = _checked(self._post("/complete", {"trip": trip, "reply": f"plutôt demain à 9h{minute:02}"}), sent)
        if not trip["when"] or f"T09:{minute:02}" not in trip["when"]["start"]:
            raise _WrongAnswerError("the time is not the reply's")
        if self._routes and trip["ready"]:
            _checked(self._post("/route", {"trip": trip})["trip"], sent)

    def _chat(self) -> None:
        if not self._routes:  # The service would download a timetable.
            return
        sent = self._sentence()
        first = self._post("/chat", {"message": sent["text"], "now": sent["now"]})
        again = self._post("/chat", {"state": first["state"], "now": sent["now"]})
        if again["turn"]["trip"] != first["turn"]["trip"]:
            raise _WrongAnswerError("the state is another conversation's")

    def _batch(self) -> None:
        items = [self._sentence() for _ in range(BATCH_SIZE)]
        for result, sent in zip(self._post("/parse/batch", {"items": items})["results"], items, strict=True):
            _checked(result, sent)

    def _post(self, path: str, body: dict[str, Any]) -> Any:
        started = time.monotonic()
        try:
            status, data = post(self._connection, path, body)
        finally:
            self.delays.append(time.monotonic() - started)
        if status != 200:
            raise _WrongAnswerError(f"{path} gave {status}")
        return json.loads(data)


def _checked(result: dict[str, Any], sent: dict[str, Any]) -> dict[str, Any]:
    text = sent["text"]
    if (result["id"], result["text"]) != (sent["id"], text):
        raise _WrongAnswerError("the answer is another request's")
    places = [entity["place"] for entity in result["entities"] if entity["place"]]
    if any(text[span["start"] : span["end"]] != span["text"] for span in result["entities"] + places):
        raise _WrongAnswerError("an entity is not in the text")
    return result
