"""A real server on a free port of loopback, over toy systems for French and for Arabic letters."""

import re
import shutil
import socket
import threading
import time
from contextlib import contextmanager

import httpx
import pytest
import uvicorn
from browsing import CHROMIUM
from stand_ins import in_arabic_letters
from toy import toy_pairs, write_pairs

from tarjam import Translator
from tarjam.core.project import Project
from tarjam.server.app import create_app
from tarjam.server.listening import Impatient
from tarjam.server.systems import Systems

PAPER = r"""\documentclass{article}\usepackage{amssymb}
\newcommand{\R}{\mathbb{R}}
\begin{document}
The function $f$ defines a curve $C \subset \R$. The \emph{real sum} gives a norm.

A manifold contains the line. The short proof follows a manifold.
\end{document}
"""


def arabic(text):
    return re.sub(r"\$.\$|([^\W\d]+)", lambda m: in_arabic_letters(m[1]) if m[1] else m[0], text)


@pytest.fixture(scope="session")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    pairs = toy_pairs(400)
    for name, target, written in (("toy", "fr", str), ("toy-ar", "ar", arabic)):
        write_pairs(folder / f"{name}.tsv", [(ours, written(theirs)) for ours, theirs in pairs])
        (folder / f"{name}.yaml").write_text(
            f"source: en\ntarget: {target}\ntrain: [{name}.tsv]\n"
            "tune: {rounds: 0}\nlm: {order: 3, classes: 0}\ntreebank: []\n"
        )
        Translator.load(folder / f"{name}.yaml", workdir=folder)
    return folder


@pytest.fixture
def project(trained, tmp_path):
    """A project with the trained models and no corrections."""
    folder = tmp_path / "project"
    shutil.copytree(trained / "models", folder / "models", ignore=shutil.ignore_patterns("stages"))
    return folder


@pytest.fixture
def paper():
    return PAPER


class Client(httpx.Client):
    def translate(self, text, target="fr", **more):
        answer = self.post("/translate", json={"q": text, "source": "en", "target": target, **more})
        return answer.raise_for_status().json()["translatedText"]

    def correct(self, source, translation, revision=0):
        fields = {"source": source, "translation": translation, "revision": revision}
        return self.post("/corrections", json=fields)

    def upload(self, name, content, **fields):
        """Return the document's job once it has ended, with its address as "at"."""
        files = {"file": (name, content if isinstance(content, bytes) else content.encode())}
        job = self.post("/documents", files=files, data=fields).raise_for_status().json()
        return self.finished(f"/documents/{job['id']}")

    def finished(self, address):
        while (job := self.get(address).json())["status"] not in ("done", "failed"):
            time.sleep(0.02)
        return {**job, "at": address}

    def sentences(self, job, **wanted):
        return (
            self.get(f"{job['at']}/sentences", params=wanted).raise_for_status().json()["sentences"]
        )

    def save(self, job, index, translation, revision=0, author=""):
        fields = {"translation": translation, "revision": revision, "author": author}
        return self.put(f"{job['at']}/sentences/{index}", json=fields)


@pytest.fixture(scope="session")
def connect():
    return lambda address: Client(base_url=address, timeout=300, trust_env=False, verify=False)


@pytest.fixture
def serving(project, connect):
    @contextmanager
    def start(system="toy", token=None, engine="phrase", load=Translator):
        app = create_app(Systems(Project(project).system(system, engine), load), token)
        server = uvicorn.Server(uvicorn.Config(app, log_config=None, http=Impatient, ws="none"))
        with socket.create_server(("127.0.0.1", 0)) as listener:
            thread = threading.Thread(target=server.run, args=[[listener]])
            thread.start()
            try:
                with connect(f"http://127.0.0.1:{listener.getsockname()[1]}") as client:
                    client.get("/health").raise_for_status()
                    client.app = app
                    yield client
            finally:
                server.should_exit = True
                thread.join()

    return start


@pytest.fixture
def api(serving):
    with serving() as client:
        yield client


@pytest.fixture(scope="module")
def browser():
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visit(browser):
    """Open a page as a new person; it must raise no error, and ask nothing of another host."""
    contexts, faults = [], []

    def open_page(api, path="/", **options):
        own = str(api.base_url).rstrip("/")
        contexts.append(context := browser.new_context(**options))
        context.set_default_timeout(60_000)
        page = context.new_page()
        page.route(lambda url: not url.startswith(own), lambda r: faults.append(r.request.url))
        page.on("pageerror", faults.append)
        page.on("console", lambda m: "Content Security" in m.text and faults.append(m.text))
        page.goto(own + path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
