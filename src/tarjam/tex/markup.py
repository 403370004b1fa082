"""The placeholders and markup of software strings: %s, {name}, $variable, <b> and &amp;.

Prose has the same characters ("50% of", "a<b", "{1, 2}"), so a text is searched only once it
shows one that is unmistakable.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import count

from tarjam.segment import Kind, Mark, Piece, Segment

_OPTIONS = r"[-+#0']*+(?:\d+|\*(?:\d+\$)?)?(?:\.(?:\d+|\*(?:\d+\$)?)?)?"
_CONVERSION = r"(?:<PRI\w+>|(?:hh|ll|[hlLqjzt](?=[diouxXfeEgGcsn]))?[A-Za-z@])"
PRINTF = re.compile(
    rf"%%|%(?:(?P<place>\d+)\$|(?P<name>\(\w+\)))?(?P<rest> ?{_OPTIONS}{_CONVERSION})"
)

_PERCENT = (
    r"%%|%[A-Za-z_]\w+%(?![A-Za-z\d(])|%[A-Z][A-Z_\d]{2,}\b|%L\d+"
    r"|%[-+#\d.]*(?:\{[a-z_]\w*\}|<[a-z_]\w*>(?:[-+#\d.]*[A-Za-z])?)|%[a-z][a-z_]{4,}\b"
    rf"|%(?:\d+\$|\(\w+\))?{_OPTIONS}{_CONVERSION}(?:[a-z]{{1,3}}\b)?|%\d+\$?"
)
_FIELD = r"[\w.\[\]]*(?:![rsa])?(?::(?:[^{}\s]|\{\w*\}){0,30})?"
_BRACES = (
    r"\{%-? \w[^{}%\n]{0,200}%\}|"
    rf"\{{\{{ ?[\w.$-]+ ?\}}\}}|\{{{_FIELD}\}}|\{{ ?[$-][\w>.-]+ ?\}}"
    r"|\{\w+, ?(?:number|date|time|spellout|ordinal|duration)(?:,[^{}]{1,40})?\}"
)
_VARIABLE = r"\$(?:\{\w+\}|\(\w+\)|[A-Za-z_]\w*(?:->\w+)*\$?|\d+\b(?![.,]\d))"
_TAG = (
    r"""</?[A-Za-z][\w:.-]*(?:\s+[\w:.-]+\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s"'<>]+))*\s*/?>"""
    r"|</?\d+/?>"
)
_ENTITY = r"&(?:[A-Za-z][A-Za-z\d.]{1,30}|#\d+|#[xX][\dA-Fa-f]+);"
_CHOICE = r"\{\s*\w+\s*,\s*(?:plural|select|selectordinal)\s*,(?:\s*offset:\d+)?"
_BRANCH = r"\s*=?\w+\s*\{"
_ADDRESS = r"\b(?:https?|ftp|file)://[!#-&*-;=?-~]*[\w/}]"
_ANY = (
    rf"(?P<tag>{_TAG})|(?P<entity>{_ENTITY})|(?P<choice>{_CHOICE}{_BRANCH})"
    rf"|{_ADDRESS}|{_PERCENT}|{_BRACES}|{_VARIABLE}"
)
_HINT = re.compile(r"[%{<&$]")
_UNMISTAKABLE = re.compile(
    rf"{_TAG}|{_ENTITY}|{_CHOICE}|%\d+\$|%[sd]\b|\$[A-Za-z_{{(]"
    rf"|(?<![\w\\])%(?:[1-9](?![\d.,]?\d)|[({{<]\w+[)}}>]|{_OPTIONS}[A-Za-z@])"
    r"|(?<![\\^_])(?<!\\.)\{(?:\d|[A-Za-z_]\w+| ?[$-][\w>.-]+ ?|\{ ?[\w.$-]+ ?|(?<!\S\{))"
    r"(?:[.:!][^{}\s]{1,30}|, ?(?:number|date|time)[^{}]{0,40})?\}",
    re.ASCII,
)
_NUMBERED = re.compile(r"%\d+\$[-+#'.\d]*[A-Za-z@]")
_CLOSING_DOLLAR = re.compile(r"""\$(?:(?![\w{(])|(?<=[^\s"'“‘(\[{>=:/]\$)|(?<=\w'\$))""")
_BREAK = re.compile(rf"<|\{{%|{_ENTITY}|{_CHOICE}|\}}{_BRANCH}|\}}\s*\}}\Z", re.ASCII)
_NOT_PRINTF = re.compile(
    r"%(?:\d[^\d$sdfu.]|(?!S\b)[A-Z]|\w\w+%(?![\w(])|[a-z_]{5})"
)  # %1x%2, %L1, %PRODUCTNAME, %Y, %count
_EMPTY_FIELD = re.compile(r"(?<!\{)\{(?=[:!}])")
_NAME = re.compile(r"[</&]+([^\s/>;]+)")

