"""A server in its own process, on a scratch project, so that no correction is left behind."""

import re
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import httpx


@contextmanager
def serving(system, engine):
    """Yield the server's process id and a client."""
    with tempfile.TemporaryDirectory() as scratch:
        (Path(scratch) / "models").symlink_to(system.project / "models")
        command = [sys.executable, "-m", "tarjam", "serve", "--port", "0", "--workdir", scratch]
        command += ["--system", str(system.config), "--engine", engine]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                address = re.search(r"http://[\d.:]+", server.stdout.readline())[0]
                with httpx.Client(base_url=address, timeout=600, trust_env=False) as http:
                    yield server.pid, http
            finally:
                server.terminate()


def uploaded(http, name, content):
    """Return a document's address once it is translated."""
    job = http.post("/documents", files={"file": (name, content)}).raise_for_status().json()
    while (job := http.get(f"/documents/{job['id']}").json())["status"] != "done":
        assert not job["error"], job["error"]
        time.sleep(0.1)
    return f"/documents/{job['id']}"


def sentences(http, document):
    found = []
    while more := http.get(f"{document}/sentences?limit=200&offset={len(found)}").json()[
        "sentences"
    ]:
        found += more
    return found
