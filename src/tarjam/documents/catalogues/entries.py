"""Reading a PO file into entries that know their lines, so that the rest is never rewritten."""

import codecs
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tarjam.core import files
from tarjam.core.errors import InputError
from tarjam.documents.known import Key

_CHARSET = re.compile(rb"Content-Type: *text/plain; *charset=([\w.:-]+)", re.IGNORECASE)
# These ask the translator for a fact, not for a translation.
_NOT_TEXT = re.compile(r"translator[-_ ]credits|Your (?:names|emails)|default:\w+|calendar:\S+|")
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_STRING = r'"(?:[^"\\]|\\.)*+"'
_STATEMENT = re.compile(
    rf"(msgctxt|msgid_plural|msgid|msgstr(?:\s*\[\s*(\d{{1,2}})\s*\])?)?\s*((?:{_STRING}\s*)*)(?:#.*)?"
)
_ESCAPE = re.compile(r"((?:\\[0-7]{1,3}|\\x[\dA-Fa-f]{1,2})+)|\\(.)")
_CONTROLS = dict(zip('ntrabfv"\\', '\n\t\r\a\b\f\v"\\', strict=True))
_ESCAPED = str.maketrans({control: f"\\{letter}" for letter, control in _CONTROLS.items()})
_WIDTH = 77

Place = tuple[int, int]  # the first line, and the one after the last


@dataclass
class Entry:
    """Line numbers count from 0."""

    flags: list[str] = field(default_factory=list)
    strings: dict[str, str] = field(default_factory=dict)  # msgctxt, msgid and msgid_plural
    translations: list[str] = field(default_factory=list)
    places: list[Place] = field(default_factory=list)  # the lines of each translation
    comments: list[str] = field(default_factory=list)  # from programmers and translators
    flag_lines: list[int] = field(default_factory=list)
    draft_lines: list[int] = field(default_factory=list)  # the comments that a review ends
    first_line: int | None = None  # of all but the comments that come before flags
    line: int = 0  # of msgid
    is_obsolete: bool = False

    @property
    def source(self) -> str:
        return self.strings["msgid"]

    @property
    def plural(self) -> str | None:
        return self.strings.get("msgid_plural")

    @property
    def key(self) -> Key:
        return Key(self.strings.get("msgctxt", ""), self.source, self.plural)

    @property
    def is_header(self) -> bool:
        return not (self.source or "msgctxt" in self.strings or self.is_obsolete)

    @property
    def is_reviewed(self) -> bool:
        return all(self.translations) and "fuzzy" not in self.flags and not self.is_header


@dataclass
class Catalogue:
    lines: list[str]  # with their ends
    entries: list[Entry]

    @property
    def header(self) -> Entry | None:
        return next((entry for entry in self.entries if entry.is_header), None)

    @property
    def fields(self) -> dict[str, str]:
        return fields_of(header.translations[0] if (header := self.header) else "")


def fields_of(header: str) -> dict[str, str]:
    """Return a header's fields, by their names in lower case."""
    pairs = (line.partition(":") for line in header.split("\n"))
    return {name.strip().lower(): value.strip() for name, _, value in pairs}


def is_text(msgid: str) -> bool:
    return not _NOT_TEXT.fullmatch(msgid)


def read_catalogue(path: Path, code_pages: Sequence[str] = ()) -> Catalogue:
    content = files.read_bytes(path, files.TEXT_BYTES)
    encoding = files.encoding_of(content, code_pages, encoding_of(content, path))
    lines = _LINE.findall(files.decode(content, path, encoding))
    return Catalogue(lines, list(_entries(lines, path, encoding)))


def encoding_of(content: bytes, path: Path) -> str | None:
    """Return the encoding that a header declares."""
    match = _CHARSET.search(content)
    if not match or match[1].upper() == b"CHARSET" or content.startswith(codecs.BOM_UTF8):
        return None
    try:
        b"a".decode(name := match[1].decode())
    except (LookupError, UnicodeError):
        line = content.count(b"\n", 0, match.start()) + 1
        raise InputError(path, line, f"the charset {name} is not known. Use UTF-8.") from None
    return name


