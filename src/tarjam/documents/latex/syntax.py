"""What merging needs to know of the LaTeX that tarjam writes."""

import re

from tarjam.documents.syntax import Syntax, after
from tarjam.tex.groups import COMMENT, open_groups

_REVIEW = re.compile(r"\\tarjam(?:doubt|garbled|sure)\{\}")
_BALANCED = r"(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*"
_WRAPPED = re.compile(rf"\\(?:tarjamltr|tarjammirrored|LR)\{{({_BALANCED})\}}")
_OWN = re.compile(rf"% tarjam [^\n]*\n|\\relax |{_REVIEW.pattern}")


def _is_sound(text: str) -> bool:
    """A preamble's definitions need not pair."""
    body = re.split(r"\\begin\s*\{document\}", text)[-1]
    return not any(open_groups(re.split(r"\\end\s*\{document\}", body)[0]))


def _carried(edited: str, new: str) -> str:
    """Only a review defines its colours."""
    return edited if _REVIEW.search(new) else _REVIEW.sub("", edited)


def _as_typed(written: str) -> str:
    return _WRAPPED.sub(r"\1", _OWN.sub("", written))


SYNTAX = Syntax(
    after("%"),
    COMMENT,
    has_groups=True,
    is_sound=_is_sound,
    literal=r"\{\\(?:latin|arab)math.+?(?:\$|\\\))\}",
    carried=_carried,
    as_typed=_as_typed,
)
