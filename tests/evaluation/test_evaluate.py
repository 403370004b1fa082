import shutil

import pytest
from kenlm_models import load_kenlm
from toy import toy_pairs

from tarjam.smt.decode.export import export
from tarjam.smt.decode.ini import read_ini

pytestmark = pytest.mark.usefixtures("no_report")

PAIRS = toy_pairs(20, seed=7)
SOURCES, TARGETS = zip(*PAIRS, strict=True)
POOR = [line.replace("une", "un").replace("La", "Le") for line in TARGETS]


def test_a_system_gets_every_metric_with_an_interval_and_a_signature(scored):
    result = scored("evaluate")
    labels = ["BLEU", "BLEU-loc", "chrF", "TER", "NIST", "RIBES", "perplexity", "unknown %"]
    assert [row["metric"] for row in result.rows] == labels
    assert result.scores("BLEU") == [100]
    for row in result.rows:
        assert float(row["low"]) <= float(row["score"]) <= float(row["high"])
        assert f"{row['metric']}: {row['signature']}\n" in result.out


def test_perplexity_is_kenlms_over_known_words_and_unknown_words_are_counted(
    scored, write, project
):
    test = write("odd.tsv", [("The zebra gives a sum $x$.", "La somme donne une zèbre.")])
    result = scored("evaluate", "--test", test)
    _, arpa, _ = export(read_ini(project / "models/toy/moses.ini"))
    lm = load_kenlm(arpa)
    known = [p for p, _, unknown in lm.full_scores("la somme donne une zèbre .") if not unknown]
    assert len(known) == 6
    assert result.scores("perplexity") == pytest.approx([10 ** (-sum(known) / 6)], rel=1e-3)
    assert result.scores("unknown %") == [20]


def test_files_made_elsewhere_are_scored_without_training(tarjam, write, tmp_path):
    files = write("poor.txt", POOR), write("good.txt", TARGETS)
    for given in (("--test", write("t.tsv", PAIRS)), ("--references", write("t.fr", TARGETS))):
        result = tarjam("evaluate", "--workdir", tmp_path, *given, "--translations", *files)
        poor, good = result.out.splitlines()[2:4]
        assert poor.startswith("poor") and "p=" not in poor
        assert good.split()[:4] == ["good", "100.0", "±0.0", "p=0.001▲"]
    assert not (tmp_path / "models").exists()


def test_a_further_reference_can_only_help_and_may_have_gaps(scored, write):
    given = "--test", write("t.tsv", PAIRS), "--translations", write("ours.txt", POOR)
    half = write("half.txt", [*POOR[:10], *[""] * 10])
    more = [(), ("--references", half), ("--references", half, write("all.txt", POOR))]
    results = [scored("evaluate", *given, *references) for references in more]
    one, some, both = (result.scores("BLEU")[0] for result in results)
    assert one < some < both == 100
    assert "nrefs:var" in results[1].of("BLEU", "signature")[0]


def test_a_source_file_goes_with_several_references_as_windows_saves_them(scored, write):
    first, second = write("one.txt", POOR), write("two.txt", [])
    second.write_bytes("\r\n".join([*TARGETS, "", ""]).encode("utf-8-sig"))
    result = scored("evaluate", "--source", write("t.en", SOURCES), "--references", first, second)
    assert result.scores("chrF") == [100]
    assert "nrefs:2" in result.of("chrF", "signature")[0]


def test_lines_without_a_reference_are_left_out_on_both_sides(scored, write):
    references = write("theirs.txt", [TARGETS[0], "", *TARGETS[1:], "", ""])
    ours = write("ours.txt", [TARGETS[0], "stray words", *TARGETS[1:], ""])
    assert scored("evaluate", "--references", references, "--translations", ours).scores("TER") == [
        0
    ]


def test_spaces_of_any_kind_score_alike(scored, write):
    ours = write("ours.txt", [line.replace(" ", "\u00a0\t") for line in TARGETS])
    result = scored("evaluate", "--references", write("r.txt", TARGETS), "--translations", ours)
    assert (result.scores("BLEU"), result.scores("TER")) == ([100], [0])


