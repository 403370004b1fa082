"""The blocks of Markdown: which hold prose, and where that stands in the source."""

import html as entities
import re
from collections.abc import Container, Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.common.utils import normalizeReference
from markdown_it.token import Token as Block
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin

from tarjam.documents import limits
from tarjam.documents.markup import html, inline
from tarjam.documents.markup.front_matter import FrontMatter, yaml_string
from tarjam.documents.markup.splice import Edit, Embedded, Splice
from tarjam.documents.markup.tags import Tags
from tarjam.documents.markup.tokens import DISPLAY, Token, masked

_PARSER = MarkdownIt("commonmark", {"maxNesting": limits.READING_DEPTH}).enable("table")
_PARSER.use(footnote_plugin, move_to_end=False).use(deflist_plugin).disable("inline")
LINE_END = re.compile(r"\r\n?|\n")
_DISPLAYS = re.compile(rf"{inline.CODE}|\\[\\$]|(?P<display>{DISPLAY})")
_FILLED = r"[^\S\n]*+\S.*+"  # a line that is not blank
_COLUMNS = r" {0,3}-{2,}+(?: +-{2,}+)+ *\r?$"
# Pandoc's tables whose columns are told by their alignment.
_ALIGNED = re.compile(
    rf"^ {{0,3}}-{{5,}} *\r?\n(?:{_FILLED}\n){{1,5}}{_COLUMNS}\n(?:.*\n){{1,500}}? *-{{5,}} *\r?$"
    rf"|^(?:{_FILLED}\n)?{_COLUMNS}(?:\n{_FILLED})+|^ *\+[-=:+]{{3,}}\+ *\r?(?:\n *[|+].*)+",
    re.MULTILINE,
)
_ROWS = re.compile(r"\A\||^[ :|-]*(?:-:? ?\||\| ?:?-)[ :|-]*\r?$", re.MULTILINE)
_BLANK_LINE = re.compile(r"(?:\r?\n)?\Z|\r?\n[ \t]*\r?\n")
_MARKDOWN = re.compile(r"\][(\[{]|`|\*\w|^ *(?:[-*#]+ |:::|\|)", re.MULTILINE)
_FRAGMENT = re.compile(r"""(?:\]\(|\]: |href=["'])#([^\s()"']+)""")
_STYLE = "<style>body {direction: rtl} pre {direction: ltr; text-align: left}</style>"


def linked_fragments(text: str) -> dict[str, str]:
    """Return the targets of links within a document, each under its letters."""
    return {_letters(fragment): fragment for fragment in _FRAGMENT.findall(text)}


def _letters(text: str) -> str:
    """Programs differ in how they name a heading, but all keep its letters."""
    return re.sub(r"[\W_]", "", text).lower()


class Phrase(Splice):
    """Markdown that has no blocks, such as a title or a footnote within a sentence."""

    def __init__(self, source: str, labels: Container[str] = ()) -> None:
        super().__init__(source)
        self._labels = labels
        self._read()

    def _read(self) -> None:
        for paragraph in re.finditer(rf"(?m)(?:^{_FILLED}\n?)+", self.source):
            self._inline(paragraph[0], paragraph.start(), has_footnotes=False)

    def _inline(self, view: str, at: int, is_row: bool = False, has_footnotes: bool = True) -> None:
        found = inline.Inline(view, self._labels, is_row)
        self.embedded += html.attributes(found.tags, at)
        kept = {token.start + 2 for token in found.tokens} if has_footnotes else ()
        for start, end in found.footnotes:
            if start in kept:
                inner = Phrase(view[start:end], self._labels)
                self.embedded.append(Embedded(at + start, at + end, inner, str))
        writer = partial(inline.write, labels=self._labels, is_row=is_row)
        self.add(view, at, _moved(found.tokens, at), writer)


