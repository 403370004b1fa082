import io
import json
import shutil
import zipfile

import polib
import pytest
from pdfminer.high_level import extract_text

from tarjam.documents.latex.sandbox import is_sandboxed
from tarjam.segment import Kind, Mark
from tarjam.server import limits
from tarjam.server.formulae import Formulae
from tarjam.tex.macros import Macro

CATALOGUE = """msgid ""
msgstr "Language: {}\\nContent-Type: text/plain; charset=UTF-8\\n"

msgid "The norm"
msgstr "Ma norme"

#, c-format
msgid "The sum gives %s. The line follows."
msgstr ""
"""


def test_a_paper_becomes_sentences_with_formulae_and_unknown_words(api, paper):
    job = api.upload("paper.tex", paper)
    assert (job["status"], job["progress"], job["sentences"]) == ("done", 1, 4)
    first, second, third, _ = api.sentences(job)
    assert first["translation"] == ["La fonction ", 0, " définit une courbe ", 1, "."]
    assert "ℝ" in first["marks"][1]["mathml"]
    assert second["source"] == ["The ", 0, "real sum", 1, " gives a norm."]
    assert (third["unknown"], third["file"], third["line"]) == (["manifold"], "paper.tex", 6)


def test_edits_reach_the_download_as_text_and_change_the_other_sentences(api, paper):
    job = api.upload("paper.tex", paper)
    api.save(job, 0, [1, " vient de ", 0, r" à 100% \input{x}."]).raise_for_status()
    api.save(job, 2, ["Une variété contient la droite."]).raise_for_status()
    last = api.sentences(job)[3]
    assert (last["translation"], last["unknown"]) == (["La preuve courte suit une variété."], [])
    written = api.get(f"{job['at']}/download").text
    assert r"$C \subset \R$ vient de $f$ à 100\% \textbackslash{}input\{x\}. La \emph{" in written
    assert "Une variété contient la droite. La preuve courte suit une variété." in written


def test_edits_that_break_spans_or_overwrite_unseen_work_are_stopped(api, paper):
    job, same = api.upload("paper.tex", paper), api.upload("copy.tex", paper)
    assert "must end after it starts" in api.save(job, 1, [1, "somme", 0]).json()["error"]
    assert "no placeholder 2" in api.save(job, 1, [0, "somme", 1, 2]).json()["error"]
    assert api.save(job, 4, ["x"]).status_code == api.save(job, -1, ["x"]).status_code == 404
    mine = api.save(job, 1, [0, "somme", 1]).json()
    answer = api.save(same, 1, [0, "total", 1])
    assert (answer.status_code, answer.json()["current"]["revision"]) == (409, mine["revision"])
    assert api.save(same, 1, [0, "total", 1], mine["revision"]).is_success


def test_a_document_and_its_edits_outlive_the_server(serving, project, paper):
    with serving() as api:
        job = api.upload("paper.tex", paper)
        api.save(job, 2, ["Une variété contient la droite."])
        before = api.sentences(job)
    with serving() as api:
        assert [document["status"] for document in api.get("/documents").json()] == ["stored"]
        assert api.sentences(api.finished(job["at"])) == before
        assert api.delete(job["at"]).status_code == 204
        assert api.get(job["at"]).status_code == 404
        assert len(api.get("/corrections").json()) == 1
    assert not list(project.rglob("paper.tex"))


def test_documents_are_limited_on_the_disk_and_in_memory(api, monkeypatch):
    for name, value in (("DOCUMENTS", 3), ("OPEN_DOCUMENTS", 1), ("SENTENCES", 1)):
        monkeypatch.setattr(limits, name, value)
    assert api.upload("a.txt", "One.\nTwo.")["error"].startswith("a.txt: there are over 1 ")
    first, _ = api.upload("b.txt", "The sum."), api.upload("c.txt", "The line.")
    assert [d["status"] for d in api.get("/documents").json()] == ["done", "stored", "failed"]
    assert api.sentences(api.finished(first["at"]))[0]["translation"] == ["La somme."]
    assert api.post("/documents", files={"file": ("d.txt", b"a")}).status_code == 507


