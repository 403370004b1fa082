import io
import json
import zipfile

import pytest

CELL = {"cell_type": "markdown", "metadata": {}, "source": ["The **real sum**"]}
WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
FILES = {
    "a.md": ("The **real sum**", "La **somme réelle**"),
    "a.qmd": ("The **real sum**", "La **somme réelle**"),
    "a.Rmd": ("The **real sum**", "La **somme réelle**"),
    "a.ipynb": (json.dumps({"cells": [CELL]}), '["La **somme réelle**"]'),
    "a.html": ("<p>The <b>real sum</b></p>", "<p>La <b>somme réelle</b></p>"),
}


@pytest.mark.parametrize("name", FILES)
def test_markup_is_uploaded_corrected_and_downloaded(api, name):
    source, translation = FILES[name]
    job = api.upload(name, source)
    assert translation in api.get(f"{job['at']}/download").text
    api.save(job, 0, ["<Une> ", 0, "somme", 1]).raise_for_status()
    written = api.get(f"{job['at']}/download").text
    assert ("&lt;Une&gt; <b>somme</b>" if name == "a.html" else "\\<Une> **somme**") in written


def test_a_word_document_is_uploaded_and_downloaded(api):
    body = "<w:body><w:p><w:r><w:t>The sum</w:t></w:r></w:p></w:body>"
    with zipfile.ZipFile(content := io.BytesIO(), "w") as zipped:
        zipped.writestr("word/document.xml", f'<w:document xmlns:w="{WORD}">{body}</w:document>')
    job = api.upload("a.docx", content.getvalue())
    with zipfile.ZipFile(io.BytesIO(api.get(f"{job['at']}/download").content)) as zipped:
        assert b"La somme" in zipped.read("word/document.xml")


def test_html_keeps_placeholders_and_the_spaces_between_them(api):
    for first, second in [("%s", "%d"), ("{0}", "{1}"), ('<x id="1"></x>', '<x id="2"></x>')]:
        both = f"{first} {second}"
        assert api.translate(f"The sum {both}.", format="html") == f"La somme {both}."
