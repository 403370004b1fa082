import io
import random
import shutil
import subprocess
import zipfile
from collections import Counter

import pytest
from lxml import etree
from stand_ins import Reordering, Rewriting, in_arabic_letters

from tarjam.core.errors import InputError, TarjamError
from tarjam.documents.document import ReadOptions, Style
from tarjam.documents.formats import read_document
from tarjam.segment import Kind, as_written, marks
from tarjam.translator.documents import DocumentOptions, translate_document

OFFICE = "http://schemas.openxmlformats.org"
SPACES = {"w": f"{OFFICE}/wordprocessingml/2006/main", "m": f"{OFFICE}/officeDocument/2006/math"}
DECLARED = " ".join(f'xmlns:{prefix}="{name}"' for prefix, name in SPACES.items())
MAIN = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"
PACKAGE = {
    "[Content_Types].xml": f'<Types xmlns="{OFFICE}/package/2006/content-types">'
    '<Default Extension="rels" '
    'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    f'<Override PartName="/word/document.xml" ContentType="{MAIN}"/></Types>',
    "_rels/.rels": f'<Relationships xmlns="{OFFICE}/package/2006/relationships">'
    f'<Relationship Id="r" Type="{OFFICE}/officeDocument/2006/relationships/officeDocument" '
    'Target="word/document.xml"/></Relationships>',
}
RAISED = '<w:vertAlign w:val="superscript"/>'
EQUATION = "<m:oMath><m:r><m:t>x&gt;0</m:t></m:r></m:oMath>"
DELETED = '<w:del w:id="1" w:author="A"><w:r><w:delText>old</w:delText></w:r></w:del>'


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*inside):
    return f"<w:p>{''.join(inside)}</w:p>"


def field(code, result):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{edge}"/></w:r>' for edge in ("begin", "separate", "end")
    )
    return f"{begin}<w:r><w:instrText>{code}</w:instrText></w:r>{separate}{run(result)}{end}"


@pytest.fixture
def saved(tmp_path):
    def save(body, **parts):
        parts["document"] = f"<w:body>{body}</w:body>"
        with zipfile.ZipFile(tmp_path / "notes.docx", "w") as zipped:
            for name, content in PACKAGE.items():
                zipped.writestr(name, content)
            for name, inside in parts.items():
                zipped.writestr(f"word/{name}.xml", f"<w:{name} {DECLARED}>{inside}</w:{name}>")
        return tmp_path / "notes.docx"

    return save


def sentences(path):
    return [as_written(p.segment) for p in read_document(path, ReadOptions()).passages]


def rendered(path, engine, target="ar"):
    document = read_document(path, ReadOptions())
    translations = [engine.translate(passage.segment) for passage in document.passages]
    return zipfile.ZipFile(
        io.BytesIO(document.render(translations, Style("en", target)).files[path.name])
    )


def found(package, query, part="document"):
    return etree.fromstring(package.read(f"word/{part}.xml")).xpath(query, namespaces=SPACES)


@pytest.mark.parametrize(
    ("inside", "sentence"),
    [
        ([run("The se"), "<w:proofErr/>", run("t is", "<w:noProof/>"), run(" open")], None),
        ([run("T", "<w:b/>"), run("he set is op"), DELETED, run("en")], None),
        ([run("The set is "), run("open", "<w:b/>")], "The set is <span>open</span>"),
        ([run("Let "), run("f", "<w:i/>"), run(" be odd")], "Let $f$ be odd"),
        ([run("Solve x"), run("2", RAISED), run(" + 1 = 5 now")], "Solve $x^{2} + 1 = 5$ now"),
        ([run("If "), EQUATION, run(", stop")], "If $x>0$, stop"),
    ],
)
def test_a_sentence_is_whole_however_its_runs_are_cut(saved, inside, sentence):
    assert sentences(saved(paragraph(*inside))) == [sentence or "The set is open"]


def test_an_equation_is_a_statement_and_a_field_a_reference(saved):
    path = saved(paragraph(run("By "), field("REF a", "Lemma 2"), run(", we have "), EQUATION))
    [passage] = read_document(path, ReadOptions()).passages
    assert [mark.kind for mark in marks(passage.segment)] == [Kind.REFERENCE, Kind.STATEMENT]


def test_notes_headers_and_text_boxes_are_translated_but_not_comments_or_code(saved):
    box = f"<w:r><w:pict><w:txbxContent>{paragraph(run('box'))}</w:txbxContent></w:pict></w:r>"
    code = paragraph('<w:pPr><w:pStyle w:val="SourceCode"/></w:pPr>', run("print it"))
    parts = {name: paragraph(run("words")) for name in ("footnotes", "header1", "comments")}
    path = saved(paragraph(run("one "), box, run("two")) + code, **parts)
    package = rendered(path, Rewriting(str.upper), "fr")
    assert found(package, "//w:t/text()") == ["ONE ", "BOX", "TWO", "print it"]
    texts = [found(package, "string(//w:t)", name) for name in parts]
    assert texts == ["WORDS", "WORDS", "words"]


