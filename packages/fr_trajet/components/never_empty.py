"""A `tok2vec` for `textcat`: the tokens that the encoder saw, or one blank, since no row would fail the batch."""

from collections.abc import Callable

import numpy as np
from thinc.api import Model, chain


def never_empty(tok2vec: Model) -> Model:
    return chain(tok2vec, Model("one_row_at_least", _forward))


def _forward(model: Model, texts: list[np.ndarray], is_train: bool) -> tuple[list, Callable]:
    seen = [np.flatnonzero(rows.any(1)) for rows in texts]

    def backprop(gradients: list[np.ndarray]) -> list[np.ndarray]:
        whole = [np.zeros_like(rows) for rows in texts]
        for rows, at, gradient in zip(whole, seen, gradients, strict=True):
            if len(at):
                rows[at] = gradient
        return whole

    blank = model.ops.alloc2f(1, max(rows.shape[1] for rows in texts))
    return [rows[at] if len(at) else blank for rows, at in zip(texts, seen, strict=True)], backprop
