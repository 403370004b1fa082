import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from tarjam.core.errors import InputError
from tarjam.corpus.read import read_pairs
from tarjam.languages.table import language

EN, FR, AR = map(language, ("en", "fr", "ar"))
PAIRS = [("open set", "مجموعة مفتوحة"), ("ring", "حلقة"), ("field", "حقل")]


def read(folder, name, content, target=AR):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_pairs(folder / name, EN, target)


def table(row):
    return "".join(row.format(*pair, n=n) + "\r\n" for n, pair in enumerate(PAIRS))


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "cp1256", "iso8859-6"])
def test_a_table_needs_no_declared_encoding(encoding, tmp_path):
    assert read(tmp_path, "a.txt", table("{}\t{}").encode(encoding) * 5) == PAIRS * 5


@pytest.mark.parametrize("separator", "\t,;")
@pytest.mark.parametrize(
    "row", ["{1}|{0}", "{}|{}|noun", "{}|{}|اسم", "{1}|{0}|see above", "{n}|{}|{}", "{n}|{1}|{0}|x"]
)
def test_the_columns_are_found_among_numbers_and_notes(row, separator, tmp_path):
    assert read(tmp_path, "a.csv", table(row.replace("|", separator))) == PAIRS


@pytest.mark.parametrize("separator", "\t,")
def test_only_some_rows_need_have_a_note(separator, tmp_path):
    text = table("{}|{}").replace("حلقة", "حلقة|in algebra").replace("|", separator)
    assert read(tmp_path, "a.csv", text) == PAIRS


def test_swapped_columns_of_one_script_are_told_by_their_words(tmp_path):
    text = "la somme et le produit réel\tthe sum and the real product\n".encode("latin-1")
    assert read(tmp_path, "a.tsv", text, FR) == [
        ("the sum and the real product", "la somme et le produit réel")
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('"Open set,مجموعة\nring,حلقة\nthe "group",زمرة\nfield,حقل\n', "line 1: a quotation"),
        ('set,مجموعة\nring,"حلقة\nfield,حقل"\n', "line 2: a quotation"),
        ('"Open set,مجموعة\nring,حلقة\ngroup",زمرة\n', "line 1: a quotation"),
        ("Yes, it is.,نعم\n", "line 1: there are 3 columns"),
        (table("{},{}") + "point,النقطة (a,b)\n", "line 4: there are 3 columns"),
        (table("{},{}") + "yes,نعم, هو كذلك\n", "line 4: there are 3 columns"),
        (table("{}\t{}") + "the set is not open\tالمجموعة\tليست مفتوحة", "line 4: there are 3"),
        (table("{},noun,{}"), "3 columns of text"),
    ],
    ids=range(8),
)
def test_a_table_that_could_be_misread_is_refused(text, message, tmp_path):
    with pytest.raises(InputError, match=message):
        read(tmp_path, "a.csv", text)


def test_quotation_marks_that_open_a_sentence_stay(tmp_path):
    assert read(tmp_path, "a.csv", '"Open" sets,مفتوحة\n') == [('"Open" sets', "مفتوحة")]


def cells(word):
    parts = st.lists(st.sampled_from([f" {word}", ", ", "; ", '"', "\n", " $f(x,y)$"]), max_size=5)
    return parts.map(lambda own: word + "".join(own))


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.tuples(cells("set"), cells("حقل")), min_size=1), st.sampled_from(",;\t"))
def test_what_a_spreadsheet_writes_is_read_back(tmp_path_factory, rows, separator):
    csv.writer(text := io.StringIO(), delimiter=separator).writerows([("en", "ar"), *rows])
    found = read(tmp_path_factory.getbasetemp(), "saved.csv", text.getvalue())
    assert found == [tuple(" ".join(cell.split()) for cell in row) for row in rows]


def test_each_sheet_of_pairs_in_a_workbook_is_read(tmp_path):
    book = Workbook()
    book.active.append(["How to fill in this glossary"])
    sheets = {
        "Terms": [["Terms"], [], ["No.", "Arabic", "English"], [1, *PAIRS[0][::-1]]],
        "French": [["ring", "anneau"]],
        "More": [[None, *PAIRS[1], "noun"], [None, *PAIRS[2]]],
        "Hidden": [["old", "قديم"]],
    }
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    sheet.sheet_state = "hidden"
    book.save(tmp_path / "a.xlsx")
    assert read_pairs(tmp_path / "a.xlsx", EN, AR) == PAIRS
    with pytest.raises(InputError, match="no sheet has en and ta"):
        read_pairs(tmp_path / "a.xlsx", EN, language("ta"))
