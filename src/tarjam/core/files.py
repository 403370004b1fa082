"""Reading users' files, and writing ours so that none is ever seen half-written."""

import codecs
import json
import os
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO, Any

from isal import igzip, isal_zlib

from tarjam.core.errors import InputError
from tarjam.core.parallel import batches
from tarjam.core.scratch import PARTIAL, beside, sweep

INPUT = "standard input"
DAMAGED = "this file of the model is missing or cut short. Copy the model again, or train it again."
TEXT_BYTES = 50_000_000  # of a text that is read whole
LONGEST_LINE = 1 << 26  # bytes, in a file that is read a block at a time

_BLOCK_BYTES, _BLOCK_LINES = 1 << 22, 1 << 14
_WIDE = ("utf-16", "utf-16-le", "utf-16-be", "utf-32")
_TELLING_BYTES, _SAMPLE_BYTES = 200, 1 << 16


@contextmanager
def opened(path: Path) -> Iterator[IO[bytes]]:
    """Open a file to read, unpacking it if its name ends in .gz."""
    try:
        with igzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as stream:
            yield stream
    except FileNotFoundError:
        raise InputError(path, None, "there is no such file. Check the path.") from None
    except (igzip.BadGzipFile, EOFError, isal_zlib.error):
        raise InputError(path, None, "this is not a whole gzip file. Pack it again.") from None
    except OSError as error:
        raise InputError(path, None, f"cannot be read ({error.strerror}).") from None


def read_bytes(path: Path, most: int | None = None) -> bytes:
    """Return a file's content, which once unpacked may have `most` bytes."""
    with opened(path) as stream:
        return stream.read() if most is None else _at_most(most, stream, path)


def _at_most(most: int, stream: IO[bytes], name: str | Path) -> bytes:
    if len(content := stream.read(most + 1)) > most:
        raise InputError(
            name, None, f"this is over {most // 1_000_000:,} MB. Check it, or split it."
        )
    return content


def read_blocks(path: Path) -> Iterator[bytes]:
    with opened(path) as stream:
        yield from blocks_of(stream, path)


def blocks_of(stream: IO[bytes], name: str | Path) -> Iterator[bytes]:
    """Yield whole lines, a few megabytes at a time. UTF-16 becomes UTF-8."""
    first = stream.read(_BLOCK_BYTES)
    blocks: Iterable[bytes] = chain([first], iter(partial(stream.read, _BLOCK_BYTES), b""))
    if _is_wide(first):
        blocks = map(str.encode, codecs.iterdecode(blocks, encoding := encoding_of(first)))
    lines, rest = 0, b""
    try:
        for block in blocks:
            if end := rest.rfind(b"\n", -_BLOCK_BYTES * 2) + 1:
                lines += rest.count(b"\n")
                yield rest[:end]
            if len(rest := rest[end:] + block) >= LONGEST_LINE + _BLOCK_BYTES:
                problem = f"this line is over {LONGEST_LINE >> 20} MB. End lines with LF or CR LF."
                raise InputError(name, lines + 1, problem)
    except UnicodeError:
        raise _not_text(name, lines + 1, encoding) from None
    if rest:
        yield rest


def _is_wide(content: bytes) -> bool:
    return content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or b"\0" in content[:64]


def encoding_of(content: bytes, code_pages: Sequence[str] = (), declared: str | None = None) -> str:
    """Choose among Unicode and the `code_pages` of the text's languages.

    Editors save as UTF-8 and leave a declaration as it was, so that counts only for other bytes.
    """
    if _is_wide(content):
        code_pages, sample = _WIDE, content[:_SAMPLE_BYTES]
    else:
        with suppress(UnicodeDecodeError):
            is_ascii = content.decode().isascii()
            return declared if declared and is_ascii else "utf-8-sig"
        if declared:
            # What is called Latin-1 often has the quotation marks of Windows.
            return "cp1252" if codecs.lookup(declared).name == "iso8859-1" else declared
        if not code_pages or _is_damaged_utf8(content):
            return "utf-8-sig"
        lines = (line for line in content.splitlines(keepends=True) if not line.isascii())
        sample = b"".join(lines)[:_SAMPLE_BYTES]
        if len(sample) < _TELLING_BYTES:  # too few to tell a rarer code page from that of Windows
            code_pages = [page for page in code_pages if page.startswith("cp")]
    import chardet

    found = chardet.detect(sample, include_encodings=code_pages, no_match_encoding=None)
    return found["encoding"] or "utf-8-sig"


def _is_damaged_utf8(content: bytes) -> bool:
    """A code page would read it without complaint, and garble all that is sound."""
    sound = content.decode(errors="ignore")
    letters = len(sound) - len(sound.encode("ascii", "ignore"))
    return 4 * letters > len(content) - len(sound.encode())


