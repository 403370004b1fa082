"""Whole jobs: all of training beside Moses's usual recipe, and commands from a cold start."""

from collections.abc import Iterator
from pathlib import Path

from tarjam.core import files
from tarjam.core.parallel import cores
from tarjam.engines.moses.programs import Command, find, run
from tarjam.engines.moses.training_script import giza_options
from tarjam.evaluation.benchmark.bench import Bench
from tarjam.evaluation.benchmark.timing import TARJAM, Row, compared, cost_of, cost_of_command
from tarjam.metrics.sacre import scores


def _bleu(bench: Bench, translations: Path) -> str:
    references = [reference for _, reference in bench.pairs("test")]
    return f", BLEU {scores(files.read_lines(translations), references)['BLEU']:.1f}"


def _tarjam(bench: Bench, verb: str, workdir: Path) -> Command:
    return [*TARJAM, verb, "--system", bench.system.config or "", "--workdir", workdir]


def training(bench: Bench) -> Iterator[Row]:
    folder = bench.folder
    for role in ("train", "dev", "test"):
        for side, code in enumerate("fe"):
            files.write_lines(
                folder / f"raw.{role}.{code}", (pair[side] for pair in bench.pairs(role))
            )
    theirs, their_bleu = None, ""
    if bench.peer("mgiza") and bench.peer("moses"):
        recipe = _Recipe(bench)
        theirs, their_bleu = cost_of(recipe.train), _bleu(bench, recipe.translate())
    run(_tarjam(bench, "train", bench.system.project), folder)  # so that the kernels are cached
    ours = cost_of_command(_tarjam(bench, "train", folder), folder)
    run(_tarjam(bench, "translate", folder), folder, folder / "raw.test.f", folder / "ours")
    yield compared(
        "all of training",
        ours,
        "Moses with MGIZA",
        theirs,
        (_bleu(bench, folder / "ours"), their_bleu),
    )


class _Recipe:
    """The baseline of Moses's manual, with Good-Turing smoothing and 8 rounds of batch MIRA."""

    def __init__(self, bench: Bench) -> None:
        self._bench, self._folder = bench, bench.folder
        self._languages = {"f": bench.config.source, "e": bench.config.target}
        self._search: Command = [
            "-threads",
            cores(),
            "-search-algorithm",
            1,
            "-cube-pruning-pop-limit",
            1000,
            "-v",
            0,
        ]

    def _run(
        self, program: str, *options: str | int | Path, stdin: str = "", stdout: str = ""
    ) -> None:
        source, sink = (self._folder / name if name else None for name in (stdin, stdout))
        run([find(self._bench.config.moses, program), *options], self._folder, source, sink)

    def _prepare(self, role: str, side: str) -> None:
        name = f"{role}.{side}"
        self._run(
            "tokenizer.perl",
            "-q",
            "-l",
            self._languages[side],
            stdin=f"raw.{name}",
            stdout=f"tok.{name}",
        )
        if role == "train":
            self._run("train-truecaser.perl", "--model", f"case.{side}", "--corpus", f"tok.{name}")
        self._run("truecase.perl", "--model", f"case.{side}", stdin=f"tok.{name}", stdout=name)

    def train(self) -> None:
        install, order = self._bench.config.moses, self._bench.config.lm.order
        for name in ("train.f", "train.e", "dev.f", "dev.e"):
            self._prepare(*name.split("."))
        self._run("clean-corpus-n.perl", "train", "f", "e", "clean", 1, 80)
        self._run("lmplz", "-o", order, "-S", "2G", "-T", ".", stdin="train.e", stdout="lm.arpa")
        self._run("build_binary", "lm.arpa", "lm.binary")
        self._run(
            "train-model.perl",
            *["--corpus", "clean", "--f", "f", "--e", "e", "--cores", str(cores())],
            *["--alignment", "grow-diag-final-and", "--reordering", "msd-bidirectional-fe"],
            *["--score-options", "--GoodTuring", "--lm", f"0:{order}:{self._folder}/lm.binary:8"],
            *giza_options("mgiza", install, self._folder),
        )
        moses = find(install, "moses")
        self._run(
            "mert-moses.pl",
            *["dev.f", "dev.e", str(moses), "model/moses.ini", "--mertdir", str(moses.parent)],
            *["--batch-mira", "--return-best-dev", "--maximum-iterations", "8"],
            *["--decoder-flags", " ".join(map(str, self._search))],
        )

    def translate(self) -> Path:
        self._prepare("test", "f")
        self._run("filter-model-given-input.pl", "filtered", "mert-work/moses.ini", "test.f")
        self._run(
            "moses", "-f", "filtered/moses.ini", *self._search, stdin="test.f", stdout="found"
        )
        self._run("detruecase.perl", stdin="found", stdout="cased")
        self._run(
            "detokenizer.perl", "-q", "-l", self._languages["e"], stdin="cased", stdout="theirs"
        )
        return self._folder / "theirs"


def start(bench: Bench) -> Iterator[Row]:
    folder = bench.folder
    files.write_lines(sentence := folder / "sentence", [bench.pairs("test")[0][0]])
    translate = _tarjam(bench, "translate", bench.system.project)
    run(translate, folder, sentence)
    yield Row(
        "one sentence from a cold command",
        str(cost_of_command(translate, folder, sentence, repeats=5)),
    )
    yield Row("--help", str(cost_of_command([*TARJAM, "--help"], folder, repeats=5)))
