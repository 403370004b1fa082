"""With too little memory, work spills to disk and gives what it gives in memory."""

import gzip
import subprocess
import sys
from typing import NamedTuple

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tarjam import Translator
from tarjam.config import read_config
from tarjam.core import files
from tarjam.core.arrays import columns, scanning
from tarjam.core.arrays.mapped import Growing
from tarjam.core.arrays.ragged import Ragged
from tarjam.core.arrays.scanning import Text
from tarjam.core.arrays.shuffle import Shuffle, by_part, part_edges
from tarjam.core.errors import InputError
from tarjam.core.resources.budget import Budget, using
from tarjam.smt.align.aligner import align
from tarjam.smt.align.links import one_link
from tarjam.smt.align.symmetrise import symmetrise
from tarjam.smt.ngram.arpa import arpa_chunks
from tarjam.smt.ngram.automaton import LanguageModel
from tarjam.smt.ngram.estimate import estimate
from tarjam.smt.phrases.bitext import Aligned
from tarjam.smt.phrases.score import Scorer, Scoring


@pytest.fixture
def scratch_files(monkeypatch):
    made, make = [], Budget.scratch_file
    monkeypatch.setattr(Budget, "scratch_file", lambda self: made.append(1) or make(self))
    return made


class Rows(NamedTuple):
    keys: np.ndarray
    words: Ragged
    wide: np.ndarray
    flags: np.ndarray


@settings(max_examples=30)
@given(
    st.lists(
        st.lists(st.lists(st.integers(0, 9), max_size=3), max_size=20), min_size=1, max_size=6
    ),
    st.integers(1, 5),
    st.sampled_from([100, 2000, 10**9]),
)
def test_a_shuffle_gives_back_every_row_by_range_and_then_in_order(shards, parts, memory):
    edges, everything = part_edges(np.arange(28), parts), [row for rows in shards for row in rows]
    with using(Budget(memory)):
        shuffle = Shuffle()
        for rows in shards:
            keys = np.array([sum(row) for row in rows], np.int64)
            table = Rows(keys, Ragged.of(rows), np.outer(keys, [0.5, 2]), keys % 2 == 1)
            order, starts = by_part(keys, edges)
            shuffle.add(columns.taken(table, order), starts)
        found = list(shuffle.parts())
    expected = sorted(everything, key=lambda row: np.searchsorted(edges, sum(row), "right"))
    assert [row for part in found for row in part.words.rows()] == expected
    for keys, words, wide, flags in found:
        assert keys.tolist() == list(map(sum, words.rows()))
        assert (wide[:, 1] == 2 * keys).all()
        assert (flags == keys % 2).all()


lines = st.lists(st.sampled_from("abcd"), max_size=5).map(" ".join)


@pytest.mark.filterwarnings("error::RuntimeWarning")
@settings(max_examples=40)
@given(st.lists(st.tuples(lines, lines), max_size=12), st.integers(0, 12), st.integers(1, 4))
def test_shards_of_one_line_or_of_empty_ones_change_nothing(pairs, place, order):
    pairs.insert(place, ("a", "a"))
    source, target = (Text.of(side) for side in zip(*pairs, strict=True))
    diagonals = (range(min(len(ours.split()), len(theirs.split()))) for ours, theirs in pairs)
    links = Ragged.of([[one_link(at, at) for at in diagonal] for diagonal in diagonals])
    corpus, scoring = Aligned.of(source.lines, target.lines, links), Scoring(3, "kneser-ney")

    def built(memory):
        with using(Budget(memory)):
            parts = list(Scorer(corpus, source.words, target.words, scoring).parts())
            tables = [gzip.decompress(b"".join(part.text[n] for part in parts)) for n in (0, 1)]
            rows = symmetrise(*align(source, target), "union").size
            return tables, b"".join(arpa_chunks(estimate(target, order))), rows

    assert built(1000) == built(10**9)


def test_an_array_that_outgrows_the_memory_moves_to_a_file_without_a_name(tmp_path, scratch_files):
    with using(Budget(32_000, scratch=tmp_path)):
        grown = Growing(np.empty((0, 2), np.int32))
        for start in range(0, 2000, 100):
            grown.append(np.arange(start, start + 100).reshape(-1, 2))
        assert grown.finished().tolist() == np.arange(2000).reshape(-1, 2).tolist()
    assert scratch_files
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("options", [[], ["--order", "6", "--min-count", "2"]])
def test_a_language_model_does_not_depend_on_the_memory(tarjam, sides, options, scratch_files):
    whole = tarjam("lm", *options, stdin=sides[1].read_text()).out
    assert not scratch_files
    assert tarjam("lm", *options, "--memory", "10MB", stdin=sides[1].read_text()).out == whole
    assert scratch_files
    assert "\\5-grams:" in whole


