"""The tags of HTML as tokens, whether it is a page or a guest in Markdown."""

import html
import re
from collections.abc import Iterator
from html.parser import HTMLParser
from typing import NamedTuple

from tarjam.documents.markup.tokens import Token
from tarjam.segment import Kind
from tarjam.tex.formulae import classify

_INLINE = re.compile(
    "a|abbr|acronym|b|bd[io]|big|cite|data|del|dfn|em|font|[giqsux]|ins|mark|nobr|small|span|strike"
    "|strong|su[bp]|time"
)
_CODE = ("code", "kbd", "samp", "tt")
_FORMULAE = ("math", "var", "mjx-container")
_BLOCKS = ("script", "style", "pre", "textarea", "xmp")  # kept, between sentences
_PICTURES = ("img", "input")
_VOID = re.compile("area|base|br|col|embed|hr|img|input|link|meta|param|source|track|wbr")
_ENDS_ITSELF = ("p", "li", "td", "th", "tr", "dd", "dt", "option")
_FORMULA_CLASSES = {"math", "katex", "MathJax", "mwe-math-element", "texhtml"}
_ATTRIBUTE = re.compile(r"""([^\s/>=]+)(?:\s*=\s*("[^"]*"|'[^']*'|[^\s>]*))?""")
_TAG = re.compile(r"<[^<>]*>")


class Tag(NamedTuple):
    name: str
    start: int
    source: str
    values: dict[str, str]

    @property
    def end(self) -> int:
        return self.start + len(self.source)

    @property
    def after_name(self) -> int:
        return self.start + len(self.name) + 1

    def places(self) -> Iterator[tuple[str, int, int]]:
        """Yield each attribute's name, and where its value stands with its quotes."""
        for match in _ATTRIBUTE.finditer(self.source, len(self.name) + 1):
            if match[2]:
                yield match[1].lower(), self.start + match.start(2), self.start + match.end(2)


def is_scrambled(code: str) -> bool:
    """Whether a sign at an edge of some code would move to its other edge in Arabic text."""
    return bool(code) and not (code[0].isalpha() and code[-1].isalnum())


class Tags(HTMLParser):
    def __init__(self, text: str, unmasked: str = "") -> None:
        super().__init__()
        self.tags: list[Tag] = []  # the start tags outside kept elements, and of those
        self.kept: set[int] = set()  # where kept elements start
        self._text = unmasked or text
        self._line_starts = [0, *(match.end() for match in re.finditer("\n", text))]
        # The parser says where each thing starts, and so where the one before it ends.
        self._events: list[tuple[int, str, str]] = []
        self._inside: list[str] = []  # the kept element that is open, and those open in it
        # The parser raises AssertionError at a malformed <![..., which browsers take for a comment.
        self.feed(text.replace("<![", "<!?"))
        # What is left is text or an unfinished tag, on which `close` takes quadratic time.
        if self.rawdata:
            self._note("block" if self.rawdata.startswith("<") else "text")
        ends = [start for start, _, _ in self._events[1:]] + [len(text)]
        self.tokens = [
            self._token(start, end, role, name)
            for (start, role, name), end in zip(self._events, ends, strict=False)
            if role != "text"
        ]

    def _token(self, start: int, end: int, role: str, name: str) -> Token:
        if role == "formula":
            shown = html.unescape(_TAG.sub("", self._text[start:end])).strip()
            body = shown.removeprefix(r"\(").removesuffix(r"\)").strip("$") or "x"
            if body.startswith(r"\[") or name == "display":
                return Token(start, end, Kind.DISPLAY)
            is_typed = name in ("var", "span") and body == shown
            return Token(
                start, end, classify(body), tex=f"${body}$", is_ltr=is_typed and is_scrambled(body)
            )
        if role == "code":
            shown = html.unescape(_TAG.sub("", self._text[start:end]))
            return Token(start, end, Kind.LITERAL, is_ltr=is_scrambled(shown))
        if name == "wbr":
            return Token(start, end, text="")
        kind = {"word": Kind.LITERAL, "open": Kind.OPEN, "close": Kind.CLOSE}.get(role)
        return Token(start, end, kind, name)

    def _place(self) -> int:
        line, column = self.getpos()
        return self._line_starts[line - 1] + column

    def _note(self, role: str, name: str = "") -> None:
        if not self._inside:
            self._events.append((self._place(), role, name))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._start(tag, attrs, is_empty=bool(_VOID.fullmatch(tag)))

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._start(tag, attrs, is_empty=True)

    def _start(self, tag: str, attrs: list[tuple[str, str | None]], is_empty: bool) -> None:
        if self._inside == [tag] and tag in _ENDS_ITSELF:
            self._inside = []
        if self._inside:
            self._inside += [tag] * (not is_empty)
            return
        values = {name: value or "" for name, value in attrs}
        self.tags.append(Tag(tag, self._place(), self.get_starttag_text() or "", values))
        is_inline = bool(_INLINE.fullmatch(tag))
        if role := _kept_as(tag, values, is_inline):
            is_display = values.get("display") in ("block", "true") or "display" in values.get(
                "type", ""
            )
            self._note(role, "display" if is_display else tag)
            self.kept.add(self._place())
            self._inside = [tag] * (not is_empty)
        elif is_empty:
            self._note("word" if is_inline or tag in _PICTURES else "block", tag)
        else:
            self._note("open" if is_inline else "block", tag)

    def handle_endtag(self, tag: str) -> None:
        is_inline = _INLINE.fullmatch(tag)
        if tag in self._inside[-100:]:
            while self._inside.pop() != tag:
                pass
            return
        if not is_inline and self._inside[:1] != ["pre"] and not _VOID.fullmatch(tag):
            self._inside = []  # its parent has ended
        self._note("close" if is_inline else "block", tag)

    def handle_data(self, data: str) -> None:
        self._note("text")

    def handle_comment(self, data: str) -> None:
        self._note("block")

    handle_decl = handle_pi = unknown_decl = handle_comment  # type: ignore[assignment]


def _kept_as(tag: str, values: dict[str, str], is_inline: bool) -> str:
    """Return the role of an element whose content is not translated, or nothing."""
    classes = set(values.get("class", "").split())
    is_formula = tag in _FORMULAE or values.get("type", "").startswith("math/tex")
    if is_formula or (tag == "span" and classes & _FORMULA_CLASSES):
        return "formula"
    if tag in _CODE:
        return "code"
    # On the whole page, it is meant for the browser's offer to translate.
    is_refused = values.get("translate") == "no" or "notranslate" in classes
    if tag == "svg" or tag in _BLOCKS or (is_refused and tag not in ("html", "body")):
        return "word" if is_inline or tag == "svg" or tag in _PICTURES else "block"
    return ""
