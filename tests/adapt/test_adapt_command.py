import shutil

import pytest
from toy import toy_pairs, write_pairs

from tarjam import Translator
from tarjam.core.project import Project
from tarjam.store.additions import additions_folder, read_additions

SENTENCE = "The real star follows a line."
ADAPTED = "La étoile réelle suit une raie."


@pytest.fixture
def project(toy, tmp_path, tarjam):
    """A copy of the trained toy project, with its verbs."""
    root = tmp_path / "project"
    shutil.copytree(toy.model.folder.parents[2], root)

    class Copy:
        folder, config = root, root / "toy.yaml"
        system = Project(root).system(config)

        def run(self, verb, *arguments):
            return tarjam(verb, *arguments, "--system", self.config, "--workdir", root)

        def load(self):
            return Translator.load(self.config, workdir=root)

    return Copy()


def test_added_pairs_last_until_they_are_rolled_back(project, domain_file):
    earlier = project.load()
    done = project.run("adapt", "--corpus", domain_file)
    assert done.status == 0, done.err
    before, after = next(x for x in done.out.splitlines() if "of the new pairs" in x).split()[-4:-2]
    assert float(after) > float(before) + 20
    assert project.load().translate([SENTENCE]) == [ADAPTED]
    assert "already" in project.run("adapt", "--corpus", domain_file).out

    domain_file.unlink()
    assert "Running" not in project.run("train").err
    assert project.load().translate([SENTENCE]) == [ADAPTED]

    undone = project.run("adapt", "--rollback")
    assert "Running" not in undone.err
    assert project.load().model.folder == earlier.model.folder
    project.run("train")
    assert project.load().translate([SENTENCE]) == earlier.translate([SENTENCE])
    assert "Nothing has been added" in project.run("adapt", "--rollback").err


def test_held_out_pairs_are_learned_in_the_end_and_outlive_the_models(project, tmp_path):
    names = [f"{a}{b}{a}ine" for a in "bdk" for b in "aeiou"]
    pairs = [(f"The {name} gives a sum.", f"La x{name[::-1]} donne une somme.") for name in names]
    assert project.run("adapt", "--corpus", write_pairs(tmp_path / "new.txt", pairs)).status == 0
    shutil.rmtree(project.folder / "models")
    sources, targets = zip(*pairs, strict=True)
    assert project.load().translate(sources) == list(targets)


def test_target_text_changes_the_lms_and_nothing_before_them(project, tmp_path):
    text = tmp_path / "notes.txt"
    text.write_text("\n".join(f"{target} Voilà." for _, target in toy_pairs(60, 9)), "utf-8")
    project.run("train")
    done = project.run("adapt", "--corpus", text)
    assert "sentences in fr" in done.out
    assert "Running lm" in done.err
    assert not any(f"Running {stage}" in done.err for stage in ("tokenise", "align", "phrases"))
    assert "Voilà" in project.load().engine.searcher.lms[0].model.words


def test_self_training_that_gains_nothing_is_not_used(project, tmp_path):
    text = tmp_path / "notes.txt"
    text.write_text("\n".join(source for source, _ in toy_pairs(40, 9)), "utf-8")
    done = project.run("adapt", "--corpus", text)
    assert "translations by the phrase engine kept" in done.out
    assert "joined: dev BLEU 100.0, chrF 100.0 (used)" in done.out


def test_pairs_that_do_harm_on_dev_leave_the_system_as_it_was(project, domain_file, tmp_path):
    earlier = project.load().model.folder
    dev = write_pairs(tmp_path / "dev.tsv", [p for p in toy_pairs(200, 11) if "line" in p[0]])
    project.config.write_text(project.config.read_text() + "adapt: {methods: []}\n")
    harmful = [(s, t.replace("droite", "raie")) for s, t in toy_pairs(2000, 12) if "line" in s]
    done = project.run("adapt", "--corpus", write_pairs(domain_file, harmful), "--dev", dev)
    assert done.status == 1
    assert "does not help on dev" in done.err
    assert project.load().model.folder == earlier
    assert not read_additions(project.system)
    assert not list(additions_folder(project.system).iterdir())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no prose"),
        ("The sum gives a norm; La somme donne une norme\n", "not clearly en or fr"),
        ("1\t2\n", "no pair can be used"),
    ],
)
def test_text_that_cannot_be_used_is_refused_with_its_cause(project, tmp_path, content, cause):
    (path := tmp_path / "given.txt").write_text(content, "utf-8")
    done = project.run("adapt", "--corpus", path)
    assert done.status == 1
    assert cause in done.err
    assert not read_additions(project.system)


def test_a_document_and_its_translation_are_aligned_and_added(project, tmp_path, astronomy):
    paths = tmp_path / "notes.txt", tmp_path / "traduction.txt"
    sources, targets = zip(*astronomy(60, 3), strict=True)
    for path, sentences in zip(paths, (sources, targets[:20] + targets[21:]), strict=True):
        path.write_text(" ".join(sentences), "utf-8")
    assert project.run("adapt", "--corpus", paths[0], "--translation", paths[1]).status == 0
    assert "galaxie" in project.load().translate(["The norm gives a real galaxy."])[0]


def test_a_character_system_with_no_real_pairs_learns_from_added_ones(tarjam, tmp_path):
    # Its corpus is English and Arabic, of which only the Arabic is used.
    write_pairs(tmp_path / "train.tsv", [("book pen", "كتاب قلم"), ("house door", "بيت باب")])
    (config := tmp_path / "jrb.yaml").write_text(
        "source: jrb\ntarget: ar\nunit: character\ntransliterate: {respell: true}\n"
        "train: train.tsv\n"
    )
    added = write_pairs(tmp_path / "edition.tsv", [("מסלה כביר", "مسألة كبير")])
    done = tarjam("adapt", "--corpus", added, "--system", config, "--workdir", tmp_path)
    assert done.status == 0, done.err
    assert Translator.load(config, workdir=tmp_path).translate(["מסלה"]) == ["مسألة"]


def test_test_pairs_that_are_being_added_are_not_scored(project, tmp_path):
    new = [(f"The {name} gives a sum.", f"La {name} donne une somme.") for name in ("ka", "ko")]
    added, test = write_pairs(tmp_path / "a.tsv", new[:1]), write_pairs(tmp_path / "t.tsv", new)
    done = project.run("adapt", "--corpus", added, "--test", test)
    assert "t.tsv: 1 not scored" in done.out
    assert ["t.tsv", "1"] in [line.split()[:2] for line in done.out.splitlines()]
