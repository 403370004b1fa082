"""Finding the mathematics that authors leave wholly or partly out of math mode.

An expression, such as `3 $<$ 7`, `10$^{-3}$`, `-5`, `(2, 5)` or `1 250 000`, must move through an
engine whole and be printed from left to right. So must a path, or a name such as `C++`.
"""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tarjam.segment import Kind, Mark, Piece, Segment, as_written
from tarjam.tex.characters import spellings
from tarjam.tex.formulae import body_of, classify, is_operator, parts_of
from tarjam.tex.markup import renumbered
from tarjam.tex.table import symbols

# In the text that is searched, one character stands for each mark and tells what it can join.
_OPERAND = "\ue000"  # $x+1$
_OPERATOR = "\ue001"  # $<$
_TAIL = "\ue002"  # $\times 10^3$
_HEAD = "\ue003"  # $x =$
_SCRIPT = "\ue004"  # $^2$, \textsuperscript{2}
_OTHER = "\ue005"
_TEXT_SCRIPT = re.compile(r"\\textsu(per|b)script\s*(\{.*\})", re.DOTALL)
_STYLED_NUMBER = re.compile(r"(?:\\text..|\\emph|\\num)?\{(?:\\[a-z]+ )?[-+]?[\d.,]+\}")
_IDENTIFIER = re.compile(r"(?:\\texttt\{|\{ ?\\tt )[\w\\+*/-]{1,30} ?\}|\([A-Z]\)")

