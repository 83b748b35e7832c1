"""What the network should answer for labelled documents, and the gradient toward it."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from ..errors import TrajetError
from ..labels import INTENTS, LABELS, ROLES
from .decoding import softmax
from .features import Featurizer, as_array
from .onnx_network import NetworkOutput
from .reading import NOT_TRIP, TRIP, windows_of

MISSING = -1
# A window has one intent and many tags, yet a wrong intent costs as much as any of them.
INTENT_WEIGHT = 3.0
# Every tagger's labels open with the roles.
_LAST_ROLE_TAG = 2 * len(ROLES)


class Targets(NamedTuple):
    rows: np.ndarray
    lengths: np.ndarray
    tags: np.ndarray
    intents: np.ndarray

    def loss(self, scores: NetworkOutput, smoothing: float) -> tuple[float, NetworkOutput]:
        """Cross-entropy for each window, tags and intent together, and its gradient."""
        tag_loss, d_tags = _cross_entropy(scores[0], self.tags, smoothing)
        intent_loss, d_intents = _cross_entropy(scores[1], self.intents, smoothing)
        count = len(self.lengths)
        return (tag_loss + INTENT_WEIGHT * intent_loss) / count, (d_tags / count, INTENT_WEIGHT * d_intents / count)


def targets_of(docs: Sequence[Doc], featurizer: Featurizer) -> Targets:
    rows, lengths, tags, intents = [], [], [], []
    for doc in docs:
        if not (windows := windows_of(doc.text)):
            continue
        path = _gold_path(doc, windows[0].words.starts)
        intent = INTENTS.index(max(doc.cats, key=doc.cats.__getitem__)) if doc.cats else MISSING
        for window in windows:
            own_path = path[window.first : window.last]
            aside = intent == TRIP and len(windows) > 1 and not any(0 < tag <= _LAST_ROLE_TAG for tag in own_path)
            if window.own:
                rows.append(window.features(featurizer))
                lengths.append(len(own_path) + 1)
                tags += [MISSING, *own_path]
                intents.append(NOT_TRIP if aside else intent)
    return Targets(as_array(rows), np.array(lengths), np.array(tags), np.array(intents))


def _gold_path(doc: Doc, starts: Sequence[int]) -> list[int]:
    path = [0] * len(starts)
    for ent in doc.ents:
        if ent.label_ not in LABELS:
            raise TrajetError(f"The label {ent.label_!r} in {doc.text!r} is not one of {', '.join(LABELS)}.")
        first, last = bisect_left(starts, ent.start_char), bisect_left(starts, ent.end_char)
        begin = 2 * LABELS.index(ent.label_) + 1
        path[first:last] = [begin + (i > first) for i in range(first, last)]
    return path


def _cross_entropy(scores: np.ndarray, gold: np.ndarray, smoothing: float) -> tuple[float, np.ndarray]:
    probabilities, known = softmax(scores), gold != MISSING
    gradient = probabilities - smoothing / scores.shape[1]
    gradient[known, gold[known]] -= 1 - smoothing
    gradient[~known] = 0
    return float(-np.log(probabilities[known, gold[known]] + 1e-12).sum()), gradient
