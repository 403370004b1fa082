r"""The macro table: what each command and environment does, and what its arguments hold.

A declaration is a role and then the arguments, as in `block * [text] {text}`.
"""

import re
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from tarjam.core.errors import TarjamError


class Role(StrEnum):
    SPAN = "span"  # its last argument, or its body, flows with the sentence
    WORD = "word"  # read as a word
    REFERENCE = "reference"
    FORMULA = "formula"  # an inline formula
    DISPLAY = "display"
    SILENT = "silent"  # not read, and the sentence goes on
    SWITCH = "switch"  # changes the font or the like until its group ends
    CODE = "code"  # a switch to the typewriter font, whose text is not prose
    BLOCK = "block"  # ends the sentence
    # For environments alone:
    TABLE = "table"  # cells
    PICTURE = "picture"  # drawing commands, with labels among them
    VERBATIM = "verbatim"  # not TeX at all
    KEEP = "keep"  # TeX, but nothing to translate


class Content(StrEnum):
    TEXT = "text"  # prose
    KEEP = "keep"  # a key, a length, a path
    FILE = "file"  # the names of files that are not translated
    GUESS = "guess"  # prose if it looks like prose
    SHARED = "shared"  # printed, but also a key or a formula, so kept and reported
    NOTE = "note"  # prose, or options if it starts with key=
    TEST = "test"  # the condition of a test, kept
    BRANCH = "branch"  # an outcome of a test, read like what surrounds it
    PICTURE = "picture"  # drawing commands
    SETUP = "setup"  # commands to obey, with no prose between them
    LIST = "list"  # pieces of prose between commas
    NAME = "name"  # names of people, kept; notes inside them are prose
    MATH = "math"
    CODE = "code"  # read verbatim, between braces or two of any character
    OPTIONS = "options"  # key=value, where the keys listed as prose_options hold prose
    INDEX = "index"  # an index entry
    COLUMNS = "columns"  # the column types of a table
    QUANTITY = "quantity"  # a number, length or glue without braces, as after \vskip
    BOX = "box"  # the "to 3cm" of \hbox


class Parameter(NamedTuple):
    """The opener is { for a required argument and ? for a group that may be absent; [, ( or <
    for an optional one; * for a flag; and empty for none, or for all up to the closer."""

    opener: str
    content: Content
    closer: str = ""  # the delimiter of a \def, or a flag other than the star


class Signature(NamedTuple):
    role: Role
    parameters: tuple[Parameter, ...] = ()


_PARAMETER = re.compile(r"\*|\{(\w+)\}\??|\[(\w+)\]|\((\w+)\)|<(\w+)>|(\w+)|\S")


@cache
def parse_signature(declaration: str) -> Signature:
    role, _, arguments = declaration.strip().partition(" ")
    parameters = []
    try:
        for match in _PARAMETER.finditer(arguments):
            if match[0] == "*":
                parameters.append(Parameter("*", Content.KEEP))
            else:
                opener = "?" if match[0].endswith("?") else "" if match[5] else match[0][0]
                parameters.append(Parameter(opener, Content(match[match.lastindex or 0])))
        return Signature(Role(role), tuple(parameters))
    except ValueError:
        raise TarjamError(
            f"Cannot read the macro declaration '{declaration}'. Write a role "
            f"({', '.join(Role)}) and then the arguments, as in 'block [keep] {{text}}'."
        ) from None


@cache
def load_data(path: Path) -> Any:
    import yaml

    # The base loaders read every value as a string, so that `no` and `on` stay names.
    return yaml.load(path.read_bytes(), getattr(yaml, "CBaseLoader", yaml.BaseLoader))


def _signatures(file: str, prefix: str) -> dict[str, Signature]:
    return {
        prefix + name: parse_signature(declaration)
        for row in load_data(Path(__file__).with_name(file))
        for declaration, names in row.items()
        for name in names.split()
    }


@cache
def commands() -> dict[str, Signature]:
    """Signatures by name, with the backslash."""
    return _signatures("commands.yaml", "\\")


@cache
def environments() -> dict[str, Signature]:
    """Signatures by name, without a final star."""
    return _signatures("environments.yaml", "")


@cache
def symbols() -> dict[str, frozenset[str]]:
    """The named lists of symbols.yaml, such as "relations"."""
    lists = load_data(Path(__file__).with_name("symbols.yaml"))
    return {name: frozenset(members.split()) for name, members in lists.items()}
