"""The `trip_builder` pipe: reads the dates and sets `doc._.trip`."""

import math
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc, Span

from ..dates import PARIS, missed_dates
from ..labels import ROLES
from ..language import text_of, typed_text
from ..results import Place
from ..text.passages import is_within, passages
from ..trips.building import AMBIGUOUS_PLACE_CONFIDENCE, build_trip
from ..trips.ends import with_default_departure
from .extensions import ROLE_CONFIDENCE, TRIP, get_now, get_place, intent_of
from .station_resolver import resolver_of


class DefaultDeparture(NamedTuple):
    name: str
    nlp: Language
    """Its list of places is loaded after its pipes are made, so the name is looked up later."""


class TripBuilder(Pipe):
    def __init__(
        self,
        name: str,
        *,
        min_confidence: float,
        calibration: tuple[float, float],
        default_departure: DefaultDeparture | None = None,
    ) -> None:
        """`calibration` is the slope and intercept that turn the model's log-odds into those of being right."""
        self.name = name
        self.min_confidence = min_confidence
        self.calibration = calibration
        self.default_departure = default_departure

    def __call__(self, doc: Doc) -> Doc:
        doc.user_data.pop(TRIP, None)
        ents = doc.ents
        is_trip = intent_of(doc) == "TRIP"
        text = text_of(doc) if is_trip else ""
        request = passages(text).request
        roles, dates, idle = [], [], []
        for ent in ents:
            label, in_request = ent.label_, is_within(ent.start_char, request)
            if label in ROLES and in_request:
                roles.append((label, get_place(ent) or Place(ent.text, ent.start_char, ent.end_char)))
            elif label in ROLES:
                idle.append(Span(doc, ent.start, ent.end, "LOC", kb_id=ent.kb_id))
            elif label == "DATE" and in_request:
                dates.append((ent.start_char, ent.end_char))
        if idle:
            doc.set_ents(idle, default="unmodified")
        if is_trip:
            missed = missed_dates(text, [(ent.start_char, ent.end_char, ent.label_) for ent in ents])
            dates = sorted(dates + [span for span in missed if is_within(span[0], request)])
            guesses = sum(place.status == "ambiguous" for _, place in roles)
            confidence = self._calibrated(model_log_odds(doc))
            now = get_now(doc)
            trip = build_trip(
                text,
                roles,
                dates,
                now=now or datetime.now(PARIS),
                confidence=round(confidence * AMBIGUOUS_PLACE_CONFIDENCE**guesses, 4),
                sure=confidence >= self.min_confidence,
            )
            if home := self.default_departure:
                trip = with_default_departure(trip, home.name, resolver_of(home.nlp))
            typed = typed_text(doc)
            doc.user_data[TRIP] = replace(trip, now=now, text=typed) if now or typed != text else trip
        return doc

    def _calibrated(self, log_odds: float) -> float:
        slope, intercept = self.calibration
        return 1 / (1 + math.exp(-slope * log_odds - intercept))


def model_log_odds(doc: Doc) -> float:
    """How sure the model is of a trip and its roles, before calibration."""
    probability = min(max(doc.cats.get("TRIP", 1.0) * doc.user_data.get(ROLE_CONFIDENCE, 1.0), 1e-6), 1 - 1e-6)
    return math.log(probability / (1 - probability))
