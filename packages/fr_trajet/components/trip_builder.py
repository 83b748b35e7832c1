"""The `trip_builder` pipe: reads the dates and sets `doc._.trip`."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc, Span

from ..dates import missed_dates, read_now
from ..labels import PLACE_LABELS, ROLES
from ..language import text_of, typed_text
from ..results import Place
from ..text.passages import Stretch, is_within, passages
from ..trips.building import TaggedRequest, build_trip
from ..trips.ends import with_default_departure
from ..trips.forms import as_labelled
from ..trips.marks import Marking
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
        is_trip = intent_of(doc) == "TRIP"
        text = text_of(doc) if is_trip else ""
        stretches = passages(text).request
        marks = _request_marks(doc, text, stretches)
        if is_trip:
            confidence, now = self._calibrated(model_log_odds(doc)), get_now(doc)
            is_sure = confidence >= self.min_confidence
            trip = build_trip(TaggedRequest(text, marks, stretches, read_now(now), confidence, is_sure))
            if home := self.default_departure:
                trip = with_default_departure(trip, home.name, resolver_of(home.nlp))
            typed = typed_text(doc)
            if now or typed != text:
                parts = tuple([replace(part, now=now, text=typed) for part in trip.parts])
                trip = replace(trip, now=now, text=typed, parts=parts)
            doc.user_data[TRIP] = trip
        return doc

    def _calibrated(self, log_odds: float) -> float:
        slope, intercept = self.calibration
        return 1 / (1 + math.exp(-slope * log_odds - intercept))


def _request_marks(doc: Doc, text: str, stretches: Sequence[Stretch]) -> list[Marking]:
    """The spans of the request, with the dates that the model missed. Any other place loses its role in `doc` too."""
    ents = {ent.start_char: ent for ent in doc.ents}
    everywhere = [marking_of(ent) for ent in ents.values()]
    missed = [Marking(*span, "DATE") for span in missed_dates(text, [mark[:3] for mark in everywhere])]
    marks = [
        mark
        for mark in (sorted(everywhere + missed, key=lambda mark: mark.start) if missed else everywhere)
        if is_within(mark.start, stretches)
    ]
    if ":" in text:
        marks = as_labelled(text, marks)
    roles = {mark.start: mark.label for mark in marks if mark.label in ROLES}
    changed = [
        Span(doc, ent.start, ent.end, roles.get(start, "LOC"), kb_id=ent.kb_id)
        for start, ent in ents.items()
        if ent.label_ in PLACE_LABELS and ent.label_ != roles.get(start, "LOC")
    ]
    if changed:
        doc.set_ents(changed, default="unmodified")
    return marks


def marking_of(ent: Span) -> Marking:
    start, end, label = ent.start_char, ent.end_char, ent.label_
    place = (get_place(ent) or Place(ent.text, start, end)) if label in PLACE_LABELS else None
    return Marking(start, end, label, place)


def model_log_odds(doc: Doc) -> float:
    """How sure the model is of a trip and its roles, before calibration."""
    probability = min(max(doc.cats.get("TRIP", 1.0) * doc.user_data.get(ROLE_CONFIDENCE, 1.0), 1e-6), 1 - 1e-6)
    return math.log(probability / (1 - probability))
