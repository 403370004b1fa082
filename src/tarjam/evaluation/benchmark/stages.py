"""The stages of training. Each command first runs on a few lines, to cache its kernels."""

from collections.abc import Iterator
from pathlib import Path

from tarjam.core import files
from tarjam.core.arrays import scanning
from tarjam.core.arrays.scanning import Text
from tarjam.engines.moses.programs import Command, run
from tarjam.engines.moses.training_script import align_with, extract_and_score
from tarjam.evaluation.benchmark.bench import Bench
from tarjam.evaluation.benchmark.timing import TARJAM, Row, compared, cost_of, cost_of_command
from tarjam.pipeline.align import LINKS
from tarjam.pipeline.corpora import SOURCE, TARGET
from tarjam.pipeline.tokenise import read_masked
from tarjam.smt.align.links import link_lines, read_links
from tarjam.smt.ngram.automaton import LanguageModel
from tarjam.smt.ngram.estimate import estimate


def _head(path: Path, folder: Path) -> Path:
    files.write_lines(head := folder / f"head-{path.name}", files.read_lines(path)[:20])
    return head


def tokenising(bench: Bench) -> Iterator[Row]:
    folder, code = bench.folder, bench.config.target
    files.write_lines(text := folder / "raw", (target for _, target in bench.pairs("train")))
    ours = cost_of_command(
        [*TARJAM, "tokenise", "-l", code], folder, text, folder / "out", repeats=2
    )
    script = bench.peer("tokenizer.perl")
    theirs = (
        cost_of_command([script, "-q", "-l", code], folder, text, folder / "out")
        if script
        else None
    )
    yield compared("tokenising", ours, "tokenizer.perl", theirs)


def language_model(bench: Bench) -> Iterator[Row]:
    folder, order, text = (
        bench.folder,
        bench.config.lm.order,
        bench.built(bench.plan.tokens) / TARGET,
    )
    arpa, command = folder / "lm.arpa", [*TARJAM, "lm", "--order", order]
    run(command, folder, _head(text, folder), arpa)
    ours = cost_of_command(command, folder, text, arpa, repeats=2)
    lmplz = bench.peer("lmplz")
    options: Command = ["-o", order, "-S", "2G", "-T", folder, "--discount_fallback"]
    theirs = cost_of_command([lmplz, *options], folder, text, arpa, repeats=2) if lmplz else None
    yield compared(f"{order}-gram LM to ARPA", ours, "lmplz", theirs)
    names = iter("ab")
    compiled = cost_of(
        lambda: LanguageModel.compile(estimate(scanning.read(text), order)).save(
            folder / next(names)
        ),
        2,
    )
    yield compared(f"{order}-gram LM to the compiled form", compiled, "lmplz, to ARPA", theirs)


def alignment(bench: Bench) -> Iterator[Row]:
    folder, gold = bench.folder, list[list[str]]()
    if bench.gold:
        # Its links count words between spaces, so nothing is tokenised again.
        gold = [line.split("\t") for line in files.read_lines(bench.gold)]
        pairs = [*((row[0], row[1]) for row in gold), *bench.pairs("train")]
        source, target = (Text.of([pair[side].lower() for pair in pairs]) for side in (0, 1))
    else:
        source, target, _ = read_masked(bench.built(bench.plan.tokens))
    sides = folder / SOURCE, folder / TARGET
    scanning.write(sides[0], source)
    scanning.write(sides[1], target)
    run([*TARJAM, "align", *(_head(side, folder) for side in sides)], folder)
    ours = cost_of_command([*TARJAM, "align", *sides], folder, stdout=folder / LINKS)
    lines: list[str] = []
    theirs = (
        cost_of(
            lambda: lines.extend(
                link_lines(
                    align_with("mgiza", bench.config.moses, source, target, "grow-diag-final-and")
                )
            )
        )
        if bench.peer("mgiza")
        else None
    )
    notes = _error_rate(gold, files.read_lines(folder / LINKS)), _error_rate(gold, lines)
    yield compared("alignment", ours, "MGIZA", theirs, notes)


def _error_rate(gold: list[list[str]], found: list[str]) -> str:
    from nltk.translate.metrics import alignment_error_rate

    def links(lines: list[str]) -> set[tuple[int, str]]:
        return {
            (number, link)
            for number, line in enumerate(lines[: len(gold)])
            for link in line.split()
        }

    if not (gold and found):
        return ""
    marked = links([row[2] for row in gold])
    possible = {(number, link.replace("?", "-")) for number, link in marked}
    return f", AER {100 * alignment_error_rate(marked & possible, links(found), possible):.1f}"


def phrases(bench: Bench) -> Iterator[Row]:
    folder, links, tokens = (
        bench.folder,
        bench.built(bench.plan.links) / LINKS,
        bench.plan.tokens.folder,
    )
    inputs = tokens / SOURCE, tokens / TARGET, links
    options: Command = ["--output", folder, "--smoothing", "good-turing"]
    run([*TARJAM, "phrases", *(_head(path, folder) for path in inputs), *options], folder)
    ours = cost_of_command([*TARJAM, "phrases", *inputs, *options], folder, repeats=2)
    source, target, _ = read_masked(tokens)
    corpus = source, target, read_links(links, source.lines, target.lines)
    theirs = (
        cost_of(lambda: extract_and_score(bench.config.moses, folder, *corpus, 7, "good-turing"))
        if bench.peer("train-model.perl")
        else None
    )
    yield compared("extraction and scoring", ours, "Moses", theirs)
