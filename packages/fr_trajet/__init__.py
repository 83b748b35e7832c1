"""Trajet reads French travel requests. Load it with `spacy.load("fr_trajet")`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.util import load_model_from_path

from . import language as language
from .errors import TrajetError
from .extensions import result_of
from .results import Entity, Place, Result, Station, Trip, When

if TYPE_CHECKING:
    from .timetable import Journey, Timetable

__all__ = ["Entity", "Journey", "Place", "Result", "Station", "Timetable", "TrajetError", "Trip", "When", "result_of"]

EMBEDDED_PIPELINE = Path(__file__).parent / "embedded"


def load(**overrides: Any) -> Language:
    """What `spacy.load("fr_trajet")` calls."""
    return load_model_from_path(EMBEDDED_PIPELINE, **overrides)


def __getattr__(name: str) -> Any:
    if name not in {"Journey", "Timetable"}:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from . import timetable

    return getattr(timetable, name)
