"""The speed targets, and whether a run's figures meet them."""

import operator
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

Figures = dict[str, Any]
TESTS = {"at least": operator.ge, "at most": operator.le, "over": operator.gt, "under": operator.lt}


class Target(NamedTuple):
    measure: str
    test: str
    bound: float
    unit: str
    read: Callable[[Figures], float]


def _at(*keys: str) -> Callable[[Figures], Any]:
    def read(figures: Figures) -> Any:
        for key in keys:
            figures = (figures or {})[key]
        return figures

    return read


def _tail(*keys: str) -> Callable[[Figures], float]:
    return lambda figures: _at(*keys, "p99_ms")(figures) / _at(*keys, "median_ms")(figures)


def _ratio(key: str, system: str, other: str) -> Callable[[Figures], float]:
    return lambda figures: figures["systems"][system][key] / figures["systems"][other][key]


TARGETS = (
    Target("One sentence, speed against the stock CNN", "at least", 3, "×", _at("systems", "cnn", "embedded_speedup")),
    Target(
        "`nlp.pipe` on one core, against the stock CNN", "at least", 2.5, "×", _ratio("pipe_per_s", "embedded", "cnn")
    ),
    Target(
        "`nlp.pipe(n_process=2)` on many sentences, against one core", "at least", 1.6, "×", _at("processes", "gain")
    ),
    Target(
        "One sentence, speed against the 12 × 768 encoder",
        "at least",
        50,
        "×",
        _at("systems", "encoder", "embedded_speedup"),
    ),
    Target(
        "`fr_trajet_trf`, one sentence, speed against the 12 × 768 encoder",
        "at least",
        2.5,
        "×",
        _ratio("median_ms", "encoder", "transformer"),
    ),
    Target("`fr_trajet_trf`, memory loaded", "at most", 1200, " MB", _at("systems", "transformer", "loaded_mb")),
    Target("p99 against the median", "at most", 3, "×", _tail("systems", "embedded")),
    Target("p99 against the median, with names misspelt", "at most", 3, "×", _tail("misspelt", "sentences")),
    Target("`trajet batch` on one core, against `nlp.pipe`", "at least", 0.9, "×", _at("batch", "share_of_pipe")),
    Target("`trajet batch` on all cores, against one", "over", 1, "×", _at("batch", "gain_from_cores")),
    Target("The slowest batch format, against JSON lines", "at least", 0.8, "×", _at("formats", "slowest")),
    Target("`trajet parse` cold, beyond `import spacy`", "at most", 0.5, " s", _at("cold", "extra_s")),
    Target("Memory, loaded", "at most", 250, " MB", _at("systems", "embedded", "loaded_mb")),
    Target("Time for a document ten times as long", "at most", 11, "×", _at("documents", "ratio")),
    Target("Router query, speed against pynigiri", "at least", 2, "×", _at("router", "speedup")),
    Target("Cached load of the timetable", "under", 0.3, " s", _at("router", "cached_load_s")),
    Target("Sentence to itinerary, warm", "under", 10, " ms", _at("journeys", "sentence_to_itinerary", "median_ms")),
    Target("A turn of conversation, trains included", "at most", 10, " ms", _at("journeys", "turn", "median_ms")),
    Target("The first `trajet route`, against a later one", "at most", 4, "×", _at("journeys", "first_route", "ratio")),
)


def check_targets(figures: Figures) -> list[dict[str, Any]]:
    """A row for each target. `measured` and `met` are None where the run left its part out."""
    rows = []
    for measure, test, bound, unit, read in TARGETS:
        value = None
        with suppress(KeyError):
            value = read(figures)
        met = None if value is None else TESTS[test](value, bound)
        rows.append(
            {"measure": measure, "target": f"{test} {bound:,}{unit}", "measured": value, "unit": unit, "met": met}
        )
    return rows
