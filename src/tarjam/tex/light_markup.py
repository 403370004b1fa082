"""Markdown, reStructuredText and the names of code, in a text whose placeholders are marks."""

import re
from collections.abc import Iterator

from tarjam.segment import Kind, Mark, Piece, Segment, as_written
from tarjam.tex.markup import renumbered

# While a text is searched, each mark is one of Unicode's noncharacters.
_WORD, _OPEN, _CLOSE, _SILENT = "\ufdd0\ufdd1\ufdd2\ufdd3"
_BY_KIND = {Kind.OPEN: _OPEN, Kind.CLOSE: _CLOSE, Kind.SILENT: _SILENT, Kind.DISPLAY: _SILENT}
_HARD = f"{_OPEN}{_CLOSE}{_SILENT}\n"
_START = r"""(?<![^\s(\["'“‘«*_\ufdd1\ufdd3])"""
_TARGET = rf"""\((?=[^)\s]*[/#.{_WORD}])(?:[^()\s{_HARD}]|\([^()\s]*\))+(?: "[^"{_HARD}]*")?\)"""
_LABEL = rf"(?=[^\]]{{0,300}}?(?:[^\W\d]{{2}}|{_WORD}))(?:[^\[\]\n]|\[[^\[\]\n]*\]){{1,300}}"
# Each has three groups: what opens it, its words, and what closes it.
_SPANS = (
    rf"(!?\[)({_LABEL})(\](?:{_TARGET}|\[\w[\w -]*\]|\[\]))",
    rf"(`)([^`<\n]{{1,300}}?)( ?(?:<[^<>`{_HARD}]+>|{_WORD})`__?)",
    *(
        rf"{_START}({sign})(?=[^\W_]|[{_WORD}\[\"]|[*_]{{1,2}}[^\W_])(.{{1,500}}?)(?<![\s\\])({sign})(?![^\W_]|{sign})"
        for sign in (r"\*\*\*", r"\*\*", r"\*(?!\*)", "__", "_(?!_)", "~~")
    ),
)
_CODE = (
    rf"(?::[a-z:]{{1,60}}:)?(?:``(?:(?!'')[^`{_HARD}])+``|`[^`'<{_HARD}]+`(?!`))_{{0,2}}"
    rf"|{_WORD}__?(?!\w)|(?<!\w)__[a-z\d]\w*__(?:\.\w+)*(?!\w)|!\[\]{_TARGET}|<{_WORD}>"
    r"|\[[\w#*-]+\]_(?!\w)|\[\^\w+\]"
)
_VARIABLE = (
    r"(?<![\w:@!/\ufdd0-\ufdd3])(?:[:@!][A-Za-z]\w+|@\(\w+\))"
    r"|(?<![\w|])\|[A-Za-z][\w-]+\|_{0,2}(?![\w|])"
    r"|\{\{ ?[\w.]+ ?\|[^{}\n]{1,80}\}\}|\[\[\w+\]\]|^\.\. [\w:-]+::"
)
_NAME = re.compile(
    rf"(?<![\w{_WORD}])(?=[\w./{_WORD}-]{{0,200}}_)[\w{_WORD}]+(?:[./-][\w{_WORD}]+)*"
    rf"(?:\(\)|\[[\w'\"{_WORD}]*\])*",
    re.ASCII,
)
_SPAN = "|".join(_SPANS)
_IN_PROSE = re.compile(rf"{_CODE}|{_SPAN}")
_IN_SOFTWARE = re.compile(rf"{_CODE}|{_VARIABLE}|{_SPAN}|(\[)({_LABEL})(\]\([\w-]+\))")
_HINT = re.compile(r"[*_`~|@]|\][(\[\]]|[:!]\w|::|\[\^|<\ufdd0")


def with_light_markup(segment: Segment, is_software: bool = False) -> Segment:
    """Mark links, emphasis and code. Software also has `:name`, `@name` and `|name|`."""
    return _marked(segment, _IN_SOFTWARE if is_software else _IN_PROSE)


def with_names(segment: Segment) -> Segment:
    """Mark the names that have an underscore, such as `options.max_size[%r]`."""
    return _marked(segment, _NAME)


def _marked(segment: Segment, pattern: re.Pattern[str]) -> Segment:
    text = "".join(p if isinstance(p, str) else _BY_KIND.get(p.kind, _WORD) for p in segment)
    if not _HINT.search(text) or not pattern.search(text):
        return segment
    units = [unit for p in segment for unit in (p if isinstance(p, str) else [p])]
    pieces: list[Piece] = []
    for piece in _read(text, units, pattern):
        if isinstance(piece, str) and pieces and isinstance(pieces[-1], str):
            pieces[-1] += piece
        else:
            pieces.append(piece)
    return renumbered(pieces)


def _read(text: str, units: list[Piece], pattern: re.Pattern[str]) -> Iterator[Piece]:
    def mark(kind: Kind, start: int, end: int) -> Piece:
        is_mark = end - start == 1 and isinstance(units[start], Mark)
        return units[start] if is_mark else Mark(kind, 0, as_written(tuple(units[start:end])))

    done = 0
    for match in pattern.finditer(text):
        if not _is_balanced(match[0]):
            continue
        yield from units[done : match.start()]
        if match.lastindex:
            start, end = match.span(match.lastindex - 1)
            yield mark(Kind.OPEN, match.start(), start)
            yield from _read(text[start:end], units[start:end], pattern)
            yield mark(Kind.CLOSE, end, match.end())
        else:
            yield mark(Kind.LITERAL, *match.span())
        done = match.end()
    yield from units[done:]


def _is_balanced(text: str) -> bool:
    depth = 0
    for letter in text:
        if (depth := depth + (letter == _OPEN) - (letter == _CLOSE)) < 0:
            return False
    return not depth
