"""Giving a translation that is stored as text the marks of the sentence that asks for it."""

import re
import unicodedata
from collections import Counter, defaultdict

from tarjam.segment import Kind, Mark, Piece, Segment, as_written, keeps_marks, marks, partners
from tarjam.tex import markup
from tarjam.tex.inline import read_line


def sentence_key(sentence: Segment) -> str:
    """Sentences are the same if they differ only in white space and Unicode composition."""
    return unicodedata.normalize("NFC", " ".join(as_written(sentence).split()))


def fitted(source: Segment, translation: str) -> Segment | None:
    """Return a written translation with its source's marks, unless it has lost or gained one."""
    return (
        with_marks_of(source, read_line(translation))
        or with_marks_of(source, markup.mark_up((translation,)))
        or (
            None
            if any(map(markup.holds_arguments, marks(source)))
            else by_spelling(source, translation)
        )
    )


def with_marks_of(source: Segment, translation: Segment) -> Segment | None:
    """Put the source's own marks into a translation, unless it has lost or gained one."""
    ours: dict[tuple[str, Kind], list[Mark]] = defaultdict(list)
    for name, mark in zip(markup.identities(marks(source)), marks(source), strict=True):
        ours[name, mark.kind].append(mark)
    names = iter(markup.identities(marks(translation)))
    pieces = []
    for piece in translation:
        if isinstance(piece, Mark):
            if not (waiting := ours.get((next(names), piece.kind))):
                return None
            piece = waiting.pop(0)
        pieces.append(piece)
    return tuple(pieces) if keeps_marks(source, tuple(pieces)) else None


def by_spelling(source: Segment, translation: str) -> Segment | None:
    """Find marks that only their own document can read, such as its macros, as they are spelt."""
    waiting: dict[str, list[Mark]] = defaultdict(list)
    for mark in marks(source):
        if mark.kind is not Kind.CLOSE:
            waiting[_spelling(mark)].append(mark)
    closing, opened = partners(source), list[Mark]()
    pieces: list[Piece] = []
    position = 0
    while names := [name for name, left in waiting.items() if left] + [
        _spelling(mark) for mark in opened[-1:]
    ]:
        found = ((re.compile(name).search(translation, position), name) for name in names)
        hits = [(match.start(), -match.end(), name) for match, name in found if match]
        if not hits:
            return None
        start, end, name = min(hits)
        closes = opened and name == _spelling(opened[-1])
        mark = opened.pop() if closes else waiting[name].pop(0)
        opened += [closing[mark]] if mark in closing else []
        pieces += translation[position:start], mark
        position = -end
    result = tuple(filter(None, [*pieces, translation[position:]]))
    is_whole = keeps_marks(source, result) and _unread(result) <= _unread(source)
    return result if is_whole else None


def _spelling(mark: Mark) -> str:
    words = r"\s+".join(map(re.escape, mark.source.split()))
    if not words:
        return r"\s" if mark.source else ""
    before, after = (r"\s?" * edge.isspace() for edge in (mark.source[0], mark.source[-1]))
    return before + words + after


def _unread(segment: Segment) -> Counter[str]:
    """Count what looks like a formula or a placeholder in the words themselves."""
    words = (piece for piece in segment if isinstance(piece, str))
    return Counter(mark.source for text in words for mark in marks(read_line(text)))
