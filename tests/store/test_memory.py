from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from latex_documents import write_paper
from stand_ins import Rewriting
from toy import toy_pairs, write_pairs

from tarjam import Translator
from tarjam.corpus.read import read_pairs
from tarjam.documents.document import ReadOptions
from tarjam.documents.formats import read_document
from tarjam.languages.table import language
from tarjam.segment import Origin, Translation, as_written, marks
from tarjam.server.tmx import as_tmx
from tarjam.store.pairs import GivenPairs, StoredPairs
from tarjam.store.post_edits import PostEdits
from tarjam.tex.inline import read_line

TEXTS = st.text("abதé!", min_size=1, max_size=3)


@given(pairs=st.lists(st.tuples(TEXTS, TEXTS)), asked=TEXTS)
def test_a_stored_memory_gives_the_most_frequent_translation(pairs, asked, tmp_path_factory):
    path = tmp_path_factory.getbasetemp() / "memory.tsv"
    StoredPairs.write(path, (counts := Counter(pairs)).items())
    for source in {asked, *(source for source, _ in pairs)}:
        known = {target: count for (ours, target), count in counts.items() if ours == source}
        found = StoredPairs(path).find((source,))
        assert known[found[0]] == max(known.values()) if known else found is None


def test_a_match_carries_the_marks_of_its_source():
    segment = read_line("%s of <b>%d</b>")
    found = GivenPairs([("%s of <b>%d</b>", "<b>%2$d</b> இல் %1$s")]).find(segment)
    assert as_written(found) == "<b>%d</b> இல் %s"
    assert sorted(marks(found)) == sorted(marks(segment))


@pytest.mark.parametrize("translation", ["%d இல் %s", "%s", "%s %d %d"])
def test_a_translation_with_other_arguments_is_no_match(translation):
    assert GivenPairs([("%s of %d", translation)]).find(read_line("%s of %d")) is None


def test_a_given_memory_wins_over_the_glossary_which_wins_over_the_corpus(toy, tmp_path):
    source, target = next(p for p in toy_pairs(400) if "curve" in p[0] and "$" not in p[0])
    glossary = write_pairs(tmp_path / "terms.tsv", [("curve", "trace")])
    memory = write_pairs(tmp_path / "memory.tsv", [(source, "Ainsi."), ("%s of %d", "%2$d: %1$s")])
    [[match]] = toy.translate_segments([(source,)])
    assert match == Translation((target,), origin=Origin.CORPUS)
    assert "trace" in Translator(toy.model, [glossary]).translate([source])[0]
    translator = Translator(toy.model, [glossary], [memory])
    assert translator.translate([source, "%s of %d"]) == ["Ainsi.", "%2$d: %1$s"]
    assert translator.alternatives([source], 2)[0][0] == "Ainsi."
    assert translator.identity != Translator(toy.model, [glossary]).identity


def test_plain_strings_keep_their_placeholders_and_accelerators(toy):
    texts = ["<p>the curve %1$s</p><p>the <b>sum</b> {name}</p>", "_Matrix", "\n a sum\n\n"]
    assert toy.translate(texts) == [
        "<p>la courbe %1$s</p><p>la <b>somme</b> {name}</p>",
        "_Matrice",
        "\n une somme\n\n",
    ]


def test_a_memory_matches_a_sentence_inside_a_paragraph(toy, tmp_path):
    memory = write_pairs(tmp_path / "memory.tsv", [("It could be zero.", "Peut-être\u00a0!")])
    translator = Translator(toy.model, memories=[memory])
    segments = [("It could be zero. The sum.",), ("It  could be zero. It could be zero.",)]
    (mixed,), (known,) = translator.translate_segments(segments)
    assert (mixed.pieces, mixed.origin) == (("Peut-être\u00a0! La somme.",), Origin.ENGINE)
    assert known.origin is Origin.MEMORY


def test_python_uses_a_correction_before_a_memory_of_the_whole_paragraph(toy_config, tmp_path):
    memory = write_pairs(tmp_path / "memory.tsv", [("One sum. Two sums.", "Un. Deux.")])
    translator = Translator.load(toy_config, workdir=tmp_path, memory=[memory])
    assert translator.translate(["One sum. Two sums."]) == ["Un. Deux."]
    before = translator.identity
    PostEdits(tmp_path / "post-edits/toy.sqlite", "en", "fr").save(("Two sums.",), ("Bis.",), 0)
    assert translator.translate(["One sum. Two sums."]) == ["Un. Bis."]
    assert translator.identity != before


def test_pairs_that_were_set_aside_for_dev_still_match(tmp_path):
    pairs = toy_pairs(1500)
    write_pairs(tmp_path / "pairs.tsv", pairs)
    (tmp_path / "a.yaml").write_text(
        "{source: en, target: fr, train: [pairs.tsv], tune: {rounds: 1}}"
    )
    translator = Translator.load(tmp_path / "a.yaml", workdir=tmp_path)
    assert any(path.stat().st_size for path in tmp_path.rglob("dev.source"))
    found = translator.translate_segments([read_line(source) for source, _ in pairs])
    assert {best.origin for (best,) in found} == {Origin.CORPUS}


def test_an_exported_tmx_gives_each_sentence_of_a_document_its_correction(tmp_path):
    body = "Let \\R{} be \\emph{odd}~\\cite[p.~2]{a} % why\n 5\\% $x\n+1$\\footnote{Yes.} here."
    paper = write_paper(tmp_path, body, r"\newcommand{\R}{\ensuremath{\mathbb R}}")
    store = PostEdits(tmp_path / "edits.sqlite", "en", "fr")
    sources = [passage.segment for passage in read_document(paper, ReadOptions()).passages]
    for source in sources:
        store.save(source, Rewriting(str.upper).translate(source), 0)
    (tmp_path / "out.tmx").write_bytes(as_tmx(store.in_force(), "en", "fr"))
    given = GivenPairs(read_pairs(tmp_path / "out.tmx", language("en"), language("fr"), True))
    assert list(map(given.find, sources)) == list(map(store.translation_of, sources))


def test_the_inline_codes_of_a_tmx_are_placeholders(tmp_path):
    bold = '<bpt i="1">{\\b </bpt>%s<ept i="1">}</ept>'
    (tmp_path / "a.tmx").write_text(
        f'<tmx><body><tu><tuv xml:lang="en"><seg>Save<ph>&lt;br/&gt;</ph>{bold % "all"} '
        f'<ph>%s</ph></seg></tuv><tuv xml:lang="fr"><seg>Garder<ph>&lt;br/&gt;</ph><ph>%s</ph> '
        f"{bold % 'tout'}</seg></tuv></tu></body></tmx>"
    )
    pairs = read_pairs(tmp_path / "a.tmx", language("en"), language("fr"))
    assert pairs == [("Save<br/><1>all</1> %s", "Garder<br/>%s <1>tout</1>")]
    found = GivenPairs(pairs).find(read_line("Save<br/><b>all</b> %s"))
    assert as_written(found) == "Garder<br/>%s <b>tout</b>"
