import pytest

from tarjam import Translator


@pytest.fixture(scope="session")
def jrb_ar(workdir):
    return Translator.load("jrb-ar", workdir=workdir)


@pytest.fixture
def write_system(tmp_path):
    """Write pairs and a config for them, and return the config's path."""

    def write(source, target, pairs, more="", **other_files):
        (tmp_path / "train.tsv").write_text("".join(f"{a}\t{b}\n" for a, b in pairs), "utf-8")
        for name, text in other_files.items():
            (tmp_path / f"{name}.txt").write_text(text, "utf-8")
        config = tmp_path / "system.yaml"
        config.write_text(
            f"source: {source}\ntarget: {target}\nunit: character\ntrain: train.tsv\n{more}\n"
        )
        return config

    return write
