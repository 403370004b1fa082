import random

import polib
import pytest
from stand_ins import Reordering, Rewriting

from tarjam.core.errors import InputError
from tarjam.segment import Kind, Mark, Translation, as_written

HEADER = r"""msgid ""
msgstr ""
"Language: ta\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Content-Transfer-Encoding: 8bit\n"
"Plural-Forms: nplurals=2; plural=n != 1;\n"

"""
TEMPLATE = r"""#, fuzzy
msgid ""
msgstr ""
"Content-Type: text/plain; charset=CHARSET\n"
"Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;\n"

"""
KEPT = r"""# A translator's comment
msgctxt "verb"
msgid   "Open"
msgstr "தி"
  "ற"

#, fuzzy
#| msgid "Shut"
msgid "Close"
msgstr "மூடு"

msgid "translator-credits"
msgstr ""

#~| msgid "Older"
#~ msgid "Old"
#~ msgstr "பழைய"

"""


class Saying:
    """Answers with one text, in which 0, 1, ... stand for the segment's marks."""

    def __init__(self, *pieces):
        self.pieces = pieces

    def translate_segments(self, segments, count=1):
        found = ([piece for piece in s if isinstance(piece, Mark)] for s in segments)
        return [
            [Translation(tuple(marks[p] if isinstance(p, int) else p for p in self.pieces))]
            for marks in found
        ]


def entry(text, flag="", plural=None):
    forms = {"msgid_plural": plural, "msgstr_plural": {0: "", 1: ""}} if plural else {}
    return f"{polib.POEntry(msgid=text, flags=[f'{flag}-format'] * bool(flag), **forms)}\n"


def entries(path):
    return [found for found in polib.pofile(path) if not found.obsolete]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_only_the_lines_of_empty_entries_change(translate, line_end):
    empty = '#. Hint\n#: a.c:1\n#, c-format\nmsgid "Save %s"\nmsgstr ""\n\n'
    filled = '#. Hint\n#: a.c:1\n#, fuzzy, c-format\nmsgid "Save %s"\nmsgstr "SAVE %s"\n\n'
    last, last_filled = (
        '#| msgid "a"\nmsgid "Go"\nmsgstr ""',
        '#| msgid "a"\nmsgid "Go"\nmsgstr "GO"',
    )
    written = translate((HEADER + empty + KEPT + last).replace("\n", line_end))
    expected = f"{HEADER}{filled}{KEPT}#, fuzzy\n{last_filled}\n"
    assert written.read_bytes().decode() == expected.replace("\n", line_end)


@pytest.mark.parametrize(
    ("target", "language", "forms"),
    [
        ("ta", "ta", ["ONE FILE", "%d FILES"]),
        ("ja", "ja", ["%d FILES"]),
        ("ru", "ru", ["%d FILES"] * 3),
        ("ar", "ar", ["%d FILES", "ONE FILE", *["%d FILES"] * 4]),
        ("pt-br", "pt_BR", ["ONE FILE", "%d FILES"]),
    ],
)
@pytest.mark.parametrize("header", [TEMPLATE, ""], ids=["template", "no header"])
def test_a_template_gets_its_headers_and_every_plural_form(
    translate, msgfmt, header, target, language, forms
):
    written = translate(header + entry("One file", "c", "%d files"), target=target, name="a.pot")
    catalogue = polib.pofile(written)
    assert written.name == f"a.{target}.po"
    assert catalogue.metadata["Language"] == language
    assert catalogue.metadata["Content-Type"].endswith("charset=UTF-8")
    assert list(catalogue[0].msgstr_plural.values()) == forms
    assert not msgfmt(written)


def test_a_half_translated_plural_keeps_its_human_form(translate):
    content = f'{HEADER}msgid "a file"\nmsgid_plural "files"\nmsgstr[0] "கோப்பு"\nmsgstr[1] ""\n'
    assert entries(translate(content))[0].msgstr_plural == {0: "கோப்பு", 1: "FILES"}


def test_an_unknown_plural_rule_is_asked_for(translate):
    with pytest.raises(InputError, match="Add a Plural-Forms header"):
        translate(entry("a file", "", "files"), target="xyz")


def test_a_match_in_the_file_comes_before_the_engine(translate):
    engine = Rewriting(str.upper)
    asked = ["Open", "_Open", "Old", "Close", "Save", " Save\n"]
    written = translate(HEADER + KEPT + "".join(map(entry, asked)), engine)
    found = [found.msgstr for found in entries(written)[3:]]
    assert found == ["திற", "திற (_O)", "பழைய", "CLOSE", "SAVE", " SAVE\n"]
    assert list(map(as_written, engine.seen)) == ["Close", "Save"]


