"""Time the router against pynigiri, on the same pairs of stations in the same run."""

import os
import random
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime, timedelta
from pathlib import Path
from statistics import mean, median
from typing import Any, NamedTuple, TypeVar

from fr_trajet.results import Place, Station, Trip, When
from fr_trajet.timetable import Timetable

from .worker import first_tuesday

T = TypeVar("T")

MIN_CHANGE = 2
"""pynigiri's own."""
TURN = 20
"""Queries by one router before the other takes over, so that a change in the machine's load touches both."""


def benchmark_router(feeds: Sequence[str | Path], pairs: int = 300, seed: int = 0) -> dict[str, Any]:
    """Figures in CPU time, for SNCF feeds. The two routers take turns, on a Tuesday from 06:00 to 12:00."""
    with tempfile.TemporaryDirectory() as cache:
        _, compile_ms = _timed(Timetable.load, feeds, cache_dir=cache)
        timetable, load_ms = _timed(Timetable.load, feeds, cache_dir=cache)
    morning = first_tuesday(timetable.first_day, timetable.last_day)
    with _silence():
        peer, peer_load_ms = _timed(_Peer, feeds, morning.date())

    rng = random.Random(seed)
    stations = timetable.stations
    ends = [rng.sample(stations, 2) for _ in range(pairs)]
    cases = [_Case(a, b, morning + timedelta(minutes=rng.randrange(360))) for a, b in ends]
    queries = {case: peer.query(case.origin.uic, case.destination.uic, case.moment) for case in cases}
    contenders: dict[str, Callable[[_Case], list[Any]]] = {
        "query": lambda case: timetable.search(
            case.origin.uic, case.destination.uic, depart=case.moment, min_change=MIN_CHANGE
        ),
        "pynigiri_query": lambda case: peer.route(queries[case]),
        "plan": lambda case: timetable.plan(case.trip(), now=case.moment),
    }
    for run in contenders.values():
        run(cases[0])  # Ours compiles the search and lays out the day.
    times: dict[str, list[float]] = {name: [] for name in contenders}
    answered = dict.fromkeys(contenders, 0)
    for start in range(0, pairs, TURN):
        for name, run in contenders.items():
            for case in cases[start : start + TURN]:
                journeys, milliseconds = _timed(run, case)
                times[name].append(milliseconds)
                answered[name] += bool(journeys)

    return {
        "stations": len(stations),
        "pairs": pairs,
        "day": morning.date().isoformat(),
        "compile_s": compile_ms / 1000,
        "cached_load_s": load_ms / 1000,
        "pynigiri_load_s": peer_load_ms / 1000,
        **{f"{name}_ms": mean(values) for name, values in times.items()},
        **{f"{name}_median_ms": median(values) for name, values in times.items()},
        "speedup": sum(times["pynigiri_query"]) / sum(times["query"]),
        **{f"{name}_answered": count / pairs for name, count in answered.items()},
    }


class _Case(NamedTuple):
    origin: Station
    destination: Station
    moment: datetime

    def trip(self) -> Trip:
        ends = self.origin, self.destination
        departure, arrival = (
            Place(end.name, 0, 0, "resolved", end.uic, station=end.name, stations=(end,)) for end in ends
        )
        return Trip(departure=departure, arrival=arrival, when=When("", self.moment, self.moment), ready=True)


class _Peer:
    """pynigiri, given the service days that our search covers."""

    def __init__(self, feeds: Sequence[str | Path], day: date) -> None:
        import pynigiri

        self._nigiri = pynigiri
        self._feeds = len(feeds)
        sources = [pynigiri.TimetableSource(f"feed{n}", str(feed)) for n, feed in enumerate(feeds)]
        self._timetable = pynigiri.load_timetable(sources, str(day - timedelta(1)), str(day + timedelta(2)))

    def query(self, origin: str, destination: str, moment: datetime) -> Any:
        query = self._nigiri.Query()
        query.start_time = int(moment.timestamp()) // 60
        query.start, query.destination = self._offsets(origin), self._offsets(destination)
        query.start_match_mode = query.dest_match_mode = self._nigiri.LocationMatchMode.EQUIVALENT
        return query

    def route(self, query: Any) -> list[Any]:
        return self._nigiri.route(self._timetable, query)

    def _offsets(self, uic: str) -> list[Any]:
        sources = map(self._nigiri.SourceIdx, range(self._feeds))
        found = [self._timetable.find_location(f"StopArea:OCE{uic}", source) for source in sources]
        return [self._nigiri.Offset(location, 0, 0) for location in found if location is not None]


@contextmanager
def _silence() -> Iterator[None]:
    """pynigiri logs from C++, with no setting to stop it."""
    kept = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)


def _timed(function: Callable[..., T], *args: Any, **kwargs: Any) -> tuple[T, float]:
    start = time.process_time()
    result = function(*args, **kwargs)
    return result, (time.process_time() - start) * 1000
