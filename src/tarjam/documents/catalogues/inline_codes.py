"""The elements inside an XLIFF source, as marks whose sources are their XML."""

import re
from collections.abc import Iterator

from lxml import etree
from lxml.etree import _Element as Element

from tarjam.segment import Kind, Mark, Piece, Segment
from tarjam.tex.markup import renumbered

_WRAPPERS = ("g", "mrk", "pc")
_STARTS = ("bpt", "bx", "sc", "sm")
_ENDS = ("ept", "ex", "ec", "em")
_BREAKS = ("lb", "pb", "xlf:lb", "xlf:pb")
_INDENTED_LINE = re.compile(r"(?<=\S) *\n[ \t]+(?=\S)")
_PRESERVES = "ancestor-or-self::*[@xml:space][1]/@xml:space = 'preserve'"


def pieces_of(element: Element | None) -> Segment:
    if element is None:
        return ()
    pieces = renumbered(_content(element))
    if element.xpath(_PRESERVES):
        return pieces
    return tuple(_INDENTED_LINE.sub(" ", p) if isinstance(p, str) else p for p in pieces)


def _content(parent: Element) -> Iterator[Piece]:
    kinds = _paired_codes(parent)
    yield parent.text or ""
    for child in parent:
        xml = _written(child, parent)
        is_protected = child.get("translate") == "no" or child.get("mtype") == "protected"
        if _name(child) in _WRAPPERS and not is_protected and not xml.endswith("/>"):
            # Each of a source's segments is translated alone.
            kept = child.get("mtype") == "seg"
            yield Mark(Kind.SILENT if kept else Kind.OPEN, 0, xml[: xml.index(">") + 1])
            yield from _content(child)
            yield Mark(Kind.SILENT if kept else Kind.CLOSE, 0, xml[xml.rindex("<") :])
        else:
            yield Mark(kinds.get(child) or _kind_alone(child), 0, xml)
        yield child.tail or ""


def _paired_codes(parent: Element) -> dict[Element, Kind]:
    """Find the starts and ends, such as <bpt> and <ept>, that nest as a span must."""
    kinds, opened = dict[Element, Kind](), list[Element]()
    for child in parent:
        if _name(child) in _STARTS:
            opened.append(child)
        elif _name(child) in _ENDS:
            if opened and _key(opened[-1]) == _key(child):
                kinds |= {opened.pop(): Kind.OPEN, child: Kind.CLOSE}
            else:
                opened.clear()
    return kinds


def _kind_alone(code: Element) -> Kind:
    is_break = (code.get("ctype") or code.get("subType")) in _BREAKS
    is_edge = _name(code) in (*_STARTS, *_ENDS, "it", "")
    return Kind.SILENT if is_break or is_edge else Kind.LITERAL


def _key(code: Element) -> str | None:
    return code.get("rid") or code.get("startRef") or code.get("id")


def _name(element: Element) -> str:
    """Comments have no name."""
    return etree.QName(element).localname if isinstance(element.tag, str) else ""


def _written(element: Element, parent: Element) -> str:
    xml = etree.tostring(element, encoding=str, with_tail=False)
    for prefix, address in parent.nsmap.items():
        xml = xml.replace(f' xmlns{f":{prefix}" if prefix else ""}="{address}"', "", 1)
    return xml
