"""Reviewing a catalogue through the API, from the upload to the compiled file."""

import gettext
import io
import subprocess

import polib
import pytest
from browsing import needs_chromium, retype, row
from lxml import etree

TEMPLATE = """msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\\n"

#. On a button
msgctxt "window"
msgid "Close"
msgstr ""

msgctxt "distance"
msgid "Close"
msgstr ""

msgid "Close"
msgstr ""

#, fuzzy, c-format
#| msgid "A sum %s"
msgid "The sum %s"
msgstr "مجموع %s"

#, fuzzy
msgid "The line"
msgstr "الخط"

msgid "Ro_tate"
msgstr ""

#, c-format
msgid "%d file"
msgid_plural "%d files"
msgstr[0] ""
msgstr[1] ""

#, c-format
msgid "%s has %d"
msgstr ""
"""
FORMS = [["لا ملفات"], ["ملف واحد"], ["ملفان"], [0, " ملفات"], [0, " ملفًا"], [0, " ملف"]]


@pytest.fixture
def api(serving):
    with serving("toy-ar") as client:
        yield client


def downloaded(api, job):
    return api.get(f"{job['at']}/download").raise_for_status().content


def compiled(content):
    done = subprocess.run(["msgfmt", "-c", "-o-", "-"], input=content, capture_output=True)
    assert not done.returncode, done.stderr
    return gettext.GNUTranslations(io.BytesIO(done.stdout))


def test_rows_show_contexts_comments_forms_and_fuzzy_text(api):
    rows = api.sentences(api.upload("a.pot", TEMPLATE))
    assert [row["about"]["context"] for row in rows[:3]] == ["window", "distance", ""]
    assert rows[0]["about"]["comments"] == ["On a button"]
    assert (rows[0]["source"], rows[0]["marks"]) == (["Close"], [])
    assert (rows[3]["translation"], rows[3]["reviewed"]) == (["مجموع ", 0], False)
    names = [row["about"]["form"].partition(":")[0] for row in rows[6:12]]
    assert names == ["zero", "one", "two", "few", "many", "other"]


def test_what_was_saved_is_compiled_and_no_guess_is(api, tmp_path):
    job = api.upload("a.pot", TEMPLATE)
    saved = {0: ["أغلق"], 1: ["قريب"], 3: ["المجموع ", 0], 5: ["_دوّر"]} | dict(enumerate(FORMS, 6))
    for index, translation in saved.items():
        api.save(job, index, translation).raise_for_status()
    program = compiled(content := downloaded(api, job))
    assert [program.pgettext(name, "Close") for name in ("window", "distance")] == ["أغلق", "قريب"]
    found = list(map(program.gettext, ["Close", "The sum %s", "The line", "Ro_tate"]))
    assert found == ["Close", "المجموع %s", "The line", "_دوّر"]
    forms = [program.ngettext("%d file", "%d files", n) for n in (0, 1, 2, 3, 11, 100)]
    assert forms == ["لا ملفات", "ملف واحد", "ملفان", "%d ملفات", "%d ملفًا", "%d ملف"]
    assert '#, fuzzy\nmsgid "The line"\nmsgstr "الخط"' in content.decode()
    assert b"#|" not in content

    (tmp_path / "a.pot").write_text(TEMPLATE, encoding="utf-8")
    written = api.app.state.systems.served(None).translator.translate_file(tmp_path / "a.pot")
    assert compiled(written.main.read_bytes())._catalog == program._catalog


def test_a_form_for_many_numbers_needs_its_number_and_holds_the_entry_back(api):
    job = api.upload("a.pot", TEMPLATE)
    assert "%d" in api.save(job, 9, ["ملفات"]).json()["error"]
    api.save(job, 7, FORMS[1]).raise_for_status()
    entry = polib.pofile(downloaded(api, job).decode()).find("%d file")
    assert (entry.fuzzy, entry.msgstr_plural[1]) == (True, "ملف واحد")


def test_the_tmx_numbers_arguments_that_changed_places(api):
    job = api.upload("a.pot", TEMPLATE)
    api.save(job, 12, [1, " في ", 0]).raise_for_status()
    api.save(job, 0, ["أغلق"]).raise_for_status()
    root = etree.fromstring(api.get("/corrections.tmx").content)
    assert root.xpath("//seg/text()") == ["%s has %d", "%2$d في %1$s", "Close", "أغلق"]
    assert root.xpath("//prop[@type='x-context']/text()") == ["window"]


def test_a_saved_xliff_unit_is_finished_and_a_draft_has_a_row(api):
    units = (
        '<trans-unit id="1" resname="door"><source>Close</source><note>A verb</note></trans-unit>'
        '<trans-unit id="2" resname="near"><source>Close</source>'
        '<target state="needs-review-translation">قريب</target></trans-unit>'
    )
    job = api.upload("a.xlf", f'<xliff version="1.2"><file><body>{units}</body></file></xliff>')
    first, second = api.sentences(job)
    assert ("A verb" in first["about"]["comments"], second["translation"]) == (True, ["قريب"])
    api.save(job, 0, ["أغلق"]).raise_for_status()
    targets = etree.fromstring(downloaded(api, job)).iter("target")
    found = [(target.text, target.get("state")) for target in targets]
    assert found == [("أغلق", "translated"), ("قريب", "needs-review-translation")]


@needs_chromium
def test_a_plural_form_is_typed_in_the_page_without_its_number(api, visit):
    job = api.upload("a.pot", TEMPLATE)
    page = visit(api, f"/#{job['id']}")
    row(page, 9).get_by_text("Plural form: two: 2").wait_for()
    row(page, 9).locator(".target").click()
    retype(page, "ملفان")
    page.keyboard.press("Enter")
    row(page, 9).locator(".state", has_text="Saved").wait_for()
    assert 'msgstr[2] "ملفان"' in downloaded(api, job).decode()
