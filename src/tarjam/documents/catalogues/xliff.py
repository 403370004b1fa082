"""XLIFF 1 and 2: empty targets are filled and marked for review."""

import copy
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

from lxml import etree
from lxml.etree import _Element as Element

from tarjam.core import files
from tarjam.core.errors import InputError
from tarjam.documents.catalogues import filling, locales
from tarjam.documents.catalogues.dialects import Dialect
from tarjam.documents.catalogues.inline_codes import pieces_of
from tarjam.documents.catalogues.message import Message
from tarjam.documents.document import Note, ReadOptions, Rendering, Style
from tarjam.languages import accelerators
from tarjam.segment import Kind, Mark, Segment, as_written, marks

_NOT_BEGUN = ("new", "needs-translation", "initial")
_ID = re.compile(r' id="([^"]*)"')
_NOT_IN_NAME = re.compile(r"\W", re.ASCII)
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@dataclass(frozen=True)
class _Version:
    unit: str
    languages: tuple[str, str]

    def units(self, root: Element) -> list["_Unit"]:
        return [_Unit(element) for element in root.iter(f"{{*}}{self.unit}")]

    def holders(self, root: Element) -> Iterator[Element]:
        """Yield the elements that name the languages."""
        return root.iter("{*}file") if self is _FIRST else iter([root])


_FIRST = _Version("trans-unit", ("source-language", "target-language"))
_SECOND = _Version("segment", ("srcLang", "trgLang"))


@dataclass(frozen=True)
class _Unit:
    element: Element

    @property
    def source(self) -> Element | None:
        # A target must repeat the segments of seg-source, if there is one.
        segmented = self.element.find("{*}seg-source")
        return self.element.find("{*}source") if segmented is None else segmented

    @property
    def target(self) -> Element | None:
        return self.element.find("{*}target")

    @property
    def state(self) -> str:
        return (
            self.element.get("state")
            or (self.target is not None and self.target.get("state"))
            or ""
        )

    @property
    def is_open(self) -> bool:
        """Tools often begin a target as a copy of its source, and say so in its state."""
        asked = (e.get("translate") for e in (self.element, *self.element.iterancestors()))
        is_locked = next(filter(None, asked), "") == "no" or self.element.get("approved") == "yes"
        source, target = _text(self.source), _text(self.target)
        is_copy = target == source and self.state in _NOT_BEGUN
        return bool(source) and not is_locked and (not target or is_copy)

    @property
    def is_reviewed(self) -> bool:
        is_draft = self.state in _NOT_BEGUN or self.state.startswith("needs-")
        return bool(_text(self.source) and _text(self.target)) and not is_draft


class XliffDocument:
    notes: Sequence[Note] = ()

    def __init__(self, path: Path, root: Element) -> None:
        self.inputs, self._root = [path], root
        self._version = _version_of(root)
        units = self._version.units(root)
        self._markers = filling.markers_of(_text(unit.source) for unit in units)
        self._filling = filling.Filling(path)
        self._open = {at: self._message(unit) for at, unit in enumerate(units) if unit.is_open}
        for unit in units:
            if self._open and unit.is_reviewed:
                source, _ = self._message(unit)
                bare = tuple(
                    accelerators.unmarked(p, source.marker) if isinstance(p, str) else p
                    for p in pieces_of(unit.target)
                )
                self._filling.learn(source, Message.of_catalogue(bare, Dialect(), ""))
        for at, (message, _) in self._open.items():
            self._filling.ask(message, _line(units[at].element))
        self.passages = self._filling.passages

    def _message(self, unit: _Unit) -> tuple[Message, set[int]]:
        """Return the message, and the numbers of the marks that are XML rather than text."""
        pieces = pieces_of(unit.source)
        codes = {mark.source for mark in marks(pieces)}
        text = pieces if codes else as_written(pieces)
        message = Message.of_catalogue(text, Dialect(), self._markers)
        return message, {mark.number for mark in message.marks if mark.source in codes}

    def render(self, translations: Sequence[Segment], style: Style) -> Rendering:
        filling.check_style(style)
        tree = copy.deepcopy(self._root.getroottree())
        for holder in self._version.holders(tree.getroot()):
            if locales.is_unset(holder.get(name := self._version.languages[1])):
                holder.set(name, locales.locale_name(style.target).replace("_", "-"))
        units = self._version.units(tree.getroot())
        for at, (message, codes) in self._open.items():
            self._fill(units[at], self._filling.answer(message, translations), codes)
        matched = sum(self._filling.is_matched(message) for message, _ in self._open.values())
        kept = len(units) - len(self._open)
        report = [filling.summary(len(self._open), matched, kept, "for review")]
        text = f'<?xml version="1.0" encoding="UTF-8"?>\n{etree.tostring(tree, encoding=str)}\n'
        name = self.inputs[0].name
        return Rendering(name, {name: text.encode()}, report=report)

    def _fill(self, unit: _Unit, pieces: Segment, codes: set[int]) -> None:
        source, target = unit.source, unit.target
        assert source is not None
        if target is None:
            target = etree.SubElement(unit.element, re.sub(r"[\w-]+$", "target", str(source.tag)))
            target.tail, before = source.tail, source.getprevious()
            source.addnext(target)
            source.tail = unit.element.text if before is None else before.tail
        content = "".join(
            piece.source
            if isinstance(piece, Mark) and piece.number in codes
            else escape(_NOT_IN_XML.sub("", as_written((piece,))), {"\r": "&#13;"})
            for piece in pieces
        )
        spaces = "".join(
            f" xmlns{f':{prefix}' if prefix else ''}={quoteattr(address)}"
            for prefix, address in source.nsmap.items()
        )
        parsed = etree.fromstring(f"<target{spaces}>{content}</target>", _parser())
        target.text, target[:] = parsed.text, list(parsed)
        if self._version is _FIRST:
            target.set("state", "needs-review-translation")
        else:
            unit.element.set("state", "initial")
            unit.element.set("subState", "tarjam:needs-review")


def _text(element: Element | None) -> str:
    return "" if element is None else str(element.xpath("string()")).strip()


def _line(element: Element) -> int:
    return int(element.sourceline or 1)  # type: ignore[call-overload]


def _parser() -> etree.XMLParser:
    return etree.XMLParser(resolve_entities=False, strip_cdata=False)


def _version_of(root: Element) -> _Version:
    return _FIRST if root.get("version", "1").startswith("1") else _SECOND


def _check_languages(path: Path, root: Element, source: str, target: str) -> None:
    version = _version_of(root)
    for holder in version.holders(root):
        ours, theirs = (holder.get(name, "") for name in version.languages)
        filling.check_source(path, _line(holder), ours, source)
        texts = (_text(unit.target) for unit in version.units(holder) if unit.is_reviewed)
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
    return XliffDocument(path, root)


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
    units = (unit for unit in _version_of(root).units(root) if unit.is_reviewed)
    return [(plain(unit.source), plain(unit.target)) for unit in units]
