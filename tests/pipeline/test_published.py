"""A finished model: what is refused, what is mended, and when it is out of date."""

import json
import re
import shutil

import pytest
from toy import toy_pairs, write_pairs, write_toy_system

from tarjam import TarjamError, Translator

LETTERS = [("כתאב", "كتاب"), ("קאל", "قال"), ("קאל כתאב", "قال كتاب")]
CASES = {
    "words": ("toy", "phrase", "The sum.", "La somme."),
    "letters": ("letters", "phrase", "קאל", "قال"),
    "rules": ("letters", "rules", "קאל", "قال"),
}


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("published")
    write_toy_system(folder)
    write_pairs(folder / "letters.tsv", LETTERS)
    (folder / "letters.yaml").write_text(
        "source: jrb\ntarget: ar\nunit: character\ntrain: letters.tsv\n"
    )
    for name, engine, *_ in CASES.values():
        Translator.load(folder / f"{name}.yaml", engine=engine, workdir=folder)
    return folder


class Moved:
    """Only the models, in another folder."""

    def __init__(self, trained, folder, name, engine, source, target):
        shutil.copytree(
            trained / "models" / name,
            folder / "models" / name,
            ignore=shutil.ignore_patterns("stages"),
            copy_function=shutil.copy,
        )
        self.load = lambda: Translator.load(name, engine=engine, workdir=folder)
        self.works = lambda: self.load().translate([source]) == [target]
        model = self.load().model.folder
        self.files = [model.with_name("current.json"), *model.rglob("*")]
        self.files = [path for path in self.files if path.is_file()]

    def read_at_loading(self, suffix):
        unread = re.compile("report.json|word-counts")  # the second is for learning post-edits
        return [p for p in self.files if p.suffix == suffix and not unread.search(str(p))]


@pytest.fixture(params=CASES)
def moved(request, trained, tmp_path):
    return Moved(trained, tmp_path, *CASES[request.param])


def test_a_moved_model_names_no_path_of_its_old_home(moved, trained):
    assert moved.works()
    assert not [path for path in moved.files if bytes(trained) in path.read_bytes()]


@pytest.mark.parametrize("kept", [None, 0, 0.5, 0.99])
def test_any_one_file_missing_or_cut_short_is_refused_by_name(moved, kept):
    for path in moved.files:
        content = path.read_bytes()
        if kept is None:
            path.unlink()
        elif content:
            path.write_bytes(content[: int(len(content) * kept)])
        else:
            continue
        with pytest.raises(TarjamError, match=f"^{re.escape(str(path))}: .*missing or cut short"):
            moved.load()
        path.write_bytes(content)
    assert moved.works()


def test_any_one_file_of_a_newer_format_is_refused_by_name(moved):
    stamped = moved.read_at_loading(".json")
    assert len(stamped) > 2
    for path in stamped:
        content = path.read_bytes()
        path.write_bytes(re.sub(rb'"format": \d', b'"format": 9', content, count=1))
        with pytest.raises(TarjamError, match=f"^{re.escape(str(path))}: this is format 9"):
            moved.load()
        path.write_bytes(content)


def test_an_array_of_objects_is_refused_unread(trained, tmp_path):
    moved = Moved(trained, tmp_path, *CASES["words"])
    for path in moved.read_at_loading(".npy"):
        content = path.read_bytes()
        path.write_bytes(re.sub(rb"'descr': '[<|][a-z]\d'", b"'descr': '|O' ", content, count=1))
        if path.read_bytes() != content:
            with pytest.raises(TarjamError, match=re.escape(str(path))):
                moved.load()
        path.write_bytes(content)


def test_a_model_cannot_choose_the_program_that_decodes(trained, tmp_path, monkeypatch):
    monkeypatch.delenv("MOSES_ROOT", raising=False)
    monkeypatch.delenv("MOSES_TOOLS", raising=False)
    monkeypatch.setenv("PATH", "")
    moved = Moved(trained, tmp_path, *CASES["words"])
    (tmp_path / "moses").touch(0o755)
    manifest = next(path for path in moved.files if path.name == "model.json")
    facts = json.loads(manifest.read_bytes())
    facts["backends"]["decode"], facts["moses"]["tools"] = "moses", [str(tmp_path)]
    manifest.write_text(json.dumps(facts))
    with pytest.raises(TarjamError, match="Cannot run moses: it is not in the PATH"):
        moved.works()


@pytest.mark.parametrize(
    "name", ["current.json", "model-*/model.json", "model-*/words.arpa.compiled/arcs.npy"]
)
def test_training_mends_a_damaged_model(tarjam, toy_config, tmp_path, name):
    Translator.load(toy_config, workdir=tmp_path)
    # In place, which also cuts the stage's file that the model's is a link to.
    (path,) = tmp_path.glob(f"models/toy/{name}")
    path.write_bytes(path.read_bytes()[:20])
    assert tarjam("train", "--system", toy_config, "--workdir", tmp_path).status == 0
    assert Translator.load("toy", workdir=tmp_path).translate(["The sum."]) == ["La somme."]


def test_a_file_that_joins_or_leaves_a_pattern_is_noticed(tmp_path, capfd):
    def answer():
        return Translator.load(tmp_path / "a.yaml", workdir=tmp_path).translate(["knot"])[0]

    (tmp_path / "a.yaml").write_text("source: en\ntarget: fr\ntrain: '*.tsv'\n")
    write_pairs(tmp_path / "one.tsv", toy_pairs(30))
    assert answer() == "knot"
    added = write_pairs(tmp_path / "two.tsv", [("a knot", "un nœud"), ("knot", "nœud")])
    assert answer() == "nœud"
    added.unlink()
    assert answer() == "knot"
    capfd.readouterr()
    (tmp_path / "one.tsv").touch()
    (tmp_path / "notes.txt").touch()
    assert (answer(), capfd.readouterr().err) == ("knot", "")