def _entries(lines: list[str], path: Path, encoding: str) -> Iterator[Entry]:
    entry, keyword = Entry(), ""
    parts: list[str] = []  # of the field that is being read
    for number, line in enumerate(lines):
        text = line.strip()
        is_obsolete = text.startswith("#~") and not text.startswith("#~|")
        text = text[2:].lstrip() if is_obsolete else text
        match = None if text.startswith("#") else _STATEMENT.fullmatch(text)
        if not text or (is_obsolete and not match):
            continue
        if not match and text[0] != "#":
            problem = "this is not a line of a PO file. Check its keyword and its quotation marks."
            raise InputError(path, number + 1, problem)
        if parts and (match[1] if match else entry.translations):
            _end(entry, keyword, parts)
        if entry.translations and (not match or match[1] in ("msgctxt", "msgid")):
            yield entry
            entry, keyword = Entry(), ""
        if entry.first_line is None and (match or text.startswith("#|")):
            entry.first_line = number
        if not match:
            _add_comment(entry, text, number)
            continue
        if match[1]:
            keyword = match[1]
            if not _begin(entry, keyword, match[2], number):
                if is_obsolete or entry.is_obsolete:
                    entry, keyword = Entry(), ""  # a remnant, which is only a comment
                    continue
                problem = f"{keyword} is out of place. An entry is msgid, then msgstr."
                raise InputError(path, number + 1, problem)
            entry.is_obsolete = is_obsolete
        elif not keyword:
            if is_obsolete:
                continue
            raise InputError(path, number + 1, "this string needs msgid or msgstr before it.")
        parts += (_unquoted(part, encoding) for part in re.findall(_STRING, match[3]))
        if keyword.startswith("msgstr"):
            entry.places[-1] = entry.places[-1][0], number + 1
    if parts:
        _end(entry, keyword, parts)
    if entry.translations:
        yield entry
    elif entry.strings and not entry.is_obsolete:
        raise InputError(path, entry.line + 1, 'this entry has no msgstr. Add msgstr "".')


def flags_in(line: str) -> list[str]:
    return re.findall(r"[^,\s](?:[^,]*[^,\s])?", line.strip()[2:])


def _add_comment(entry: Entry, text: str, line: int) -> None:
    if text.startswith(("#,", "#=")):
        entry.flags += flags_in(text)
        entry.flag_lines.append(line)
    elif text.startswith(("#|", "# tarjam")):
        entry.draft_lines.append(line)
    elif not text.startswith(("#:", "#~")) and (words := text.lstrip("#.").strip()):
        entry.comments.append(words)


def _begin(entry: Entry, keyword: str, form: str | None, line: int) -> bool:
    """Start a field, and say whether it may stand here."""
    if keyword.startswith("msgstr"):
        due = str(len(entry.translations)) if entry.plural is not None else None
        if "msgid" not in entry.strings or form != due or (form is None and entry.translations):
            return False
        entry.translations.append("")
        entry.places.append((line, line + 1))
        return True
    follows_msgid = "msgid" in entry.strings
    if (
        keyword in entry.strings
        or entry.translations
        or follows_msgid != (keyword == "msgid_plural")
    ):
        return False
    entry.strings[keyword] = ""
    entry.line = entry.line if follows_msgid else line
    return True


def _end(entry: Entry, keyword: str, parts: list[str]) -> None:
    if keyword.startswith("msgstr"):
        entry.translations[-1] = "".join(parts)
    else:
        entry.strings[keyword] = "".join(parts)
    parts.clear()


def _unquoted(string: str, encoding: str) -> str:
    def character(match: re.Match[str]) -> str:
        if not match[1]:
            return _CONTROLS.get(match[2], match[0])
        codes = (int(c[1:], 16) if c[0] == "x" else int(c, 8) for c in match[1].split("\\")[1:])
        return bytes(code & 255 for code in codes).decode(encoding, "replace")

    return _ESCAPE.sub(character, string[1:-1]) if "\\" in string else string[1:-1]


def quoted(keyword: str, value: str) -> list[str]:
    """Return the lines of a field, broken after newlines and spaces as gettext breaks them."""
    lines: list[str] = []
    for part in re.findall(r"[^\n]*\n|[^\n]+", value):
        lines.append("")
        for word in re.findall(r"[^ ]* +|[^ ]+", part.translate(_ESCAPED)):
            lines += [""] * (bool(lines[-1]) and len(lines[-1]) + len(word) > _WIDTH)
            lines[-1] += word
    if len(lines) < 2 and len(keyword) + len(whole := "".join(lines)) < _WIDTH:
        return [f'{keyword} "{whole}"']
    return [f'{keyword} ""', *(f'"{line}"' for line in lines)]
