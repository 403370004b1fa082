"""Translating a document: read it, translate its segments, write the result."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from tarjam.documents.document import Document, ReadOptions
from tarjam.documents.formats import read_document
from tarjam.documents.hook import Notation
from tarjam.segment import Doubt, Origin, Segment, Translates
from tarjam.translator.job import Job
from tarjam.translator.options import DocumentOptions
from tarjam.translator.report import Report
from tarjam.translator.revising.chunks import unbounded

__all__ = ["DocumentOptions", "Report", "open_document", "translate_document", "write_document"]

if TYPE_CHECKING:
    pass


def translate_document(
    path: Path, engine: Translates, options: DocumentOptions, notation: Notation | None = None
) -> Report:
    job = Job(path, open_document(path, options), options, notation)
    is_current = job.record and options.engine_id and job.record.engine == options.engine_id
    remembered = job.passages.recall(job.record) if job.record and is_current else 0
    translations = job.passages.translate(engine)
    if proposal := getattr(job.document, "proposal", None):  # a catalogue knows more than words
        plain = (replace(t, pieces=unbounded(t.pieces)) for t in translations)
        translations = list(map(proposal, job.passages.segments, plain))
    doubts = {at: t.doubts for at, t in enumerate(translations) if t.doubts}
    origins = {at: t.origin for at, t in enumerate(translations) if t.origin}
    report = job.write([translation.pieces for translation in translations], doubts, origins)
    unknown = Counter(word for translation in translations for word in translation.unknown)
    return replace(report, remembered=remembered, unknown=unknown)


def open_document(path: Path, options: DocumentOptions) -> Document:
    reading = ReadOptions(
        options.source, options.macros, options.root, options.target, options.known
    )
    return read_document(path, reading)


def write_document(
    path: Path,
    document: Document,
    translations: Sequence[Segment],
    options: DocumentOptions,
    notation: Notation | None = None,
    doubts: Mapping[int, Sequence[Doubt]] | None = None,
    origins: Mapping[int, Origin] | None = None,
) -> Report:
    """Write `document`, read from `path`, with one translation for each of its passages."""
    return Job(path, document, options, notation).write(translations, doubts or {}, origins or {})
