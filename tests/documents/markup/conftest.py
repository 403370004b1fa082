import pytest
from stand_ins import Rewriting

from tarjam.translator.documents import DocumentOptions, translate_document


@pytest.fixture
def translate(tmp_path):
    """Translates a text into capitals, as a file of the given kind."""

    def translated(text, suffix=".md", target="fr", engine=None, **options):
        path = tmp_path / f"notes{suffix}"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        options = DocumentOptions("en", target, cache=tmp_path / ".cache", **options)
        translated.report = translate_document(path, engine or Rewriting(str.upper), options)
        return translated.report.main.read_bytes().decode()

    return translated
