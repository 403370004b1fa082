"""A system's finished models.

Each is a folder that never changes. `current.json` beside them names the one in use, so one rename
publishes a model, and until then the last good one stays in place.
"""

import os
import shutil
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, cast

from tarjam.core import files
from tarjam.core.errors import InputError, TarjamError
from tarjam.core.project import System, matching
from tarjam.smt.decode.ini import read_ini
from tarjam.store.inventory import digest, is_whole, read_record, write_record
from tarjam.store.manifest import Fingerprint, Manifest, MosesSettings

if TYPE_CHECKING:
    from tarjam.config import Config

INI, _CURRENT = "moses.ini", "current.json"
MANIFEST, FORMS, GLOSSARY = "model.json", "forms.json", "glossary"
MEMORY, WORD_LM = "memory.tsv", "words.arpa"
CONTEXT = "source-context"
FORMAT = 2


@dataclass(frozen=True)
class Model:
    folder: Path
    manifest: Manifest

    @classmethod
    def trained_by(cls, config: "Config", engine: str, folder: Path) -> "Model":
        corpora = {"train", "dev", "test", "monolingual", "glossary", "code_switch"}
        settings = config.model_dump(
            mode="json", exclude={*corpora, "chat"}
        )  # a model names no address
        return cls(folder, cast(Manifest, {**settings, "engine": engine}))

    @classmethod
    def current(cls, system: System) -> "Model":
        """Return the model in use, or name the file of it that is missing or damaged."""
        if not (names := _names(system)):
            raise InputError(system.models / _CURRENT, None, files.DAMAGED)
        manifest = cast(Manifest, read_record(system.models / names[0] / MANIFEST, FORMAT))
        # A model may be a stranger's, so it has no say in which program is run.
        manifest["moses"] = {}
        if manifest["backends"]["decode"] != "tarjam" and system.config and system.config.exists():
            install = _config(system.config).moses.model_dump(mode="json")
            manifest["moses"] = cast(MosesSettings, install)
        return cls(system.models / names[0], manifest)


def write_pairs(stem: Path, pairs: Iterable[tuple[str, str]]) -> None:
    with (
        files.writing(stem.with_suffix(".source")) as sources,
        files.writing(stem.with_suffix(".target")) as targets,
    ):
        for source, target in pairs:
            sources.write(f"{source}\n".encode())
            targets.write(f"{target}\n".encode())


def stored_pairs(stem: Path) -> list[tuple[str, str]]:
    return list(stream_stored_pairs(stem))


def stream_stored_pairs(stem: Path) -> Iterator[tuple[str, str]]:
    sources, targets = (files.stream_lines(stem.with_suffix(s)) for s in (".source", ".target"))
    return zip(sources, targets, strict=True)


def pairs_at(stem: Path, rows: Sequence[int]) -> list[tuple[str, str]]:
    wanted = set(rows)
    found = {row: pair for row, pair in enumerate(stream_stored_pairs(stem)) if row in wanted}
    return [found[row] for row in rows]


def link_into(folder: Path, paths: Iterable[Path]) -> None:
    """Put files and folders into `folder`, sharing their storage where the disk allows."""

    def link(source: str | Path, target: str | Path) -> None:
        try:
            os.link(source, target)
        except OSError:
            shutil.copy2(source, target)

    for path in paths:
        if path.is_dir():
            shutil.copytree(path, folder / path.name, copy_function=link)
        else:
            link(path, folder / path.name)


def publish(system: System, built: Model) -> None:
    """Make a stage's model the current one, and keep the one that it replaces."""
    name = f"model-{built.folder.name.rpartition('-')[2]}"
    folder = system.models / name
    if not is_whole(folder / MANIFEST, FORMAT):
        shutil.rmtree(folder, ignore_errors=True)
        with files.creating(folder) as scratch:
            link_into(scratch, built.folder.iterdir())
    for path in folder.rglob("*"):
        files.flush(path)
    write_record(folder / MANIFEST, FORMAT, built.manifest)
    try:
        earlier = _names(system)
    except InputError as error:
        if error.problem != files.DAMAGED:
            raise
        earlier = []
    _point_at(system, list(dict.fromkeys([name, *earlier]))[:2])
    for old in system.models.glob("model-*"):
        if old.name not in _names(system):
            shutil.rmtree(old, ignore_errors=True)


def restore_previous(system: System) -> None:
    """Swap the current model with the one before it."""
    if len(names := _names(system)) < 2:
        raise TarjamError(f"{system.name} has no earlier model.")
    _point_at(system, names[::-1])


def _names(system: System) -> list[str]:
    pointer = system.models / _CURRENT
    return files.read_stamped(pointer, FORMAT)["models"] if pointer.exists() else []


def _point_at(system: System, names: list[str]) -> None:
    # Moses's users get a path that stays the same from one training to the next.
    if (ini := system.models / names[0] / INI).exists():
        read_ini(ini).write(system.models / INI)
    # Last, so that a run which is killed before this is known to be unfinished.
    files.write_stamped(system.models / _CURRENT, FORMAT, {"models": names})


def _config(path: Path) -> "Config":
    from tarjam.config import read_config  # slow to import, and translating seldom needs it

    return read_config(path)


def fingerprint(config: Path, inputs: Iterable[Path]) -> Fingerprint:
    """Describe a config and its inputs, by paths that stay the same when the project moves."""
    written = _config(config)
    named = (corpus.path for corpus in (*written.train, *written.dev, *written.test))
    # A pattern stands for its files, so that one more or one fewer is a change.
    patterns = [path for path in named if path and not path.exists()]
    matched = {match for pattern in patterns for match in matching(pattern)}
    single = (path for path in inputs if path not in matched)
    found = (path for path in (config, *patterns, *single) if matching(path))
    return {
        str(path.relative_to(config.parent) if path.is_relative_to(config.parent) else path): [
            *_size_and_time(path),
            _digest(path),
        ]
        for path in found
    }


def _digest(path: Path) -> str:
    return "".join(map(digest, matching(path)))


def _size_and_time(path: Path) -> list[int]:
    stats = [each.stat() for match in matching(path) for each in (match, *match.rglob("*"))]
    return [sum(stat.st_size for stat in stats), max(stat.st_mtime_ns for stat in stats)]


def is_current(system: System) -> bool:
    """Say whether there is a model, trained since its config and corpora last changed."""
    if system.config is None or not system.config.exists():
        return (system.models / _CURRENT).exists() or any(system.models.glob("model-*"))
    if not _names(system):
        return False
    folder, known = system.config.parent, Model.current(system).manifest["trained_from"]

    def is_same(name: str) -> bool:
        *size_and_time, content = known.get(name, [None])
        return size_and_time == _size_and_time(folder / name) or content == _digest(folder / name)

    # A model that was brought from elsewhere without its corpora could not be trained again.
    is_stranded = not all(matching(folder / name) for name in known)
    return is_same(system.config.name) and (is_stranded or all(map(is_same, known)))
