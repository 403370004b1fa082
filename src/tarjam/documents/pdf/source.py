"""Writing a paper as LaTeX. What cannot be written out is cut from the PDF as a picture."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from tarjam.documents.pdf import formulae
from tarjam.documents.pdf.blocks import EQUATION_NUMBER, NUMBERED, REFERENCES, Block, Paper, Role
from tarjam.documents.pdf.hyphens import Hyphens
from tarjam.documents.pdf.layout import ABSTRACT
from tarjam.documents.pdf.pages import Box, Glyph, Page, around
from tarjam.documents.pdf.rows import Row, text_of
from tarjam.tex.characters import escape

_PREAMBLE = r"""\documentclass[a4paper]{article}
\usepackage[T1]{fontenc}
\usepackage[margin=2cm]{geometry}
\usepackage{amsmath,amssymb,graphicx}
%% \original{number}{depth} shows a picture that was cut from the PDF, lowered by so many points.
\newcommand\original[2]{\raisebox{-#2bp}{\hbox\ifdefined\textdir dir TLT\fi{%%
  \includegraphics[page=#1]{%s}}}}
"""
_FACES = {"italic": r"\emph", "bold": r"\textbf", "code": r"\texttt", "raised": r"\textsuperscript"}
_ACCENTS = dict(
    zip(
        "´`¨ˆ˜¸ˇ˘˚˝˙¯",
        "\u0301\u0300\u0308\u0302\u0303\u0327\u030c\u0306\u030a\u030b\u0307\u0304",
        strict=True,
    )
)
_LEVELS = ("section", "subsection", "subsubsection")
_LETTER = re.compile(r"([A-Z]) ")  # of an appendix
_OPEN_ENDED = re.compile(r"(?:[=+<>-]|\\(?:le|ge|in|to))\$$")
_LABEL = re.compile(r"\[([^\[\]]{1,12})\] ")
_PRINTABLE = re.compile("[ -~¡-ž\u0300-\u036f\u1e00-\u1eff–—‘’“”„•…†‡‰€™]*")

Part = tuple[str, str]  # a face, or "tex" for what is written as it is; and the text
_SPACE = "space", " "


class Writer:
    def __init__(self, pages: Sequence[Page], rows: Sequence[Row], pdf: str) -> None:
        self._pages, self._pdf = pages, pdf
        self._hyphens = Hyphens(row.text for row in rows)
        self.pictures: list[tuple[Page, Box]] = []

    def document(self, paper: Paper) -> str:
        front, body = [_PREAMBLE % self._pdf], []
        if paper.title:
            authors = r"\\ ".join(f"{{}}{self._byline(row)}" for row in paper.authors)
            title = self._prose(paper.title, plain=True)
            front += [
                rf"\title{{{title}}}",
                rf"\author{{{authors.removeprefix('{}')}}}",
                r"\date{}",
            ]
            body.append(r"\maketitle")
        if paper.abstract:
            first, *rest = paper.abstract
            text = self._prose([_after(ABSTRACT, first.rows[0]), *first.rows[1:]], plain=True)
            paragraphs = filter(None, [text, *(self._prose(b.rows, plain=True) for b in rest)])
            body.append(_environment("abstract", "\n\n".join(paragraphs)))
        body += self._body(paper.body)
        text = re.sub(r"\n\n(?=\\\[)|(?<=\\\])\n\n(?=[a-z])", "\n", "\n\n".join(body))
        return "\n".join([*front, _environment("document", text), ""])

    def _body(self, blocks: Sequence[Block]) -> Iterator[str]:
        references: list[Block] | None = None
        for block in blocks:
            if references is not None and block.role in (Role.PARAGRAPH, Role.ASIDE, Role.CODE):
                references.append(block)
                continue
            if references:
                yield self._bibliography(references)
            is_references = block.role is Role.HEADING and REFERENCES.fullmatch(block.rows[0].text)
            references = [] if is_references else None
            if not is_references:
                yield self._block(block)
        if references:
            yield self._bibliography(references)

    def _block(self, block: Block) -> str:
        rows = block.rows
        match block.role:
            case Role.HEADING:
                return self._heading(rows)
            case Role.DISPLAY:
                return rf"\[ {self._display(rows)} \]"
            case Role.PICTURE | Role.CODE:
                return _environment("center", self._picture(self._extent(rows), rows[0].page))
            case Role.ASIDE:
                return rf"{{\small {self._prose(rows)}\par}}"
        return self._prose(rows)

    def _heading(self, rows: Sequence[Row]) -> str:
        is_lettered = min(rows[0].gaps[:1], default=0) > 0.8 and _LETTER.match(rows[0].text)
        if not (match := NUMBERED.match(rows[0].text) or is_lettered):
            return rf"\section*{{{self._prose(rows, plain=True)}}}"
        level = _LEVELS[min(match[1].count("."), len(_LEVELS) - 1)]
        text = self._prose([_after(match.re, rows[0]), *rows[1:]], plain=True)
        return rf"\renewcommand\the{level}{{{match[1]}}}\{level}{{{text}}}"

    def _byline(self, row: Row) -> str:
        """Names and addresses that stand side by side stay apart."""
        cells: list[list[Glyph]] = [[]]
        for word, gap in zip(row.words, [0, *row.gaps], strict=True):
            cells += [[]] * (gap > 1)
            cells[-1] += word
        return r"\qquad ".join(self._prose([Row.of(c, row.page)], plain=True) for c in cells)

    def _bibliography(self, entries: Sequence[Block]) -> str:
        items = []
        for number, entry in enumerate(entries, 1):
            label = _LABEL.match(entry.rows[0].text)
            text = self._prose([_after(_LABEL, entry.rows[0]), *entry.rows[1:]])
            option = f"[{escape(label[1])}]" if label else ""
            items.append(rf"\bibitem{option}{{r{number}}} {text}")
        return "\n".join([r"\begin{thebibliography}{99}", *items, r"\end{thebibliography}"])

    def _display(self, rows: Sequence[Row]) -> str:
        tag, kept = "", []
        numbered = [row for row in rows if EQUATION_NUMBER.fullmatch(text_of(row.words[-1]))]
        for row in rows:
            if (
                numbered == [row]
                and min(row.gaps[-1:] or [9]) > 0.9
                and len(rows) + len(row.gaps) > 1
            ):
                tag = rf" \tag{{{text_of(row.words[-1])[1:-1]}}}"
                kept += [Row.of(row.glyphs[: -len(row.words[-1])], row.page)] if row.gaps else []
            else:
                kept.append(row)
        if len(kept) == 1 and (tex := self._written_out(kept[0].glyphs, kept[0])):
            return tex + tag
        box = self._extent(kept)
        return self._picture(box, rows[0].page, box.middle - 2.5) + tag

    def _written_out(self, glyphs: Sequence[Glyph], row: Row) -> str | None:
        box = around(glyph.box for glyph in glyphs)
        return None if self._rules(box, row.page) else formulae.as_tex(glyphs, row)

    def _rules(self, box: Box, page: int) -> list[Box]:
        """Return the bars of fractions and roots, and the lines of a table."""
        drawings = self._pages[page - 1].drawings
        return [
            b
            for b in drawings
            if b.height < 3 and b.width < box.width + 30 and b.touches(box, 0, 2.5)
        ]

    def _extent(self, rows: Sequence[Row]) -> Box:
        box = around(row.box for row in rows)
        return around(
            [box, *self._rules(box._replace(bottom=box.bottom - 3, top=box.top + 3), rows[0].page)]
        )

    def _picture(self, box: Box, page: int, baseline: float | None = None) -> str:
        edges = Box(box.left - 0.5, box.bottom - 0.5, box.right + 0.5, box.top + 0.5)
        self.pictures.append((self._pages[page - 1], edges))
        depth = 0 if baseline is None else max(baseline - box.bottom + 0.5, 0)
        return rf"\original{{{len(self.pictures)}}}{{{depth:.1f}}}"

    def _prose(self, rows: Sequence[Row], plain: bool = False) -> str:
        parts: list[Part] = []
        for row in rows:
            line = list(self._parts(row, plain))
            parts[-1:] = (
                self._across_break(parts[-1], line[0]) if parts and line else parts[-1:] + line[:1]
            )
            parts += line[1:]
        return _joined(parts)

    def _across_break(self, end: Part, start: Part) -> list[Part]:
        """Join the end of a line to the start of the next."""
        (face, last), (next_face, first) = end, start
        if face == "tex":
            is_one_formula = next_face == "tex" and first[0] == "$" and _OPEN_ENDED.search(last)
            return [(face, f"{last[:-1]} {first[1:]}")] if is_one_formula else [end, _SPACE, start]
        if last.endswith("-") and len(last) > 1 and next_face != "tex":
            return [end if self._hyphens.is_kept(last[:-1], first) else (face, last[:-1]), start]
        return [end, start] if last.endswith(("-", "–", "—")) else [end, _SPACE, start]

    def _parts(self, row: Row, plain: bool) -> Iterator[Part]:
        for is_formula, glyphs in formulae.parts_of(row):
            if not glyphs:
                yield _SPACE
            elif is_formula and (tex := self._written_out(glyphs, row)):
                yield "tex", f"${tex}$"
            elif is_formula or not _PRINTABLE.fullmatch(_accented(glyphs)):
                box = around(glyph.box for glyph in glyphs)
                bars = [b for b in self._rules(box, row.page) if b.width < box.width + 4]
                yield "tex", self._picture(around([box, *bars]), row.page, row.baseline)
            else:
                for face, run in groupby(
                    glyphs, lambda g: "raised" if formulae.is_raised(g, row) else g.face
                ):
                    is_kept = face in _FACES and not (plain and face in ("bold", "italic"))
                    yield face if is_kept else "roman", _accented(list(run))


def _after(pattern: re.Pattern[str], row: Row) -> Row:
    """Return a row without the label that begins it."""
    match = pattern.match(row.text)
    length, glyphs = len(match[0].replace(" ", "")) if match else 0, list(row.glyphs)
    while length > 0:
        length -= len(glyphs.pop(0).text)
    return Row(glyphs, row.box, row.page)


def _accented(glyphs: Sequence[Glyph]) -> str:
    """Join each accent that is a glyph of its own to the letter under it."""
    letters = [glyph.text for glyph in glyphs]
    for at, glyph in enumerate(glyphs):
        if glyph.text not in _ACCENTS:
            continue
        middle = (glyph.box.left + glyph.box.right) / 2
        for other in (at + 1, at - 1):
            if (
                0 <= other < len(glyphs)
                and glyphs[other].box.left < middle < glyphs[other].box.right
            ):
                letters[other] = letters[other].replace("ı", "i") + _ACCENTS[glyph.text]
                letters[at] = ""
                break
    return unicodedata.normalize("NFC", "".join(letters))


def _joined(parts: list[Part]) -> str:
    """Write parts out, with one command for each run of words in a face, formulae included."""
    faces = [face for face, _ in parts]
    words = [at for at, face in enumerate(faces) if face not in ("space", "tex")]
    for start, end in pairwise(words):
        if faces[start] == faces[end]:
            faces[start:end] = [faces[start]] * (end - start)
    written = []
    for face, run in groupby(zip(faces, parts, strict=True), lambda pair: pair[0]):
        text = "".join(text if kind == "tex" else escape(text) for _, (kind, text) in run)
        written.append(f"{_FACES[face]}{{{text}}}" if face in _FACES else text)
    return re.sub(r"(?<!\\)\$\$", "${}$", "".join(written))


def _environment(name: str, body: str) -> str:
    return f"\\begin{{{name}}}\n{body}\n\\end{{{name}}}"
