"""Take the answer to a trip's question. `Trip.complete` and `Trip.with_default_departure` lead here."""

from .turns import complete, with_default_departure

__all__ = ["complete", "with_default_departure"]