_LATIN = "A-Za-zÀ-ÖØ-öø-ɏ"
_LETTER = "[A-Za-zα-ωΓ-Ω]"
_GAP = "[ \u00a0\u2009\u202f]"
_STRONG = f"=<>≤≥≠≈≡×÷±∓·⋅+−→⇒⇔∈∉⊂⊆∪∩{_OPERATOR}"
_RAISED = "²³¹⁰-₎"
_FUNCTION = "(?:arc)?(?:sin|cos|tan|cot|sec|csc)h?|log|ln|exp|sqrt|gcd|lcm|det|Pr|Var|Cov"
_UNIT = "[kcmnμ]?[mgsl]|[kM]?[NJWV]|[hKL]|mL|ft|mol|k?Hz|k?Pa"
# Two letters are a product, unless they are a word of English or French, or end an ordinal.
_SHORT_WORD = (
    "a[mnstu]|b[ey]|[dgnst]o|[hmw]e|i[fnstl]|my|o[fhknru]|u[pns]|vs|e[gnt]|[cdjlnst]e|[ls]a|[ds]u|si"
    "|th|st|[nr]d"
)
_CALL = r"[A-Za-z]{3,12}(?=\([^()]{1,20},)"  # as max(a, b) is, and file(s) is not
_NUMBER = (
    rf"(?:\d{{1,3}}(?:{_GAP}\d{{3}})+(?!\d)(?:[.,]\d+)?|\d+(?:[.,٫٬]\d+)*|(?<![\w.)\]{_OPERAND}])\.\d+)"
    r"(?:[eE][-+−]?\d+)?"
)
_ATOM = re.compile(
    rf"(?:(?:US)?\\?[$£€])?{_NUMBER}(?: (?:{_UNIT})(?![\w(])(?={_GAP}?[{_STRONG}]| - |[.,]|$))?"
    rf"|[{_OPERAND}{_HEAD}∞]|√|{_CALL}"
    rf"|(?:(?:{_FUNCTION})(?: (?=\d|{_LETTER}\b))?|(?:[A-Z][a-z]?){{1,4}}(?={_SCRIPT}|[₀-₉])"
    rf"|(?:{_UNIT})(?={_SCRIPT}|[²³⁻])|(?<={_SCRIPT})(?:[A-Z][a-z]?){{1,4}}|(?<=\d)[a-z]{{3}}"
    rf"|[A-Z]{{2,3}}|(?!{_SHORT_WORD})[a-z]{{2}}|(?!(?<={_OPERAND})s){_LETTER})"
    rf"(?:(?<= )|(?![{_LATIN}]|['’][a-z]))"
)
_AFTER_ATOM = re.compile(
    rf"(?:[{_SCRIPT}{_RAISED}°]|\\?%|[_^](?:\{{[^{{}}]{{1,20}}\}}|-?(?:\d+|{_LETTER}\b))|{_GAP}?{_TAIL}"
    rf"|['’′!]+(?=\(|{_GAP}?[{_STRONG}]))*+"
)
_SIGN = re.compile(rf"(?:[-+−±∓](?![aI] [a-z])|–(?=\d)|{_OPERATOR}{_GAP}?)?[{_SCRIPT}{_RAISED}]*")
_NOT_ARTICLE = "(?![aAI] [a-z]{2})"
_BETWEEN = re.compile(
    rf"{_GAP}?(?:[<>!=:]=|[-=]>|[{_STRONG}]){_GAP}?|[-–/:*^]| [*/] | - {_NOT_ARTICLE}"
    rf"|(?<=\d) [–:x] (?=\d)|(?<=[\db-z]) -(?=\d)|(?<={_HEAD}){_GAP}"
)
_ELLIPSIS = re.compile(r"\.\.\.|…")
_COMMA = re.compile(rf"{_GAP}?[,;،|]{_GAP}?")
_OPENING = re.compile(r"[(\[⟨] ?|\\?\{ ?|\|")
_CLOSING = re.compile(r" ?(?:[)\]⟩]|\\?\})")
# The events of a probability are often words.
_EVENTS = re.compile(rf"(?:(?<=(?<![{_LATIN}])[PEp])|(?<=Pr))[(\[][^()\[\]{_OTHER}\n]{{1,80}}[)\]]")
_NAME = (
    r"(?:C/)?[A-Za-z]{1,12}\+\+|[A-GJ]\\?#|[A-Z]{1,4}\\?&[A-Z]{1,4}"
    r"|[A-Za-z]{1,12}\[[a-z]{4,12}\([\w,+-]{1,20}\)\]"  # code: A[index(i,j)]
    r"|\+\d{1,3}(?: \(?\d{1,4}\)?){3,6}"
    r"|[A-Za-z]:\\[\w\\.$-]*\w|(?:~|\.\.?)(?:/[\w.-]*\w)+/?|(?:/[\w.-]*\w){2,}/?"
)
_START = re.compile(
    rf"(?<![{_LATIN}\d_\\/.@#&%$^])(?<![{_LATIN}][-'’])(?!(?<=[A-Za-z]\}})[a-z])"
    rf"(?:(?P<address>[a-z]{{2,9}}://\S+|www\.\S+)|(?P<name>(?:{_NAME})(?![{_LATIN}\d]))"
    rf"|(?P<word>[A-Za-z][a-z-]{{2,30}}(?= {_OPERATOR} [A-Za-z][a-z]{{2}}))"
    rf"|(?<![\w)\]{_OTHER}])[(\[{{]|(?<=[\u0621-\u064a])[(\[]|(?<![-–)\]{_OPERAND}{_OTHER}])[-–+]"
    rf"|[−±∓|⟨$£€√∞.\\\d{_RAISED}{_OPERAND}{_OPERATOR}{_HEAD}{_SCRIPT}]|{_FUNCTION}|{_CALL}"
    rf"|{_LETTER}{{1,3}}(?![a-z])|[A-Z](?=[A-Za-z]{{1,7}}[{_SCRIPT}₀-₉]))"
)
_GOES_ON = re.compile(rf"[{_LATIN}\d_@]|[./\\][{_LATIN}]{{2}}")
# Most prose has none of these, and needs no closer look.
_HINT = re.compile(
    rf"[{_STRONG}{_TAIL}{_HEAD}{_SCRIPT}{_RAISED}*^|/&#$£€√°\\]|[-–:](?![{_LATIN} ]{{3}})| - "
    rf"|[(\[{{⟨](?![a-z]{{4}})|\d{_GAP}[\dx–:]|{_OPERAND}[\w{_OPERAND}]|\w{_OPERAND}"
    rf"|[-–][A-Za-z] |[PEpr][(\[]"
)
_JOINED = re.compile(
    rf"[-–/:*^(\[{{⟨|$£€√°\\{_STRONG}{_TAIL}{_HEAD}{_SCRIPT}{_RAISED}{_OPERAND}]|\d{_GAP}(?:x )?\d"
)
_MATHEMATICAL = re.compile(rf"[*^(\[{{⟨|√{_STRONG}{_TAIL}{_HEAD}{_OPERAND}]| [-x] ")
_FIGURES = re.compile(rf"[-–−+±{_OPERATOR}]?(?:(?:US)?[\d.,٫٬$£€%°\\]|[-–/:eE]|{_GAP}(?=\d{{3}}))+")
_QUANTITY = re.compile(rf"[-–−+±{_OPERATOR}]?\d[\d.,\s]*(?:/\d+)?[%°]?")
_WORD = re.compile(rf"(?<![A-Za-z])(?!(?:{_FUNCTION})(?![a-z]))[A-Za-z][a-z]{{2,}}")
# Chemistry, units and money keep their Latin letters in any notation.
_NOT_ALGEBRA = re.compile(
    rf"[$£€]|\d (?:{_UNIT})\b|[a-z][mgtl]{_SCRIPT}|^[{_SCRIPT}{_RAISED}]"
    rf"|^(?=(?:.*[A-Z]){{2}}|[A-Z][a-z])[A-Za-z\d{_SCRIPT}{_RAISED}]+$"
)
_ORDINAL = re.compile(r"\^\{?(?:\\[a-z]+[{ ])?(?:st|nd|rd|th)\b")
_OPAQUE = re.compile(
    r"^\\(?!\(|ensuremath|text(?:su|less|greater|..\{[-+]?\d))"
    r"|^\{|.\\(?:text|[mh]box)|^[^$].*\$"
)
_COMPARED = re.compile(rf" {_OPERATOR} ([A-Za-z][a-z-]{{2,30}})\b")
_MEASURE = re.compile(rf"\d (?:{_UNIT})\b")
_LAST_UNIT = re.compile(rf"(?<=\d) (?:{_UNIT})\b")
_SIGNS = ("-", "+", r"\pm", r"\mp")
_DEEPEST = 6  # brackets


