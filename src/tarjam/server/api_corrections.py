"""Routes for corrections as plain text, apart from any document."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from tarjam.documents.catalogues.message import Message
from tarjam.languages import accelerators
from tarjam.languages.table import language
from tarjam.segment import Segment, as_written
from tarjam.server import limits, shapes
from tarjam.server.edits import checked, with_marks_of
from tarjam.server.refusal import Refusal
from tarjam.server.served import Served
from tarjam.server.tmx import as_tmx
from tarjam.store.memory import in_sentences, units
from tarjam.store.post_edits import Change, ConflictError, PostEdit
from tarjam.tex.inline import read_line
from tarjam.tex.light_markup import with_light_markup

router = APIRouter(tags=["Corrections"])
_TMX = "application/x-tmx+xml"


@router.post("/corrections", responses={409: {"description": "Someone else saved first."}})
def save_correction(request: Request, new: shapes.NewCorrection) -> shapes.Correction:
    """Save, replace or withdraw the correction of a sentence. It is on the disk when answered."""
    served = request.app.state.systems.served(new.system)
    return _shown(save_text(served, new.source, new.translation, new.revision, new.author))


@router.get("/corrections")
def list_corrections(
    request: Request,
    system: str | None = None,
    after: Annotated[int, Query(ge=0, lt=2**63, description="Only later revisions.")] = 0,
) -> list[shapes.Correction]:
    """List each corrected sentence with its last revision, oldest first."""
    return list(map(_shown, request.app.state.systems.served(system).store.since(after)))


@router.get("/corrections.tmx", response_class=Response, responses={200: {"content": {_TMX: {}}}})
def export_corrections(request: Request, system: str | None = None) -> Response:
    """Export the corrections that are in force."""
    served = request.app.state.systems.served(system)
    return Response(
        as_tmx(served.store.in_force(), served.source, served.target),
        media_type=_TMX,
        headers={"Content-Disposition": 'attachment; filename="corrections.tmx"'},
    )


def save_text(
    served: Served, source: str, translation: str | None, seen: int, author: str = ""
) -> PostEdit:
    if max(len(source), len(translation or "")) > limits.CORRECTION_CHARACTERS:
        raise Refusal(413, f"A correction may have {limits.CORRECTION_CHARACTERS:,} characters.")
    message, source_language = Message.of_prose(source), language(served.source)  # as /translate
    sentences = [u for part in message.segments for u in units(in_sentences(part, source_language))]
    if len(sentences) != 1:
        raise Refusal(422, "The source must be one sentence on one line. Send each on its own.")
    target: Segment = ()
    if translation is not None:
        typed = with_light_markup(read_line(accelerators.unmarked(translation, message.marker)))
        target = checked(with_marks_of(sentences[0], typed), sentences[0])
    try:
        return served.correct(Change(sentences[0], target, seen, author))
    except ConflictError as conflict:
        current = conflict.current and _shown(conflict.current).model_dump(mode="json")
        raise Refusal(409, str(conflict), current=current) from None


def _shown(edit: PostEdit) -> shapes.Correction:
    return shapes.Correction(
        source=as_written(edit.source),
        translation=as_written(edit.target) or None,
        revision=edit.revision,
        author=edit.author,
        saved=edit.saved,
    )
