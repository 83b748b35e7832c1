"""Read texts with a network: windows in, then an intent, spans and a confidence for each text."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from ..labels import INTENTS, ROLES
from ..text.passages import passages
from .decoding import TagScheme, softmax
from .features import Featurizer, Words, as_array, split_words
from .onnx_network import NetworkInput, NetworkOutput
from .splitting import split_windows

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
        self.without_roles = np.eye(len(self.tags), dtype=np.float32)[idle]
        """Multiplying by this moves each role's probability to LOC."""
        roles = np.array([tag[2:] if tag[2:] in ROLES else "" for tag in self.tags])
        self.same_role = (roles[:, None] == roles).astype(np.float32)
        """Which tags give a word the same role in the trip, or none."""


class Tagging(NamedTuple):
    intents: list[float]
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
    intents: list[float] = field(default_factory=list)
    path: list[int] = field(default_factory=list)
    role_confidence: float = 1.0

    def features(self, featurizer: Featurizer) -> bytes:
        return featurizer(self.words.texts[self.first : self.last], self.words.gaps[self.first : self.last])


def windows_of(text: str) -> list[WordWindow]:
    words = split_words(text)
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
            _decode(batch, softmax(tags.reshape(len(batch), length, -1)[:, 1:]), softmax(intents), scheme)
    return [_join(each, scheme) for each in windows]


def _decode(batch: Sequence[WordWindow], tags: np.ndarray, intents: np.ndarray, scheme: RoleScheme) -> None:
    if no_trip := [i for i, intent in enumerate(intents.argmax(1).tolist()) if intent != TRIP]:
        tags[no_trip] = tags[no_trip] @ scheme.without_roles
    paths = scheme.decode(tags)
    # A trip is as sure as its least sure word.
    confidences = (tags * scheme.same_role[paths]).sum(2).min(1)
    for window, *answer in zip(batch, intents.tolist(), paths.tolist(), confidences.tolist(), strict=True):
        window.intents, window.path, window.role_confidence = answer


def _join(windows: Sequence[WordWindow], scheme: RoleScheme) -> Tagging:
    own = [window for window in windows if window.own]
    if not own:
        intents = [float(i == NOT_TRIP) for i in range(len(INTENTS))]
    elif len(own) == 1:
        intents = own[0].intents
    else:
        intents = max((window.intents for window in own), key=itemgetter(TRIP))
        if intents[TRIP] < max(intents):
            intents = np.mean([window.intents for window in own], axis=0).tolist()
    spans, confidence = [], 1.0
    floor = intents[TRIP] - RIVAL_WINDOW_MARGIN
    if len(own) <= MAX_WINDOWS_OF_A_MESSAGE:
        floor = min(floor, 0.5)
    for window in windows:
        is_request = window.own and window.intents[TRIP] >= floor
        confidence *= window.role_confidence if is_request else 1.0
        for first, last, label in scheme.spans(window.path):
            start, end = window.words.starts[window.first + first], window.words.end(window.first + last - 1)
            spans.append((start, end, label if is_request or label not in ROLES else "LOC"))
    return Tagging(intents, spans, confidence)