class Expression(NamedTuple):
    start: int
    end: int
    kind: Kind
    maths: str  # the same in math mode, or nothing if it is a name, a date or the like


def stand_in(mark: Mark) -> str:
    """Return the character that holds the place of `mark` in the text given to `find`."""
    if mark.kind in (Kind.SILENT, Kind.LITERAL) and _TEXT_SCRIPT.match(mark.source):
        return _SCRIPT
    if mark.kind in (Kind.LITERAL, Kind.NUMBER):
        if mark.source.startswith((r"\textless", r"\textgreater")):
            return _OPERATOR
        is_operand = _STYLED_NUMBER.fullmatch(mark.source) or _IDENTIFIER.fullmatch(mark.source)
        return _OPERAND if is_operand else _OTHER
    if mark.kind not in (Kind.TERM, Kind.STATEMENT):
        return _OTHER
    parts = parts_of(body_of(mark.source).removeprefix("{}"))
    if not parts or parts[0] in "^_":
        return _SCRIPT if parts else _OTHER
    if is_operator(parts[-1]) and (len(parts) == 1 or parts[-2] not in "^_"):
        if is_operator(parts[0]):
            return _OPERATOR
        return _OPERAND if parts[-1] == "|" else _HEAD
    return _TAIL if is_operator(parts[0]) and parts[0] not in "-+|" else _OPERAND


