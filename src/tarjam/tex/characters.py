"""Turning TeX's spellings of characters into Unicode, and plain text back into TeX."""

import re
import unicodedata
from functools import cache
from pathlib import Path

from tarjam.tex.table import load_data
from tarjam.tex.tokens import COMMAND

_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "`": "‘", "!`": "¡", "?`": "¿", "~": " "}
_LIGATURE = re.compile(r"---?|``?|''|[!?]`|~")
_BASE = r"[A-Za-z]|\\[ij](?![A-Za-z])[ \t]*"
_ACCENTED = re.compile(rf"[ \t]*(?:\{{\s*({_BASE})\s*\}}|({_BASE}))")
_AFTER_WORD = re.compile(r"\{\}|[ \t]*")
# A letter in braces of its own, as BibTeX wants it.
BRACED_LETTER = re.compile(r"""\{\\(?:[`'^"~=.]|[uvHcdkrb] )?\\?(?:[A-Za-z]{1,2}|\{\\?\w\})\}""")
# In plain text, a tilde that starts a word means "about" or a home folder, and -- starts an option.
_SPELLING = re.compile(
    rf"{BRACED_LETTER.pattern}|\\(?:[A-Za-z]+|.)|(?<![\s(/])~(?![\s/])|(?<![\s(\[«»“])---?|---?(?!\S)"
    r"|``|''"
)
_MAY_BE_SPELT = re.compile(r"[\\~]|--|``|''")
_ESCAPES = {
    **{special: "\\" + special for special in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "`": r"\textasciigrave{}",
    "\u00a0": "~",
    "\u202f": r"\,",
    "\u2009": r"\,",
    **dict.fromkeys(map(chr, [*range(32), 127, 0x85, 0x2028, 0x2029]), " "),
}
_ESCAPE_TABLE = str.maketrans(_ESCAPES)
# pdfLaTeX knows these letters only as accent commands.
_RARE_LETTER = re.compile("[A-Za-z][\u0300-\u036f]|[\u0180-\u024f\u1e00-\u1eff]")


@cache
def spellings() -> dict[str, dict[str, str]]:
    return load_data(Path(__file__).with_name("characters.yaml"))


def undo_ligatures(text: str) -> str:
    return _LIGATURE.sub(lambda match: _LIGATURES[match[0]], text)


def read_character(name: str, text: str, position: int, stop: int) -> tuple[str, int] | None:
    """Return what the command `name`, which ends at `position`, spells and where that ends."""
    known, key = spellings(), name[1:]
    if key in known["accents"]:
        if not (match := _ACCENTED.match(text, position, stop)):
            return None
        letter = (match[1] or match[2]).strip()[-1]
        return unicodedata.normalize("NFC", letter + known["accents"][key]), match.end()
    if key in known["letters"] and (match := _AFTER_WORD.match(text, position, stop)):
        return known["letters"][key], match.end()
    if key in known["signs"]:
        empty_group = key.isalpha() and text.startswith("{}", position, stop)
        return known["signs"][key], position + 2 * empty_group
    return (" ", position) if key.isspace() else None


def spelt_out(text: str) -> str:
    r"""Return a line of plain text with TeX's accents, ties and ligatures as a document has them.

    Escapes such as \% stay, since nothing would escape them again.
    """
    if not _MAY_BE_SPELT.search(text):
        return text
    parts: list[str] = []
    position = 0
    while match := _SPELLING.search(text, position):
        written, end = match[0], match.end()
        if written[0] == "{":
            command = COMMAND.match(text, match.start() + 1)
            found = command and read_character(command[0], text, command.end(), end - 1)
            written = found[0] if found and found[1] == end - 1 else written
        elif written == "''":
            # Unless it closes a quotation, it may be a second derivative.
            is_quote = "``" in text[: match.start()][-500:] or (
                not match.start() and end < len(text)
            )
            written = "”" if is_quote else written
        elif written[0] != "\\":
            written = undo_ligatures(written)
        elif written[1] not in "#$%&_{}" and not _in_path(text, match.start()):
            written, end = read_character(written, text, end, len(text)) or (written, end)
        parts += text[position : match.start()], written
        position = end
    return "".join([*parts, text[position:]])


def _in_path(text: str, at: int) -> bool:
    return ":\\" in text[max(at - 200, 0) : at + 1].rpartition(" ")[2]


def escape(text: str) -> str:
    """Return TeX that prints `text`."""
    return _RARE_LETTER.sub(_as_accent, text.translate(_ESCAPE_TABLE))


def _as_accent(match: re.Match[str]) -> str:
    letter, *accents = list(unicodedata.normalize("NFD", match[0]))
    for command, accent in spellings()["accents"].items():
        if accents == [accent]:
            return f"\\{command}{{{letter}}}"
    return match[0]
