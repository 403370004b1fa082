"""XLIFF 1 and 2: empty targets are filled and marked for review."""

import copy
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple
from xml.sax.saxutils import escape, quoteattr

from lxml import etree
from lxml.etree import _Element as Element

from tarjam.core import files
from tarjam.core.errors import InputError
from tarjam.documents.catalogues import filling, locales
from tarjam.documents.catalogues.dialects import Dialect
from tarjam.documents.catalogues.filling import About, Slot
from tarjam.documents.catalogues.inline_codes import pieces_of
from tarjam.documents.catalogues.message import Message
from tarjam.documents.catalogues.xliff_units import (
    FIRST,
    XliffUnit,
    XliffVersion,
    segments_of,
    text_of,
    version_of,
)
from tarjam.documents.document import Note, ReadOptions, Rendering, Style
from tarjam.documents.known import Entries, Key, keeps_arguments
from tarjam.languages import accelerators
from tarjam.languages.table import language
from tarjam.segment import Kind, Mark, Segment, as_written, marks
from tarjam.tex.fitting import by_spelling

_ID = re.compile(r' id="([^"]*)"')
_NOT_IN_NAME = re.compile(r"\W", re.ASCII)
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class _Part(NamedTuple):
    slot: Slot
    codes: set[str]  # the marks that are XML rather than text
    mid: str | None  # of a segment, if it is filled alone


class XliffDocument:
    notes: Sequence[Note] = ()

    def __init__(self, path: Path, root: Element, options: ReadOptions) -> None:
        self.inputs, self._root = [path], root
        self._version = version_of(root)
        units = self._version.units(root)
        self._markers = accelerators.markers_of(text_of(unit.source) for unit in units)
        self._filling = filling.Filling(path, options.known, options.target)
        waiting = {at: u for at, u in enumerate(units) if not (u.is_locked or u.is_reviewed)}
        reviewed = options.known.reviewed() if waiting else {}
        uses = Counter(text_of(unit.source) for unit in waiting.values())
        self._open = {
            at: list(self._parts(unit, reviewed, uses[text_of(unit.source)] > 1))
            for at, unit in waiting.items()
        }
        for unit in units:
            if self._open and unit.is_reviewed:
                source = self._message(pieces_of(unit.source))
                bare = tuple(
                    accelerators.unmarked(p, source.marker) if isinstance(p, str) else p
                    for p in pieces_of(unit.target)
                )
                self._filling.learn(unit.context, source, bare)
        self._filling.ask([part.slot for parts in self._open.values() for part in parts])
        self.passages, self.proposal = self._filling.passages, self._filling.proposal

    def about(self, passage: int) -> About:
        return self._filling.abouts[passage]

    def check_language(self, source: str, target: str) -> None:
        _check_languages(self.inputs[0], self._root, source, target)

    def _message(self, pieces: Segment) -> Message:
        text = pieces if marks(pieces) else as_written(pieces)
        return Message.of_catalogue(text, Dialect(), self._markers)

    def _parts(self, unit: XliffUnit, reviewed: Entries, is_repeated: bool) -> Iterator[_Part]:
        # Units with the same words are told apart by their names, if by nothing else.
        context = unit.context or unit.name * is_repeated
        for source, target in unit.parts:
            if target is not None and not unit.is_draft:
                continue
            pieces, own = pieces_of(source), pieces_of(target)
            keys = (Key(name, as_written(pieces)) for name in (unit.context or unit.name, context))
            remembered = _fitted(pieces, next(filter(None, map(reviewed.get, keys)), ()))
            about = About(context, unit.comments, earlier=as_written(own))
            line, message = _line(unit.element), self._message(pieces)
            slot = Slot(message, about, line, remembered or own, bool(remembered))
            mid = None if source is unit.source else source.get("mid")
            yield _Part(slot, {mark.source for mark in marks(pieces)}, mid)

    def render(self, translations: Sequence[Segment], style: Style) -> Rendering:
        filling.check_style(style)
        tree = copy.deepcopy(self._root.getroottree())
        for holder in self._version.holders(tree.getroot()):
            if not _target_language(holder, self._version, style.source):
                tag = locales.locale_name(style.target).replace("_", "-")
                holder.set(self._version.languages[1], tag)
        units, changed = self._version.units(tree.getroot()), []
        for at, parts in self._open.items():
            outcomes = [self._filling.outcome(part.slot, translations, style) for part in parts]
            if all(o.pieces is None and not o.is_reviewed for o in outcomes):
                continue
            for part, (pieces, is_reviewed, _) in zip(parts, outcomes, strict=True):
                if pieces is not None or is_reviewed:
                    self._fill(units[at], pieces or tuple(part.slot.given), part)
            self._mark(units[at], all(outcome.is_reviewed for outcome in outcomes))
            changed.append(outcomes)
        report = [filling.summary(changed, len(units), "for review")]
        text = f'<?xml version="1.0" encoding="UTF-8"?>\n{etree.tostring(tree, encoding=str)}\n'
        name = self.inputs[0].name
        return Rendering(name, {name: text.encode()}, report=report)

    def _fill(self, unit: XliffUnit, pieces: Segment, part: _Part) -> None:
        source, target = unit.source, unit.target
        assert source is not None
        if target is None:
            target = etree.SubElement(unit.element, re.sub(r"[\w-]+$", "target", str(source.tag)))
            target.tail, before = source.tail, source.getprevious()
            source.addnext(target)
            source.tail = unit.element.text if before is None else before.tail
        if part.mid is not None:
            target = _segment_in(target, source, part.mid)
        content = "".join(
            piece.source
            if isinstance(piece, Mark) and piece.source in part.codes
            else escape(_NOT_IN_XML.sub("", as_written((piece,))), {"\r": "&#13;"})
            for piece in pieces
        )
        spaces = "".join(
            f" xmlns{f':{prefix}' if prefix else ''}={quoteattr(address)}"
            for prefix, address in source.nsmap.items()
        )
        parsed = etree.fromstring(f"<target{spaces}>{content}</target>", _parser())
        target.text, target[:] = parsed.text, list(parsed)

    def _mark(self, unit: XliffUnit, is_reviewed: bool) -> None:
        if self._version is FIRST and unit.target is not None:
            unit.target.set("state", "translated" if is_reviewed else "needs-review-translation")
        elif is_reviewed:
            unit.element.set("state", "translated")
            unit.element.attrib.pop("subState", "")
        else:
            unit.element.set("state", "initial")
            unit.element.set("subState", "tarjam:needs-review")