def find(text: str, marks: Mapping[int, Mark]) -> Iterator[Expression]:
    """Yield the expressions of `text`, which has stand-ins at the positions of `marks`."""
    position = 0 if _HINT.search(text) else len(text)
    while match := _START.search(text, position):
        start, position = match.span()
        if match["name"]:
            yield Expression(start, position, Kind.LITERAL, "")
        elif match["word"]:
            if match[0].lower() not in symbols()["beside_signs"] and (
                end := _compared_end(text, position, marks)
            ):
                position = end
                yield Expression(start, end, Kind.STATEMENT, "")
        elif not match["address"] and (end := _expression_end(text, start, 0)):
            if _group_end(text, start, 0) == end and _is_aside(text[start:end]):
                continue
            if text.startswith(f"{_OPERATOR} ", start) and not _is_prefix(text, start, marks):
                continue
            if _MEASURE.search(text, start, end):
                end = _after(_LAST_UNIT, text, end)
            position = end = _compared_end(text, end, marks) or end
            if end - start > 1 and not _GOES_ON.match(text, end):
                yield from _classified(text, start, end, marks)


def _compared_end(text: str, position: int, marks: Mapping[int, Mark]) -> int:
    """Take in the word after the sign of "mean $<$ median", which is false from the right."""
    match = _COMPARED.match(text, position)
    if not match or match[1].lower() in symbols()["beside_signs"] or position + 1 not in marks:
        return 0
    is_ordered = body_of(marks[position + 1].source).strip() in symbols()["orders"]
    return match.end() if is_ordered else 0


def _is_prefix(text: str, at: int, marks: Mapping[int, Mark]) -> bool:
    r"""The sign of "$<$ 5" goes with what follows it, but a $\iff$ joins two clauses."""
    sign = body_of(marks[at].source).strip() if at in marks else ""
    return sign in symbols()["orders"] or (sign in _SIGNS and text[at + 2] != "a")


def _is_aside(group: str) -> bool:
    """The brackets of "(x > 0)" belong to the sentence, and those of "(2, 5)" to the pair."""
    return group[0] != "|" and not _COMMA.search(group)


def _expression_end(text: str, start: int, depth: int) -> int:
    """Return where the operands and operators from `start` end, or 0 if there are none."""
    end = _operand_end(text, start, depth)
    while end and (between := _BETWEEN.match(text, end)):
        dots = _ELLIPSIS.match(text, between.end())
        if not (following := dots.end() if dots else _operand_end(text, between.end(), depth)):
            break
        end = following
    return end


def _operand_end(text: str, start: int, depth: int) -> int:
    position, end = _after(_SIGN, text, start), 0
    while True:
        atom = _ATOM.match(text, position) or (end and _EVENTS.match(text, position))
        is_bar = end and text.startswith("|", position)
        if is_bar or not (position := atom.end() if atom else _group_end(text, position, depth)):
            return end
        position = end = _after(_AFTER_ATOM, text, position)


def _group_end(text: str, start: int, depth: int) -> int:
    if depth >= _DEEPEST or not (separator := _OPENING.match(text, start)):
        return 0
    while separator:
        dots = _ELLIPSIS.match(text, separator.end())
        if not (end := dots.end() if dots else _expression_end(text, separator.end(), depth + 1)):
            return 0
        if text[start] == "|":
            return end + 1 if text.startswith("|", end) else 0
        separator = _COMMA.match(text, end)
    return closing.end() if (closing := _CLOSING.match(text, end)) else 0


def _after(pattern: re.Pattern[str], text: str, position: int) -> int:
    return match.end() if (match := pattern.match(text, position)) else position


