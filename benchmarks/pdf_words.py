"""Measure how many words of a document's body arrive from its PDF, in order.

    python benchmarks/pdf_words.py FOLDER [NAME ...] [--show]

FOLDER holds one folder a document and SOURCES.tsv with the columns `name` and `main`. Each PDF lies
beside its main file. The body is the prose that tarjam reads in the source after \\begin{document},
less floats, tables, footnotes and the title. A word has two letters or more, and arrives if it is
in the longest common subsequence of the body and the prose that tarjam reads in the PDF.
"""

import argparse
import re
import unicodedata
from pathlib import Path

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

    prose = " ".join("".join(map(text, passage.segment)) for passage in passages)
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


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--show", action="store_true", help="print the words that are lost")
    args = parser.parse_args()
    total = arrived = 0
    for row in listed(args.folder, args.names):
        source = args.folder / row["name"] / row["main"]
        wanted = body(source, args.folder / row["name"])
        found = words(read_document(source.with_suffix(".pdf"), ReadOptions()).passages)
        common = LCSseq.similarity(wanted, found)
        print(f"{row['name']:40} {common:6} of {len(wanted):6} {common / len(wanted):7.2%}")
        if args.show:
            show_losses(wanted, found)
        total, arrived = total + len(wanted), arrived + common
    print(f"{'all':40} {arrived:6} of {total:6} {arrived / total:7.2%}")


if __name__ == "__main__":
    main()
