"""Why a timetable cannot be loaded or searched."""

from ..errors import TrajetError


class FeedError(TrajetError):
    """A GTFS feed is missing or broken. The message names the file and the line."""


class DownloadError(TrajetError):
    """SNCF's feed could not be fetched. The message says how to pass a file."""


class OutsideFeedError(TrajetError):
    """The timetable does not cover the date. The message names the range that it covers."""


class NotReadyError(TrajetError):
    """The trip has an open question, which the message asks."""


class UnknownStationError(TrajetError):
    """No feed has a station with this UIC code or stop_id."""
