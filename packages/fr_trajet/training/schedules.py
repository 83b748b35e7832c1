"""A learning rate that fits itself to the size of the corpus."""

import math
from collections.abc import Iterable

from spacy.util import registry
from thinc.api import warmup_linear

WARMUP_SHARE = 0.06


@registry.schedules("fr_trajet.linear_over_epochs.v1")
def linear_over_epochs(peak_rate: float, epochs: int, sentences: int, batch_size: int) -> Iterable[float]:
    """Warm up, then fall to zero at the end of the last epoch."""
    steps = epochs * math.ceil(sentences / batch_size)
    return warmup_linear(peak_rate, math.ceil(WARMUP_SHARE * steps), steps)
