"""Reviewing in Chromium: no text is lost, lessons are shown, and sentences can be found."""

import re
from pathlib import Path

import pytest
from browsing import DROP, click, downloaded, needs_chromium, retype, row
from playwright.sync_api import expect

import tarjam.server

pytestmark = needs_chromium
expect.set_options(timeout=30_000)

SUM, LINE = "The sum gives a norm.", "The line follows a sum."
LONG = "".join(f"The {'curve' if n % 40 == 0 else 'sum'} gives {n}.\n" for n in range(1, 131))


@pytest.fixture
def opened(api, visit):
    def open_document(text, name="a.txt", **options):
        job = api.upload(name, text) if isinstance(text, str) else text
        page = visit(api, f"/#{job['id']}", **options)
        expect(page.locator(".active .target")).to_be_focused()
        page.job = job
        return page

    return open_document


def target(page, number):
    return row(page, number).locator(".target")


def saved(page, number, text):
    target(page, number).click()
    retype(page, text)
    page.keyboard.press("Enter")
    expect(row(page, number).locator(".state")).to_have_text("Saved")


def test_whoever_is_replaced_is_told_even_later_and_can_go_back(api, opened):
    page = opened(f"{SUM}\n{LINE}")
    saved(page, 1, "La mienne.")
    api.save(page.job, 0, ["La leur."], 1, "Badr").raise_for_status()
    expect(row(page, 1).locator(".state")).to_have_text("Replaced")
    expect(page.locator("#notice")).to_contain_text("others have replaced: 1")
    page.reload()
    expect(row(page, 1).locator(".replaced")).to_contain_text(
        re.compile("Badr replaced.*La mienne", re.S)
    )
    click(page, "Restore mine")
    expect(row(page, 1).locator(".state")).to_have_text("Saved")
    assert api.translate(SUM) == "La mienne."
    target(page, 1).click()
    click(row(page, 1), "History")
    expect(row(page, 1).locator(".history .prose")).to_have_text(
        ["La mienne.", "La leur.", "La mienne."]
    )
    row(page, 1).locator(".history button", has_text="Badr").click()
    expect(target(page, 1)).to_have_text("La leur.")


def test_discarding_and_withdrawing_can_be_undone(api, opened):
    page = opened(SUM)
    retype(page, "Un long travail.")
    page.keyboard.press("Escape")
    expect(target(page, 1)).to_have_text("La somme donne une norme.")
    page.keyboard.press("Control+Z")
    expect(target(page, 1)).to_have_text("Un long travail.")
    page.keyboard.press("Escape")
    click(page, "Undo")
    expect(target(page, 1)).to_be_focused()
    page.keyboard.press("Enter")
    click(page, "Withdraw correction")
    expect(target(page, 1)).to_have_text("La somme donne une norme.")
    click(page, "Undo")
    expect(row(page, 1).locator(".state")).to_have_text("Saved")
    assert api.translate(SUM) == "Un long travail."


def test_insisting_after_a_conflict_on_withdrawing_withdraws(api, opened):
    page = opened(SUM)
    saved(page, 1, "La mienne.")
    api.save(page.job, 0, ["La leur."], 1, "Badr").raise_for_status()
    click(page, "Withdraw correction")
    click(page, "Withdraw it anyway")
    expect(target(page, 1)).to_have_text("La somme donne une norme.")
    assert api.translate(SUM) == "La somme donne une norme."


def test_a_repeated_sentence_follows_itself(api, opened):
    page = opened(f"{SUM}\n{SUM}\n{LINE}")
    saved(page, 1, "La première.")
    expect(target(page, 2)).to_be_focused()
    expect(target(page, 2)).to_have_text("La première.")
    saved(page, 2, "La seconde.")
    expect(target(page, 1)).to_have_text("La seconde.")
    expect(page.locator(".conflict:visible, .replaced:visible")).to_have_count(0)