# Tags that part sentences. No span is made of them.
_BLOCK = re.compile(
    "blockquote|body|br|center|d[dlt]|div|h[1-6r]|head|html|item|li|list|nbsp|nl|note|[ou]l|p|para"
    "|pre|qt|subtitle|table|t[dhr]|tbody|thead|title|warning"
)
_INLINE = re.compile("[abiu]|big|code|em|font|small|span|strong|su[bp]|tt")
_QUOTES = {"quot": "quot", "#34": "#34", "rdquo": "ldquo", "raquo": "laquo", "gt": "lt"}


def has_variables(text: str) -> bool:
    """Say whether the dollars of a text belong to `%1$s` or `$name`, and so not to formulae."""
    return "$" in text and (
        not (_CLOSING_DOLLAR.search(text) or "\\" in text)
        or ("%" in text and bool(_NUMBERED.search(text)))
    )


def with_markup(segment: Segment) -> Segment:
    """Return prose with its placeholders and markup, if it has any, as marks."""
    for piece in segment:
        if isinstance(piece, str) and _HINT.search(piece) and _UNMISTAKABLE.search(piece):
            return mark_up(segment)
    return segment


def mark_up(segment: Segment, first: str = "(?!)", last: str = "(?!)") -> Segment:
    """Mark a text known to be software's. `first` and `last` match its format's own literals."""
    outside, inside = _patterns(first, last)
    reader = _Reader()
    for piece in segment:
        if isinstance(piece, Mark):
            reader.keep(piece)
            continue
        position = 0
        while match := (inside if reader.choices else outside).search(piece, position):
            reader.pieces.append(piece[position : match.start()])
            reader.add(match.lastgroup, match[0])
            position = match.end()
        reader.pieces.append(piece[position:])
    return renumbered(reader.pieces)


