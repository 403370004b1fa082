from math import comb, exp

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tarjam.core import files
from tarjam.core.arrays.ragged import Ragged
from tarjam.core.arrays.scanning import Text
from tarjam.core.errors import InputError
from tarjam.smt.phrases.bitext import Aligned, Bitext
from tarjam.smt.phrases.extract import extract
from tarjam.smt.phrases.faithful import Roles, mark_content, without_stray_negations
from tarjam.smt.phrases.pruning import are_significant
from tarjam.smt.phrases.score import Scorer, Scoring
from tarjam.smt.phrases.text import PHRASE_TABLE, REORDERING_TABLE, read_tables, write_tables


def links_of(*lines):
    return Ragged.of([sorted(j << 16 | i for i, j in line) for line in lines])


def listed(table):
    def spell(rows, words):
        return [" ".join(words[word] for word in row) for row in rows.rows()]

    sources = spell(table.sources.take(table.source_of_entry), table.source_words)
    pairs = zip(sources, spell(table.entries.targets, table.target_words), strict=True)
    scores = np.exp(np.hstack([table.entries.scores, table.entries.reordering]))
    return dict(zip(pairs, scores.tolist(), strict=True))


def test_long_pairs_that_are_seen_once_can_be_left_out():
    source, target = Text.of(["a b c", "a b d"]), Text.of(["x y z", "x y w"])
    corpus = Aligned.of(source.lines, target.lines, links_of(*[[(0, 0), (1, 1), (2, 2)]] * 2))
    table = Scorer(corpus, source.words, target.words, Scoring(max_singleton_length=1)).table()
    assert {ours for ours, _ in listed(table)} == {"a", "b", "c", "d", "a b"}


def test_tables_are_those_of_moses(tarjam, moses_small, tmp_path):
    names = "train.en", "train.ar", "links.grow-diag-final-and"
    tarjam("phrases", *(moses_small / name for name in names), "--output", tmp_path)
    for name in (PHRASE_TABLE, REORDERING_TABLE):
        ours, theirs = (
            [line.split(" ||| ") for line in files.read_lines(folder / name)]
            for folder in (tmp_path, moses_small)
        )
        assert [row[:2] + row[3:] for row in ours] == [row[:2] + row[3:] for row in theirs]
        scores = [np.array([row[2].split() for row in rows], float) for rows in (ours, theirs)]
        np.testing.assert_allclose(*scores, rtol=1e-3)


@given(st.sets(st.tuples(st.integers(0, 5), st.integers(0, 5)), max_size=8), st.integers(1, 6))
def test_exactly_the_consistent_pairs_are_extracted(links, longest):
    spans = [(start, size) for start in range(6) for size in range(1, min(longest, 6 - start) + 1)]
    expected = []
    for source, source_size in spans:
        for target, target_size in spans:
            inside = [
                (0 <= i - source < source_size, 0 <= j - target < target_size) for i, j in links
            ]
            if (True, True) in inside and all(ours == theirs for ours, theirs in inside):
                expected.append((source, target, source_size, target_size))
    words = Ragged.of([range(6)])
    found = extract(Bitext.of(words, words, links_of(links)), longest)
    assert sorted(row[:4] for row in found.tolist()) == sorted(expected)


def table_of(source, target, links, weights=None, **options):
    corpus = Aligned.of(source.lines, target.lines, links, weights)
    return Scorer(corpus, source.words, target.words, Scoring(**options)).table()


def scored(**options):
    source, target = Text.of(["a"] * 4), Text.of(["x", "x", "x", "y"])
    return table_of(source, target, links_of(*[[(0, 0)]] * 4), **options)


def test_smoothing_takes_most_from_rare_pairs():
    plain, smooth = (listed(scored(smoothing=name)) for name in ("none", "kneser-ney"))
    assert [plain["a", word][2] for word in "xy"] == pytest.approx([0.75, 0.25])
    assert [smooth["a", word][2] for word in "xy"] == pytest.approx([1.5 / 4, 0.5 / 4])


def test_smoothing_a_tiny_corpus_leaves_every_pair_some_probability():
    words = Text.of(list("abcddeefff"))
    table = listed(table_of(words, words, links_of(*[[(0, 0)]] * 10), smoothing="kneser-ney"))
    assert [table[word, word][2] for word in "adf"] == pytest.approx([0.5, 0.5, 0.5])


def test_a_weighted_sentence_counts_for_more():
    table = listed(scored(weights=np.array([1.0, 1, 1, 9])))
    assert table["a", "y"][2:4] == pytest.approx([0.75, 0.75])


def test_written_tables_read_back_in_any_order(tmp_path):
    write_tables(table := scored(rarity=True), tmp_path)
    files.write_lines(tmp_path / "reversed", files.read_lines(tmp_path / REORDERING_TABLE)[::-1])
    again = listed(read_tables(tmp_path / PHRASE_TABLE, 5, tmp_path / "reversed"))
    assert again == {
        pair: pytest.approx(scores, rel=1e-5) for pair, scores in listed(table).items()
    }


