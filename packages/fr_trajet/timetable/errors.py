"""Why a timetable cannot be loaded or searched."""

from ..errors import TrajetError


class FeedError(TrajetError):
    """A GTFS feed is missing or broken. The message names the file and the line."""


class DownloadError(TrajetError):
    """The default feed could not be fetched. The message, which holds no address and no path, may go to a client."""

    def __init__(self, message: str, cause: str = "") -> None:
        super().__init__(message)
        self.cause = cause
        """What went wrong, for the operator."""


class OutsideFeedError(TrajetError):
    """The timetable does not cover the date. The message names the range that it covers."""

    def __init__(self, message: str, french: str = "") -> None:
        super().__init__(message)
        self.french = french


class NotReadyError(TrajetError):
    """The trip has an open question, which the message asks."""


class UnknownStationError(TrajetError):
    """No feed has a station with this UIC code or stop_id."""
