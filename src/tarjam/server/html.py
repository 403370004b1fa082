"""HTML as segments, for LibreTranslate's `format: html`. Markup is copied, and text translated."""

import html
from collections.abc import Sequence
from html.parser import HTMLParser

from tarjam.languages.detokeniser import merged
from tarjam.segment import Kind, Mark, Piece, Segment
from tarjam.server.refusal import Refusal

_INLINE = frozenset(
    "a abbr b bdi bdo cite del dfn em font i ins mark q s small span strong sub sup time u".split()  # noqa: SIM905
)
_WORDS = frozenset(("code", "kbd", "samp", "var", "math", "svg"))  # kept, and read as a word
_BLOCKS = frozenset(("script", "style", "pre", "textarea"))  # kept, between sentences
_EMPTY = frozenset(("img", "input", "wbr"))
_VOID = _EMPTY | {"area", "base", "br", "col", "embed", "hr", "link", "meta", "source", "track"}


class Page(HTMLParser):
    """`segments` and the markup between them, in `parts`, add up to the text."""

    def __init__(self, text: str) -> None:
        super().__init__()
        # The parser says where each thing starts, and so where the one before it ends.
        self._events: list[tuple[int, str, str]] = []
        self._line_starts = [0, *(at + 1 for at, letter in enumerate(text) if letter == "\n")]
        self._kept: list[str] = []  # the untranslated element that is open, and its like inside it
        try:
            self.feed(text)
        except AssertionError:  # how the parser reports a malformed <![...
            raise Refusal(400, f"The HTML is malformed in line {self.getpos()[0]}.") from None
        # What is left is text or an unfinished tag, on which `close` takes quadratic time.
        if self.rawdata:
            self._note("block" if self.rawdata.startswith("<") else "text")
        self._parts: list[str | Segment] = []
        self._run: list[Piece] = []
        self._opened: list[tuple[str, int]] = []
        ends = [start for start, _, _ in self._events[1:]] + [len(text)]
        for (start, role, tag), end in zip(self._events, ends, strict=False):
            self._add(role, tag, text[start:end])
        self._end_run()
        self.segments = [part for part in self._parts if not isinstance(part, str)]

    def written(self, translations: Sequence[Segment]) -> str:
        remaining = iter(translations)
        return "".join(p if isinstance(p, str) else _written(next(remaining)) for p in self._parts)

    def _note(self, role: str, tag: str = "") -> None:
        if not self._kept:
            line, column = self.getpos()
            self._events.append((self._line_starts[line - 1] + column, role, tag))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = dict(attrs)
        is_kept = values.get("translate") == "no" or "notranslate" in (values.get("class") or "")
        if tag in _VOID:
            self._note("silent" if tag in _EMPTY else "block")
        elif self._kept:
            self._kept += [tag] * (tag == self._kept[0])
        elif is_kept or tag in _WORDS or tag in _BLOCKS:
            self._note("word" if tag in _WORDS or tag in _INLINE else "block")
            self._kept = [tag]
        else:
            self._note("open" if tag in _INLINE else "block", tag)

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._note("silent" if tag in _EMPTY or tag in _INLINE else "block")

    def handle_endtag(self, tag: str) -> None:
        self._note("close" if tag in _INLINE else "block", tag)
        if self._kept[:1] == [tag]:
            self._kept.pop()

    def handle_data(self, data: str) -> None:
        self._note("text")

    def handle_comment(self, data: str) -> None:
        self._note("block")

    handle_decl = handle_pi = unknown_decl = handle_comment  # type: ignore[assignment]

    def _add(self, role: str, tag: str, source: str) -> None:
        kind = {"word": Kind.LITERAL, "silent": Kind.SILENT, "open": Kind.OPEN}.get(role)
        if role == "close" and self._opened and self._opened[-1][0] == tag:
            kind = Kind.CLOSE
            self._opened.pop()
        elif role == "open":
            self._opened.append((tag, len(self._run)))
        if role == "text":
            self._run.append(html.unescape(source))
        elif kind:
            self._run.append(Mark(kind, len(self._run), source))
        else:
            self._end_run()
            self._parts.append(source)

    def _end_run(self) -> None:
        """Spans that are still open cannot be moved, so they cut the run."""
        start = 0
        for _, place in self._opened:
            self._parts += [merged(self._run[start:place]), _written(self._run[place : place + 1])]
            start = place + 1
        self._parts.append(merged(self._run[start:]))
        self._run, self._opened = [], []


def _written(pieces: Sequence[Piece]) -> str:
    return "".join(html.escape(p, quote=False) if isinstance(p, str) else p.source for p in pieces)
