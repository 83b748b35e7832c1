"""Run the service under uvicorn."""

import socket
import sys
from contextlib import suppress

import uvicorn
from spacy.language import Language

from ..errors import TrajetError
from ..timetable import Timetable
from .app import create_app


def serve(nlp: Language, timetable: Timetable | None = None, host: str = "127.0.0.1", port: int = 8000) -> None:
    """Serve until interrupted. Port 0 takes a free one, and the address is printed on standard error."""
    # An access log would keep the sentence of a client that puts it in the URL.
    config = uvicorn.Config(create_app(nlp, timetable), access_log=False, log_level="warning", ws="none")
    with _listen(host, port) as listener, suppress(KeyboardInterrupt):
        address = f"[{host}]" if ":" in host else host
        print(f"Trajet is at http://{address}:{listener.getsockname()[1]}", file=sys.stderr, flush=True)
        uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        raise TrajetError(f"Cannot listen on {host}:{port}: {error}") from None
    # asyncio does this only for the sockets that it opens itself. Without it, each answer waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
