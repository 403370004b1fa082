"""Small and large files of each kind, made from public text that no default system is built on."""

import re
import subprocess
from itertools import accumulate, takewhile
from xml.sax.saxutils import escape

import polib

from tarjam.core import files

WORDS = {"small": 100, "large": 50_000}
# These need no package and no macro of their book's, so that the document compiles.
_PLAIN = re.compile(r"(?:[\w ,.;:()?'-]|\$[\w ,()+=<>-]+\$)+", re.ASCII)
_PARAGRAPH = 5  # sentences


def column(data, name):
    lines = files.read_lines(data / f"{name}.tsv.gz")
    return list(dict.fromkeys(line.partition("\t")[0] for line in lines))


def first_words(lines, words):
    totals = accumulate(len(line.split()) for line in lines)
    return lines[: 1 + sum(1 for _ in takewhile(lambda total: total < words, totals))]


def latex(sentences):
    starts = range(0, len(sentences), _PARAGRAPH)
    body = "\n\n".join("\n".join(sentences[at : at + _PARAGRAPH]) for at in starts)
    return f"\\documentclass{{article}}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"


def catalogue(strings):
    template = polib.POFile()
    template.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
    template.extend(polib.POEntry(msgid=text) for text in strings)
    return str(template)


def xliff(strings):
    units = "\n".join(
        f'<trans-unit id="{number}"><source>{escape(text)}</source></trans-unit>'
        for number, text in enumerate(strings)
    )
    return (
        '<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">\n'
        '<file original="app" datatype="plaintext" source-language="en"><body>\n'
        f"{units}\n</body></file></xliff>\n"
    )


def write_inputs(data, folder, size):
    """Write each kind of file into `folder`, and return the lines that each holds."""
    book = column(data, "en-ar/mt-onemathbook")
    plain = [line for line in book if _PLAIN.fullmatch(line) and "_" not in line]
    prose = column(data, "en-fr/mersenne-articles")
    strings = column(data, "en-ta/tech-libreoffice")
    vocabulary = re.findall("[A-Za-z]{3,}", " ".join([*strings, *prose, *book]))
    scored = files.read_lines(data / "en-ar/mt-openlogic.tsv.gz")[::4]
    kinds = {
        "lines.txt": (prose, "\n".join),
        "words.txt": (list(dict.fromkeys(vocabulary)), "\n".join),
        "book.tex": (plain, latex),
        "app.pot": (strings, catalogue),
        "app.xlf": (strings, xliff),
        "hebrew.txt": (column(data, "jrb-ar/train"), "\n".join),
        "scored.tsv": (scored, "\n".join),
    }
    held = {}
    for name, (lines, write) in kinds.items():
        held[name] = first_words(lines, WORDS[size])
        files.write_text(folder / name, write(held[name]))
    command = ["pdflatex", "-interaction=batchmode", "book.tex"]
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    sources = [line.partition("\t")[0] for line in held["scored.tsv"]]
    return held | {"book.pdf": held["book.tex"], "scored.tsv": sources}
