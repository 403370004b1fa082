"""How many translations by people the chat engine's checks would refuse.

python benchmarks/chat_checks.py en ar dev.tsv.gz ...
"""

import argparse
from collections import Counter
from pathlib import Path

from tarjam.core import files
from tarjam.engines.chat.checks import Checks
from tarjam.engines.plain_text import PlainText
from tarjam.languages.preprocessor import Preprocessor
from tarjam.languages.sides import Side
from tarjam.languages.table import language
from tarjam.tex.inline import read_line

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("source")
parser.add_argument("target")
parser.add_argument("sets", nargs="+", type=Path)
args = parser.parse_args()
checks = Checks(language(args.source), language(args.target), None)
text = PlainText(Side(Preprocessor(args.source, True), args.target), lambda _: True)
for path in args.sets:
    reasons, other_formulae = Counter(), 0
    for line in files.read_lines(path):
        source, reference = map(read_line, line.split("\t")[:2])
        # A reference is written as the model would have to write it.
        if not (shown := text.pair(source, reference)):
            other_formulae += 1
            continue
        objection = checks.objection(source, text.prompt(source).read(shown[1]))
        reasons[objection and objection.reason] += 1
    refused = reasons.total() - reasons.pop(None, 0)
    total = len(files.read_lines(path)) - other_formulae
    print(f"{path.name}: {refused} of {total} refused ({refused / total:.1%}) {dict(reasons)}")
    print(f"  {other_formulae} more have other formulae than their source")