def test_a_model_compiled_a_window_at_a_time_scores_alike(sides):
    table, text = estimate(scanning.read(sides[1]), 4), scanning.read(sides[1])
    with using(Budget(100_000)):
        in_windows = LanguageModel.compile(table)
    assert (in_windows.word_scores(text) == LanguageModel.compile(table).word_scores(text)).all()


@pytest.mark.parametrize("options", [["--smoothing", "kneser-ney"], ["--significance"]])
def test_phrase_tables_do_not_depend_on_the_memory(tarjam, sides, options, tmp_path, scratch_files):
    (links := tmp_path / "links").write_text(tarjam("align", *sides).out)
    tarjam("phrases", *sides, links, *options, "--output", tmp_path / "whole")
    assert not scratch_files
    tarjam("phrases", *sides, links, *options, "--output", tmp_path / "parts", "--memory", "10MB")
    assert scratch_files
    for name in ("phrase-table.gz", "reordering-table.gz"):
        whole, parts = ((tmp_path / way / name).read_bytes() for way in ("whole", "parts"))
        assert gzip.decompress(parts).splitlines() == gzip.decompress(whole).splitlines() != []


def test_shards_are_aligned_nearly_as_the_whole_is(tarjam, sides):
    whole, shards = (
        {(row, link) for row, line in enumerate(done.out.splitlines()) for link in line.split()}
        for done in (tarjam("align", *sides), tarjam("align", *sides, "--memory", "10MB"))
    )
    assert whole != shards
    assert len(whole & shards) > 0.9 * len(whole | shards)


def test_selection_does_not_depend_on_the_memory(tarjam, large_config, tmp_path):
    inputs = ["--in-domain", large_config.with_name("train.tsv"), "--share", "0.5"]
    inputs += ["--pool", large_config.with_name("general.tsv")]
    tarjam("select", *inputs, "--output", tmp_path / "whole")
    tarjam("select", *inputs, "--output", tmp_path / "parts", "--memory", "10MB")
    assert (tmp_path / "parts").read_text() == (tmp_path / "whole").read_text()
    assert len(files.read_lines(tmp_path / "parts")) == 3000


def test_a_system_larger_than_its_memory_trains_and_translates(large_config, tmp_path):
    translator = Translator.load(large_config, workdir=tmp_path)
    assert sum(path.stat().st_size for path in translator.model.folder.rglob("*.npy")) > 1e7
    assert translator.translate(["The real curve gives a norm."]) == [
        "La courbe réelle donne une norme."
    ]


def test_lines_are_counted_across_blocks(tmp_path):
    (path := tmp_path / "long.gz").write_bytes(gzip.compress(b"a few words\r\n" * 10**6 + b"\xe9"))
    for read in (scanning.read, files.read_lines):
        with pytest.raises(InputError, match=r"line 1,?000,?001: this is not UTF-8"):
            read(path)


def test_an_endless_line_is_refused(tmp_path):
    (path := tmp_path / "a.gz").write_bytes(gzip.compress(b"one\n" + b"a" * 10**8, 1))
    with pytest.raises(InputError, match="line 2: this line is over 64 MB"):
        files.read_lines(path)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere pages are counted otherwise")
def test_mapped_pages_are_handed_back_and_keep_what_was_written():
    program = """if True:
        import time, numpy, psutil
        from tarjam.core.arrays.mapped import zeros
        from tarjam.core.resources.budget import Budget, using
        with using(Budget(10**8)):
            (array := zeros(2 * 10**8, numpy.uint8)).fill(1)
            while psutil.Process().memory_info().shared > 10**8:
                time.sleep(0.01)
            print(numpy.count_nonzero(array))"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=120)
    assert done.stdout == b"200000000\n"


@pytest.mark.parametrize(
    ("written", "size"), [("8GB", 8e9), ("8 gb", 8e9), ("1.5G", 1.5e9), ("512MiB", 2**29)]
)
def test_memory_is_read_as_people_write_it(toy_config, written, size):
    toy_config.write_text(f"{toy_config.read_text()}memory: {written}\n")
    assert read_config(toy_config).memory == size


@pytest.mark.parametrize("written", ["8", "much", "-1GB", "[8GB]"])
def test_memory_without_a_unit_is_refused(toy_config, written):
    toy_config.write_text(f"{toy_config.read_text()}memory: {written}\n")
    with pytest.raises(InputError, match="line 8: memory: give a size with its unit"):
        read_config(toy_config)
