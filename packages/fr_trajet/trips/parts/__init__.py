"""Find the journeys of a request: pair its ends, cut the text between them, link them, and share what is common."""

from .layout import Layout
from .linking import link
from .sharing import share_statements
from .stages import Stage, find_stages
from .stops import in_travel_order
from .times import share_times

__all__ = ["Layout", "Stage", "find_stages", "in_travel_order", "link", "share_statements", "share_times"]
