"""The endpoints. None keeps anything from one request to the next."""

from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Response
from fastapi.responses import FileResponse, StreamingResponse
from fastapi.staticfiles import StaticFiles
from fastapi_offline import FastAPIOffline
from spacy.language import Language

from ..results import Result
from ..timetable import Offer, Timetable
from .answers import Answers
from .examples import add_examples
from .pipeline import SharedPipeline
from .problems import handle_problems
from .schemas import (
    BatchAnswer,
    BatchRequest,
    ChatAnswer,
    ChatRequest,
    CompleteRequest,
    Health,
    ParseRequest,
    Refusal,
    RouteRequest,
)
from .timetables import TimetableSource

MAX_BODY_BYTES = 4 * 2**20
STATIC = Path(__file__).parent / "static"
PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",  # After an upgrade, a browser must not mix old scripts with new ones.
}
REFUSALS: dict[int | str, dict[str, Any]] = {
    400: {"model": Refusal, "description": "The body is not JSON"},
    413: {"model": Refusal, "description": "The body is too large"},
    415: {"model": Refusal, "description": "The content type is not application/json"},
    422: {"model": Refusal, "description": "A value cannot be used"},
}
NO_TIMETABLE = {"model": Refusal, "description": "The timetable could not be fetched, or cannot be searched"}


class PageFiles(StaticFiles):
    def file_response(self, *arguments: Any, **options: Any) -> Response:
        response = super().file_response(*arguments, **options)
        response.headers.update(PAGE_HEADERS)
        return response


def create_app(nlp: Language, timetable: Timetable | None = None, *, max_body_bytes: int = MAX_BODY_BYTES) -> FastAPI:
    """The ASGI app, which must be the only user of `nlp`. With no timetable, the first request to need one gets it."""
    timetables = TimetableSource(timetable)
    answers = Answers(SharedPipeline(nlp), timetables)
    app = FastAPIOffline(  # FastAPI, with Swagger UI served from here and not from a CDN.
        title="Trajet",
        summary="Reads French travel requests, and finds their trains.",
        version=version("fr_trajet"),
        lifespan=lambda _: timetables.kept_current(),
        redoc_url=None,
        favicon_url="static/icon.svg",
        swagger_ui_parameters={"tryItOutEnabled": True},
        separate_input_output_schemas=False,
        telemetry={"logs": False},
    )
    handle_problems(app, max_body_bytes)

    @app.post("/parse", responses=REFUSALS)
    async def parse(request: ParseRequest) -> Result:
        """Read one text: its intent, places, times, party and wishes, and what to ask before booking."""
        return await answers.parse(request)

    @app.post("/parse/batch", response_model=BatchAnswer, responses=REFUSALS)
    async def parse_batch(request: BatchRequest) -> Response:
        """Read many texts. The results keep their order."""
        pieces = await answers.parse_batch(request)
        return StreamingResponse(pieces, 200, {"Content-Length": str(sum(map(len, pieces)))}, "application/json")

    @app.post("/complete", responses=REFUSALS)
    async def complete(request: CompleteRequest) -> Result:
        """Fill or correct a trip from a reply or a choice."""
        return await answers.complete(request)

    @app.post("/route", responses={**REFUSALS, 503: NO_TIMETABLE})
    async def route(request: RouteRequest) -> Offer[Result]:
        """Find the journeys of a text or of a trip. A trip that is not ready comes back with its question, and none."""
        return await answers.route(request)

    @app.post("/chat", responses=REFUSALS)
    async def chat(request: ChatRequest) -> ChatAnswer:
        """Take one turn of a conversation, from the first word to the chosen train. Send each `state` back."""
        return await answers.chat(request)

    @app.get("/health", responses={503: {"model": Health, "description": "The status is broken"}})
    async def health(response: Response) -> Health:
        """Say whether all works, and name the pipeline and the days that the timetable covers."""
        answer = await answers.health()
        response.status_code = 503 if answer.status == "broken" else 200
        return answer

    @app.get("/", include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(STATIC / "index.html", headers=PAGE_HEADERS)

    app.mount("/static", PageFiles(directory=STATIC))
    add_examples(app, nlp, timetable)
    return app
