import pytest
from lxml import etree
from stand_ins import Reordering

from tarjam.core.errors import InputError

FIRST = """<?xml version="1.0" encoding="UTF-8"?>
<!-- Kept --><xliff xmlns="urn:oasis:names:tc:xliff:document:1.2" version="1.2">
<file original="a" source-language="en-US" datatype="plaintext"{}><body>
{}
</body></file></xliff>
"""
SECOND = """<?xml version="1.0" encoding="UTF-8"?>
<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" version="2.0" srcLang="en"{}>
<file id="f"><unit id="u">{}</unit></file></xliff>
"""
REVIEW = '<target state="needs-review-translation">'


def unit(inside, attributes=""):
    return f'<trans-unit id="1"{attributes}>{inside}</trans-unit>'


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ('Go <g id="1">on</g> <x id="2"/>', 'GO <g id="1">ON</g> <x id="2"/>'),
        ('<bpt id="1">&lt;b&gt;</bpt>a<ept id="1">&lt;/b&gt;</ept>', None),
        ("a &lt;b&gt;big&lt;/b&gt; %s", "A &lt;b&gt;BIG&lt;/b&gt; %s"),
        ('a <mrk mtype="protected">name</mrk>', 'A <mrk mtype="protected">name</mrk>'),
        (" &amp;Open\n    it ", " &amp;OPEN IT "),
    ],
)
def test_a_target_is_added_with_the_inline_codes_of_its_source(translate, source, target):
    target = target or source.replace(">a<", ">A<")
    written = translate(FIRST.format("", unit(f"<source>{source}</source><note/>")), name="a.xlf")
    filled = unit(f"<source>{source}</source>{REVIEW}{target}</target><note/>")
    assert written.read_text() == FIRST.format(' target-language="ta"', filled)


def test_human_and_locked_units_stay_and_their_matches_are_used(translate):
    kept = (
        unit("<source><![CDATA[Open]]></source><target>திற</target>")
        + unit("<source>Brand</source>", ' translate="no"')
        + f'<group translate="no">{unit("<source>Code</source>")}</group>'
        + unit("<source>OK</source><target>OK</target>")
    )
    empty = unit("<source>Open</source><target/>")
    copied = unit('<source>Shut</source><target state="new">Shut</target>')
    filled = unit(f"<source>Open</source>{REVIEW}திற</target>") + unit(
        f"<source>Shut</source>{REVIEW}SHUT</target>"
    )
    language = ' target-language="ta-LK"'
    written = translate(FIRST.format(language, kept + empty + copied), name="a.xliff")
    assert written.read_text(encoding="utf-8") == FIRST.format(language, kept + filled)


def test_version_2_is_filled_and_marked_for_review(translate):
    source = '<source>Go <pc id="1">on</pc><ph id="2"/></source>'
    written = translate(SECOND.format("", f"<segment>{source}</segment>"), name="a.xlf")
    target = '<target>GO <pc id="1">ON</pc><ph id="2"/></target>'
    filled = f'<segment state="initial" subState="tarjam:needs-review">{source}{target}</segment>'
    assert written.read_text() == SECOND.format(' trgLang="ta"', filled)


@pytest.mark.parametrize("seed", range(5))
def test_reordering_keeps_segments_and_overlapping_codes_in_order(translate, seed):
    one = '<bx id="a"/>one <bx id="b"/>two<ex id="a"/> six<ex id="b"/>'
    segments = f'<mrk mtype="seg" mid="1">{one}</mrk> <mrk mtype="seg" mid="2">ten</mrk>'
    content = FIRST.format("", unit(f"<source>a</source><seg-source>{segments}</seg-source>"))
    tree = etree.parse(translate(content, Reordering(seed=seed), name="a.xlf"))
    ours, theirs = (tree.find(f".//{{*}}{name}") for name in ("seg-source", "target"))
    assert [(e.tag, e.attrib) for e in ours.iterdescendants()] == [
        (e.tag, e.attrib) for e in theirs.iterdescendants()
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (FIRST.format(' target-language="fr"', ""), "is in fr, but the system writes ta"),
        (SECOND.format("", "").replace('"en"', '"de"'), "are in de, but the system reads en"),
        (FIRST.format("", "<trans-unit>"), "not well-formed"),
        ("<tmx/>", "not XLIFF"),
        ('<!DOCTYPE xliff [<!ENTITY a "b">]><xliff>&a;</xliff>', "uses the entity &a;"),
    ],
)
def test_a_file_that_cannot_be_filled_is_explained(translate, content, message):
    with pytest.raises(InputError, match=message):
        translate(content, name="a.xlf")


@pytest.mark.parametrize("rest", ["", ' <mrk mtype="seg" mid="2"/>'], ids=["absent", "empty"])
def test_a_partly_filled_target_gets_its_other_segments(translate, rest):
    one, two = (f'<mrk mtype="seg" mid="{mid}">{{}}</mrk>'.format for mid in (1, 2))
    source = f"<source>One. Two.</source><seg-source>{one('One.')} {two('Two.')}</seg-source>"
    content = FIRST.format("", unit(f"{source}<target>{one('ஒன்று.')}{rest}</target>"))
    written = translate(content, name="a.xlf").read_text(encoding="utf-8")
    assert f"{REVIEW}{one('ஒன்று.')} {two('TWO.')}</target>" in written


def test_a_target_with_only_codes_is_filled(translate):
    code = '<ph id="1">%s</ph>'
    content = FIRST.format("", unit(f"<source>Go {code}</source><target>{code}</target>"))
    assert f"{REVIEW}GO {code}</target>" in translate(content, name="a.xlf").read_text()


def test_a_reviewed_unit_of_a_memory_comes_back_finished(translate):
    source, target = '<source>Go <g id="1">on</g></source>', '<g id="1">a &amp; b</g>  போ</target>'
    memory = "old.xlf", FIRST.format("", unit(f"{source}<target>{target}"))
    written = translate(FIRST.format("", unit(source)), name="a.xlf", memory=memory)
    assert f'<target state="translated">{target}' in written.read_text(encoding="utf-8")
