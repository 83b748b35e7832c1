"""Trajet reads French travel requests. Load it with `spacy.load("fr_trajet")`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from . import language as language
from .components.extensions import result_of
from .components.loading import EMBEDDED_PIPELINE, load
from .errors import TrajetError
from .results import Entity, Party, Place, Result, Station, Trip, Unread, When, Wishes

if TYPE_CHECKING:
    from .conversation import Conversation, Turn
    from .timetable import Journey, Timetable

__all__ = [
    "EMBEDDED_PIPELINE",
    "Conversation",
    "Entity",
    "Journey",
    "Party",
    "Place",
    "Result",
    "Station",
    "Timetable",
    "TrajetError",
    "Trip",
    "Turn",
    "Unread",
    "When",
    "Wishes",
    "load",
    "result_of",
]

# Parsing needs none of these, so each is imported when first used.
_LAZY = {"Conversation": "conversation", "Turn": "conversation", "Journey": "timetable", "Timetable": "timetable"}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_LAZY[name]}", __name__), name)
