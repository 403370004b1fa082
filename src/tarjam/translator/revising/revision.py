"""Bringing the files of a translation up to date, without losing what anyone wrote in them."""

import codecs
import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tarjam.core import files as file_io
from tarjam.core.errors import InputError
from tarjam.core.guard import Content, Guard, digest, holds, is_someones_work
from tarjam.core.scratch import sweep
from tarjam.documents.document import Note
from tarjam.documents.hook import encode
from tarjam.documents.syntax import Syntax
from tarjam.translator.revising.chunks import Chunk, lines_of, text_of
from tarjam.translator.revising.edits import Edit
from tarjam.translator.revising.merge import Merged, file_edits, merge
from tarjam.translator.revising.record import Record, record_path
from tarjam.translator.revising.released import Cached
from tarjam.translator.revising.tracing import with_plain_ends

_FEWEST_SHARED = 0.2  # of its sentences, for another file to count as a draft of the same document
_UNSOUND = "after the merge this file's brackets do not pair. Check where your edits have moved."


class Revision:
    """Files are named by their paths from the main file's folder, as in the record."""

    def __init__(
        self, source: Path, main: Path, record: Record | None, guard: Guard, cached: Cached
    ) -> None:
        self._cached = cached
        self._source, self._main, self._guard = source, main, guard
        self._last = _settled(record, main.parent) if record else Record()
        self.files: dict[Path, Content] = {}  # what is to be written
        self.merged = Merged()
        self.remarks: list[str] = []
        self._copied: list[Path] = []
        self._new = Record()
        self._forerunner: Revision | None = None

    def succeed(self, main: Path, record: Record) -> None:
        """Take the edits from a lone file that has become a folder, or the other way round."""
        other = Revision(self._source, main, record, self._guard, self._cached)
        if other._path(record.source).resolve() == self._source.resolve() and main.exists():
            self._forerunner = other

    def name(self, path: Path) -> str:
        return Path(os.path.relpath(path, self._main.parent)).as_posix()

    def _path(self, name: str) -> Path:
        return Path(os.path.normpath(self._main.parent / name))

    def plan(
        self,
        fresh: Mapping[Path, Content],
        chunks: Mapping[Path, list[Chunk]],
        syntax: Syntax | None,
        old_base: Callable[[], Mapping[Path, list[Chunk]]],
    ) -> None:
        """Decide on each file, and refuse now whatever must be refused."""
        for path, content in fresh.items():
            self._guard.check_place(path)
            self._guard.claim(path, self._source, content)
        self._new = Record(
            self.name(self._source),
            {self.name(path): digest(content) for path, content in fresh.items()},
            {self.name(path): own for path, own in chunks.items()},
        )
        self.files, self._copied, self.merged, self.remarks = dict(fresh), [], Merged(), []
        edited = [
            path
            for path, content in fresh.items()
            if is_someones_work(path, self._known(path), content)
            and not self._cached.is_unedited(path)
        ]
        merged: list[Path] = []
        if not self._guard.force:
            self._check_source()
            if syntax and self._last.chunks:
                merged = self._merge(self._edits(edited, syntax), syntax)
            elif syntax and (other := self._forerunner):
                self._merge(self._edits_in(other, syntax), syntax)
                self.remarks.append(
                    f"This takes the place of {other._main}, which is left as it was."
                )
            elif (
                syntax and edited and all(map(self._cached.knows, edited)) and (base := old_base())
            ):
                old = {
                    self.name(path): self._cached.edits(
                        self.name(path), own, _read(path, syntax), syntax
                    )
                    for path, own in base.items()
                    if path in edited
                }
                merged = self._merge(old, syntax)
                self._copied += [path for path in merged if path in edited]
                self.remarks.append("An earlier tarjam wrote this. Compare it once with its copy.")
        for path in edited:
            if path not in merged:
                self._keep_apart(path, fresh[path])

    def add(self, path: Path, content: bytes) -> None:
        """Add a file that is made from the others, and so is never kept for their sake."""
        self.files[path], self._new.digests[self.name(path)] = content, digest(content)
        if is_someones_work(path, self._known(path), content) and not self._cached.is_unedited(
            path
        ):
            self._copied.append(path)

    def check_added(self, path: Path) -> None:
        self._guard.check_place(path)
        if not (self._known(path) or self._cached.knows(path)):
            self._guard.check(path, ())

    def _known(self, path: Path) -> list[str]:
        return [known] if (known := self._last.digests.get(self.name(path))) else []

    def _check_source(self) -> None:
        other = self._path(self._last.source)
        if not self._last.source or not self._main.exists() or not other.exists():
            return
        shared = self._last.sentences.keys() & self._new.sentences.keys()
        is_draft = len(shared) > _FEWEST_SHARED * len(self._last.sentences)
        if not other.samefile(self._source) and not is_draft:
            cure = "Name another --output, or replace it with --force."
            raise InputError(self._main, None, f"this is the translation of {other}. {cure}")

    def _edits(self, edited: Sequence[Path], syntax: Syntax) -> dict[str, list[Edit]]:
        texts = {name: text_of(base) for name, base in self._last.chunks.items()}
        for name in texts:
            path = self._path(name)
            if path in edited or (
                self._is_stale(name) and is_someones_work(path, self._known(path))
            ):
                texts[name] = _read(path, syntax)
        if all(texts[name] == text_of(base) for name, base in self._last.chunks.items()):
            return {name: [] for name in texts}
        return {
            name: file_edits(name, base, texts[name], syntax)
            for name, base in self._last.chunks.items()
        }

    def _edits_in(self, other: "Revision", syntax: Syntax) -> dict[str, list[Edit]]:
        old, folder = {}, other._main.parent.resolve()
        for name, base in other._last.chunks.items():
            if (path := other._path(name)).is_file() and path.resolve().is_relative_to(folder):
                own = self._main.name if path == other._main else name
                old[own] = file_edits(own, base, _read(path, syntax), syntax)
        return old

    def _merge(self, old: Mapping[str, list[Edit]], syntax: Syntax) -> list[Path]:
        """Return the files whose edits are safe in the result."""
        if any(old.values()):
            self.merged = merge(old, self._new.chunks, syntax)
        for name, text in self.merged.texts.items():
            if text == (plain := text_of(self._new.chunks[name])):
                continue
            path, text = self._path(name), syntax.mended(text)
            self.files[path] = _written(text, path, syntax)
            if syntax.is_sound(plain) and not syntax.is_sound(text):
                self.merged.notes.append(Note(name, 1, _UNSOUND))
                self._copied += [path] * path.exists()
        return [self._path(name) for name in old if name in self._new.chunks]

    def _keep_apart(self, path: Path, content: Content) -> None:
        """Deal with an edited file that cannot be merged."""
        known = self._known(path)
        if not self._guard.force and known == [digest(content)]:
            self.files[path] = path
            self.remarks.append(f"{path} stays as you edited it, since its source is unchanged.")
            return
        if path == self._main and not (known or self._guard.force or self._cached.knows(path)):
            problem = f"already exists, without the {record_path(path).name} that a merge needs."
            cure = "Put that beside it, name another --output, or use --force, which keeps a copy."
            raise InputError(path, None, f"{problem} {cure}")
        if not known or path == self._main:
            self._guard.check(path, known or ["?"] * self._cached.knows(path), content)
        self._copied.append(path)

    def _is_stale(self, name: str) -> bool:
        path = self._path(name)
        is_ours = path.is_file() and path.resolve().is_relative_to(self.folder.resolve())
        return name not in self._new.digests and is_ours and not self._guard.is_input(path)

    @property
    def folder(self) -> Path:
        """The highest folder that gets a file. A stranger's record has no say above it."""
        return Path(os.path.commonpath([path.absolute().parent for path in self.files]))

    def write(self, remember: Callable[[Record], Record] | None, is_tree: bool) -> None:
        """Without `remember`, no record is kept."""
        guard, where = self._guard, record_path(self._main)
        made = self._main.with_suffix(".pdf")
        stale = [self._path(name) for name in self._last.digests if self._is_stale(name)]
        for path in stale:
            if path == made or not is_tree:  # beside a lone file, others may share them
                self._new.digests[self.name(path)] = self._known(path)[0]
            elif is_someones_work(path, self._known(path)):
                self._copied.append(path)
        for path in dict.fromkeys(self._copied):
            self.remarks.append(f"Your version of {path} is kept as {guard.keep_copy(path).name}.")
        record = remember(self._new) if remember else None
        like = self._main if self._main.exists() else self._source
        for folder in {path.parent for path in self.files}:
            sweep(folder)
        changed = [path for path, content in self.files.items() if not holds(path, content)]
        if record and changed:
            # So that after a kill, each file is known for the old one or the new.
            guard.put(where, replace(record, earlier=self._last).as_bytes(), like)
        for path in changed:
            content = self.files[path]
            origin = content if isinstance(content, Path) else self._source
            guard.put(path, content, None if path.exists() else origin)
        for path in stale:
            if self.name(path) not in self._new.digests:
                with suppress(OSError):
                    path.unlink()
                    path.parent.rmdir()
        if record:
            guard.put(where, record.as_bytes(), like)


