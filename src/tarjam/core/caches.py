"""The user's cache. It is private, and tarjam works without it."""

from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder(name: str) -> Path:
    """The folder may not exist, and may be impossible to make."""
    root = user_cache_path("tarjam")
    with suppress(OSError):
        root.mkdir(0o700, parents=True, exist_ok=True)
        if root.stat().st_mode & 0o077:
            root.chmod(0o700)
    return root / name
