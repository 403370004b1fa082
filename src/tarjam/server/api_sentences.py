"""Routes for a document's sentences: finding them, correcting them, and going back."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Annotated

from fastapi import APIRouter, Query

from tarjam.core.errors import TarjamError
from tarjam.segment import Segment, as_written, is_added, without_context
from tarjam.server import finding, limits, shapes, showing
from tarjam.server.api_documents import Documents
from tarjam.server.editing import Editing
from tarjam.server.edits import checked, differences, from_numbered, with_typed_formulae
from tarjam.server.refusal import Refusal
from tarjam.server.served import length
from tarjam.store.post_edits import Change, ConflictError

router = APIRouter(prefix="/documents/{id}", tags=["Sentences"])

_CURRENT_MATCHES = 5  # a search waits for a new term to reach only so many
_NEIGHBOURS = 2  # on each side, for a chat model


@router.get("/sentences")
def sentences(
    library: Documents,
    id: str,
    offset: Annotated[int, Query(ge=0, description="The lowest index to list.")] = 0,
    limit: Annotated[int, Query(ge=1, le=limits.PAGE)] = 50,
    q: Annotated[str, Query(max_length=200, description="Sought in both languages.")] = "",
    only: finding.Filter = "all",
    author: Annotated[str, Query(max_length=200, description="Whose work `replaced` is.")] = "",
    index: Annotated[list[int] | None, Query(max_length=limits.PAGE)] = None,
) -> shapes.Sentences:
    """List the sentences that match, or those named by `index`, as they are at this moment.

    Just after a term has changed, a search's later matches may still have the old word.
    """
    editing = library.editing(id)
    editing.served.settle()
    units = editing.units
    units.sync()
    found = finding.matching(units, q, only, author)
    start = bisect_left(found, offset)
    listed = [at for at in index or found[start : start + limit] if 0 <= at < len(units.all)]
    shown = [units.all[at] for at in listed]
    if q and not index:
        shown = shown[:_CURRENT_MATCHES] + [unit for unit in shown if not unit.machine]
    units.update(shown)
    answer = shapes.Sentences(
        total=len(found),
        pages=[(found[at], found[at : at + limit][-1]) for at in range(0, len(found), limit)],
        counts=finding.counts(units, author),
        sentences=showing.sentences(editing, listed, author),
    )
    library.note_progress(id, answer.counts["reviewed"])
    units.catch_up()
    return answer


@router.put("/sentences/{index}", responses={409: {"description": "Someone saved first."}})
def correct_sentence(library: Documents, id: str, index: int, edit: shapes.Edit) -> shapes.Sentence:
    """Save a sentence's translation as a correction. It is on the disk when answered."""
    editing = library.editing(id)
    source = editing.unit(index).source
    target = () if edit.translation is None else _typed(editing, edit.translation, source)
    try:
        editing.served.correct(Change(source, target, edit.revision, edit.author), editing.region)
    except ConflictError as conflict:
        editing.unit(index)
        (theirs,) = showing.sentences(editing, [index])
        raise Refusal(409, str(conflict), current=theirs.model_dump(mode="json")) from None
    editing.served.settle()
    editing.unit(index)
    return showing.sentences(editing, [index], edit.author)[0]


def _typed(editing: Editing, pieces: Sequence[str | int], source: Segment) -> Segment:
    target = from_numbered(pieces, without_context(source))
    if not editing.is_catalogue:
        target = with_typed_formulae(target, source)
    own = {piece.source for piece in source if not isinstance(piece, str)}
    for mark in filter(is_added, target):
        if fault := editing.formulae.fault(mark, is_repeated=mark.source in own):
            raise Refusal(422, f"The formula {mark.source} {fault}")
    return checked(target, source)