class Markdown(Phrase):
    takes_tags = True

    def __init__(
        self, source: str, for_pandoc: bool = False, fragments: dict[str, str] | None = None
    ) -> None:
        self._for_pandoc = for_pandoc
        self._fragments = linked_fragments(source) if fragments is None else fragments
        self._definitions = ""
        self._line_end = found[0] if (found := LINE_END.search(source)) else "\n"
        self._front = FrontMatter(source)
        self._body = self._front.end
        self._anchors: list[Edit] = []
        self._around_code: list[Edit] = []
        self._ends_in_code = False
        super().__init__(source)

    def _read(self) -> None:
        self.notes += [
            (0, "the front matter is not valid YAML, and is left.")
        ] * self._front.is_broken
        for start, end, value in self._front.prose:
            quoted = partial(yaml_string, in_single_quotes="`r " in value)
            self.embedded.append(Embedded(start, end, Phrase(value), quoted))
        text = " " * max(self._body - 1, 0) + "\n" * bool(self._body) + self.source[self._body :]
        self._view = self._flattened(text)
        blocks, environment = self._parsed(self._view)
        self._labels = labels = {*environment.get("references", ())}
        if self._for_pandoc:
            labels |= self._linked_headings(blocks, labels)
        for before, block in zip([None, *blocks], blocks, strict=False):
            if not block.map:
                continue
            start, end = self._starts[block.map[0]], self._starts[block.map[1]]
            if block.level >= limits.READING_DEPTH - 1:
                self.notes.append((start, "what is nested this deep is left as it is."))
            elif block.type in ("fence", "code_block"):
                self._code(block, start, end)
            elif block.type == "tr_open":
                self._rows(text[start:end].replace(">", " ", _quotes(text[start:end])), start)
            elif block.type == "html_block":
                self._html(*self._content(block, text))
            elif block.type == "inline" and before and before.tag not in ("td", "th"):
                self._prose(*self._content(block, text), before.type == "heading_open")

    def _parsed(self, view: str) -> tuple[list[Block], dict[str, Any]]:
        self._starts = [0, *(match.end() for match in LINE_END.finditer(view)), len(view)]
        environment: dict[str, Any] = {}
        return _PARSER.parse(view, environment), environment

    def _flattened(self, text: str) -> str:
        """Hide what CommonMark would misread: a line of a display may begin with + or be blank."""
        kept = [b.map for b in self._parsed(text)[0] if b.type in ("fence", "html_block") and b.map]
        view = masked(text, ((self._starts[a], self._starts[b] - 1) for a, b in kept), "\0")
        tables = [match.span() for match in _ALIGNED.finditer(view)]
        for start, _ in tables:
            self.notes.append(
                (start, "this table is left as it is. Write it with | to translate it.")
            )
        # No span of code runs past a blank line, and only an environment does among displays.
        view = re.sub(r"\n(?=[ \t\r]*\n)", "\1", view)
        displays = []
        position = 0
        while match := _DISPLAYS.search(view, position):
            is_cut = "\1" in match[0] and not (match["display"] and _is_alone(match))
            position = match.start() + len(match["ticks"] or "$$") if is_cut else match.end()
            displays += [match.span()] * bool(match["display"] and not is_cut)
        return masked(masked(text, displays, "\2"), tables, " ")

    def _content(self, block: Block, text: str) -> tuple[str, int]:
        """Return a block's text, with the signs of quotations and lists blank, and its place."""
        assert block.map
        parts: list[str] = []
        first = done = self._starts[block.map[0]]
        for number, line in enumerate(block.content.split("\n"), block.map[0]):
            if line := line.strip():
                stop = self._starts[min(number + 1, len(self._starts) - 1)]
                if (start := self._view.rfind(line, self._starts[number], stop)) < 0:
                    self.notes.append((first, "this paragraph is left as it is."))
                    return "", first
                first, done = (first, done) if parts else (start, start)
                parts += re.sub(r"\S", " ", text[done:start]), text[start : start + len(line)]
                done = start + len(line)
        return "".join(parts), first

    def _prose(self, view: str, start: int, is_heading: bool) -> None:
        if _ROWS.search(view) and not is_heading:
            self._rows(view, start)
            return
        self._inline(view, start)
        title, has_attributes, attributes = _titled(view) if is_heading else ("", "", "#")
        if "#" not in attributes and (name := self._fragments.get(_letters(title))):
            at, anchor = start + len(title.rstrip()), f' <a id="{entities.escape(name)}"></a>'
            if self._for_pandoc and has_attributes:
                at, anchor = start + len(title) + 1, f"#{name} "
            elif self._for_pandoc:
                anchor = f" {{#{name}}}"
            self._anchors.append(Edit(at, at, anchor))

    def _linked_headings(self, blocks: Sequence[Block], defined: Container[str]) -> set[str]:
        """Pandoc takes [A heading] for a link to it, which needs a definition once that changes."""
        used = set(map(normalizeReference, re.findall(r"\[([^\[\]]+)\](?![(:])", self.source)))
        linked = set()
        for opening, block in pairwise(blocks):
            title, _, attributes = _titled(block.content)
            label = normalizeReference(title)
            if opening.type == "heading_open" and label in used and label not in defined:
                own = re.search(r"#([^\s}]+)", attributes)
                name = own[1] if own else "-".join(re.sub(r"[^\w\s.-]", "", title).lower().split())
                name = name if own else self._fragments.setdefault(_letters(title), name)
                self._definitions += f"[{title.strip()}]: #{name}{self._line_end * 2}"
                linked.add(label)
                used.remove(label)
        return linked

    def _html(self, view: str, start: int) -> None:
        """Pandoc and Jupyter read Markdown inside HTML too."""
        if picture := re.match(r"<img\b[^<>]*>(?= *\r?\n)", view):  # it must keep its own line
            self.embedded += html.attributes(Tags(picture[0]), start)
            view, start = view[picture.end() :], start + picture.end()
        tags = Tags(view)
        if _MARKDOWN.search(masked(view, (token[:2] for token in tags.tokens), " ")):
            self._inline(view, start)
            return
        self.embedded += html.attributes(tags, start)
        self.add(view, start, _moved(html.with_text_tokens(view, tags.tokens), start), html.write)

    def _rows(self, view: str, start: int) -> None:
        for line in re.finditer(r"[^\r\n]+", view):
            self._inline(line[0], start + line.start(), is_row=True)

    def _code(self, block: Block, start: int, end: int) -> None:
        lines = LINE_END.split(self.source[start:end].rstrip("\r\n"))
        if block.type == "fence":
            prefix = lines[0][: lines[0].find(block.markup)]
            if len(lines) < 2 or not lines[-1].lstrip("> \t").startswith(block.markup):
                self._ends_in_code = not block.level
                return
        else:
            prefix = lines[0].removesuffix(block.content.partition("\n")[0])
            prefix = re.sub(r"(?: {4}| {0,3}\t)$", "", prefix)
        gap = self._line_end + re.sub(r"[^>\s]", " ", prefix)
        blank = self._line_end + gap.lstrip("\r\n").rstrip()
        start, end = start + len(prefix), start + len(self.source[start:end].rstrip("\r\n"))
        is_last = _BLANK_LINE.match(self.source, end)
        self._around_code += (
            Edit(start, start, f'<div dir="ltr" markdown="1">{blank}{gap}'),
            Edit(end, end, f"{blank}{gap}</div>{'' if is_last else blank}"),
        )

    def declarations(self, language: str, rtl: bool) -> Iterator[Edit]:
        yield from self._anchors
        end, line = len(self.source), self._line_end
        wanted = {"lang": language, "dir": "rtl" if rtl else "ltr"}
        yield from self._front.setting(wanted, self._for_pandoc, line)
        if self._for_pandoc:  # a <div> around it all would hide its sections and slides
            closing = (self._definitions + _STYLE * rtl).rstrip()
        elif rtl and self._runs:
            yield Edit(
                self._body, self._body, f'<div dir="rtl" lang="{language}" markdown="1">{line * 2}'
            )
            yield from self._around_code
            closing = "</div>"
        else:
            return
        if closing and not self._ends_in_code:
            has_end = self.source.endswith(("\n", "\r"))
            yield Edit(end, end, f"{line * (2 - has_end)}{closing}{line * has_end}")


def _titled(heading: str) -> tuple[str, str, str]:
    """Part a heading at the brace of its attributes, if it has any."""
    has_attributes = re.search(r"\{(?:[#.-]|[\w-]+=)[^{}]*\}$", heading)
    return heading.rpartition("{") if has_attributes else (heading, "", "")


def _is_alone(display: re.Match[str]) -> bool:
    """Whether it begins and ends lines, and so is no pair of stray signs."""
    text, (start, end) = display.string, display.span()
    before, after = text[max(start - 20, 0) : start].rstrip(" \t>"), text[end : end + 20]
    return before[-1:] in "\n" and after.lstrip(" \t\r")[:1] in "\n\1{"


def _quotes(line: str) -> int:
    return line[: len(line) - len(line.lstrip("> \t"))].count(">")


def _moved(tokens: Sequence[Token], offset: int) -> list[Token]:
    return [token._replace(start=token.start + offset, end=token.end + offset) for token in tokens]
