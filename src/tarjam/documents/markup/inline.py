"""Reading and writing the inside of a Markdown paragraph, with Pandoc's and GitHub's additions."""

import re
from collections.abc import Container, Iterator, Sequence

from markdown_it import MarkdownIt
from markdown_it.common.html_re import close_tag, open_tag
from markdown_it.common.utils import normalizeReference

from tarjam.documents.markup.html import TEMPLATE, entity
from tarjam.documents.markup.splice import TRACERS, Written
from tarjam.documents.markup.tags import Tags, is_scrambled
from tarjam.documents.markup.tokens import (
    ADDRESS,
    ENTITY,
    FORMULA,
    Token,
    formula,
    masked,
    outermost,
)
from tarjam.segment import Kind

CODE = r"(?<!`)(?P<ticks>`++)(?P<code>(?:[^`\0]++|(?!(?P=ticks)(?!`))`++)++)(?P=ticks)"
_BRACES = r"\{(?:[#.=:-]|[\w-]+=)[^{}]*\}"  # Pandoc's attributes
_LINE_START = r"(?:(?<=\n)|\A) *+"
_GROUP = r"\{(?:[^{}]|\{[^{}]*\})*+\}"
_PARTS = {
    "line": rf"{_LINE_START}(?:(?::::|!!! |\?\?\?\+? |\([\w:-]+\)=|\[!\w+\]|\[TOC\])[^\n]*"
    r"|[-+*:~%] |#+ |Table: |\[[ xX]\] |(?:\(@[\w-]*\)|#\.|\(?(?:[a-z]|[ivx]{2,4})[.)]|\(\d+\)) "
    r"|\{\{<[^\n]*>\}\}(?= *\r?$)|\\[a-z]+(?= *\r?$))"
    rf"|(?:(?<! ) {{2,}}+|\\)\r?\n|{_BRACES}(?= *\r?$)",
    "escape": r"\\[!-/:-@\[-`{-~]",
    "entity": ENTITY,
    "literal": rf"<[A-Za-z][\w+.-]{{1,31}}:[^\s<>]*>|<[\w.+-]+@[\w.-]+>|{ADDRESS}|{TEMPLATE}"
    rf"|\[\[[^\[\]\n]+\]\](?![(\[])|(?<!\w):[a-z][a-z_\d+-]+:(?!\w)|\\[A-Za-z]+(?:{_GROUP})*"
    r"|(?<![\w.+-])[\w.+-]++@\w[\w.-]*\w",
    "tag": rf"{open_tag}|{close_tag}|<!--(?:(?!<!--).)*?-->|<[!?][A-Za-z\[][^<>]*>",
    "reference": r"\[[^\[\]@]{0,80}(?<!\w)@[^\[\]]+\](?![(\[])|(?<!\w)@\w(?:[\w:.-]*\w)?",
    "silent": rf"\[\^[^\[\]\s]+\]|{_BRACES}",
    "script": r"\^[^\s^\[\]$]{1,20}\^|(?<!~)~[^\s~$]{1,20}~(?!~)",
    "opening": r"[!^]?\[",
    "closing": r"\]",
    "pipe": r"\|",
    "ticks_alone": "`+",
}
_NEXT = re.compile(
    rf"(?:\{{[a-z:-]+\}})?{CODE}(?:{_BRACES})?|(?P<bookdown>\\@ref\([^()]*\))|{FORMULA}|"
    + "|".join(f"(?P<{name}>{pattern})" for name, pattern in _PARTS.items()),
    re.DOTALL | re.MULTILINE,
)
_TARGET = re.compile(
    r"""(?:\((?:"[^"\n]*"(?=\s*\))|\\.|[^()]|\((?:[^()]|\([^()]*\))*+\))*+\)"""
    rf"|\[(?P<label>[^\[\]^][^\[\]]*|)\])?(?:{_BRACES})?"
)
_KINDS = {"literal": Kind.LITERAL, "silent": Kind.SILENT}
_KINDS |= dict.fromkeys(("reference", "bookdown"), Kind.REFERENCE)
_EMPHASIS = MarkdownIt("zero").enable(["emphasis", "strikethrough"])
_AS_TAG = {"*": "em", "_": "em", "**": "strong", "__": "strong", "~~": "del"}
_SIGN = re.compile(r"[\\`*_<$|~^@{]|&(?=#?\w+;)|[\[\]]|!$")
_BLOCK_START = re.compile(
    rf"\A((?:{TRACERS.pattern}| )*+(?:[0-9]{{1,9}}(?=[.)](?: |$)))?+)"
    r"((?<=[0-9])[.)]|[-+*:](?= |$)|#(?=#* )|>|[-=](?=[-= ]*$)|~(?=~~))"
)


