import io
import os
import signal
import sys
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import settings
from platformdirs import user_cache_path
from toy import write_toy_system

from tarjam import Translator
from tarjam.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# These need a library of the `peers` group.
collect_ignore_glob = [
    pattern
    for library, pattern in (
        ("distributed", "core/resources/test_cluster.py"),
        ("libretranslatepy", "server/test_libretranslate.py"),
        ("playwright", "server/*page*"),
    )
    if not find_spec(library)
]

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture(scope="session", autouse=True)
def fresh_user_folders(tmp_path_factory):
    """Nothing that an earlier run remembered may answer for this one. Dear caches are shared."""
    cache = tmp_path_factory.mktemp("user-cache")
    for name in ("tarjam/kernels", "tarjam/texmf-var", "huggingface", "matplotlib", "fontconfig"):
        (usual := user_cache_path() / name).mkdir(parents=True, exist_ok=True)
        (cache / name).parent.mkdir(exist_ok=True)
        (cache / name).symlink_to(usual, target_is_directory=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(cache))
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("user-data")))
        yield


@pytest.fixture(scope="session")
def moses_small():
    return ROOT / "tests" / "smt" / "moses-reference"


@pytest.fixture(scope="session")
def workdir(tmp_path_factory):
    """One project for all workers, so that each system is trained once."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "project"
    folder.mkdir(exist_ok=True)
    return folder


@pytest.fixture(scope="session")
def en_ar(workdir):
    return Translator.load("en-ar", workdir=workdir)


@pytest.fixture
def toy_config(tmp_path):
    return write_toy_system(tmp_path)


@pytest.fixture(scope="session")
def toy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("toy")
    return Translator.load(write_toy_system(folder), workdir=folder)


@pytest.fixture
def tarjam(capfd, monkeypatch):
    """Run the command in this process."""

    def run(*arguments, stdin=""):
        content = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
        capfd.readouterr()
        handler = signal.getsignal(signal.SIGTERM)
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        signal.signal(signal.SIGTERM, handler)
        out, err = capfd.readouterr()
        return SimpleNamespace(status=stop.value.code, out=out, err=err)

    return run
