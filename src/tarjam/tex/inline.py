"""Reading one line of a corpus or a text file, where TeX is a guest in plain text."""

import re

from tarjam.core.errors import InputError
from tarjam.segment import Kind, Mark, Piece, Segment
from tarjam.tex.characters import read_character
from tarjam.tex.expressions import find, flattened, joined
from tarjam.tex.formulae import classify
from tarjam.tex.markup import has_variables, with_markup
from tarjam.tex.source import Source
from tarjam.tex.table import Content, Parameter, Role, Signature, commands, environments
from tarjam.tex.tokens import COMMAND

# Accents and escaped characters stay in the text: a mark would cut their word in two.
_NEXT = re.compile(
    r"(?P<path>\b[A-Za-z]:\\[\w\\.-]*\w)|(?P<group>\{(?=\\))|\$\$?|\\[(\[]|\\[A-Za-z]+|\\.",
    re.DOTALL,
)
_BRACKET = re.compile(r"\\.|[{}\[\]$]", re.DOTALL)
_ENVIRONMENT = re.compile(r"\{([A-Za-z]+)\*?\}")
_PRICE = re.compile(r"\d[\d.,]*+[kKmMbB]?(?:[-–/]|.*[\s(\-–/])(?:US)?", re.DOTALL)
_AMOUNT = re.compile(r" ?\.?\d")
_PROSE = re.compile(r"[\s(][^\W\d_]{2,}\s")
_CLOSERS = {"$$": "$$", r"\(": r"\)", r"\[": r"\]"}
_KINDS = {Role.WORD: Kind.LITERAL, Role.REFERENCE: Kind.REFERENCE, Role.DISPLAY: Kind.DISPLAY}
_MAX_NESTING = 50  # deeper spans are read as literals


def read_line(text: str) -> Segment:
    """Return `text` with its formulae, commands and markup as marks. It loses nothing."""
    segment = read_marks(text)
    return joined(segment) if len(segment) > 1 else segment


def maths_of(source: str) -> str:
    """Return the body of the one formula that a mark such as `3 $<$ 7` amounts to, or nothing."""
    text, marks = flattened(read_marks(source))
    found = next(find(text, marks), None)
    return found.maths if found and (found.start, found.end) == (0, len(text)) else ""


def read_marks(text: str) -> Segment:
    """As `read_line`, but the parts of `3 $<$ 7` stay apart."""
    if ("$" not in text and "\\" not in text) or has_variables(text):
        return with_markup((text,)) if text else ()
    line = _Line(text)
    line.read(0, len(text), 0)
    return with_markup(tuple(line.pieces))


