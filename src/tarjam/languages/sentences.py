"""Cutting a paragraph into sentences, with NLTK's Punkt."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import Any

from tarjam.languages.table import Language
from tarjam.segment import Kind, Mark, Piece, Segment
from tarjam.tex.markup import is_break

_POSSIBLE_END = re.compile(r"""[.?!؟]["')\]”»]*\s+\S""")
_ENDS_WITH_STOP = re.compile(r"\.[\s}]*(?:\\label\{[^}]*\}\s*)?(?:\\\]|\$\$|\\end\{[^}]*\})\s*$")
_WORD = "Xxx"
_LONGEST = 3000  # characters
_CLAUSE = re.compile(rf"(?s).{{500,{_LONGEST}}}[,;،]\s+|.{{500,{_LONGEST}}}\s+|\S+\s+")


def split_sentences(segment: Segment, language: Language) -> list[Segment]:
    """Return sentences that add up to the segment. None ends inside a span."""
    return [sentence for block in _blocks(segment) for sentence in _sentences(block, language)]


def _blocks(segment: Segment) -> Iterator[Segment]:
    """Cut after markup such as <br> or </p>."""
    start = depth = 0
    for place, piece in enumerate(segment, 1):
        if isinstance(piece, Mark):
            depth += (piece.kind is Kind.OPEN) - (piece.kind is Kind.CLOSE)
            if not depth and place < len(segment) and is_break(piece):
                yield segment[start:place]
                start = place
    yield segment[start:]


def _starts(text: str, language: Language) -> list[int]:
    starts = []
    if _POSSIBLE_END.search(text):
        _, *spans = _punkt(language).span_tokenize(text.replace("؟", "?"))
        starts = [start for start, _ in spans if not text[start].islower()]
    # Text with no full stops is cut too, so that memory does not grow with it.
    for start, end in pairwise([0, *starts, len(text)]):
        while end - start > _LONGEST and (clause := _CLAUSE.match(text, start, end - 1)):
            starts.append(start := clause.end())
    return sorted(starts)


def _sentences(segment: Segment, language: Language) -> list[Segment]:
    shown = [_shown(piece) for piece in segment]
    text = "".join(shown)
    starts = _starts(text, language)
    if not starts:
        return [segment]
    sentences: list[list[Piece]] = [[]]
    offset, depth, done = 0, 0, 0
    for piece, look in zip(segment, shown, strict=True):
        # An opening mark goes with the sentence that it opens, and a silent one stays behind.
        begins = bool(look) or (isinstance(piece, Mark) and piece.kind is Kind.OPEN)
        upto = bisect_right(starts, offset + max(len(look) - 1, 0)) if begins else done
        cuts = [start - offset for start in starts[done:upto]] if depth == 0 else []
        if isinstance(piece, str):
            for index, (start, end) in enumerate(zip([0, *cuts], [*cuts, len(piece)], strict=True)):
                sentences += [[]] * (index > 0)
                sentences[-1] += [piece[start:end]] * (start < end)
        else:
            sentences += [[]] * bool(cuts)
            sentences[-1].append(piece)
            depth += (piece.kind is Kind.OPEN) - (piece.kind is Kind.CLOSE)
        offset, done = offset + len(look), max(done, upto)
    return [tuple(sentence) for sentence in sentences if sentence]


def with_margins(sentence: Segment) -> tuple[Segment, Segment, Segment]:
    """Return what comes before a sentence's words, the words, and what comes after."""
    if not any(isinstance(piece, str) and any(map(str.isalpha, piece)) for piece in sentence):
        return sentence, (), ()
    spoken = [
        at
        for at, piece in enumerate(sentence)
        if (piece.strip() if isinstance(piece, str) else piece.kind is not Kind.SILENT)
    ]
    left, core = sentence[: spoken[0]], list(sentence[spoken[0] : spoken[-1] + 1])
    right = sentence[spoken[-1] + 1 :]
    if isinstance(text := core[0], str):
        core[0], left = text.lstrip(), (*left, text[: len(text) - len(text.lstrip())])
    if isinstance(text := core[-1], str):
        core[-1], right = text.rstrip(), (text[len(text.rstrip()) :], *right)
    return left, tuple(core), right


def _shown(piece: Piece) -> str:
    if isinstance(piece, str):
        return piece
    if piece.kind in (Kind.SILENT, Kind.OPEN, Kind.CLOSE):
        return ""
    closes = piece.kind is Kind.DISPLAY and _ENDS_WITH_STOP.search(piece.source[-200:])
    return f"{_WORD}." if closes else _WORD


@cache
def _punkt(language: Language) -> Any:
    from nltk.tokenize import punkt  # slow to import, and a single sentence does not need it

    parameters = punkt.PunktParameters()
    parameters.abbrev_types = set(language.abbreviations)
    # Punkt takes the A of "a set A. Then" for an initial, unless it has seen "then" in lower case.
    for word in language.starters:
        parameters.add_ortho_context(word, punkt._ORTHO_MID_LC)
    return punkt.PunktSentenceTokenizer(parameters)
