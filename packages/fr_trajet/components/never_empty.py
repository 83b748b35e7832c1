"""A `tok2vec` for `textcat`, whose maximum over the tokens fails a whole batch if one text has none."""

from collections.abc import Callable

from thinc.api import Model, chain
from thinc.types import Floats2d


def never_empty(tok2vec: Model) -> Model:
    return chain(tok2vec, Model("one_row_at_least", _forward))


def _forward(model: Model, texts: list[Floats2d], is_train: bool) -> tuple[list[Floats2d], Callable]:
    def backprop(gradients: list[Floats2d]) -> list[Floats2d]:
        return [gradient[: len(rows)] for gradient, rows in zip(gradients, texts, strict=True)]

    blank = model.ops.alloc2f(1, max(rows.shape[1] for rows in texts))
    return [rows if len(rows) else blank for rows in texts], backprop
