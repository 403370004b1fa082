"""Putting translations in the place of the prose, and copying all else."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from tarjam.documents.latex import arabtex
from tarjam.documents.latex.nodes import Clause, Edit, Expression, Maths, Node, Prose, Setting
from tarjam.segment import Kind, Mark, Segment, as_written, is_added, marks
from tarjam.tex.characters import escape
from tarjam.tex.formulae import body_of
from tarjam.tex.table import symbols

_ENDS_IN_COMMAND = re.compile(r"\\[A-Za-z@]+\Z")
_ENDS_IN_QUANTITY = re.compile(r"\\.*[A-Za-z0-9]\Z", re.DOTALL)
_ENDS_IN_COMMENT = re.compile(r"[\r\n][ \t]*\Z")
_MAY_TAKE_MORE = re.compile(r"(?:\\[A-Za-z]+|\\\\|[}\]>])(?<!\{document\})[ \t]*\r?\n?[ \t]*\Z")
_LOOKS_LIKE_OPTION = ("[", "*", "<", "(", "{")
_INDEX_SYNTAX = re.compile(r'([!@|]|(?<!\\)")')
_BEFORE_PUNCTUATION = re.compile(r" (?=[:;!?»])|(?<=«) ")
# What an engine or a notation may change in an expression, letter for letter.
_AS_IN_SOURCE = str.maketrans("٠١٢٣٤٥٦٧٨٩٫٬،؛’\u00a0", "0123456789.,,;' ")
_SPACES = re.compile(r"  +")


@dataclass
class Branch:
    node: Node
    children: list["Branch"] = field(default_factory=list)


def nest(nodes: Iterable[Node]) -> list[Branch]:
    """Arrange one file's nodes by containment. Of two that overlap or repeat, the first stays."""
    top: list[Branch] = []
    stack: list[Branch] = []
    for node in sorted(nodes, key=_outermost_first):
        while stack and stack[-1].node.end <= node.start:
            stack.pop()
        if stack and not _fits(node, stack[-1].node):
            continue
        branch = Branch(node)
        (stack[-1].children if stack else top).append(branch)
        stack.append(branch)
    return top


def _outermost_first(node: Node) -> tuple[int, bool, int, bool]:
    return node.start, node.start != node.end, -node.end, isinstance(node, Expression)


def _fits(node: Node, parent: Node) -> bool:
    if isinstance(parent, Prose):
        if isinstance(node, Expression) and node.text:
            return node.end <= parent.end and not isinstance(parent, Clause)
        index = bisect_left(parent.extents, (node.start + 1, 0)) - 1
        return index >= 0 and node.end <= parent.extents[index][1]
    if isinstance(parent, Expression):
        return node.end <= parent.end and not isinstance(node, Expression)
    if isinstance(parent, Maths):
        return node.end <= parent.end and (node.start, node.end) != (parent.start, parent.end)
    return False


