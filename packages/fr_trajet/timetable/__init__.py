"""Timetables and the journeys that they allow. Plain Python: nothing here knows of spaCy."""

from .board import format_journeys
from .errors import DownloadError, FeedError, NotReadyError, OutsideFeedError, UnknownStationError
from .journeys import Journey, Leg, NearestStation
from .timetable import Timetable

__all__ = [
    "DownloadError",
    "FeedError",
    "Journey",
    "Leg",
    "NearestStation",
    "NotReadyError",
    "OutsideFeedError",
    "Timetable",
    "UnknownStationError",
    "format_journeys",
]
