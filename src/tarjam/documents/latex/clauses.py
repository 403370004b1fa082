r"""Reading the words of a formula together with the mathematics that they join.

In `0 & \text{if } x > 0`, the sentence is "if $x > 0$". Alone, "if" could not be translated, nor
put on the right of its condition.
"""

import re
from dataclasses import dataclass, field
from itertools import islice

from tarjam.documents.latex.flow import Flow
from tarjam.documents.latex.nodes import Clause, Setting
from tarjam.segment import Kind, Mark, Piece
from tarjam.tex.characters import spelt_out
from tarjam.tex.formulae import classify, is_operator
from tarjam.tex.source import COMMENT
from tarjam.tex.table import symbols

_WORDS = r"(?:[^\\{}$%#&]|\\[ ,;])*+"
_TEXT = (
    r"(?P<command>\\(?:text(?:rm|normal|up|it)?|[mh]box))\s*"
    rf"\{{(?P<words>{_WORDS}(?:\$(?:(?!\\text|\\[mh]box)[^$%])++\${_WORDS})*+)\}}"
)
_GROUP = r"\{(?:[^{}]|\{[^{}]*\})*+\}"
_SIZED = r"(?:\\[bB]ig+[lrm]?\s*)?"
_DELIMITER = r"(?![A-Za-z])\s*(?:\\[A-Za-z]+|\\?.)"
_TOKEN = re.compile(
    rf"(?P<text>{_TEXT})"
    rf"|(?P<wide>\\q?quad\b|\\hspace\*?{_GROUP})|(?P<blank>\s+|~|\\[ ,;:!\n]|{COMMENT})"
    rf"|(?P<environment>\\begin\s*\{{(?:(?:sub)?array|align(?:ed)?at\*?)\}}(?:\[.\])?\s*{_GROUP}"
    r"|\\begin\s*\{[^{}]*\}(?:\[[tbclr]\])?)"
    rf"|(?P<group>\{{|\\left{_DELIMITER})|(?P<end>\}}|\\right{_DELIMITER}|\\end\s*\{{[^{{}}]*\}})"
    rf"|(?P<opening>{_SIZED}(?:[(\[]|\\\{{|\\lbrace))|(?P<closing>{_SIZED}(?:[)\]]|\\\}}|\\rbrace))"
    rf"|(?P<cell>&|\$|\\\\\*?(?:\[[^\]]*\])?|\\middle{_DELIMITER}"
    rf"|\\(?:label|tag\*?|(?:short)?intertext|noalign|cline)\s*{_GROUP}"
    r"|\\(?:nonumber|notag|qedhere|hline|cr|over|atop|choose|l?eqno|hfill?|[a-z]+style)\b)"
    rf"|(?P<such>{_SIZED}(?::|\\colon\b|\\mid\b|\\vert\b|(?<=[\s,;])\|(?=[\s\\])))"
    r"|\\[A-Za-z@]+|\\?.",
    re.DOTALL,
)
_HAS_TEXT = re.compile(r"\\(?:text|[mh]box)")
_STRUCTURE = re.compile(r"&|\\\\|\\(?:left|right|label|no(?:number|tag)|tag|begin|end)(?![a-z])")
_ALIGNMENT = re.compile(r"split|align|gather|multline|dcases")
_TALL = re.compile(r"\\(?:frac|binom|sum|prod|o?i+nt|lim|max|min|sup|inf|big(?:cup|cap))")
_Token = re.Match[str]


@dataclass
class _Level:
    """What is open at one depth of the formula."""

    is_bracket: bool  # unlike a group, it need not be closed
    display: bool
    is_set: bool = False
    tokens: list[_Token] = field(default_factory=list)  # of its current cell
    continues: bool = False  # whether that cell goes on from an operator in the cell before
    spans_cells: bool = False  # whether it began with an "if" in a cell of its own


def read_clauses(flow: Flow, body: range, display: bool) -> None:
    if not _HAS_TEXT.search(flow.text, body.start, body.stop):
        return
    if r"\verb" in flow.text[body.start : body.stop]:
        return  # a clause is written as an argument, where \verb cannot stand
    levels = [_Level(False, display)]

    def end_cell() -> None:
        level = levels[-1]
        spoken = [token for token in level.tokens if not _is_blank(token)]
        _add_clause(flow, level)
        level.tokens, level.spans_cells = [], False
        level.continues = bool(spoken) and is_operator(spoken[-1][0])

    def leave_brackets() -> None:
        while levels[-1].is_bracket:
            inner = levels.pop()
            levels[-1].tokens += inner.tokens

    for token in _TOKEN.finditer(flow.text, body.start, body.stop):
        kind, level = token.lastgroup, levels[-1]
        definition = flow.reading.definitions.get(token[0])
        if token[0] == "&" and not level.spans_cells and _awaits_condition(level):
            level.spans_cells = True
        elif kind == "cell" or (definition and _STRUCTURE.search(definition.macro.body[:500])):
            leave_brackets()
            end_cell()
        elif kind == "such" and level.is_set:
            end_cell()
            level.is_set = False
        elif kind in ("environment", "group", "opening"):
            level.tokens.append(token)
            keeps_size = token[0] != "{" and (kind != "environment" or _ALIGNMENT.search(token[0]))
            is_set = token[0].endswith((r"\{", r"\lbrace"))
            levels.append(_Level(kind == "opening", level.display and bool(keeps_size), is_set))
        else:
            if kind == "end":
                leave_brackets()
            if len(levels) > 1 and (kind == "end" or (kind == "closing" and level.is_bracket)):
                end_cell()
                levels.pop()
            levels[-1].tokens.append(token)
    leave_brackets()
    end_cell()


