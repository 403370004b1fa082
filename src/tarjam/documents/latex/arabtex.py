"""Writing prose for ArabTeX, which reads Arabic word by word and knows few commands.

So all else is handed back to LaTeX inside \\LR.
"""

import re
from collections.abc import Iterable, Sequence

from tarjam.segment import Kind, Mark
from tarjam.tex.characters import escape

# Latin words and numbers, and the signs that ArabTeX lacks or takes for its own syntax.
# Private-use characters only hold places.
_OWN = r"\s\u0600-\u06ff.,:!?()«»\U000f0000-\U000ffffd"
_FOREIGN = re.compile(rf"[^{_OWN}]+(?:[\s.,:]+[^{_OWN}]+)*")
_OWN_MACRO = re.compile(r"\\(?!(?:RL|LR|if.*|fi|else)$)[A-Za-z]+")
_MIRRORED = str.maketrans("[]{}<>", "][}{><")
_VERBATIM = re.compile(r"\\(?:verb|Verb|lstinline|mintinline)")
_PLAIN_FOOTNOTE = re.compile(r"\\footnote\s*\{")


def keeping(macros: Iterable[str], setup: Sequence[str]) -> list[str]:
    r"""Return `setup`, made to leave the author's macros alone: ArabTeX has an \R of its own."""
    own = "".join(sorted(name for name in macros if _OWN_MACRO.fullmatch(name)))
    each = rf"\@tfor\tarjam@name:={own}\do{{\expandafter\tarjam@let\tarjam@name}}\makeatother"
    saved = r"\csname tarjam\string#1\endcsname"
    save = rf"\makeatletter\def\tarjam@let#1{{\expandafter\let{saved}#1}}"
    restore = rf"\makeatletter\def\tarjam@let#1{{\expandafter\let\expandafter#1{saved}}}"
    return [save, each, *setup, restore, each] if own else list(setup)


def words(text: str) -> str:
    text = re.sub(r"\s+", " ", text)
    return _FOREIGN.sub(_foreign, text)


def _foreign(match: re.Match[str]) -> str:
    # A sign that stands alone among Arabic words must face the other way.
    text = match[0].translate(_MIRRORED) if len(match[0]) == 1 else match[0]
    return rf"\LR{{{escape(text)}}}"


def passage(parts: Iterable[tuple[Mark | None, str]], is_paragraph: bool) -> str:
    """Join what `words` wrote, and the marks, each with its LaTeX."""
    opening, closing = (r"\begin{RLtext}", r"\end{RLtext}") if is_paragraph else (r"\RL{", "}")
    written, depth = [opening], 0
    for mark, text in parts:
        if mark is None or text.startswith("%") or (_PLAIN_FOOTNOTE.match(text) and not depth):
            written.append(text)
        elif mark.kind is Kind.OPEN:
            written.append(rf"\LR{{{text}\RL{{")
            depth += 1
        elif mark.kind is Kind.CLOSE:
            written.append(f"}}{text}}}")
            depth -= 1
        elif not depth and (mark.kind is Kind.DISPLAY or _VERBATIM.match(text)):
            written.append(f"{closing}\n{text}\n{opening}")  # these cannot stand in an argument
        elif text.startswith("$") and text.endswith("$") and text.count("$") == 2:
            written.append(text)
        else:
            written.append(rf"\LR{{{text}}}")
    whole = "".join([*written, closing])
    return re.sub(rf"{re.escape(opening)}\s*{re.escape(closing)}", "", whole)
