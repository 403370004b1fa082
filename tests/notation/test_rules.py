import pytest
from notation_formulae import arabic, convert

from tarjam.core.errors import InputError, TarjamError
from tarjam.notation.options import NotationOptions


@pytest.fixture
def rules(tmp_path):
    def write(text):
        (tmp_path / "rules.yaml").write_bytes(text.encode())
        return (tmp_path / "rules.yaml",)

    return write


def test_a_users_rules_override_the_built_in_ones(rules):
    own = rules("letters: {t: ن, y: هـ}\nfunctions: {sin: جب, log: ''}")
    assert arabic(r"t+n+y+\sin\log", rules=own) == (
        r"ن+\mathtailed{ن}+\mathinitial{ه}+\arabfun{جب}\log"
    )


def test_a_users_rules_extend_the_built_in_ones(rules):
    own = rules(
        "\ufeffsymbols: [\\foo]\r\ncommands:\r\n  '{keep} {math}': \\tint\r\nunits: {lb: رطل}\r\n"
        "functions: {erf: خطأ}\r\n"
    )
    latin = r"\foo\tint{a}{a}2\,\mathrm{lb}\operatorname{erf}"
    assert convert(latin).obstacle
    assert arabic(latin, rules=own) == r"\foo\tint{a}{أ}2\,\arabunit{رطل}\arabfun{خطأ}"


@pytest.mark.parametrize(
    "text",
    [
        "```yaml\r\nletters:\r\n  x: ق\r\n```\r\n",
        "letters:\n\xa0\xa0x:\xa0ق\n",
        "functions:\n  # sin: جب\nletters: {x: ق}",
    ],
)
def test_rules_that_were_pasted_or_partly_commented_out_are_read(rules, text):
    assert arabic("x", rules=rules(text)) == "ق"


def test_a_preset_in_a_users_rules_applies_only_when_chosen(rules):
    own = rules("presets: {machrek: {functions: {tan: ظل}}}")
    assert arabic(r"\tan", rules=own) == r"\arabfun{ظا}"
    assert arabic(r"\tan", rules=own, preset="machrek") == r"\arabfun{ظل}"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("leters: {x: س}", "nearest is `letters`"),
        ("letters: [x]", "must be a table"),
        ("letters: {x: s}", "names no shape"),
        ("letters: {x: tailed د}", "names no shape"),
        ("letters: {xy: س}", "is not a letter"),
        ("functions: {sin: جتا}", "would both be printed as جتا"),
        (r"functions: {sin: '\input x'}", "must be in Arabic letters"),
        ("commands: {'{maths}': \\foo}", "Cannot read the macro declaration"),
        ("fonts: {\\mathrm: [[a]]}", "single value"),
        ("version: 2", "version 1"),
        ("a: b\nletters: {x: [", "line 2: this is not YAML"),
        ("letters: {x: س}\nletters: {y: ص}", "line 2: letters is given twice"),
        ("commands:\n  {keep}: \\foo", "line 2: a key with brackets or braces needs 'quotes'"),
        ("letters:\n\tx: س", "line 2: .*not tabs"),
        ("- a", "must be a table"),
    ],
)
def test_a_fault_in_the_rules_is_named_with_its_file(rules, text, message):
    with pytest.raises(InputError, match=f"rules.yaml.*{message}"):
        convert("x", rules=rules(text))


def test_a_preset_gives_way_to_an_explicit_choice():
    assert NotationOptions.choose(preset="machrek", digits=None).digits == "eastern"
    chosen = NotationOptions.choose(preset="machrek", digits="western")
    assert (chosen.notation, chosen.digits) == ("alphabetic", "western")


@pytest.mark.parametrize(
    "choices", [{"encoding": "iso-8859-6"}, {"letter_dots": False}, {"notation": "pure"}]
)
def test_options_that_would_be_ignored_are_refused(choices):
    with pytest.raises(TarjamError):
        NotationOptions(**choices)
