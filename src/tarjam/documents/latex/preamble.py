"""Setting a document up for its new language, from the templates in setup/.

The author's preamble stays as it is. One block before the class and one before the body do the
work, so that it also reaches what the class and its packages load.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from pathlib import Path

from tarjam.core.files import read_bytes
from tarjam.documents.document import Style
from tarjam.documents.latex.reading import Reading
from tarjam.documents.latex.tree import GENERATED, SET_UP
from tarjam.languages.table import Language, language
from tarjam.tex.table import symbols

_FIELD = re.compile(r"<<(\w+)>>")
# A template's line "%? a b" keeps what follows, to the next "%?", for documents that use a or b.
# Each is a class, a package or a command.
_CONDITION = re.compile(r"^%\?(.*)\n", re.MULTILINE)
_COMMAND = re.compile(r"\\[A-Za-z]+")
_NEEDS_LUA = {"fontspec", "unicode-math", "polyglossia", "luacode", "luatextra", "xltxtra"}


@cache
def _template(name: str) -> str:
    return (Path(__file__).parent / "setup" / name).read_text(encoding="utf-8")


def _fill(name: str, style: Style, used: Collection[str] = ()) -> str:
    source, target = language(style.source), language(style.target)
    values = {
        "source": source.babel or "english",
        "target": target.babel,
        "code": target.code,
        "font": target.font,
        "captions": target.captions,
        "script": target.font_script,
        **target.words,
    }
    always, *rest = _CONDITION.split(_template(name))
    chosen = [
        text
        for names, text in zip(rest[::2], rest[1::2], strict=True)
        if not names.strip() or not set(names.split()).isdisjoint(used)
    ]
    return _FIELD.sub(lambda match: values[match[1]], "".join([always, *chosen]))


def _used(reading: Reading) -> set[str]:
    texts = (source.text for source in reading.tree.sources.values())
    return reading.packages | {name for text in texts for name in _COMMAND.findall(text)}


def program(reading: Reading, target: Language) -> str:
    return "lualatex" if target.font or reading.packages & _NEEDS_LUA else "pdflatex"


def before_class(reading: Reading, style: Style) -> str:
    target = language(style.target)
    lines = f"{GENERATED}\n% !TeX program = {program(reading, target)}\n"
    if not target.babel:
        return lines
    used = _used(reading)
    lines += _fill("early-lualatex.tex" if target.font else "early-latin.tex", style, used)
    if target.right_to_left:
        lines += _fill("early-right-to-left.tex", style, used)
    return lines


def before_document(reading: Reading, style: Style, notation: Sequence[str]) -> str:
    target, used = language(style.target), _used(reading)
    blocks = []
    if target.babel:
        blocks.append(_fill("fonts.tex" if target.font else "latin.tex", style, used))
    if target.right_to_left:
        blocks += [_fill("order.tex", style), _fill("right-to-left.tex", style, used)]
        code = (name for name in reading.code_macros if name in reading.definitions)
        blocks += [f"\\tarjam@codemacro{name}\n" for name in sorted(code)]
        blocks += [f"\\tarjam@code{{{name}}}\n" for name in sorted(reading.code_environments)]
    if target.words:
        blocks.append(_fill("words.tex", style, used))
    if target.babel:
        _keep_own_macros(reading, target, blocks)
    if style.bilingual:
        blocks.append(_fill("bilingual.tex", style))
    if style.review:
        blocks.append(_template("review.tex"))
    start = f"\n{SET_UP}\n\\makeatletter\n"
    return "".join([start, *blocks, "\\makeatother\n", *(f"{line}\n" for line in notation)])


def latexmk_settings(
    reading: Reading, style: Style, files: Mapping[str, bytes | Path]
) -> dict[str, bytes]:
    """Return the file that makes latexmk, and so Overleaf, run LuaLaTeX, after its own lines."""
    if not (reading.has_body and language(style.target).font):
        return {}
    name = ".latexmkrc" if ".latexmkrc" in files else "latexmkrc"
    own = files.get(name, b"")
    own = own if isinstance(own, bytes) else read_bytes(own)
    return {name: own + b"\n" * bool(own) + _template("latexmkrc").encode()}


def _keep_own_macros(reading: Reading, target: Language, blocks: list[str]) -> None:
    """Save the author's macros that the set-up would define again, and restore them after it."""
    printed = symbols()["printed_names"]
    for name in sorted((printed | symbols()["set_up_names"]) & reading.in_preamble):
        saved = f"\\tarjam@own@{name[1:]}"
        blocks.insert(0, f"\\let{saved}{name}\n")
        restore = f"\\let{name}{saved}"
        again = f"\\addto\\captions{target.babel}{{{restore}}}" * (name in printed)
        blocks.append(f"{restore}{again}\n")
