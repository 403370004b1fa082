import re
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import count

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from stand_ins import Reordering
from toy import toy_pairs

from tarjam import TarjamError
from tarjam.corpus.read import read_pairs
from tarjam.languages.table import language
from tarjam.pipeline.corrections import corpus_line
from tarjam.segment import Kind, Mark, by_place, marks
from tarjam.server.edits import checked, differences, from_numbered
from tarjam.store.post_edits import PostEdits
from tarjam.tex.inline import read_line

SOURCE, BETTER = "A manifold $M$ contains the line.", "Une variété $M$ contient la droite."
SIMILAR = "The short proof follows a manifold."


def test_a_correction_is_used_at_once_and_changes_similar_sentences(api):
    assert "manifold" in api.translate(SIMILAR)
    assert api.correct(SOURCE, BETTER).json()["revision"] == 1
    assert api.translate(f"The sum. {SOURCE} ") == f"La somme. {BETTER} "
    assert api.translate(SIMILAR) == "La preuve courte suit une variété."
    assert "manifold" in api.translate(SOURCE, target="ar")


def test_a_correction_can_be_replaced_and_withdrawn(api):
    before = api.translate([SOURCE, SIMILAR])
    api.correct(SOURCE, BETTER)
    api.correct(SOURCE, BETTER.replace("variété", "surface"), 1).raise_for_status()
    assert all("surface" in text for text in api.translate([SOURCE, SIMILAR]))
    api.correct(SOURCE, None, 2).raise_for_status()
    assert api.translate([SOURCE, SIMILAR]) == before
    assert [(c["translation"], c["revision"]) for c in api.get("/corrections").json()] == [
        (None, 3)
    ]


def test_of_people_who_save_one_sentence_one_wins_and_the_others_see_their_version(api):
    with ThreadPoolExecutor(8) as people:
        answers = list(people.map(lambda n: api.correct(SOURCE, f"{BETTER} {n}"), range(8)))
    (winner,) = [answer.json() for answer in answers if answer.is_success]
    assert [a.json()["current"] for a in answers if a.status_code == 409] == [winner] * 7
    assert api.translate(SOURCE) == winner["translation"]
    assert api.correct(SOURCE, winner["translation"]).json() == winner  # sending again is harmless


def test_an_edit_that_harms_a_placeholder_is_stopped_with_the_reason(api):
    source = r"The \emph{sum} $f$ gives $g$."
    for translation, reason in [
        (r"La \emph{somme} $f$ donne.", "lost the formula $g$"),
        (r"La \emph{somme} $f$ $f$ donne $g$.", "repeats the formula $f$"),
        (r"La \emph{somme} $f$ donne $h$.", "lacks the formula $h$"),
        ("La somme $f$ donne $g$.", r"lost the opening mark \emph{"),
        (" ", "is empty"),
        ("La \0", "U+0000"),
    ]:
        answer = api.correct(source, translation)
        assert (answer.status_code, reason in answer.json()["error"]) == (422, True), reason
    assert "one sentence" in api.correct("The sum. The line.", "La somme.").json()["error"]
    assert api.get("/corrections").json() == []


def test_a_program_s_string_is_corrected_with_its_accelerator_and_placeholders(api):
    api.correct("&Open <b>%s</b>", "&Ouvrir <b>%s</b>").raise_for_status()
    assert api.translate(["&Open <b>%s</b>", "Open <b>%s</b>"]) == [
        "&Ouvrir <b>%s</b>",
        "Ouvrir <b>%s</b>",
    ]


def test_a_correction_wins_over_the_translation_memory(api):
    source, _ = toy_pairs(1)[0]
    better = " ".join(["Mieux", *re.findall(r"\$.\$", source)])
    api.correct(source, better).raise_for_status()
    assert api.translate(source) == better


def test_libretranslate_s_suggestions_are_first_corrections(api):
    fields = {"q": SOURCE, "s": BETTER, "source": "en", "target": "fr"}
    assert api.post("/suggest", data=fields).json() == {"success": True}
    assert api.post("/suggest", data={**fields, "s": f"Non, {BETTER}"}).status_code == 409
    assert api.translate(SOURCE) == BETTER


def test_exported_corrections_are_a_corpus(api, tmp_path):
    pairs = [(SOURCE, BETTER), ("If $a < b$ & more.", "Si $a < b$ & ]]> plus.")]
    for pair in pairs:
        api.correct(*pair).raise_for_status()
    api.correct("Gone.", None, api.correct("Gone.", "Parti.").json()["revision"])
    (tmp_path / "out.tmx").write_bytes(api.get("/corrections.tmx").content)
    assert read_pairs(tmp_path / "out.tmx", language("en"), language("fr")) == pairs


