"""The folder that holds a document. Nothing outside it is ever opened."""

import codecs
import os
import posixpath
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from tarjam.core.errors import InputError
from tarjam.core.files import decode, encoding_of
from tarjam.documents import limits
from tarjam.tex.source import Source

# The names of inputenc that Python does not know, or knows as something else.
_ENCODINGS = {
    "utf8x": "utf-8",
    "ascii": "utf-8",
    "ansinew": "cp1252",
    "applemac": "mac-roman",
    "macce": "mac-latin2",
    "cp437de": "cp437",
}
_UNDECODED = re.compile("[\udc80-\udcff\0]")
_COMMENT = re.compile(rb"(?<!\\)%[^\r\n]*")
_UNTIL_COMMENT = re.compile(r"(?:[^%\\]|\\.)*+")
_CLASS = re.compile(
    rb"^[^%\n]*\\document(?:class|style)\s*+(?:\[[^\]]{0,5000}\]\s*)?\{([^}]{0,200})\}", re.M
)
_BODY = re.compile(rb"^[^%\n]*\\begin\s*\{document\}", re.M)
GENERATED, SET_UP = "% Translated by tarjam", "% Set-up for the translation"
OWN_BLOCKS = (
    re.compile(rf"{GENERATED}\r?\n.*?(?=^[^%\n]*\\documentclass)", re.S | re.M),
    re.compile(rf"{SET_UP}\r?\n.*?^\\makeatother\r?\n", re.S | re.M),
)


class OtherEncoding(Exception):
    """The document declares an encoding, so what has been read must be read again."""


class Tree:
    def __init__(self, root: Path, main: str) -> None:
        self.root, self.main = root.resolve(), main
        self.home = posixpath.dirname(main)  # TeX runs here
        self.encoding = "utf-8"  # as declared
        self.code_pages: Sequence[str] = ()  # what its languages may be saved in
        self.encodings: dict[str, str] = {}  # as found, by file
        self._is_declared = False
        self.sources: dict[str, Source] = {}
        self._listings: dict[str, dict[str, list[str]]] = {}
        self._size = 0

    def is_outside(self, name: str) -> bool:
        try:
            return not (self.root / name).resolve().is_relative_to(self.root)
        except (OSError, ValueError, RuntimeError):
            return True

    def listing(self, folder: str) -> dict[str, list[str]]:
        """Return the files of a folder, each under its name and under its name less a suffix.

        Names are folded, since Windows, macOS and TeX Live all find Intro.tex as intro.tex.
        """
        if folder not in self._listings:
            found: dict[str, list[str]] = {}
            if not self.is_outside(folder) and os.path.isdir(self.root / folder):  # noqa: PTH112
                for entry in sorted(os.scandir(self.root / folder), key=lambda entry: entry.name):
                    file = posixpath.normpath(posixpath.join(folder, entry.name))
                    if entry.is_file() and not (entry.is_symlink() and self.is_outside(file)):
                        for key in {entry.name, posixpath.splitext(entry.name)[0]}:
                            found.setdefault(folded(key), []).append(file)
            self._listings[folder] = found
        return self._listings[folder]

    def matching(self, name: str, folder: str) -> list[str]:
        """Return the files that `name` may mean in `folder`, whatever their suffix."""
        path = posixpath.normpath(posixpath.join(folder, name))
        if posixpath.isabs(path) or path.startswith("../"):
            return []
        parent, stem = posixpath.split(path)
        listing, stem = self.listing(parent), folded(stem)
        if "*" not in stem:
            return listing.get(stem, [])
        if name.strip("*.") in ("", "tex") or stem.count("*") > 3:
            return []
        return sorted({file for key in listing if fnmatchcase(key, stem) for file in listing[key]})

    def find(self, name: str, folders: Sequence[str], suffixes: Sequence[str]) -> list[str]:
        """Return the file that TeX would read, or all that a name with a * may stand for."""
        for folder in reversed(folders):
            for suffix in suffixes:
                pattern = posixpath.basename(name) + suffix
                files = [
                    file
                    for file in self.matching(name + suffix, folder)
                    if "*" in name or folded(posixpath.basename(file)) == folded(pattern)
                ]
                if files:
                    return [file for file in files if posixpath.basename(file) == pattern] or files
        return []

    def source(self, name: str) -> Source:
        if name not in self.sources:
            path = self.root / name
            self._size += path.stat().st_size
            limits.check_text_size(name, self._size)
            content = path.read_bytes()  # TeX unpacks no .gz file
            self.sources[name] = Source(name, self.decoded(name, content))
        return self.sources[name]

    def decoded(self, name: str, content: bytes) -> str:
        """TeX does not look at comments, so they may be in any encoding."""
        declared = None if self.encoding == "utf-8" else self.encoding
        encoding = encoding_of(content, (), declared)
        if encoding == "utf-8-sig" and not content.startswith(codecs.BOM_UTF8):
            code = _COMMENT.sub(b"", content).replace(b"\0", b"")  # it is known not to be UTF-16
            encoding = encoding_of(code, self.code_pages)
        self.encodings[name] = encoding
        if encoding.lower().startswith(("utf-16", "utf-32")):  # stray bytes cannot be carried along
            return decode(content, name, encoding)
        return content.decode(encoding, "surrogateescape")

    def is_utf8(self, name: str) -> bool:
        return self.encodings[name] == "utf-8-sig"

    def declare_encoding(self, name: str, source: Source, position: int) -> None:
        try:
            encoding = codecs.lookup(_ENCODINGS.get(name, name)).name
            b"a".decode(encoding)
        except (LookupError, UnicodeError):
            problem = (
                f"the encoding '{name}' is not known. Save the files as UTF-8 and declare utf8."
            )
            raise source.error(position, problem) from None
        if not self._is_declared:
            self._is_declared = True
            if encoding != self.encoding:
                self.encoding, self.sources, self._size = encoding, {}, 0
                raise OtherEncoding

    def check_encoding(self) -> None:
        """Refuse bytes that are not text, except in comments, where TeX does not look."""
        for name, source in self.sources.items():
            if source.is_package or not _UNDECODED.search(source.text):
                continue
            lines = source.text.split("\n")
            code = "\n".join(match[0] for line in lines if (match := _UNTIL_COMMENT.match(line)))
            encoding = self.encodings[name]
            decode(code.encode(encoding, "surrogateescape"), name, encoding)


