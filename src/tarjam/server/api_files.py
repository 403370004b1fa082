"""LibreTranslate's routes for files: translate one, and fetch the result for a while."""

import asyncio
import secrets
import time
from dataclasses import replace
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Form, Request, UploadFile
from starlette.responses import FileResponse

from tarjam.server import limits, shapes
from tarjam.server.api_text import served_for
from tarjam.server.downloads import Download, Scratch, packed, speaking_of, upload_name
from tarjam.server.editing import options_for
from tarjam.server.guard import require_token
from tarjam.server.library import store_upload
from tarjam.server.refusal import Refusal
from tarjam.server.served import Served
from tarjam.translator.documents import translate_document

router = APIRouter(tags=["LibreTranslate"])


class Results:
    """Used only on the event loop, so it needs no lock."""

    def __init__(self) -> None:
        self._kept: dict[str, tuple[float, Download]] = {}

    def add(self, download: Download) -> str:
        id = secrets.token_hex(16)
        self._kept[id] = time.monotonic(), download
        self.drop(limits.RESULTS)
        return id

    def get(self, id: str) -> Download:
        self.drop(limits.RESULTS)
        if id not in self._kept:
            raise Refusal(404, "This translation is no longer kept. Upload the file again.")
        return self._kept[id][1]

    def drop(self, most: int) -> None:
        for id, (made, download) in list(self._kept.items()):
            if len(self._kept) > most or time.monotonic() - made > limits.RESULT_SECONDS:
                del self._kept[id]
                download.scratch.cleanup()


@router.post("/translate_file")
async def translate_file(
    request: Request,
    file: UploadFile,
    source: Annotated[str, Form(max_length=50)],
    target: Annotated[str, Form(max_length=50)],
    system: Annotated[str | None, Form(max_length=200)] = None,
    api_key: Annotated[str | None, Form()] = None,
) -> shapes.FileAnswer:
    """Translate a document, and return the address of the result."""
    require_token(request, api_key)
    served = await served_for(request, system, source, target)
    state = request.app.state
    download = await asyncio.wrap_future(state.library.work(lambda: _translated(file, served)))
    path = f"download_file/{state.results.add(download)}/{quote(download.path.name)}"
    return shapes.FileAnswer(translatedFileUrl=f"{request.base_url}{path}")


def _translated(file: UploadFile, served: Served) -> Download:
    scratch = Scratch()
    path = scratch.path / "upload" / upload_name(file.filename)
    options = replace(options_for(served), output=scratch.output, keeps_record=False)
    try:
        store_upload(file.file, path)
        with speaking_of(path.parent, scratch.output):
            report = translate_document(path, served, options)
        return packed(report, scratch, path, served.target, list(map(str, report.notes)))
    except BaseException:
        scratch.cleanup()
        raise


@router.get("/download_file/{id}/{name}", response_class=FileResponse)
async def download_file(request: Request, id: str, name: str) -> FileResponse:
    """Fetch a result of `/translate_file`. Its address cannot be guessed, and needs no token."""
    return request.app.state.results.get(id).response(then_remove=False)
