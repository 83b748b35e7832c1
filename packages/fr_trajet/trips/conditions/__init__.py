"""Read who travels and on what conditions: spans become statements, and statements become `Party` and `Wishes`."""

from .applying import TravelTerms, apply_statements, with_statements
from .missed import out_of_dates
from .news import dates_of_news
from .reading import find_statements
from .statements import Statement

__all__ = [
    "Statement",
    "TravelTerms",
    "apply_statements",
    "dates_of_news",
    "find_statements",
    "out_of_dates",
    "with_statements",
]
