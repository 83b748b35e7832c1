"""Towns and stations, and the way from a name as typed to one of them. Nothing here knows of spaCy."""

from .entries import Entry
from .resolver import Resolver
from .table import Gazetteer
from .user_lists import read_places
from .wording import Mention

__all__ = ["Entry", "Gazetteer", "Mention", "Resolver", "read_places"]