def _segment_in(target: Element, source: Element, mid: str) -> Element:
    """Find a segment of a target, or add it after those that come before it in the source."""
    ours, theirs = segments_of(source), segments_of(target)
    if mid in theirs:
        return theirs[mid]
    added = copy.deepcopy(ours[mid])
    if before := [theirs[own] for own in takewhile(mid.__ne__, ours) if own in theirs]:
        before[-1].tail = before[-1].tail or " "
        before[-1].addnext(added)
    else:
        target.insert(0, added)
    return added


def _fitted(source: Segment, forms: Sequence[str]) -> Segment:
    """Return a memory's translation with the source's inline codes, if it has them all."""
    if len(forms) != 1 or not keeps_arguments(as_written(source), forms[0], False, False):
        return ()
    return (by_spelling(source, forms[0]) or ()) if marks(source) else (forms[0],)


def _line(element: Element) -> int:
    return int(element.sourceline or 1)  # type: ignore[call-overload]


def _parser() -> etree.XMLParser:
    return etree.XMLParser(resolve_entities=False, strip_cdata=False)


def _target_language(holder: Element, version: XliffVersion, source: str) -> str:
    """Some tools give a template the language of its messages."""
    tag = holder.get(version.languages[1], "")
    is_template = language(source).is_called(tag) and all(
        text_of(unit.target) in ("", text_of(unit.source)) for unit in version.units(holder)
    )
    return "" if is_template or locales.is_unset(tag) else tag


def _check_languages(path: Path, root: Element, source: str, target: str) -> None:
    version = version_of(root)
    for holder in version.holders(root):
        filling.check_source(path, _line(holder), holder.get(version.languages[0], ""), source)
        theirs = _target_language(holder, version, source)
        texts = (text_of(unit.target) for unit in version.units(holder) if unit.is_reviewed)
        filling.check_target(path, _line(holder), {"language": theirs}, texts, target)


def _parsed(path: Path) -> Element:
    try:
        root = etree.fromstring(files.read_bytes(path, files.TEXT_BYTES).lstrip(), _parser())
    except etree.XMLSyntaxError as error:
        raise InputError(path, error.lineno, f"this is not well-formed XML: {error.msg}") from None
    if (name := etree.QName(root).localname) != "xliff":
        raise InputError(path, _line(root), f"this is not XLIFF: it begins with <{name}>.")
    for entity in root.iter(etree.Entity):
        problem = f"it uses the entity {entity.text}. Write out the text that this stands for."
        raise InputError(path, _line(entity), problem)
    return root


def read(path: Path, options: ReadOptions) -> XliffDocument:
    root = _parsed(path)
    if options.target:
        _check_languages(path, root, options.source, options.target)
    return XliffDocument(path, root, options)


def reviewed_entries(path: Path) -> Entries:
    root = _parsed(path)
    return {
        Key(context, as_written(pieces_of(unit.source))): [as_written(pieces_of(unit.target))]
        for unit in version_of(root).units(root)
        if unit.is_reviewed
        for context in (unit.context or unit.name, unit.context)
    }


def reviewed_pairs(path: Path, source: str, target: str) -> list[tuple[str, str]]:
    """Return the finished units as a corpus, without their formatting."""

    def code(mark: Mark) -> str:
        """Name a placeholder by its id, so that it is paired rightly when it has moved."""
        if mark.kind is not Kind.LITERAL:
            return " " * (mark.kind is Kind.SILENT)
        found = _ID.search(mark.source)
        return f"{{code_{_NOT_IN_NAME.sub('_', found[1]) if found else ''}}}"

    def plain(element: Element | None) -> str:
        return "".join(
            piece if isinstance(piece, str) else code(piece) for piece in pieces_of(element)
        )

    root = _parsed(path)
    _check_languages(path, root, source, target)
    units = (unit for unit in version_of(root).units(root) if unit.is_reviewed)
    return [(plain(unit.source), plain(unit.target)) for unit in units]