class _Line(Source):
    """Arguments are read as in a file, but % starts no comment and a brace may stay open."""

    def __init__(self, text: str) -> None:
        super().__init__("", text)
        self.pieces: list[Piece] = []
        self.count = 0
        self.absent: set[tuple[str, int]] = set()  # failed searches, which are not repeated
        self.partner = _pair_brackets(text)

    def group_end(self, start: int) -> int:
        return self.partner.get(start, len(self.text) + 1)

    def skip_blank(self, position: int, stop: int) -> int:
        return position

    def find(self, closer: str, position: int, stop: int) -> int:
        end = self.partner.get(position - 1, 0) if closer == "]" else 0
        return end - 1 if end <= stop else -1

    def read(self, start: int, stop: int, depth: int) -> None:
        plain = position = start
        while match := _NEXT.search(self.text, position, stop):
            found = self._formula(match, stop) or self._command(match, stop, depth)
            if found is None:
                position = match.end()
                continue
            kind, inner, position = found
            if plain < match.start():
                self.pieces.append(self.text[plain : match.start()])
            if kind is Kind.OPEN:
                self._mark(kind, match.start(), inner)
                self.read(inner, position - 1, depth + 1)
                self._mark(Kind.CLOSE, position - 1, position)
            else:
                self._mark(kind, match.start(), position)
            plain = position
        if plain < stop:
            self.pieces.append(self.text[plain:stop])

    def _mark(self, kind: Kind, start: int, end: int) -> None:
        self.pieces.append(Mark(kind, self.count, self.text[start:end]))
        self.count += 1

    def _find(self, closer: str, start: int, stop: int) -> int:
        if (closer, stop) in self.absent:
            return -1
        found = self.text.find(closer, start, stop)
        if found < 0:
            self.absent.add((closer, stop))
        return found

    def _formula(self, match: re.Match[str], stop: int) -> tuple[Kind, int, int] | None:
        opener, start = match[0], match.end()
        if opener == "$":
            close = self._closing_dollar(start, stop)
            if close < 0 or self._is_price(start, close):
                return None
            return classify(self.text[start:close]), 0, close + 1
        if opener in _CLOSERS and (close := self._find(_CLOSERS[opener], start, stop)) > start:
            kind = classify(self.text[start:close]) if opener == r"\(" else Kind.DISPLAY
            return kind, 0, close + 2
        if opener == r"\begin" and (name := _ENVIRONMENT.match(self.text, start, stop)):
            signature, closer = environments().get(name[1]), rf"\end{name[0]}"
            if signature is None or signature.role not in (Role.DISPLAY, Role.FORMULA):
                return None
            if (close := self._find(closer, start, stop)) >= 0:
                kind = _KINDS.get(signature.role) or classify(self.text[name.end() : close])
                return kind, 0, close + len(closer)
        return None

    def _closing_dollar(self, position: int, stop: int) -> int:
        while match := _BRACKET.search(self.text, position, stop):
            if match[0] == "$":
                return match.start()
            # A group may hold formulae of its own, as \text does.
            position = self.partner.get(match.start(), 0) if match[0] == "{" else 0
            position = position or match.end()
        return -1

    def _is_price(self, start: int, close: int) -> bool:
        """Whether the two dollars belong to "$5 and $6" or "5$ or 6$"."""
        body = self.text[start:close]
        if "\\" in body:
            return False
        if self.text[close + 1 : close + 2].isdigit() and _PRICE.fullmatch(body):
            return True
        if _AMOUNT.match(self.text, close + 1) and body[-1:] == " " and _PROSE.search(body):
            return not set(body) & set("=^_<>")
        after_number = self.text[max(start - 3, 0) : start - 1].rstrip()[-1:].isdigit()
        if after_number and body[:1] in " ,." and body.rstrip()[-1:].isdigit():
            return bool(_PROSE.search(body))
        return body[:1].isdigit() and body[-1].isspace() and bool(_PROSE.search(body))

    def _command(self, match: re.Match[str], stop: int, depth: int) -> tuple[Kind, int, int] | None:
        name = match[0]
        if match["group"]:
            return self._switched_group(match.start(), stop) if depth < _MAX_NESTING else None
        if not name[1:].isascii() or not name[1:].isalpha():
            return None
        if read_character(name, self.text, match.end(), stop):
            return None
        signature = commands().get(name)
        if signature is None:
            end = match.end()
            while self.text.startswith("{", end) and end < self.partner.get(end, 0) <= stop:
                end = self.partner[end]
            return Kind.SILENT if name in (r"\begin", r"\end") else Kind.LITERAL, 0, end
        last, end = self._arguments(signature, match.end(), stop)
        if signature.role is Role.SPAN:
            whole = last < end and self.text[last] == "{" and depth < _MAX_NESTING
            return (Kind.OPEN, last + 1, end) if whole else (Kind.LITERAL, 0, end)
        if signature.role is Role.FORMULA:
            return classify(self.text[last + 1 : end - 1]), 0, end
        return _KINDS.get(signature.role, Kind.SILENT), 0, end

    def _switched_group(self, start: int, stop: int) -> tuple[Kind, int, int] | None:
        r"""Read {\em ...} as a span, and {\tt ...} as code."""
        inner, end, role = start + 1, self.group_end(start), None
        while end <= stop and (name := COMMAND.match(self.text, inner, end)):
            signature = commands().get(name[0])
            if not signature or signature.role not in (Role.SWITCH, Role.CODE):
                break
            inner, role = self._arguments(signature, name.end(), end - 1)[1], signature.role
            inner += self.text.startswith(" ", inner)
            if role is Role.CODE:
                return Kind.LITERAL, 0, end
        return (Kind.OPEN, inner, end) if role else None

    def _arguments(self, signature: Signature, start: int, stop: int) -> tuple[int, int]:
        """Return where the last argument starts and ends."""
        try:
            found, end = self.arguments(signature.parameters, start, stop)
        except InputError:  # code that is never closed
            return start, start
        return (found[-1].start - 1 if found else start), min(end, stop)

    def _argument(self, parameter: Parameter, at: int, stop: int) -> tuple[int, int, int] | None:
        # Among plain words, only what is delimited can be taken for an argument.
        first = self.text[at : at + 1]
        is_code = parameter.content is Content.CODE and first.strip() and not first.isalnum()
        is_delimited = first in ("{", "[", "*") or (is_code and first != "\\")
        return super()._argument(parameter, at, stop) if is_delimited else None


def _pair_brackets(text: str) -> dict[int, int]:
    """Map each { or [ that is closed to the position after its partner."""
    partner: dict[int, int] = {}
    if "{" not in text and "[" not in text:
        return partner
    braces: list[int] = []
    squares: dict[int, int] = {}  # the last [ at each depth
    for match in _BRACKET.finditer(text):
        if match[0] == "{":
            braces.append(match.start())
        elif match[0] == "[":
            squares[len(braces)] = match.start()
        elif match[0] == "]" and len(braces) in squares:
            partner[squares.pop(len(braces))] = match.end()
        elif match[0] == "}" and braces:
            squares.pop(len(braces), None)
            partner[braces.pop()] = match.end()
    return partner
