"""A document that is open for post-editing: its sentences, and each one's translation of now."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, Protocol, runtime_checkable

from tarjam.core.errors import InputError
from tarjam.core.parallel import Progress, unwatched
from tarjam.documents.document import Passage
from tarjam.documents.latex.document import LatexDocument
from tarjam.documents.latex.sandbox import is_sandboxed
from tarjam.languages.sentences import with_margins
from tarjam.languages.table import language
from tarjam.notation.options import NotationOptions
from tarjam.segment import Origin, Segment, Translation
from tarjam.server import limits
from tarjam.server.downloads import Download, Scratch, packed, speaking_of
from tarjam.server.formulae import Formulae
from tarjam.server.refusal import Refusal
from tarjam.server.served import Served, length
from tarjam.store.memory import Cut, in_sentences, joined, units
from tarjam.translator.documents import DocumentOptions, open_document, write_document

NO_SANDBOX = (
    "This is the LaTeX source, not the PDF. Uploaded TeX can read the server's files, so it is "
    "compiled only in a sandbox, and bubblewrap is not available here. Install bubblewrap on the "
    "server, or compile the source yourself."
)


@runtime_checkable
class _Catalogue(Protocol):
    def check_language(self, source: str, target: str) -> None: ...


class Sentence(NamedTuple):
    source: Segment
    passage: Passage


class Current(NamedTuple):
    translation: Translation
    is_corrected: bool
    revision: int


class Editing:
    def __init__(self, path: Path, served: Served) -> None:
        self.path, self.served = path, served
        self._options = options_for(served)
        self.document = document = open_document(path, self._options)
        if isinstance(document, _Catalogue):
            document.check_language(served.source, served.target)
        self.sentences: list[Sentence] = []
        self._cuts: list[Cut] = []
        source_language, is_catalogue = language(served.source), isinstance(document, _Catalogue)
        for passage in self.document.passages:
            # Localisers and their translation memories work by whole messages.
            whole = passage.segment
            cut = [with_margins(whole)] if is_catalogue else in_sentences(whole, source_language)
            self._cuts.append(cut)
            found = units(cut)
            self.sentences += [Sentence(source, passage) for source in found]
            if max(map(length, found), default=0) > limits.CHARACTERS:
                problem = f"a sentence has over {limits.CHARACTERS:,} characters. Split it."
                raise InputError(passage.file, passage.line, problem)
            if len(self.sentences) > limits.SENTENCES:
                problem = f"there are over {limits.SENTENCES:,} sentences. Upload it in parts."
                raise InputError(path, None, problem)
        self.is_latex = isinstance(document, LatexDocument)
        self.formulae = Formulae(
            document.reading.history.now if isinstance(document, LatexDocument) else {}
        )
        self._machine: dict[Segment, tuple[object, Translation]] = {}

    def sentence(self, index: int) -> Sentence:
        if not 0 <= index < len(self.sentences):
            raise Refusal(404, f"There is no sentence {index}. They count from 0.")
        return self.sentences[index]

    def current(self, sources: Sequence[Segment], progress: Progress = unwatched) -> list[Current]:
        """Return each correction, or else the engine's translation as it would be now."""
        state = self.served.state()
        edits = {source: self.served.store.find(source) for source in sources}
        stale = [
            source
            for source, edit in edits.items()
            if not (edit and edit.target) and self._machine.get(source, [None])[0] != state
        ]
        for done, (best, *_) in enumerate(self.served.machine(stale)):
            self._machine[stale[done]] = state, best
            progress((done + 1) / len(stale))

        def of(source: Segment) -> Current:
            if (edit := edits[source]) and edit.target:
                return Current(
                    Translation(edit.target_for(source), origin=Origin.CORRECTION),
                    True,
                    edit.revision,
                )
            return Current(self._machine[source][1], False, edit.revision if edit else 0)

        return list(map(of, sources))

    def download(self, notation: NotationOptions, as_pdf: bool) -> Download:
        if as_pdf and not self.is_latex:
            raise Refusal(400, "Only a LaTeX document can be made into a PDF.")
        notes = [NO_SANDBOX] if as_pdf and not is_sandboxed() else []
        sources = [sentence.source for sentence in self.sentences]
        best = {s: now.translation for s, now in zip(sources, self.current(sources), strict=True)}
        whole, scratch = [joined(cut, best) for cut in self._cuts], Scratch()
        translations = [translation.pieces for translation in whole]
        doubts = {
            at: translation.doubts for at, translation in enumerate(whole) if translation.doubts
        }
        origins = {at: translation.origin for at, translation in enumerate(whole)}
        options = replace(
            self._options,
            output=scratch.output,
            keeps_record=False,
            notation=notation,
            pdf=as_pdf and not notes,
        )
        try:
            with speaking_of(scratch.output, self.path.parent):
                report = write_document(
                    self.path, self.document, translations, options, None, doubts, origins
                )
            return packed(report, scratch, self.path, self.served.target, notes)
        except BaseException:
            scratch.cleanup()
            raise


def options_for(served: Served) -> DocumentOptions:
    return DocumentOptions(served.source, served.target, macros=served.translator.macros)
