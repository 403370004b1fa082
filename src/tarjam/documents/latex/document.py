"""A LaTeX document: reading it whole, and rendering its translation."""

import os
import posixpath
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from tarjam.core.errors import InputError
from tarjam.core.files import read_bytes
from tarjam.core.scratch import TemporaryFolder
from tarjam.documents.document import Note, Passage, ReadOptions, Rendering, Style
from tarjam.documents.hook import Formula, Rewritten, encode
from tarjam.documents.latex import arabtex, preamble
from tarjam.documents.latex.assets import find_assets
from tarjam.documents.latex.doubts import Annotations
from tarjam.documents.latex.leftovers import leftovers
from tarjam.documents.latex.nodes import Change, Edit, Expression, Maths, Node, Prose
from tarjam.documents.latex.reader import Reader
from tarjam.documents.latex.reading import Mode, Reading, Scope
from tarjam.documents.latex.splice import Branch, Splicer, nest
from tarjam.documents.latex.syntax import SYNTAX
from tarjam.documents.latex.tree import (
    GENERATED,
    OWN_BLOCKS,
    OtherEncoding,
    Tree,
    as_utf8,
)
from tarjam.languages.table import language
from tarjam.segment import Mark, Segment, is_added
from tarjam.tex.formulae import body_of

# Private-use characters around each translation, to learn on which lines it lands.
_TRACE = re.compile("\U000f0000(\\d+)\U000f0001|\U000f0002|\n")
_NOT_VARIABLES = re.compile(r"\\(?:text[a-z]*|mbox|label|begin|end)\{[^{}]*\}|\\[A-Za-z]+")
_BUILT = (".aux", ".log", ".out", ".toc", ".lof", ".lot", ".nav", ".snm", ".fls", ".synctex.gz")
_EDITOR_HINT = re.compile(r"^(%\s*!\s*TeX\s+(?:TS-)?(?:program|encoding)\b)", re.I | re.M)


def read(path: Path, options: ReadOptions) -> "LatexDocument":
    root = (options.root or path.parent).resolve()
    main = path.parent.resolve() / path.name
    if not main.is_relative_to(root):
        raise InputError(path, None, f"is not inside {options.root}. Check --root.")
    return LatexDocument(Tree(root, main.relative_to(root).as_posix()), options)


def _read_tree(tree: Tree, options: ReadOptions, mode: Mode = Mode.SETUP) -> Reading:
    tree.code_pages = options.code_pages
    reading = Reading(tree, dict(options.macros), language(options.source).babel)
    source = tree.source(tree.main)
    reading.visited.add(tree.main)
    flow = Reader(reading, source, 0, len(source.text), Scope(mode))
    try:
        flow.read()
    except OtherEncoding:
        return _read_tree(tree, options, mode)
    except InputError:
        tree.check_encoding()
        raise
    if not reading.has_body and not reading.document_class and mode is Mode.SETUP:
        return _read_tree(tree, options, Mode.TEXT)
    tree.check_encoding()
    flow.report_unclosed()
    if not reading.has_body:
        reading.note(source, 0, r"there is no \begin{document}, so no language was set up.")
    elif not reading.finished:
        reading.note(source, len(source.text), r"\end{document} is missing.")
    return reading


