"""What a program will do with a message, and so what its translation must not contain."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, cached_property

from tarjam.tex.markup import PRINTF

# gettext's names for formats, less "-format".
_NUMBERING = {"c", "objc", "php", "awk", "perl", "ruby", "javascript", "java-printf", "tcl"}
_NUMBERING |= {"gcc-internal", "boost", "elisp", "librep", "d"}
_IN_ORDER = {"python", "lua", "object-pascal", "go", "gfc-internal"}
_QT = {"qt", "qt-plural", "kde", "kde-kuit", "ycp", "smalltalk"}
_BRACES = {"python-brace", "csharp", "c++", "rust"}
_TILDES = {"lisp", "scheme"}


@dataclass(frozen=True)
class Dialect:
    formats: frozenset[str] = frozenset()

    @property
    def is_printf(self) -> bool:
        return bool(self.formats & (_NUMBERING | _IN_ORDER))

    @property
    def can_number(self) -> bool:
        return not self.formats & (_IN_ORDER | _TILDES)

    @property
    def is_qt(self) -> bool:
        return bool(self.formats & _QT)

    @property
    def has_tildes(self) -> bool:
        return bool(self.formats & _TILDES)

    @cached_property
    def literals(self) -> tuple[str, str]:
        """Patterns for what must be kept: one to try before the usual ones, one after."""
        first, last = ["(?!)"], ["&&"]
        if self.is_printf:
            # To printf, "50% of" holds the directive "% o".
            first.append(r"%%|%(?:\d+\$|\([^()]*\))?[-+#0']* [-+#0' ]*+[\d.]*[A-Za-z]+|%\d+%")
            first.append(re.sub(r"\?P<\w+>", "?:", PRINTF.pattern) + r"(?:[a-z]{1,3}\b)?")
            last.append(r"%\([^()]*\)[-+#\d.]*[A-Za-z]|%\S?")
        if self.is_qt:
            first.append(r"%L?(?:\d+|n)")
        if self.formats & _BRACES:
            first.append(r"\{\{|\}\}")
        if self.formats & (_BRACES | {"java", "perl-brace"}):
            last.append(r"\{(?:[^{}]|\{[^{}]*\})*\}|[{}]")
        if "java" in self.formats:
            first.append(r"(?<!')'[^']+'(?!')")
        if self.has_tildes:
            first.append(r"~[\d,:@#']*\S")
        return "|".join(first), "|".join(last)

    def unescaped(self, text: str) -> str:
        return text.replace("''", "'") if "java" in self.formats else text

    def escaped(self, text: str) -> str:
        """Return prose as the program must be given it, to show it as it is."""
        if self.is_printf:
            text = text.replace("%", "%%")
        if self.is_qt:
            text = re.sub(r"%(?=L?[\dn])", "% ", text)
        if self.formats & _BRACES:
            text = text.replace("{", "{{").replace("}", "}}")
        if "java" in self.formats:
            text = re.sub(r"[{}]+", r"'\g<0>'", text.replace("'", "''"))
        if "sh" in self.formats:
            text = text.replace("$", "＄")  # envsubst has no escape
        return text.replace("~", "~~") if self.has_tildes else text


def dialect_of(flags: Collection[str]) -> Dialect:
    return _dialect(tuple(flags))


@cache
def _dialect(flags: tuple[str, ...]) -> Dialect:
    named = (flag for flag in flags if flag.endswith("-format") and not flag.startswith("no-"))
    return Dialect(frozenset(flag.removeprefix("possible-")[: -len("-format")] for flag in named))
