"""How much input is accepted. Each limit is far above real use, and docs/limits.md lists them."""

from pathlib import Path

from tarjam.core import files
from tarjam.core.errors import InputError
from tarjam.segment import Kind, Segment

TEXT_BYTES = files.TEXT_BYTES  # of a text file, or of all the TeX files of a document
TREE_BYTES = 1_000_000_000  # of a PDF or an archive, or of the files copied from a folder
TREE_FILES = 20_000
HEADER_BYTES = 1_000_000  # that the headers of a tar file may have above their usual size
PARAGRAPH_LENGTH = 200_000  # characters
SPAN_LENGTH = 20_000  # characters; no sentence ends inside a span, so it is searched whole
GROUP_DEPTH = 250  # open braces and environments; TeX itself stops at 255
READING_DEPTH = 60  # arguments, macros and files inside one another
EXPANSIONS = 10_000  # of macros that name or read files
EXPANDED_LENGTH = 2_000_000  # characters, of all those together


def check_text_size(path: Path | str, size: int) -> None:
    if size > TEXT_BYTES:
        limit = TEXT_BYTES // 1_000_000
        raise InputError(path, None, f"the text is over {limit} MB. Translate it in parts.")


def check_packed_size(path: Path, size: int) -> None:
    if size > TREE_BYTES:
        limit = TREE_BYTES // 1_000_000
        raise InputError(path, None, f"the file is over {limit:,} MB. Translate it in parts.")


def check_tree_size(path: Path, count: int, size: int) -> None:
    if count > TREE_FILES or size > TREE_BYTES:
        raise InputError(
            path,
            None,
            f"holds more than {TREE_FILES:,} files or {TREE_BYTES // 1_000_000:,} MB. "
            "Give the main .tex file, or only the files that the document needs.",
        )


def check_paragraph(segment: Segment, path: Path | str, line: int) -> None:
    """A placeholder counts as one character, since that is all that an engine sees of it."""
    length = depth = span_start = 0
    for piece in segment:
        length += len(piece) if isinstance(piece, str) else 1
        if length > PARAGRAPH_LENGTH:
            problem = f"this paragraph has over {PARAGRAPH_LENGTH:,} characters. Break it up."
            raise InputError(path, line, problem)
        if not depth:
            span_start = length
        elif length - span_start > SPAN_LENGTH:
            problem = (
                f"a sentence runs on for over {SPAN_LENGTH:,} characters, inside one pair of "
                "braces or tags. Close them sooner."
            )
            raise InputError(path, line, problem)
        if not isinstance(piece, str):
            depth += (piece.kind is Kind.OPEN) - (piece.kind is Kind.CLOSE)
