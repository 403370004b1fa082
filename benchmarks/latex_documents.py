"""Translate real documents into Arabic, compile them, and check the result without the reader.

    python benchmarks/latex_documents.py FOLDER [NAME ...] [--system en-ar] [--output DIR]

FOLDER holds one folder a document, and SOURCES.tsv with the columns `name` and `main`.
Without --system, a stand-in engine writes each word in Arabic letters. Any word that is still in
Latin letters in the PDF, in a text font, then counts as prose that the engine never saw.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from real_documents import listed, text_in_fonts

import tarjam
from tarjam.core.errors import TarjamError
from tarjam.documents.hook import Rewritten
from tarjam.translator.documents import DocumentOptions, translate_document

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from stand_ins import Rewriting, in_arabic_letters

TEXT_FONT = re.compile(r"LMRoman|LMSans|Amiri")
LATIN_WORD = re.compile(r"[A-Za-z]{3,}")
ARABIC_WORD = re.compile(r"[\u0621-\u064a\ufb50-\ufeff]{3,}")
KEPT = re.compile(
    r"\\begin\{lstlisting\}.*?\\end\{lstlisting\}|\\begin\{.erbatim\}.*?\\end\{.erbatim\}|"
    r"\\verb[!|+][^\n]*?[!|+]|\\code\b.*?\\endcode|"
    r"\\(?:label|(?!h)[a-zA-Z]*ref|cite[a-z]*)\*?\s*(?:\[[^\]]*\]\s*)*(\{[^{}]*\})|\\[^\w\s\[]|%[^\n]*"
    r"|(\$\$.*?\$\$|\$(?!\s*\\end|\s*\n\n)(?:[^$\\]|\\.)+\$|\\\[.*?\\\]"
    r"|\\begin\s*\{(equation|align|eqnarray|gather|multline)\*?\}.*?\\end\s*\{\3\*?\})",
    re.DOTALL,
)
HOLDS_PROSE = re.compile(r"\\(?:text|[mh]box|makebox|rlap|intertext|tag|emph)")


class OnlyProse:
    """Takes the bibliography off the page, and sets listings in the typewriter font."""

    def rewrite(self, formulae, macros):
        lines = [
            r"\AtBeginDocument{\ifdefined\lstset\lstset{basicstyle=\ttfamily}\fi",
            r"\AddToHook{env/thebibliography/before}{\setbox0\vbox\bgroup}",
            r"\AddToHook{env/thebibliography/after}{\egroup}}",
        ]
        return Rewritten([f.opening + f.body + f.closing for f in formulae], lines)


def words_on_pages(pdf):
    """Return the number of Arabic words, and the Latin words in text fonts."""
    text = text_in_fonts(pdf, TEXT_FONT)
    # pdftohtml cuts Arabic words into letters.
    plain = subprocess.run(["pdftotext", str(pdf), "-"], capture_output=True, check=True).stdout
    return len(ARABIC_WORD.findall(plain.decode())), Counter(LATIN_WORD.findall(text))


def formulae_and_keys(folder):
    """Count formulae without prose, labels and citations, by pattern alone."""
    texts = (path.read_bytes().decode("latin-1") for path in sorted(folder.rglob("*.tex")))
    found = (match[1] or match[2] for text in texts for match in KEPT.finditer(text))
    return Counter(
        item for item in found if item and item.isascii() and not HOLDS_PROSE.search(item)
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--system")
    parser.add_argument("--workdir", type=Path)
    parser.add_argument("--output", type=Path, default=Path(tempfile.mkdtemp()))
    arguments = parser.parse_args()
    if arguments.system:
        engine = tarjam.Translator.load(arguments.system, workdir=arguments.workdir)
    else:
        engine = Rewriting(in_arabic_letters)
    rows = listed(arguments.folder, arguments.names)
    clean = marked = unmarked = 0
    for row in rows:
        root, output = arguments.folder / row["name"], arguments.output / row["name"]
        options = DocumentOptions("en", "ar", output, pdf=True, force=True, root=root)
        try:
            notation = None if arguments.system else OnlyProse()
            report = translate_document(root / row["main"], engine, options, notation)
        except TarjamError as error:
            print(f"{row['name']}: {error}")
            continue
        lost = formulae_and_keys(root) - formulae_and_keys(output)
        faults = [*map(str, report.restored), *(r for r in report.remarks if "No font" in r)]
        faults += [f"lost {item[:80]!r}" for item in lost]
        clean += not faults
        print(f"{row['name']}: {report.segments} segments", *faults, sep="\n    ", flush=True)
        if not arguments.system:
            arabic, latin = words_on_pages(report.pdf)
            marked, unmarked = marked + arabic, unmarked + latin.total()
            share = arabic / (arabic + latin.total())
            print(f"    {share:.1%} marked; left:", *(f"{w}:{n}" for w, n in latin.most_common(12)))
    print(f"{clean} of {len(rows)} compile with nothing lost, missing or put back")
    if marked:
        print(
            f"{marked / (marked + unmarked):.2%} of {marked + unmarked:,} words reached the engine"
        )


if __name__ == "__main__":
    main()