def test_the_sentence_under_the_caret_is_never_rewritten(api, opened):
    page = opened(f"{SUM}\n{LINE}")
    api.put("/terms", json={"source": "sum", "translation": "série"}).raise_for_status()
    expect(target(page, 2)).to_contain_text("série")
    expect(target(page, 1)).to_have_text("La somme donne une norme.")
    click(page, "Take it")
    expect(target(page, 1)).to_have_text("La série donne une norme.")


def test_the_editor_outlives_a_click_on_the_logo_while_offline(api, opened):
    page = opened(f"{SUM}\n{LINE}")
    page.context.set_offline(True)
    page.locator(".brand").click()
    expect(page.locator("#notice")).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    saved(page, 1, "De retour.")
    expect(target(page, 2)).to_be_focused()


def test_formulae_are_typed_repeated_and_pasted_as_themselves(opened, paper):
    page = opened(paper.replace("A manifold", "The sum $h$"), "paper.tex")
    page.keyboard.press("Control+A")
    page.keyboard.press("Control+C")
    target(page, 3).click()
    retype(page, "Si $y^2$, ")
    for _ in range(2):
        row(page, 3).locator(".source .mark").click()
        page.keyboard.type(" et ")
    page.keyboard.press("Control+V")
    page.keyboard.press("Enter")
    expect(row(page, 3).locator(".state")).to_have_text("Saved")
    expect(target(page, 3).locator("math")).to_have_count(5)
    written = downloaded(page, "Download")[1].decode()
    assert r"Si $y^2$, $h$ et $h$ et La fonction $f$ définit une courbe $C \subset \R$." in written


def test_a_lesson_is_shown_undone_and_edited_in_the_glossary(opened):
    page = opened(f"{SUM}\n{LINE}\nThe sum follows a line.")
    saved(page, 1, "La série donne une norme.")
    expect(row(page, 1).locator(".lessons")).to_contain_text("Learned: sum → série")
    expect(target(page, 2)).to_have_text("La droite suit une série.")
    click(row(page, 1), "Undo")
    expect(target(page, 3)).to_have_text("La somme suit une droite.")
    click(page, "Glossary")
    page.get_by_label("Translation of sum").fill("addition")
    page.get_by_label("Term", exact=True).fill("line")
    page.get_by_label("Its translation").fill("ligne")
    page.keyboard.press("Enter")
    expect(target(page, 3)).to_have_text("La addition suit une ligne.")


def test_sentences_are_searched_replaced_counted_and_resumed(opened):
    page = opened(LONG)
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_label("Search").fill("COURBE")
    expect(page.locator("#rows .number")).to_have_text(["40", "80", "120"])
    page.get_by_label("Replace with").fill("ligne")
    page.get_by_label("Search").fill("courbe")
    click(page, "Replace in translations")
    expect(page.locator("#rows .state")).to_have_text(["Edited"] * 3)
    expect(target(page, 3)).to_contain_text("La ligne")
    click(page, "Undo")
    expect(target(page, 3)).to_contain_text("La courbe")
    saved(page, 2, "Voilà 80.")
    expect(target(page, 3)).to_be_focused()
    expect(page.locator("#reviewed")).to_have_text("1 of 130 reviewed")
    page.reload()
    expect(page.locator(".active .number")).to_have_text("120")
    page.get_by_label("Show only").select_option("reviewed")
    expect(page.locator("#rows .number")).to_have_text(["80"])
    page.locator(".brand").click()
    expect(page.locator("#recent")).to_contain_text("1 of 130 reviewed")


def test_notation_is_changed_after_upload(api, opened):
    page = opened(api.upload("a.txt", "The sum $x < 12.5$ gives a norm.", system="toy-ar"))
    click(page, "Settings")
    page.locator("#settings").get_by_label("Notation").select_option("mirrored")
    page.locator("#settings").get_by_label("Digits").select_option("eastern")
    click(page, "Apply")
    expect(target(page, 1).locator("math")).to_have_text("س<١٢٫٥")
    letter, number = (target(page, 1).locator(tag) for tag in ("mi", "mtext"))
    expect(number).to_have_text("١٢٫٥")
    assert number.bounding_box()["x"] < letter.bounding_box()["x"]


