"""How often the meaning check refuses good translations, and how well the parser does.

python benchmarks/meaning.py refusals ar pairs.tsv   # English, a tab, a translation
python benchmarks/meaning.py parser gold.conllu      # tokenised as tarjam tokenises
"""

import sys
from pathlib import Path

from tarjam import Translator
from tarjam.core import files
from tarjam.languages.english.treebank import read_treebank
from tarjam.meaning.check import Check
from tarjam.tex.inline import read_line


def refusals(target, path):
    pairs = [list(map(read_line, line.split("\t")[:2])) for line in files.read_lines(Path(path))]
    for name, literal in (("other engines", False), ("the phrase engine", True)):
        check = Check("en", target, literal)
        refused = sum(bool(check.faults(*pair)) for pair in pairs)
        print(f"The check of {name} refuses {refused} of {len(pairs)}.")


def parser(path):
    gold = list(read_treebank(Path(path)))
    found = Translator.load().engine.source.parser.parse([parse.words for parse in gold])
    for column in ("tags", "heads"):
        right = [
            getattr(ours, column)[at] == getattr(theirs, column)[at]
            for ours, theirs in zip(found, gold, strict=True)
            for at, tag in enumerate(theirs.tags)
            if tag != "PUNCT"
        ]
        print(f"{sum(right) / len(right):.1%} of {len(right)} {column} are right.")


if __name__ == "__main__":
    {"refusals": refusals, "parser": parser}[sys.argv[1]](*sys.argv[2:])
