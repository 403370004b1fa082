"""Reading one line of a corpus or a text file, where TeX is a guest in plain text."""

import re

from tarjam.segment import Kind, Mark, Piece, Segment
from tarjam.tex.formulae import classify
from tarjam.tex.markup import has_variables, with_markup
from tarjam.tex.table import Content, Role, Signature, commands, environments

# Accents and escaped characters stay in the text: a mark would cut their word in two.
_NEXT = re.compile(r"\$\$?|\\[(\[]|\\[A-Za-z]+|\\.", re.DOTALL)
_LETTER_COMMAND = re.compile(r"\\(?:[Hbcdkrtuv]|[ijlLoO]|ss|aa|AA|ae|AE|oe|OE)")
_BRACKET = re.compile(r"\\.|[{}\[\]$]", re.DOTALL)
_ENVIRONMENT = re.compile(r"\{([A-Za-z]+)\*?\}")
_PRICE = re.compile(r"\d[\d.,]*+[kKmMbB]?(?:[-–/]|.*[\s(\-–/])(?:US)?", re.DOTALL)
_PROSE = re.compile(r"\s[^\W\d_]{2,}\s")
_CLOSERS = {"$$": "$$", r"\(": r"\)", r"\[": r"\]"}
_KINDS = {Role.WORD: Kind.LITERAL, Role.REFERENCE: Kind.REFERENCE, Role.DISPLAY: Kind.DISPLAY}
_MAX_NESTING = 50  # deeper spans are read as literals


def read_line(text: str) -> Segment:
    """Return `text` with its formulae, commands and markup as marks. It loses nothing."""
    if ("$" not in text and "\\" not in text) or has_variables(text):
        return with_markup((text,)) if text else ()
    line = _Line(text)
    line.read(0, len(text), 0)
    return with_markup(tuple(line.pieces))


class _Line:
    def __init__(self, text: str) -> None:
        self.text = text
        self.pieces: list[Piece] = []
        self.count = 0
        self.absent: set[tuple[str, int]] = set()  # failed searches, which are not repeated
        self.partner = _pair_brackets(text)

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
        after_number = self.text[max(start - 3, 0) : start - 1].rstrip()[-1:].isdigit()
        if after_number and body[:1] in " ,." and body.rstrip()[-1:].isdigit():
            return bool(_PROSE.search(body))
        return body[:1].isdigit() and body[-1].isspace() and bool(_PROSE.search(body))

    def _command(self, match: re.Match[str], stop: int, depth: int) -> tuple[Kind, int, int] | None:
        name = match[0]
        if not name[1:].isascii() or not name[1:].isalpha() or _LETTER_COMMAND.fullmatch(name):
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

    def _arguments(self, signature: Signature, end: int, stop: int) -> tuple[int, int]:
        """Return where the last argument starts and ends."""
        last = end
        for opener, content, _ in signature.parameters:
            first = self.text[end : min(end + 1, stop)]
            if first == opener == "*":
                end += 1
            elif first == opener.replace("?", "{") and end < self.partner.get(end, 0) <= stop:
                last, end = end, self.partner[end]
            elif content is Content.CODE and first.strip() and not first.isalnum():
                end = max(end, self._find(first, end + 1, stop) + 1)
        return last, end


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
