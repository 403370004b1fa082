"""Routes for document jobs: upload, progress, settings and downloads."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Form, Query, Request, UploadFile
from starlette.responses import FileResponse

from tarjam.languages.regions import check_region
from tarjam.languages.table import base_code
from tarjam.notation.options import NotationOptions
from tarjam.server import limits, shapes
from tarjam.server.downloads import speaking_of, upload_name
from tarjam.server.finding import matching
from tarjam.server.library import Job, Library, Record
from tarjam.server.refusal import Refusal

router = APIRouter(prefix="/documents", tags=["Documents"])

_downloads, _pdfs = threading.Semaphore(limits.DOWNLOADS), threading.Semaphore(limits.PDFS)
_waiting_pdfs = threading.Semaphore(limits.WAITING_PDFS)
_SHOWN_NOTES = 100


async def _library(request: Request) -> Library:
    return request.app.state.library


Documents = Annotated[Library, Depends(_library)]


@router.post("", status_code=202)
def upload(
    request: Request,
    library: Documents,
    file: UploadFile,
    system: Annotated[str | None, Form(max_length=200)] = None,
    notation: Annotated[str | None, Form(max_length=50)] = None,
    digits: Annotated[str | None, Form(max_length=50)] = None,
    terms: Annotated[str | None, Form(max_length=50)] = None,
    follows: Annotated[str | None, Form(description="The id of its earlier version.")] = None,
) -> shapes.Document:
    """Start translating a document. Ask for it by its id until its status is `done`."""
    name, earlier = upload_name(file.filename), None
    if follows:
        earlier = list(library.editing(follows).units.by_key)
        record = library.job(follows).record
        record = Record(
            name, record.system, record.notation, record.digits, time.time(), record.terms
        )
    else:
        offer = request.app.state.systems.choose(system)
        record = Record(name, offer.name, "mixed", "western", time.time())
    settings = shapes.Settings(notation=notation, digits=digits, terms=terms)
    return _document(library.add(file.file, _with_settings(request, record, settings), earlier))


@router.patch("/{id}")
def change_settings(
    request: Request, library: Documents, id: str, settings: shapes.Settings
) -> shapes.Document:
    """Change the notation, digits or terms, and translate it again. Corrections stay."""
    return _document(
        library.reopened(id, _with_settings(request, library.job(id).record, settings))
    )


def _with_settings(request: Request, record: Record, settings: shapes.Settings) -> Record:
    offer = request.app.state.systems.choose(record.system)
    notation, digits = settings.notation or record.notation, settings.digits or record.digits
    chosen, terms = _notation(notation, digits, offer.target), settings.terms or record.terms
    if terms:
        with speaking_of():
            check_region(offer.source, offer.target, terms)
    return replace(record, notation=chosen.notation, digits=chosen.digits, terms=terms)


@router.get("")
def list_documents(library: Documents) -> list[shapes.Document]:
    """List the uploads, newest first."""
    return [_document(job).model_copy(update={"notes": []}) for job in library.all()]


@router.get("/{id}")
def document(library: Documents, id: str) -> shapes.Document:
    """Report progress. A `stored` document is opened again by this."""
    return _document(library.opened(id))


@router.delete("/{id}", status_code=204)
def delete_document(library: Documents, id: str) -> None:
    """Delete the upload. Its corrections stay."""
    library.remove(id)


@router.get("/{id}/download", response_class=FileResponse)
def download(
    library: Documents,
    id: str,
    format: Literal["source", "pdf"] = "source",
    notation: Annotated[str | None, Query(max_length=50)] = None,
    digits: Annotated[str | None, Query(max_length=50)] = None,
) -> FileResponse:
    """Write the translation with its corrections; several files come as a ZIP.

    With no sandbox, `pdf` gives the source. The header `Tarjam-Notes`, a JSON list, says why.
    """
    editing, record = library.editing(id), library.opened(id).record
    chosen = _notation(notation or record.notation, digits or record.digits, editing.served.target)
    if format == "source":
        with _place(_downloads, "Too many documents are being written."):
            return editing.download(chosen, False).response(then_remove=True)
    with _place(_waiting_pdfs, f"{limits.WAITING_PDFS} PDFs are waiting."), _pdfs:
        return editing.download(chosen, True).response(then_remove=True)


@router.get("/{id}/download/notes")
def download_notes(library: Documents, id: str) -> list[str]:
    """List all the notes on the latest download, of which its header holds only the first."""
    return library.editing(id).download_notes


def _notation(notation: str, digits: str, target: str) -> NotationOptions:
    with speaking_of():
        chosen = NotationOptions(notation.lower(), digits.lower())
    if chosen.changes_anything and not has_notations(target):
        raise Refusal(400, f"Notation and digits are for Arabic, not {target}. Leave them out.")
    return chosen


def has_notations(target: str) -> bool:
    return base_code(target) == "ar"


@contextmanager
def _place(places: threading.Semaphore, cause: str) -> Iterator[None]:
    if not places.acquire(blocking=False):
        raise Refusal(429, f"{cause} Try again.")
    try:
        yield
    finally:
        places.release()


def _document(job: Job) -> shapes.Document:
    shown = shapes.Document(
        id=job.id, status=job.status, progress=job.progress, **asdict(job.record)
    )
    if editing := job.editing:
        editing.units.sync()
        unreviewed = matching(editing.units, "", "unreviewed", "")
        shown.reviewed = len(editing.places) - len(unreviewed)
        shown.first_unreviewed = next(iter(unreviewed), None)
        shown.latex, shown.is_whole = editing.is_latex, editing.is_whole
        shown.learns, shown.takes_formulae = editing.served.learns, not editing.is_catalogue
        shown.chat = chat.settings.model if (chat := editing.served.translator.chat) else None
        shown.notes = editing.notes[:_SHOWN_NOTES]
        if hidden := editing.notes[_SHOWN_NOTES:]:
            shown.notes.append(f"... and {len(hidden):,} more")
    return shown
