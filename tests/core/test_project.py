import shutil

from toy import write_toy_system

from tarjam import Translator
from tarjam.core.project import Project


def two_configs(folder):
    for name in "ab":
        (folder / name).mkdir()
    first, second = (write_toy_system(folder / name) for name in "ab")
    for corpus in second.parent.glob("*.tsv"):
        corpus.write_text(corpus.read_text().replace("somme", "addition"))
    return first, second


def test_two_configs_of_one_name_share_nothing(tmp_path):
    first, second = two_configs(tmp_path)
    names = [
        Project(tmp_path / "work").system(path).name for path in (first, second, first, second)
    ]
    assert names[0] == names[2] == "toy" != names[1] == names[3]


def test_a_model_that_names_no_owner_goes_to_the_config_that_it_came_from(tmp_path):
    first, second = two_configs(tmp_path)
    Translator.load(first, workdir=tmp_path / "work")
    shutil.rmtree(tmp_path / "work/.systems")
    project = Project(tmp_path / "work")
    assert project.system(second).name != "toy" == project.system(first).name
    moved = first.parent.rename(tmp_path / "moved") / first.name
    assert project.system(second).name != "toy" == project.system(moved).name
