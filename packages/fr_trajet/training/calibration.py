"""Fit `trip_builder`'s confidence to sentences that the model has not seen, and choose when a trip is ready."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from spacy.language import Language
from spacy.util import load_config

from ..components.extensions import result_of
from ..components.trip_builder import TripBuilder, model_log_odds
from ..corpus.labelled import Labelled
from ..errors import TrajetError
from ..evaluation.scoring import NOW, process
from ..evaluation.verdicts import judge

IDENTITY = (1.0, 0.0)
MIN_OF_EACH_OUTCOME = 10
# Of the answers that are trips, so that adding easy non-requests does not lower the threshold.
MAX_MISLED, MIN_READY = 0.005, 0.85
THRESHOLDS = np.arange(500, 1000, 5) / 1000


@dataclass(frozen=True)
class Calibration:
    calibration: tuple[float, float]
    min_confidence: float
    misled: float
    """On the sentences that chose the threshold, as is `ready`, so both flatter it."""
    ready: float

    @property
    def settings(self) -> dict[str, Any]:
        return {"calibration": list(self.calibration), "min_confidence": self.min_confidence}

    def apply(self, nlp: Language) -> None:
        home = nlp.get_pipe_config("trip_builder")["default_departure"]
        nlp.replace_pipe("trip_builder", "trip_builder", config=self.settings | {"default_departure": home})

    def save(self, pipeline: Path) -> None:
        config = load_config(pipeline / "config.cfg")
        config["components"]["trip_builder"].update(self.settings)
        config.to_disk(pipeline / "config.cfg", interpolate=False)


def calibrate(nlp: Language, sentences: Sequence[Labelled]) -> Calibration:
    if "trip_builder" not in nlp.pipe_names:
        raise TrajetError(f"There is no trip_builder to calibrate among the pipes {nlp.pipe_names}.")
    # A builder that is always sure shows which trips only the threshold would hold back.
    always_sure = TripBuilder("trip_builder", min_confidence=0.0, calibration=IDENTITY)
    with nlp.select_pipes(disable="trip_builder"):
        docs = [always_sure(doc) for doc in process(nlp, ((gold.text, NOW) for gold in sentences))]
    verdicts = [judge(gold, result_of(doc)) for gold, doc in zip(sentences, docs, strict=True)]
    log_odds = np.array([model_log_odds(doc) for doc in docs])
    is_trip = np.array([each.result.intent == "TRIP" for each in verdicts])
    slope, intercept = fit(log_odds[is_trip], np.array([each.roles_right for each in verdicts])[is_trip])

    sure = expit(slope * log_odds + intercept) >= THRESHOLDS[:, None]
    # The confidence speaks of the intent and the roles, so no threshold holds back a wrong time or wish.
    misled = (sure & [each.misrouted for each in verdicts]).sum(axis=1) / max(is_trip.sum(), 1)
    booked = sure & [each.bookable and each.booked for each in verdicts]
    ready = booked.sum(axis=1) / max(sum(each.bookable for each in verdicts), 1)
    best = choose_threshold(misled, ready)
    return Calibration((slope, intercept), float(THRESHOLDS[best]), float(misled[best]), float(ready[best]))


def fit(log_odds: np.ndarray, right: np.ndarray) -> tuple[float, float]:
    """Platt scaling. It gives the identity where there is too little to fit, or where surer is not more often right."""
    if min(right.sum(), (~right).sum()) < MIN_OF_EACH_OUTCOME:
        return IDENTITY
    model = LogisticRegression().fit(log_odds[:, None], right)
    slope, intercept = round(float(model.coef_[0, 0]), 4), round(float(model.intercept_[0]), 4)
    return (slope, intercept) if slope > 0 else IDENTITY


def choose_threshold(misled: np.ndarray, ready: np.ndarray) -> int:
    """The index of the lowest threshold that misleads little enough, given both rates at rising thresholds.

    Where that one would leave too few trips ready and a lower one would not, it is the highest that leaves enough.
    """
    safe = int(np.argmax(misled <= max(MAX_MISLED, misled.min())))
    enough = np.flatnonzero(ready >= MIN_READY)
    return min(safe, int(enough[-1])) if len(enough) else safe
