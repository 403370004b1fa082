"""Finding the prose that no segment holds, so that none stays untranslated unannounced.

It looks at what the reader left, not at how the reader got there, so it also catches constructs
that the reader has never met.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress

from tarjam.core.errors import InputError
from tarjam.documents.document import Note
from tarjam.documents.latex.nodes import Kept, Prose
from tarjam.documents.latex.reading import Reading
from tarjam.languages.table import language
from tarjam.tex.source import COMMENT, Source
from tarjam.tex.table import symbols

_GAP = r"[,;:]?(?:[ \t~]|\\[ ,;]|\r\n|\r|\n){1,40}"
_WORD = r"[^\W\d_]++(?:[-'’][^\W\d_]++)*+"
# The arguments of these are keys, paths, or messages for the log.
_UNPRINTED = (
    r"\\(?:label|[A-Za-z]{0,9}(?:(?<!h)ref|[Cc]ite[a-z]*)|include[a-z]*|input|graphicspath|url"
    r"|[A-Za-z@]{0,30}(?:[Ee]rr(?:or)?|[Ww]arn(?:ing)?|[Ii]nfo)[A-Za-z@]{0,12}|typeout|wlog|message"
    r"|Provides[A-Za-z]+|hypersetup|pdfinfo|[a-z]{0,9}(?:font|color)[a-z]{0,9}|directlua|bibitem)"
    r"(?![A-Za-z@])\*?"
)
_NEXT = re.compile(
    rf"(?P<unprinted>{_UNPRINTED})|\\[A-Za-z@]+|\\[\s\S]|(?P<comment>{COMMENT})"
    rf"|(?P<words>{_WORD}(?:{_GAP}{_WORD})*+)"
)
_ARGUMENT = re.compile(r"\s*+(?:\[[^\[\]]{0,500}\]|(?=\{))")
_WORDS = re.compile(_WORD)
_STRETCH = re.compile(rb"([^\0])\1*+")
_SHOWN_LINES = 10
_SHOWN_WORDS = 6
_WHY = {
    Kept.CODE: "code and typewriter text were not translated",
    Kept.NAME: "names and addresses were not translated",
    Kept.PICTURE: "some text in a picture was not translated",
    Kept.LIBRARY: "the text of this class or package was not translated",
    Kept.OTHER: "some text in a formula, an option or a macro was not translated",
}


def leftovers(reading: Reading, prose: Iterable[Prose], source_language: str) -> Iterator[Note]:
    """Yield one note for each file and kind of text that was kept, with its lines."""
    known = language(source_language)
    telltale = frozenset([*known.commonest, *known.starters, *symbols()["short_words"]])
    by_source = defaultdict(list)
    for node in prose:
        by_source[node.source].append(node)
    for source in reading.tree.sources.values():
        found: dict[Kept, dict[int, list[str]]] = defaultdict(dict)
        for stretch in _STRETCH.finditer(_reasons(source, reading, by_source[source])):
            why = Kept(stretch[1][0])
            for start, words in _runs_of_words(source, *stretch.span()):
                if _is_prose(words, why, telltale):
                    found[why].setdefault(source.line(start), words)
        yield from (_note(source, why, lines) for why, lines in found.items())


def _reasons(source: Source, reading: Reading, prose: list[Prose]) -> bytearray:
    """Return for each character why it was kept, or 0 if it is translated or never printed."""
    reasons = bytearray([Kept.LIBRARY if source.is_library else Kept.OTHER]) * len(source.text)
    # The widest first, so that the innermost reason stands.
    for stretch, why in sorted(reading.kept[source], key=lambda kept: -len(kept[0])):
        if not source.is_library or why is Kept.UNPRINTED:
            reasons[stretch.start : stretch.stop] = bytes([why]) * len(stretch)
    for node in prose:
        edges = [node.start, *(edge for extent in node.extents for edge in extent), node.end]
        for start, stop in zip(edges[::2], edges[1::2], strict=True):
            reasons[start:stop] = bytes(stop - start)
    return reasons


def _runs_of_words(source: Source, position: int, stop: int) -> Iterator[tuple[int, list[str]]]:
    while match := _NEXT.search(source.text, position, stop):
        position = match.end()
        if match["words"]:
            yield match.start(), _WORDS.findall(match[0])
        elif match["unprinted"]:
            with suppress(InputError):
                while argument := _ARGUMENT.match(source.text, position, stop):
                    position = argument.end()
                    if not argument[0].endswith("]"):
                        position = source.group_end(position)


def _is_prose(words: list[str], why: Kept, telltale: frozenset[str]) -> bool:
    """Options and code are made of words too, so each kind of place has its own standard."""
    long = [word for word in words if len(word) > 1]
    if len(long) < 2:
        return False
    has_grammar = not telltale.isdisjoint(map(str.lower, long))
    if why in (Kept.CODE, Kept.LIBRARY):
        return has_grammar and len(long) > 3
    is_capitalised = words[0].istitle() and len(words[0]) > 2 and len(words[1]) > 1
    return is_capitalised or (why is not Kept.PICTURE and has_grammar and len(long) > 2)


def _note(source: Source, why: Kept, lines: dict[int, list[str]]) -> Note:
    first, *others = lines
    example = " ".join(lines[first][:_SHOWN_WORDS])[:80]
    message = f"{_WHY[why]}: '{example}{' ...' * (len(lines[first]) > _SHOWN_WORDS)}'"
    if others:
        message += f", and on line{'s' * (len(others) > 1)} "
        message += ", ".join(map(str, others[:_SHOWN_LINES]))
    if (hidden := len(others) - _SHOWN_LINES) > 0:
        message += f" and {hidden:,} more"
    return Note(source.name, first, f"{message}.")
