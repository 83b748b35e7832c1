"""The dialogue: `reading` turns a message into edits, `applying` moves the state on, and `messages` answers."""

from .chat import MAX_MESSAGE_CHARACTERS, Conversation, Turn
from .completion import complete, with_default_departure

__all__ = ["MAX_MESSAGE_CHARACTERS", "Conversation", "Turn", "complete", "with_default_departure"]
