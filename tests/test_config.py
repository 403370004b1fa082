import pytest

from tarjam.config import read_config
from tarjam.core.errors import InputError

HEAD = "source: en\ntarget: no\n"


def config_in(folder, text):
    folder.mkdir(exist_ok=True)
    (folder / "system.yaml").write_bytes(text.encode())
    return read_config(folder / "system.yaml")


@pytest.mark.parametrize(
    "text",
    [
        f"```yaml\n{HEAD}train: a.tsv\nlm: {{order: 3}}\n```\n",
        f"{HEAD}train:\xa0a.tsv\nlm:\n\xa0\xa0order:\xa03\n",
        f"\ufeff{HEAD}train:\n- a.tsv\nglossary:\nlm:\n  order: 3\n  classes: ~".replace(
            "\n", "\r\n"
        ),
    ],
)
def test_a_config_that_was_pasted_or_half_filled_reads_as_a_clean_one(tmp_path, text):
    assert config_in(tmp_path, text) == config_in(tmp_path, f"{HEAD}train: a.tsv\nlm: {{order: 3}}")


def test_brackets_in_a_path_are_part_of_its_name(tmp_path):
    folder = tmp_path / "notes [old]"
    config = config_in(folder, f"{HEAD}train: ['*.tsv', 'part[1].csv']")
    for name in "a.tsv", "part1.csv":
        (folder / name).touch()
    assert config.inputs == [folder / "a.tsv", folder / "part[1].csv"]


@pytest.mark.parametrize("declaration", ["spam {text}", ""])
def test_a_faulty_macro_is_refused_before_training(tmp_path, declaration):
    with pytest.raises(InputError, match=r"line 5: macros.*Cannot read the macro declaration"):
        config_in(tmp_path, f"{HEAD}train: a.tsv\nmacros:\n  \\gloss: {declaration}")
