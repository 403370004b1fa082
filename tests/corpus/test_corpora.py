import gzip

import polib
import pytest

from tarjam.core.errors import TarjamError
from tarjam.corpus.clean import Cleaner
from tarjam.corpus.masked import mask, words_of
from tarjam.corpus.read import read_pairs, stream_parallel
from tarjam.languages.accelerators import without_accelerators
from tarjam.languages.preprocessor import Preprocessor
from tarjam.languages.sides import tokeniser_for
from tarjam.languages.table import language
from tarjam.smt.align.links import link_lines

EN, FR, AR = map(language, ("en", "fr", "ar"))
PAIRS = [("Yes, it is.", "Oui, c'est vrai."), ('"A" is a set', "« A » est un ensemble")]
TSV = "".join(f"{source}\t{target}\n" for source, target in PAIRS)
CSV = '"Yes, it is.","Oui, c\'est vrai."\n"""A"" is a set",« A » est un ensemble\n'
TMX = """<?xml version="1.0" encoding="UTF-16"?><tmx version="1.4"><body>
<tu><tuv xml:lang="FR-fr"><seg>Oui, c'est vrai.</seg></tuv><tuv xml:lang="en-GB"><seg>Yes,
 <bpt i="1">&lt;b></bpt>it<ept i="1">&lt;/b></ept> is.</seg></tuv></tu>
<tu><tuv xml:lang="en"><seg>"A" is a set</seg></tuv><tuv xml:lang="de"><seg>x</seg></tuv>
<tuv xml:lang="fr"><seg>« A » est un ensemble</seg></tuv></tu></body></tmx>"""
XLIFF = """<xliff version="1.2"><file source-language="en" target-language="fr"><body>
<trans-unit><source>Yes, <g id="1">it</g> is.</source><target>Oui, c'est vrai.</target></trans-unit>
<trans-unit><source>A guess</source><target state="needs-l10n">Faux</target></trans-unit>
<trans-unit><source>"A" is a set</source><target>« A » est un ensemble</target></trans-unit>
</body></file></xliff>"""
PO = """msgid "Yes, it is."
msgstr "Oui, c'est vrai."

#, fuzzy
msgid "A guess"
msgstr "Faux"

msgid "\\"A\\" is a set"
msgstr "« A » est un ensemble"
"""


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tsv", TSV.encode()),
        ("a.TSV.gz", gzip.compress(TSV.encode())),
        ("a.txt", TSV.replace("\n", "\r\n").encode("utf-8-sig")),
        ("a.tsv", f"My notes\n\nEnglish\tFrench\n\t\n{TSV}\n\n".encode()),
        ("a.tsv", TSV.replace("\n", "\t\t\n").encode()),
        ("a.tsv", TSV.replace('"A" is a set', '"""A"" is a set"').encode()),
        ("a.tsv", ("id\tfr\ten\n" + "".join(f"1\t{b}\t{a}\n" for a, b in PAIRS)).encode()),
        ("a.csv", CSV.encode()),
        ("a.csv", f"source,target\n{CSV}".encode()),
        (
            "a.csv",
            'sep=;\nYes, it is.;Oui, c\'est vrai.\n"""A"" is a set";« A » est un ensemble'.encode(),
        ),
        ("a.tmx", TMX.encode("utf-16")),
        ("a.po", PO.encode()),
        ("a.csv", f"```csv\n{CSV}```\n".encode()),
        ("a.xlf", XLIFF.encode()),
    ],
    ids=range(14),
)
def test_every_way_of_saving_a_corpus_gives_the_same_pairs(name, content, tmp_path):
    (tmp_path / name).write_bytes(content)
    assert read_pairs(tmp_path / name, EN, FR) == PAIRS


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.tsv", f"{TSV}no tab here\n".encode(), "line 3: there is one column"),
        ("a.tsv", f"{TSV}a\tb\tc\n".encode(), "line 3: there are 3 columns"),
        ("a.tsv", TSV.encode() + b"caf\xe9\tx\n", "line 3: this is not UTF-8"),
        ("a.tsv.gz", gzip.compress(TSV.encode())[:-9], "not a whole gzip file"),
        ("a.csv", b'a,b\nc,"d\ne,f\n', "line 2: a quotation mark is never closed"),
        ("a.tsv", b"k1\tthe sum\tla somme et le produit des deux\n", "3 columns of text"),
        ("a.mo", b"\xde\x12\x04\x95" + bytes(4) + b"\xff" * 12, "not a whole .mo file"),
        ("a.tmx", b"<tmx><tu>", "not well-formed"),
        ("a.tmx", TMX.replace("fr", "it").replace("FR", "it").encode("utf-16"), "no en-fr pairs"),
        ("a.po", b'msgid ""\nmsgstr "Language: ja\\n"\n', "is in ja, not in fr"),
        ("a.xliff", XLIFF.replace('"fr"', '"de"').encode(), "this catalogue is in de"),
        ("a.XLSX", b"PK\3\4\0", "not a whole workbook"),
    ],
    ids=range(12),
)
def test_a_bad_corpus_is_explained(name, content, message, tmp_path):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(TarjamError, match=message):
        read_pairs(tmp_path / name, EN, FR)


