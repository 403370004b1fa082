import json
import random

import nbformat
import pytest
from nbformat import v4
from stand_ins import Reordering, Rewriting, in_arabic_letters

from tarjam.core.errors import InputError

TEXTS = [
    '# One\n\nSay "two" \\\\ $\\frac{a}{b}$.',
    "",
    "- é\n- 😀 a\tb\n",
    "```\ncode\n```",
    "]}, x",
]


def notebook(*texts):
    output = v4.new_output("stream", text="the output\n")
    cells = [*map(v4.new_markdown_cell, texts), v4.new_code_cell("# a note", outputs=[output])]
    for number, cell in enumerate(cells := [*cells, v4.new_raw_cell("raw words")]):
        cell.id = f"cell-{number}"
    return v4.new_notebook(cells=cells, metadata={"title": "a title"})


def test_only_the_markdown_cells_change(translate):
    source = nbformat.writes(notebook("# One\n\nTwo $\\alpha$."))
    assert translate(source, ".ipynb") == source.replace("One", "ONE").replace("Two", "TWO")


@pytest.mark.parametrize("seed", range(10))
def test_any_notebook_stays_valid_however_it_was_saved(translate, seed):
    rng = random.Random(seed)
    old = notebook(*rng.choices(TEXTS, k=4))
    saved = rng.choice([old, json.loads(nbformat.writes(old))])
    source = json.dumps(saved, indent=rng.choice([None, 1, "\t"]), ensure_ascii=seed % 2)
    assert translate(source, ".ipynb", "ar", Rewriting()) == source
    new = nbformat.reads(translate(source, ".ipynb", "ar", Reordering(in_arabic_letters)), 4)
    nbformat.validate(new)
    for before, after in zip(old.cells, new.cells, strict=True):
        if before.source in TEXTS[::2]:
            assert after.source.startswith('<div dir="rtl"')
            after.source = before.source
    assert new == old


def test_edits_and_outputs_of_a_run_are_merged(translate):
    written = translate(nbformat.writes(notebook("One.\n\nTwo.", "Three.")), ".ipynb")
    edited = written.replace("ONE", "mine").replace("THREE", "ours").replace("the output", "new")
    translate.report.main.write_text(edited)
    merged = translate(nbformat.writes(notebook("One.\n\nFour.", "Five.")), ".ipynb")
    first, second, code, _ = nbformat.reads(merged, 4).cells
    assert (first.source, code.outputs[0].text) == ("mine.\n\nFOUR.", "new\n")
    assert second.source == "<!-- tarjam was: ours. -->\nFIVE."


def test_an_edit_to_a_cell_that_is_gone_leaves_a_valid_notebook(translate):
    written = translate(nbformat.writes(notebook("One.", "Two is even.")), ".ipynb")
    translate.report.main.write_text(written.replace("TWO", "mine"))
    merged = translate(nbformat.writes(notebook("One.")), ".ipynb")
    nbformat.validate(nbformat.reads(merged, 4))
    assert "mine" in merged


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ('{\n"cells": [', "line 2.*not valid JSON"),
        ('{"worksheets": []}', "format 4"),
        ("[" * 100_000, "not valid JSON"),
        ('{"cells": [{"cell_type": "markdown", "source": [1]}]}', "cell 1 is not text"),
    ],
    ids=range(4),
)
def test_a_damaged_notebook_is_refused_with_its_cause(translate, source, cause):
    with pytest.raises(InputError, match=cause):
        translate(source, ".ipynb")
