"""Turn failures into clear answers, and keep what travellers wrote out of the logs."""

import logging
import traceback
from dataclasses import dataclass
from typing import Any

from fastapi import FastAPI, HTTPException, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..errors import TrajetError
from ..timetable import DownloadError

MAX_PROBLEMS = 5

logger = logging.getLogger("fr_trajet.service")


def handle_problems(app: FastAPI, max_body_bytes: int) -> None:
    app.add_middleware(BodyLimit, max_body_bytes)
    app.add_middleware(DiscreetErrors)

    @app.exception_handler(TrajetError)
    async def refuse(request: Request, error: TrajetError) -> JSONResponse:
        return _problem(503 if isinstance(error, DownloadError) else 422, str(error))

    @app.exception_handler(RequestValidationError)
    async def explain(request: Request, error: RequestValidationError) -> JSONResponse:
        if isinstance(error.body, bytes):
            return _problem(415, "Send JSON, with the header Content-Type: application/json.")
        problems = error.errors()[:MAX_PROBLEMS]
        if problems[0]["type"] == "json_invalid":
            return _problem(400, f"The body is not JSON: {problems[0]['ctx']['error']}.")
        return _problem(422, " ".join(map(_sentence, problems)))


@dataclass
class BodyLimit:
    """Starlette's own limit answers in plain text, where clients expect JSON."""

    app: ASGIApp
    max_bytes: int

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        size = 0

        async def receive_within_limit() -> Message:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            if size > self.max_bytes:
                raise HTTPException(413, f"The body is larger than the limit of {self.max_bytes:,} bytes.")
            return message

        await self.app(scope, receive_within_limit, send)


@dataclass
class DiscreetErrors:
    """Logs where a request crashed. The exception's message may quote the sentence, so it is left out."""

    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await self.app(scope, receive, send)
        except Exception as error:
            if scope["type"] != "http":
                raise
            logger.error("%s at:\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
            await _problem(500, "The service failed on this request.")(scope, receive, send)


def _sentence(problem: dict[str, Any]) -> str:
    where = ".".join(map(str, problem["loc"][1:])) or "body"
    return f"{where}: {problem['msg'].removeprefix('Value error, ').rstrip('.')}."


def _problem(status: int, detail: str) -> JSONResponse:
    return JSONResponse({"detail": detail.encode(errors="replace").decode()}, status)
