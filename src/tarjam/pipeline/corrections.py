"""Post-edits as a corpus for the next training."""

from contextlib import closing

from tarjam.config import Config, Corpus
from tarjam.core.project import System
from tarjam.segment import Kind, Mark, Segment
from tarjam.store.models import write_pairs
from tarjam.store.post_edits import PostEdits, store_path

# A mark's own text may need its document's macros, so a corpus gets a plain one of its class.
_STAND_INS = {
    Kind.TERM: r"\(x_{{{}}}\)",
    Kind.STATEMENT: r"\(x = {}\)",
    Kind.DISPLAY: r"\[x = {}\]",
    Kind.REFERENCE: r"\ref{{{}}}",
    Kind.LITERAL: r"\url{{{}}}",
    Kind.NUMBER: "{}",
}


def with_corrections(config: Config, system: System) -> Config:
    if not store_path(system).exists():
        return config
    with closing(PostEdits(store_path(system), config.source, config.target)) as store:
        pairs = [(corpus_line(e.source), corpus_line(e.target)) for e in store.in_general()]
    if not pairs:
        return config
    stem = system.models / "post-edits"
    write_pairs(stem, pairs)
    corpus = Corpus(source=stem.with_suffix(".source"), target=stem.with_suffix(".target"))
    return config.model_copy(update={"train": [*config.train, corpus]})


def corpus_line(sentence: Segment) -> str:
    parts = (
        _STAND_INS.get(piece.kind, "").format(piece.number) if isinstance(piece, Mark) else piece
        for piece in sentence
    )
    return " ".join("".join(parts).split())
