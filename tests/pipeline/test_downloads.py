"""Downloads, from a server on loopback that stands in for OPUS."""

import hashlib
import io
import re
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from toy import toy_pairs

TSV = "".join(f"{source}\t{target}\n" for source, target in toy_pairs(100)).encode()
OPUS_PATH = "/OPUS-Toy/v1/moses/en-fr.txt.zip"


def opus_zip():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("README", "A toy corpus")
        for side, code in enumerate(("en", "fr")):
            archive.writestr(f"Toy.en-fr.{code}", "".join(f"{p[side]}\n" for p in toy_pairs(100)))
    return packed.getvalue()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        content = {"/toy.tsv": TSV, OPUS_PATH: opus_zip()}.get(self.path)
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) * self.server.resumes
        self.server.starts.append(start)
        if content is None:
            return self.send_error(404)
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", len(content) - start)
        self.end_headers()
        self.wfile.write(content[start : self.server.breaks_at])

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch, tmp_path):
    with HTTPServer(("127.0.0.1", 0), Handler) as running:
        running.starts, running.breaks_at, running.resumes = [], None, True
        running.url = f"http://127.0.0.1:{running.server_port}"
        monkeypatch.setattr("tarjam.corpus.download.OPUS", running.url)
        monkeypatch.setattr("tarjam.corpus.download.user_cache_path", lambda _: tmp_path / "cache")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=running.serve_forever, args=[0.01]).start()
        yield running
        running.shutdown()


@pytest.fixture
def command(tarjam, tmp_path):
    def run(verb, entry):
        (tmp_path / "web.yaml").write_text(f"source: en\ntarget: fr\ntrain:\n  - {entry}\n")
        return tarjam(verb, "--system", tmp_path / "web.yaml", "--workdir", tmp_path, stdin="a sum")

    return run


def by_url(server, path="/toy.tsv", content=TSV):
    return f"{{url: '{server.url}{path}', sha256: {hashlib.sha256(content).hexdigest()}}}"


def test_only_train_downloads_and_only_once(server, command):
    entry = "{opus: Toy, version: v1, limit: 90}"
    assert "tarjam train --system" in command("translate", entry).err
    assert server.starts == []
    assert "10 dropped: over the limit" in command("train", entry).out
    assert command("train", entry).status == 0
    assert command("translate", entry).out == "une somme\n"
    assert server.starts == [0]


@pytest.mark.parametrize("resumes", [True, False])
def test_a_broken_transfer_carries_on(server, command, resumes):
    server.breaks_at, server.resumes = 1000, resumes
    assert "broke off" in command("train", by_url(server)).err
    server.breaks_at = None
    assert command("train", by_url(server)).status == 0
    assert server.starts == [0, 1000 * resumes]


def test_a_wrong_checksum_is_refused(server, command):
    result = command("train", by_url(server, content=b"other"))
    assert result.status == 1
    assert hashlib.sha256(TSV).hexdigest() in result.err


def test_an_unreachable_file_can_be_put_in_place_by_hand(server, command):
    entry = by_url(server, "/gone.tsv")
    message = command("train", entry).err
    assert f"Cannot download {server.url}/gone.tsv" in message
    Path(re.search(r"save it as (.*)", message)[1]).write_bytes(TSV)
    assert command("train", entry).status == 0


def test_a_url_needs_its_checksum(server, command):
    assert "url and sha256" in command("train", f"{{url: '{server.url}/toy.tsv'}}").err