@dataclass
class Splicer:
    translations: Mapping[Prose, Segment]  # only those that differ from their source
    edit: Callable[[Edit, str], str]
    formulae: Mapping[Node | Mark, str] = field(default_factory=dict)
    states_direction: bool = False  # whether prose in a formula or picture needs \tarjamtext
    turns_expressions: bool = False  # whether they need \tarjamltr
    mirrors_arrows: bool = False  # as prose that runs against its formulae must
    ties_punctuation: bool = False
    bilingual: bool = False
    for_arabtex: bool = False  # which must be told where Arabic starts and ends
    trace: Callable[[Prose, str], str] | None = None

    def stretch(self, text: str, start: int, end: int, branches: list[Branch]) -> str:
        parts: list[str] = []
        index = bisect_left(branches, start, key=lambda branch: branch.node.start)
        while index < len(branches) and (node := branches[index].node).end <= end:
            before, written = text[start : node.start], self._branch(branches[index])
            # In LuaTeX an Arabic letter would lengthen the name of a command before it.
            if written[:1].isalpha() and isinstance(node, Prose) and node in self.translations:
                before += " " * bool(_ENDS_IN_COMMAND.search(before[-60:]))
            parts += before, written
            start, index = node.end, index + 1
        return "".join([*parts, text[start:end]])

    def _branch(self, branch: Branch) -> str:
        node = branch.node
        text = node.source.text
        if isinstance(node, Edit):
            return self.edit(node, text[node.start : node.end])
        if node in self.formulae:
            return self.formulae[node]
        if isinstance(node, Expression):
            return self._turned(node, self.stretch(text, node.start, node.end, branch.children))
        if isinstance(node, Clause) and node in self.translations:
            written = self._clause(node, branch.children)
            return self.trace(node, written) if self.trace else written
        if isinstance(node, Prose) and node in self.translations:
            if self.for_arabtex and node.setting is not Setting.INDEX:
                written = self._for_arabtex(node, branch.children)
            else:
                written = self._protected(node, self._translation(node, branch.children))
            return self.trace(node, written) if self.trace else written
        return self.stretch(text, node.start, node.end, branch.children)

    def _mark(self, node: Prose, mark: Mark, children: list[Branch]) -> str:
        if is_added(mark):
            mark = next((own for own in marks(node.segment) if own.source == mark.source), mark)
        if is_added(mark):
            written = self.formulae.get(mark, mark.source)
            return rf"\text{{{written}}}" if isinstance(node, Clause) else written
        return self.stretch(node.source.text, *node.extents[mark.number], children)

    def _for_arabtex(self, node: Prose, children: list[Branch]) -> str:
        parts = (
            (None, arabtex.words(piece))
            if isinstance(piece, str)
            else (piece, self._mark(node, piece, children))
            for piece in self.translations[node]
        )
        return arabtex.passage(parts, node.setting is Setting.PARAGRAPH and not node.island)

    def _turned(self, node: Expression, written: str) -> str:
        return (
            rf"\tarjamltr{{{written}}}" if self.turns_expressions and not node.is_label else written
        )

    def _clause(self, node: Clause, children: list[Branch]) -> str:
        """From the right, the mathematics must go inside the text, or it could not follow it."""
        nested, gap = self.states_direction, "" if self.for_arabtex else r"\quad{}"
        parts: list[str] = []
        is_wide = False
        for piece in filter(None, self.translations[node]):
            if isinstance(piece, str):
                words = (arabtex.words if self.for_arabtex else escape)(piece)
                if is_wide and (rest := words.lstrip(",.;،؛")):
                    words = words.removesuffix(rest) + gap + rest
                parts.append(words if nested else f"{node.command}{{{words}}}")
                continue
            start, end = (-1, -1) if is_added(piece) else node.extents[piece.number]
            maths = self._mark(node, piece, children)
            maths = "$" + r"\displaystyle " * node.display + f"{maths}$" if nested else f" {maths} "
            parts.append(gap * (start in node.gaps and bool(parts)) + maths)
            is_wide = end in node.gaps
        written = "".join(parts)
        if nested:
            written = rf"{node.command}{{\tarjamtext{{{written}}}}}"
        return node.opening + written

    def _with_expressions(self, words: str, setting: Setting, plain: dict[str, Branch]) -> str:
        """Write words, and among them the expressions that the source had as plain text."""
        if not plain:
            return self._words(words, setting)
        parts: list[str] = []
        position, known = 0, "|".join(map(re.escape, sorted(plain, key=len, reverse=True)))
        pattern = rf"(?<![A-Za-z\d])(?:{known})(?![A-Za-z\d])"
        for match in re.finditer(pattern, words.translate(_AS_IN_SOURCE)):
            branch, typed = plain[match[0]], words[match.start() : match.end()]
            assert isinstance(branch.node, Expression)
            if typed == branch.node.text or branch.node in self.formulae:
                written = self._branch(branch)
            else:
                written = self._turned(branch.node, escape(typed))
            if branch.node in self.formulae and words[: match.start()][-1:].isalpha():
                written = f"~{written}"  # or a prefix would make a word with an Arabic variable
            parts += self._words(words[position : match.start()], setting), written
            position = match.end()
        return "".join([*parts, self._words(words[position:], setting)])

    def _translation(self, node: Prose, children: list[Branch]) -> str:
        text, parts = node.source.text, [""]
        after_mark = False
        plain = {
            child.node.text.translate(_AS_IN_SOURCE): child
            for child in children
            if isinstance(child.node, Expression)
            and child.node.text
            and (self.turns_expressions or "\\" in text[child.node.start : child.node.end])
        }
        for piece in self.translations[node]:
            if isinstance(piece, str):
                if written := self._with_expressions(piece, node.setting, plain):
                    _join_words(parts, written, after_mark)
                    after_mark = False
                continue
            if not is_added(piece):
                start, _ = node.extents[piece.number]
                _space_before(parts, piece, text[start - 1 : start])
            written = self._mark(node, piece, children)
            if self.mirrors_arrows and _is_arrow_between_words(node.segment, piece):
                written = rf"\tarjammirrored{{{written}}}"
            if after_mark and written[:1].isalnum():
                _join_words(parts, written, after_mark)
            else:
                parts.append(written)
            after_mark = piece.kind is not Kind.OPEN or written[-1:].isalpha()
        last = parts[-1]
        closes = after_mark and (_ENDS_IN_COMMENT.search(last) or _ENDS_IN_COMMAND.search(last))
        whole = "".join(parts).strip(" ") + "{}" * bool(closes)
        # A command before the prose, such as \item, must not find an argument that it did not have.
        before = text[max(node.start - 80, 0) : node.start]
        is_new = whole[:1] != text[node.start] and bool(_MAY_TAKE_MORE.search(before))
        return r"\relax " * (is_new and whole.startswith(_LOOKS_LIKE_OPTION)) + whole

    def _words(self, words: str, setting: Setting) -> str:
        written = _SPACES.sub(" ", escape(words))
        if self.ties_punctuation:
            written = _BEFORE_PUNCTUATION.sub("~", written)
        return _INDEX_SYNTAX.sub(r'"\1', written) if setting is Setting.INDEX else written

    def _protected(self, node: Prose, written: str) -> str:
        setting = node.setting
        if self.bilingual and setting not in (Setting.NAME, Setting.INDEX) and not node.island:
            has_display = any(isinstance(p, Mark) and p.kind is Kind.DISPLAY for p in node.segment)
            if setting is Setting.PARAGRAPH or has_display:
                source = _source_copy(node)
                return rf"\tarjampair {written}\begin{{tarjamsource}}{source}\end{{tarjamsource}}"
            written += rf"\tarjamgloss{{{_source_copy(node)}}}"
        if node.island and self.states_direction:
            return rf"\tarjamtext{{{written}}}"
        enders = {Setting.BRACKETS: "])>,", Setting.VALUE: ',=]:"', Setting.NAME: ",=]"}
        original = node.source.text[node.start : node.end]
        if any(written.count(ender) > original.count(ender) for ender in enders.get(setting, "")):
            return f"{{{written}}}"
        return written


