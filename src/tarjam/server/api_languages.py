"""LibreTranslate's routes that its clients ask before they translate."""

from functools import cache
from typing import TYPE_CHECKING, Any

from fastapi import APIRouter, Request
from starlette.concurrency import run_in_threadpool

from tarjam.documents.formats import FOLDER, FORMATS
from tarjam.languages.table import language
from tarjam.server import limits, shapes
from tarjam.server.api_text import read_fields, takes

if TYPE_CHECKING:
    from py3langid.langid import LanguageIdentifier

router = APIRouter(tags=["LibreTranslate"])
_CHARACTERS_READ = 2000


def _described(request: Request, code: str) -> shapes.Language:
    offers = request.app.state.systems.offers
    return shapes.Language(
        code=code,
        name=next(iter(language(code).names), code).title(),
        targets=list(dict.fromkeys(offer.target for offer in offers if offer.source == code)),
    )


@router.get("/languages")
async def languages(request: Request) -> list[shapes.Language]:
    """List the languages, each with those that it can be translated into."""
    offers = request.app.state.systems.offers
    codes = dict.fromkeys(code for offer in offers for code in (offer.source, offer.target))
    return [_described(request, code) for code in codes]


@router.get("/frontend/settings")
async def settings(request: Request) -> dict[str, Any]:
    """Say what a client may send, and which languages to begin with."""
    first = request.app.state.systems.offers[0]
    return {
        "keyRequired": request.scope["has_token"],
        "apiKeys": request.scope["has_token"],
        "charLimit": limits.CHARACTERS,
        "frontendTimeout": 500,
        "suggestions": True,
        "filesTranslation": True,
        "supportedFilesFormat": [end for ends in FORMATS for end in ends if end != FOLDER],
        "language": {
            side: _described(request, code).model_dump(exclude={"targets"})
            for side, code in (("source", first.source), ("target", first.target))
        },
    }


@cache
def _identifier() -> "LanguageIdentifier":
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


@router.post("/detect", openapi_extra=takes(shapes.Sample))
async def detect(request: Request) -> list[shapes.Detected]:
    """Name the language of a text, with a confidence from 0 to 100."""
    text = (await read_fields(request, shapes.Sample)).q[:_CHARACTERS_READ]
    code, probability = await run_in_threadpool(lambda: _identifier().classify(text))
    return [shapes.Detected(language=code, confidence=round(100 * float(probability), 1))]