def decode(
    content: bytes, name: str | Path, encoding: str = "utf-8-sig", first_line: int = 1
) -> str:
    """Return `content` as text with its line ends as they are. The rest is for the error."""
    try:
        text = content.decode(encoding)
        # UTF-16 without a byte-order mark is valid UTF-8, full of NULs.
        if "\0" not in text:
            return text
    except UnicodeError as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + first_line
        raise _not_text(name, line, encoding) from None
    problem = "this is not UTF-8 text, as it has a NUL character. Remove it, or save as UTF-8."
    raise InputError(name, text.count("\n", 0, text.index("\0")) + first_line, problem)


def _not_text(name: str | Path, line: int, encoding: str) -> InputError:
    label = encoding.upper().removesuffix("-SIG")
    return InputError(name, line, f"this is not {label} text. Save the file as UTF-8.")


def as_text(content: bytes, name: str | Path, code_pages: Sequence[str] = ()) -> str:
    return decode(content, name, encoding_of(content, code_pages))


def read_text(path: Path, code_pages: Sequence[str] = ()) -> str:
    return as_text(read_bytes(path), path, code_pages)


def split_lines(text: str) -> list[str]:
    """Split at line ends only: str.splitlines also splits at form feeds and U+2028."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return lines[:-1] if lines[-1] == "" else lines


def read_lines(path: Path, code_pages: Sequence[str] = ()) -> list[str]:
    return list(stream_lines(path, code_pages))


def stream_lines(path: Path, code_pages: Sequence[str] = ()) -> Iterator[str]:
    return _lines_of(read_blocks(path), path, code_pages)


def stream_input() -> Iterator[str]:
    return _lines_of(blocks_of(sys.stdin.buffer, INPUT), INPUT)


def _lines_of(
    blocks: Iterable[bytes], name: str | Path, code_pages: Sequence[str] = ()
) -> Iterator[str]:
    count, encoding = 0, None
    for block in blocks:
        if not (encoding or block.isascii()):
            encoding = encoding_of(block, code_pages)
        lines = split_lines(decode(block, name, encoding or "utf-8", count + 1))
        count += len(lines)
        yield from lines


def read_input(code_pages: Sequence[str] = ()) -> str:
    return as_text(_at_most(TEXT_BYTES, sys.stdin.buffer, INPUT), INPUT, code_pages)


def write_output(chunks: Iterable[bytes | memoryview]) -> None:
    """Write bytes to standard output, so that the locale cannot change the encoding."""
    sys.stdout.buffer.writelines(chunks)


def flush(path: Path) -> None:
    """Wait until a file is on the disk. Those in a scratch folder wait for their folder."""
    if path.is_file() and not any(part.startswith(PARTIAL) for part in path.parent.parts):
        with path.open("rb+") as written:
            os.fsync(written.fileno())


@contextmanager
def creating(folder: Path) -> Iterator[Path]:
    """Yield a scratch folder that becomes `folder`, unless another process got there first."""
    sweep(folder.parent)
    scratch = beside(folder)
    scratch.mkdir(parents=True)
    try:
        yield scratch
        if not folder.exists():
            scratch.rename(folder)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` once the block has succeeded."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = beside(path)
    try:
        yield scratch
        flush(scratch)
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def writing(path: Path) -> Iterator[IO[bytes]]:
    """Write a file whole or not at all."""
    with replacing(path) as scratch, scratch.open("wb") as stream:
        yield stream


def write_chunks(path: Path, chunks: Iterable[bytes | memoryview]) -> None:
    """The file is packed if its name ends in .gz."""
    with writing(path) as raw:
        if path.suffix == ".gz":
            # No name or date in the header, so that equal content gives equal files.
            with igzip.IGzipFile("", "wb", compresslevel=1, fileobj=raw, mtime=0) as packed:
                packed.writelines(chunks)
        else:
            raw.writelines(chunks)


def write_text(path: Path, text: str) -> None:
    write_chunks(path, [text.encode()])


def write_lines(path: Path, lines: Iterable[str]) -> None:
    write_chunks(path, encoded(lines))


def as_cell(text: str) -> str:
    """A spreadsheet would run a cell that begins like a formula."""
    return f"'{text}" if text.startswith(("=", "+", "-", "@", "\t", "\r")) else text


def encoded(lines: Iterable[str]) -> Iterator[bytes]:
    """Yield lines with their ends, a block at a time."""
    return ("\n".join([*block, ""]).encode() for block in batches(lines, _BLOCK_LINES))


def write_stamped(path: Path, version: int, content: dict[str, Any]) -> None:
    write_text(path, json.dumps({"format": version, **content}, ensure_ascii=False, indent=1))


def read_stamped(path: Path, version: int) -> dict[str, Any]:
    """Read what `write_stamped` wrote, refusing a format newer than `version`."""
    try:
        content = json.loads(path.read_bytes())
        stamp = int(content.pop("format"))
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        raise InputError(path, None, DAMAGED) from None
    if stamp > version:
        problem = f"this is format {stamp}, and this tarjam reads up to {version}. Upgrade tarjam."
        raise InputError(path, None, problem)
    return content
