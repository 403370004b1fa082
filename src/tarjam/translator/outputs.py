"""Where a translation's files go."""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tarjam.core.errors import InputError
from tarjam.core.guard import RECORD
from tarjam.documents.document import Rendering
from tarjam.documents.formats import ARCHIVES, FOLDER, FORMATS, extension, is_gzipped, stem

_OTHER_FORMATS = (
    *(".doc", ".odt", ".rtf", ".epub", ".pptx", ".xlsx", ".csv", ".tsv", ".tmx", ".json", ".xml"),
    *(".mo", ".dvi", ".ps", ".png"),
)
_ALIKE = (
    (".tex", ".ltx"),
    (".po", ".pot"),
    (".xlf", ".xliff"),
    (".html", ".htm"),
    (".md", ".markdown", ".qmd", ".rmd"),
)


def destination(
    path: Path, rendering: Rendering, target: str, output: Path | None
) -> tuple[Path, Path]:
    """Return the folder that takes the rendering's files, and the path of its main file."""
    folder, main = _destination(path, rendering, target, output)
    return folder.resolve() if ".." in folder.parts else folder, _plain(main)


def _plain(path: Path) -> Path:
    """Spell a path in one way. After a link, .. is not the folder that it seems."""
    return path.parent.resolve() / path.name if ".." in path.parent.parts else path


def _destination(
    path: Path, rendering: Rendering, target: str, output: Path | None
) -> tuple[Path, Path]:
    main = Path(rendering.main)
    names_a_file = (
        output
        and not output.is_dir()
        and (
            output.suffix.lower() == main.suffix.lower()
            or (bool(output.suffix) and not rendering.is_tree and output.suffix != f".{target}")
        )
    )
    if output and output.suffix.lower() != main.suffix.lower() and not output.is_dir():
        _check_suffix(output, main.suffix.lower())
    if output and names_a_file:
        if main.parent != Path():
            raise InputError(output, None, "this document has several folders. Name a folder.")
        return output.parent, output
    if not rendering.is_tree:
        folder = output or path.parent
        return folder, folder / f"{main.stem}.{target}{main.suffix}"
    whole = path.resolve() if path.name in ("", "..") else path
    folder = output or whole.with_name(f"{stem(whole)}.{target}")
    return folder, folder / main


def _check_suffix(output: Path, written: str) -> None:
    """Refuse a name that promises another format than the one that is written."""
    named = output.suffix.lower()
    kind = next((ends for ends in _ALIKE if written in ends), ())
    known = {*_OTHER_FORMATS, *(end for ends in FORMATS for end in ends)}
    if named in known and named not in kind:
        cure = f"End its name with {written}"
        cure += ", and add --pdf for a PDF" * ((named, written) == (".pdf", ".tex"))
        raise InputError(output, None, f"the translation is not a {named} file. {cure}.")


def placed(name: str, rendering: Rendering, folder: Path, main: Path) -> Path:
    return Path(os.path.normpath(main if name == rendering.main else folder / name))


def lay_out(rendering: Rendering, folder: Path, main: Path) -> dict[Path, bytes | Path]:
    """Give each file its path. Those that are already there, as originals, are left out."""
    files = {main: rendering.files[rendering.main]}
    for name, content in rendering.files.items():
        # TeX looks for a ready-made bibliography under the main file's name.
        if Path(name) == Path(rendering.main).with_suffix(".bbl"):
            files[main.with_suffix(".bbl")] = content
        files[placed(name, rendering, folder, main)] = content
    return {path: content for path, content in files.items() if content != path.resolve()}


def possible_mains(path: Path, target: str, output: Path | None) -> Iterator[Path]:
    """Yield where the main file of an earlier translation may be, before there is a rendering."""
    found = extension(path)
    with suppress(InputError):
        if found == FOLDER or found in ARCHIVES or is_gzipped(path):
            folder, main = destination(path, Rendering("main.tex", {}, True), target, output)
            records = (
                record for depth in ("", "*/") for record in folder.glob(f"{depth}?*{RECORD}")
            )
            yield from [main] if main == output else (record.with_suffix("") for record in records)
            return
        name = path.stem + {".pdf": ".tex", ".pot": ".po"}.get(found, path.suffix)
        for is_tree in (False, True):
            yield destination(path, Rendering(name, {}, is_tree), target, output)[1]


def with_edits(
    rendering: Rendering, files: Mapping[Path, bytes | Path], folder: Path, main: Path
) -> Rendering | None:
    """Return the rendering as it will lie on the disk, unless nobody has edited it."""
    own = {
        name: files.get(placed(name, rendering, folder, main), content)
        for name, content in rendering.files.items()
    }
    return replace(rendering, files=own) if own != rendering.files else None