def test_prose_runs_from_the_right_and_a_table_of_figures_does_not(saved):
    table = "<w:tbl><w:tblPr><w:tblW/></w:tblPr><w:tr><w:tc>{}</w:tc></w:tr></w:tbl>"
    prose = paragraph("<w:pPr><w:pStyle/><w:jc/></w:pPr>", run("Sum of -5", "<w:b/><w:lang/>"))
    path = saved(table.format(prose) + table.format(paragraph(run("-3"))))
    package = rendered(path, Rewriting(in_arabic_letters))

    def names(query):
        return [etree.QName(element).localname for element in found(package, query)]

    assert names("//w:tblPr/*") == ["bidiVisual", "tblW", "tblW"]
    assert names("//w:pPr/*") == ["pStyle", "bidi", "jc"]
    assert names("(//w:rPr)[1]/*") == ["b", "bCs", "rtl", "lang"]
    assert "-5" in found(package, "string(//w:r[not(w:rPr/w:rtl)])")


def random_paragraph(generator):
    parts = [
        *(run(text) for text in ("the set ", "is op", "en. ", "2 ")),
        *(run("bold words ", "<w:b/>"), run("n", "<w:i/>"), run("2", RAISED)),
        *(
            EQUATION,
            DELETED,
            field("PAGE", "7"),
            run(" ") + field("HYPERLINK x", "a link") + run(" "),
        ),
        f'<w:ins w:id="2" w:author="A">{run(" new words ")}</w:ins>',
        f'<w:bookmarkStart w:id="3"/>{run("marked ")}<w:bookmarkEnd w:id="3"/>',
        *("<w:r><w:tab/></w:r>", '<w:r><w:footnoteReference w:id="1"/></w:r>'),
    ]
    return paragraph(*generator.choices(parts, k=generator.randint(0, 10)))


@pytest.mark.parametrize("seed", range(10))
def test_any_order_of_words_keeps_every_letter_and_object(saved, seed):
    generator = random.Random(seed)
    path = saved("".join(random_paragraph(generator) for _ in range(30)))
    before, same = zipfile.ZipFile(path), rendered(path, Rewriting(), "fr")
    assert [same.read(name) for name in same.namelist()] == list(
        map(before.read, before.namelist())
    )
    after = rendered(path, Reordering(seed=seed), "fr")
    assert Counter("".join(found(after, "//w:t/text()"))) == Counter(
        "".join(found(before, "//w:t/text()"))
    )
    for name in ("m:oMath", "w:del", "w:tab", "w:footnoteReference"):
        assert len(found(after, f"//{name}")) == len(found(before, f"//{name}"))
    edges = "//w:bookmarkStart | //w:bookmarkEnd"
    assert [edge.tag for edge in found(after, edges)] == [e.tag for e in found(before, edges)]
    fields = found(after, "//w:fldChar/@w:fldCharType")
    assert fields == ["begin", "separate", "end"] * (len(fields) // 3)
    codes = "//w:instrText/text() | //w:fldSimple/@w:instr"
    assert Counter(found(after, codes)) == Counter(found(before, codes))


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_libreoffice_opens_the_translation(saved, tmp_path):
    path = saved(paragraph(run("a &lt; b is "), run("true", "<w:b/>")))
    engine = Rewriting(lambda word: {"is": "قول", "true": "صحيح"}.get(word, word))
    main = translate_document(path, engine, DocumentOptions("en", "ar")).main
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--cat", main]
    assert (
        "a < b قول صحيح" in subprocess.run(command, capture_output=True, check=True).stdout.decode()
    )


def test_an_edited_translation_is_not_overwritten(saved):
    options = DocumentOptions("en", "fr")
    main = translate_document(saved(paragraph(run("one"))), Rewriting(str.upper), options).main
    main.write_bytes(edited := main.read_bytes() + b"\0")
    with pytest.raises(TarjamError, match="--force"):
        translate_document(saved(paragraph(run("two"))), Rewriting(str.upper), options)
    assert main.read_bytes() == edited


@pytest.mark.parametrize(
    "content", [b"", b"\xd0\xcf\x11\xe0 an old .doc", b"PK\x05\x06" + bytes(18)]
)
def test_another_kind_of_file_is_refused_with_the_cure(tmp_path, content):
    (tmp_path / "a.docx").write_bytes(content)
    with pytest.raises(InputError, match=r"save it as \.docx"):
        sentences(tmp_path / "a.docx")