def _is_blank(token: _Token) -> bool:
    return token.lastgroup in ("blank", "wide")


def _awaits_condition(level: _Level) -> bool:
    spoken = list(islice((token for token in level.tokens if not _is_blank(token)), 2))
    words = (spoken[0]["words"] or "").lower().split() if len(spoken) == 1 else []
    return bool(words) and words[0] in symbols()["conditions"] and "$" not in spoken[0][0]


def _joins(tokens: list[_Token], at: int, is_first: bool) -> bool:
    r"""Whether this is prose between formulae, and not an operand as in 2\cdot\text{area}."""
    text = tokens[at]["words"]
    if not text or not (words := re.findall(r"[a-z]+(?:\.[a-z])*", text.lower())):
        return False
    before = tokens[at - 1][0] if at else ""
    after = tokens[at + 1][0] if at + 1 < len(tokens) else ""
    if before in ("^", "_") or after in ("^", "_") or (after == "(" and " " not in text):
        return False
    if is_operator(before) or (is_operator(after) and after not in "-+|"):
        return False
    if words == ["in"] and before.isdigit() and after in ("", ".", ","):
        return False  # inches
    has_connective = not symbols()["connectives"].isdisjoint([words[0], words[-1]])
    return has_connective or (not is_first and len(words) > 1)


def _add_clause(flow: Flow, level: _Level) -> None:
    tokens = [token for token in level.tokens if not _is_blank(token)]
    texts: list[int] = []
    for at in range(len(tokens)):
        if _joins(tokens, at, is_first=not texts):
            texts.append(at)
    if not texts:
        return
    # The right side of an aligned equation stays beside its left side.
    is_tail = level.continues or (is_operator(tokens[0][0]) and tokens[0][0] not in "-|")
    first = texts[0] if is_tail else 0
    if is_operator(tokens[-1][0]) and tokens[-1][0] not in "|*+-":
        return  # it goes on in the next cell
    if level.spans_cells and len(tokens) == 1:
        return
    sentence = _Sentence(flow.text)
    for start, stop in zip([first, *(at + 1 for at in texts)], [*texts, len(tokens)], strict=True):
        sentence.add_maths(tokens[start:stop])
        if stop < len(tokens):
            sentence.add_words(*tokens[stop].span("words"))
    if not sentence.has_bare_maths:
        return
    wide = [token.start() for token in level.tokens if token.lastgroup == "wide"]
    start, end = tokens[first].start(), tokens[-1].end()
    is_tight = first > 0 and not any(tokens[first - 1].end() <= at < start for at in wide)
    clause = Clause(
        *(flow.source, start, end, sentence.segment(), sentence.extents, Setting.PHRASE, True),
        command=tokens[texts[0]]["command"],
        display=level.display and bool(_TALL.search(flow.text, start, end)),
        opening="& " if level.spans_cells else r"\quad" * is_tight,
        gaps=frozenset(sentence.gaps(tokens[first:], wide)),
    )
    flow.reading.add(clause, flow.scope)


class _Sentence:
    def __init__(self, source: str) -> None:
        self.source = source
        self.pieces: list[Piece] = [""]  # text and marks in turn
        self.extents: list[tuple[int, int]] = []
        self.has_bare_maths = False

    def add_words(self, start: int, end: int) -> None:
        self._write(" ")
        for part in re.finditer(r"\$([^$]+)\$|[^$]+", self.source[start:end]):
            if part[1]:
                self._mark(start + part.start(1), start + part.end(1))
            else:
                self._write(spelt_out(part[0]).replace("~", " "))

    def add_maths(self, tokens: list[_Token]) -> None:
        """The punctuation at its edges is the sentence's."""
        spoken = [at for at, token in enumerate(tokens) if token[0] not in ",.;"]
        first, last = (spoken[0], spoken[-1] + 1) if spoken else (len(tokens), len(tokens))
        self._write("".join(token[0] for token in tokens[:first]))
        if spoken:
            self._write(" ")
            self._mark(tokens[first].start(), tokens[last - 1].end())
            self.has_bare_maths = True
        self._write("".join(token[0] for token in tokens[last:]))

    def _write(self, text: str) -> None:
        self.pieces[-1] = re.sub(r" (?=[,.;])", "", re.sub(r"\s+", " ", f"{self.pieces[-1]}{text}"))

    def _mark(self, start: int, end: int) -> None:
        body = self.source[start:end]
        kind = Kind.STATEMENT if body.startswith(r"\forall") else classify(body)
        self.pieces += Mark(kind, len(self.extents), f"${body}$"), ""
        self.extents.append((start, end))

    def segment(self) -> tuple[Piece, ...]:
        first, *middle, last = self.pieces
        return tuple(piece for piece in (str(first).lstrip(), *middle, str(last).rstrip()) if piece)

    def gaps(self, tokens: list[_Token], wide: list[int]) -> set[int]:
        r"""Return the edges of the marks that have a \quad between them and the words."""
        edges = set()
        for start, end in self.extents:
            before = max((t.end() for t in tokens if t.end() <= start), default=start)
            after = min((t.start() for t in tokens if t.start() >= end and t["words"]), default=end)
            edges |= {start for at in wide if before <= at < start}
            edges |= {end for at in wide if end <= at < after}
        return edges