def _is_arrow_between_words(segment: Segment, mark: Mark) -> bool:
    r"""From the right, "compact $\implies$ closed" would say the converse."""
    if body_of(mark.source).strip() not in symbols()["arrows_in_prose"] or mark not in segment:
        return False
    at = segment.index(mark)
    before, after = as_written(segment[:at]), as_written(segment[at + 1 :])
    is_subject = "".join(before.lower().split()[-1:]) in symbols()["beside_signs"]
    return before.endswith(" ") and after.startswith(" ") and not is_subject


def _join_words(parts: list[str], words: str, after_mark: bool) -> None:
    """Add text so that TeX neither loses its space nor reads it as part of the mark before."""
    last = parts[-1]
    if after_mark:
        if _ENDS_IN_COMMENT.search(last):
            parts.append("{}" * words.startswith(" "))
        elif (_ENDS_IN_QUANTITY.search(last[-80:]) and (words[0].isalnum() or words[0] == " ")) or (
            words.lstrip().startswith(("[", "*")) and last.startswith("\\")
        ):
            parts.append("{}")
        elif words.startswith(" ") and last.endswith(("\\]", "}", "$$")) and _is_display(last):
            words = "\n" + words[1:]
    parts.append(words)


def _is_display(written: str) -> bool:
    return written.startswith((r"\[", r"\begin", "$$"))


def _space_before(parts: list[str], mark: Mark, original: str) -> None:
    """Give a mark back the tie or the line end that stood before it."""
    if parts[-1].endswith(" ") and parts[-1].strip(" ") and not _ENDS_IN_COMMENT.search(parts[-1]):
        if parts[-1].endswith("\\ ") or parts[-1].startswith(("{\\", "\\")):
            return
        if original == "~":
            parts[-1] = parts[-1][:-1] + "~"
        elif mark.kind is Kind.DISPLAY:
            parts[-1] = parts[-1][:-1] + "\n"


def _source_copy(node: Prose) -> str:
    """The source text without its labels, notes and index entries, which must occur once."""
    text, start, parts = node.source.text, node.start, []
    for mark in node.segment:
        if isinstance(mark, Mark) and mark.kind is Kind.SILENT and mark.source.endswith("}"):
            first, last = node.extents[mark.number]
            parts.append(text[start:first] + "{}")
            start = last
    return "".join([*parts, text[start : node.end]])