class Inline:
    """The tokens of a paragraph, a heading or a table's row."""

    def __init__(self, text: str, labels: Container[str], is_row: bool = False) -> None:
        self._text, self._labels, self._is_row = text, labels, is_row
        self._brackets: list[re.Match[str]] = []
        self._tags: list[tuple[int, int]] = []
        self.footnotes: list[tuple[int, int]] = []
        found = list(self._scanned())
        edges = [0, *(at for span in self._tags for at in span), len(text)]
        only_tags = masked(text, zip(edges[::2], edges[1::2], strict=True), " ")
        self.tags = Tags(only_tags, text)
        found = list(outermost([*found, *self.tags.tokens]))
        self.tokens = list(outermost([*found, *self._emphasis(found)]))

    def _scanned(self) -> Iterator[Token]:
        position = 0
        while match := _NEXT.search(self._text, position):
            tokens = self._read(match)
            yield from tokens
            is_price = match["dollars"] and not tokens
            position = tokens[-1].end if tokens else match.start() + 1 if is_price else match.end()

    def _read(self, match: re.Match[str]) -> list[Token]:
        start, end = match.span()
        if match["code"]:
            is_computed = re.match(r"r |\{\w+\} ", match["code"])
            is_ltr = is_scrambled(match["code"].strip()) and not is_computed
            return [Token(start, end, Kind.LITERAL, is_ltr=is_ltr)]
        # \[ also escapes a bracket, as in \[1\] or \[sic\].
        if re.fullmatch(r"\\\[(?:\d+|[A-Za-z ,.]{3,})\\\]", match[0]):
            return [Token(start, start + 2, text="[")]
        if match["display"] or match["inline"] or match["dollars"]:
            return [token] if (token := formula(match)) else []
        match match.lastgroup:
            case "line":
                return [Token(start, end)]
            case "pipe" if self._is_row:
                self._brackets.clear()
                return [Token(start, end)]
            case "escape":
                return [Token(start, end, text=match[0][1])]
            case "entity":
                return [entity(match)]
            case "script":
                sign = "^" if match[0][0] == "^" else "_"
                return [Token(start, end, Kind.TERM, tex=f"${sign}{{{match[0][1:-1]}}}$")]
            case "tag":
                self._tags.append((start, end))
            case "opening":
                self._brackets.append(match)
            case "closing" if self._brackets:
                return self._link(self._brackets.pop(), start)
            case name if name in _KINDS:
                return [Token(start, end, None if match["statement"] else _KINDS[name])]
        return []

    def _link(self, opening: re.Match[str], at: int) -> list[Token]:
        if opening[0] == "^[":
            self.footnotes.append((opening.end(), at))
            return [Token(opening.start(), at + 1, Kind.SILENT)]
        target = _TARGET.match(self._text, at + 1)
        assert target
        rewritten = ""
        if not target[0] or target["label"] == "":
            # Its words are also the name of its target, which must outlive them.
            label = " ".join(self._text[opening.end() : at][:1000].split())
            if not target[0] and normalizeReference(label) not in self._labels:
                return []
            rewritten = f"][{label}]{target[0][2:]}"
        closing = Token(at, target.end(), Kind.CLOSE, "[", rewritten=rewritten)
        return [Token(*opening.span(), Kind.OPEN, "["), closing]

    def _emphasis(self, tokens: Sequence[Token]) -> Iterator[Token]:
        """markdown-it gives no places, but with all else masked its tokens add up to the text."""
        view = masked(self._text, (token[:2] for token in tokens), "%")
        if not re.search("[*_~]", view):
            return
        position = 0
        for found in _EMPHASIS.inline.parse(view, _EMPHASIS, {}, []):
            end = position + len(found.markup if found.nesting else found.content)
            if found.nesting:
                kind = Kind.OPEN if found.nesting > 0 else Kind.CLOSE
                yield Token(position, end, kind, found.markup)
            position = end


