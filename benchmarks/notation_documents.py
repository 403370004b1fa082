"""Convert the formulae of real documents, count those that are converted, and compile them.

    python benchmarks/notation_documents.py FOLDER [NAME ...] [--notation mirrored] [--pdf]

FOLDER holds one folder a document, and SOURCES.tsv with the columns `name` and `main`. A stand-in
engine writes the prose in Arabic letters. With --pdf, the pages are searched for letters that are
still in a maths italic font, which is a check that does not rest on the converter's own count.
"""

import argparse
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path

from real_documents import listed, text_in_fonts

from tarjam.core.errors import TarjamError
from tarjam.notation.options import NotationOptions
from tarjam.translator.documents import DocumentOptions, translate_document

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from stand_ins import Rewriting, in_arabic_letters

COUNT = re.compile(r"([\d,]+) of ([\d,]+) formulae are in")
OBSTACLE = re.compile(r"stays left to right: (.*)\.")
MATHS_ITALIC = re.compile(r"CMMI|LMMathItalic")


def latin_variables(pdf):
    return sum(map(str.isalpha, text_in_fonts(pdf, MATHS_ITALIC)))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--notation", default="mirrored")
    parser.add_argument("--digits", default="western")
    parser.add_argument("--pdf", action="store_true")
    parser.add_argument("--output", type=Path, default=Path(tempfile.mkdtemp()))
    arguments = parser.parse_args()
    notation = NotationOptions(arguments.notation, arguments.digits)
    rows = listed(arguments.folder, arguments.names)
    clean = converted = total = latin = 0
    for row in rows:
        root, output = arguments.folder / row["name"], arguments.output / row["name"]
        options = DocumentOptions(
            "en", "ar", output, pdf=arguments.pdf, force=True, root=root, notation=notation
        )
        try:
            report = translate_document(root / row["main"], Rewriting(in_arabic_letters), options)
        except TarjamError as error:
            print(f"{row['name']}: FAILED: {error}", flush=True)
            continue
        remarks = "\n".join(report.remarks)
        counts = COUNT.search(remarks)
        good, all_ = (int(n.replace(",", "")) for n in counts.groups()) if counts else (0, 0)
        converted, total = converted + good, total + all_
        faults = [*map(str, report.restored), *(r for r in report.remarks if "No font" in r)]
        clean += not faults
        left = latin_variables(report.pdf) if report.pdf else 0
        latin += left
        obstacles = [f"{n} x {why}" for why, n in Counter(OBSTACLE.findall(remarks)).most_common()]
        head = f"{row['name']}: {good} of {all_}" + f", {left} Latin letters" * arguments.pdf
        print(head, *faults, *obstacles, sep="\n    ", flush=True)
    print(f"{converted:,} of {total:,} formulae converted ({converted / max(total, 1):.2%})")
    if arguments.pdf:
        print(f"{clean} of {len(rows)} compile with nothing missing or put back")
        print(f"{latin} letters on their pages are in a maths italic font")


if __name__ == "__main__":
    main()
