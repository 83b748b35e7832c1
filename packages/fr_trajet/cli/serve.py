"""`trajet serve`."""

from importlib.util import find_spec
from typing import Annotated

import typer

from ..errors import TrajetError
from .options import DEFAULT_MODEL, Model, load_pipeline, load_timetable


def serve(
    feeds: Annotated[
        list[str] | None, typer.Option("--gtfs", metavar="FEED", help="A GTFS zip file or folder. Default: SNCF's.")
    ] = None,
    trains: Annotated[bool, typer.Option(help="Load a timetable. Without one, the service only reads.")] = True,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on.")] = 8000,
    model: Model = DEFAULT_MODEL,
) -> None:
    """Serve the HTTP API and its page."""
    if missing := [name for name in ("fastapi", "uvicorn") if find_spec(name) is None]:
        raise TrajetError(f"The service needs {' and '.join(missing)}: pip install 'fr_trajet[serve]'")
    from .. import service
    from ..timetable import DownloadError

    nlp = load_pipeline(model)
    try:
        timetable = load_timetable(feeds) if trains else None
    except DownloadError as error:
        typer.echo(f"Serving without trains. {error}", err=True)
        timetable = None
    service.serve(nlp, timetable, host, port)