def test_a_match_that_lost_a_placeholder_is_not_copied(translate):
    content = f'{HEADER}msgctxt "a"\nmsgid "Save %s"\nmsgstr "சேமி"\n\n{entry("Save %s", "c")}'
    assert entries(translate(content))[1].msgstr == "SAVE %s"


@pytest.mark.parametrize(
    ("text", "flag", "pieces", "expected"),
    [
        ("%s has %5X", "c", (1, " in ", 0), "%2$5X in %1$s"),
        ("%s has %d", "c", (0, " with ", 1), "%s with %d"),
        ("%s has %d%%", "", (1, 2, " in ", 0), "%2$d%% in %1$s"),
        ('%d <a href="%s">go</a>', "php", (1, "a", 2, 0), '<a href="%2$s">a</a>%1$d'),
        ("{} has {:d}", "python-brace", (1, " in ", 0), "{1:d} in {0}"),
        ("%1 has %2", "qt", (1, "5 in ", 0), "%2 5 in %1"),
        ("%(a)s has %(b)d", "python", (1, " 5% ", 0), "%(b)d 5%% %(a)s"),
        ("It''s {0}", "java", ("l'", 0), "l''{0}"),
        ("<b>Cut</b>", "", (0, "a & b < c", 1), "<b>a &amp; b &lt; c</b>"),
        ("_Open...", "", ("திற...",), "திற (_O)..."),
        ("Save &As PDF", "", ("Enregistrer & partir",), "Enregistrer && p&artir"),
        ("Of the", "", (), "Of the"),
        ("Ro_tate", "", ("_دوّر",), "_دوّر"),
        ("~Quit", "", ("Fermer",), "~Fermer"),
        ("Set max_size", "", ("Régler ", 0), "Régler max_size"),
    ],
)
def test_a_translation_is_written_as_its_program_needs(translate, text, flag, pieces, expected):
    assert entries(translate(HEADER + entry(text, flag), Saying(*pieces)))[0].msgstr == expected


@pytest.mark.parametrize(
    ("text", "segments"),
    [
        ("\n  Name:\t%s \n", ["Name:"]),
        ("  -a, --all   show all", ["show all"]),
        ("<p>One.</p><p><b>Two</b></p>", ["One.", "<b>Two</b>"]),
        ("<b>One\nTwo</b>", ["One", "Two"]),
        ("{n, plural, one {# file} other {# files}}", ["# file", "# files"]),
        (
            "This longer line was wrapped by\nhand in the middle.",
            ["This longer line was wrapped by hand in the middle."],
        ),
    ],
)
def test_layout_stays_while_the_prose_is_translated(translate, text, segments):
    engine = Rewriting()
    assert entries(translate(HEADER + entry(text), engine))[0].msgstr == text
    assert list(map(as_written, engine.seen)) == segments


def test_arguments_that_cannot_be_numbered_keep_their_order(translate):
    for seed in range(5):
        written = translate(HEADER + entry("to %s go %d", "python"), Reordering(seed=seed))
        assert entries(written)[0].msgstr.index("%s") < entries(written)[0].msgstr.index("%d")


PLACEHOLDERS = {
    "c": ["%s", "%d", "%5.2f", "%%", "%lu", "%*d", "%m", "%<PRIu64>", "%c", "%X", "5% of", "%dpx"],
    "php": ["%s", "%d", "%05d", "%%", "%'.10d", '<a href="%s">go</a>'],
    "python": ["%s", "%d", "%r", "%%", "%.*f"],
    "python,": ["%(name)s", "%(count)d", "%(a b)s", "%%"],
    "python-brace": ["{name}", "{0}", "{a.b[0]}", "{x:>{width}}", "{{", "}}"],
    "javascript": ["%s", "%d", "%j"],
    "java": ["{0}", "{1,number,#.#}", "''", "'{'", "{2,choice,0#no file|1#a file}"],
    "csharp": ["{0}", "{1,-5:N}", "{{"],
    "qt": ["%1", "%2", "%L3", "5%", "%"],
    "kde": ["%1", "%1 %2", "5%"],
    "kde-kuit": ["%1", "<emphasis>very much</emphasis>", "<nl/>", "&lt;", "&amp;"],
    "sh": ["$name", "${other}"],
    "lisp": ["~A", "~D", "~%"],
}


class Careless(Reordering):
    """Also writes the signs that formats give a meaning to."""

    def translate(self, segment):
        junk = random.Random(repr(segment)).choice(["%", "{", "}", "'", "$", "%d", "5", "~", "\\"])
        pieces = super().translate(segment)
        at = next((n + 1 for n, p in enumerate(pieces) if p[:1] == (Kind.LITERAL,)), 0)
        return (*pieces[:at], junk, *pieces[at:])


