"""The application: its routes, its page, and what it does with errors."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import APIRouter, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from fastapi_offline import FastAPIOffline
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import FileResponse, JSONResponse

from tarjam.core.errors import TarjamError
from tarjam.core.project import DEFAULT_ENGINE
from tarjam.documents.formats import FOLDER, FORMATS
from tarjam.documents.latex.sandbox import is_sandboxed
from tarjam.languages.regions import regions_of
from tarjam.notation.options import CHOICES
from tarjam.server import (
    api_corrections,
    api_documents,
    api_files,
    api_languages,
    api_sentences,
    api_terms,
    api_text,
    limits,
    shapes,
)
from tarjam.server.guard import Guard
from tarjam.server.library import Library
from tarjam.server.refusal import Refusal, answer, invalid
from tarjam.server.systems import Systems

_STATIC = Path(__file__).with_name("static")
_DESCRIPTION = (
    "Translate text and documents, and correct the translations. "
    'An error is `{"error": message}`. `GET /systems` states the limits.'
)

router = APIRouter(tags=["Server"])


@router.get("/", include_in_schema=False)
async def page() -> FileResponse:
    return FileResponse(_STATIC / "index.html")


@router.get("/health")
async def health() -> dict[str, str]:
    return {"status": "ok"}


@router.get("/systems")
def overview(request: Request) -> shapes.Overview:
    """List the trained systems, the formats and the limits."""
    systems: Systems = request.app.state.systems
    return shapes.Overview(
        systems=[
            shapes.System(
                **offer._asdict(),
                notations=list(CHOICES["notation"]) * api_documents.has_notations(offer.target),
                regions=regions_of(offer.source, offer.target),
                terms=systems.region(offer.name),
            )
            for offer in systems.offers
        ],
        engine=systems.first.engine or DEFAULT_ENGINE,
        formats=[suffix for suffixes in FORMATS for suffix in suffixes if suffix != FOLDER],
        sandbox=is_sandboxed(),
        limits=limits.stated(),
    )


def create_app(systems: Systems, token: str | None = None) -> FastAPI:
    """Return the application, which closes `systems` when it stops."""

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        yield
        await run_in_threadpool(app.state.library.close)
        await run_in_threadpool(systems.close)
        app.state.results.drop(0)

    app = FastAPIOffline(
        redoc_url=None,
        title="tarjam",
        version=version("tarjam"),
        description=_DESCRIPTION,
        lifespan=lifespan,
        responses={"4XX": {"model": shapes.Error, "description": "Refused, with the reason."}},
        swagger_ui_parameters={"validatorUrl": None},
    )
    app.state.systems, app.state.library = systems, Library(systems)
    app.state.results = api_files.Results()
    for module in (api_text, api_files, api_documents, api_sentences, api_corrections, api_terms):
        app.include_router(module.router)
    app.include_router(api_languages.router)
    app.include_router(router)
    app.mount("/static", StaticFiles(directory=_STATIC))
    app.add_middleware(Guard, token=token)
    handled = HTTPException, RequestValidationError, ClientDisconnect, TarjamError, OSError
    for kind in (*handled, Exception):
        app.add_exception_handler(kind, _answer)
    if token:
        _describe_token(app.openapi())
    return app


async def _answer(request: Request, error: Exception) -> JSONResponse:
    match error:
        case HTTPException():
            return answer(error)
        case RequestValidationError():
            return answer(invalid(error.errors()))
        case ClientDisconnect():
            return answer(Refusal(400, "The request was cut short. Send it again."))
        case TarjamError():  # a fault in an upload has become a Refusal by now
            return answer(Refusal(500, str(error)))
        case OSError():
            return answer(Refusal(500, f"The server cannot use its disk ({error.strerror})."))
    return answer(Refusal(500, "The server failed. Its log has the details."))


def _describe_token(description: dict[str, Any]) -> None:
    description["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    description["security"] = [{"token": []}]
