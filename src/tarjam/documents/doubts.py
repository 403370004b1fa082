"""Showing doubts in a document, at the sentences that they are about."""

from collections.abc import Sequence

from tarjam.segment import Concern, Doubt, Piece, Segment, as_written

SIGNS = {Concern.MEANING: "[!]", Concern.GARBLED: "[?]"}


def comment(doubt: Doubt) -> str:
    """Return one line, for after a format's comment sign."""
    return " ".join(f"tarjam {SIGNS[doubt.kind]} {doubt.reason}".split())


def signed(translation: Segment, doubts: Sequence[Doubt]) -> Segment:
    """Put a sign before each doubtful sentence, for text that has no colours."""
    return surrounded(translation, doubts, [(f"{SIGNS[doubt.kind]} ", "") for doubt in doubts])


def surrounded(
    translation: Segment, doubts: Sequence[Doubt], edges: Sequence[tuple[str, str]]
) -> Segment:
    """Put two strings around each doubt's sentence, or around it all if that is not found."""
    text, done = as_written(translation), 0
    insertions: list[tuple[int, str]] = []
    for doubt, (before, after) in zip(doubts, edges, strict=True):
        if (start := text.find(doubt.translation, done)) < 0:
            insertions = [(0, before), *insertions, (len(text), after)]
        else:
            done = start + len(doubt.translation)
            insertions += (start, before), (done, after)
    insertions.sort(key=lambda insertion: insertion[0])
    pieces: list[Piece] = []
    offset = 0
    for piece in translation:
        end, cut = offset + len(as_written((piece,))), 0
        while insertions and insertions[0][0] < (end if isinstance(piece, str) else offset + 1):
            at, new = insertions.pop(0)
            at = max(at - offset, 0)
            pieces += [piece[cut:at], new] if isinstance(piece, str) else [new]
            cut = at
        pieces.append(piece[cut:] if isinstance(piece, str) else piece)
        offset = end
    return _joined([*pieces, *(new for _, new in insertions)])


def _joined(pieces: list[Piece]) -> Segment:
    joined: list[Piece] = []
    for piece in filter(None, pieces):
        if isinstance(piece, str) and joined and isinstance(joined[-1], str):
            joined[-1] += piece
        else:
            joined.append(piece)
    return tuple(joined)
