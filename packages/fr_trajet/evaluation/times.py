"""Score the times of requests through a whole pipeline, so that the tagger has to find the phrases too."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Literal

from pydantic import AwareDatetime, BaseModel
from spacy.language import Language

from ..corpus.labelled import read_rows
from ..results import Trip, When
from .scoring import process
from .statistics import Rate


class TimeWindow(BaseModel):
    start: AwareDatetime
    end: AwareDatetime
    mode: Literal["depart", "arrive"]


class TimedRequest(BaseModel):
    text: str
    now: datetime
    when: TimeWindow | None
    return_when: TimeWindow | None = None
    asks: bool = False

    def is_answered_by(self, trip: Trip | None) -> bool:
        if trip is None:
            return False
        asks = any(doubt.field in {"when", "return_when"} for doubt in trip.doubts)
        same_times = _bounds(trip.when) == _bounds(self.when) and _bounds(trip.return_when) == _bounds(self.return_when)
        return same_times and asks == self.asks


def read_timed(path: Path) -> list[TimedRequest]:
    return read_rows(path, TimedRequest)


def score_times(nlp: Language, requests: Sequence[TimedRequest]) -> Rate:
    docs = process(nlp, ((request.text, request.now) for request in requests))
    return Rate.of(request.is_answered_by(doc._.trip) for request, doc in zip(requests, docs, strict=True))


def _bounds(window: When | TimeWindow | None) -> tuple[float, float, str] | None:
    return (window.start.timestamp(), window.end.timestamp(), window.mode) if window else None