@cache
def _patterns(first: str, last: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """Only inside ICU's {n, plural, one {...} other {...}} do # and } mean something."""
    outside = f"{first}|{_ANY}|{last}"
    inside = rf"(?P<end>\}}\s*\}})|(?P<branch>\}}{_BRANCH})|#|{outside}"
    could_begin = r"(?=[^\w ]|ht|f[it])"  # spares trying every pattern at every letter
    one, other = (re.compile(f"{could_begin}(?:{each})", re.ASCII) for each in (outside, inside))
    return one, other


def is_break(piece: Piece) -> bool:
    """Say whether a piece is markup that stays where it is, between two runs of prose."""
    return (
        isinstance(piece, Mark) and piece.kind is Kind.SILENT and bool(_BREAK.match(piece.source))
    )


def renumbered(pieces: Iterable[Piece]) -> Segment:
    numbers = count()
    return tuple(
        piece if isinstance(piece, str) else Mark(piece.kind, next(numbers), piece.source)
        for piece in pieces
        if piece != ""
    )


def directives(source: str, is_printf: bool = False) -> Iterator[re.Match[str]]:
    """Yield the printf directives that take an argument by its place."""
    return (match for match in PRINTF.finditer(source) if _is_positional(match, is_printf))


def identities(marks: Iterable[Mark], is_printf: bool = False) -> list[str]:
    """Name marks so that a translation's `%2$s` is called as the source's second `%s` is."""
    places = count(1)

    def placed(match: re.Match[str]) -> str:
        has_no_place = _is_positional(match, is_printf) and not match["place"]
        return f"%{next(places)}${match['rest']}" if has_no_place else match[0]

    return [
        PRINTF.sub(placed, mark.source) if holds_arguments(mark) else mark.source for mark in marks
    ]


def numbered_arguments(marks: Iterable[Mark], is_printf: bool = False) -> list[str]:
    """As `identities`, and `{}` is numbered too."""
    names, fields = identities(marks, is_printf), count()
    if is_printf:
        return names
    return [
        name if name[:1] in "$\\" else _EMPTY_FIELD.sub(lambda _: f"{{{next(fields)}", name)
        for name in names
    ]


def with_numbered_arguments(
    translation: Segment, source: Sequence[Mark], is_printf: bool = False
) -> Segment:
    """If arguments have changed places, say which is which."""
    names = zip(source, numbered_arguments(source, is_printf), strict=True)
    renamed = {mark.number: name for mark, name in names if name != mark.source}
    order = [p.number for p in translation if isinstance(p, Mark) and p.number in renamed]
    if order == list(renamed)[: len(order)]:
        return translation
    return tuple(
        p._replace(source=renamed.get(p.number, p.source)) if isinstance(p, Mark) else p
        for p in translation
    )


def holds_arguments(mark: Mark) -> bool:
    """In TeX, a percent sign begins a comment."""
    return (
        "%" in mark.source
        and not mark.source.startswith(("$", "\\", "{%"))
        and "\n" not in mark.source
    )


def _is_positional(match: re.Match[str], is_printf: bool) -> bool:
    is_other = not is_printf and _NOT_PRINTF.match(match.string, match.start())
    return bool(match["rest"]) and not match["name"] and not is_other


class _Reader:
    """Pairs tags. One that has no partner, or has a break before its partner, is a break itself."""

    def __init__(self) -> None:
        self.pieces: list[Piece] = []
        self.choices = 0
        self._open: list[tuple[str, int]] = []  # names and places; "" for a span made earlier

    def keep(self, mark: Mark) -> None:
        if mark.kind is Kind.OPEN:
            self._open.append(("", len(self.pieces)))
        while mark.kind is Kind.CLOSE and self._open and self._open.pop()[0]:
            pass
        self.pieces.append(mark)

    def add(self, group: str | None, source: str) -> None:
        kind = Kind.LITERAL
        if group in ("choice", "branch", "end"):
            self.choices += (group == "choice") - (group == "end")
            kind = self._part()
        elif source.startswith("{%"):  # a template's {% if %} keeps its place
            kind = self._part()
        elif group in ("tag", "entity"):
            kind = self._element(source)
        self.pieces.append(Mark(kind, 0, source))

    def _element(self, source: str) -> Kind:
        name = match[1].lower() if (match := _NAME.match(source)) else ""
        is_tag = source[0] == "<"
        if _BLOCK.fullmatch(name):
            return self._part()
        partner = name if source.startswith("</") else None if is_tag else _QUOTES.get(name)
        if self._open and self._open[-1][0] == partner:
            _, place = self._open.pop()
            opening = self.pieces[place]
            assert isinstance(opening, Mark)
            self.pieces[place] = opening._replace(kind=Kind.OPEN)
            return Kind.CLOSE
        if source.startswith("</"):
            return self._part()
        if not source.endswith("/>") and (is_tag or name in _QUOTES.values()):
            self._open.append((name, len(self.pieces)))
        # Until its partner comes: a lone <none> or <img> is read as a word, a lone <b> is not.
        return Kind.SILENT if is_tag and _INLINE.fullmatch(name) else Kind.LITERAL

    def _part(self) -> Kind:
        while self._open and self._open[-1][0]:
            _, place = self._open.pop()
            opening = self.pieces[place]
            assert isinstance(opening, Mark)
            self.pieces[place] = opening._replace(kind=Kind.SILENT)
        return Kind.SILENT
