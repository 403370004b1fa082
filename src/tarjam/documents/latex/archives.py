"""Unpacking a .zip or .tar.gz, trusting none of its names or sizes."""

import errno
import gzip
import io
import shutil
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import IO, NamedTuple, cast

from tarjam.core.errors import InputError
from tarjam.documents import limits

_BROKEN = (
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error),
    *(EOFError, OSError, RuntimeError, ValueError),
)
_USUAL_HEADER = 8192  # bytes, with a long name and extended attributes


class _Member(NamedTuple):
    name: str
    size: int
    content: IO[bytes] | None  # only a plain file has any


def unpack(archive: Path, folder: Path) -> None:
    """Write the archive's plain files under `folder`. Links and devices are left out."""
    total = 0
    try:
        for count, (name, size, content) in enumerate(_members(archive), 1):
            total += abs(size)
            limits.check_tree_size(archive, count, total)
            member = PurePosixPath(name.replace("\\", "/"))
            if ".." in member.parts or member.is_absolute() or PureWindowsPath(name).drive:
                problem = f"the name '{name}' points outside the archive. Pack it again."
                raise InputError(archive, None, problem)
            if content and "__MACOSX" not in member.parts and not member.name.startswith("._"):
                (folder / member).parent.mkdir(parents=True, exist_ok=True)
                with (folder / member).open("wb") as file:
                    shutil.copyfileobj(content, file)
    except _BROKEN as error:
        if isinstance(error, OSError) and error.errno == errno.ENOSPC:
            raise
        raise InputError(archive, None, f"cannot be unpacked ({error}). Pack it again.") from None


def _members(archive: Path) -> Iterator[_Member]:
    """Go by the content, since browsers unzip a .tar.gz and keep its name."""
    with archive.open("rb") as raw:
        magic = raw.peek(2)[:2]
        if magic == b"PK" or archive.suffix.lower() == ".zip":
            yield from _zip_members(archive, raw)
            return
        stream = gzip.GzipFile(fileobj=raw) if magic == b"\x1f\x8b" else raw
        if stream is raw or _is_tar(stream):
            yield from _tar_members(stream)
        else:
            # arXiv serves a paper of one file gzipped, without tar.
            text = stream.read(limits.TEXT_BYTES + 1)
            limits.check_text_size(archive, len(text))
            if b"\\" not in text or text.startswith((b"%PDF", b"%!PS")):
                raise InputError(
                    archive, None, "only LaTeX is read packed. Unpack this file first."
                )
            yield _Member("main.tex", len(text), io.BytesIO(text))


def _is_tar(stream: io.BufferedIOBase) -> bool:
    header = stream.read(tarfile.BLOCKSIZE)
    stream.seek(0)
    try:
        tarfile.TarInfo.frombuf(header, "utf-8", "replace")
    except tarfile.HeaderError:
        return False
    return True


def _zip_members(archive: Path, raw: IO[bytes]) -> Iterator[_Member]:
    with zipfile.ZipFile(raw) as zipped:
        entries = zipped.infolist()
        limits.check_tree_size(archive, len(entries), sum(entry.file_size for entry in entries))
        for entry in entries:
            name, is_link = entry.filename, entry.external_attr >> 28 == 0xA
            if entry.flag_bits & 1:
                raise InputError(archive, None, "this archive needs a password. Unpack it first.")
            # zipfile unpacks the other methods with no bound on memory.
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                problem = (
                    "this archive is not packed by the usual method, deflate. Unpack it first."
                )
                raise InputError(archive, None, problem)
            with suppress(UnicodeError):  # macOS writes names in UTF-8 and does not say so
                name = name.encode("cp437").decode()
            with zipped.open(entry) as content:
                yield _Member(name, entry.file_size, None if entry.is_dir() or is_link else content)


def _tar_members(stream: io.BufferedIOBase) -> Iterator[_Member]:
    ration = _Ration(stream)
    with tarfile.open(fileobj=cast(IO[bytes], ration), mode="r|") as tarred:
        while member := tarred.next():
            ration.left += min(member.size, tarred.offset - member.offset_data) + _USUAL_HEADER
            content = tarred.extractfile(member) if member.isfile() else None
            yield _Member(member.name, member.size, content)


class _Ration:
    """tarfile would read a header of any stated length into memory."""

    def __init__(self, stream: io.BufferedIOBase) -> None:
        self._stream, self.left = stream, limits.HEADER_BYTES

    def read(self, size: int) -> bytes:
        self.left -= size
        if self.left < 0:
            raise OSError(f"a header is over {limits.HEADER_BYTES // 1_000_000} MB")
        return self._stream.read(size)
