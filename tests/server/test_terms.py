"""What corrections teach, and the glossary that keeps it."""

import time

import pytest

SUM, OTHER = "The sum gives a norm.", "The line follows a sum."


def terms(api):
    return {t["source"]: t["translation"] for t in api.get("/terms").json() if t["active"]}


def choose(api, source, translation, **more):
    return api.put("/terms", json={"source": source, "translation": translation, **more})


@pytest.mark.parametrize(
    "reworded",
    [
        "La fonction somme donne une norme.",
        "Une norme, la somme la donne.",
        "Donc la somme donne une norme.",
        "La somme donne.",
        "Voici tout autre chose.",
        "La norme donne une somme.",
    ],
)
def test_rewording_teaches_nothing(api, reworded):
    before = api.translate(OTHER)
    api.correct(SUM, reworded).raise_for_status()
    assert (terms(api), api.translate(OTHER)) == ({}, before)


def test_a_lesson_outlives_the_server_and_reaches_the_command(serving, project, tarjam):
    with serving() as api:
        api.correct(SUM, "La série donne une norme.")
    with serving() as api:
        assert api.translate(OTHER) == "La droite suit une série."
    run = tarjam("translate", "--system", "toy", "--workdir", project, stdin=OTHER)
    assert run.out == "La droite suit une série.\n"


def test_a_lesson_that_was_undone_is_not_learned_again(api):
    api.correct(SUM, "La série donne une norme.")
    choose(api, "sum", "série", active=False)
    api.correct(SUM, "La série donne une norme !", 1)
    api.correct("The sum contains a curve.", "La série contient une courbe.")
    assert terms(api) == {}


def test_saving_a_sentence_that_still_has_the_old_word_does_not_undo_a_lesson(api):
    api.correct(SUM, "La série donne une norme.")
    api.correct(OTHER, "La droite suit une somme.")
    assert terms(api) == {"sum": "série"}


def test_a_term_that_was_typed_wins_until_it_is_deleted(api):
    choose(api, "sum", "addition")
    api.correct(SUM, "La série donne une norme.")
    assert api.translate(OTHER) == "La droite suit une addition."
    choose(api, "sum", None)
    assert api.translate(OTHER) == "La droite suit une somme."


def test_a_term_that_cannot_be_used_is_refused_with_the_reason(api):
    assert "has no letters" in choose(api, "sum", "???").json()["error"]
    assert "not in Arabic" in choose(api, "sum", "somme", system="toy-ar").json()["error"]


def test_a_new_term_is_found_by_search_in_sentences_that_nobody_has_opened(api):
    job = api.upload("a.txt", "".join(f"The sum gives {n}.\n" for n in range(60)))
    choose(api, "sum", "série")
    found = (time.sleep(0.25) or api.sentences(job, q="série", limit=60) for _ in range(200))
    assert 60 in map(len, found)


def test_each_document_has_its_own_region(api):
    ours, theirs = (api.upload("a.txt", "A function.", system="toy-ar") for _ in range(2))
    api.patch(theirs["at"], json={"terms": "syria"}).raise_for_status()
    assert "تابع" in api.sentences(api.finished(theirs["at"]))[0]["translation"][0]
    assert "تابع" not in api.sentences(ours)[0]["translation"][0] + api.translate(
        "A function.", "ar"
    )
    assert api.patch(ours["at"], json={"terms": "mars"}).status_code == 400
