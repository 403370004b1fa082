"""A document that is open for post-editing: its sentences, and writing it as it now stands."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, Protocol, runtime_checkable

from tarjam.core.errors import InputError
from tarjam.documents.document import Passage
from tarjam.documents.latex.document import LatexDocument
from tarjam.documents.latex.sandbox import is_sandboxed
from tarjam.languages.sentences import with_margins
from tarjam.languages.table import language
from tarjam.notation.options import NotationOptions
from tarjam.segment import Segment, without_context
from tarjam.server import limits
from tarjam.server.downloads import Download, Scratch, for_the_page, packed, speaking_of
from tarjam.server.formulae import Formulae
from tarjam.server.printed import Printed
from tarjam.server.refusal import Refusal
from tarjam.server.served import Served, length
from tarjam.server.units import Unit, Units
from tarjam.store.memory import Cut, in_sentences, joined, units
from tarjam.translator.documents import DocumentOptions, open_document, write_document

NO_SANDBOX = (
    "This is the LaTeX source, not the PDF. Uploaded TeX can read the server's files, so it is "
    "compiled only in a sandbox, and bubblewrap is not available here. Install bubblewrap on the "
    "server, or compile the source yourself."
)
_NOT_WHOLE = "Files that this document reads are missing. Upload them all as one ZIP."


@runtime_checkable
class _Catalogue(Protocol):
    def check_language(self, source: str, target: str) -> None: ...


class Place(NamedTuple):
    passage: Passage
    number: int  # of the passage


class Editing:
    def __init__(
        self,
        path: Path,
        served: Served,
        notation: NotationOptions,
        region: str | None,
        is_new: Callable[[str], bool],
    ) -> None:
        self.path, self.served, self.region = path, served, region
        self._options = options_for(served)
        self.document = document = open_document(path, self._options)
        self.is_catalogue = isinstance(document, _Catalogue)
        if isinstance(document, _Catalogue):
            document.check_language(served.source, served.target)
        self.places: list[Place] = []
        self._cuts = [self._cut(*numbered) for numbered in enumerate(document.passages)]
        sources = [unit for cut in self._cuts for unit in units(cut)]
        self.units = Units(sources, served, region, is_new, getattr(document, "proposal", None))
        reading = document.reading if isinstance(document, LatexDocument) else None
        self.is_latex = reading is not None
        self.is_whole = not (reading and (reading.absent or reading.outside))
        self.notes = [_NOT_WHOLE] * (not self.is_whole)
        self.notes += [for_the_page(str(note)) for note in document.notes]
        self.formulae = Formulae(reading.history.now if reading else {})
        self.printed = Printed(document, self.formulae, notation, served)
        self.download_notes: list[str] = []  # on the latest download

    def _cut(self, number: int, passage: Passage) -> Cut:
        # Localisers and their translation memories work by whole messages.
        whole, source = passage.segment, language(self.served.source)
        cut = [with_margins(whole)] if self.is_catalogue else in_sentences(whole, source)
        found = units(cut)
        self.places += [Place(passage, number)] * len(found)
        if max(map(length, found), default=0) > limits.CHARACTERS:
            problem = f"a sentence has over {limits.CHARACTERS:,} characters. Split it."
            raise InputError(passage.file, passage.line, problem)
        if len(self.places) > limits.SENTENCES:
            problem = f"there are over {limits.SENTENCES:,} sentences. Upload it in parts."
            raise InputError(self.path, None, problem)
        return cut

    def unit(self, index: int) -> Unit:
        """Return a sentence with its translation of this moment."""
        if not 0 <= index < len(self.places):
            raise Refusal(404, f"There is no sentence {index}. They count from 0.")
        self.units.update([unit := self.units.all[index]])
        return unit

    def neighbours(self, index: int, reach: int) -> list[Segment]:
        near = self.units.all[max(index - reach, 0) : index + reach + 1]
        return [without_context(unit.source) for unit in near]

    def download(self, notation: NotationOptions, as_pdf: bool) -> Download:
        if as_pdf and not self.is_latex:
            raise Refusal(400, "Only a LaTeX document can be made into a PDF.")
        as_source = as_pdf and not is_sandboxed()
        notes = [NO_SANDBOX] * as_source + ([] if self.is_whole else self.notes)
        self.served.settle()
        self.units.update(self.units.all)
        best = {unit.source: unit.translation for unit in self.units.all}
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
            pdf=as_pdf and not as_source,
        )
        try:
            with speaking_of(scratch.output, self.path.parent):
                report = write_document(
                    self.path, self.document, translations, options, None, doubts, origins
                )
            download = packed(report, scratch, self.path, self.served.target, notes)
        except BaseException:
            scratch.cleanup()
            raise
        self.download_notes = list(download.notes)
        return download


def options_for(served: Served) -> DocumentOptions:
    macros, known = served.translator.macros, served.translator.known(lists_drafts=True)
    return DocumentOptions(served.source, served.target, macros=macros, known=known)