def test_on_a_phone_in_arabic_nothing_is_wider_than_the_screen(opened):
    formula = " + ".join(f"x_{{{n}}}" for n in range(40))
    phone = {"viewport": {"width": 360, "height": 700}, "locale": "ar"}
    page = opened(
        f"The sum ${formula}$ gives a norm.", "a rather long name of a paper.txt", **phone
    )
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    expect(page.locator("#download")).to_have_text("تنزيل")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.locator(".brand").click()
    assert page.locator("#recent a").bounding_box()["width"] > 200


def test_every_phrase_of_the_page_has_its_arabic(api, visit):
    folder = Path(tarjam.server.__file__).with_name("static")
    page = visit(api, locale="ar")
    expect(page.locator("#drop")).to_be_visible()
    arabic = page.evaluate("import('./static/ar.js').then((module) => module.default)")
    scripts = "".join(path.read_text(encoding="utf-8") for path in folder.glob("*.js"))
    assert set(re.findall(r'say\("([^"]+)"', scripts)) <= arabic.keys()
    shown = page.evaluate(
        "document.body.textContent + document.querySelector('#row').content.textContent"
    )
    assert not re.findall(r"[A-Z][a-z]+ [a-z]+", shown.replace("This page needs", ""))


def test_a_dropped_folder_is_named_as_one(api, visit, tmp_path):
    page = visit(api)
    box = page.wait_for_selector("#drop").bounding_box()
    dragged = {"items": [], "files": [str(tmp_path)], "dragOperationsMask": 1}
    session = page.context.new_cdp_session(page)
    for step in ("dragEnter", "dragOver", "drop"):
        place = {"x": box["x"] + 20, "y": box["y"] + 20}
        session.send("Input.dispatchDragEvent", {"type": step, "data": dragged, **place})
    expect(page.locator("#notice")).to_contain_text("is a folder. Pack it as a ZIP")


def test_signing_out_forgets_the_token(serving, visit):
    with serving(token="a-long-enough-token") as api:
        page = visit(api)
        page.get_by_label("Token", exact=True).fill("a-long-enough-token")
        page.keyboard.press("Enter")
        click(page, "Sign out")
        expect(page.locator("#sign-in")).to_be_visible()
        assert not page.evaluate("sessionStorage.token")


def test_a_pdf_that_is_being_made_belongs_to_its_own_document(opened, paper):
    page, held = opened(paper, "first.tex"), []
    page.route("**/download?format=pdf", lambda route: held.append(route))
    click(page, "PDF")
    expect(page.locator("#pdf")).to_have_text("Compiling…")
    page.locator(".brand").click()
    expect(page.locator("#drop")).to_be_visible()
    page.evaluate(DROP, ["second.tex", paper])
    expect(page.locator("#name")).to_have_text("second.tex")
    expect(page.locator("#pdf")).to_be_enabled()
    held[0].fulfill(status=400, json={"error": "TeX failed."})
    expect(page.locator("#notice")).to_contain_text("first.tex:")


CATALOGUE = """#. <b>Short</b>
#, fuzzy
msgctxt "menu"
msgid "The sum"
msgstr "قديم"

#, c-format
msgid "%d line"
msgid_plural "%d lines"
msgstr[0] ""
"""


def test_a_catalogue_shows_contexts_and_comments_and_a_row_for_each_plural_form(api, opened):
    page = opened(api.upload("app.po", CATALOGUE, system="toy-ar"))
    shown = ["Context: menu", "<b>Short</b>", "Fuzzy translation: قديم"]
    expect(row(page, 1).locator(".about li")).to_have_text(shown)
    expect(page.locator("#rows .form")).to_have_count(6)
    target(page, 4).click()
    retype(page, "سطران")
    expect(row(page, 4).locator(".missing")).to_contain_text("Optional")
    page.keyboard.press("Enter")
    expect(page.locator("#reviewed")).to_have_text("1 of 7 reviewed")
    assert 'msgstr[2] "سطران"' in downloaded(page, "Download")[1].decode()
