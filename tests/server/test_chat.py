"""A server with a chat model: asked about one sentence, or as its engine."""

from functools import partial

import pytest
from browsing import needs_chromium, row
from chat_stand_in import standing_in
from playwright.sync_api import expect

from tarjam import ChatSettings, Translator

TEXT = "The sum $x$ gives a norm.\nThe line follows a sum."


@pytest.fixture
def model(monkeypatch, tmp_path):
    with standing_in(monkeypatch, tmp_path) as running:
        yield running


@pytest.fixture
def chatting(serving, model):
    def start(send):
        return serving(load=partial(Translator, chat=ChatSettings(model.url, "stand-in", send)))

    return start


@needs_chromium
def test_one_key_asks_about_one_sentence_and_saves_nothing(chatting, model, visit):
    with chatting("none") as api:
        page = visit(api, f"/#{api.upload('a.txt', TEXT)['id']}")
        page.locator("#rows .target").nth(1).click()
        assert not model.bodies
        model.script = ["La droite découle d'une somme."]
        page.keyboard.press("Alt+M")
        expect(row(page, 2).locator(".target")).to_have_text("La droite découle d'une somme.")
        expect(row(page, 2).locator(".state")).to_have_text("Unsaved")
        assert len(model.bodies) == 1 and "The sum $x$" in str(model.bodies[0])


def test_an_answer_that_fails_the_checks_or_never_comes_is_explained(chatting, model, serving):
    with chatting("none") as api:
        at = api.upload("a.txt", TEXT)["at"]
        model.script = ["La somme donne une norme."] * 2 + [(401, {}, {})]
        refused, failed = (api.post(f"{at}/sentences/{index}/ask") for index in (0, 1))
        assert (refused.status_code, "did not pass" in refused.json()["error"]) == (422, True)
        assert (failed.status_code, "key" in failed.json()["error"].lower()) == (502, True)
    with serving() as api:
        assert "--chat-url" in api.post(f"{api.finished(at)['at']}/sentences/0/ask").json()["error"]


def test_as_the_engine_it_is_given_the_terms_and_corrections_that_were_saved(chatting, model):
    with chatting("all") as api:
        assert not model.bodies
        model.script = ["La courbe donne une norme."]
        job = api.upload("a.txt", "The curve gives a norm.")
        saved = api.save(job, 0, ["La trajectoire donne une norme."]).json()
        assert [term["translation"] for term in saved["taught"]] == ["trajectoire"]
        model.script = ["La trajectoire donne une somme."]
        assert api.translate("The curve gives a sum.") == "La trajectoire donne une somme."
        assert len(model.bodies) == 2
        assert "La trajectoire donne une norme." in str(model.reference(1))


def test_a_document_that_failed_with_the_model_can_be_tried_again(chatting, model):
    with chatting("all") as api:
        model.script = [(401, {}, {}), "La somme."]
        job = api.upload("a.txt", "The sum.")
        assert job["status"] == "failed"
        api.patch(job["at"], json={})
        assert api.finished(job["at"])["status"] == "done"
