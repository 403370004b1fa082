"""Keeping a document to its own folder where there is no sandbox.

TeX itself cannot be stopped from reading, so what it opened is checked afterwards, and a PDF that
has seen more is thrown away. Lua is stopped as it runs, by setup/confine.lua.
"""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from tarjam.documents.document import Rendering
from tarjam.tex.groups import COMMENT

TRUST = "If you trust the document, add --trust."
SCRIPT = Path(__file__).parent / "setup" / "confine.lua"
_LUA = re.compile(
    r"(?:directlua|latelua|luaexec|luadirect)\s*(?:\\endcsname|\d+)?\s*(?:\{|\\bgroup)"
    r"|\\begin\s*\{luacode|\\lua_(?:now|shipout|load)|\\RequireLuaModule"
)
_TEX = (".tex", ".ltx", ".sty", ".cls", ".clo", ".def", ".cfg", ".bbl", ".bib")
_OPENED = re.compile(r"^kdebug:fopen\((.*), r[a-z+]*\) => (?!\(nil\)|0x0\b|0+$)|^INPUT (.*)", re.M)
_DATABASE = re.compile(r"<bcf:datasource\b[^>]*>([^<]*)")
_PERL = re.compile(r"\(\?\??\{|map_replace\s*=\s*(\"[^\"]*|'[^']*)[`@(]")


def own_lua(document: Rendering) -> tuple[str, int] | None:
    """Return the file and line of a document's first Lua."""
    for name, content in document.files.items():
        if name.lower().endswith(_TEX):
            data = content if isinstance(content, bytes) else content.read_bytes()
            code = re.sub(rf"{COMMENT}[^\n]*", "", data.decode("latin-1"))
            if found := _LUA.search(code):
                return name, code.count("\n", 0, found.start()) + 1
    return None


def read_outside(trace: str, folder: Path, allowed: Sequence[Path]) -> Iterator[str]:
    """Yield the other files that TeX, run in `folder`, says it has opened."""
    for name in dict.fromkeys(found[1] or found[2] for found in _OPENED.finditer(trace)):
        path = folder / (name or "").strip('"\r')
        # TeX's tree has links that lead out of it, but after a link .. is not what it seems.
        real = Path(os.path.realpath(path))
        ways = [real] if ".." in path.parts else [path, real]
        if not any(way.is_relative_to(home) for way in ways for home in allowed):
            yield str(real)


def is_safe_for_biber(control: str) -> bool:
    """biber reads any file or address that it is given, and runs the Perl of a source map."""
    names = _DATABASE.findall(control)
    return not _PERL.search(control) and not any(
        re.search(r"^\s*[/\\~]|\.\.|[:&]", n) for n in names
    )
