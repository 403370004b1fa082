import os
import shutil

from tarjam.core import files
from tarjam.core.arrays.scanning import Text
from tarjam.pipeline.lm import write_model
from tarjam.smt.decode import compiled
from tarjam.smt.decode.loading import load_language_model
from tarjam.smt.ngram.arpa import arpa_chunks
from tarjam.smt.ngram.estimate import estimate


def test_a_large_copied_table_is_checked_once_and_again_when_it_changes(tmp_path, monkeypatch):
    table, original = estimate(Text.of(["one word"]), 2), tmp_path / "here" / "lm.arpa"
    write_model(table, original)
    files.write_chunks(original, arpa_chunks(table))
    compiled.note_origin([original])
    arpa = shutil.copytree(tmp_path / "here", tmp_path / "there") / "lm.arpa"
    os.utime(arpa, (1, 1))
    reads, read = [], compiled._read_checksum
    monkeypatch.setattr(compiled, "_QUICK_TO_READ", 0)
    monkeypatch.setattr(compiled, "_read_checksum", lambda texts: reads.append(1) or read(texts))
    assert [load_language_model(arpa).words[3] for _ in range(3)] == ["one"] * 3
    assert len(reads) == 1
    files.write_text(arpa, arpa.read_text().replace("one", "two"))
    assert load_language_model(arpa).words[3] == "two"
