import pytest
from toy import ADJECTIVES, NOUNS, VERBS, toy_pairs

from tarjam.core.arrays.scanning import Text
from tarjam.core.resources.budget import Budget, using
from tarjam.smt.align import aligner
from tarjam.smt.align.links import link_lines
from tarjam.smt.align.symmetrise import symmetrise

PAIRS = [[side.lower().rstrip(".").split() for side in pair] for pair in toy_pairs(300)]
SOURCE, TARGET = (Text.of([" ".join(pair[side]) for pair in PAIRS]) for side in (0, 1))


def share_right(links):
    truth, right = NOUNS | ADJECTIVES | VERBS | {"the": "la", "a": "une"}, 0
    for (source, target), line in zip(PAIRS, link_lines(links), strict=True):
        ends = [map(int, link.split("-")) for link in line.split()]
        right += sum(truth.get(source[i], source[i]) == target[j] for i, j in ends)
    return right / max(len(links.values), len(SOURCE.lines.values))


def test_words_find_their_translations_across_reordering():
    assert share_right(symmetrise(*aligner.align(SOURCE, TARGET), "grow-diag-final-and")) > 0.98


def test_a_corpus_in_shards_is_aligned_whole():
    with using(Budget(memory=150_000)):
        links = symmetrise(*aligner.align(SOURCE, TARGET), "grow-diag-final-and")
    assert share_right(links) > 0.95


def test_the_number_of_cores_changes_nothing(monkeypatch):
    on_all = [links.rows() for links in aligner.align(SOURCE, TARGET)]
    monkeypatch.setattr("tarjam.core.parallel.cores", lambda: 1)
    assert [links.rows() for links in aligner.align(SOURCE, TARGET)] == on_all


def test_symmetrised_links_are_those_of_symal(tarjam, moses_small):
    corpus = moses_small / "train.en", moses_small / "train.ar"
    directions = moses_small / "links.source-to-target", moses_small / "links.target-to-source"
    ours = tarjam("align", *corpus, "--directions", *directions).out
    assert ours == (moses_small / "links.grow-diag-final-and").read_text()


@pytest.mark.parametrize(
    ("heuristic", "expected"),
    [
        ("intersection", "0-0"),
        ("union", "0-0 1-1 0-3 3-3"),
        ("grow", "0-0"),
        ("grow-diag", "0-0 1-1"),
        ("grow-diag-final", "0-0 1-1 0-3 3-3"),
        ("grow-diag-final-and", "0-0 1-1 3-3"),
    ],
)
def test_each_heuristic_adds_its_own_links(tarjam, tmp_path, heuristic, expected):
    for name, line in {"text": "a b c d", "forward": "0-0 1-1 0-3", "backward": "0-0 3-3"}.items():
        (tmp_path / name).write_text(line)
    text, directions = tmp_path / "text", (tmp_path / "forward", tmp_path / "backward")
    result = tarjam("align", text, text, "--symmetrise", heuristic, "--directions", *directions)
    assert result.out.strip() == expected


def test_empty_lines_keep_their_place(tarjam, tmp_path):
    (tmp_path / "a").write_text("\nalpha beta\nalone\n\n")
    (tmp_path / "b").write_text("seul\nalpha beta\n\n\n")
    assert tarjam("align", tmp_path / "a", tmp_path / "b").out == "\n0-0 1-1\n\n\n"
