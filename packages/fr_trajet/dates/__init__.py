"""Turn the French time phrases of a request into windows of Paris time."""

from .clock import PARIS, in_paris, read_now
from .missed import missed_dates
from .reader import NO_TIMES, Times, read_times, revise, time_phrases

__all__ = ["NO_TIMES", "PARIS", "Times", "in_paris", "missed_dates", "read_now", "read_times", "revise", "time_phrases"]