def test_a_tokenised_test_set_scores_as_the_plain_one(scored, write):
    def tokenised(line):
        return line.lower().replace(".", " .")

    result = scored("evaluate", "--test", write("t.tsv", [map(tokenised, p) for p in PAIRS]))
    assert result.scores("BLEU") == [100] and result.scores("TER") == [0]
    assert {"case:lc", "input:detokenised"} < set(result.of("BLEU", "signature")[0].split("|"))
    plain = scored("evaluate", "--test", write("t.tsv", PAIRS))
    assert "case:mixed" in plain.out and "detokenised" not in plain.out


def test_moses_escapes_and_split_placeholders_are_undone(scored, write):
    test = write("t.tsv", [("the sum &amp; % s", "la somme &amp; %s")])
    result = scored("evaluate", "--test", test, "--tokenised")
    assert result.scores("chrF") == [100]
    assert next(result.folder.glob("translations/t/*")).read_text().split()[-2:] == ["&", "%s"]


def test_test_sets_of_the_same_name_stay_apart(scored, write, tmp_path):
    for folder in "ab":
        (tmp_path / folder).mkdir()
    tests = write("a/t.tsv", PAIRS), write("b/t.tsv", zip(SOURCES, POOR, strict=True))
    result = scored("evaluate", "--test", *tests)
    assert result.of("BLEU", "test set") == ["a/t.tsv", "b/t.tsv"]
    assert result.scores("BLEU")[0] > result.scores("BLEU")[1]


def test_a_test_set_that_training_saw_is_pointed_out(scored, write):
    assert "flatters" in scored("evaluate", "--test", write("t.tsv", toy_pairs(5, seed=0))).err
    assert "flatters" not in scored("evaluate").err


def test_a_model_without_its_config_can_be_scored(scored, tarjam, write, project, tmp_path):
    scored("evaluate")
    shutil.copytree(project / "models", tmp_path / "models")
    result = tarjam(
        "evaluate", "--system", "toy", "--workdir", tmp_path, "--test", write("t.tsv", PAIRS)
    )
    assert "toy     100.0" in result.out


def test_letter_errors_come_with_a_confusion_table(scored, write):
    files = "--references", write("r.txt", ["ظهر ظل", "كتاب"])
    ours = write("ours.txt", ["طهر طل", "كتب"])
    result = scored("evaluate", *files, "--translations", ours, "--metrics", "Letter-Error")
    assert result.scores("letter error") == pytest.approx([100 * 3 / 9], abs=1e-3)
    table = result.out.split("Commonest letter errors on r\n")[1].splitlines()
    assert table[1].split() == ["ظ\u200e", "ط\u200e", "2"]
    assert table[2].split() == ["ا\u200e", "(none)", "1"]
    assert "ours,r,ظ,ط,2" in (result.folder / "confusions.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--test t.tsv --translations short.txt", "20 sentences but short.txt has 19 lines."),
        ("--test t.tsv --references short.txt", "20 sentences but short.txt has 19 lines."),
        ("--test t.tsv u.tsv --translations short.txt", "belongs to one test set"),
        ("--test t.tsv u.tsv --references short.txt", "belongs to one test set"),
        ("--test gap.tsv", "gap.tsv: sentence 21 has a reference but no source"),
        ("--test absent.tsv", "absent.tsv: there is no such file"),
        ("--references empty.txt --translations empty.txt", "there is no reference here"),
        ("--references long.txt --translations long.txt", "sentence 1 has 600 words"),
        ("--source short.txt", "--source needs --references"),
        ("--metrics blue", "There is no metric blue"),
        ("--output t.tsv", "--output takes a folder"),
    ],
)
def test_bad_input_is_refused_before_training(
    tarjam, write, toy_config, tmp_path, monkeypatch, arguments, message
):
    monkeypatch.chdir(tmp_path)
    contents = {"t.tsv": PAIRS, "u.tsv": PAIRS, "short.txt": TARGETS[1:], "empty.txt": []}
    contents |= {"long.txt": ["mot " * 600], "gap.tsv": [*PAIRS, ("", TARGETS[0])]}
    for name, lines in contents.items():
        write(name, lines)
    result = tarjam("evaluate", "--system", toy_config, "--workdir", ".", *arguments.split())
    assert result.status == 1
    assert message in result.err.replace(f"{tmp_path}/", "")
    assert not (tmp_path / "models").exists()
