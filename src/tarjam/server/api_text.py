"""LibreTranslate's routes for text. They take JSON, a form or a query, as its clients send."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import pydantic
from fastapi import APIRouter, Request
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData, QueryParams
from starlette.responses import JSONResponse

from tarjam.documents.markup.html import Fragment
from tarjam.segment import by_rank
from tarjam.server import limits, shapes
from tarjam.server.api_corrections import save_text
from tarjam.server.guard import require_token
from tarjam.server.refusal import Refusal, invalid
from tarjam.server.served import Item, Method, Result, Served, length, turns
from tarjam.server.systems import Systems
from tarjam.translator.translator import Answer, Translator

Shape = TypeVar("Shape", bound=pydantic.BaseModel)

router = APIRouter(tags=["LibreTranslate"])
_OBJECT = pydantic.TypeAdapter(dict[str, Any])
# Weblate adds a server only if this request succeeds, whatever `/languages` has told it.
_WEBLATE_S_PROBE = ("en", "de", ["test"])
_FORM = "application/x-www-form-urlencoded"


def takes(shape: type[pydantic.BaseModel]) -> dict[str, Any]:
    content = {kind: {"schema": shape.model_json_schema()} for kind in ("application/json", _FORM)}
    return {"requestBody": {"required": True, "content": content}}


async def _fields(request: Request) -> dict[str, Any]:
    if "json" in request.headers.get("content-type", "").partition(";")[0].lower():
        body = await request.body()
        try:
            fields = _OBJECT.validate_json(body.removeprefix(b"\xef\xbb\xbf") or b"{}")
        except pydantic.ValidationError as error:
            require_token(request, None)
            raise invalid(error.errors()) from None
    else:
        async with request.form(max_files=0, max_fields=2 * limits.TEXTS) as form:
            fields = _flat(request.query_params) | _flat(form)
    require_token(request, fields.get("api_key"))
    return {name: value for name, value in fields.items() if value is not None}


def _flat(form: FormData | QueryParams) -> dict[str, Any]:
    """A repeated `q` is a batch, and an option that is left empty is not given."""
    texts = form.getlist("q")
    given = {name: value for name, value in form.items() if value or name == "q"}
    return given | ({"q": texts} if len(texts) > 1 else {})


async def read_fields(request: Request, shape: type[Shape]) -> Shape:
    try:
        return shape.model_validate(await _fields(request))
    except pydantic.ValidationError as error:
        raise invalid(error.errors()) from None


async def served_for(request: Request, name: str | None, source: str, target: str) -> Served:
    systems: Systems = request.app.state.systems
    name = systems.choose(name, source, target).name
    return systems.loaded.get(name) or await run_in_threadpool(systems.served, name)


@router.post(
    "/translate", response_model=shapes.TextAnswer, openapi_extra=takes(shapes.TextRequest)
)
async def translate(request: Request) -> JSONResponse:
    """Translate a text or a batch. Line breaks stay, and `$...$` is a formula."""
    asked = await read_fields(request, shapes.TextRequest)
    texts = [asked.q] if isinstance(asked.q, str) else asked.q
    if len(texts) > limits.TEXTS or sum(map(len, texts)) > limits.CHARACTERS:
        most = f"{limits.TEXTS:,} texts and {limits.CHARACTERS:,} characters"
        raise Refusal(413, f"A request may have {most}. Split it, or upload a file.")
    if asked.alternatives and max(map(len, texts), default=0) > limits.ALTERNATIVE_CHARACTERS:
        most = f"{limits.ALTERNATIVE_CHARACTERS:,} characters"
        raise Refusal(413, f"Alternatives are given for texts of up to {most}. Split it.")
    try:
        served = await served_for(request, asked.system, asked.source, asked.target)
    except Refusal as refusal:
        if (asked.source, asked.target, asked.q) != _WEBLATE_S_PROBE:
            raise
        return JSONResponse({"translatedText": texts, "warning": refusal.detail})
    count = 1 + asked.alternatives
    if asked.format == "html":
        ranked = await _html(served, texts, count)
    else:
        ranked = await _in_turns(served, Translator.answers, texts, len, count)
    columns: dict[str, list[Any]] = {"translatedText": [best.text for best, *_ in ranked]}
    if any(best.doubts for best, *_ in ranked):
        columns["doubts"] = [[doubt._asdict() for doubt in best.doubts] for best, *_ in ranked]
    if asked.alternatives:
        columns["alternatives"] = [
            list(dict.fromkeys(a.text for a in found))[1:] for found in ranked
        ]
    if asked.source == "auto":
        # Nothing is detected: the system's own source language is assumed.
        columns["detectedLanguage"] = [{"language": served.source, "confidence": 0}] * len(texts)
    if isinstance(asked.q, str):
        return JSONResponse({name: column[0] for name, column in columns.items()})
    return JSONResponse(columns)


async def _in_turns(
    served: Served,
    method: Method[Item, Result],
    items: Sequence[Item],
    size_of: Callable[[Item], int],
    count: int,
) -> list[Result]:
    results: list[Result] = []
    for turn in turns(items, size_of):
        results += await asyncio.wrap_future(served.submit(method, turn, count))
    return results


async def _html(served: Served, texts: Sequence[str], count: int) -> list[list[Answer]]:
    pages = await run_in_threadpool(lambda: list(map(Fragment, texts)))
    segments = [segment for page in pages for segment in page.segments]
    found = iter(await _in_turns(served, Translator.translate_segments, segments, length, count))
    results = []
    for page in pages:
        ranked = by_rank([next(found) for _ in page.segments])
        results.append([Answer.of(page.written, chosen) for chosen in ranked])
    return results


@router.post("/suggest", openapi_extra=takes(shapes.Suggestion))
async def suggest(request: Request) -> dict[str, bool]:
    """Save a sentence's first correction. To replace one, use `POST /corrections`."""
    asked = await read_fields(request, shapes.Suggestion)
    served = await served_for(request, asked.system, asked.source, asked.target)
    await run_in_threadpool(save_text, served, asked.q, asked.s, 0)
    return {"success": True}