def _classified(text: str, start: int, end: int, marks: Mapping[int, Mark]) -> Iterator[Expression]:
    written = text[start:end]
    if not _JOINED.search(written):
        return  # a lone number or letter
    maths = "".join(_in_math_mode(text, at, marks) for at in range(start, end))
    maths = re.sub(rf"(?<![\\A-Za-z])({_FUNCTION})(?![a-z])", _function, maths).strip()
    if _FIGURES.fullmatch(written) and not _is_bound(written, maths):
        yield Expression(start, end, Kind.NUMBER, maths * bool(_QUANTITY.fullmatch(written)))
    elif _MATHEMATICAL.search(written) or re.search(rf"[{_SCRIPT}{_RAISED}]", written):
        is_name = _NOT_ALGEBRA.search(written) or _ORDINAL.search(maths)
        is_convertible = maths.isascii() and not (is_name or _WORD.search(written))
        # A macro may open a formula of its own, and words in a formula are translated in place.
        sources = (marks[at].source for at in range(start, end) if at in marks)
        is_convertible &= not any(map(_OPAQUE.search, sources))
        kind = classify(maths)
        kind = Kind.LITERAL if is_name and kind is Kind.TERM else kind
        yield Expression(start, end, kind, maths * is_convertible)
    elif not re.search(r"[A-Za-z]{2}|^[A-Z]/[A-Z]$|^w/o$", written):  # TCP/IP and I/O are words
        is_algebra = maths.isascii() and re.search(r"[\da-z]-[\da-z]|^-|\d/|/\d", written)
        yield Expression(start, end, Kind.TERM, maths * bool(is_algebra))


def _is_bound(written: str, maths: str) -> bool:
    """Whether a number has a relation before it, as in `$<$ 5`, and not just a sign."""
    return written[0] == _OPERATOR and parts_of(maths)[0] not in _SIGNS


def _function(match: re.Match[str]) -> str:
    return match[0] if match[0] in ("sqrt", "lcm", "Var", "Cov") else rf"\{match[0]} "


def _in_math_mode(text: str, at: int, marks: Mapping[int, Mark]) -> str:
    if at in marks:
        source = marks[at].source
        if script := _TEXT_SCRIPT.match(source):
            return ("^" if script[1] == "per" else "_") + script[2]
        if source.startswith((r"\textless", r"\textgreater")):
            return "<" if "less" in source else ">"
        body = body_of(source)
        return body + " " * body[-1:].isalpha()
    character, before, after = text[at], text[at - 1 : at], text[at + 1 : at + 2]
    if character.isspace():
        return r"\," if before.isdigit() and after.isdigit() else " "
    if character == "x" and re.fullmatch(r"\d x \d", text[max(at - 2, 0) : at + 3]):
        character = "×"
    if character in "{}" and "^{" not in text and "_{" not in text:
        return "\\" * (before != "\\") + character
    return spellings()["in_formulae"].get(character, character)


def joined(segment: Segment) -> Segment:
    """Make one mark of each expression that holds a mark. The tokeniser sees to the others."""
    text, marks = flattened(segment)
    pieces: list[Piece] = []

    def between(start: int, end: int) -> Segment:
        parts = re.finditer(f"[^{_OPERAND}-{_OTHER}]+|.", text[start:end], re.DOTALL)
        return tuple(marks.get(start + part.start(), part[0]) for part in parts)

    position = 0
    for start, end, kind, _ in find(text, marks):
        if any(at in marks for at in range(start, end)):
            pieces += *between(position, start), Mark(kind, 0, as_written(between(start, end)))
            position = end
    return renumbered([*pieces, *between(position, len(text))]) if position else segment


def flattened(segment: Segment) -> tuple[str, dict[int, Mark]]:
    """Return the text and the marks that `find` takes."""
    parts, marks, size = [], {}, 0
    for piece in segment:
        if isinstance(piece, Mark):
            marks[size] = piece
        parts.append(piece if isinstance(piece, str) else stand_in(piece))
        size += len(parts[-1])
    return "".join(parts), marks
