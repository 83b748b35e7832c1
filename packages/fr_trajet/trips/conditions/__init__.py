"""Read who travels and on what conditions: spans become statements, and statements become `Party` and `Wishes`."""

from .applying import TravelTerms, apply_statements, with_statements
from .missed import without_classes
from .reading import find_statements
from .statements import Statement

__all__ = ["Statement", "TravelTerms", "apply_statements", "find_statements", "with_statements", "without_classes"]
