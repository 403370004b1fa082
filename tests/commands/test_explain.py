import re

import pytest


def test_a_sentence_is_explained_by_phrases_features_and_runners_up(tarjam, toy_config, tmp_path):
    (terms := tmp_path / "terms.tsv").write_text("sum\taddition\n")
    options = "--system", toy_config, "--workdir", tmp_path, "--glossary", terms
    out = tarjam("explain", "The real curve $c$ gives a sum zebra.", *options).out
    assert "Tokens: 0:the 1:real 2:curve 3:@term@ 4:gives" in out
    assert re.search(r"courbe réelle.* 0-\d.* phrase table +[01]\.\d{3}", out)
    assert re.search(r"addition .*glossary", out) and re.search(r"zebra .*copied", out)
    features = out.partition("Features")[2].partition("Hypotheses")[0]
    *parts, total = map(float, re.findall(r"(-?\d+\.\d{3}) *$", features, re.MULTILINE))
    assert sum(parts) == pytest.approx(total, abs=0.01)
    assert re.search(rf"^1 +{total:.3f} ", out, re.MULTILINE) and re.search(
        r"^5 ", out, re.MULTILINE
    )
