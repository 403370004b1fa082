"""Sentences as the API gives them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict

from tarjam.segment import (
    Context,
    Mark,
    Segment,
    by_place,
    context_of,
    is_added,
    marks,
    with_added_as_text,
    without_context,
)
from tarjam.server import shapes
from tarjam.server.editing import Editing
from tarjam.store.post_edits import PostEdit
from tarjam.store.saved_terms import SavedTerm
from tarjam.tex.fitting import sentence_key


def sentences(editing: Editing, indices: Sequence[int], author: str = "") -> list[shapes.Sentence]:
    taught = defaultdict(list)
    for term in editing.served.terms.all:
        taught[term.sentence].append(term)
    keys = (sentence_key(editing.units.all[index].source) for index in indices)
    return [
        _sentence(editing, at, taught[key], author) for at, key in zip(indices, keys, strict=True)
    ]


def _sentence(
    editing: Editing, index: int, taught: list[SavedTerm], author: str
) -> shapes.Sentence:
    unit, (passage, number) = editing.units.all[index], editing.places[index]
    source, translation, edit = unit.source, unit.translation, unit.edit
    about = getattr(editing.document, "about", None)
    history = editing.served.store.history(source) if unit.was_replaced(author) else []
    own = [earlier for earlier in history if earlier.author == author and earlier.target]
    return shapes.Sentence(
        index=index,
        first=unit.first,
        file=passage.file,
        line=passage.line,
        about=about and shapes.About.model_validate(about(number), from_attributes=True),
        source=numbered(without_context(source), source),
        marks=[_mark(editing, mark) for mark in marks(without_context(source))],
        optional=(context_of(source) or Context()).optional,
        translation=pieces(editing, translation.pieces, source),
        origin=translation.origin.name.lower(),
        unknown=list(dict.fromkeys(translation.unknown)),
        doubts=[shapes.Doubt(**doubt._asdict()) for doubt in translation.doubts],
        corrected=unit.is_corrected,
        reviewed=unit.is_reviewed,
        revision=edit.revision if edit else 0,
        author=edit.author if edit else "",
        saved=edit.saved if edit else None,
        replaced=version(editing, own[0], source) if own else None,
        taught=[shapes.Term(**asdict(term)) for term in taught],
    )


def version(editing: Editing, edit: PostEdit, source: Segment) -> shapes.Version:
    translation = pieces(editing, edit.target_for(source), source) or None
    return shapes.Version(
        translation=translation, revision=edit.revision, author=edit.author, saved=edit.saved
    )


def numbered(translation: Segment, source: Segment) -> list[str | int]:
    """Return a translation as it would be typed."""
    return [p for p in by_place(with_added_as_text(translation), source) if not isinstance(p, list)]


def pieces(
    editing: Editing, translation: Segment, source: Segment
) -> list[int | str | shapes.Mark]:
    return [
        _mark(editing, piece) if is_added(piece) else typed
        for piece, typed in zip(translation, numbered(translation, source), strict=True)
    ]


def _mark(editing: Editing, mark: Mark) -> shapes.Mark:
    printed = editing.printed
    return shapes.Mark(
        kind=mark.kind,
        source=mark.source,
        mathml=editing.formulae.mathml(mark),
        printed=printed.mathml(mark),
        image=printed.picture(mark),
    )
