"""Sentence pairs from gettext and XLIFF catalogues, one at a time or a folder of them."""

import re
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from tarjam.core import files
from tarjam.core.errors import InputError
from tarjam.documents.catalogues import locales
from tarjam.documents.catalogues.entries import encoding_of, fields_of, is_text, read_catalogue
from tarjam.documents.catalogues.po import reviewed_pairs
from tarjam.documents.known import Entries, Key
from tarjam.languages.table import Language

EXTENSIONS = (".po", ".mo", ".gmo")
_LOCALE = re.compile(r"[a-z]{2}(?:[-_@]\w+)?")


@dataclass
class _Translations:
    fields: dict[str, str]
    pairs: list[tuple[str, str]]
    entries: Entries

    def other_language(self, target: Language) -> str | None:
        return locales.other_language(self.fields, (text for _, text in self.pairs), target.code)


def read_gettext(path: Path, source: Language, target: Language) -> list[tuple[str, str]]:
    found = _read(path)
    if other := found.other_language(target):
        raise InputError(path, None, f"this catalogue is {other}, not in {target.code}.")
    return found.pairs


def read_xliff(path: Path, source: Language, target: Language) -> list[tuple[str, str]]:
    from tarjam.documents.catalogues import xliff  # lxml is slow to import

    return xliff.reviewed_pairs(path, source.code, target.code)


def gettext_entries(path: Path, target: Language) -> Entries:
    """Return the reviewed entries of a catalogue, or of a folder of them, as they were written."""
    found = _in_folder(path, target) if path.is_dir() else [_read(path)]
    return {key: forms for own in found for key, forms in own.entries.items()}


def _in_folder(folder: Path, target: Language) -> Iterator[_Translations]:
    """Read the target language's catalogues, wherever they lie among those of other languages."""
    for path in sorted(folder.rglob("*")):
        if path.suffix.lower() not in EXTENSIONS or not path.is_file():
            continue
        # The path is believed before the header, and spares opening thousands of files.
        locales_named = _locales_in(path)
        is_ours = any(map(target.is_called, locales_named))
        if locales_named and not is_ours:
            continue
        found = _read(path)
        if is_ours or not found.other_language(target):
            yield found


def read_folder(folder: Path, source: Language, target: Language) -> list[tuple[str, str]]:
    pairs = [pair for found in _in_folder(folder, target) for pair in found.pairs]
    if not pairs:
        problem = f"this folder holds no translated .po or .mo file in {target.code}."
        raise InputError(folder, None, f"{problem} Check the path, or name the files of pairs.")
    return pairs


def _locales_in(path: Path) -> list[str]:
    """Return the locale of ta/LC_MESSAGES/x.mo, ta/x.po, ta.po or x.ta.po."""
    if path.parent.name == "LC_MESSAGES":
        return [path.parent.parent.name.partition(".")[0]]
    names = path.parent.name, path.stem.rpartition(".")[2]
    return [name for name in names if _LOCALE.fullmatch(name) and locales.plurals_of(name)]


def _read(path: Path) -> _Translations:
    if path.name.lower().removesuffix(".gz").endswith("mo"):
        return _read_compiled(path)
    catalogue = read_catalogue(path)
    fields = catalogue.fields
    plurals = locales.plurals_in(fields.get("plural-forms", ""))
    current = [entry for entry in catalogue.entries if entry.is_reviewed and not entry.is_obsolete]
    pairs = [pair for entry in current for pair in reviewed_pairs(entry, plurals)]
    return _Translations(fields, pairs, {entry.key: entry.translations for entry in current})


def _read_compiled(path: Path) -> _Translations:
    try:
        messages = dict(_messages(files.read_bytes(path, files.TEXT_BYTES)))
    except (struct.error, KeyError):
        raise InputError(path, None, "this is not a whole .mo file. Compile it again.") from None
    header = messages.pop(b"", b"")
    texts = b"\n".join([*messages, *messages.values()]).replace(b"\0", b"\n")
    encoding = files.encoding_of(texts, declared=encoding_of(header, path))
    fields = fields_of(header.decode("latin-1"))
    plurals = locales.plurals_in(fields.get("plural-forms", ""))
    pairs, entries = [], {}
    for message, translation in messages.items():
        sources, forms = (
            [files.decode(part, path, encoding) for part in text.split(b"\0")]
            for text in (message.rpartition(b"\4")[2], translation)
        )
        context = files.decode(message.rpartition(b"\4")[0], path, encoding)
        entries[Key(context, *sources[:2])] = forms
        if is_text(sources[0]):
            pairs += locales.paired_forms(sources, forms, plurals)
    return _Translations(fields, pairs, entries)


def _messages(content: bytes) -> Iterator[tuple[bytes, bytes]]:
    """Follow the two tables of lengths and offsets that gettext's manual describes."""
    order = {b"\xde\x12\x04\x95": "<", b"\x95\x04\x12\xde": ">"}[content[:4]]
    count, sources, translations = struct.unpack_from(f"{order}3I", content, 8)
    unread = len(content)

    def string(table: int, number: int) -> bytes:
        nonlocal unread
        length, start = struct.unpack_from(f"{order}2I", content, table + 8 * number)
        if (unread := unread - length) < 0 or start + length > len(content):
            raise struct.error
        return content[start : start + length]

    return ((string(sources, n), string(translations, n)) for n in range(count))