class LatexDocument:
    takes_added_formulae = True  # other formats get them as text

    def __init__(self, tree: Tree, options: ReadOptions, files: list[str] | None = None) -> None:
        self.tree, self._files = tree, files
        self.scratch: TemporaryFolder | None = None  # lives as long as this does
        self.reading = _read_tree(tree, options)
        nodes = self.reading.nodes + self.reading.prose_in_macros()
        by_file: dict[str, list[Node]] = {name: [] for name in tree.sources}
        main = tree.sources[tree.main]
        # In a translation, the words of tarjam's own preamble are no part of the text.
        own = [block.span() for pattern in OWN_BLOCKS if (block := pattern.search(main.text))]

        def is_set_up(node: Node) -> bool:
            is_inside = any(start < node.start < end for start, end in own)
            return is_inside and node.source is main and isinstance(node, Prose)

        for node in nodes:
            if tree.sources.get(node.source.name) is node.source and not is_set_up(node):
                by_file[node.source.name].append(node)
        self._branches = {name: nest(found) for name, found in by_file.items()}
        self._all = [b for branches in self._branches.values() for b in _walk(branches)]
        self._prose = [branch.node for branch in self._all if isinstance(branch.node, Prose)]
        self.passages = [
            Passage(node.segment, node.source.name, node.source.line(node.start))
            for node in self._prose
        ]
        self.notes: list[Note] = sorted(self.reading.notes)
        self.notes += leftovers(self.reading, self._prose, options.source)

    @cached_property
    def _assets(self) -> list[str]:
        return find_assets(self.reading, self._files or ())

    def unused(self, used: Collection[str]) -> list[str]:
        """Return the files of the folder that are left behind, less what TeX makes."""
        built = f"{posixpath.splitext(self.tree.main)[0]}.pdf"
        others = (name for name in self._files or () if name not in used and name != built)
        return [name for name in others if not name.endswith(_BUILT)]

    @property
    def inputs(self) -> list[Path]:
        return [self.tree.root / name for name in (*self.tree.sources, *self._assets)]

    def original(self) -> Rendering:
        names = (*self.tree.sources, *self._assets)
        return Rendering(self.tree.main, {name: self.tree.root / name for name in names})

    def render(self, translations: Sequence[Segment], style: Style) -> Rendering:
        texts, rewritten = self._splice(translations, style)
        files: dict[str, bytes | Path] = {name: self._asset(name) for name in self._assets}
        for name, source in self.tree.sources.items():
            is_same = texts[name] == source.text and (
                source.text.isascii() or self.tree.is_utf8(name)
            )
            is_copied = is_same and source.is_package
            files[name] = self.tree.root / name if is_copied else as_utf8(texts[name])
            if not is_copied and rewritten.encoding != "utf-8" and not style.is_traced:
                files[name] = encode(texts[name], rewritten.encoding, name)
        files.update(self._companions(rewritten))
        report = list(rewritten.report)
        if not language(style.target).babel:
            report.append(f"No LaTeX set-up is known for '{style.target}'. Add babel and a font.")
        is_tree = self._is_tree(files)
        if is_tree and rewritten.setup is None:
            files.update(preamble.latexmk_settings(self.reading, style, files))
        syntax = replace(SYNTAX, encoding=rewritten.encoding)
        return Rendering(self.tree.main, files, is_tree, report, syntax)

    def _companions(self, rewritten: Rewritten) -> dict[str, bytes]:
        home = self.tree.home
        return {posixpath.join(home, name): text.encode() for name, text in rewritten.files.items()}

    def _is_tree(self, files: dict[str, bytes | Path]) -> bool:
        own = (name for name in (*self.tree.sources, *self._assets) if name != self.tree.main)
        has_changed_part = any(isinstance(files[name], bytes) for name in own)
        return self._files is not None or bool(self.tree.home) or has_changed_part

    def _asset(self, name: str) -> bytes | Path:
        path = self.tree.root / name
        if name.endswith((".bib", ".bbl")) and not (content := read_bytes(path)).isascii():
            text = self.tree.decoded(name, content)
            if not self.tree.is_utf8(name):
                return as_utf8(text)
        return path

    def lines_of(
        self, translations: Sequence[Segment], style: Style
    ) -> dict[int, tuple[str, range]]:
        """Return the file and lines on which each changed passage lands, by its index."""
        index_of = {node: index for index, node in enumerate(self._prose)}

        def trace(node: Prose, written: str) -> str:
            return f"\U000f0000{index_of[node]}\U000f0001{written}\U000f0002"

        places = {}
        for name, text in self._splice(translations, style, trace)[0].items():
            line, opened = 1, []
            for match in _TRACE.finditer(text):
                if match[0] == "\n":
                    line += 1
                elif match[1]:
                    opened.append((int(match[1]), line))
                elif opened:
                    index, first = opened.pop()
                    places[index] = name, range(first, line + 1)
        return places

    def _splice(
        self,
        translations: Sequence[Segment],
        style: Style,
        trace: Callable[[Prose, str], str] | None = None,
    ) -> tuple[dict[str, str], Rewritten]:
        target, reading = language(style.target), self.reading
        pairs = zip(self._prose, translations, strict=True)
        changed = {node: segment for node, segment in pairs if segment != node.segment}
        setup, annotations = "", Annotations(style.review and reading.has_body)
        # ArabTeX's writer spells out each character, and would lose the ones that hold places.
        for at, doubts in (
            () if style.notation and style.notation.for_arabtex else style.doubts.items()
        ):
            if (node := self._prose[at]) in changed:
                changed[node] = annotations.added(node, changed[node], doubts)

        def edit(node: Edit, written: str) -> str:
            match node.change:
                case Change.EMPHASIS if not style.emphasis:
                    return ""
                case Change.ENCODING:
                    return "utf8"
                case Change.DRIVER if target.font:
                    return ""
                case Change.LANGUAGE if changed:
                    return target.babel
                case Change.OUTSIDE if style.folder:
                    file = self.tree.root / self.tree.home / written
                    path = Path(os.path.relpath(file, style.folder / self.tree.home))
                    return path.as_posix() + "/" * written.endswith("/")
                case Change.FIGURES if splicer.states_direction and not splicer.for_arabtex:
                    return r"\tarjamfigures"
                case Change.FIGURES_END if splicer.states_direction and not splicer.for_arabtex:
                    return r"\endtarjamfigures{}"
                case Change.SETUP:
                    return setup
            return written

        is_turned = target.right_to_left and reading.has_body
        notation = style.notation
        splicer = Splicer(
            changed,
            edit,
            states_direction=is_turned,
            turns_expressions=is_turned and bool(changed or not self._prose),
            mirrors_arrows=is_turned
            and not (notation and (notation.right_to_left or notation.for_arabtex)),
            ties_punctuation=bool(target.spaced),
            bilingual=style.bilingual and reading.has_body,
        )
        rewritten = self._rewrite_formulae(splicer, style)
        setup = preamble.before_document(reading, style, rewritten.preamble)
        opening = preamble.before_class(reading, style)
        if rewritten.setup is not None:
            opening, splicer.turns_expressions = f"{GENERATED}\n", False
            lines = arabtex.keeping(reading.in_preamble, rewritten.setup)
            setup = "\n".join(["", *lines, *rewritten.preamble, ""])
        splicer.trace = trace
        texts = {
            name: annotations.written(
                splicer.stretch(source.text, 0, len(source.text), self._branches[name])
            )
            for name, source in self.tree.sources.items()
        }
        if reading.has_body:
            main = _EDITOR_HINT.sub(r"% (was) \1", texts[self.tree.main][:500])
            texts[self.tree.main] = opening + main + texts[self.tree.main][500:]
        return texts, rewritten

    def _rewrite_formulae(self, splicer: Splicer, style: Style) -> Rewritten:
        if style.notation is None:
            return Rewritten(())
        splicer.for_arabtex = style.notation.for_arabtex
        nodes: list[Node | Mark] = []
        formulae = []
        aliases = frozenset(name for name, d in self.reading.definitions.items() if d.is_alias)
        turns = style.notation.right_to_left
        letters = self._letters_in_formulae() if turns else set()
        # The formulae inside an expression are converted with it, or run from the left with it.
        inner = {
            child.node
            for branch in self._all
            if turns and isinstance(branch.node, Expression)
            for child in _walk(branch.children)
        }
        for branch in self._all:
            if (node := branch.node) in inner:
                continue
            if isinstance(node, Expression) and node.maths and turns:
                if not node.is_label or letters.issuperset(node.maths.rstrip("'")):
                    place = node.source.name, node.source.line(node.start)
                    formulae.append(Formula("$", node.maths, "$", False, *place, node.is_label))
                    nodes.append(node)
            elif isinstance(node, Maths):
                text, body = node.source.text, node.body
                edges = (node.start, body.start), (body.start, body.stop), (body.stop, node.end)
                opening, inside, closing = (
                    splicer.stretch(text, *e, branch.children) for e in edges
                )
                file, line = node.source.name, node.source.line(node.start)
                context = node.display, file, line, node.island, node.macros, aliases
                formulae.append(Formula(opening, inside, closing, *context))
                nodes.append(node)
        for prose, translation in splicer.translations.items():
            for mark in filter(is_added, translation):
                place = prose.source.name, prose.source.line(prose.start)
                formulae.append(
                    Formula("$", body_of(mark.source), "$", False, *place, prose.island)
                )
                nodes.append(mark)
        rewritten = style.notation.rewrite(formulae, self.reading.history.now)
        splicer.formulae = dict(zip(nodes, rewritten.formulae, strict=True))
        return rewritten

    def _letters_in_formulae(self) -> set[str]:
        maths = (branch.node for branch in self._all if isinstance(branch.node, Maths))
        bodies = (node.source.text[node.body.start : node.body.stop] for node in maths)
        return {letter for body in bodies for letter in _NOT_VARIABLES.sub("", body)}


def _walk(branches: list[Branch]) -> Iterator[Branch]:
    for branch in branches:
        yield branch
        yield from _walk(branch.children)
