"""Take the answer to a trip's question. `Trip.complete` and `Trip.with_default_departure` lead here."""

from .chat import Conversation, Turn
from .turns import complete, with_default_departure

__all__ = ["Conversation", "Turn", "complete", "with_default_departure"]
