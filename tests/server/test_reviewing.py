"""Finding, replacing, history, new versions and added formulae, through the API."""

import base64
import io
import json
import shutil
import tarfile
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from PIL import Image

from tarjam.documents.latex.sandbox import is_sandboxed
from tarjam.segment import Concern, Doubt
from tarjam.server.editing import Editing

TEXT = (
    "The sum $x$ gives a norm.\nThe line defines a sum.\nThe proof follows.\nThe proof follows.\n"
)
needs_tex = pytest.mark.skipif(
    not (shutil.which("lualatex") and is_sandboxed()), reason="needs LuaLaTeX and bubblewrap"
)


def indices(api, job, **wanted):
    return [sentence["index"] for sentence in api.sentences(job, **wanted)]


def zipped(**files):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(f"{name}.tex", text)
    return content.getvalue()


def test_search_reads_both_languages_and_formulae_whatever_the_case_and_marks(api):
    job = api.upload("a.txt", TEXT)
    api.save(job, 2, ["الْبُرهان التالي إذن."])
    found = {q: indices(api, job, q=q) for q in ("SUM", "definit", "$x$", "البرهان", "اذن", "(")}
    assert list(found.values()) == [[0, 1], [1], [0], [2, 3], [2, 3], []]
    assert indices(api, job, only="unreviewed", q="line") == [1]
    assert indices(api, job, only="changed") == indices(api, job, only="reviewed") == [2, 3]


def test_doubtful_sentences_are_listed_until_they_are_reviewed(api, monkeypatch):
    doubt = Doubt(Concern.MEANING, "a test's", "The line defines a sum.", "La droite")

    def doubts_of(source, translation, faults):
        return (doubt,) * (source == (doubt.source,))

    monkeypatch.setattr("tarjam.engines.phrase.engine.doubts_of", doubts_of)
    job = api.upload("a.txt", TEXT)
    assert indices(api, job, only="doubtful") == [1]
    api.post(f"{job['at']}/replace", json={"find": "droite", "replacement": "ligne"})
    assert indices(api, job, only="doubtful") == [1]
    api.save(job, 1, ["La ligne définit une somme."], 1)
    assert indices(api, job, only="doubtful") == []


def test_replacing_spares_formulae_reviews_nothing_and_can_be_undone(api):
    job = api.upload("a.txt", TEXT.replace("$x$", "$somme$"))
    api.save(job, 1, ["Ma somme."])
    before = [(s["translation"], s["reviewed"]) for s in api.sentences(job)]
    changed = api.post(
        f"{job['at']}/replace", json={"find": "somme", "replacement": "série"}
    ).json()
    assert api.get(f"{job['at']}/download").text.startswith(
        "La série $somme$ donne une norme.\nMa série."
    )
    assert indices(api, job, only="reviewed") == [1]
    assert "somme $" in api.translate("The sum $somme$ gives a norm.")
    assert api.post(f"{job['at']}/revert", json=changed).json()["sentences"] == 2
    assert [(s["translation"], s["reviewed"]) for s in api.sentences(job)] == before


def test_a_new_version_keeps_what_was_reviewed_and_offers_it_for_what_changed(api):
    job = api.upload("a.txt", TEXT, system="toy-ar", digits="eastern")
    api.save(job, 0, ["هذا ", 0, "."])
    api.save(job, 1, ["ذاك."])
    new = api.upload("b.txt", TEXT.replace("$x$ gives a", "$z$ gives the"), follows=job["id"])
    assert (new["digits"], new["reviewed"], new["first_unreviewed"]) == ("eastern", 1, 0)
    assert 0 in indices(api, new, only="changed") and 2 not in indices(api, new, only="changed")
    assert api.get(f"{new['at']}/sentences/0/similar").json()[0]["translation"] == ["هذا ", 0, "."]


def test_an_added_formula_takes_the_notation_and_reaches_the_command(api, paper, project, tarjam):
    job = api.upload("paper.tex", paper, system="toy-ar")
    api.save(job, 0, ["نص ", 0, " و $y$ و ", 0, " و ", 1]).raise_for_status()
    written = r"نص $f$ و $y$ و $f$ و $C \subset \R$"
    assert written in api.get(f"{job['at']}/download").text
    mirrored = zipfile.ZipFile(
        io.BytesIO(api.get(f"{job['at']}/download?notation=mirrored").content)
    )
    assert "نص $د$ و $ص$ و $د$" in mirrored.read("paper.ar.tex").decode().replace("~", " ")
    (project / "paper.tex").write_text(paper)
    for _ in range(2):  # the second run reads what the first remembered
        options = "--system", "toy-ar", "--workdir", project
        assert tarjam("translate", project / "paper.tex", *options).status == 0
        assert written in (project / "paper.ar.tex").read_text(encoding="utf-8")
    assert "و $y$ و $f$" in api.translate(r"The function $f$ defines a curve $C \subset \R$.", "ar")


