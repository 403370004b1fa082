"""What a reader finds among the prose of a text, and the formulae that all these formats share."""

import html
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tarjam.segment import Kind
from tarjam.tex.formulae import classify


class Token(NamedTuple):
    """A stretch of the source that is not plain text. With no kind, it parts two runs of prose."""

    start: int
    end: int
    kind: Kind | None = None
    name: str = ""  # of a span, the same at both its edges
    tex: str = ""  # the formula that it amounts to
    text: str | None = None  # if it only spells text, as &amp; does
    rewritten: str = ""  # what to write in a translation, if not the source
    is_ltr: bool = False  # whether right-to-left text around it would scramble it


# No body runs past the next opening, so that many unclosed ones take linear time.
DISPLAY = (
    r"\$\$(?:[^$\0]|\$(?!\$))++\$\$|\\\[(?:(?!\\[\[\]])[^\0]|(?<=\\)\\)*+\\\]"
    r"|\\begin\{(?P<environment>[A-Za-z]{1,20}\*?)\}"
    r"(?:(?!\\begin\{(?P=environment)\})[^\0]){0,20000}?\\end\{(?P=environment)\}"
)
FORMULA = (
    rf"(?P<display>{DISPLAY})|(?P<inline>\\\((?:(?!\\[()])[^\0])*+\\\))"
    r"|(?P<dollars>\$(?:\\text\w{0,4}\{[^{}\0]{0,200}\}|\\[^\0]|[^$\\\0])++\$)"
)
ENTITY = r"&(?:[A-Za-z][A-Za-z\d]{1,31}|#\d{1,7}|#[xX][\dA-Fa-f]{1,6});"
ADDRESS = r"\b(?:(?:https?|ftp)://|www\.)(?:[^\s<>()\[\]|`\"\0]|\([^\s<>()\0]*\))*[\w/=#]"
PICTURE = r"data:[\w/+.-]+;base64,[\w+/=]+"  # to merging one value, and not its many numbers
_WORD = re.compile(r"(?<![\\\w{])[^\W\d_]{2,}(?=[\s,.:;]|$)")
_SHORT_WORD = re.compile(r"a[nst]|b[ey]|i[fnst]|o[fnru]|to|e[nt]|[dl]e")


def formula(match: re.Match[str]) -> Token | None:
    """Return what FORMULA has matched, unless its dollars are those of prices or variables."""
    if match["display"]:
        return Token(*match.span(), Kind.DISPLAY)
    body = html.unescape(match[0][2:-2] if match["inline"] else match[0][1:-1])
    if match["dollars"] and not _is_formula(body, match):
        return None
    return Token(*match.span(), classify(body), tex=f"${body.strip()}$")


def _is_formula(body: str, match: re.Match[str]) -> bool:
    """Pandoc allows no space inside the dollars. Jupyter does, so there the words decide."""
    if re.search(r"\\[A-Za-z]", body):
        return True
    before = match.string[max(match.start() - 1, 0) : match.start()]
    after = match.string[match.end() : match.end() + 1]
    if not body.strip() or (after.isdigit() and body[0].isdigit()):
        return False
    if (before.isdigit() and body[-1].isdigit()) or (after.isalnum() and body[-1] in " \n(/:"):
        return False
    if body == body.strip() and not (body[0].isdigit() and " " in body):
        return True
    words = [word for word in _WORD.findall(body) if len(word) > 2 or _SHORT_WORD.fullmatch(word)]
    return not words or (body[0] == body[-1] == " " and "=" in body and len(words) < 3)


def outermost(tokens: Iterable[Token]) -> Iterator[Token]:
    """Yield them in order, less those that begin inside another."""
    done = 0
    for token in sorted(tokens, key=lambda token: (token.start, -token.end)):
        if token.start >= done:
            done = token.end
            yield token


def masked(text: str, stretches: Iterable[tuple[int, int]], filler: str) -> str:
    """Return a text of the same length, so that places in it are places in the source."""
    parts, done = list[str](), 0
    for start, end in sorted(stretches):
        if end > (start := max(start, done)):
            parts += text[done:start], filler * (end - start)
            done = end
    return "".join([*parts, text[done:]])
