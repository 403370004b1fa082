"""Selection on plain files: one sentence a line, or one pair in two columns."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tarjam.adapt import selection
from tarjam.adapt.documents import is_plain
from tarjam.adapt.plot import FORMATS, plot_perplexities
from tarjam.core import files
from tarjam.core.arrays.printing import Spellings
from tarjam.core.arrays.ragged import Array, Ragged
from tarjam.core.arrays.scanning import Text
from tarjam.core.errors import InputError, TarjamError
from tarjam.core.guard import Guard
from tarjam.core.parallel import batches, blocks
from tarjam.corpus.read import STRUCTURED, extension, stream_pairs, stream_sentences
from tarjam.languages.table import language

_PUNCTUATION = re.compile(r"""([.,;:!?()\[\]"«»“”،؛؟]|(?<=['’]))""")
_DEV_EVERY, _LARGEST_DEV = 10, 1000
_BLOCK = 1 << 14  # lines


class Job(NamedTuple):
    in_domain: Path
    pool: Path
    output: Path
    dev: Path | None = None
    plot: Path | None = None
    scores: Path | None = None
    share: float | None = None
    side: str | None = None


def select(job: Job, guard: Guard) -> str:
    """Write the job's files, and return what to tell the user."""
    plot = job.plot or job.output.with_name(f"{job.output.name}.svg")
    _check_outputs(job, plot)
    for path in filter(None, (job.output, plot, job.scores)):
        guard.check_result(path)
    pool, domain = _stored(_rows(job.pool)), read_columns(job.in_domain)
    pool_texts = _columns(pool)
    rows = np.arange(domain[0].lines.size)
    if job.dev:
        dev = read_columns(job.dev)
    else:
        held = np.random.default_rng(1).permutation(rows)[
            : min(len(rows) // _DEV_EVERY, _LARGEST_DEV)
        ]
        dev = [text.take(held) for text in domain]
        domain = [text.take(np.setdiff1d(rows, held)) for text in domain]
    sides = _matched(domain, pool_texts, job.side)
    scores = selection.differences([selection.Sides(*side) for side in sides])
    curve: dict[float, float] = {}
    if dev[0].lines.size:
        dev_text, pool_text = _matched(dev, [text for _, text in sides], None)[-1]
        curve = selection.perplexities(pool_text, scores, dev_text)
    elif not job.share:
        problem = f"under {_DEV_EVERY} lines are too few to choose a share. Give --dev or --share."
        raise InputError(job.in_domain, None, problem)
    share = job.share or selection.chosen_share(curve)
    kept = selection.best_share(scores, share)
    with guard.writing(job.output) as draft:
        files.write_chunks(draft, _lines_at(pool, kept))
    if job.scores:
        with guard.writing(job.scores) as draft:
            files.write_lines(draft, (f"{score:.4f}" for score in scores))
    lines = [selection.describe(curve, share, len(kept), len(scores)), f"Wrote {job.output}"]
    if curve:
        with guard.writing(plot) as draft:
            plot_perplexities(curve, share, draft)
        table = [f"{100 * part:5.1f}%  {value:10,.1f}" for part, value in curve.items()]
        lines = [" share  perplexity", *table, *lines, f"Wrote {plot}"]
    return "\n".join(lines)


def read_columns(path: Path) -> list[Text]:
    return _columns(_stored(_rows(path)))


def _rows(path: Path) -> Iterator[str]:
    """Yield each sentence, or each pair with a tab inside."""
    if extension(path) in STRUCTURED or not is_plain(path):
        raise InputError(path, None, "select reads plain lines. Give text, or two columns.")
    filled = list(islice(filter(None, map(str.strip, files.stream_lines(path))), 1000))
    has_tabs = sum("\t" in line for line in filled) > len(filled) / 2
    if not has_tabs and extension(path) != ".csv":
        rows = stream_sentences(path)
    else:
        rows = map("\t".join, stream_pairs(path, language("und"), language("und")))
    if (first := next(rows, None)) is None:
        raise InputError(path, None, "this file is empty.")
    yield first
    yield from rows


def _stored(rows: Iterable[str]) -> Ragged:
    """Keep the lines as bytes, which spill to disk, and can be taken in any order."""
    lines = (f"{row}\n" for row in rows)
    return Ragged.join(Ragged(*Spellings.of(block)) for block in batches(lines, _BLOCK))


def _lines_at(stored: Ragged, rows: Array) -> Iterator[bytes]:
    return (stored.take(rows[slice(*b)]).values.tobytes() for b in blocks(len(rows), _BLOCK))


def _columns(stored: Ragged) -> list[Text]:
    def column(number: int) -> Iterator[str]:
        for block in _lines_at(stored, np.arange(stored.size)):
            yield from (line.split("\t")[number] for line in files.split_lines(block.decode()))

    return [_as_text(column(number)) for number in range(1 + (b"\t" in stored.row(0).tobytes()))]


def _as_text(lines: Iterable[str]) -> Text:
    """Case and attached punctuation are ignored, so the text need not be tokenised."""
    text, numbers = Text.of(lines), dict[str, int]()
    parts = Ragged.of(
        [
            [numbers.setdefault(part, len(numbers)) for part in _PUNCTUATION.split(word) if part]
            for word in map(str.lower, text.words)
        ]
    )
    return Text(Ragged.join(map(parts.spliced, text.lines.shards())), list(numbers))


def _matched(domain: list[Text], pool: list[Text], side: str | None) -> list[tuple[Text, Text]]:
    """Pair each column to be scored with the domain's text in its language."""
    if side == "both" and len(domain) + len(pool) < 4:
        raise TarjamError("--side both needs pairs, in two columns, in both files.")
    if side in ("source", "target"):
        column = 0 if side == "source" else -1
        return [(domain[column], pool[column])]
    if len(domain) == len(pool):
        return list(zip(domain, pool, strict=True))
    choices = [(ours, theirs) for ours in domain for theirs in pool]
    return [max(choices, key=lambda choice: _coverage(*choice))]


def _coverage(domain: Text, pool: Text) -> float:
    """Return how alike two texts' word frequencies are."""
    both = Text.join([domain, pool])
    shares = (
        text.frequencies / max(len(text.lines.values), 1)
        for text in (
            both.between(0, domain.lines.size),
            both.between(domain.lines.size, both.lines.size),
        )
    )
    return float(np.minimum(*shares).sum())


def _check_outputs(job: Job, plot: Path) -> None:
    if plot.suffix.lower() not in FORMATS:
        raise TarjamError(f"A plot's name must end in one of {', '.join(FORMATS)}.")
    taken = {path.resolve() for path in (job.in_domain, job.pool, job.dev) if path}
    for path in filter(None, (job.output, plot, job.scores)):
        if path.resolve() in taken:
            raise TarjamError(f"{path} is given twice, and would be overwritten. Use another name.")
        taken.add(path.resolve())
