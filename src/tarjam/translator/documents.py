"""Translating a document: read it, translate its segments, write the result."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_cache_path

from tarjam.core.errors import TarjamError
from tarjam.documents.document import Document, Note, ReadOptions, Style
from tarjam.documents.formats import read_document
from tarjam.documents.hook import Notation
from tarjam.notation.options import NotationOptions
from tarjam.segment import Doubt, Origin, Segment, Translates, keeps_marks
from tarjam.translator import outputs
from tarjam.translator.doubts import PlacedDoubt, summary
from tarjam.translator.memory import Record, translate_once
from tarjam.translator.notation import ArabicNotation

if TYPE_CHECKING:
    from tarjam.documents.latex.document import LatexDocument

_SHOWN_WORDS = 15
_SHOWN_NOTES = 20


@dataclass(frozen=True)
class DocumentOptions:
    source: str
    target: str
    output: Path | None = None
    pdf: bool = False
    bilingual: bool = False
    review: bool = False  # mark the doubtful sentences for the reader
    emphasis: bool = True  # False drops italics and bold
    force: bool = False  # replace an output that has been edited
    macros: Mapping[str, str] = field(default_factory=dict)  # "\name" or "name" -> declaration
    root: Path | None = None  # the document's folder, if it is above that of the main file
    cache: Path | None = None  # by default the user's cache folder
    engine_id: str = ""  # changes with the model; without one, no translation is remembered
    notation: NotationOptions = field(default_factory=NotationOptions)


@dataclass(frozen=True)
class Report:
    main: Path
    written: Sequence[Path]
    segments: int
    pdf: Path | None = None
    remembered: int = 0
    unknown: Mapping[str, int] = field(default_factory=dict)  # words, with their frequencies
    notes: Sequence[Note] = ()
    restored: Sequence[Note] = ()  # segments put back into the source language
    remarks: Sequence[str] = ()
    doubts: Sequence[PlacedDoubt] = ()

    def summary(self) -> str:
        others = len(self.written) - 1 - bool(self.pdf)
        lines = [f"Wrote {self.main}" + f" and {_count(others, 'other file')}" * (others > 0)]
        lines += [f"Wrote {self.pdf}"] * bool(self.pdf)
        unchanged = f", {self.remembered:,} unchanged since the last run" * bool(self.remembered)
        lines.append(f"{_count(self.segments, 'segment')}{unchanged}")
        if self.unknown:
            frequent = Counter(self.unknown).most_common(_SHOWN_WORDS)
            listed = ", ".join(f"{word} ({count})" for word, count in frequent)
            more = ", ..." * (len(self.unknown) > _SHOWN_WORDS)
            lines.append(f"{_count(len(self.unknown), 'unknown word')}: {listed}{more}")
        lines += map(str, [*self.restored, *self.notes[:_SHOWN_NOTES]])
        if (hidden := len(self.notes) - _SHOWN_NOTES) > 0:
            lines.append(f"... and {_count(hidden, 'more note')}")
        return "\n".join([*lines, *self.remarks, *summary(self.doubts)])


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def translate_document(
    path: Path, engine: Translates, options: DocumentOptions, notation: Notation | None = None
) -> Report:
    document = open_document(path, options)
    notation = notation or notation_of(options)
    if options.pdf:
        _check_pdf(document, _style(options, notation))
    key = str(path.resolve()), options.source, options.target
    record = Record(_cache(options), "segments", *key) if options.engine_id else None
    segments = [passage.segment for passage in document.passages]
    translations, remembered = translate_once(segments, engine, record, options.engine_id)
    doubts = {at: t.doubts for at, t in enumerate(translations) if t.doubts}
    origins = {at: t.origin for at, t in enumerate(translations) if t.origin}
    pieces = [translation.pieces for translation in translations]
    report = write_document(path, document, pieces, options, notation, doubts, origins)
    unknown = Counter(word for translation in translations for word in translation.unknown)
    return replace(report, remembered=remembered, unknown=unknown)


def notation_of(options: DocumentOptions) -> Notation | None:
    if not options.notation.changes_anything:
        return None
    if options.pdf and options.notation.dialect == "arabtex":
        raise TarjamError("--pdf runs LuaLaTeX, which cannot set the arabtex dialect. Drop one.")
    if options.bilingual and options.notation.dialect == "arabtex":
        raise TarjamError("--bilingual needs LuaLaTeX, not the arabtex dialect. Drop one.")
    return ArabicNotation(options.notation, options.target)


def open_document(path: Path, options: DocumentOptions) -> Document:
    reading = ReadOptions(options.source, options.macros, options.root, options.target)
    return read_document(path, reading)


def write_document(
    path: Path,
    document: Document,
    translations: Sequence[Segment],
    options: DocumentOptions,
    notation: Notation | None = None,
    doubts: Mapping[int, Sequence[Doubt]] | None = None,
    origins: Mapping[int, Origin] | None = None,
) -> Report:
    """Write `document`, read from `path`, with one translation for each of its passages."""
    translations, restored = _checked(document, translations)
    notation = notation or notation_of(options)
    remarks: list[str] = []
    if isinstance(notation, ArabicNotation):
        translations, remarks = notation.rewrite_segments(document, translations)
    style = replace(_style(options, notation), doubts=doubts or {}, review=options.review)
    style = replace(style, origins=origins or {})
    rendering = document.render(translations, style)
    folder, main = outputs.destination(path, rendering, options.target, options.output)
    if document.notes:
        style = replace(style, folder=folder.resolve())
        rendering = document.render(translations, style)
    files = outputs.lay_out(rendering, folder, main)
    record = Record(_cache(options), "written", str(main.resolve()))
    inputs = [path, *document.inputs]
    outputs.check(files, inputs, record, options.force)

    pdf = None
    if options.pdf:
        from tarjam.documents.latex.repair import make_pdf

        pdf = main.with_suffix(".pdf")
        outputs.check({pdf: b""}, inputs, record, options.force)
        result = make_pdf(_check_pdf(document, style), translations, style)
        if result.pdf is None:
            outputs.write(files, record)
            raise TarjamError(f"Wrote {main}, but could not make a PDF. {result.report[0]}")
        if result.restored:
            rendering = document.render(result.translations, style)
            files = outputs.lay_out(rendering, folder, main)
        restored += result.restored
        remarks += result.report
        files[pdf] = result.pdf
    outputs.write(files, record)
    return Report(
        main,
        list(files),
        len(translations),
        pdf,
        notes=document.notes,
        restored=restored,
        remarks=[*rendering.report, *remarks],
        doubts=[
            PlacedDoubt(*document.passages[at][1:], doubt)
            for at, own in style.doubts.items()
            for doubt in own
        ],
    )


def _cache(options: DocumentOptions) -> Path:
    return options.cache or user_cache_path("tarjam") / "documents"


def _style(options: DocumentOptions, notation: Notation | None) -> Style:
    return Style(options.source, options.target, options.bilingual, options.emphasis, notation)


def _check_pdf(document: Document, style: Style) -> "LatexDocument":
    from tarjam.documents.latex.document import LatexDocument
    from tarjam.documents.latex.repair import check_tools

    if not isinstance(document, LatexDocument):
        raise TarjamError("Only a LaTeX document can be made into a PDF. Leave out --pdf.")
    check_tools(document, style)
    return document


def _checked(
    document: Document, translations: Sequence[Segment]
) -> tuple[list[Segment], list[Note]]:
    """Put back the source of any translation that would lose a formula or unbalance a span."""
    kept, restored = [], []
    for (source, file, line), translation in zip(document.passages, translations, strict=True):
        if keeps_marks(source, translation):
            kept.append(tuple(piece for piece in translation if piece != ""))
        else:
            kept.append(source)
            message = "left untranslated, since its translation lost or repeated a placeholder."
            restored.append(Note(file, line, message))
    return kept, restored
