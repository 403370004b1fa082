"""Reading an edited sentence back from its file, to keep it as a correction."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress

from tarjam.documents.syntax import Syntax
from tarjam.segment import Segment, as_written
from tarjam.store.post_edits import ConflictError, PostEdits
from tarjam.tex.fitting import fitted
from tarjam.translator.revising.chunks import Chunk
from tarjam.translator.revising.diffs import with_both
from tarjam.translator.revising.sentences import Signature, with_values_of

_ESCAPE, _CODE = re.compile(r"\\([%&#_$])"), re.compile(r"[\\%{}]")
_DIRECTION_MARKS = re.compile("[\u200e\u200f]")


def keep_as_corrections(
    edits: Iterable[tuple[Chunk, str]],
    pairs: Mapping[Signature, tuple[Segment, Segment]],
    syntax: Syntax,
    store: PostEdits,
) -> str:
    """Return what to tell the user."""
    kept = left = 0
    for chunk, text in edits:
        assert chunk.signature
        source, translation = pairs[chunk.signature]
        was, now = (_DIRECTION_MARKS.sub("", syntax.as_typed(t)) for t in (chunk.text, text))
        if was.split() == now.split() or not now.strip():
            continue
        if not (target := _read_back(source, as_written(translation), was, now, syntax)):
            left += 1
            continue
        with suppress(ConflictError):  # someone has corrected it at this very moment
            current = store.find(source)
            store.save(source, target, current.revision if current else 0)
            kept += 1
    others = f"; {left:,} not, as their formulae or markup are not the source's" * bool(left)
    return f"Edited sentences kept as corrections: {kept:,}{others}"


def _read_back(source: Segment, plain: str, was: str, now: str, syntax: Syntax) -> Segment | None:
    """The file has `was` for `plain`, in its notation and with its escapes, and `now` for that."""
    readings = with_values_of(plain, was, now, syntax), with_both(was, now, plain)
    lines = (re.sub(r"[ \t\n]+", " ", text).strip() for text in readings if text)
    target = next(filter(None, (fitted(source, line) for line in lines)), None)
    if not (target and syntax.has_groups):
        return target
    # In TeX, what is left of the words must be plain text once its escapes are undone.
    if any(isinstance(piece, str) and _CODE.search(_ESCAPE.sub("", piece)) for piece in target):
        return None
    return tuple(
        _ESCAPE.sub(r"\1", p).replace("~", "\u00a0") if isinstance(p, str) else p for p in target
    )
