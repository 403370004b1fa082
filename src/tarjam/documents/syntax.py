"""What a format says of its files, so that translating again can keep a person's edits to them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass


def _always(text: str) -> bool:
    return True


def _first(text: str, *others: str) -> str:
    return text


@dataclass(frozen=True)
class Syntax:
    # Returns whole lines, each with its end, that hold the given ones and that no reader sees.
    comment: Callable[[Sequence[str]], str]
    # A pattern for the start of a comment that runs to the end of its line, if there are such.
    line_comment: str = "(?!)"
    # Whether a comment would break a paragraph, and so must come before it and a blank line.
    is_block: bool = False
    # Whether braces and environments must pair, as in TeX.
    has_groups: bool = False
    # Whether a file is well formed. The user is told of a merged one that is not.
    is_sound: Callable[[str], bool] = _always
    # A pattern for the format's own code among words, which may change under an edited sentence.
    literal: str = "(?!)"
    # Returns an edited sentence less what the second, its new machine translation, shows is gone.
    carried: Callable[[str, str], str] = _first
    # Returns a written sentence less what the writer added to it.
    as_typed: Callable[[str], str] = _first
    # Returns a merged file with its comments moved to where the format has room for them.
    mended: Callable[[str], str] = _first
    encoding: str = "utf-8"


def after(sign: str) -> Callable[[Sequence[str]], str]:
    return lambda lines: "".join(f"{sign} {line}\n" for line in lines)


def between_angles(lines: Sequence[str]) -> str:
    """A comment of HTML or Markdown."""
    return "".join(f"<!-- {line.replace('--', '- -')} -->\n" for line in lines)
