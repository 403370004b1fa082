"""Which config a system's name belongs to, so that two files of one name share nothing.

The first to use a name in a project keeps it. Another gets the name with a digest of its path.
"""

import hashlib
import json
from contextlib import suppress
from pathlib import Path

_OWNERS = ".systems"  # a file for each name, which holds its config's path
_LISTED = "config/"  # stands for the config that `--system NAME` finds


def stored_name(root: Path, config: Path, is_listed: bool) -> str:
    """Return the name under which the project keeps what belongs to a config."""
    own = config.relative_to(root) if config.is_relative_to(root) else config
    place, marker = _LISTED if is_listed else own.as_posix(), root / _OWNERS / config.stem
    owner = _owner(marker)
    if owner == place or not config.is_file():
        return config.stem
    if owner is None or (owner != _LISTED and not (root / owner).exists()):
        # Nobody has said whose the name is, or its owner has moved.
        is_at_home = owner is None and (is_listed or config.parent == root)
        if is_at_home or _may_have_made(root, config):
            _claim(marker, place, owner)
            if _owner(marker) in (place, owner):
                return config.stem
    return f"{config.stem}-{hashlib.sha256(place.encode(errors='replace')).hexdigest()[:8]}"


def _owner(marker: Path) -> str | None:
    try:
        return marker.read_text("utf-8", "surrogateescape") or None
    except OSError:
        return None


def _claim(marker: Path, place: str, owner: str | None) -> None:
    if place == _LISTED and not marker.parent.parent.is_dir():
        return  # a mere look at a system makes no project
    with suppress(OSError):  # the project may be read-only, or another process first
        marker.parent.mkdir(parents=True, exist_ok=True)
        with marker.open("w" if owner else "x", encoding="utf-8", errors="surrogateescape") as file:
            file.write(place)


def _may_have_made(root: Path, config: Path) -> bool:
    """Judge by the files that the models of that name say they were trained from."""
    models = root / "models" / config.stem
    manifests = [*models.glob("model-*/model.json"), *models.glob("*/model-*/model.json")]
    if not manifests:
        return _owner(root / _OWNERS / config.stem) is None or not any(
            [(root / "additions" / config.stem).exists(), *root.glob(f"post-edits/{config.stem}.*")]
        )
    for manifest in manifests:
        with suppress(OSError, ValueError, KeyError):
            known = json.loads(manifest.read_bytes())["trained_from"]
            _, time, digest = known.pop(config.name)
            if config.stat().st_mtime_ns == time:
                return True
            corpora = [_digest(config.parent / name) == facts[-1] for name, facts in known.items()]
            is_stranded = not any((config.parent / name).exists() for name in known)
            if all(corpora) or (_digest(config) == digest and (any(corpora) or is_stranded)):
                return True
    return False


def _digest(path: Path) -> str:
    if not path.is_file():
        return ""
    with path.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()
