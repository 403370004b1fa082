import math
import re

import pytest

INI = """[feature]
UnknownWordPenalty
WordPenalty
PhraseDictionaryMemory name=TM num-features=1 path=table input-factor=0 output-factor=0
Distortion
KENLM name=LM0 factor=0 path=lm.arpa order=2

[distortion-limit]
6

[weight]
WordPenalty0= 0
TM= 1
Distortion0= 0.1
LM0= 1
"""
TABLE = """the ||| la ||| 1 ||| 0-0
real ||| réelle ||| 0.9 ||| 0-0
real ||| vraie ||| 0.1 ||| 0-0
line ||| droite ||| 1 ||| 0-0
"""


@pytest.fixture
def decode(tarjam, tmp_path):
    (tmp_path / "table").write_text(TABLE, encoding="utf-8")
    arpa = tarjam("lm", "-o", 2, stdin="la droite réelle\n" * 5 + "vraie\n").out
    (tmp_path / "lm.arpa").write_text(arpa, encoding="utf-8")

    def run(*flags, line="the real line", ini=INI):
        (tmp_path / "moses.ini").write_text(ini)
        return tarjam("decode", "-f", tmp_path / "moses.ini", *flags, stdin=line)

    return run


def with_second_table(tmp_path, mapping):
    (tmp_path / "more").write_text("real ||| vraie ||| 0.5\nodd ||| impaire ||| 0.25\n", "utf-8")
    second = "PhraseDictionaryMemory name=More num-features=1 path=more\nDistortion\n"
    return INI.replace("Distortion\n", second) + f"More= 1\n[mapping]\n{mapping}\n"


def listed_scores(decode, tmp_path, ini, line):
    decode("-n-best-list", tmp_path / "list", 9, line=line, ini=ini)
    rows = re.findall(
        r"\| (\w+)  \|.*TM= (\S+) More= (\S+)", (tmp_path / "list").read_text("utf-8")
    )
    return {(word, *(round(math.exp(float(x)), 2) for x in scores)) for word, *scores in rows}


def test_alternative_tables_each_give_their_options_with_their_own_scores(decode, tmp_path):
    ini = with_second_table(tmp_path, "0 T 0\n1 T 1")
    found = listed_scores(decode, tmp_path, ini, "real\nodd")
    assert found == {("réelle", 0.9, 1), ("vraie", 0.1, 1), ("vraie", 1, 0.5), ("impaire", 1, 0.25)}


def test_tables_in_one_path_keep_only_the_pairs_that_all_have(decode, tmp_path):
    ini = with_second_table(tmp_path, "0 T 0\n0 T 1")
    assert listed_scores(decode, tmp_path, ini, "real") == {("vraie", 0.1, 0.5)}


def test_scores_and_features_are_those_of_moses(tarjam, moses_small, tmp_path):
    flags = "-i", moses_small / "input.en", "-n-best-list", tmp_path / "list", 5, "distinct"
    tarjam("decode", "-f", moses_small / "moses.ini", *flags)

    def read(path):
        rows = [line.split(" ||| ") for line in path.read_text(encoding="utf-8").splitlines()]
        names = {tuple(re.findall(r"\w+=", row[2])) for row in rows}
        values = {
            (n, text): [*map(float, re.sub(r"\w+=", "", f).split()), float(total)]
            for n, text, f, total in rows
        }
        return names, values, {row[0]: float(row[3]) for row in reversed(rows)}

    (names, values, best), (their_names, their_values, their_best) = map(
        read, (tmp_path / "list", moses_small / "nbest.txt")
    )
    assert names == their_names
    assert sum(best[n] > their_best[n] - 0.002 for n in their_best) >= 98
    # Two derivations of one text can tie, so a few may differ.
    same = [values.get(key) == pytest.approx(their_values[key], abs=0.002) for key in their_values]
    assert sum(same) >= 0.95 * len(same)