def test_a_catalogue_is_edited_by_whole_messages_and_keeps_its_translations(api):
    job = api.upload("app.po", CATALOGUE.format("fr"))
    assert job["sentences"] == 1
    api.save(job, 0, ["Voici ", 0, " et la suite."]).raise_for_status()
    upload = {"file": ("app.po", CATALOGUE.format("fr").encode())}
    again = api.post("/translate_file", data={"source": "en", "target": "fr"}, files=upload)
    for address in (f"{job['at']}/download", again.json()["translatedFileUrl"]):
        entries = polib.pofile(api.get(address).text)
        assert [entry.msgstr for entry in entries] == ["Ma norme", "Voici %s et la suite."]
    assert "the system writes fr" in api.upload("app.po", CATALOGUE.format("de"))["error"]


def test_the_notation_that_was_chosen_is_written(api, paper):
    job = api.upload("paper.tex", paper, system="toy-ar", notation="mirrored")
    with zipfile.ZipFile(io.BytesIO(api.get(f"{job['at']}/download").content)) as archive:
        assert "tarjam-math.sty" in archive.namelist()
        assert "$f$" not in archive.read("paper.ar.tex").decode()
    assert "$f$" in api.get(f"{job['at']}/download?notation=mixed").text
    answer = api.post("/documents", files={"file": ("a.txt", b"a")}, data={"notation": "mirrored"})
    assert "for Arabic, not fr" in answer.json()["error"]


def test_with_no_sandbox_tex_is_not_run_and_the_source_comes_with_the_reason(
    api, paper, monkeypatch
):
    monkeypatch.setattr("tarjam.server.editing.is_sandboxed", lambda: False)
    monkeypatch.setattr("tarjam.documents.latex.repair.typeset", None)
    answer = api.get(f"{api.upload('paper.tex', paper)['at']}/download?format=pdf")
    assert 'filename="paper.fr.tex"' in answer.headers["Content-Disposition"]
    assert "bubblewrap" in json.loads(answer.headers["Tarjam-Notes"])[0]


@pytest.mark.skipif(
    not (shutil.which("lualatex") and is_sandboxed()), reason="needs LuaLaTeX and bubblewrap"
)
def test_uploaded_tex_cannot_read_the_server_s_files(api, paper, tmp_path):
    (private := tmp_path / "private.txt").write_text("111")
    probe = rf'$\directlua{{local f = io.open("{private}") tex.print(f and f:read() or 777)}}$'
    job = api.upload("paper.tex", paper.replace("$f$", probe), system="toy-ar")
    text = extract_text(io.BytesIO(api.get(f"{job['at']}/download?format=pdf").content))
    assert "777" in text and "111" not in text


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        (r"$\norm{x}$", "‖"),
        ("\\begin{equation}\\label{a} x % why\n\\end{equation}", '"block"><mi>x</mi></math>'),
        (r"\begin{eqnarray}a &=& b \nonumber\end{eqnarray}", "<mtable"),
        (r"\[\mbox{if $a$ or $b$}\]", "<mi>b</mi>"),
        (r"\(\operatorname{\mathbb{E}} x\)", "𝔼"),
        (r"$\text{<img src=x>}$", "&lt;img"),
        (r"$\loop$", None),
        (r"$\frac{$", None),
    ],
)
def test_formulae_become_mathml_or_are_left_as_written(source, shown):
    macros = [Macro(r"\norm", 1, None, r"\|#1\|"), Macro(r"\loop", 0, None, r"\loop\loop")]
    mathml = Formulae({m.name: m for m in macros}).mathml(Mark(Kind.DISPLAY, 0, source))
    assert shown in mathml if shown else mathml is None
