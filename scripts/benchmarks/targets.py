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


def _pipe_speedup(figures: Figures) -> float:
    return figures["systems"]["embedded"]["pipe_per_s"] / figures["systems"]["cnn"]["pipe_per_s"]


TARGETS = (
    Target("One sentence, speed against the stock CNN", "at least", 3, "×", _at("systems", "cnn", "embedded_speedup")),
    Target("`nlp.pipe` on one core, against the stock CNN", "at least", 2.5, "×", _pipe_speedup),
    Target(
        "One sentence, speed against the 12 × 768 encoder",
        "at least",
        50,
        "×",
        _at("systems", "encoder", "embedded_speedup"),
    ),
    Target("p99 against the median", "at most", 3, "×", _tail("systems", "embedded")),
    Target("p99 against the median, with names misspelt", "at most", 3, "×", _tail("misspelt", "sentences")),
    Target("`trajet batch` on one core, against `nlp.pipe`", "at least", 0.9, "×", _at("batch", "share_of_pipe")),
    Target("`trajet batch` on all cores, against one", "over", 1, "×", _at("batch", "gain_from_cores")),
    Target("`trajet parse` cold, beyond `import spacy`", "at most", 0.5, " s", _at("cold", "extra_s")),
    Target("Memory, loaded", "at most", 250, " MB", _at("systems", "embedded", "loaded_mb")),
    Target("Time for a document ten times as long", "at most", 11, "×", _at("documents", "ratio")),
    Target("Router query, speed against pynigiri", "at least", 2, "×", _at("router", "speedup")),
    Target("Cached load of the timetable", "under", 0.3, " s", _at("router", "cached_load_s")),
    Target("Sentence to itinerary, warm", "under", 10, " ms", _at("router", "sentence_to_itinerary", "median_ms")),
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
            {"measure": measure, "target": f"{test} {bound}{unit}", "measured": value, "unit": unit, "met": met}
        )
    return rows
