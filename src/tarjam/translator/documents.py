"""Translating a document: read it, translate its segments, write the result."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_cache_path

from tarjam.core.errors import TarjamError
from tarjam.core.guard import Guard
from tarjam.documents.document import Document, Note, ReadOptions, Rendering, Style
from tarjam.documents.formats import read_document
from tarjam.documents.hook import Notation
from tarjam.languages.table import language
from tarjam.notation.options import NotationOptions
from tarjam.segment import Doubt, Origin, Segment, Translates, keeps_marks
from tarjam.store.memory import in_sentences, lines_up, units
from tarjam.store.post_edits import PostEdits
from tarjam.translator import outputs
from tarjam.translator.doubts import PlacedDoubt, summary
from tarjam.translator.notation import ArabicNotation
from tarjam.translator.remembering import Passages, restored_translation
from tarjam.translator.revising.chunks import Chunk, bounded, unbounded
from tarjam.translator.revising.corrections import keep_as_corrections
from tarjam.translator.revising.record import Record, read_record
from tarjam.translator.revising.released import Cached, as_changed
from tarjam.translator.revising.revision import Revision
from tarjam.translator.revising.sentences import key_of
from tarjam.translator.revising.tracing import Traced, trace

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
    force: bool = False  # start afresh, keeping a copy of an edited output
    trusted: bool = False  # its TeX may read any file and run Lua
    guard: Guard | None = None  # of a run that has several documents, or other inputs
    corrections: PostEdits | None = None  # gets the sentences that were edited by hand
    keeps_record: bool = True  # beside the output, for merging
    macros: Mapping[str, str] = field(default_factory=dict)  # "\name" or "name" -> declaration
    root: Path | None = None  # the document's folder, if it is above that of the main file
    cache: Path | None = None  # where tarjam 0.1 kept its records, if not in the user's cache
    earlier_engines: Callable[[], Iterable[str]] = tuple  # what `engine_id` may have been then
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
    kept: int = 0  # edits and additions by hand
    revised: Sequence[Note] = ()  # where the source changed under an edit, by the output's lines

    def summary(self) -> str:
        others = len(self.written) - 1 - bool(self.pdf)
        lines = [f"Wrote {self.main}" + f" and {_count(others, 'other file')}" * (others > 0)]
        lines += [f"Wrote {self.pdf}"] * bool(self.pdf)
        unchanged = f", {self.remembered:,} unchanged since the last run" * bool(self.remembered)
        lines.append(f"{_count(self.segments, 'segment')}{unchanged}")
        lines += [f"Kept {_count(self.kept, 'edit')} of yours"] * bool(self.kept)
        lines += map(str, self.revised)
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
    job = _Job(path, open_document(path, options), options, notation)
    is_current = job.record and options.engine_id and job.record.engine == options.engine_id
    remembered = job.passages.recall(job.record) if job.record and is_current else 0
    translations = job.passages.translate(engine)
    doubts = {at: t.doubts for at, t in enumerate(translations) if t.doubts}
    origins = {at: t.origin for at, t in enumerate(translations) if t.origin}
    report = job.write([translation.pieces for translation in translations], doubts, origins)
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
    return _Job(path, document, options, notation).write(translations, doubts or {}, origins or {})


class _Job:
    """One document on its way to the disk."""

    def __init__(
        self, path: Path, document: Document, options: DocumentOptions, notation: Notation | None
    ) -> None:
        self.path, self.document, self.options = path, document, options
        self.style = _style(options, notation or notation_of(options))
        if options.pdf:
            _check_pdf(document, self.style)
        self.guard = options.guard or Guard(force=options.force)
        self.guard.protect([path, *document.inputs])
        segments = [passage.segment for passage in document.passages]
        self.passages = Passages(segments, language(options.source), language(options.target))
        self._last = self._last_record() if options.keeps_record else None
        self.record = self._last[1] if self._last else None

    def _last_record(self) -> tuple[Path, Record] | None:
        """Only the translation shows whether it needs a folder, so both places are tried."""
        options = self.options
        mains = outputs.possible_mains(self.path, options.target, options.output)
        return next(((main, record) for main in mains if (record := read_record(main))), None)

    def _render(self, translations: Sequence[Segment], is_traced: bool = False) -> Rendering:
        style = replace(self.style, is_traced=is_traced)
        translations, remarks = self._in_notation(translations)
        rendering = self.document.render(translations, style)
        return replace(rendering, report=[*rendering.report, *remarks])

    def _in_notation(self, translations: Sequence[Segment]) -> tuple[Sequence[Segment], list[str]]:
        if isinstance(notation := self.style.notation, ArabicNotation):
            return notation.rewrite_segments(self.document, translations)
        return translations, []

    def _trace(self, rendering: Rendering, translations: Sequence[Segment]) -> Traced:
        if not self.options.keeps_record:
            return Traced({}, {})
        render, passages = partial(self._render, is_traced=True), self.passages
        return trace(rendering, render, passages.segments, passages.cuts, translations)

    def write(
        self,
        translations: Sequence[Segment],
        doubts: Mapping[int, Sequence[Doubt]],
        origins: Mapping[int, Origin],
    ) -> Report:
        document, options = self.document, self.options
        translations, restored = _checked(document, translations)
        self.style = replace(self.style, doubts=doubts, origins=origins, review=options.review)
        rendering = self._render(plain := list(map(unbounded, translations)))
        folder, main = outputs.destination(self.path, rendering, options.target, options.output)
        if document.notes:
            self.style = replace(self.style, folder=folder.resolve())
            rendering = self._render(plain)
        is_elsewhere = not self._last or self._last[0] != main
        record = read_record(main) if options.keeps_record and is_elsewhere else self.record
        revision = Revision(self.path, main, record, self.guard)
        if self._last and not record and not main.exists():
            revision.succeed(*self._last)
        cache = options.cache or user_cache_path("tarjam") / "documents"
        cached = Cached(cache, self.path, main, options.source, options.target)

        def by_path(chunks: Mapping[str, list[Chunk]]) -> dict[Path, list[Chunk]]:
            return {outputs.placed(name, rendering, folder, main): chunks[name] for name in chunks}

        def plan() -> Traced:
            traced = self._trace(rendering, translations)
            files = outputs.lay_out(rendering, folder, main)
            old_base = lambda: by_path(self._as_released(cached, translations))  # noqa: E731
            revision.plan(files, by_path(traced.chunks), rendering.syntax, cached, old_base)
            return traced

        traced = plan()
        pdf, typeset, remarks = main.with_suffix(".pdf") if options.pdf else None, None, []
        if pdf:
            from tarjam.documents.latex.repair import make_edited_pdf, make_pdf

            revision.check_added(pdf, cached)
            latex, written = _check_pdf(document, self.style), self._in_notation(plain)[0]

            def as_edited() -> Rendering | None:
                return outputs.with_edits(rendering, revision.files, folder, main)

            if edited := as_edited():
                typeset = make_edited_pdf(latex, edited, self.style, folder, options.trusted)
            if not (typeset and typeset.pdf):
                machine = make_pdf(latex, written, self.style, options.trusted)
                if machine.pdf and machine.restored:
                    rows = zip(translations, written, machine.translations, strict=True)
                    translations = [own if was == now else now for own, was, now in rows]
                    rendering = self._render(list(map(unbounded, translations)))
                    traced, restored = plan(), restored + machine.restored
                    if edited := as_edited():
                        typeset = make_edited_pdf(
                            latex, edited, self.style, folder, options.trusted
                        )
                typeset = typeset if edited else machine
            if typeset and typeset.pdf:
                revision.add(pdf, typeset.pdf, cached)
                remarks += typeset.report
        revision.write(self._remembering if options.keeps_record else None, rendering.is_tree)
        cached.forget()
        if options.corrections and rendering.syntax:
            edits, store = revision.merged.sentences, options.corrections
            remarks.append(keep_as_corrections(edits, traced.pairs, rendering.syntax, store))
        if typeset and not typeset.pdf:
            problem = [f"Wrote {main}, but could not make a PDF. {typeset.report[0]}"]
            raise TarjamError(
                "\n".join([*problem, *map(str, revision.merged.notes), *revision.remarks])
            )
        return Report(
            main,
            list(revision.files),
            len(translations),
            pdf,
            notes=document.notes,
            restored=restored,
            remarks=[*rendering.report, *remarks, *revision.remarks],
            doubts=[
                PlacedDoubt(*document.passages[at][1:], doubt)
                for at, own in doubts.items()
                for doubt in own
            ],
            kept=revision.merged.kept,
            revised=revision.merged.notes,
        )

    def _remembering(self, record: Record) -> Record:
        if not self.options.engine_id:
            return record
        packed = self.passages.packed_for(record)
        return replace(record, engine=self.options.engine_id, translations=packed)

    def _as_released(
        self, cached: Cached, translations: Sequence[Segment]
    ) -> dict[str, list[Chunk]]:
        """Render what tarjam 0.1 gave the unchanged passages. The others count as changed."""
        segments, cuts = self.passages.segments, self.passages.cuts
        if not (known := cached.translations(segments, self.options.earlier_engines())):
            return {}
        old, target = list(translations), language(self.options.target)
        for at, pieces in known.items():
            pieces = restored_translation(segments[at], pieces).pieces
            cut = in_sentences(pieces, target)
            old[at] = bounded(cut) if lines_up(cuts[segments[at]], cut) else pieces
        style, self.style = self.style, replace(self.style, doubts={})
        old = _checked(self.document, old)[0]
        chunks = self._trace(self._render(list(map(unbounded, old))), old).chunks
        self.style = style
        unchanged = {key_of(unit) for at in known for unit in units(cuts[segments[at]])}
        return {name: as_changed(own, unchanged) for name, own in chunks.items()}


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
