"""Timetables and the journeys that they allow. Plain Python: nothing here knows of spaCy."""

from fr_trajet.timetable.board import format_journeys
from fr_trajet.timetable.errors import DownloadError, FeedError, NotReadyError, OutsideFeedError, UnknownStationError
from fr_trajet.timetable.journeys import Journey, Leg, NearestStation
from fr_trajet.timetable.timetable import Timetable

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
