"""The HTTP service and its page. It needs the `serve` extra."""

from .app import create_app
from .server import serve

__all__ = ["create_app", "serve"]
