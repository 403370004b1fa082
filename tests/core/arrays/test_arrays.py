import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tarjam.core.arrays import scanning, store
from tarjam.core.arrays.grouping import group, group_runs
from tarjam.core.arrays.kernel import kernel
from tarjam.core.arrays.printing import put_float
from tarjam.core.arrays.ragged import Ragged
from tarjam.core.errors import InputError


@kernel
def print_float(out, number):
    return put_float(out, 0, number)


@given(st.lists(st.one_of(st.integers(0, 5), st.integers(0, 2**63 - 1))))
def test_groups_are_numbered_in_the_order_of_their_keys(keys):
    groups = group(np.array(keys, np.int64))
    assert groups.of_item.tolist() == [sorted(set(keys)).index(key) for key in keys]
    assert groups.members.tolist() == sorted(range(len(keys)), key=keys.__getitem__)


@given(st.lists(st.lists(st.sampled_from([1, 2, 2**20]), max_size=9)))
def test_runs_are_grouped_in_dictionary_order(rows):
    ragged, distinct = Ragged.of(rows), sorted(set(map(tuple, rows)))
    groups = group_runs(ragged.values, ragged.offsets[:-1], ragged.lengths, padding=0)
    assert groups.of_item.tolist() == [distinct.index(tuple(row)) for row in rows]


@given(st.floats(-(2.0**19), 2.0**19, width=32))
def test_a_printed_float_reads_back_to_seven_digits(number):
    out = np.zeros(16, np.uint8)
    written = out[: print_float(out, np.float32(number))].tobytes()
    assert float(written) == pytest.approx(number, rel=6e-7, abs=0)


@given(st.lists(st.lists(st.text("abé\u00a0س", min_size=1))), st.sampled_from(["\n", "\r\n", "\r"]))
def test_scanning_gives_back_the_words_whatever_the_line_end(lines, end):
    text = scanning.scan(
        ["".join(" \t".join(line) + end for line in lines).encode("utf-8-sig")], "x"
    )
    assert [[text.words[word] for word in row] for row in text.lines.rows()] == lines


def test_scanning_outgrows_its_first_table():
    words = [f"w{number}" for number in range(200_000)]
    assert scanning.Text.of([" ".join(words)] * 2).words == words


def test_undecodable_bytes_are_reported_with_their_line():
    with pytest.raises(InputError, match=r"corpus, line 2: this is not UTF-8"):
        scanning.scan([b"fine\n", b"caf\xe9\n"], "corpus")


def test_a_truncated_array_is_refused_by_name(tmp_path):
    store.save(tmp_path / "table", {"scores": np.arange(1000)})
    path = tmp_path / "table" / "scores.npy"
    path.write_bytes(path.read_bytes()[:500])
    with pytest.raises(InputError, match=r"scores.npy: .* cut short"):
        store.load(tmp_path / "table")


def test_a_newer_format_is_refused(tmp_path):
    store.save(tmp_path / "table", {})
    (tmp_path / "table" / "arrays.json").write_text(json.dumps({"format": 99}))
    with pytest.raises(InputError, match=r"format 99.*Upgrade"):
        store.load(tmp_path / "table")


def test_a_kernels_cache_key_follows_the_constants_that_it_imports(monkeypatch):
    from tarjam.core.arrays.kernel import fingerprint
    from tarjam.smt.decode import edges

    before = fingerprint.__wrapped__(edges.__name__)
    monkeypatch.setattr(edges, "MONOTONE", 2)
    assert fingerprint.__wrapped__(edges.__name__) != before
