"""Corpora from documents: the sentences of one, or the sentence pairs of two."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from tarjam.adapt.anchors import words_of
from tarjam.adapt.sentence_alignment import MOST_SENTENCES, Sentence, align_sentences
from tarjam.core import files
from tarjam.core.errors import InputError
from tarjam.corpus.read import Pair
from tarjam.documents.document import ReadOptions
from tarjam.documents.formats import FOLDER, FORMATS, is_gzipped, read_document
from tarjam.documents.wrapping import unwrapped
from tarjam.languages.sentences import split_sentences
from tarjam.languages.table import code_pages, language
from tarjam.segment import Kind, Mark, Piece, Segment
from tarjam.tex.inline import read_line

_UNSPOKEN = (Kind.SILENT, Kind.OPEN, Kind.CLOSE)
# For a mark that only its own document's macros would make sense of.
_WRAPPERS = {Kind.TERM: r"\({}\)", Kind.STATEMENT: r"\({}\)", Kind.DISPLAY: r"\[{}\]"}
_PLAIN = (".txt", ".gz", FOLDER)
_FORMULA_LENGTH = 4  # in characters, whatever notation it is in


class Line(NamedTuple):
    text: str  # as a corpus holds it
    sentence: Sentence


def is_plain(path: Path) -> bool:
    known = tuple(end for ends in FORMATS for end in ends if end not in _PLAIN)
    is_from_arxiv = not path.suffix[1:].isalpha() and is_gzipped(path)
    return not (is_from_arxiv or path.is_dir() or path.name.lower().endswith(known))


def read_prose(path: Path, code: str, macros: Mapping[str, str]) -> list[Line]:
    """Return a document's sentences, with their formulae but without other markup."""
    if is_plain(path):
        lines_read = files.read_lines(path, code_pages(code))
        paragraphs = [read_line(text) for _, text in unwrapped(lines_read)]
    else:
        document = read_document(path, ReadOptions(source=code, macros=macros))
        paragraphs = [passage.segment for passage in document.passages]
    lines = [
        line_of(sentence, place == 0)
        for paragraph in paragraphs
        for place, sentence in enumerate(split_sentences(paragraph, language(code)))
        if any(isinstance(piece, str) and any(map(str.isalpha, piece)) for piece in sentence)
    ]
    if not lines:
        raise InputError(path, None, "there is no prose in this file. Check the path.")
    return lines


def pair_up(source: Sequence[Line], target: Sequence[Line], name: Path) -> list[Pair]:
    if max(len(source), len(target)) > MOST_SENTENCES:
        problem = f"over {MOST_SENTENCES:,} sentences cannot be aligned. Give a chapter at a time."
        raise InputError(name, None, problem)
    beads = align_sentences(*([line.sentence for line in side] for side in (source, target)))
    return [
        (" ".join(source[i].text for i in rows), " ".join(target[j].text for j in columns))
        for rows, columns in beads
    ]


def line_of(sentence: Segment, opens_paragraph: bool = False) -> Line:
    text = " ".join("".join(map(_written, sentence)).split())
    length = sum(
        len(piece) if isinstance(piece, str) else _FORMULA_LENGTH * (piece.kind not in _UNSPOKEN)
        for piece in sentence
    )
    return Line(text, Sentence(words_of(sentence), length, opens_paragraph))


def _written(piece: Piece) -> str:
    if isinstance(piece, str):
        return piece
    if piece.kind in _UNSPOKEN:
        return "" if piece.kind is not Kind.SILENT else " " * piece.source[-1:].isspace()
    again = read_line(piece.source)
    if piece.kind is Kind.NUMBER or (len(again) == 1 and isinstance(again[0], Mark)):
        return piece.source
    return _WRAPPERS.get(piece.kind, r"\url{{{}}}").format(piece.source.strip("$"))
