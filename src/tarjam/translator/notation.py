"""Joining Arabic notation to documents: their formulae go in, and come back with a report."""

import re
import textwrap
from collections.abc import Mapping, Sequence

from tarjam.core.errors import TarjamError
from tarjam.documents.document import Document, Note, Passage
from tarjam.documents.hook import Formula, Rewritten
from tarjam.languages.table import base_code
from tarjam.notation import arabtex
from tarjam.notation.converter import Conversion, Converted, Converter, Original
from tarjam.notation.options import NotationOptions
from tarjam.notation.preamble import preamble_lines, style_files, switches
from tarjam.notation.prose import apart_from_formulae, with_eastern_digits
from tarjam.notation.tree import join
from tarjam.segment import Kind, Mark, Piece, Segment, as_written
from tarjam.tex.inline import maths_of, read_line
from tarjam.tex.macros import Macro

_FORMULAE = (Kind.TERM, Kind.STATEMENT, Kind.DISPLAY)
_DELIMITED = re.compile(
    r"(\$\$)(.*)(\$\$)|(\$)(.*)(\$)|(\\\[)(.*)(\\\])|(\\\()(.*)(\\\))|(\\ensuremath\{)(.*)(\})"
    r"|(\\begin\{(?:equation|align|gather|multline|eqnarray|flalign|displaymath|math)[^{}]*\}"
    r"(?:(?<=at\})\{\d+\}|(?<=at\*\})\{\d+\})?)(.*)(\\end\{[^{}]*\})",
    re.DOTALL,
)
_ENVIRONMENT = re.compile(r"\\begin\s*\{([^{}]*)\}")
# Pictures run from left to right, and the source half of a bilingual paper keeps its own letters.
_FOR_OUR_SET_UP = (
    r"\renewcommand\tarjamisland{\latinmath}",
    r"\AddToHook{env/tarjamsource/begin}{\originalmath}",
    r"\ifdefined\tarjamgloss\let\tarjamplaingloss\tarjamgloss",
    r"  \protected\def\tarjamgloss#1{\tarjamplaingloss{\originalmath#1}}\fi",
)
_CONSTANTS = {
    r"\mathrm{d}": "differential d",
    r"\mathrm{e}": "constant e",
    r"\mathrm{i}": "constant i",
}


