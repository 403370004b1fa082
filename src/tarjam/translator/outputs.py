"""Where a translation's files go, and writing them without losing anyone's work."""

import filecmp
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

from tarjam.core.errors import InputError
from tarjam.core.files import replacing
from tarjam.documents.document import Rendering
from tarjam.documents.formats import FOLDER, extension
from tarjam.translator.memory import Record, digest

Files = Mapping[Path, bytes | Path]


def destination(
    path: Path, rendering: Rendering, target: str, output: Path | None
) -> tuple[Path, Path]:
    """Return the folder that takes the rendering's files, and the path of its main file."""
    main = Path(rendering.main)
    names_a_file = (
        output
        and not output.is_dir()
        and (
            output.suffix.lower() == main.suffix.lower()
            or (bool(output.suffix) and not rendering.is_tree and output.suffix != f".{target}")
        )
    )
    if output and names_a_file:
        if main.parent != Path():
            raise InputError(output, None, "this document has several folders. Name a folder.")
        return output.parent, output
    if not rendering.is_tree:
        folder = output or path.parent
        return folder, folder / f"{main.stem}.{target}{main.suffix}"
    found = extension(path)
    whole = path.resolve() if path.name in ("", "..") else path
    stem = whole.name if found == FOLDER else whole.name[: -len(found)]
    folder = output or whole.with_name(f"{stem}.{target}")
    return folder, folder / main


def lay_out(rendering: Rendering, folder: Path, main: Path) -> dict[Path, bytes | Path]:
    """Give each file its path. Those that are already there, as originals, are left out."""
    files = {main: rendering.files[rendering.main]}
    for name, content in rendering.files.items():
        # TeX looks for a ready-made bibliography under the main file's name.
        if Path(name) == Path(rendering.main).with_suffix(".bbl"):
            files[main.with_suffix(".bbl")] = content
        if name != rendering.main and content != (folder / name).resolve():
            files[folder / name] = content
    return {path: content for path, content in files.items() if content != path.resolve()}


def _is_same(path: Path, content: bytes | Path) -> bool:
    if isinstance(content, Path):
        return filecmp.cmp(path, content, shallow=False)
    return path.read_bytes() == content


def check(files: Files, inputs: Sequence[Path], record: Record, force: bool) -> None:
    """Refuse to overwrite an input, or an output that is not as it was last written."""
    originals = {(s.st_dev, s.st_ino) for s in (path.stat() for path in inputs if path.exists())}
    written = record.load()
    for path, content in files.items():
        if path.is_dir() or any(parent.is_file() for parent in path.parents):
            raise InputError(path, None, "a file cannot be written here. Name another --output.")
        if not path.exists():
            continue
        status = path.stat()
        if (status.st_dev, status.st_ino) in originals:
            raise InputError(path, None, "this is one of the inputs. Name another --output.")
        if force or status.st_size == 0 or _is_same(path, content):
            continue
        if written.get(str(path.resolve())) != digest(path.read_bytes()):
            known = str(path.resolve()) in written
            cause = "has been edited since it was translated" if known else "already exists"
            raise InputError(
                path, None, f"{cause}. Name another --output, or replace it with --force."
            )


def write(files: Files, record: Record) -> None:
    written = record.load()
    try:
        for path, content in files.items():
            if not (path.exists() and _is_same(path, content)):
                with replacing(path) as scratch:
                    if isinstance(content, Path):
                        shutil.copyfile(content, scratch)
                    else:
                        scratch.write_bytes(content)
            written[str(path.resolve())] = digest(path.read_bytes())
    except OSError as error:
        problem = f"cannot be written ({error.strerror}). Name another --output."
        raise InputError(path, None, problem) from None
    finally:
        record.save(written)