def folded(name: str) -> str:
    """macOS also stores an accent apart from its letter."""
    return unicodedata.normalize("NFC", name).lower()


def as_utf8(text: str) -> bytes:
    """Bytes that were not text, in comments, become the characters of the same numbers."""
    return _UNDECODED.sub(lambda match: chr(ord(match[0]) & 0xFF), text).encode()


def all_files(root: Path) -> Iterator[str]:
    """Yield the files under `root`, less hidden ones, links out of it and translations."""
    count = size = 0
    for folder, folders, names in os.walk(root):
        here = Path(folder)
        folders[:] = sorted(n for n in folders if n[0] != "." and not _is_translation(here / n))
        for name in sorted(names):
            path = here / name
            if name[0] != "." and path.is_file() and path.resolve().is_relative_to(root.resolve()):
                count, size = count + 1, size + path.stat().st_size
                limits.check_tree_size(root, count, size)
                yield path.relative_to(root).as_posix()


def _is_translation(path: Path) -> bool:
    if path.is_dir():
        return any(map(_is_translation, filter(Path.is_file, path.glob("*.tex"))))
    with path.open("rb") as file:
        return GENERATED.encode() in file.read(200)


def find_documents(root: Path, files: Iterable[str], shown: Path) -> list[str]:
    """Return the files that are whole documents, the main one first."""
    classes, whole = dict[str, bytes](), list[str]()
    for name in files:
        if name.lower().endswith((".tex", ".ltx")) and not _is_translation(root / name):
            # One that is too large is refused if it turns out to be needed.
            with (root / name).open("rb") as file:
                # Without its NULs, a command in UTF-16 is one in ASCII.
                text = file.read(limits.TEXT_BYTES).replace(b"\r", b"\n").replace(b"\0", b"")
            if b"\\document" in text and (found := _CLASS.search(text)):
                classes[name] = found[1]
            if b"{document}" in text and _BODY.search(text):
                whole.append(name)
    whole = whole or list(classes)
    preferences: list[Callable[[str], object]] = [
        lambda name: classes.get(name) not in (b"subfiles", b"standalone"),
        lambda name: name in classes,
        lambda name: (root / name).with_suffix(".bbl").exists(),
        lambda name: (
            Path(name).stem.lower() in ("main", "ms", "paper", "thesis", root.name.lower())
        ),
        lambda name: "/" not in name,
    ]
    if not whole:
        raise InputError(shown, None, r"holds no .tex file with \begin{document}. Check the path.")
    main, *others = sorted(whole, key=lambda name: [not prefers(name) for prefers in preferences])
    # A picture that stands alone is used as the PDF that its author made from it.
    return [main, *(name for name in others if classes.get(name, b"standalone") != b"standalone")]