@pytest.mark.parametrize("target", ["ta", "ar", "ja"])
def test_no_reordering_adds_an_error_to_msgfmt(translate, msgfmt, target):
    generator, parts = random.Random(0), []
    for flag, placeholders in PLACEHOLDERS.items():
        for number in range(40):
            words = [*generator.choices(placeholders, k=3), "the", "_Big", "file", '"x"']
            generator.shuffle(words)
            text = generator.choice(["", "\n", " "]) + " ".join(words) + "\n" * (number % 3 == 0)
            plural = text.replace("file", "files") if number % 4 == 0 else None
            parts.append(f'msgctxt "{len(parts)}"\n' + entry(text, "", plural))
            parts[-1] = f"#, {flag.rstrip(',')}-format\n{parts[-1]}"
    written = translate("".join(parts), Careless(), target)
    assert not msgfmt(written)
    assert all(found.fuzzy for found in entries(written))


@pytest.mark.parametrize(
    "content",
    [
        HEADER.replace("Language: ta", "Language: ja_JP") + entry("Open"),
        HEADER.replace("Language: ta", "Language-Team: French <a@example.org>") + entry("Open"),
        f'msgid "Open"\nmsgstr "{"ファイルを開く" * 4}"\n',
    ],
    ids=["header", "team", "script"],
)
def test_a_catalogue_in_another_language_is_refused(translate, content, tmp_path):
    engine = Rewriting()
    with pytest.raises(InputError, match="but the system writes ta"):
        translate(content, engine)
    assert not engine.seen
    assert not (tmp_path / "in.ta.po").exists()


def test_another_charset_becomes_utf8(translate):
    header = HEADER.replace("UTF-8", "ISO-8859-1").replace(": ta", ": fr_CA")
    content = f'{header}msgid "Summer"\nmsgstr "Été"\n\nmsgid "Caf\\351"\nmsgstr ""\n'
    written = translate(content.encode("latin-1"), target="fr").read_text(encoding="utf-8")
    assert all(part in written for part in ("charset=UTF-8", ": fr_CA", '"Été"', '"CAFÉ"'))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('msgid "a"\nmsgstr "b\n', "line 2: this is not a line of a PO file"),
        ('msgid "a"\n\nmsgid "b"\nmsgstr ""\n', "line 3: msgid is out of place"),
        ('msgid "a"\n', "line 1: this entry has no msgstr"),
        (HEADER.replace("UTF-8", "base64"), "line 5: the charset base64 is not known"),
        ("# nothing\n", "has no entries"),
    ],
)
def test_a_broken_catalogue_is_explained(translate, content, message):
    with pytest.raises(InputError, match=message):
        translate(content)


FORMS = [
    "لا ترسم",
    "ارسم دائرة",
    "ارسم دائرتين",
    "ارسم %Id دوائر",
    "ارسم %d دائرةً",
    "ارسم %d دائرة",
]
REVIEWED = (
    '#, c-format\nmsgid "Draw %d circle"\nmsgid_plural "Draw %d circles"\n'
    + "".join(f'msgstr[{at}] "{form}"\n' for at, form in enumerate(FORMS))
    + '\nmsgid "Ro_tate"\nmsgstr "_دوّر"\n\nmsgctxt "window"\nmsgid "Close"\nmsgstr "أغلق  الآن"\n'
    + '\nmsgid "default:LTR"\nmsgstr "default:RTL"\n\n#, c-format\nmsgid "Go %s"\nmsgstr "اذهب"\n'
)


def test_a_reviewed_entry_of_a_memory_comes_back_exactly_and_is_not_fuzzy(translate, msgfmt):
    asked = (
        entry("Draw %d circle", "c", "Draw %d circles")
        + '#, fuzzy\n#| msgid "Turn"\nmsgid "Ro_tate"\nmsgstr "لف"\n\n'
        + "".join(f'msgctxt "{name}"\n{entry("Close")}' for name in ("window", "distance"))
        + entry("default:LTR")
        + entry("Go %s", "c")
    )
    written = translate(asked, target="ar", memory=("old.po", REVIEWED))
    plural, *others = entries(written)
    assert (list(plural.msgstr_plural.values()), plural.flags) == (FORMS, ["c-format"])
    assert [(found.msgstr, found.fuzzy) for found in others] == [
        ("_دوّر", False),
        ("أغلق  الآن", False),
        ("CLOSE", True),
        ("default:RTL", False),
        ("GO %s", True),
    ]
    assert not msgfmt(written)


def test_a_match_in_the_file_does_not_serve_another_context(translate):
    assert entries(translate(f'{HEADER}{KEPT}msgctxt "state"\n{entry("Open")}'))[3].msgstr == "OPEN"