def test_the_command_line_uses_corrections_even_for_a_document_it_remembers(api, project, tarjam):
    (notes := project / "notes.txt").write_text(f"The sum. {SOURCE}\n")
    options = "--system", "toy", "--workdir", project
    assert tarjam("translate", notes, *options).status == 0
    api.correct(SOURCE, BETTER)
    assert tarjam("translate", notes, *options).status == 0
    assert (project / "notes.fr.txt").read_text(encoding="utf-8") == f"La somme. {BETTER}\n"
    assert tarjam("translate", *options, stdin=SOURCE).out == f"{BETTER}\n"


def test_corrections_join_the_next_training(api, project, trained, tarjam):
    api.correct(SOURCE, BETTER)
    options = "--system", trained / "toy.yaml", "--workdir", project
    assert "manifold" in tarjam("translate", *options, stdin=SIMILAR).out
    assert tarjam("train", *options).status == 0
    assert "variété" in tarjam("translate", *options, stdin=SIMILAR).out


def test_a_corpus_gets_placeholders_of_the_same_classes_whatever_their_text():
    kinds = [Kind.TERM, Kind.STATEMENT, Kind.DISPLAY, Kind.REFERENCE, Kind.LITERAL]
    pieces = [p for n, kind in enumerate(kinds) for p in ("a ", Mark(kind, n, "\\own% c\n"))]
    line = corpus_line((*pieces, Mark(Kind.SILENT, 9, "% comment\n"), " for $5"))
    assert [mark.kind for mark in marks(read_line(line))] == kinds


@contextmanager
def process(project, connect):
    command = [sys.executable, "-m", "tarjam", "serve", "--system", "toy", "--port", "0"]
    with subprocess.Popen([*command, "--workdir", project], stdout=subprocess.PIPE) as server:
        try:
            with connect(re.search(r"http\S+", server.stdout.readline().decode())[0]) as api:
                yield server, api
        finally:
            server.kill()


def test_killed_during_edits_the_server_loses_none_that_it_acknowledged(project, connect):
    acknowledged, enough = {}, threading.Event()

    def edit(person):
        for number in count():
            source = f"The sum {person} gives {number}."
            try:
                answer = api.correct(source, f"Somme {person}, {number}.")
            except httpx.TransportError:
                return
            acknowledged[source] = answer.raise_for_status().json()["translation"]
            if len(acknowledged) >= 60:
                enough.set()

    with process(project, connect) as (server, api), ThreadPoolExecutor(6) as people:
        editing = people.map(edit, range(6))
        enough.wait(120)
        server.kill()
        list(editing)
    with process(project, connect) as (server, api):
        assert len(acknowledged) >= 60
        assert api.translate(list(acknowledged)) == list(acknowledged.values())
        server.terminate()
        assert server.wait(60) == 0


def test_a_store_that_is_newer_or_damaged_is_refused_and_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / "new.sqlite")) as connection:
        connection.execute("PRAGMA user_version = 99")
    (tmp_path / "bad.sqlite").write_text("not a database" * 100)
    for name, cause in (("new.sqlite", "Upgrade tarjam"), ("bad.sqlite", "restore it")):
        before = (tmp_path / name).read_bytes()
        with pytest.raises(TarjamError, match=cause):
            PostEdits(tmp_path / name, "en", "fr")
        assert (tmp_path / name).read_bytes() == before


def test_corrections_of_one_language_pair_are_not_used_for_another(tmp_path):
    path = tmp_path / "system.sqlite"
    with (
        closing(PostEdits(path, "en", "fr")) as french,
        closing(PostEdits(path, "en", "de")) as other,
    ):
        french.save(("sum",), ("somme",), 0)
        assert (other.find(("sum",)), other.in_force()) == (None, [])


MARKED = read_line(r"One \emph{two $x$ \textbf{three}} four \ref{a} \emph{five} $x$.")


@given(st.integers(0, 1000))
def test_every_order_that_an_engine_may_give_is_accepted(seed):
    shuffled = Reordering(seed=seed).translate(MARKED)
    typed = from_numbered(by_place(shuffled, MARKED), MARKED)
    assert marks(checked(typed, MARKED)) == marks(shuffled)


@given(*[st.lists(st.sampled_from(["a", "b", "ب", " ", ".", 0, 1]))] * 2)
def test_the_runs_of_a_difference_spell_the_alternative(shown, other):
    runs = [piece for change, run in differences(shown, other) if change != "gone" for piece in run]
    assert "".join(map(str, runs)) == "".join(map(str, other))
