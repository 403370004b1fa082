"""Making the PDF even when some translations break the build, by putting those back."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tarjam.core.errors import InputError, TarjamError
from tarjam.documents.document import Note, Rendering, Style
from tarjam.documents.latex import preamble
from tarjam.documents.latex.assets import named_files
from tarjam.documents.latex.confinement import TRUST, own_lua
from tarjam.documents.latex.document import LatexDocument
from tarjam.documents.latex.sandbox import is_sandboxed
from tarjam.documents.latex.typeset import Build, Fault, require, typeset
from tarjam.languages.table import language
from tarjam.segment import Segment

MOST_RESTORED = 20


class Typeset(NamedTuple):
    translations: Sequence[Segment]
    pdf: bytes | None
    restored: list[Note]
    report: list[str]  # if there is no PDF, why not


def check_tools(document: LatexDocument, style: Style, trusted: bool = False) -> None:
    require(program := preamble.program(document.reading, language(style.target)))
    is_exposed = program == "lualatex" and not trusted and not is_sandboxed(program)
    if is_exposed and (place := own_lua(document.original())):
        raise InputError(*place, f"this runs Lua, and there is no sandbox here. {TRUST}")
    if document.reading.outside:
        raise TarjamError(
            f"The document reads '{document.reading.outside[0]}', outside its folder, so "
            "no PDF can be made. Translate the folder that holds both, or name it with --root."
        )


def make_edited_pdf(
    document: LatexDocument, edited: Rendering, style: Style, folder: Path, trusted: bool = False
) -> Typeset:
    """Typeset what a person has edited, with the figures and files that they put in `folder`."""
    added = {name: folder / name for name in named_files(edited, folder)}
    whole = replace(edited, files={**added, **edited.files})
    program = preamble.program(document.reading, language(style.target))
    if (build := typeset(whole, program, trusted=trusted)).fault:
        return Typeset((), None, [], [f"With your edits it does not compile: {build.fault}"])
    return Typeset((), build.pdf, [], _remarks(build))


def _remarks(build: Build) -> list[str]:
    return [f"No font has these characters: {', '.join(build.missing)}"] * bool(build.missing)


def make_pdf(
    document: LatexDocument, translations: Sequence[Segment], style: Style, trusted: bool = False
) -> Typeset:
    search = _Search(document, translations, style, trusted)
    restored: list[Note] = []
    while (build := search.build(search.restored, once=False)).fault:
        if len(restored) >= MOST_RESTORED:
            return Typeset(translations, None, [], [f"Too many segments break it: {build.fault}"])
        if (index := search.culprit(build.fault)) is None:
            return Typeset(translations, None, [], [search.explain(build.fault)])
        search.restored.add(index)
        _, file, line = document.passages[index]
        message = (
            f"left untranslated, since its translation broke the build ({build.fault.message})"
        )
        restored.append(Note(file, line, message))
    return Typeset(search.mixed(search.restored), build.pdf, restored, _remarks(build))


class _Search:
    def __init__(
        self, document: LatexDocument, translations: Sequence[Segment], style: Style, trusted: bool
    ):
        self._typeset = partial(typeset, trusted=trusted)
        self.document, self.translations, self.style = document, translations, style
        self.program = preamble.program(document.reading, language(style.target))
        self.restored: set[int] = set()
        self.needs_passes = False  # whether the fault only shows after the first pass

    def mixed(self, restored: set[int]) -> list[Segment]:
        pairs = enumerate(zip(self.document.passages, self.translations, strict=True))
        return [passage.segment if index in restored else new for index, (passage, new) in pairs]

    def build(self, restored: set[int], once: bool) -> Build:
        return self._typeset(
            self.document.render(self.mixed(restored), self.style), self.program, once=once
        )

    def _fault(self, restored: Sequence[int]) -> Fault | None:
        return self.build(self.restored | set(restored), once=not self.needs_passes).fault

    def culprit(self, fault: Fault) -> int | None:
        """Return a passage whose translation causes `fault`, if any does."""
        if fault.is_final:
            return None
        self.needs_passes = fault.passes > 1
        places = self.document.lines_of(self.mixed(self.restored), self.style)
        changed = sorted(places)
        if not changed:
            return None
        # TeX reports a fault in an argument at the argument's end, so look back from its line.
        before = [
            i for i in changed if places[i][0] == fault.file and places[i][1].start <= fault.line
        ]
        if nearest := before[-8:]:
            later = [index for index in changed if index > nearest[-1]]
            if not self._fault(nearest + later):
                return self._bisect(nearest, later)
        return None if self._fault(changed) else self._bisect(changed, [])

    def _bisect(self, suspects: list[int], later: list[int]) -> int:
        """Find the first suspect that breaks the build when it and those before it are kept."""
        low, high = 0, len(suspects)
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (low, middle) if self._fault(suspects[middle:] + later) else (middle, high)
        return suspects[low]

    def explain(self, fault: Fault) -> str:
        if fault.is_final:
            return str(fault)
        program = preamble.program(self.document.reading, language(self.style.source))
        if own := self._typeset(self.document.original(), program, once=True).fault:
            return f"The original does not compile either: {own}"
        return f"The original compiles, but not with the set-up for its new language: {fault}"