@pytest.mark.parametrize(
    ("text", "flag", "expected"),
    [
        (
            "The :attribute is @name, !total or %count",
            "",
            "THE :attribute IS @name, !total OR %count",
        ),
        ("Has %<count>d of %<sum>5.2f in %{it}", "ruby", "HAS %<count>d OF %<sum>5.2f IN %{it}"),
        ("Say ``yes'' or ``no'' in ____ or ____", "", "SAY ``YES'' OR ``NO'' IN ____ OR ____"),
        ("Go {% if x %}to [it](page){% endif %}", "", "GO {% if x %}TO [IT](page){% endif %}"),
        ("Of @(count) and __count__", "", "OF @(count) AND __count__"),
        (
            "See [the **one**](a/b.md) or ![it](#top)",
            "",
            "SEE [THE **ONE**](a/b.md) OR ![IT](#top)",
        ),
        ("- Read _the end_ of [it][ref]", "", "- READ _THE END_ OF [IT][ref]"),
        (
            "See `this <https://a.org/b>`_ in |version|::",
            "",
            "SEE `THIS <https://a.org/b>`_ IN |version|::",
        ),
        ('No "epub_uid" in _output.', "", 'NO "epub_uid" IN _output.'),
        ("Set %(cls)s.allow_empty", "python", "SET %(cls)s.allow_empty"),
        ("Bad key in my_options[%r]", "python", "BAD KEY IN my_options[%r]"),
    ],
)
def test_names_and_light_markup_are_not_translated(translate, msgfmt, text, flag, expected):
    written = translate(HEADER + entry(text, flag) + entry("_Open"))
    assert entries(written)[0].msgstr == expected
    assert not msgfmt(written)


@pytest.mark.parametrize(
    ("text", "segments"),
    [
        ("graph;pie chart;", ["graph", "pie chart"]),
        ("One apple|:count apples", ["One apple", ":count apples"]),
        ("Stop; then use on|off here", ["Stop; then use on|off here"]),
        ("{% if x %}Yes{% else %}No{% endif %}", ["Yes", "No"]),
        ("1. Read it::", ["Read it"]),
    ],
)
def test_the_items_of_a_list_are_translated_alone(translate, text, segments):
    engine = Rewriting()
    assert entries(translate(HEADER + entry(text), engine))[0].msgstr == text
    assert list(map(as_written, engine.seen)) == segments


def test_a_prefix_does_not_hide_the_start_of_markup(translate):
    written = translate(entry("and |version|"), Saying("و", 0), target="ar")
    assert entries(written)[0].msgstr == "و |version|"


@pytest.mark.parametrize(
    ("text", "flag", "pieces", "expected"),
    [
        ("%d files", "c", (0, " ملفات"), "%d ملف|ملف واحد|ملفان|%d ملفات|%d ملفًا|%d ملف"),
        ("%d errors", "python", (0, " أيام"), "%d يوم|%d يوم|%d يومان|%d أيام|%d يومًا|%d يوم"),
        (
            "Delete {n} new files",
            "python-brace",
            ("احذف الملفات الجديدة ", 0),
            "احذف {n} ملف جديد|احذف ملفًا جديدًا واحدًا|احذف ملفين جديدين|احذف {n} ملفات جديدة"
            "|احذف {n} ملفًا جديدًا|احذف {n} ملف جديد",
        ),
        (
            "%d minutes in %s",
            "c",
            (0, " دقيقة في ", 1),
            "%d دقيقة في %s|%d دقيقة في %s|%d دقيقتان في %s|%d دقائق في %s|%d دقيقة في %s"
            "|%d دقيقة في %s",
        ),
    ],
)
def test_an_arabic_noun_suits_each_number(translate, msgfmt, text, flag, pieces, expected):
    content = entry(
        text.replace("s ", " ").removesuffix("s") + "s" * text.endswith("%s"), flag, text
    )
    written = translate(content, Saying(*pieces), target="ar")
    assert "|".join(entries(written)[0].msgstr_plural.values()) == expected
    assert not msgfmt(written)


def test_an_empty_catalogue_in_the_source_language_is_a_template(translate):
    header = HEADER.replace("Language: ta", "Language: en")
    written = polib.pofile(translate(header + entry("A file", "", "Files"), target="ar"))
    assert (written.metadata["Language"], len(written[0].msgstr_plural)) == ("ar", 6)


def test_flags_after_an_equals_sign_count(translate):
    draft = '#= fuzzy\nmsgctxt "a"\nmsgid "Open"\nmsgstr "திற"\n\n'
    written = translate(HEADER + draft + entry("Open")).read_text(encoding="utf-8")
    assert written.endswith(f'{draft}#, fuzzy\nmsgid "Open"\nmsgstr "OPEN"\n\n')
