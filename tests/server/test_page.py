"""The page in a real Chromium."""

import re
import shutil

from browsing import DROP, downloaded, needs_chromium, retype, row
from playwright.sync_api import expect

from tarjam.documents.latex.sandbox import is_sandboxed

pytestmark = needs_chromium
expect.set_options(timeout=30_000)


def test_a_paper_is_dropped_corrected_from_the_keyboard_and_downloaded(api, visit, paper):
    page = visit(api)
    expect(page.locator("#drop")).to_be_visible()
    expect(page.locator("#start").get_by_label("Notation")).to_be_hidden()
    page.evaluate(DROP, ["paper.tex", paper])
    expect(row(page, 1).locator(".target")).to_be_focused()
    expect(row(page, 1).locator(".source math")).to_have_count(2)
    expect(row(page, 3).locator(".target .unknown")).to_have_text("manifold")

    retype(page, "Voici ")
    page.keyboard.press("Enter")
    expect(row(page, 1).locator(".problem")).to_contain_text("has lost the formula $f$")
    page.keyboard.press("Control+,")
    page.keyboard.type(" et ")
    page.keyboard.press("Control+,")
    page.keyboard.press("Enter")
    expect(row(page, 1).locator(".state")).to_have_text("Saved")

    expect(row(page, 2).locator(".target")).to_be_focused()
    first = row(page, 2).locator(".alternatives .prose").first
    expect(first.locator("ins, del").first).to_be_visible()
    page.keyboard.press("Alt+1")
    expect(row(page, 2).locator(".state")).to_have_text("Unsaved")
    page.get_by_role("button", name="Download").click()
    expect(page.locator("#notice")).to_contain_text("Sentence 2 is not saved")
    page.keyboard.press("Control+Z")
    expect(row(page, 2).locator(".state")).to_be_empty()

    page.keyboard.press("Alt+ArrowDown")
    retype(page, "Une variété contient la droite.")
    page.keyboard.press("Enter")
    expect(row(page, 4).locator(".target")).to_have_text("La preuve courte suit une variété.")
    expect(row(page, 4).locator(".state")).to_have_text("Updated")

    name, content = downloaded(page, "Download")
    assert name == "paper.fr.tex"
    assert r"Voici $f$ et $C \subset \R$ La \emph{somme réelle} donne" in content.decode()
    assert downloaded(page, "Export TMX")[1].count(b"<tu ") == 2
    if shutil.which("pdflatex") and is_sandboxed():
        assert downloaded(page, "PDF")[1].startswith(b"%PDF")
    page.reload()
    expect(page.locator('[data-state="saved"]')).to_have_count(2)


def test_arabic_runs_right_to_left_with_formulae_as_they_will_print(api, visit):
    page = visit(api)
    page.get_by_label("System").select_option("toy-ar")
    page.locator("#start").get_by_label("Notation").select_option("mirrored")
    content = b"The sum $a < b$ gives a norm $g$."
    page.set_input_files("#file", {"name": "a.txt", "mimeType": "text/plain", "buffer": content})
    expect(page.locator("#facts")).to_contain_text("Mirrored")
    target = row(page, 1).locator(".target")
    expect(target).to_have_css("direction", "rtl")
    a, b, g = (letter.bounding_box()["x"] for letter in target.locator("mi").all())
    assert g < b < a
    expect(target.locator("mi").first).to_have_text("أ")
    a, b, _ = (letter.bounding_box()["x"] for letter in row(page, 1).locator(".source mi").all())
    assert a < b

    # Cutting and pasting moves placeholders, and typed markup stays text.
    page.keyboard.press("Control+A")
    page.keyboard.press("Control+X")
    expect(row(page, 1).locator(".missing button")).to_have_count(2)
    page.keyboard.insert_text("نص <b> ")
    page.keyboard.press("Control+V")
    page.keyboard.press("Enter")
    expect(row(page, 1).locator(".state")).to_have_text("Saved")
    expect(target).to_contain_text("نص <b> ")
    expect(target.locator("math")).to_have_count(2)


def test_the_second_of_two_people_sees_both_versions_and_chooses(api, visit):
    job = api.upload("a.txt", "The sum gives a norm.")
    page = visit(api, f"/#{job['id']}")
    expect(row(page, 1).locator(".target")).to_be_focused()
    retype(page, "La mienne.")
    api.correct("The sum gives a norm.", "La leur.").raise_for_status()
    page.keyboard.press("Enter")
    expect(row(page, 1).locator(".theirs")).to_have_text("La leur.")
    expect(row(page, 1).locator(".target")).to_have_text("La mienne.")
    assert api.translate("The sum gives a norm.") == "La leur."
    page.get_by_role("button", name="Replace it with mine").click()
    expect(row(page, 1).locator(".state")).to_have_text("Saved")
    assert api.translate("The sum gives a norm.") == "La mienne."
    page.get_by_role("button", name="Withdraw").click()
    expect(row(page, 1).locator(".target")).to_have_text("La somme donne une norme.")


def test_the_page_asks_for_the_token_reports_a_bad_file_and_turns_pages(serving, visit):
    with serving(token="a-long-enough-token") as api:
        page = visit(api)
        page.get_by_label("Token", exact=True).fill("a-long-enough-token")
        page.keyboard.press("Enter")
        expect(page.locator("#drop")).to_be_visible()
        page.evaluate(DROP, ["a.zip", "not an archive"])
        expect(page.locator("#notice")).to_contain_text("a.zip: cannot be unpacked")
        expect(page.locator("#drop")).to_be_visible()
        page.evaluate(DROP, ["long.txt", "".join(f"The sum {n}.\n" for n in range(1, 52))])
        row(page, 50).locator(".target").click()
        retype(page, "Pas fini")
        page.keyboard.press("Alt+ArrowDown")
        expect(page.locator("#rows .number")).to_have_text(["51"])
        page.keyboard.press("Alt+ArrowUp")
        expect(page.locator(".active .target")).to_have_text("Pas fini")


def test_the_api_s_docs_load_from_this_server_alone(api, visit):
    page = visit(api, "/docs")
    page.get_by_text(re.compile("^/translate$")).click()
    expect(page.get_by_text("Let $f$ be a continuous function.").first).to_be_visible()
    expect(page.locator(".errors-wrapper")).to_have_count(0)
