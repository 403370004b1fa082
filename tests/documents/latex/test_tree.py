import gzip
import io
import tarfile
import zipfile

import pytest
from latex_documents import read, render, write_paper
from stand_ins import Rewriting

from tarjam.core.errors import InputError
from tarjam.documents import limits

MAIN = rb"\documentclass{article}\begin{document}\input{parts/one}\end{document}"
FILES = {
    "bundle/article.tex": MAIN,
    "bundle/parts/one.tex": b"Some prose.",
    "bundle/figure.tex": rb"\documentclass{standalone}\begin{document}x\end{document}",
    "bundle/plot.png": b"png",
}


def pack(path, files):
    if path.suffix == ".zip":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(name, content)
    else:
        with tarfile.open(path, "w:gz") as archive:
            for name, content in files.items():
                member = tarfile.TarInfo(name)
                member.size = len(content)
                archive.addfile(member, io.BytesIO(content))
    return path


each_archive = pytest.mark.parametrize("name", ["paper.zip", "paper.tar.gz"])


@each_archive
def test_an_archive_gives_its_main_file_and_what_that_uses(tmp_path, name):
    rendering = render(read(pack(tmp_path / name, FILES)), Rewriting(str.upper))
    assert rendering.main == "article.tex"
    assert rendering.files["parts/one.tex"] == b"SOME PROSE."
    assert set(rendering.files) == {"article.tex", "parts/one.tex", "latexmkrc"}


def test_a_gzipped_paper_from_arxiv_needs_no_tar(tmp_path):
    paper = write_paper(tmp_path, "Some prose.")
    (tmp_path / "1234.tar.gz").write_bytes(gzip.compress(paper.read_bytes()))
    assert read(tmp_path / "1234.tar.gz").passages[0].segment == ("Some prose.",)


@each_archive
@pytest.mark.parametrize("member", ["../out.tex", "/out.tex", "a/../../out.tex", "C:/out.tex"])
def test_a_name_that_leaves_the_archive_is_refused(tmp_path, name, member):
    with pytest.raises(InputError, match="points outside the archive"):
        read(pack(tmp_path / name, {**FILES, member: b"x"}))


@each_archive
def test_an_archive_too_large_or_damaged_is_refused(tmp_path, name, monkeypatch):
    path = pack(tmp_path / name, {**FILES, "bundle/big": bytes(5000)})
    monkeypatch.setattr(limits, "TREE_BYTES", 4000)
    with pytest.raises(InputError, match="holds more than"):
        read(path)
    path.write_bytes(path.read_bytes()[:60])
    with pytest.raises(InputError, match="cannot be unpacked"):
        read(path)


def test_an_archive_is_known_by_its_content(tmp_path):
    packed = pack(tmp_path / "paper.tar.gz", FILES)
    for content in (
        gzip.decompress(packed.read_bytes()),
        pack(tmp_path / "a.zip", FILES).read_bytes(),
    ):
        packed.write_bytes(content)
        assert read(packed).passages[0].segment == ("Some prose.",)


def test_a_zip_from_macos_keeps_its_accented_names(tmp_path):
    main = MAIN.replace(b"parts/one", "Résumé".encode())
    files = {"main.tex": main, "re__sume__.tex": b"Some prose.", "__MACOSX/._main.tex": b"\0"}
    path = pack(tmp_path / "paper.zip", files)
    path.write_bytes(path.read_bytes().replace(b"e__", "e\u0301".encode()))
    assert read(path).passages[0].segment == ("Some prose.",)


def test_a_zip_that_cannot_be_unpacked_safely_says_why(tmp_path):
    with zipfile.ZipFile(tmp_path / "paper.zip", "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("main.tex", MAIN)
    with pytest.raises(InputError, match="not packed by the usual method"):
        read(tmp_path / "paper.zip")


def test_files_are_found_in_another_letter_case(tmp_path):
    (tmp_path / "intro.tex").write_text("Some prose.")
    (tmp_path / "Plot.PNG").write_text("png")
    paper = write_paper(tmp_path, r"\input{Intro}\includegraphics{plot.png}")
    files = render(read(paper), Rewriting(str.upper)).files
    assert (files["intro.tex"], "Plot.PNG" in files) == (b"SOME PROSE.", True)


def test_a_folder_with_two_documents_gives_both(tmp_path):
    write_paper(tmp_path, "Words.", name="one.tex")
    write_paper(tmp_path, "Words.", name="two.tex")
    assert [passage.file for passage in read(tmp_path).passages] == ["one.tex", "two.tex"]


@pytest.mark.parametrize(
    "command",
    [r"\input{../private}", r"\input{link}", r"\import{../}{private}", r"\input{HERE/private}"],
)
def test_nothing_outside_the_folder_is_read_or_copied(tmp_path, command):
    (tmp_path / "private.tex").write_text("Private words.")
    body = command.replace("HERE", str(tmp_path)) + r"\includegraphics{../private.tex}"
    paper = write_paper(tmp_path / "paper", body)
    (tmp_path / "paper/link.tex").symlink_to(tmp_path / "private.tex")
    for document in read(paper), read(paper.parent):
        assert not document.passages
        assert set(render(document, Rewriting()).files) - {"latexmkrc"} == {"paper.tex"}
        assert len(document.notes) == 2


@pytest.mark.parametrize("command", [r"\input ../x", "\\input\n  ../x", r"\input ./../x"])
def test_a_path_without_braces_leads_to_the_same_place_from_the_output(tmp_path, command):
    document = read(write_paper(tmp_path / "paper", command))
    rendering = render(document, Rewriting(), folder=tmp_path / "far/away")
    assert b" ../../x\n" in rendering.files["paper.tex"]


def test_a_root_above_the_main_file_lets_it_read_a_sibling_folder(tmp_path):
    paper = write_paper(tmp_path / "sheet", r"\input{../common/intro}")
    (tmp_path / "common").mkdir()
    (tmp_path / "common/intro.tex").write_text("Shared words.")
    rendering = render(read(paper, root=tmp_path), Rewriting(str.upper))
    assert (rendering.main, rendering.files["common/intro.tex"]) == (
        "sheet/paper.tex",
        b"SHARED WORDS.",
    )


def test_only_the_files_that_a_paper_names_go_with_it(tmp_path):
    needed = ["figures/a b.pdf", "figures/c.png", "data.csv", "refs.bib", "own.sty", "paper.bbl"]
    for name in [*needed, "tax-return.pdf", "figures/unused.png", "paper.pdf"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("x")
    body = r"""\includegraphics{a b}\includegraphics{\folder/c.png}
        \lstinputlisting{data.csv}\bibliography{absent,refs}"""
    paper = write_paper(tmp_path, body, r"\graphicspath{{figures/}}\def\folder{figures}")
    assert set(render(read(paper), Rewriting()).files) == {"paper.tex", *needed}
