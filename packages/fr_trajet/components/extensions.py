"""`doc._.trip`, `doc._.now` and `span._.place`, kept so that they survive every way of saving a `Doc`."""

from collections.abc import Callable
from dataclasses import fields
from datetime import datetime
from typing import Any

import srsly
from spacy.language import Language
from spacy.tokens import Doc, Span

from ..dates import read_now
from ..labels import INTENTS, ROLES
from ..results import Entity, Intent, Place, Result, Trip, adapter

TRIP, PLACES, NOW = "fr_trajet.trip", "fr_trajet.places", "fr_trajet.now"
ROLE_CONFIDENCE = "fr_trajet.role_confidence"
_TRIP_FIELDS = [field.name for field in fields(Trip)]


@srsly.msgpack_encoders("fr_trajet")
def _as_json(value: Any, chain: Callable[[Any], Any] | None = None) -> Any:
    """A saved `Doc` holds JSON, so it opens where Trajet is not installed. The getters read it back."""
    if isinstance(value, Trip | Place):
        kind: type = type(value)
        return adapter(kind).dump_json(value).decode()
    return value if chain is None else chain(value)


def _revived(kind: type, value: Any) -> Any:
    return adapter(kind).validate_json(value) if isinstance(value, str) else value


def get_trip(doc: Doc) -> Trip | None:
    return _revived(Trip, doc.user_data.get(TRIP))


def get_trips(doc: Doc) -> tuple[Trip, ...]:
    trip = get_trip(doc)
    return (trip.parts or (trip,)) if trip else ()


def get_place(span: Span) -> Place | None:
    return _revived(Place, span.doc.user_data.get(PLACES, {}).get(f"{span.start_char}:{span.end_char}"))


def set_places(doc: Doc, places: list[Place]) -> None:
    doc.user_data[PLACES] = {f"{place.start}:{place.end}": place for place in places}


def get_now(doc: Doc) -> datetime | None:
    stored = doc.user_data.get(NOW)
    return read_now(stored) if stored else None


def set_now(doc: Doc, now: datetime | str | None) -> None:
    doc.user_data[NOW] = None if now is None else read_now(now).isoformat()


def dated_doc(nlp: Language, text: str, now: datetime | str | None) -> Doc:
    """A `Doc` for the pipes to read as if it were written at `now`."""
    doc = nlp.make_doc(text)
    set_now(doc, now)
    return doc


def intent_of(doc: Doc) -> Intent:
    """The likeliest intent. After a pipeline that scores none, a text is a trip if it has a role."""
    if likeliest := max(filter(doc.cats.get, INTENTS), key=doc.cats.__getitem__, default=None):
        return likeliest
    return "TRIP" if any(ent.label_ in ROLES for ent in doc.ents) else "NOT_TRIP"


def result_of(doc: Doc, id: str | int | None = None) -> Result:
    """The trip and the entities of a processed `Doc`, as the command prints them."""
    trip = get_trip(doc)
    text = trip.text if trip else doc.text
    entities = tuple(
        Entity(text[ent.start_char : ent.end_char], ent.label_, ent.start_char, ent.end_char, get_place(ent))
        for ent in doc.ents
    )
    if trip is None:
        intent = intent_of(doc)
        return Result(
            id=id, text=text, intent=intent, confidence=round(doc.cats.get(intent, 1.0), 4), entities=entities
        )
    return Result(id=id, entities=entities, **{name: getattr(trip, name) for name in _TRIP_FIELDS})


Doc.set_extension("trip", getter=get_trip, force=True)
Doc.set_extension("trips", getter=get_trips, force=True)
Doc.set_extension("now", getter=get_now, setter=set_now, force=True)
Span.set_extension("place", getter=get_place, force=True)
