"""Read texts with a network: windows in, then an intent, spans and a confidence for each text."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import exp
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from ..labels import INTENTS, ROLES
from ..text.passages import passages
from .decoding import TagScheme
from .features import Featurizer, Words, as_array, split_words
from .onnx_network import NetworkInput, NetworkOutput
from .splitting import MAX_WINDOW_WORDS, split_windows

TRIP, NOT_TRIP = INTENTS.index("TRIP"), INTENTS.index("NOT_TRIP")
# Enough to spread the cost of a call. More takes memory, and gains nothing.
ROWS_PER_BATCH = 768
# Among many windows some will look a little like a request. Only those about as sure as the best one count.
RIVAL_WINDOW_MARGIN = 0.02
# In a text as short as an e-mail, each window that is likely a request may hold one of its journeys.
MAX_WINDOWS_OF_A_MESSAGE = 6


class RoleScheme(TagScheme):
    """The tags of a tagger's labels, some of which are roles in a trip."""

    def __init__(self, labels: Sequence[str]) -> None:
        super().__init__(labels)
        idle = [self.tags.index(f"{tag[:2]}LOC" if tag[2:] in ROLES else tag) for tag in self.tags]
        self.without_roles = np.eye(
            len(self.tags),
        )[idle]
        """Multiplying by this moves each role's probability to LOC."""
        self.roles = [ROLES.index(tag[2:]) if tag[2:] in ROLES else len(ROLES) for tag in self.tags]
        """The number of each tag's role in the trip. Having none counts as one more."""
        self.by_role = np.eye(len(ROLES) + 1)[self.roles]
        """Multiplying by this sums the tags of each role."""
        self.same_role = self.by_role @ self.by_role.T
        """Which tags give a word the same role in the trip, or none."""


class Tagging(NamedTuple):
    intents: Sequence[float]
    spans: list[tuple[int, int, str]]
    """Character offsets, and a label."""
    role_confidence: float


@dataclass(slots=True)
class WordWindow:
    words: Words
    first: int
    last: int
    own: bool
    """False in a signature or a quoted reply."""
    intents: Sequence[float] = ()
    path: Sequence[int] = ()
    role_confidence: float = 1.0

    def features(self, featurizer: Featurizer) -> bytes:
        return featurizer(self.words.texts[self.first : self.last], self.words.gaps[self.first : self.last])

    def spans(self, scheme: TagScheme) -> list[tuple[int, int, str]]:
        words, first = self.words, self.first
        return [(words.starts[first + i], words.end(first + j - 1), label) for i, j, label in scheme.spans(self.path)]


def windows_of(text: str) -> list[WordWindow]:
    words = split_words(text)
    if "\n" not in text and 0 < len(words.texts) <= MAX_WINDOW_WORDS:
        return [WordWindow(words, 0, len(words.texts), True)]
    cuts = [bisect_left(words.starts, offset) for stretch in passages(text).request for offset in stretch]
    return [
        WordWindow(words, first, last, index % 2 == 1)
        for index, (start, end) in enumerate(pairwise([0, *cuts, len(words.texts)]))
        if end > start
        for first, last in split_windows(words, start, end)
    ]


def read(
    texts: Sequence[str], featurizer: Featurizer, network: Callable[[NetworkInput], NetworkOutput], scheme: RoleScheme
) -> list[Tagging]:
    windows = [windows_of(text) for text in texts]
    by_length = defaultdict(list)
    for each in windows:
        for window in each:
            by_length[window.last - window.first + 1].append(window)
    for length, alike in by_length.items():
        step = max(ROWS_PER_BATCH // length, 1)
        for i in range(0, len(alike), step):
            batch = alike[i : i + step]
            rows = as_array([window.features(featurizer) for window in batch])
            tags, intents = network((rows, np.array([length] * len(batch))))
            _decode(batch, tags.reshape(len(batch), length, -1)[:, 1:], intents, scheme)
    return [_join(each, scheme) for each in windows]


def _decode(batch: Sequence[WordWindow], tags: np.ndarray, intents: np.ndarray, scheme: RoleScheme) -> None:
    """From the network's scores. For one sentence, numpy takes longer to start a sum than Python to finish it."""
    # In 64 bits these cannot overflow, so there is no maximum to subtract.
    weights = np.exp(tags, dtype=float)
    for i, (window, scores) in enumerate(zip(batch, intents.tolist(), strict=True)):
        total = sum(own := list(map(exp, scores)))
        window.intents = [weight / total for weight in own]
        if own[TRIP] < max(own):
            weights[i] = weights[i] @ scheme.without_roles
    paths, words, roles = scheme.decode(weights).tolist(), (weights @ scheme.by_role).tolist(), scheme.roles
    for window, path, rows in zip(batch, paths, words, strict=True):
        window.path = path
        # A trip is as sure as its least sure word.
        window.role_confidence = min([row[roles[tag]] / sum(row) for tag, row in zip(path, rows, strict=True)])


def _join(windows: Sequence[WordWindow], scheme: RoleScheme) -> Tagging:
    if len(windows) == 1 and (only := windows[0]).own:
        return Tagging(only.intents, only.spans(scheme), only.role_confidence)
    own = [window.intents for window in windows if window.own]
    intents = max(own, key=itemgetter(TRIP), default=[float(i == NOT_TRIP) for i in range(len(INTENTS))])
    if own and intents[TRIP] < max(intents):
        intents = np.mean(own, axis=0).tolist()
    spans, confidence = [], 1.0
    floor = intents[TRIP] - RIVAL_WINDOW_MARGIN
    if len(own) <= MAX_WINDOWS_OF_A_MESSAGE:
        floor = min(floor, 0.5)
    for window in windows:
        is_request = window.own and window.intents[TRIP] >= floor
        confidence *= window.role_confidence if is_request else 1.0
        for start, end, label in window.spans(scheme):
            spans.append((start, end, label if is_request or label not in ROLES else "LOC"))
    return Tagging(intents, spans, confidence)
