"""An optimizer for new heads on a pre-trained encoder."""

from collections.abc import Iterable
from typing import Any

from spacy.util import registry
from thinc.api import Optimizer


class FastHeadsAdam(Optimizer):
    """At the encoder's rate, heads that start from zero end their training before they learn the rarer labels."""

    def __init__(self, learn_rate: Any, head_rate_multiplier: float) -> None:
        # Thinc decays and clips tensor by tensor, which slows every step for little gain.
        super().__init__(learn_rate, L2=0.0, grad_clip=0.0, use_averages=False)
        self.head_rate_multiplier = head_rate_multiplier

    def __call__(self, key: tuple[int, str], weights: Any, gradient: Any, *, lr_scale: float = 1.0) -> Any:
        # torch names a parameter by its path, as in "encoder.layer.0.output.dense.bias". Thinc's heads say "W" or "b".
        multiplier = 1.0 if "." in key[1] else self.head_rate_multiplier
        return super().__call__(key, weights, gradient, lr_scale=lr_scale * multiplier)


@registry.optimizers("fr_trajet.FastHeadsAdam.v1")
def make_optimizer(learn_rate: float | Iterable[float], head_rate_multiplier: float) -> Optimizer:
    return FastHeadsAdam(learn_rate, head_rate_multiplier)
