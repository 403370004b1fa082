"""What a document can read, with the sandbox and without."""

import shutil
from pathlib import Path

import pytest
from latex_documents import needs_tex, read, words_on_page, write_paper
from stand_ins import Rewriting, in_arabic_letters
from tex_versions import OTHERS

from tarjam.core.errors import TarjamError
from tarjam.documents.latex import typeset as typesetting
from tarjam.documents.latex.installation import installation_of
from tarjam.documents.latex.sandbox import is_sandboxed
from tarjam.documents.latex.typeset import typeset
from tarjam.translator.documents import DocumentOptions, translate_document

pytestmark = needs_tex
needs_sandbox = pytest.mark.skipif(not is_sandboxed(), reason="bubblewrap is not available")


@pytest.fixture
def no_sandbox(tmp_path, monkeypatch):
    (folder := tmp_path / "bin").mkdir()
    for name in ("lualatex", "pdflatex", "kpsewhich", "bibtex", "pdftotext"):
        (folder / name).symlink_to(shutil.which(name))
    monkeypatch.setenv("PATH", str(folder))


@pytest.fixture
def private(tmp_path):
    (path := tmp_path / "private.txt").write_text("CANARY\n")
    return rf"\detokenize{{{path}}}"


def built(folder, body, program="lualatex", **options):
    return typeset(read(write_paper(folder / "paper", body)).original(), program, **options)


@pytest.mark.parametrize("program", ["pdflatex", "lualatex"])
def test_without_a_sandbox_no_pdf_shows_another_file(tmp_path, no_sandbox, private, program):
    body = rf"\newread\f\openin\f=\expanded{{{private}}} \read\f to\x\x"
    build = built(tmp_path, body, program)
    assert build.pdf is None
    assert "private.txt, outside its folder" in str(build.fault)
    assert "CANARY" in words_on_page(built(tmp_path, body, program, trusted=True).pdf)


def test_without_a_sandbox_a_documents_lua_needs_trust(tmp_path, no_sandbox):
    paper = write_paper(tmp_path, r"Words \directlua{tex.print(6*7)}")
    with pytest.raises(TarjamError, match=r"paper\.tex, line 3: this runs Lua.*--trust"):
        translate_document(paper, Rewriting(), DocumentOptions("en", "ar", pdf=True))
    options = DocumentOptions("en", "ar", pdf=True, trusted=True)
    assert "42" in words_on_page(translate_document(paper, Rewriting(), options).pdf.read_bytes())


def test_without_a_sandbox_lua_finds_no_other_file(tmp_path, no_sandbox, private):
    body = rf"\directlua{{tex.print(io.open('{private}') and 'seen' or 'hidden')}}"
    assert "hidden" in words_on_page(built(tmp_path, body).pdf)


def test_without_a_sandbox_an_ordinary_paper_compiles(tmp_path, no_sandbox):
    (tmp_path / "refs.bib").write_text("@book{a, author={Writer}, title={Rings}, year=2000}")
    body = r"See \textbf{this} $x$ \cite{a}.\bibliographystyle{plain}\bibliography{refs}"
    paper = write_paper(tmp_path, body, r"\usepackage{amsmath,graphicx,hyperref}")
    options = DocumentOptions("en", "ar", pdf=True)
    pdf = translate_document(paper, Rewriting(in_arabic_letters), options).pdf
    assert any("Writer" in word for word in words_on_page(pdf.read_bytes()))


@needs_sandbox
def test_the_sandbox_hides_the_folders_that_projects_lie_in(tmp_path):
    folders = [name for name in ("/opt", "/usr/src", "/usr/share/doc") if Path(name).is_dir()]
    seen = " or ".join(f"lfs.isdir('{name}')" for name in folders)
    body = rf"\directlua{{tex.print(({seen}) and 'seen' or 'hidden')}}"
    assert "hidden" in words_on_page(built(tmp_path, body).pdf)


@needs_sandbox
@pytest.mark.parametrize("folder", OTHERS)
def test_the_sandbox_runs_the_tex_that_is_first_on_the_path(tmp_path, monkeypatch, folder):
    monkeypatch.setenv("PATH", str(folder), prepend=":")
    assert is_sandboxed()
    (version,) = [w for w in words_on_page(built(tmp_path, r"v\the\luatexversion").pdf) if "v" in w]
    assert f"Version {version[1]}.{version[2:]}" in installation_of("lualatex").version


def test_a_macro_that_fills_the_memory_is_stopped(tmp_path, monkeypatch):
    built(tmp_path, "So that the fonts have been read.")
    monkeypatch.setattr(typesetting, "MEMORY_BYTES", 250_000_000)
    assert "250 MB of memory" in str(built(tmp_path, r"\def\R{x\R}$\R$", seconds=30).fault)
