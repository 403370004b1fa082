import os
import subprocess
import sys

PROGRAM = """from tarjam.core.arrays.kernel import kernel
@kernel
def double(number):
    return 2 * number
print(double(21), sum(double.stats.cache_hits.values()))
"""


def test_a_damaged_or_impossible_cache_only_costs_time(tmp_path):
    def run(cache):
        environment = os.environ | {"XDG_CACHE_HOME": str(cache), "NUMBA_CACHE_DIR": ""}
        command = [sys.executable, tmp_path / "double.py"]
        return subprocess.check_output(command, env=environment, text=True).split()

    (tmp_path / "double.py").write_text(PROGRAM)
    run(tmp_path)
    assert (tmp_path / "tarjam").stat().st_mode & 0o777 == 0o700
    for pattern in ("*.nbc", "*.nbi"):
        next(tmp_path.rglob(pattern)).write_bytes(b"\x80")
        assert run(tmp_path) == ["42", "0"]
    assert run(tmp_path) == ["42", "1"]
    assert run(tmp_path / "double.py") == ["42", "0"]
