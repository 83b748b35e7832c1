"""`trajet serve`."""

from importlib.util import find_spec
from typing import Annotated

import typer

from ..components.loading import DEFAULT_MODEL, load_pipeline
from ..errors import TrajetError
from .options import Feeds, Model, Refresh, load_timetable


def serve(
    feeds: Feeds = None,
    refresh: Refresh = False,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on.")] = 8000,
    model: Model = DEFAULT_MODEL,
) -> None:
    """Serve the HTTP API and its page."""
    if missing := [name for name in ("fastapi", "fastapi_offline", "uvicorn") if find_spec(name) is None]:
        raise TrajetError(f"The service needs {', '.join(missing)}: pip install 'fr_trajet[serve]'")
    from .. import service

    # With no feed given, the publishers' are fetched by the first request that needs them.
    service.serve(
        load_pipeline(model), load_timetable(feeds, refresh=refresh) if feeds or refresh else None, host, port
    )