def _settled(record: Record, folder: Path) -> Record:
    """After a run that was killed, take for each file the record that it fits."""
    if not (earlier := record.earlier):
        return record
    digests, chunks = earlier.digests | record.digests, earlier.chunks | record.chunks
    for name in earlier.digests.keys() & record.digests.keys():
        if not (path := folder / name).is_file():
            continue
        is_old = digest(path) == earlier.digests[name]
        if name in earlier.chunks and name in record.chunks:
            lines = set(lines_of(with_plain_ends(path.read_bytes().decode(errors="replace"))))
            old, new = (
                len(lines ^ set(lines_of(text_of(each.chunks[name])))) for each in (earlier, record)
            )
            if is_old := is_old or old <= new:
                chunks[name] = earlier.chunks[name]
        if is_old:
            digests[name] = earlier.digests[name]
    return replace(record, digests=digests, chunks=chunks, earlier=None)


def _read(path: Path, syntax: Syntax) -> str:
    content = file_io.read_bytes(path, file_io.TEXT_BYTES * 4)
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return with_plain_ends(content.decode("utf-16", "replace"))
    with suppress(UnicodeDecodeError):
        return with_plain_ends(content.decode())
    return with_plain_ends(file_io.decode(content, path, syntax.encoding))


def _written(text: str, path: Path, syntax: Syntax) -> bytes:
    """Keep the line ends and the byte-order mark that the user's editor chose."""
    old = path.read_bytes() if path.is_file() else b""
    if 2 * old.count(b"\r\n") > old.count(b"\n"):
        text = text.replace("\n", "\r\n")
    has_mark = old.startswith(codecs.BOM_UTF8) and syntax.encoding == "utf-8"
    return codecs.BOM_UTF8 * has_mark + encode(text, syntax.encoding, path.name)
