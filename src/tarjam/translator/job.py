"""One document on its way to the disk: rendered, merged with its last output, and typeset."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from tarjam.core.caches import cache_folder
from tarjam.core.errors import TarjamError
from tarjam.core.guard import Guard
from tarjam.documents.document import Document, Note, Rendering, Style
from tarjam.documents.hook import Notation
from tarjam.languages.table import language
from tarjam.segment import Doubt, Origin, Segment, keeps_marks, with_added_as_text
from tarjam.store.memory import in_sentences, lines_up, units
from tarjam.translator import outputs
from tarjam.translator.doubts import PlacedDoubt
from tarjam.translator.notation import ArabicNotation
from tarjam.translator.options import DocumentOptions, notation_of
from tarjam.translator.remembering import Passages, restored_translation
from tarjam.translator.report import Report
from tarjam.translator.revising.chunks import Chunk, bounded, unbounded
from tarjam.translator.revising.corrections import keep_as_corrections
from tarjam.translator.revising.record import Record, read_record
from tarjam.translator.revising.released import Cached, as_changed
from tarjam.translator.revising.revision import Revision
from tarjam.translator.revising.sentences import key_of
from tarjam.translator.revising.tracing import Traced, trace

if TYPE_CHECKING:
    from tarjam.documents.latex.document import LatexDocument
    from tarjam.documents.latex.repair import Typeset


class Job:
    def __init__(
        self, path: Path, document: Document, options: DocumentOptions, notation: Notation | None
    ) -> None:
        self.path, self.document, self.options = path, document, options
        self.style = _style(options, notation or notation_of(options))
        if options.pdf:
            _check_pdf(document, self.style, options.trusted)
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
        remarks: list[str] = []
        if isinstance(notation := self.style.notation, ArabicNotation):
            translations, remarks = notation.rewrite_segments(self.document, translations)
        if not getattr(self.document, "takes_added_formulae", False):
            translations = list(map(with_added_as_text, translations))
        return translations, remarks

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
        self._translations, self._restored = _checked(self.document, translations)
        self.style = replace(self.style, doubts=doubts, origins=origins, review=self.options.review)
        self._place()
        self._plan()
        pdf = self._main.with_suffix(".pdf") if self.options.pdf else None
        typeset = self._typeset(pdf) if pdf else None
        revision, rendering = self._revision, self._rendering
        revision.write(self._remembering if self.options.keeps_record else None, rendering.is_tree)
        self._cached.forget()
        remarks = list(revision.remarks)
        if (store := self.options.corrections) and rendering.syntax:
            edits = revision.merged.sentences
            remarks.append(keep_as_corrections(edits, self._traced.pairs, rendering.syntax, store))
        if typeset and not typeset.pdf:
            problem = f"Wrote {self._main}, but could not make a PDF. {typeset.report[0]}"
            raise TarjamError("\n".join([problem, *map(str, revision.merged.notes), *remarks]))
        return Report(
            self._main,
            list(revision.files),
            len(translations),
            pdf,
            notes=self.document.notes,
            restored=self._restored,
            remarks=[*rendering.report, *(typeset.report if typeset else ()), *remarks],
            doubts=[
                PlacedDoubt(*self.document.passages[at][1:], doubt)
                for at, own in doubts.items()
                for doubt in own
            ],
            kept=revision.merged.kept,
            revised=revision.merged.notes,
        )

    def _place(self) -> None:
        """Render the translation, and find where it goes and what has been there."""
        path, options = self.path, self.options
        self._rendering = self._render(plain := list(map(unbounded, self._translations)))
        folder, main = outputs.destination(path, self._rendering, options.target, options.output)
        self._folder, self._main = folder, main
        if self.document.notes:
            self.style = replace(self.style, folder=folder.resolve())
            self._rendering = self._render(plain)
        is_elsewhere = not self._last or self._last[0] != main
        record = read_record(main) if options.keeps_record and is_elsewhere else self.record
        cache = options.cache or cache_folder("documents")
        self._cached = Cached(cache, path, main, options.source, options.target)
        self._revision = Revision(path, main, record, self.guard, self._cached)
        if self._last and not record and not main.exists():
            self._revision.succeed(*self._last)

    def _plan(self) -> None:
        place = self._rendering, self._folder, self._main

        def by_path(chunks: Mapping[str, list[Chunk]]) -> dict[Path, list[Chunk]]:
            return {outputs.placed(name, *place): own for name, own in chunks.items()}

        self._traced = self._trace(self._rendering, self._translations)
        self._revision.plan(
            outputs.lay_out(*place),
            by_path(self._traced.chunks),
            self._rendering.syntax,
            lambda: by_path(self._as_released()),
        )

    def _typeset(self, pdf: Path) -> "Typeset":
        """Compile what will be on the disk. Translations that break the build go back."""
        from tarjam.documents.latex.repair import make_edited_pdf, make_pdf

        self._revision.check_added(pdf)
        trusted = self.options.trusted
        latex = _check_pdf(self.document, self.style, trusted)

        def as_edited() -> "Typeset | None":
            folder = self._folder
            edited = outputs.with_edits(self._rendering, self._revision.files, folder, self._main)
            return make_edited_pdf(latex, edited, self.style, folder, trusted) if edited else None

        if not ((result := as_edited()) and result.pdf):
            written, _ = self._in_notation(list(map(unbounded, self._translations)))
            machine = make_pdf(latex, written, self.style, trusted)
            if machine.restored:
                rows = zip(self._translations, written, machine.translations, strict=True)
                self._translations = [own if was == now else now for own, was, now in rows]
                self._rendering = self._render(list(map(unbounded, self._translations)))
                self._restored += machine.restored
                self._plan()
                result = as_edited()
            result = result or machine
        if result.pdf:
            self._revision.add(pdf, result.pdf)
        return result

    def _remembering(self, record: Record) -> Record:
        if not self.options.engine_id:
            return record
        packed = self.passages.packed_for(record)
        return replace(record, engine=self.options.engine_id, translations=packed)

    def _as_released(self) -> dict[str, list[Chunk]]:
        """Render what tarjam 0.1 gave the unchanged passages. The others count as changed."""
        segments, cuts = self.passages.segments, self.passages.cuts
        if not (known := self._cached.translations(segments, self.options.earlier_engines())):
            return {}
        old, target = list(self._translations), language(self.options.target)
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


def _check_pdf(document: Document, style: Style, trusted: bool) -> "LatexDocument":
    from tarjam.documents.latex.document import LatexDocument
    from tarjam.documents.latex.repair import check_tools

    if not isinstance(document, LatexDocument):
        raise TarjamError("Only a LaTeX document can be made into a PDF. Leave out --pdf.")
    check_tools(document, style, trusted)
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
