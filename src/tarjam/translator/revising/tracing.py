"""Finding a document's sentences in the files that are rendered from it."""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from tarjam.documents.document import Rendering
from tarjam.languages.sentences import with_margins
from tarjam.segment import Piece, Segment
from tarjam.store.memory import Cut, units
from tarjam.translator.revising.chunks import END, START, Chunk, bounded, chunks_of, numbered
from tarjam.translator.revising.sentences import Signature


class Traced(NamedTuple):
    chunks: dict[str, list[Chunk]]  # of the files that have prose, by the rendering's names
    pairs: dict[Signature, tuple[Segment, Segment]]  # each sentence, and its translation


def trace(
    plain: Rendering,
    render: Callable[[Sequence[Segment]], Rendering],
    segments: Sequence[Segment],
    cuts: Mapping[Segment, Cut],
    translations: Sequence[Segment],
) -> Traced:
    """A translation that does not have START and END around each sentence counts as one."""
    if not (syntax := plain.syntax):
        return Traced({}, {})
    marked, pairs = list[Segment](), list[tuple[Segment, Segment]]()
    for segment, translation in zip(segments, translations, strict=True):
        if not (theirs := _sentences(translation)):
            theirs = _sentences(translation := bounded([with_margins(translation)]))
        ours = units(cuts[segment])
        ours = ours if len(ours) == len(theirs) else [segment] * len(theirs)
        pairs += zip(ours, theirs, strict=True)
        marked.append(translation)
    signatures = [Signature.of(*pair, syntax) for pair in pairs]
    traced, chunks = render(numbered(marked)).files, {}
    for name, content in plain.files.items():
        other = traced.get(name)
        if isinstance(content, bytes) and isinstance(other, bytes):
            is_like_main = PurePosixPath(name).suffix == PurePosixPath(plain.main).suffix
            if is_like_main or START.encode() in other:
                text = with_plain_ends(content.decode(syntax.encoding, "replace"))
                chunks[name] = chunks_of(
                    text, with_plain_ends(other.decode(errors="replace")), signatures
                )
    return Traced(chunks, dict(zip(signatures, pairs, strict=True)))


def with_plain_ends(text: str) -> str:
    return re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))


def _sentences(translation: Segment) -> list[Segment]:
    found: list[list[Piece]] = []
    is_open = False
    for piece in translation:
        for part in re.split(f"([{START}{END}])", piece) if isinstance(piece, str) else [piece]:
            if part in (START, END):
                is_open = part == START
                found += [[]] * is_open
            elif part and is_open:
                found[-1].append(part)
    return list(map(tuple, found))
