"""Routes for document jobs: upload, progress, sentences, edits and downloads."""

import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Form, Query, Request, UploadFile
from starlette.responses import FileResponse

from tarjam.languages.table import base_code
from tarjam.notation.options import NotationOptions
from tarjam.segment import Translation, by_place, marks
from tarjam.server import limits, shapes
from tarjam.server.downloads import speaking_of, upload_name
from tarjam.server.editing import Current, Editing
from tarjam.server.edits import checked, differences, from_numbered
from tarjam.server.library import Job, Library, Record
from tarjam.server.refusal import Refusal
from tarjam.server.served import length
from tarjam.store.post_edits import ConflictError

router = APIRouter(prefix="/documents", tags=["Documents"])

_downloads, _pdfs = threading.Semaphore(limits.DOWNLOADS), threading.Semaphore(limits.PDFS)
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
    notation: Annotated[str, Form(max_length=50)] = "mixed",
    digits: Annotated[str, Form(max_length=50)] = "western",
) -> shapes.Document:
    """Start translating a document. Ask for it by its id until its status is `done`."""
    offer = request.app.state.systems.choose(system)
    chosen = _notation(notation, digits, offer.target)
    name = upload_name(file.filename)
    record = Record(name, offer.name, chosen.notation, chosen.digits, time.time())
    return _document(library.add(file.file, record))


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


@router.get("/{id}/sentences")
def sentences(
    library: Documents,
    id: str,
    offset: Annotated[int, Query(ge=0)] = 0,
    limit: Annotated[int, Query(ge=1, le=limits.PAGE)] = 50,
) -> shapes.Sentences:
    """List sentences with their translations of this moment."""
    editing = library.editing(id)
    indices = range(len(editing.sentences))[offset : offset + limit]
    found = editing.current([editing.sentences[index].source for index in indices])
    return shapes.Sentences(
        total=len(editing.sentences),
        sentences=[_sentence(editing, *pair) for pair in zip(indices, found, strict=True)],
    )


@router.put("/{id}/sentences/{index}", responses={409: {"description": "Someone saved first."}})
def correct_sentence(library: Documents, id: str, index: int, edit: shapes.Edit) -> shapes.Sentence:
    """Save a sentence's translation as a correction. It is on the disk when answered."""
    editing = library.editing(id)
    source = editing.sentence(index).source
    typed = edit.translation
    target = () if typed is None else checked(from_numbered(typed, source), source)
    try:
        saved = editing.served.correct(source, target, edit.revision)
    except ConflictError as conflict:
        theirs = _sentence(editing, index, *editing.current([source]))
        raise Refusal(409, str(conflict), current=theirs.model_dump(mode="json")) from None
    if not target:
        return _sentence(editing, index, *editing.current([source]))
    return _sentence(editing, index, Current(Translation(target), True, saved.revision))


@router.get("/{id}/sentences/{index}/alternatives")
def alternatives(
    library: Documents,
    id: str,
    index: int,
    count: Annotated[int, Query(ge=1, le=limits.ALTERNATIVES)] = 4,
) -> list[shapes.Alternative]:
    """List the engine's other translations of a sentence, best first."""
    editing = library.editing(id)
    source = editing.sentence(index).source
    if length(source) > limits.ALTERNATIVE_CHARACTERS:
        return []
    shown = by_place(editing.current([source])[0].translation.pieces, source)
    (found,) = editing.served.machine([source], count + 1)
    others = [pieces for t in found if (pieces := by_place(t.pieces, source)) != shown]
    return [
        shapes.Alternative(
            translation=other,
            differences=[shapes.Run(change=c, pieces=p) for c, p in differences(shown, other)],
        )
        for other in others[:count]
    ]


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
    with ExitStack() as held:
        held.enter_context(_place(_downloads, "Too many documents are being written."))
        if format == "pdf":
            held.enter_context(_place(_pdfs, "Another PDF is being made."))
        return editing.download(chosen, format == "pdf").response(then_remove=True)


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
        id=job.id, status=job.status, progress=job.progress, error=job.error, **asdict(job.record)
    )
    if editing := job.editing:
        shown.sentences, shown.latex = len(editing.sentences), editing.is_latex
        shown.learns = editing.served.learns
        shown.notes = list(map(str, editing.document.notes[:_SHOWN_NOTES]))
    return shown


def _sentence(editing: Editing, index: int, current: Current) -> shapes.Sentence:
    source, passage = editing.sentences[index]
    return shapes.Sentence(
        index=index,
        file=passage.file,
        line=passage.line,
        source=by_place(source, source),
        marks=[
            shapes.Mark(kind=mark.kind, source=mark.source, mathml=editing.formulae.mathml(mark))
            for mark in marks(source)
        ],
        translation=by_place(current.translation.pieces, source),
        unknown=list(dict.fromkeys(current.translation.unknown)),
        doubts=[shapes.Doubt(**doubt._asdict()) for doubt in current.translation.doubts],
        corrected=current.is_corrected,
        revision=current.revision,
    )
