"""Word alignment and phrase tables from Moses's train-model.perl, and from fast_align."""

from pathlib import Path

import numpy as np

from tarjam.config.moses import Install
from tarjam.core import files
from tarjam.core.arrays import scanning
from tarjam.core.arrays.ragged import Ragged, offsets_of
from tarjam.core.arrays.scanning import Text
from tarjam.core.parallel import cores
from tarjam.engines.moses.programs import Command, find, run, scratch_folder
from tarjam.smt.align.links import link_lines, read_links
from tarjam.smt.align.symmetrise import symmetrise
from tarjam.smt.phrases.table import PhraseTable
from tarjam.smt.phrases.text import read_tables

# GIZA cuts longer or more lopsided pairs short, and their links would be wrong.
_GIZA_WORDS, _GIZA_RATIO = 100, 9
_GIZA_PROGRAMS: dict[str, list[tuple[str, ...]]] = {
    "giza": [("GIZA++",), ("mkcls",), ("snt2cooc.out",)],
    "mgiza": [("mgiza", "mgizapp"), ("mkcls",), ("snt2cooc",), ("merge_alignment.py",)],
}
_SMOOTHING = {"none": [], "good-turing": ["--GoodTuring"], "kneser-ney": ["--KneserNey"]}


def align_with(tool: str, install: Install, source: Text, target: Text, heuristic: str) -> Ragged:
    shorter, longer = np.sort([source.lines.lengths, target.lines.lengths], axis=0)
    fits = (longer <= _GIZA_WORDS) & (longer < _GIZA_RATIO * shorter) | (tool == "fast_align")
    rows = np.flatnonzero(fits & (shorter > 0))
    source, target = source.take(rows), target.take(rows)
    with scratch_folder() as folder:
        _write_corpus(folder, source, target)
        if tool == "fast_align":
            directions = [
                read_links(path, source.lines, target.lines)
                for path in _fast_align(install, folder)
            ]
            links = symmetrise(directions[0], directions[1], heuristic)
        else:
            links = read_links(_giza(tool, install, folder, heuristic), source.lines, target.lines)
    lengths = np.zeros(len(fits), np.int64)
    lengths[rows] = links.lengths
    return Ragged(links.values, offsets_of(lengths))


def _fast_align(install: Install, folder: Path) -> list[Path]:
    sides = (files.read_lines(folder / f"corpus.{side}") for side in "fe")
    files.write_lines(folder / "pairs", map(" ||| ".join, zip(*sides, strict=True)))
    command = [str(find(install, "fast_align")), "-i", "pairs", "-d", "-o", "-v"]
    run(command, folder, stdout=folder / "forward")
    run([*command, "-r"], folder, stdout=folder / "backward")
    return [folder / "forward", folder / "backward"]


def giza_options(tool: str, install: Install, folder: Path) -> Command:
    """Gather the aligner's programs in one folder, as train-model.perl wants them."""
    (tools := folder / "tools").mkdir()
    for names in _GIZA_PROGRAMS[tool]:
        (tools / names[0]).symlink_to(find(install, *names))
    threads: Command = ["--mgiza", "--mgiza-cpus", cores()] if tool == "mgiza" else []
    return ["--external-bin-dir", tools, *threads]


def _giza(tool: str, install: Install, folder: Path, heuristic: str) -> Path:
    steps: Command = ["--last-step", 3, "--alignment", heuristic]
    _train_model(install, folder, [*steps, *giza_options(tool, install, folder)])
    return folder / "model" / f"aligned.{heuristic}"


def tables_with_moses(
    install: Install, source: Text, target: Text, links: Ragged, max_length: int, smoothing: str
) -> PhraseTable:
    with scratch_folder() as folder:
        tables = extract_and_score(install, folder, source, target, links, max_length, smoothing)
        return read_tables(tables[0], 4, tables[1])


def extract_and_score(
    install: Install,
    folder: Path,
    source: Text,
    target: Text,
    links: Ragged,
    max_length: int,
    smoothing: str,
) -> tuple[Path, Path]:
    """Return the phrase table and the reordering table."""
    _write_corpus(folder, source, target)
    model = folder / "model"
    files.write_lines(model / "aligned.given", link_lines(links))
    scoring = [word for option in _SMOOTHING[smoothing] for word in ("--score-options", option)]
    steps: Command = ["--first-step", 4, "--last-step", 7, "--alignment", "given", *scoring]
    _train_model(
        install,
        folder,
        [*steps, "--max-phrase-length", max_length, "--reordering", "msd-bidirectional-fe"],
    )
    return model / "phrase-table.gz", model / "reordering-table.wbe-msd-bidirectional-fe.gz"


def _write_corpus(folder: Path, source: Text, target: Text) -> None:
    scanning.write(folder / "corpus.f", source)
    scanning.write(folder / "corpus.e", target)


def _train_model(install: Install, folder: Path, options: Command) -> None:
    corpus = ["--root-dir", ".", "--corpus", "corpus", "--f", "f", "--e", "e"]
    run([find(install, "train-model.perl"), *corpus, "--cores", cores(), *options], folder)
