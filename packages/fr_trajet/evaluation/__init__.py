"""Measure pipelines against labelled sentences. Inference imports nothing from here."""

from .scoring import Scores, score
from .statistics import Rate
from .verdicts import Verdict, judge

__all__ = ["Rate", "Scores", "Verdict", "judge", "score"]
