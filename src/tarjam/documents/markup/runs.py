"""Making segments of a text's tokens and of the words between them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tarjam.documents.markup.tokens import Token
from tarjam.languages.detokeniser import merged
from tarjam.segment import Kind, Mark, Piece, Segment
from tarjam.tex.expressions import find, stand_in

_WORDS = re.compile(r"([ \t\r\n\f]+)|[^ \t\r\n\f]+")
_LETTER = re.compile(r"[^\W\d_]")
_PHRASE = re.compile(r"[^\W\d_]{3}\.? ")
_SCRIPTS = {"sup": "^", "sub": "_"}
_ITALIC = ("i", "em", "*", "_")
_LONGEST_SYMBOL = 12  # tokens, and characters of a script


class Run(NamedTuple):
    """A heading, a paragraph or a cell, or its part between two breaks."""

    start: int
    end: int
    segment: Segment
    tokens: Sequence[Token]  # by the numbers of the marks

    @property
    def has_prose(self) -> bool:
        return any(isinstance(piece, str) and _LETTER.search(piece) for piece in self.segment)


def runs_of(source: str, view: str, offset: int, tokens: Sequence[Token]) -> Iterator[Run]:
    """`view` is the source from `offset`, as it is to be read. Tokens count from 0."""
    for row in _rows(_with_words(view, offset, tokens)):
        if row := _trimmed(_with_symbols(row, source)):
            pieces: list[Piece] = []
            marked: list[Token] = []
            for token in _with_expressions(row):
                if token.kind:
                    pieces.append(Mark(token.kind, len(marked), source[token.start : token.end]))
                    marked.append(token)
                else:
                    pieces.append(token.text or "")
            yield Run(row[0].start, row[-1].end, merged(pieces), marked)


def _with_words(view: str, offset: int, tokens: Sequence[Token]) -> list[Token]:
    found, done = [], offset
    for token in [*tokens, Token(offset + len(view), offset + len(view))]:
        for match in _WORDS.finditer(view, done - offset, token.start - offset):
            text = " " if match[1] else match[0]
            found.append(Token(offset + match.start(), offset + match.end(), text=text))
        found.append(token)
        done = token.end
    return found


def _rows(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    """Cut at breaks, and at the edges of spans that cannot move because they do not pair."""
    cuts, opened = list[int](), list[int]()
    for at, token in enumerate(tokens):
        if token.kind is Kind.OPEN:
            opened.append(at)
        elif token.kind is Kind.CLOSE and opened and tokens[opened[-1]].name == token.name:
            opened.pop()
        elif token.kind is Kind.CLOSE or (token.kind is None and token.text is None):
            cuts += *opened, at
            opened = []
    for before, after in zip([-1, *cuts], cuts, strict=False):
        yield list(tokens[before + 1 : after])


def _with_symbols(row: Sequence[Token], source: str) -> list[Token]:
    """Make one token of each span that holds no prose, such as an italic x or an exponent."""
    found, opened = list[Token](), list[int]()
    for token in row:
        opened += [len(found)] * (token.kind is Kind.OPEN)
        found.append(token)
        is_short = token.kind is Kind.CLOSE and len(found) - (at := opened.pop()) < _LONGEST_SYMBOL
        if is_short and (symbol := _symbol(found[at:], source)):
            found[at:] = [symbol]
    return found


def _symbol(span: Sequence[Token], source: str) -> Token | None:
    opening, *inside, closing = span
    if closing.rewritten or any(token.kind is Kind.OPEN for token in inside):
        return None
    start, end = opening.start, closing.end
    text = "".join(token.text or "" for token in inside)
    tex = "".join(token.text or token.tex.strip("$") for token in inside).strip()
    marks = [token for token in inside if token.kind]
    if opening.name in _SCRIPTS and len(text) < _LONGEST_SYMBOL and not _PHRASE.search(text):
        if not tex or "href" in source[start:end]:  # the sign of a footnote
            return Token(start, end, Kind.SILENT)
        return Token(start, end, Kind.TERM, tex=f"${_SCRIPTS[opening.name]}{{{tex}}}$")
    if opening.name in _ITALIC and len(text) == 1 and text.isalpha() and not marks:
        return Token(start, end, Kind.TERM, tex=f"${text}$")
    if _LETTER.search(text) or text != text.strip():
        return None
    if len(marks) == 1 and not text:
        return marks[0]._replace(start=start, end=end, rewritten="")
    if not marks and not any(map(str.isdigit, text)):
        # Apart from the words it is a placeholder or an icon, and against one it is an anchor.
        if source[start - 1 : start].isspace() and not source[end : end + 1].isalnum():
            return Token(start, end, Kind.LITERAL)
        if text in "¶#":
            return Token(start, end, Kind.LITERAL if opening.name == "x" else Kind.SILENT)
    return None


def _trimmed(row: list[Token]) -> list[Token]:
    """Leave out the margins, and an element around it all, inside which no sentence could end."""
    closing, opened = {}, []
    for at, token in enumerate(row):
        if token.kind is Kind.OPEN:
            opened.append(at)
        elif token.kind is Kind.CLOSE:
            closing[opened.pop()] = at
    first, last = 0, len(row) - 1
    while first <= last:
        if _is_margin(row[first]):
            first += 1
        elif _is_margin(row[last]):
            last -= 1
        elif closing.get(first) == last and row[first].name.isalnum():
            first, last = first + 1, last - 1
        else:
            break
    return row[first : last + 1]


def _is_margin(token: Token) -> bool:
    return token.kind is Kind.SILENT or (token.text or "").isspace()


def _with_expressions(row: list[Token]) -> list[Token]:
    """Make one token of `3 $<$ 7` or `x<sup>2</sup> + 1`, which must move whole."""
    if not any(token.tex for token in row):
        return row
    letters: list[Token] = []
    for token in row:
        if token.text and len(token.text) == token.end - token.start:
            letters += (Token(at, at + 1, text=c) for at, c in enumerate(token.text, token.start))
        elif token.kind or token.text:
            letters += [token] if token.kind else [token._replace(text=c) for c in token.text or ""]
    marks = {at: Mark(t.kind, at, t.tex) for at, t in enumerate(letters) if t.kind}
    text = "".join(t.text or stand_in(marks[at]) for at, t in enumerate(letters))
    found, done = list[Token](), 0
    for start, end, kind, _ in find(text, marks):
        inside = [token for token in letters[start:end] if token.kind]
        if end - start > 1 and inside and all(token.tex for token in inside):
            whole = Token(letters[start].start, letters[end - 1].end, kind, is_ltr=True)
            found += *letters[done:start], whole
            done = end
    return found + letters[done:]
