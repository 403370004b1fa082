import base64

from lxml import etree, html
from toy import toy_pairs

from tarjam.evaluation.differences import direction, marked


def page(result):
    return html.fromstring((result.folder / "report.html").read_bytes())


def plot_texts(image):
    header, _, content = image.get("src").partition(",")
    assert header == "data:image/svg+xml;base64"
    return [node.text for node in etree.fromstring(base64.b64decode(content)).iter("{*}text")]


def test_the_report_is_one_file_with_the_scores_and_their_plots(scored):
    result = scored("compare", "--orders", "1,3", "--metrics", "bleu,chrf")
    report = page(result)
    cells = [cell.text_content().split() for cell in report.xpath("(//table)[1]//tr/td[1]")]
    assert [next(w for w in cell if w[0].isdigit()) for cell in cells] == [
        f"{score:.1f}" for score in result.scores("BLEU")
    ]
    trend, intervals = map(plot_texts, report.iter("img"))
    assert {"order", "BLEU", "perplexity"} < set(trend)
    assert {"order 1", "order 3", "chrF"} < set(intervals)
    assert all(link.startswith("data:") for _, _, link, _ in report.iterlinks())
    assert result.of("BLEU", "signature")[0] in report.text_content()


def test_the_sentences_that_differ_most_are_shown_with_the_words_marked(scored, write):
    theirs = [target for _, target in toy_pairs(10)]
    before, after = list(theirs), list(theirs)
    before[3], before[6], after[8] = "Rien.", f"{theirs[6]} Voilà", f"Hélas {theirs[8]}"
    files = write("before.txt", before), write("after.txt", after)
    result = scored("evaluate", "--references", write("r.txt", theirs), "--translations", *files)
    (shown,) = page(result).xpath("//details[contains(summary, 'after')]")
    order = [node.text.strip() for node in shown.xpath("h4 | dl/dt[1]")]
    assert order == ["Largest gains", "reference 4", "reference 7", "Largest losses", "reference 9"]
    assert [mark.text.strip() for mark in shown.xpath("dl[position() > 1]//mark")] == [
        "Voilà",
        "Hélas",
    ]


def test_users_text_stays_text_in_the_page_the_plots_and_the_spreadsheet(scored, write):
    line, name = "<script>alert(1)</script> & $a<b$", "=1+$x_$ [red]"
    files = write(f"{name}.txt", [line]), write("other.txt", ["other words"])
    result = scored("evaluate", "--references", write("r.txt", ["a b"]), "--translations", *files)
    report = page(result)
    assert not report.xpath("//script") and line in report.text_content()
    assert name in plot_texts(next(report.iter("img"))) and name in result.out
    assert result.of("BLEU", "system") == [f"'{name}", "other"]


def test_a_line_runs_in_the_direction_of_most_of_its_prose():
    assert direction(marked(r"Li درس الدالة $\sin x + \cos x + \tan x$", "")) == "rtl"
    assert direction(marked("علم is a word", "")) == "ltr"


def test_precisions_and_the_length_ratio_are_shown(scored, write):
    ours, theirs = write("ours.txt", ["a b c d x"]), write("r.txt", ["a b c d e f g h i j"])
    report = page(scored("evaluate", "--references", theirs, "--translations", ours))
    (table,) = report.xpath("//table[contains(., 'length ratio')]")
    shown = [cell.text_content().strip() for cell in table.xpath(".//td")]
    assert shown[-6:] == ["80.0", "75.0", "66.7", "50.0", "0.500", "0.368"]
