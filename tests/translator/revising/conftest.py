import pytest
from latex_documents import body_of, write_paper
from stand_ins import Rewriting

from tarjam.translator.documents import DocumentOptions, translate_document


class Desk:
    """A paper, and its translation into capitals."""

    def __init__(self, folder):
        self.folder, self.engine = folder, Rewriting(str.upper)

    def translate(self, *arguments, **options):
        self.write(*arguments, **options)
        return body_of(self.report.main)

    def write(self, body=None, preamble="", path=None, **options):
        if body is not None:
            write_paper(self.folder, body, preamble)
        options = DocumentOptions("en", "ar", cache=self.folder / ".cache", **options)
        self.report = translate_document(path or self.folder / "paper.tex", self.engine, options)

    def edit(self, *changes, path=None):
        path = path or self.report.main
        text = path.read_text(encoding="utf-8")
        for old, new in zip(changes[::2], changes[1::2], strict=True):
            assert old in text
            text = text.replace(old, new, 1)
        path.write_text(text, encoding="utf-8")


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)
