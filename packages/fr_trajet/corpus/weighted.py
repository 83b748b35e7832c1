"""A weighted draw that sums its weights once, where `Random.choices` does so at each call."""

from bisect import bisect
from collections.abc import Mapping
from itertools import accumulate
from random import Random
from typing import Generic, TypeVar

Option = TypeVar("Option")


class Weighted(Generic[Option]):
    def __init__(self, weights: Mapping[Option, float]) -> None:
        self._weights = weights
        self._options, self._sums = list(weights), list(accumulate(weights.values()))

    def __or__(self, more: Mapping[Option, float]) -> "Weighted[Option]":
        return Weighted({**self._weights, **more})

    def draw(self, random: Random) -> Option:
        return self._options[bisect(self._sums, random.random() * self._sums[-1])]