def write(pieces: Sequence[Written], source: str, labels: Container[str], is_row: bool) -> str:
    """Write it as a person would if that reads back rightly, and else in a form that must."""
    pieces = _with_tight_spans(pieces)
    # What the author escaped may mean something to a program that we do not know.
    signs = "".join(re.findall(r"\\([$@<^~{*_])", source))
    plain = re.compile(rf"[\\{re.escape(signs)}]|<(?=[A-Za-z/!?])|&(?=#?\w+;)")
    for sign, as_tags in (plain, False), (_SIGN, False), (_SIGN, True):
        written = list(_spelt(pieces, sign, as_tags))
        if as_tags or _reads_back(written, labels, is_row):
            break
    return _BLOCK_START.sub(r"\1\\\2", "".join(text for text, _ in written).strip(" "))


def _with_tight_spans(pieces: Sequence[Written]) -> list[Written]:
    """Move spaces out from the edges of emphasis, where they would undo it."""
    found: list[Written] = []
    for text, token in pieces:
        at = len(found)
        if token and token.kind is Kind.CLOSE and token.name in _AS_TAG and not found[-1].token:
            last = found.pop().text
            found += (
                Written(last.rstrip()),
                Written(text, token),
                Written(last[len(last.rstrip()) :]),
            )
            continue
        while not token and at and (edge := found[at - 1].token):
            if edge.kind is not Kind.OPEN or edge.name not in _AS_TAG:
                break
            at -= 1
        if at < len(found):
            found.insert(at, Written(text[: len(text) - len(text.lstrip())]))
            text = text.lstrip()
        found.append(Written(text, token))
    return found


def _reads_back(pieces: Sequence[Written], labels: Container[str], is_row: bool) -> bool:
    """Whether the markup is read where it was written, and none is read into the words."""
    parts = [TRACERS.sub("", text) for text, _ in pieces]
    text, position = "".join(parts), 0
    words, edges = set[int](), set[tuple[int, int]]()
    for part, (_, token) in zip(parts, pieces, strict=True):
        if not token:
            words.update(range(position, position + len(part)))
        elif token.name in _AS_TAG or token.tex[:1] == part[:1] == "$" or part[:1] == "`":
            edges.add((position, position + len(part)))
        position += len(part)
    for token in Inline(text, labels, is_row).tokens:
        edges.discard(token[:2])
        if not token.text and not words.isdisjoint(range(token.start, token.end)):
            return False
    return not edges


def _spelt(pieces: Sequence[Written], signs: re.Pattern[str], as_tags: bool) -> Iterator[Written]:
    last = ""
    for text, token in pieces:
        if not token:
            text = signs.sub(lambda sign: _escaped(sign[0]), text)
            if last[-1:] == "]" and text[:1] in ("(", ":") and signs is _SIGN:
                text = _escaped(text[0]) + text[1:]
        elif token.name in _AS_TAG and as_tags:
            text = f"<{'/' * (token.kind is Kind.CLOSE)}{_AS_TAG[token.name]}>"
        elif last[-1:] == text[:1] and text[:1] in ("`", "$"):
            text = f" {text}"
        last = text or last
        yield Written(text, token)


def _escaped(sign: str) -> str:
    """After a backslash, a bracket would open a formula."""
    return f"&#{ord(sign)};" if sign in "[](" else f"\\{sign}"
