import subprocess
import sys
import tempfile
from pathlib import Path

from tarjam.engines.moses.programs import scratch_folder

HOLD = """
from tarjam.engines.moses.programs import scratch_folder
with scratch_folder() as folder:
    print(folder, flush=True)
    input()
"""


def test_scratch_is_removed_once_its_process_has_been_killed(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setattr(tempfile, "tempdir", None)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", HOLD], text=True, **pipes) as other:
        theirs = Path(other.stdout.readline().strip())
        with scratch_folder() as ours, scratch_folder():
            assert theirs.is_dir() and ours.is_dir()
        other.kill()
    with scratch_folder():
        assert not theirs.exists()
    assert not list(tmp_path.iterdir())
