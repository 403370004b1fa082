"""Measure how many words of a document's body arrive from its PDF, in order.

    python benchmarks/pdf_words.py FOLDER [NAME ...] [--show]

FOLDER holds one folder a document and SOURCES.tsv with the columns `name` and `main`. Each PDF lies
beside its main file. The body is the prose that tarjam reads in the source after \\begin{document},
less floats, tables, footnotes and the title. A word has two letters or more, and arrives if it is
in the longest common subsequence of the body and the prose that tarjam reads in the PDF. The last
column scores pdftotext, which drops nothing: where it is low, the source has words it never prints.
"""

import argparse
import re
import subprocess
import unicodedata
from pathlib import Path

import numpy as np
from rapidfuzz.distance import LCSseq
from real_documents import listed

from tarjam.documents.document import ReadOptions
from tarjam.documents.formats import read_document
from tarjam.segment import Kind

FLOATS = "figure figure* table table* wrapfigure tabular tabular* tabularx longtable tikzpicture"
NOT_BODY = dict.fromkeys(FLOATS.split(), "keep") | dict.fromkeys(
    (r"\footnote", r"\thanks", r"\title", r"\author", r"\date", r"\index", r"\caption"),
    "silent [keep] {keep}",
)


def words(passages):
    def text(piece):
        if isinstance(piece, str):
            return piece
        return "" if piece.kind in (Kind.OPEN, Kind.CLOSE) else " "

    return split(" ".join("".join(map(text, passage.segment)) for passage in passages))


def split(prose):
    return re.findall(r"[^\W\d_]{2,}", unicodedata.normalize("NFKC", prose).lower())


def body(main, root):
    document = read_document(main, ReadOptions(macros=NOT_BODY, root=root))
    source = document.tree.sources[document.tree.main]
    start = source.line(max(source.text.find(r"\begin{document}"), 0))
    return words(p for p in document.passages if p.file != source.name or p.line >= start)


def show_losses(wanted, found):
    for change in LCSseq.opcodes(wanted, found):
        if change.tag == "delete":
            before = " ".join(wanted[max(change.src_start - 3, 0) : change.src_start])
            lost = " ".join(wanted[change.src_start : change.src_end])
            print(f"  {change.src_end - change.src_start:4} {before} [{lost[:100]}]")


def print_row(name, total, ours, plain):
    print(f"{name:36} {ours:6} of {total:6} {ours / total:8.2%} {plain / total:8.2%}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--show", action="store_true", help="print the words that are lost")
    args = parser.parse_args()
    totals = np.zeros(3, int)
    for row in listed(args.folder, args.names):
        source = args.folder / row["name"] / row["main"]
        wanted = body(source, args.folder / row["name"])
        found = words(read_document(source.with_suffix(".pdf"), ReadOptions()).passages)
        command = ["pdftotext", source.with_suffix(".pdf"), "-"]
        plain = split(subprocess.run(command, capture_output=True, check=True).stdout.decode())
        counts = len(wanted), LCSseq.similarity(wanted, found), LCSseq.similarity(wanted, plain)
        print_row(row["name"], *counts)
        totals += counts
        if args.show:
            show_losses(wanted, found)
    print_row("all", *totals)


if __name__ == "__main__":
    main()