@router.get("/sentences/{index}/history")
def history(library: Documents, id: str, index: int) -> list[shapes.Version]:
    """List all that was saved of a sentence, newest first."""
    editing = library.editing(id)
    source = editing.unit(index).source
    return [showing.version(editing, edit, source) for edit in editing.served.store.history(source)]


@router.get("/sentences/{index}/alternatives")
def alternatives(
    library: Documents,
    id: str,
    index: int,
    count: Annotated[int, Query(ge=1, le=limits.ALTERNATIVES)] = 4,
) -> list[shapes.Alternative]:
    """List the engine's other translations of a sentence, best first."""
    editing = library.editing(id)
    source = (unit := editing.unit(index)).source
    if length(source) > limits.ALTERNATIVE_CHARACTERS:
        return []
    shown = showing.numbered(unit.pieces, source)
    (found,) = editing.served.machine([source], count + 1, editing.region)
    others = [showing.numbered(t.pieces, source) for t in found if t.pieces != unit.pieces]
    return [
        shapes.Alternative(
            translation=other,
            differences=[shapes.Run(change=c, pieces=p) for c, p in differences(shown, other)],
        )
        for other in others[:count]
    ]


@router.get("/sentences/{index}/similar")
def similar(library: Documents, id: str, index: int) -> list[shapes.Match]:
    """List reviewed sentences that are nearly this one, such as its earlier version."""
    editing = library.editing(id)
    source = editing.unit(index).source
    return [
        shapes.Match(
            source=as_written(edit.source),
            percent=percent,
            translation=showing.pieces(editing, translation, source),
        )
        for edit, percent, translation in finding.similar(editing.units, source)
    ]


@router.post("/sentences/{index}/ask")
def ask(library: Documents, id: str, index: int) -> shapes.Answer:
    """Ask the server's chat model for a translation. Nothing is saved."""
    editing = library.editing(id)
    source = without_context(editing.unit(index).source)
    try:
        answer = editing.served.ask(source, editing.neighbours(index, _NEIGHBOURS), editing.region)
    except TarjamError as error:
        raise Refusal(502, str(error)) from None
    return shapes.Answer(translation=showing.numbered(answer, source))


@router.post("/replace")
def replace(library: Documents, id: str, asked: shapes.Replacement) -> shapes.Changed:
    """Replace text in the translations. A sentence that was not reviewed stays so."""
    editing = library.editing(id)
    editing.served.settle()
    units, changes = editing.units, dict[int, Change]()
    units.update(units.all)
    for index in finding.matching(units, asked.find, asked.only, asked.author):
        unit = units.all[index]
        target = finding.with_replacement(unit.pieces, asked.find, asked.replacement)
        if target != unit.pieces:
            seen, target = unit.edit.revision if unit.edit else 0, checked(target, unit.source)
            change = Change(unit.source, target, seen, asked.author, not unit.is_reviewed)
            changes.setdefault(unit.first, change)
    return _saved(editing, list(changes.values()), asked.trial)


@router.post("/revert")
def revert(library: Documents, id: str, asked: shapes.Reversal) -> shapes.Changed:
    """Put back what some revisions replaced, unless a sentence has been saved again since."""
    editing, revisions, changes = library.editing(id), set(asked.revisions), []
    editing.units.sync()
    for edit in editing.units.edits.copy().values():
        if edit.revision in revisions:
            before = editing.served.store.history(edit.source)[1:2]
            target = before[0].target_for(edit.source) if before else ()
            is_draft = bool(before) and before[0].is_draft
            changes.append(Change(edit.source, target, edit.revision, asked.author, is_draft))
    return _saved(editing, changes)


def _saved(editing: Editing, changes: list[Change], is_trial: bool = False) -> shapes.Changed:
    try:
        saved = [] if is_trial else editing.served.store.save_all(changes)
    except ConflictError:
        raise Refusal(409, "Someone saved meanwhile, so nothing was changed. Try again.") from None
    return shapes.Changed(sentences=len(changes), revisions=[edit.revision for edit in saved])
