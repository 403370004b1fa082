"""Edit real documents and their translations at random, merge, and count what is lost."""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path
from random import Random

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from random_edits import ENGINE, revise

from tarjam.core.errors import TarjamError
from tarjam.translator.documents import DocumentOptions, translate_document
from tarjam.translator.revising.record import record_path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, help="a LaTeX document each")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--edits", type=int, default=40, help="tried on each side, in each round")
    parser.add_argument("--pdf", action="store_true", help="compile each merged document")
    parser.add_argument("--keep", type=Path, help="a folder in which to leave the files")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for folder in filter(Path.is_dir, args.folders):
            home = (args.keep or Path(scratch)) / folder.name
            source = shutil.copytree(folder, home / "source", copy_function=shutil.copyfile)
            report, faults, stayed, aside = revise(
                source, home / "out", Random(args.seed), 2, args.edits
            )
            if args.pdf:
                try:
                    translate_document(
                        source, ENGINE, DocumentOptions("en", "ar", home / "out", True)
                    )
                except TarjamError as error:
                    faults.append(str(error))
            size = sum(path.stat().st_size for path in report.written if path.suffix == ".tex")
            share = record_path(report.main).stat().st_size / size
            print(
                f"{folder.name}: {stayed} stayed, {aside} as comments, record x{share:.2f}",
                *faults,
                sep="; ",
                flush=True,
            )


if __name__ == "__main__":
    main()
