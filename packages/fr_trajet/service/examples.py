"""The API reference's examples. They are made when the app is, so that each works as it stands."""

from typing import Any

from fastapi import FastAPI
from spacy.language import Language

from ..components.extensions import dated_doc, result_of
from ..conversation import Conversation
from ..dates import read_now
from ..timetable import Timetable

REQUEST = "De Metz à Lyon demain matin pour 2 adultes, en première"
# It names no day, which would be past by the time its trip is sent back.
HALF_A_REQUEST, REPLY = "Je voudrais un train pour Lyon", "de Metz"


def add_examples(app: FastAPI, nlp: Language, timetable: Timetable | None) -> None:
    """FastAPI would drop the nulls of an example, so they join the schema after it is built."""
    now = _time_for(timetable)
    time, examples, build = {"now": now} if now else {}, _bodies(nlp, now), app.openapi

    def openapi() -> dict[str, Any]:
        schema = build()
        for path, bodies in examples.items():
            content = schema["paths"][path]["post"]["requestBody"]["content"]["application/json"]
            content["examples"] = {title: {"value": time | body} for title, body in bodies.items()}
        return schema

    app.openapi = openapi  # type: ignore[method-assign]


def _time_for(timetable: Timetable | None) -> str | None:
    """None while the clock will do."""
    if timetable is None or timetable.first_day <= read_now(None).date() < timetable.last_day:
        return None
    return f"{timetable.first_day}T09:30"


def _bodies(nlp: Language, now: str | None) -> dict[str, dict[str, dict[str, Any]]]:
    doc, chat = nlp(dated_doc(nlp, HALF_A_REQUEST, now)), Conversation(nlp, now=now)
    chat.say(doc)
    return {
        "/parse": {
            "A request": {"text": REQUEST},
            "A default departure": {"text": HALF_A_REQUEST, "default_departure": "Metz"},
        },
        "/parse/batch": {"Two texts": {"items": [{"id": 1, "text": REQUEST}, {"id": 2, "text": "Merci, à bientôt"}]}},
        "/complete": {"A reply to a question": {"reply": REPLY, "trip": result_of(doc).to_dict()}},
        "/route": {"A request": {"text": REQUEST}},
        "/chat": {
            "A first message": {"message": REQUEST},
            "A reply to a question": {"message": REPLY, "state": chat.to_dict()},
        },
    }