class ArabicNotation:
    def __init__(self, options: NotationOptions, target: str = "ar") -> None:
        if base_code(target) != "ar":
            raise TarjamError(
                f"The options of notation are for Arabic, but this system writes `{target}`. "
                "Leave out --notation, --digits, --preset and --dialect."
            )
        self.options, self.right_to_left = options, options.right_to_left
        self.for_arabtex = options.dialect == "arabtex"
        self._converter = Converter(options)
        self.converted: dict[str, str] = {}  # each formula so far, unless it stays as it was

    def rewrite(self, formulae: Sequence[Formula], macros: Mapping[str, Macro]) -> Rewritten:
        """Rewrite the formulae of a LaTeX document."""
        conversion = self._convert(formulae, macros)
        pairs = zip(formulae, conversion.formulae, strict=True)
        written = [self._directed(formula, converted) for formula, converted in pairs]
        report = self._report(formulae, conversion)
        if self.options.dialect == "arabtex":
            setup = arabtex.setup_lines(self.options)
            preamble = [switches(self.options)] * arabtex.needs_rydarab(self.options)
            return Rewritten(written, preamble, {}, report, setup, self.options.encoding)
        preamble = [*preamble_lines(conversion, macros), *_FOR_OUR_SET_UP]
        return Rewritten(written, preamble, style_files(self._converter.rules), report)

    def rewrite_segments(
        self, document: Document, translations: Sequence[Segment]
    ) -> tuple[list[Segment], list[str]]:
        """Rewrite the digits of the prose, and the formulae too unless `rewrite` will see them."""
        from tarjam.documents.latex.document import LatexDocument

        if isinstance(document, LatexDocument):
            return [self._prose(segment) for segment in translations], []
        pairs = zip(document.passages, translations, strict=True)
        return self._rewrite_passages([old._replace(segment=new) for old, new in pairs])

    def rewrite_lines(self, lines: Sequence[str], name: str) -> tuple[list[str], list[str]]:
        """Rewrite lines of plain text from the file `name`; return them and a report."""
        passages = [Passage(read_line(line), name, number) for number, line in enumerate(lines, 1)]
        segments, report = self._rewrite_passages(passages)
        return [as_written(segment) for segment in segments], report

    def _prose(self, segment: Segment) -> Segment:
        if self.right_to_left:
            segment = apart_from_formulae(segment)
        if self.options.digits == "western" or self.options.dialect == "arabtex":
            return segment
        return tuple(with_eastern_digits(p) if isinstance(p, str) else p for p in segment)

    def _rewrite_passages(self, passages: Sequence[Passage]) -> tuple[list[Segment], list[str]]:
        """Rewrite text that has no preamble; return its segments and a report."""
        if self.options.dialect == "arabtex":
            raise TarjamError("--dialect arabtex is for LaTeX documents. Leave it out.")
        formulae = [
            _formula(
                f"${maths}$" if (maths := maths_of(piece.source)) else piece.source, file, line
            )
            for segment, file, line in passages
            for piece in segment
            if isinstance(piece, Mark) and piece.kind in _FORMULAE
        ]
        conversion = self._convert(formulae, {})
        written = map(self._directed, formulae, conversion.formulae)

        def rewritten(piece: Piece) -> Piece:
            if isinstance(piece, Mark) and piece.kind in _FORMULAE:
                return piece._replace(source=next(written))
            return piece

        segments = [tuple(map(rewritten, self._prose(passage.segment))) for passage in passages]
        return segments, self._report(formulae, conversion)

    def convert_one(self, text: str) -> Rewritten:
        """Convert a formula that is given on its own."""
        formula = _formula(text.strip(), "", 0)
        if not formula.body.strip():
            raise TarjamError("The formula is empty. Put it in single quotes, as in '$x^2$'.")
        conversion = self._convert([formula], {})
        [converted] = conversion.formulae
        if converted.tree is None and converted.obstacle:
            raise TarjamError(f"Cannot read the formula: {converted.obstacle}. Correct it.")
        written = self._directed(formula, converted)
        if self.options.dialect == "arabtex":  # its switches alone carry the options
            written = switches(self.options) + " " + written
        report = _letters(conversion)
        if converted.obstacle:
            report.append(f"The formula stays left to right: {converted.obstacle}.")
        return Rewritten([written], report=report)

    def _convert(self, formulae: Sequence[Formula], macros: Mapping[str, Macro]) -> Conversion:
        originals = []
        for formula in formulae:
            environment = _ENVIRONMENT.match(formula.opening)
            name = environment[1] if environment else ""
            originals.append(
                Original(
                    formula.body, formula.macros or macros, name, formula.island, formula.aliases
                )
            )
        conversion = self._converter.convert(originals)
        for old, new in zip(formulae, conversion.formulae, strict=True):
            if not new.obstacle:
                whole = old.opening + old.body + old.closing
                self.converted[whole] = join([old.opening, new.text, old.closing])
        return conversion

    def _directed(self, formula: Formula, converted: Converted) -> str:
        """Return the whole formula, inside a switch if it runs against its surroundings."""
        whole = join([formula.opening, converted.text, formula.closing])
        if not self.options.right_to_left or not (converted.obstacle or formula.island):
            return whole
        switch = "latinmath" if converted.obstacle else "arabmath"
        if formula.display:
            return rf"\begin{{{switch}}}{whole}\end{{{switch}}}"
        return "{" + join([f"\\{switch}", whole]) + "}"

    def _report(self, formulae: Sequence[Formula], conversion: Conversion) -> list[str]:
        if not self.options.right_to_left or not formulae:
            return []
        notes = [
            str(Note(formula.file, formula.line, f"the formula stays left to right: {obstacle}."))
            for formula, (_, obstacle, _) in zip(formulae, conversion.formulae, strict=True)
            if obstacle
        ]
        count = f"{len(formulae) - len(notes):,} of {len(formulae):,} formulae"
        return [f"{count} are in {self.options.notation} notation", *_letters(conversion), *notes]


def _formula(source: str, file: str, line: int) -> Formula:
    match = _DELIMITED.fullmatch(source)
    parts = [part for part in match.groups() if part is not None] if match else ["", source, ""]
    opening, body, closing = parts
    is_display = opening in ("$$", r"\[") or opening.startswith(r"\begin")
    return Formula(opening, body, closing, is_display, file, line)


def _letters(conversion: Conversion) -> list[str]:
    """List the mapping. The left-to-right mark keeps a terminal from reordering the line."""
    names = sorted(conversion.letters, key=lambda name: (len(name) > 1, name.lower(), name))
    pairs = (f"{_CONSTANTS.get(name, name)} → {conversion.letters[name]}\u200e" for name in names)
    unbroken = ", ".join(pair.replace(" ", "\0") for pair in pairs)
    lines = textwrap.wrap(unbroken, 100, initial_indent="Letters: ", subsequent_indent="  ")
    return [line.replace("\0", " ") for line in lines]