@pytest.mark.parametrize(
    "typed",
    [
        r"$\input{a}$",
        r"$\text{\input{a}}$",
        r"$\ref{\jobname}$",
        "$a % b$",
        "$a^^5c$",
        r"$\frac{a}$",
        r"$a\label{b}$",
        r"\[a\]",
    ],
)
def test_an_added_formula_must_be_mathematics(api, paper, typed):
    answer = api.save(api.upload("paper.tex", paper), 2, [f"Voici {typed}."])
    assert (answer.status_code, "formula" in answer.json()["error"]) == (422, True)


def test_prices_stay_text(api, paper):
    job = api.upload("paper.tex", paper)
    api.save(job, 2, ["De $5 à $6."]).raise_for_status()
    assert r"De \$5 à \$6." in api.get(f"{job['at']}/download").text


def test_failures_and_progress_are_listed_after_a_restart(serving):
    with serving() as api:
        api.save(job := api.upload("a.txt", TEXT), 2, ["Voilà."])
        api.sentences(job)
        api.upload("a.zip", "not an archive")
    with serving() as api:
        failed, stored = api.get("/documents").json()
        assert (failed["status"], "cannot be unpacked" in failed["error"]) == ("failed", True)
        assert (stored["status"], stored["reviewed"], stored["sentences"]) == ("stored", 2, 4)


def test_an_upload_and_a_correction_of_format_1_open_whole_and_take_new_work(serving, project):
    with tarfile.open(Path(__file__).parents[1] / "store/format-1.tar.xz") as archive:
        own = [member for member in archive if member.name.startswith("post-edits")]
        archive.extractall(project, own, filter="data")
    with serving() as api:
        (old,) = api.get("/corrections").json()
        (listed,) = api.get("/documents").json()
        job = api.finished(f"/documents/{listed['id']}")
        assert (job["name"], job["status"]) == ("notes.txt", "done")
        assert old["translation"] in api.get(f"{job['at']}/download").text
        (sentence,) = api.sentences(job, only="reviewed")
        pieces = [*sentence["translation"], " Oui."]
        api.save(job, sentence["index"], pieces, old["revision"], "Amal").raise_for_status()
        history = api.get(f"{job['at']}/sentences/{sentence['index']}/history").json()
        assert [(v["author"], v["revision"]) for v in history[:2]] == [("Amal", 2), ("", 1)]


def test_missing_chapters_are_announced_in_full_with_a_cure_that_the_page_has(api, paper):
    chapters = "".join(rf"\input{{chapter{n}}}" for n in range(80)) + r"\input{../a}"
    job = api.upload("main.tex", paper.replace(r"\end{document}", chapters + r"\end{document}"))
    header = json.loads(api.get(f"{job['at']}/download").headers["Tarjam-Notes"])
    notes = api.get(f"{job['at']}/download/notes").json()
    assert not job["is_whole"] and "are missing" in header[0]
    assert header[-1].startswith(f"... and {len(notes) - len(header) + 1} more")
    assert "chapter79" in str(notes) and "--root" not in str(notes + job["notes"])


def test_a_second_pdf_waits_its_turn(api, paper, monkeypatch):
    job, started, may_end = api.upload("paper.tex", paper), threading.Event(), threading.Event()
    download = Editing.download

    def slowly(editing, notation, as_pdf):
        started.set()
        may_end.wait(60)
        return download(editing, notation, False)

    monkeypatch.setattr(Editing, "download", slowly)
    with ThreadPoolExecutor(2) as people:
        asked = [people.submit(api.get, f"{job['at']}/download?format=pdf") for _ in range(2)]
        started.wait(60)
        threading.Timer(0.3, may_end.set).start()
    assert [answer.result().status_code for answer in asked] == [200, 200]


@needs_tex
def test_a_pdf_is_made_whatever_the_name_and_is_named_for_its_language(api, paper):
    job = api.upload("a.zip", zipped(**{"100% #1": paper}))
    answer = api.get(f"{job['at']}/download?format=pdf")
    assert answer.content.startswith(b"%PDF")
    assert answer.headers["Content-Disposition"].endswith("100%25%20%231.fr.pdf")


@needs_tex
def test_a_formula_that_was_cut_from_a_pdf_is_shown_as_its_picture(api, paper):
    source = api.upload("paper.tex", paper.replace("$f$", r"$\frac{a + b}{\sqrt{c}}$"))
    job = api.upload("paper.pdf", api.get(f"{source['at']}/download?format=pdf").content)
    (address,) = [m["image"] for s in api.sentences(job) for m in s["marks"] if m["image"]]
    picture = Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2])))
    assert picture.convert("L").getextrema() == (0, 255) and 20 < picture.height < 100
