"""Translate documents into Arabic, compile them on several TeX Lives, and run the order check.

    python benchmarks/latex_order.py FOLDER [NAME ...] [--system en-ar] [--tex default DIR ...]

FOLDER holds .tex files, or one folder a document and SOURCES.tsv with the columns `name` and
`main`. Each DIR holds TeX's programs, and must see --output. Without --system, a stand-in engine
writes each word in Arabic letters. With the same --output, only what has changed is compiled again.
"""

import argparse
import hashlib
import json
import shutil
import sys
import tempfile
from collections import Counter
from pathlib import Path

from real_documents import listed

import tarjam
from tarjam.notation.options import NotationOptions
from tarjam.translator.documents import DocumentOptions, translate_document

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from page_order import glyphs_of, order_faults
from stand_ins import Rewriting, in_arabic_letters
from tex_versions import compile_once, name_of

NOTATIONS = {
    "mixed": NotationOptions(),
    "mirrored": NotationOptions(notation="mirrored", digits="eastern"),
}


def documents(folder, names):
    """Return each document's name, folder and main file."""
    if (folder / "SOURCES.tsv").exists():
        return [(row["name"], folder / row["name"], row["main"]) for row in listed(folder, names)]
    files = sorted(folder.glob("*.tex"))
    return [(f.stem, folder, f.name) for f in files if f.name.startswith(tuple(names) or "")]


def original_glyphs(root, main, copy):
    pdf = (copy / main).with_suffix(".pdf")
    if not pdf.exists() or pdf.stat().st_mtime < (root / main).stat().st_mtime:
        shutil.copytree(root, copy, dirs_exist_ok=True)
        # Font expansion needs outline fonts, which a small TeX may lack.
        plain = rb"\PassOptionsToPackage{expansion=false}{microtype}"
        (copy / main).write_bytes(plain + (root / main).read_bytes())
        if error := compile_once(copy / main, program="pdflatex").error:
            sys.exit(f"{root / main} does not compile: {error}")
    return glyphs_of(pdf.read_bytes())


def compile_if_changed(main, written, installation, results):
    """Return the faults of the build, and its PDF if there is one."""
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(written))).hexdigest()
    pdf, record = (results / f"{name_of(installation)}{suffix}" for suffix in (".pdf", ".json"))
    if not record.exists() or json.loads(record.read_text())["digest"] != digest:
        built = compile_once(main, installation)
        faults = [built.error] if built.error else [f"missing {c}" for c in built.missing]
        results.mkdir(parents=True, exist_ok=True)
        pdf.write_bytes(built.pdf)
        record.write_text(json.dumps({"digest": digest, "faults": faults}))
    return json.loads(record.read_text())["faults"], pdf.read_bytes()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--system")
    parser.add_argument("--workdir", type=Path)
    parser.add_argument("--tex", nargs="+", default=["default"])
    parser.add_argument("--notation", nargs="+", choices=NOTATIONS, default=list(NOTATIONS))
    parser.add_argument("--output", type=Path, default=Path(tempfile.mkdtemp()))
    arguments = parser.parse_args()
    installations = [None if entry == "default" else Path(entry) for entry in arguments.tex]
    if arguments.system:
        engine = tarjam.Translator.load(arguments.system, workdir=arguments.workdir)
    else:
        engine = Rewriting(in_arabic_letters)
    found = documents(arguments.folder, arguments.names)
    compiled, clean = Counter(), Counter()
    for name, root, main_file in found:
        home = arguments.output / name
        original = original_glyphs(root, main_file, home / "original")
        for notation in arguments.notation:
            where = {"output": home / notation, "root": root, "cache": home / "cache"}
            options = DocumentOptions("en", "ar", force=True, notation=NOTATIONS[notation], **where)
            report = translate_document(root / main_file, engine, options)
            written = [path for path in report.written if path.is_file()]
            for installation in installations:
                results = home / f"{notation}-results"
                faults, pdf = compile_if_changed(report.main, written, installation, results)
                if pdf:
                    faults += order_faults(original, glyphs_of(pdf), mirrored=notation != "mixed")
                run = name_of(installation), notation
                compiled[run] += bool(pdf)
                clean[run] += not faults
                print(f"{name}, {', '.join(run)}: {len(faults)} faults", *faults[:8], sep="\n    ")
                sys.stdout.flush()
    for run in compiled:
        print(f"{', '.join(run)}: of {len(found)}, {compiled[run]} compile, {clean[run]} no fault")


if __name__ == "__main__":
    main()
