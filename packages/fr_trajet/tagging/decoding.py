"""Decode scores over BIO tags, a batch at a time, so that only valid sequences come out."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

# Finite, so that sums of forbidden moves stay numbers.
FORBIDDEN = -1e4
# As good as never, yet a product of three such weights is still above zero.
_LOWEST_LOG_WEIGHT = -200.0


class TagScheme:
    """Tag 0 is O. Label `i` has the tags `2i + 1` (B) and `2i + 2` (I)."""

    def __init__(self, labels: Sequence[str]) -> None:
        self.labels = tuple(labels)
        self.tags = ("O", *(f"{prefix}-{label}" for label in labels for prefix in "BI"))
        tags = np.arange(len(self.tags))
        inside = (tags > 0) & (tags % 2 == 0)
        continues = (tags[:, None] == tags) | (tags[:, None] == tags - 1)
        self.starts = np.where(inside, FORBIDDEN, 0).astype(np.float32)
        self.transitions = np.where(inside & ~continues, FORBIDDEN, 0).astype(np.float32)
        """The score of going from the row's tag to the column's."""
        self._moves = frozenset(map(tuple, np.argwhere(self.transitions == 0).tolist()))

    def spans(self, path: Sequence[int]) -> Iterator[tuple[int, int, str]]:
        """The first word, the word after the last, and the label of each entity of a valid path."""
        for start, tag in enumerate(path):
            if tag % 2:
                end = start + 1
                while end < len(path) and path[end] == tag + 1:
                    end += 1
                yield start, end, self.labels[tag // 2]

    def decode(self, weights: np.ndarray) -> np.ndarray:
        """The likeliest valid paths, with no learned transitions.

        `weights` has the shape (sequences, words, tags). A word's are in proportion to its probabilities.
        """
        paths = weights.argmax(-1)
        # Each word's best tag nearly always makes a valid path already.
        if invalid := [i for i, path in enumerate(paths.tolist()) if not self._moves.issuperset(pairwise([0, *path]))]:
            probabilities = weights[invalid] / weights[invalid].sum(-1, keepdims=True)
            paths[invalid] = best_paths(np.log(probabilities + 1e-12), self.starts, self.transitions)
        return paths


def best_paths(
    scores: np.ndarray, starts: np.ndarray, transitions: np.ndarray, lengths: np.ndarray | None = None
) -> np.ndarray:
    """Viterbi over scores of shape (sequences, words, tags). Past its length, a path repeats its last tag."""
    count, width, n_tags = scores.shape
    best = starts + scores[:, 0]
    came_from = np.empty((width, count, n_tags), dtype=np.intp)
    for i in range(1, width):
        moves = best[:, :, None] + transitions
        came_from[i], reached = moves.argmax(1), moves.max(1) + scores[:, i]
        if lengths is not None:
            ended = lengths <= i
            came_from[i, ended], reached[ended] = np.arange(n_tags), best[ended]
        best = reached
    paths = np.empty((count, width), dtype=np.intp)
    paths[:, -1] = best.argmax(1)
    for i in range(width - 1, 0, -1):
        paths[:, i - 1] = came_from[i, np.arange(count), paths[:, i]]
    return paths


class Lattice:
    """The probabilities of all tag paths, by the forward-backward algorithm. Takes what `best_paths` takes."""

    def __init__(self, scores: np.ndarray, starts: np.ndarray, transitions: np.ndarray, lengths: np.ndarray) -> None:
        self._lengths = lengths
        self._filled = np.arange(scores.shape[1]) < lengths[:, None]
        peaks = scores.max(-1, keepdims=True).astype(np.float64)
        weights, self._moves = _weights(scores - peaks), _weights(transitions)
        # Each step is scaled to sum to one, so that a long sequence does not underflow.
        self._forward, scales = np.empty_like(weights), np.empty_like(peaks)
        for i in range(scores.shape[1]):
            reached = (self._forward[:, i - 1] @ self._moves if i else _weights(starts)) * weights[:, i]
            scales[:, i] = reached.sum(1, keepdims=True)
            self._forward[:, i] = reached / scales[:, i]
        weights /= scales
        backward = np.ones_like(weights)
        for i in range(scores.shape[1] - 1, 0, -1):
            backward[:, i - 1] = np.where(self._filled[:, i, None], (weights[:, i] * backward[:, i]) @ self._moves.T, 1)
        self._ahead = weights * backward * self._filled[..., None]
        self.log_partition = ((np.log(scales) + peaks)[..., 0] * self._filled).sum(1)
        self.marginals = self._forward * backward * self._filled[..., None]
        """The probability of each tag at each word, and zero past a sequence's length."""

    def transition_counts(self) -> np.ndarray:
        """How often each move is expected, over all the sequences."""
        return np.tensordot(self._forward[:, :-1], self._ahead[:, 1:], ((0, 1), (0, 1))) * self._moves

    def entity_probability(self, sequence: int, start: int, end: int, begin_tag: int) -> float:
        """The probability that exactly these words are one entity, whose B tag is `begin_tag`."""
        probability, tag, inside = self.marginals[sequence, start, begin_tag], begin_tag, begin_tag + 1
        for i in range(start + 1, min(end + 1, self._lengths[sequence])):
            following = self._moves[tag] * self._ahead[sequence, i]
            goes_on = following[inside] / following.sum()
            probability *= goes_on if i < end else 1 - goes_on
            tag = inside
        return min(float(probability), 1.0)


def _weights(scores: np.ndarray) -> np.ndarray:
    return np.exp(np.maximum(scores, _LOWEST_LOG_WEIGHT), dtype=np.float64)


def softmax(scores: np.ndarray) -> np.ndarray:
    exponentials = np.exp(scores - scores.max(-1, keepdims=True))
    return exponentials / exponentials.sum(-1, keepdims=True)
