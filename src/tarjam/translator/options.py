"""How a document is to be translated."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from tarjam.core.errors import TarjamError
from tarjam.core.guard import Guard
from tarjam.documents.hook import Notation
from tarjam.documents.known import Known
from tarjam.notation.options import NotationOptions
from tarjam.store.post_edits import PostEdits
from tarjam.translator.notation import ArabicNotation

if TYPE_CHECKING:
    pass


@dataclass(frozen=True)
class DocumentOptions:
    source: str
    target: str
    output: Path | None = None
    pdf: bool = False
    bilingual: bool = False
    review: bool = False  # mark the doubtful sentences for the reader
    emphasis: bool = True  # False drops italics and bold
    force: bool = False  # start afresh, keeping a copy of an edited output
    trusted: bool = False  # its TeX may read any file and run Lua
    guard: Guard | None = None  # of a run that has several documents, or other inputs
    corrections: PostEdits | None = None  # gets the sentences that were edited by hand
    known: Known = field(default_factory=Known)  # for catalogues
    keeps_record: bool = True  # beside the output, for merging
    macros: Mapping[str, str] = field(default_factory=dict)  # "\name" or "name" -> declaration
    root: Path | None = None  # the document's folder, if it is above that of the main file
    cache: Path | None = None  # where tarjam 0.1 kept its records, if not in the user's cache
    earlier_engines: Callable[[], Iterable[str]] = tuple  # what `engine_id` may have been then
    engine_id: str = ""  # changes with the model; without one, no translation is remembered
    notation: NotationOptions = field(default_factory=NotationOptions)


def notation_of(options: DocumentOptions) -> Notation | None:
    if not options.notation.changes_anything:
        return None
    if options.pdf and options.notation.dialect == "arabtex":
        raise TarjamError("--pdf runs LuaLaTeX, which cannot set the arabtex dialect. Drop one.")
    if options.bilingual and options.notation.dialect == "arabtex":
        raise TarjamError("--bilingual needs LuaLaTeX, not the arabtex dialect. Drop one.")
    return ArabicNotation(options.notation, options.target)
