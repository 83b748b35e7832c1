"""Rates with their intervals, and how well a confidence tells the rate of being right."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.stats import binomtest

# Narrower toward 1, where nearly all the answers of a good model fall.
BIN_EDGES = (0.0, 0.2, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.98)
RESAMPLES = 1_000


@dataclass(frozen=True)
class Rate:
    """A share and its 95% Wilson interval, which are None when there is nothing to count."""

    hits: int
    total: int
    value: float | None = None
    low: float | None = None
    high: float | None = None

    @classmethod
    def of(cls, outcomes: Iterable[bool]) -> Self:
        outcomes = list(outcomes)
        hits, total = sum(outcomes), len(outcomes)
        if not total:
            return cls(0, 0)
        low, high = binomtest(hits, total).proportion_ci(method="wilson")
        return cls(hits, total, hits / total, float(low), float(high))

    def __str__(self) -> str:
        if self.low is None or self.high is None:
            return "-"
        return f"{self.value:.1%} ({self.low * 100:.1f}-{self.high * 100:.1f})"


@dataclass(frozen=True)
class Bin:
    confidence: float
    right: Rate


@dataclass(frozen=True)
class Reliability:
    bins: list[Bin]
    error: float | None
    """The expected calibration error: the mean gap between a bin's confidence and its share of right answers."""

    @classmethod
    def of(cls, answers: Sequence[tuple[float, bool]]) -> Self:
        """`answers` are each a confidence, and whether the answer was right."""
        if not answers:
            return cls([], None)
        confidence, right = map(np.array, zip(*answers, strict=True))
        numbers = np.digitize(confidence, BIN_EDGES)
        bins = [
            Bin(float(confidence[numbers == number].mean()), Rate.of(right[numbers == number].tolist()))
            for number in np.unique(numbers)
        ]
        return cls(bins, sum(abs(each.confidence * each.right.total - each.right.hits) for each in bins) / len(answers))


def f1_interval(counts: Sequence[tuple[int, int]]) -> tuple[float, float]:
    """A 95% bootstrap interval. `counts` are each sentence's right entities, and its gold plus predicted ones."""
    table, random = np.array(counts), np.random.default_rng(0)
    sums = np.array([table[random.integers(len(table), size=len(table))].sum(axis=0) for _ in range(RESAMPLES)])
    low, high = np.percentile(2 * sums[:, 0] / np.maximum(sums[:, 1], 1), [2.5, 97.5])
    return float(low), float(high)
