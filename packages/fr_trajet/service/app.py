"""The endpoints. None keeps anything from one request to the next."""

from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import FastAPI
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from spacy.language import Language

from ..errors import TrajetError
from ..results import Result
from ..timetable import NOT_A_TRIP, Offer, Timetable
from .engine import Parser, TimetableSource
from .problems import handle_problems
from .schemas import BatchRequest, Health, Period, Problem, Results, RouteRequest, Sentence, Turn

MAX_BODY_BYTES = 4 * 2**20
STATIC = Path(__file__).parent / "static"
PAGE_HEADERS = {"Content-Security-Policy": "default-src 'self'; base-uri 'none'", "X-Content-Type-Options": "nosniff"}
REFUSALS: dict[int | str, dict[str, Any]] = {
    400: {"model": Problem, "description": "The body is not JSON"},
    413: {"model": Problem, "description": "The body is too large"},
    415: {"model": Problem, "description": "The content type is not application/json"},
    422: {"model": Problem, "description": "A value cannot be used"},
}
NO_TIMETABLE = {"model": Problem, "description": "SNCF's timetable could not be fetched"}


def create_app(nlp: Language, timetable: Timetable | None = None, *, max_body_bytes: int = MAX_BODY_BYTES) -> FastAPI:
    """The ASGI app, which must be the only user of `nlp`. With no timetable, the first route request fetches SNCF's."""
    app = FastAPI(
        title="Trajet",
        summary="Reads French travel requests, and finds their trains.",
        version=version("fr_trajet"),
        docs_url=None,  # FastAPI's own pages load their scripts from another host.
        redoc_url=None,
        separate_input_output_schemas=False,
        telemetry={"logs": False},
    )
    handle_problems(app, max_body_bytes)
    reader, timetables = Parser(nlp), TimetableSource(timetable)

    @app.post("/parse", responses=REFUSALS)
    def parse(sentence: Sentence) -> Result:
        """Read one text: its intent, its places and times, and what to ask before booking."""
        return reader.parse([sentence])[0]

    @app.post("/parse/batch", responses=REFUSALS)
    def parse_batch(batch: BatchRequest) -> Results:
        """Read many texts. The results keep their order."""
        return Results(results=reader.parse(batch.items, batch.now))

    @app.post("/complete", responses=REFUSALS)
    def complete(turn: Turn) -> Result:
        """Fill or correct a trip from a reply or a choice."""
        return reader.complete(turn.trip, turn.choice or turn.reply or "", turn.now)

    @app.post("/route", responses={**REFUSALS, 503: NO_TIMETABLE})
    async def route(request: RouteRequest) -> Offer[Result]:
        """Find the journeys of a text or of a trip. A trip that is not ready comes back with its question, and none."""
        trip = request.trip or await run_in_threadpool(parse, Sentence(text=request.text or "", now=request.now))
        if trip.intent != "TRIP":
            return Offer(trip, reason=NOT_A_TRIP)
        offer = await run_in_threadpool((await timetables.get()).offer, trip, now=request.now)
        if offer.reason and offer.reason.code == "outside_feed" and not offer.journeys:
            raise TrajetError(offer.reason.message)
        return offer

    @app.get("/health")
    async def health() -> Health:
        """Name the pipeline, and the days that the timetable covers."""
        loaded = timetables.loaded
        period = Period(first_day=loaded.first_day, last_day=loaded.last_day) if loaded else None
        return Health(model=f"{nlp.meta['lang']}_{nlp.meta['name']} {nlp.meta['version']}", timetable=period)

    @app.get("/", include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(STATIC / "index.html", headers=PAGE_HEADERS)

    @app.get("/docs", include_in_schema=False)
    async def docs() -> FileResponse:
        return FileResponse(STATIC / "docs.html", headers=PAGE_HEADERS)

    app.mount("/static", StaticFiles(directory=STATIC))
    return app
