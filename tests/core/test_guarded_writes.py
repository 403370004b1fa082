import pytest

from tarjam.core.errors import InputError
from tarjam.core.guard import Guard


def test_a_result_replaces_only_an_earlier_result(tmp_path):
    path = tmp_path / "scores.csv"
    for content in (b"1", b"2"):
        Guard().write(path, content)
    path.write_text("checked by hand")
    with pytest.raises(InputError, match=r"has been edited .* --force"):
        Guard().write(path, b"3")
    Guard(force=True).write(path, b"3")
    assert (path.read_text(), (tmp_path / "scores.csv.1.bak").read_text()) == (
        "3",
        "checked by hand",
    )


def test_force_does_not_replace_the_glossary_of_its_run(toy, tmp_path):
    (glossary := tmp_path / "terms.txt").write_text("curve\ttrace\n")
    (path := tmp_path / "a.txt").write_text("The sum.\n")
    with pytest.raises(InputError, match="one of the inputs"):
        type(toy)(toy.model, [glossary]).translate_file(path, glossary, force=True)
