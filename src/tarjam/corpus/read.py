"""Sentence pairs from the files that users have: tables, parallel files, TMX and catalogues."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import IO

from tarjam.core import files
from tarjam.core.errors import InputError, TarjamError
from tarjam.corpus import catalogues
from tarjam.corpus.delimited import read_delimited
from tarjam.corpus.workbooks import read_workbook
from tarjam.documents.known import Entries, Key
from tarjam.languages.accelerators import without_accelerators
from tarjam.languages.table import Language

Pair = tuple[str, str]

MOST_PAIRS, MOST_HELD = 2_000_000, 200_000_000  # the second in characters

_NOT_READ = {
    **dict.fromkeys((".xls", ".ods", ".numbers"), "Save the sheet as .xlsx or CSV."),
    **dict.fromkeys((".zip", ".tar", ".tgz", ".bz2", ".xz", ".zst", ".7z"), "Unpack it first."),
    **dict.fromkeys(
        (".json", ".jsonl", ".parquet", ".tbx", ".docx"), "Export its pairs as TSV, CSV or TMX."
    ),
}
_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_BREAKING = re.compile(r"[^\S\u00a0\u202f]+")


def read_pairs(
    path: Path, source: Language, target: Language, keeps_spaces: bool = False
) -> list[Pair]:
    """Read a file that is held in memory, such as a glossary."""
    pairs, size = [], 0
    for pair in stream_pairs(path, source, target, keeps_spaces):
        pairs.append(pair)
        if (size := size + len(pair[0]) + len(pair[1])) > MOST_HELD or len(pairs) > MOST_PAIRS:
            problem = f"it has over {MOST_PAIRS:,} pairs or {MOST_HELD:,} characters."
            raise InputError(path, None, f"{problem} Train on it instead, with tarjam adapt.")
    return pairs


def read_entries(path: Path, source: Language, target: Language) -> Entries:
    """Read a memory for a catalogue, which wants contexts, plurals and every space as it was."""
    reader = _READERS.get(extension(path), read_delimited)
    if path.is_dir() or reader is catalogues.read_gettext:
        return catalogues.gettext_entries(path, target)
    if reader is catalogues.read_xliff:
        from tarjam.documents.catalogues import xliff  # lxml is slow to import

        return xliff.reviewed_entries(path)
    found = defaultdict(set)
    for ours, theirs in reader(path, source, target):
        found[ours].add(theirs)
    # Several translations show that there are contexts, which these files do not name.
    return {Key("", ours): [*own] for ours, own in found.items() if len(own) == 1 and all(own)}


def stream_pairs(
    path: Path, source: Language, target: Language, keeps_spaces: bool = False
) -> Iterator[Pair]:
    """Read a file of pairs, or a folder of catalogues. Each side becomes one line.

    A memory `keeps_spaces` that do not break, where training wants plain ones.
    """
    if path.is_dir():
        return _tidied(catalogues.read_folder(path, source, target), keeps_spaces)
    if cure := _NOT_READ.get(extension(path)):
        raise InputError(path, None, f"a {extension(path)} file cannot be read. {cure}")
    return _tidied(
        _READERS.get(extension(path), read_delimited)(path, source, target), keeps_spaces
    )


def stream_parallel(source: Path, target: Path, code_pages: Sequence[str] = ()) -> Iterator[Pair]:
    def pairs() -> Iterator[Pair]:
        counts = [0, 0]
        lines = zip_longest(*(files.stream_lines(path, code_pages) for path in (source, target)))
        for number, (ours, theirs) in enumerate(lines, 1):
            if ours is not None and theirs is not None:
                counts = [number, number]
                yield ours, theirs
            elif (ours or theirs or "").strip():  # blank lines at the end of one file do not count
                counts[ours is None] = number
        require_parallel(source, counts[0], target, counts[1])

    return _tidied(pairs())


def stream_sentences(path: Path, code_pages: Sequence[str] = ()) -> Iterator[str]:
    return filter(None, map(_one_line, files.stream_lines(path, code_pages)))


def read_sentences(path: Path, code_pages: Sequence[str] = ()) -> list[str]:
    return list(stream_sentences(path, code_pages))


def require_parallel(source: Path, source_lines: int, target: Path, target_lines: int) -> None:
    if source_lines != target_lines:
        noun = "line" if source_lines == 1 else "lines"
        raise TarjamError(
            f"{source} has {source_lines:,} {noun} but {target} has {target_lines:,}. "
            "Each line needs its translation on the same line of the other file."
        )


def extension(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def _tidied(pairs: Iterable[Pair], keeps_spaces: bool = False) -> Iterator[Pair]:
    tidy = (lambda text: _BREAKING.sub(" ", text).strip()) if keeps_spaces else _one_line
    return (without_accelerators(_one_line(ours), tidy(theirs)) for ours, theirs in pairs)


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _read_tmx(path: Path, source: Language, target: Language) -> Iterator[Pair]:
    from lxml import etree
    from lxml.etree import _Element as Element

    from tarjam.corpus.tmx_codes import as_pair

    def units(content: IO[bytes]) -> Iterator[dict[str, Element]]:
        for _, unit in etree.iterparse(content, tag="{*}tu", resolve_entities=False):
            yield {
                variant.get(_XML_LANG) or variant.get("lang", ""): text
                for variant in unit.iterfind("{*}tuv")
                for text in variant.iterfind("{*}seg")
            }
            unit.clear()
            while unit.getprevious() is not None:
                del unit.getparent()[0]

    has_pairs, seen = False, set[str]()
    try:
        with files.opened(path) as content:
            for unit in units(content):
                seen |= unit.keys()
                ours, theirs = (
                    [unit[tag] for tag in unit if side.is_called(tag)] for side in (source, target)
                )
                if ours and theirs:
                    has_pairs = True
                    yield as_pair(ours[0], theirs[0])
    except etree.XMLSyntaxError as error:
        raise InputError(
            path, error.lineno or None, f"this is not well-formed XML: {error.msg}"
        ) from None
    if seen and not has_pairs:
        problem = f"it has {', '.join(sorted(seen))}, but no {source.code}-{target.code} pairs."
        raise InputError(path, None, problem)


_READERS: dict[str, Callable[[Path, Language, Language], Iterable[Pair]]] = {
    ".tmx": _read_tmx,
    **dict.fromkeys((".xlsx", ".xlsm"), read_workbook),
    **dict.fromkeys((".xlf", ".xliff"), catalogues.read_xliff),
    **dict.fromkeys(catalogues.EXTENSIONS, catalogues.read_gettext),
}
STRUCTURED = tuple(_READERS)  # the extensions of files of pairs that are not plain text