def test_the_placeholders_of_xliff_keep_their_names_when_they_move(tmp_path):
    one, two = '<x id="1"/>', '<x id="a-b"/>'
    content = XLIFF.replace('"A" is a set', f"{one} of {two}").replace("« A »", f"{two}, {one}")
    (tmp_path / "a.xlf").write_text(content)
    pair = "{code_1} of {code_a_b}", "{code_a_b}, {code_1} est un ensemble"
    assert read_pairs(tmp_path / "a.xlf", EN, FR)[1] == pair


@pytest.mark.parametrize("limit", ["MOST_PAIRS", "MOST_HELD"])
def test_a_glossary_too_large_to_hold_is_refused(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(f"tarjam.corpus.read.{limit}", 1)
    (tmp_path / "a.tsv").write_text(TSV)
    with pytest.raises(TarjamError, match="Train on it instead"):
        read_pairs(tmp_path / "a.tsv", EN, FR)


def test_sides_of_unequal_length_are_refused(tmp_path):
    (tmp_path / "a.en").write_text("one\ntwo\n\n")
    (tmp_path / "a.fr").write_text("un\n")
    with pytest.raises(TarjamError, match=r"a.en has 2 lines but .*a.fr has 1"):
        list(stream_parallel(tmp_path / "a.en", tmp_path / "a.fr"))


def test_cleaning_counts_what_each_rule_drops():
    cleaner = Cleaner(EN, AR, max_words=10, max_ratio=3)
    cleaner.hold_out([("This is held out.", "هذه جملة اختبار")])
    good = [("a set", "مجموعة"), ("if $a + b + c + d + e + f$", "إذا $a + b + c + d + e + f$")]
    bad = {
        "empty": ("a set", ""),
        "too long": ("word " * 11, "كلمة " * 11),
        "length ratio": ("one two three four five six", "ستة"),
        "wrong script": ("مجموعة", "a set"),
        "duplicate": good[0],
        "in dev or test": ("this is HELD out", "ترجمة أخرى"),
    }
    assert cleaner.clean([*good, *bad.values()]) == good
    assert cleaner.dropped == dict.fromkeys(bad, 1)


def test_placeholders_are_linked_by_the_formula_that_they_stand_for():
    source = words_of(["$a$ divides $b+1$ and $c$ $d$"], tokeniser_for("en", "fr"))
    target = words_of(["$b + 1$ est multiple de $a$"], tokeniser_for("fr", "en"))
    masked = mask(source, target, Preprocessor("en", True), Preprocessor("fr", False))
    assert link_lines(masked.placeholder_links) == ["2-0 0-4"]


def test_a_folder_gives_the_catalogues_of_the_target_language(tmp_path):
    plural = 'msgid "a set"\nmsgid_plural "sets"\nmsgstr[0] "un ensemble"\nmsgstr[1] "ensembles"\n'
    header = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=ISO-8859-1\\n"\n\n'
    for code, content in (("fr_CA", PO + plural), ("de", 'msgid "set"\nmsgstr "Menge"\n')):
        (folder := tmp_path / code / "LC_MESSAGES").mkdir(parents=True)
        polib.pofile(header + content).save_as_mofile(folder / "program.mo")
    (tmp_path / "fr.po").write_text('msgctxt "menu"\nmsgid "_Open"\nmsgstr "_Ouvrir"\n')
    more = [("a set", "un ensemble"), ("sets", "ensembles"), ("Open", "Ouvrir")]
    assert sorted(read_pairs(tmp_path, EN, FR)) == sorted(PAIRS + more)
    with pytest.raises(TarjamError, match=r"holds no translated \.po or \.mo file in ar"):
        read_pairs(tmp_path, EN, AR)


@pytest.mark.parametrize(
    ("pair", "bare"),
    [
        (("C_onfigure...", "_வடிவமை..."), ("Configure...", "வடிவமை...")),
        (("_Title:", "தலைப்பு (_T):"), ("Title:", "தலைப்பு:")),
        (("Play&list", "தொகுப்பு&பட்டியல்"), ("Playlist", "தொகுப்புபட்டியல்")),
        (("~Save", "Enregistrer"), ("Save", "Enregistrer")),
        (("Theorem~A", "Théorème~A"), None),
        (("a~function", "une~fonction"), None),
        (("Let x_i be real", "Soit x_i réel"), None),
        (("R&D costs", "coûts de recherche"), None),
        (("Set max_size", "Régler la taille"), None),
    ],
)
def test_accelerators_leave_a_corpus_but_names_and_ties_stay(pair, bare):
    assert without_accelerators(*pair) == (bare or pair)


def test_numbered_arguments_are_linked_to_those_that_they_number():
    source = words_of(["%s of %s"], tokeniser_for("en", "ta"))
    target = words_of(["%2$sஇல் %1$s"], tokeniser_for("ta", "en"))
    masked = mask(source, target, Preprocessor("en", True), Preprocessor("ta", False))
    assert link_lines(masked.placeholder_links) == ["2-0 0-2"]
