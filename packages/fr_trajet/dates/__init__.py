"""Turn the French time phrases of a request into windows of Paris time."""

from fr_trajet.dates.clock import PARIS, in_paris
from fr_trajet.dates.missed import missed_dates
from fr_trajet.dates.reader import Times, read_times, revise

__all__ = ["PARIS", "Times", "in_paris", "missed_dates", "read_times", "revise"]
