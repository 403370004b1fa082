"""English to Tamil: chrF on three products, msgfmt on real catalogues, and a 5,000-entry PO file.

    python benchmarks/localisation.py [quality] [catalogues] [speed] [--system S] [--workdir DIR]

Needs en-ta/ under --data, and gettext. Without --system, one is trained on that data.
"""

import argparse
import os
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import polib
from public_data import add_data_argument, system_on

from tarjam import Translator
from tarjam.core import files
from tarjam.core.errors import InputError
from tarjam.metrics.sacre import scores
from tarjam.translator.documents import DocumentOptions, translate_document

PRODUCTS = ("joomla", "moodle", "squirrelmail")
ENTRIES, RUNS = 5000, 3


def pairs_of(data, product):
    return [
        line.split("\t") for line in files.read_lines(data / "en-ta" / f"test-{product}.tsv.gz")
    ]


def quality(translator, args, scratch):
    for product in PRODUCTS:
        sources, references = zip(*pairs_of(args.data, product), strict=True)
        outputs = translator.translate(sources)
        found = ", ".join(f"{name} {n:.1f}" for name, n in scores(outputs, references).items())
        print(f"{product}: {len(sources):,} strings, {found}")
        if args.keep:
            files.write_lines(args.keep / f"{product}.txt", outputs)


def errors_in(path):
    command = ["msgfmt", "--check", "--use-fuzzy", "--output-file=-", path]
    said = subprocess.run(command, capture_output=True).stderr.decode(errors="replace")
    return sum("warning" not in line for line in re.findall(r":\d+: .*", said))


def emptied(path, scratch):
    """Return the catalogue as a template, so that every one of its entries is tried."""
    catalogue = polib.pofile(path)
    for entry in catalogue:
        entry.msgstr, entry.msgstr_plural = "", {0: "", 1: ""} if entry.msgid_plural else {}
    catalogue.metadata, catalogue.encoding = {"Content-Type": "text/plain; charset=UTF-8"}, "utf-8"
    catalogue.save(template := scratch / f"{path.stem}-emptied.pot")
    return template


def catalogues(translator, args, scratch):
    options = DocumentOptions("en", "ta", output=args.keep or scratch, cache=scratch, force=True)
    for original in sorted((args.data / "en-ta" / "po").iterdir()):
        for path in (original, emptied(original, scratch)):
            try:
                written = translate_document(path, translator, options).main
            except InputError as error:
                print(f"{path.name}: refused: {error.problem}")
                continue
            pairs = list(zip(polib.pofile(path), polib.pofile(written), strict=True))
            had_text = [bool(old.msgstr or any(old.msgstr_plural.values())) for old, _ in pairs]
            differs = [str(old) != str(new) for old, new in pairs]
            changed = sum(map(all, zip(had_text, differs, strict=True)))
            print(
                f"{path.name}: {sum(differs) - changed:,} filled, {changed} of {sum(had_text):,} "
                f"translations changed, {errors_in(written)} errors from msgfmt"
            )


def speed(translator, args, scratch):
    """Time the whole command on distinct strings of a product that the system has not seen."""
    catalogue = polib.POFile()
    sources = list(dict.fromkeys(source for source, _ in pairs_of(args.data, "joomla")))[:ENTRIES]
    catalogue.extend(polib.POEntry(msgid=source) for source in sources)
    catalogue.save(path := scratch / "large.pot")
    command = [sys.executable, "-m", "tarjam", "translate", "--force", "--system", args.system]
    command += ["--workdir", args.workdir] if args.workdir else []
    walls, cpus = [], []
    for run in range(RUNS):
        # A new name each time, or the command would remember the last run's translations.
        path = path.rename(scratch / f"large-{run}.pot")
        before, started = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
        subprocess.run([*command, path], check=True, capture_output=True)
        walls.append(time.perf_counter() - started)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        cpus.append(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)
    words = sum(len(source.split()) for source in sources)
    print(
        f"{len(sources):,} entries, {words:,} words: {statistics.median(walls):.1f} s, "
        f"{statistics.median(cpus):.1f} s of CPU (median of {RUNS}; {os.cpu_count()} cores, "
        f"load {os.getloadavg()[0]:.1f})"
    )


def main():
    parts = {part.__name__: part for part in (quality, catalogues, speed)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument("--system")
    parser.add_argument("--workdir")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="a folder for the translations")
    add_data_argument(parser)
    args = parser.parse_args()
    args.system = args.system or system_on(args.data, "en-ta-public")
    if args.keep:
        args.keep.mkdir(parents=True, exist_ok=True)
    translator = Translator.load(args.system, workdir=args.workdir)
    with tempfile.TemporaryDirectory() as scratch:
        for name in args.parts or parts:
            parts[name](translator, args, Path(scratch))


if __name__ == "__main__":
    main()
