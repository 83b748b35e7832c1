"""The `trip_builder` pipe: reads the dates and sets `doc._.trip`."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc, Span

from ..dates import missed_dates, read_now
from ..labels import PLACE_LABELS, ROLES
from ..language import texts_of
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
        ents = doc.ents
        if intent_of(doc) != "TRIP":
            _relabel_places(doc, ents, {})
            return doc
        (typed, text), now = texts_of(doc), get_now(doc)
        stretches = passages(text).request
        tagged = list(map(marking_of, ents))
        marks = _request_marks(text, tagged, stretches)
        if marks != tagged:
            _relabel_places(doc, ents, {mark.start: mark.label for mark in marks if mark.label in ROLES})
        confidence = self._calibrated(model_log_odds(doc))
        is_sure = confidence >= self.min_confidence
        trip = build_trip(TaggedRequest(text, marks, stretches, now or read_now(None), confidence, is_sure))
        if home := self.default_departure:
            trip = with_default_departure(trip, home.name, resolver_of(home.nlp))
        if now or typed != text:
            parts = tuple([replace(part, now=now, text=typed) for part in trip.parts])
            trip = replace(trip, now=now, text=typed, parts=parts)
        doc.user_data[TRIP] = trip
        return doc

    def _calibrated(self, log_odds: float) -> float:
        slope, intercept = self.calibration
        return 1 / (1 + math.exp(-slope * log_odds - intercept))


def _request_marks(text: str, marks: list[Marking], stretches: Sequence[Stretch]) -> list[Marking]:
    """Those of the spans that are of the request, with the dates that the model missed."""
    if missed := missed_dates(text, marks):
        marks = sorted([*marks, *(Marking(*span, "DATE") for span in missed)], key=lambda mark: mark.start)
    if stretches != ((0, len(text)),):
        marks = [mark for mark in marks if is_within(mark.start, stretches)]
    return as_labelled(text, marks) if ":" in text else marks


def _relabel_places(doc: Doc, ents: Sequence[Span], roles: Mapping[int, str]) -> None:
    """Give each place the role that starts where it does. Any other becomes a `LOC`."""
    changed = [
        Span(doc, ent.start, ent.end, label, kb_id=ent.kb_id)
        for ent in ents
        if ent.label_ in PLACE_LABELS and ent.label_ != (label := roles.get(ent.start_char, "LOC"))
    ]
    if changed:
        doc.set_ents(changed, default="unmodified")


def marking_of(ent: Span) -> Marking:
    start, end, label = ent.start_char, ent.end_char, ent.label_
    place = (get_place(ent) or Place(ent.text, start, end)) if label in PLACE_LABELS else None
    return Marking(start, end, label, place)


def model_log_odds(doc: Doc) -> float:
    """How sure the model is of a trip and its roles, before calibration."""
    probability = min(max(doc.cats.get("TRIP", 1.0) * doc.user_data.get(ROLE_CONFIDENCE, 1.0), 1e-6), 1 - 1e-6)
    return math.log(probability / (1 - probability))