def test_pairs_that_lose_or_invent_a_placeholder_are_dropped():
    source, target = (
        Text.of(["of @term@", "of @term@", "of"]),
        Text.of(["de @term@", "de", "@term@ du"]),
    )
    links = links_of([(0, 0), (1, 1)], [(0, 0)], [(0, 1)])
    roles = Roles.of(source.words, target.words, ["@term@"])
    kept = listed(table_of(source, target, links, roles=roles))
    assert set(kept) == {
        ("of", "de"),
        ("of", "du"),
        ("@term@", "@term@"),
        ("of @term@", "de @term@"),
    }


def negating(source, target, ours, theirs):
    roles = Roles.of(source.words, target.words, [])
    for side, text, word in zip(roles, (source, target), (ours, theirs), strict=True):
        side["negates"] = side["may_negate"] = np.isin(text.words, word.split())
    return roles


def test_pairs_that_lose_or_invent_a_negation_are_dropped():
    source, target = (
        Text.of(["no", "no", "ends", "nonzero"]),
        Text.of(["aucun", "un", "finit pas", "non nul"]),
    )
    links = links_of(*[[(0, 0)]] * 3, [(0, 0), (0, 1)])
    roles = negating(source, target, "no", "aucun pas non")
    kept = listed(table_of(source, target, links, roles=roles))
    assert set(kept) == {("no", "aucun"), ("ends", "finit"), ("nonzero", "non nul")}


def test_pairs_that_lose_a_quantifier_or_a_content_word_are_dropped():
    source = Text.of(["every root", "every root", *["square root"] * 5])
    target = Text.of(["toute racine", "la racine", *["racine carrée"] * 4, "racine"])
    links = links_of(*[[(0, 0), (1, 1)]] * 2, *[[(1, 0), (0, 1)]] * 4, [(1, 0)])
    roles = Roles.of(source.words, target.words, [])
    roles.ours["says"][source.number("every")] = roles.theirs["may"][target.number("toute")] = 1
    mark_content(source.lines, target.lines, links, roles)
    kept = set(listed(table_of(source, target, links, roles=roles)))
    assert kept >= {("every root", "toute racine"), ("square root", "racine carrée")}
    assert not kept & {("every root", "la racine"), ("square root", "racine")}


def test_a_word_that_is_seldom_negated_excuses_no_negation():
    source = Text.of(["is infinite", "is infinite", *["is finite"] * 3, "not"])
    target = Text.of(["non fini", "non fini", *["fini"] * 3, "non"])
    links = links_of([(0, 0), (1, 1)], [(1, 0), (1, 1)], *[[(1, 0)]] * 3, [(0, 0)])
    roles = negating(source, target, "not", "non")
    assert ("is", "non") in listed(table_of(source, target, links, roles=roles))
    links = without_stray_negations(source.lines, target.lines, links, roles)
    kept = listed(table_of(source, target, links, roles=roles))
    assert ("is", "non") not in kept
    assert ("infinite", "non fini") in kept


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("b y 0.5", "expected source"),
        ("b ||| y ||| 0.5 0.5", "asks for 1 scores"),
        ("b ||| y ||| 0.5 ||| 0:0", "not a link"),
        ("b ||| y ||| 0.5 ||| 0-1", "past the end"),
    ],
)
def test_a_damaged_table_is_reported_with_its_line(line, message, tmp_path):
    (tmp_path / "table").write_text(f"a ||| x ||| 0.5\n\n{line}\n")
    with pytest.raises(InputError, match=f"line 3: .*{message}"):
        read_tables(tmp_path / "table", 1, None)


@given(st.integers(1, 40), st.integers(0, 60), st.integers(0, 60), st.integers(0, 3000))
def test_significance_is_fishers_exact_test(both, only_source, only_target, neither):
    source, target = both + only_source, both + only_target
    total = source + only_target + neither
    ways = sum(comb(source, n) * comb(total - source, target - n) for n in range(both, target + 1))
    expected = ways / comb(total, target) < exp(-0.01) / total
    assert are_significant(*np.array([[both], [source], [target]]), total).tolist() == [expected]


@pytest.mark.parametrize("pruning", [{"min_count": 2}, {"significance": True}])
def test_pruning_drops_rare_pairs_but_leaves_each_word_a_translation(pruning):
    pairs = [("a b", "x y")] * 20 + [("c d", "z w")] * 20 + [("a e", "z v")]
    source, target = (Text.of(side) for side in zip(*pairs, strict=True))
    corpus = source, target, links_of(*[[(0, 0), (1, 1)]] * len(pairs))
    whole, pruned = listed(table_of(*corpus)), listed(table_of(*corpus, **pruning))
    assert whole.keys() - pruned.keys() == {("a", "z"), ("a e", "z v")}
    assert pruned == {pair: whole[pair] for pair in pruned}
