"""Timetables and the journeys that they allow. Plain Python: nothing here knows of spaCy."""

from .board import format_journeys, format_offer
from .errors import DownloadError, FeedError, NotReadyError, OutsideFeedError, UnknownStationError
from .journeys import Journey, JourneyNote, Leg, NearestStation
from .offers import NoJourney, Offer, Page
from .planning.reasons import NOT_A_TRIP
from .timetable import Timetable

__all__ = [
    "NOT_A_TRIP",
    "DownloadError",
    "FeedError",
    "Journey",
    "JourneyNote",
    "Leg",
    "NearestStation",
    "NoJourney",
    "NotReadyError",
    "Offer",
    "OutsideFeedError",
    "Page",
    "Timetable",
    "UnknownStationError",
    "format_journeys",
    "format_offer",
]
