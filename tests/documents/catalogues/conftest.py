import re
import shutil
import subprocess
from dataclasses import replace

import pytest
from stand_ins import Rewriting

from tarjam.corpus.read import read_entries
from tarjam.documents.known import Known
from tarjam.languages.table import language
from tarjam.translator.documents import DocumentOptions, translate_document


@pytest.fixture
def translate(tmp_path):
    """Translate a catalogue's content, in capitals unless an engine is given."""

    def run(content, engine=None, target="ta", name="in.po", memory=None):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        options = DocumentOptions("en", target, cache=tmp_path / "cache", force=True)
        if memory:
            (given := tmp_path / memory[0]).write_text(memory[1], encoding="utf-8")
            entries = read_entries(given, language("en"), language(target))
            options = replace(options, known=Known(lambda: entries))
        return translate_document(path, engine or Rewriting(str.upper), options).main

    return run


@pytest.fixture
def msgfmt():
    """Return the errors that gettext finds in a catalogue."""
    if not shutil.which("msgfmt"):
        pytest.skip("gettext is not installed")

    def check(path):
        command = ["msgfmt", "--check", "--use-fuzzy", "--output-file=-", path]
        lines = subprocess.run(command, capture_output=True).stderr.decode(errors="replace")
        return [line for line in re.findall(r":\d+: .*", lines) if "warning" not in line]

    return check
