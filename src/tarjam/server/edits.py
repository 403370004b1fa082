"""Checking a typed translation, and marking how two translations differ."""

import difflib
import re
import textwrap
import unicodedata
from collections import defaultdict, deque
from collections.abc import Sequence
from typing import Literal

from tarjam.languages.detokeniser import merged
from tarjam.segment import (
    ADDED,
    Kind,
    Mark,
    Piece,
    Segment,
    from_places,
    mark_faults,
    marks,
    partners,
)
from tarjam.server import limits
from tarjam.server.refusal import Refusal
from tarjam.tex.inline import read_marks

# Text, and each mark as its place among the marks of the source.
Numbered = Sequence[str | int]
Change = Literal["same", "new", "gone"]

_NAMES = {
    Kind.TERM: "the formula",
    Kind.STATEMENT: "the formula",
    Kind.DISPLAY: "the displayed formula",
    Kind.REFERENCE: "the reference",
    Kind.OPEN: "the opening mark",
    Kind.CLOSE: "the closing mark",
}
_INLINE = (Kind.TERM, Kind.STATEMENT)
_BLANKS = re.compile("[ \t\r\n\x0b\x0c\x85\u2028\u2029]+")
_CONTROL = re.compile("[\x00-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
_WORD_OR_GAP = re.compile(r"\s+|[.,;:!?،؛؟()]|[^\s.,;:!?،؛؟()]+")


def from_numbered(pieces: Numbered, source: Segment) -> Segment:
    own = marks(source)
    for piece in pieces:
        if isinstance(piece, int) and not 0 <= piece < len(own):
            raise Refusal(422, f"The source has no placeholder {piece}. They count from 0.")
    return from_places(pieces, source)


def with_typed_formulae(target: Segment, source: Segment) -> Segment:
    """Read each `$...$` as a formula: the source's own if that is missing, and else a new one."""
    missing, seen, pieces = (
        [m for m in marks(source) if m not in target],
        set[Mark](),
        list[Piece](),
    )
    as_text = [piece for piece in source if isinstance(piece, str) and "$" in piece]
    for piece in merged(target):
        if isinstance(piece, Mark):
            is_again = piece in seen and piece.kind in _INLINE
            pieces.append(piece._replace(number=ADDED) if is_again else piece)
            seen.add(piece)
            continue
        for part in read_marks(piece):
            if isinstance(part, str):
                pieces.append(part)
            elif own := [mark for mark in missing if _is_typed_as(mark, part)]:
                pieces.append(missing.pop(missing.index(own[0])))
            elif any(part.source in text for text in as_text):
                pieces.append(part.source)
            elif part.kind in _INLINE and part.source.startswith(("$", "\\(")):
                pieces.append(part._replace(number=ADDED))
            elif part.kind in (Kind.DISPLAY, Kind.REFERENCE):
                raise Refusal(422, f"The source lacks {_named(part)}. Only $...$ can be added.")
            else:
                pieces.append(part.source)
    return tuple(pieces)


def _is_typed_as(mark: Mark, typed: Mark) -> bool:
    return typed.kind not in (Kind.OPEN, Kind.CLOSE) and _spelling(mark) == _spelling(typed)


def _spelling(mark: Mark) -> str:
    return "".join(mark.source.split())


def with_marks_of(source: Segment, target: Segment) -> Segment:
    """Give a target that was read on its own the marks of the source that are written alike."""
    waiting: dict[str, deque[Mark]] = defaultdict(deque)
    for mark in marks(source):
        waiting[_spelling(mark)].append(mark)
    closing, opened = partners(source), list[Mark]()
    pieces: list[Piece] = []
    for piece in target:
        if isinstance(piece, Mark) and piece.kind is Kind.CLOSE:
            # Closing marks can look alike, so each is known by its opening mark.
            if opened[-1] not in closing:
                raise Refusal(422, f"The source lacks {_named(piece)}. Remove it.")
            piece = closing[opened.pop()]
        elif isinstance(piece, Mark):
            alike = waiting[_spelling(piece)]
            if not alike:
                raise Refusal(422, f"The source lacks {_named(piece)}. Remove it.")
            opens = piece.kind is Kind.OPEN
            piece = alike.popleft() if len(alike) > 1 else alike[0]
            opened += [piece] * opens
        pieces.append(piece)
    return tuple(pieces)


def checked(target: Segment, source: Segment) -> Segment:
    """Return a typed translation tidied, or refuse it with the reason."""
    pieces = [_tidy(piece) if isinstance(piece, str) else piece for piece in merged(target)]
    if pieces and isinstance(pieces[0], str):
        pieces[0] = pieces[0].lstrip()
    if pieces and isinstance(pieces[-1], str):
        pieces[-1] = pieces[-1].rstrip()
    target = merged(pieces)
    if not target:
        raise Refusal(422, "The translation is empty. Type one, or withdraw the correction.")
    if sum(len(piece) for piece in target if isinstance(piece, str)) > limits.CORRECTION_CHARACTERS:
        raise Refusal(413, f"A correction may have {limits.CORRECTION_CHARACTERS:,} characters.")
    lost, repeated, broken = mark_faults(source, target)
    if lost:
        names = " and ".join(map(_named, lost[:3])) + " and more" * (len(lost) > 3)
        cure = "Put them back." if len(lost) > 1 else "Put it back."
        raise Refusal(422, f"The translation has lost {names}. {cure}")
    if repeated:
        raise Refusal(422, f"The translation repeats {_named(repeated[0])}. Keep one.")
    if broken:
        raise Refusal(
            422,
            f"The span that starts with {broken[0].source} must end after it starts, and not "
            "cross another span. Move its closing mark.",
        )
    return target


def _tidy(text: str) -> str:
    text = _BLANKS.sub(" ", text)
    if control := _CONTROL.search(text):
        raise Refusal(422, f"U+{ord(control[0]):04X} is not a character of text. Remove it.")
    return unicodedata.normalize("NFC", text)


def _named(mark: Mark) -> str:
    source = " ".join(mark.source.split()) or repr(mark.source)
    short = textwrap.wrap(source, 50)
    return f"{_NAMES.get(mark.kind, 'the placeholder')} {short[0]}{'…' * (len(short) > 1)}"


def differences(shown: Numbered, other: Numbered) -> list[tuple[Change, list[str | int]]]:
    """Return `other` in runs that are "same" or "new", with the "gone" runs of `shown`."""
    old, new = _words(shown), _words(other)
    matcher = difflib.SequenceMatcher(lambda word: word == " ", old, new)
    runs: list[tuple[Change, list[str | int]]] = []
    for change, old_start, old_end, start, end in matcher.get_opcodes():
        if change == "delete":
            runs.append(("gone", old[old_start:old_end]))
        else:
            runs.append(("same" if change == "equal" else "new", new[start:end]))
    return runs


def _words(pieces: Numbered) -> list[str | int]:
    return [w for p in pieces for w in (_WORD_OR_GAP.findall(p) if isinstance(p, str) else [p])]
