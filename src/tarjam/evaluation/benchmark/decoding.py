"""Decoding beside moses2, on one model filtered to the input, with loading left out."""

import io
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import numpy as np

from tarjam.core import files
from tarjam.core.arrays.ragged import ranges
from tarjam.engines.moses.programs import Command, find, run
from tarjam.evaluation.benchmark.bench import Bench
from tarjam.evaluation.benchmark.timing import Cost, Row, cost_of, cost_of_command
from tarjam.languages.sides import load_sides
from tarjam.smt.decode import ini as roles
from tarjam.smt.decode.export import export
from tarjam.smt.decode.ini import Ini, read_ini
from tarjam.smt.decode.loading import load_decoder, stored_settings
from tarjam.smt.decode.moses_output import MosesOutput
from tarjam.smt.decode.request import Request
from tarjam.smt.phrases.text import PHRASE_TABLE, REORDERING_TABLE, write_tables
from tarjam.store.models import FORMS, INI
from tarjam.tex.inline import read_line
from tarjam.translator.moses_session import Session

_PEER_POP_LIMITS = (100, 400)
_TRANSLATIONS = 100
_DIRECT = 2  # the column of p(target | source)


class _Run(NamedTuple):
    cost: Cost
    words: int
    score: float

    @property
    def speed(self) -> float:
        return self.words / self.cost.cpu

    def __str__(self) -> str:
        return f"{self.speed:,.0f} words/s, mean score {self.score:.4f}"


def _run_of(cost: Cost, text: Path, output: bytes) -> _Run:
    scores = [float(line.split()[0]) for line in output.splitlines()]
    return _Run(cost, len(files.read_text(text).split()), mean(scores))


def _theirs(command: Command, pops: int, text: Path, listed: int = 0) -> _Run:
    """Time the input, less what its first word alone takes."""
    folder = text.parent
    files.write_lines(word := folder / "word", files.read_text(text).split()[:1])
    lists: Command = ["-n-best-list", "list", listed, "distinct"] if listed else []
    command = [*command, "-cube-pruning-pop-limit", pops, "-v", 0, "-output-hypo-score", *lists]
    loading = cost_of_command(command, folder, word, folder / "out", repeats=2)
    cost = cost_of_command(command, folder, text, folder / "out", repeats=2)
    return _run_of(cost.less(loading), text, files.read_bytes(folder / "out"))


def _ours(
    ini: Ini, pops: int, text: Path, listed: int = 0, threads: int = 1, repeats: int = 3
) -> _Run:
    """Time what `tarjam decode` does once it has loaded, reading and writing included."""
    decoder = load_decoder(ini, replace(stored_settings(ini), pop_limit=pops))
    list(decoder.decode([Request([])]))  # loads the kernels

    def translate() -> None:
        fresh = decoder.reweighted(decoder.weights)  # which has ranked no options yet
        session = Session(
            fresh, MosesOutput(ini, score=True), threads=threads, listed=listed, distinct=True
        )
        output.seek(0)
        with text.open("rb") as source:
            session.run(source, text.name, output, io.BytesIO() if listed else None)

    output = io.BytesIO()
    return _run_of(cost_of(translate, repeats), text, output.getvalue())


def _filtered_model(bench: Bench) -> tuple[Ini, Path]:
    model, folder = bench.built(bench.plan.model), bench.folder
    side, ini = load_sides(model / FORMS)[0], read_ini(model / INI)
    sentences = [side.sentence(read_line(source)).tokens for source, _ in bench.pairs("test")]
    files.write_lines(folder / "input", map(" ".join, filter(None, sentences)))
    decoder, longest = load_decoder(ini, stored_settings(ini)), bench.config.phrases.max_length
    spans = {
        tuple(s[at : at + n])
        for s in sentences
        for at in range(len(s))
        for n in range(1, longest + 1)
    }
    found = [entries for span in spans if (entries := decoder.entries_of(span))]
    rows = ranges(np.array([e.start for e in found]), np.array([len(e) for e in found]))
    table, sources = decoder.table, decoder.table.source_of_entry
    rows = rows[np.lexsort((-table.entries.scores[rows, _DIRECT], sources[rows]))]
    rows = rows[
        np.arange(len(rows)) - np.searchsorted(sources[rows], sources[rows]) < _TRANSLATIONS
    ]
    write_tables(table.keeping(np.sort(rows)), folder)
    export(ini)
    (lm,) = ini.having(roles.LANGUAGE_MODEL)
    lm.arguments["path"] = str(ini.file_of(lm))
    replace(ini, path=folder / INI).write(folder / INI)
    return read_ini(folder / INI), folder / "input"


