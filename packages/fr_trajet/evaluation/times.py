"""Score the times of requests through a whole pipeline, so that the tagger has to find the phrases too."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from pydantic import BaseModel
from spacy.language import Language

from ..corpus.json_rows import LabelledTime, read_rows
from ..results import Trip
from .conditions import is_same_time
from .scoring import process
from .statistics import Rate


class TimedRequest(BaseModel):
    text: str
    now: datetime
    when: LabelledTime | None
    return_when: LabelledTime | None = None
    asks: bool = False

    def is_answered_by(self, trip: Trip | None) -> bool:
        if trip is None:
            return False
        asks = any(doubt.field in {"when", "return_when"} for doubt in trip.doubts)
        same_times = is_same_time(self.when, trip.when) and is_same_time(self.return_when, trip.return_when)
        return same_times and asks == self.asks


def read_timed(path: Path) -> list[TimedRequest]:
    return read_rows(path, TimedRequest)


def score_times(nlp: Language, requests: Sequence[TimedRequest]) -> Rate:
    docs = process(nlp, ((request.text, request.now) for request in requests))
    return Rate.of(request.is_answered_by(doc._.trip) for request, doc in zip(requests, docs, strict=True))
