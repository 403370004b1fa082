"""A translated file as a row of chunks: its sentences, and the lines of markup between them.

No format says where it writes a sentence. It is rendered once more with private-use characters
around each, which show the places.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tarjam.languages.detokeniser import merged
from tarjam.segment import Segment
from tarjam.translator.revising.diffs import carried_over
from tarjam.translator.revising.sentences import Signature

START, END = "\U000f0010", "\U000f0011"  # of a sentence, in a translation's pieces
_DIGIT, _BASE = 0xF1000, 0x1000  # a sentence's number follows its START, in two such digits
_TRACER = re.compile(f"{START}([\U000f1000-\U000f1fff]{{2}})|{END}")
_LINE = re.compile(r"[^\n]*\n|[^\n]+")


class Chunk(NamedTuple):
    text: str
    signature: Signature | None = None  # of a sentence
    parts: tuple["Chunk", ...] = ()  # if it holds other sentences, as in a footnote

    @property
    def key(self) -> str:
        return f"\0{self.signature.source}" if self.signature else self.text


def lines_of(text: str) -> list[str]:
    return _LINE.findall(text)


def markup(text: str) -> list[Chunk]:
    return list(map(Chunk, lines_of(text)))


def text_of(chunks: Sequence[Chunk]) -> str:
    return "".join(chunk.text for chunk in chunks)


def sentences_in(chunks: Sequence[Chunk]) -> Iterator[tuple[Signature, Chunk]]:
    for chunk in chunks:
        if chunk.signature:
            yield chunk.signature, chunk
            yield from sentences_in(chunk.parts)


def bounded(cut: Sequence[tuple[Segment, Segment, Segment]]) -> Segment:
    """Join sentences that are between their margins, each between START and END."""
    sentences = (
        (*left, *((START, *unit, END) if unit else ()), *right) for left, unit, right in cut
    )
    return merged([piece for sentence in sentences for piece in sentence])


def unbounded(translation: Segment) -> Segment:
    pieces = (
        p.replace(START, "").replace(END, "") if isinstance(p, str) else p for p in translation
    )
    return merged(list(pieces))


def numbered(translations: Sequence[Segment]) -> list[Segment]:
    """Give each START its number, counting through the whole document."""
    count = 0

    def start(_: re.Match[str]) -> str:
        nonlocal count
        high, low = divmod(count, _BASE)
        count += 1
        return START + chr(_DIGIT + high) + chr(_DIGIT + low)

    return [
        tuple(re.sub(START, start, piece) if isinstance(piece, str) else piece for piece in pieces)
        for pieces in translations
    ]


def chunks_of(text: str, traced: str, signatures: Sequence[Signature]) -> list[Chunk]:
    """Cut `text` where `traced` shows. They differ a little, as tracers change what is escaped."""
    moved = carried_over(_TRACER.sub("", traced), text)
    levels: list[tuple[int, Signature | None, list[Chunk]]] = [(0, None, [])]
    done = removed = 0
    for tracer in _TRACER.finditer(traced):
        # What the plain text alone has at a sentence's edge protects that sentence.
        place = max(done, moved(tracer.start() - removed, not tracer[1]))
        removed += len(tracer[0])
        if tracer[1]:
            high, low = (ord(digit) - _DIGIT for digit in tracer[1])
            levels[-1][2].extend(markup(text[done:place]))
            levels.append((place, signatures[(high * _BASE + low) % len(signatures)], []))
            done = place
        elif len(levels) > 1:
            start, signature, parts = levels.pop()
            parts += markup(text[done:place]) if parts else []
            levels[-1][2].append(Chunk(text[start:place], signature, tuple(parts)))
            done = place
    # A sentence whose end was not written counts as markup.
    return levels[0][2] + markup(text[levels[1][0] if len(levels) > 1 else done :])
