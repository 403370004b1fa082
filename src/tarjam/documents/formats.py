"""Choosing a document's format by its extension."""

from importlib import import_module
from pathlib import Path

from tarjam.core.errors import InputError
from tarjam.documents import limits
from tarjam.documents.document import Document, ReadOptions

FOLDER = "/"
ARCHIVES = (".zip", ".tar.gz", ".tgz", ".tar", ".tex.gz", ".gz")
_PACKED = (".pdf", ".docx", *ARCHIVES)
_TEX = (".tex", ".ltx", ".tar")

# Extensions -> the module whose `read(path, options)` returns the Document.
FORMATS = {
    (".txt",): "tarjam.documents.text",
    (".po", ".pot"): "tarjam.documents.catalogues.po",
    (".xlf", ".xliff"): "tarjam.documents.catalogues.xliff",
    (".pdf",): "tarjam.documents.pdf.document",
    (".docx",): "tarjam.documents.word.document",
    (
        ".md",
        ".markdown",
        ".qmd",
        ".rmd",
        ".ipynb",
        ".html",
        ".htm",
    ): "tarjam.documents.markup.document",
    (".tex", ".ltx"): "tarjam.documents.latex.document",
    (*ARCHIVES, FOLDER): "tarjam.documents.latex.folders",
}


def extension(path: Path) -> str:
    """Return the known extension that `path` has."""
    known = [extension for extensions in FORMATS for extension in extensions]
    name = FOLDER if path.is_dir() else path.name.lower()
    if name.endswith(tuple(f"{end}.gz" for end in known if end not in _TEX)):
        raise InputError(path, None, "only LaTeX is read packed. Unpack it first.")
    if found := next(filter(name.endswith, known), None):
        return found
    if is_gzipped(path):  # arXiv serves 2401.01234 with no extension
        return ".gz"
    listed = ", ".join(extension for extension in known if extension != FOLDER)
    raise InputError(
        path, None, f"this kind of file is not known. Give a folder or one of {listed}."
    )


def stem(path: Path) -> str:
    """Return the name less its known extension."""
    found = extension(path)
    return path.name[: -len(found)] if path.name.lower().endswith(found) else path.name


def is_gzipped(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(2) == b"\x1f\x8b"


def check_file(path: Path) -> None:
    """Refuse what can be refused without opening it."""
    if not path.exists():
        raise InputError(path, None, "there is no such file. Check the path.")
    found = extension(path)
    if found == FOLDER:
        return
    if not path.is_file():
        raise InputError(path, None, "this is a pipe or a device. Save its content as a file.")
    check_size = limits.check_packed_size if found in _PACKED else limits.check_text_size
    check_size(path, path.stat().st_size)


def read_document(path: Path, options: ReadOptions) -> Document:
    check_file(path)
    found = extension(path)
    if found in _TEX and is_gzipped(path):  # arXiv's file, which the user has named
        found = ".gz"
    module = next(module for extensions, module in FORMATS.items() if found in extensions)
    document: Document = import_module(module).read(path, options)
    for segment, file, line in document.passages:
        limits.check_paragraph(segment, file, line)
    return document