@pytest.mark.parametrize(
    ("flags", "line", "expected"),
    [
        ([], "the real line", "la droite réelle "),
        (["-dl", 0], "the real line", "la réelle droite "),
        (
            ["-search-algorithm", 1, "-cbp", 50, "-threads", "all"],
            "the real line",
            "la droite réelle ",
        ),
        (["-weight-overwrite", "TM= -9"], "real", "vraie "),
        (["-t"], "the real line", "la |0-0| droite |2-2| réelle |1-1| "),
        (["-print-alignment-info"], "the real line", "la droite réelle  ||| 0-0 2-1 1-2 "),
        (["-mark-unknown"], "the zork", "la UNKzork "),
        (["-drop-unknown"], "the zork", "la "),
        (["-mbr"], "the real line", "la droite réelle "),
        (["-xml-input", "exclusive"], 'the <n translation="ligne">line</n>', "la ligne "),
        (
            ["-xml-input", "inclusive"],
            'the <n translation="ligne" prob="0.01">line</n>',
            "la droite ",
        ),
        (["-xml-input", "exclusive"], "the real <wall/> line", "la réelle droite "),
        (["-xml-input", "exclusive"], "<zone> the real </zone> line", "la réelle droite "),
        (["-xml-input", "ignore"], 'the <n translation="ligne">line</n>', "la droite "),
    ],
)
def test_each_flag_does_what_it_does_in_moses(decode, flags, line, expected):
    assert decode(*flags, line=line).out == f"{expected}\n"


def test_the_printed_score_is_the_total_of_the_list(decode):
    listed = decode("-n-best-list", "-", 2).out.splitlines()
    assert len(listed) == 2
    assert decode("-output-hypo-score").out.split()[0] == listed[0].split()[-1]


def test_weights_are_shown_as_mert_reads_them(decode):
    assert decode("-show-weights").out.splitlines() == [
        "Distortion0= 0.1",
        "LM0= 1",
        "WordPenalty0= 0",
        "TM= 1",
        "UnknownWordPenalty0 UNTUNEABLE",
    ]


def test_an_edited_table_is_compiled_again(decode, tmp_path):
    decode()
    (tmp_path / "table").write_text(TABLE.replace("droite", "courbe"), encoding="utf-8")
    assert decode(line="line").out == "courbe \n"


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("PhraseDictionaryMemory", "PhraseDictionaryCompact", "PhraseDictionaryCompact"),
        ("output-factor=0", "output-factor=0,1", "output-factor=0,1"),
        ("Distortion\n", "OpSequenceModel path=x\n", "OpSequenceModel"),
        ("[distortion-limit]", "[max-chart-span]", "max-chart-span"),
        ("[distortion-limit]\n6", "[search-algorithm]\n3", "search-algorithm"),
        ("[distortion-limit]\n6", "[monotone-at-punctuation]", "monotone-at-punctuation"),
        ("TM= 1", "TM= 1 1", "TM needs 1 weights"),
        ("TM= 1", "TM= nan", "TM's weights must be numbers"),
        ("path=table", "path=gone", "gone"),
    ],
)
def test_what_is_not_supported_is_refused_by_name(decode, old, new, named):
    result = decode(ini=INI.replace(old, new))
    assert (result.status, result.out) == (1, "")
    assert named in result.err


def test_an_impossible_back_off_is_only_very_unlikely(decode, tmp_path):
    arpa = tmp_path / "lm.arpa"
    arpa.write_text(re.sub(r"(\t<s>\t).*", r"\1-inf", arpa.read_text("utf-8")), "utf-8")
    assert decode(line="line").out == "droite \n"


def test_an_unknown_flag_is_refused_by_name(decode):
    assert "-include-lhs is not supported" in decode("-include-lhs").err


def test_bad_markup_is_reported_with_its_line(decode):
    assert (
        "line 2: <zone> is never closed" in decode("-xi", "exclusive", line="the\n<zone> the").err
    )
