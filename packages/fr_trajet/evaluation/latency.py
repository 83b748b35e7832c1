"""Time a pipeline on one sentence at a time."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from spacy.language import Language

SAMPLE = 200
WARM_UP = "Un train de Nantes à Strasbourgg demain vers 8h"


@dataclass(frozen=True)
class Latency:
    median_ms: float
    p95_ms: float
    cpu_ms: float
    """The mean, over all threads. Other work on the machine changes it least."""


def measure_latency(nlp: Language, texts: Sequence[str]) -> Latency:
    """Call it before scoring: the resolver remembers names, so a second pass would look faster than it is."""
    nlp(WARM_UP)
    seconds, cpu_start = [], time.process_time()
    for text in texts[:: max(len(texts) // SAMPLE, 1)]:
        start = time.perf_counter()
        nlp(text)
        seconds.append(time.perf_counter() - start)
    cpu = (time.process_time() - cpu_start) / len(seconds)
    median, p95 = np.percentile(seconds, [50, 95]).tolist()
    return Latency(1000 * median, 1000 * p95, 1000 * cpu)