def _for_moses2(bench: Bench, ini: Ini) -> Path:
    """Give moses2 its fastest set-up: a probing table with reordering inside, and a binary LM."""
    folder, install = bench.folder, bench.config.moses
    (lm,), (table,) = ini.having(roles.LANGUAGE_MODEL), ini.having(roles.PHRASE_TABLE)
    run([find(install, "build_binary"), ini.file_of(lm), "lm.binary"], folder)
    run(
        [
            find(install, "processLexicalTableMin"),
            "-in",
            REORDERING_TABLE,
            "-out",
            "lex",
            "-T",
            ".",
        ],
        folder,
    )
    run(
        [find(install, "addLexROtoPT"), PHRASE_TABLE, "lex.minlexr"],
        folder,
        stdout=folder / "joined",
    )
    options: Command = ["--num-scores", table.size, "--num-lex-scores", 6, "--log-prob"]
    run(
        [
            find(install, "CreateProbingPT"),
            *options,
            "--input-pt",
            "joined",
            "--output-dir",
            "probing",
        ],
        folder,
    )
    text = files.read_text(ini.path).replace("PhraseDictionaryMemory", "ProbingPT")
    text = text.replace(f"path={PHRASE_TABLE}", "path=probing")
    text = text.replace(f"path={REORDERING_TABLE}", "property-index=0")
    files.write_text(folder / "moses2.ini", re.sub(r"path=\S*\.arpa", "path=lm.binary", text))
    return folder / "moses2.ini"


def _row(job: str, ours: _Run, theirs: _Run | None, note: str = "") -> Row:
    if theirs is None:
        return Row(job, f"{note}{ours}")
    return Row(job, f"{note}{ours}", f"moses2: {theirs}", f"{ours.speed / theirs.speed:.1f}x CPU")


def decoding(bench: Bench) -> Iterator[Row]:
    ini, text = _filtered_model(bench)
    moses2 = bench.peer("moses2")
    peer: Command = [moses2, "-f", _for_moses2(bench, ini), "-threads", 1] if moses2 else []
    for limit in _PEER_POP_LIMITS:
        theirs = _theirs(peer, limit, text) if peer else None
        yield _row(f"decoding at pop limit {limit}", _ours(ini, limit, text), theirs)
        if theirs:
            # The two searches differ, so ours gets the least effort that scores as well.
            pops = limit // 5
            while pops < 4 * limit and _ours(ini, pops, text, repeats=1).score < theirs.score:
                pops = round(pops * 1.25)
            yield _row(
                "the same, at an equal score", _ours(ini, pops, text), theirs, f"pop limit {pops}: "
            )
    one, two = (_ours(ini, 400, text, threads=threads) for threads in (1, 2))
    speeds = [f"{run.words / run.cost.wall:,.0f} words/s" for run in (two, one)]
    ratio = f"{one.cost.wall / two.cost.wall:.2f}x wall"
    yield Row("two threads, pop limit 400", speeds[0], f"one thread: {speeds[1]}", ratio)
    words = files.read_text(text).split()
    long = [" ".join(words[at : at + 200]) for at in range(0, len(words) // 4, 200)]
    shapes = {
        "one-word strings": (words, 0),
        "200-word sentences": (long, 0),
        "100-best lists": (files.read_lines(text)[:200], 100),
    }
    for name, (lines, listed) in shapes.items():
        files.write_lines(other := bench.folder / "other", lines)
        theirs = _theirs(peer, 100, other, listed) if peer else None
        yield _row(f"{name}, pop limit 100", _ours(ini, 100, other, listed), theirs)
