"""Writing cells back into a paragraph as runs, and turning what must run from the right."""

import copy
from collections.abc import Sequence
from itertools import groupby

import regex
from lxml import etree
from lxml.etree import _Element as Element

from tarjam.documents.word.cells import Cell, is_property, setting
from tarjam.documents.word.equations import name_of
from tarjam.tex.expressions import find

_NOT_IN_XML = regex.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_OURS = r"[\p{Arabic}\p{Hebrew}،؛؟]"
_RIGHT_TO_LEFT = regex.compile(_OURS)
_LEFT_TO_RIGHT = regex.compile(
    rf"\u200e[^\u200e]*\u200e|[\p{{Latin}}\p{{Greek}}](?:(?:(?!{_OURS})[^()\u200e])*[\p{{Latin}}\d])?"
)
# Word refuses properties that are out of the schema's order. These come before each new one.
_BEFORE = {
    "bidi": (
        *("pStyle", "keepNext", "keepLines", "pageBreakBefore", "framePr", "widowControl", "numPr"),
        *("suppressLineNumbers", "pBdr", "shd", "tabs", "suppressAutoHyphens", "kinsoku"),
        *("wordWrap", "overflowPunct", "topLinePunct", "autoSpaceDE", "autoSpaceDN"),
    ),
    "bidiVisual": ("tblStyle", "tblpPr", "tblOverlap"),
}
_AFTER_RTL = ("cs", "em", "lang", "eastAsianLayout", "specVanish", "oMath", "rPrChange")


def _new(like: Element, name: str) -> Element:
    return like.makeelement(f"{{{etree.QName(like).namespace}}}{name}")


def turn(element: Element, holder: str, flag: str) -> None:
    """Make a paragraph or a table run from the right."""
    if (properties := setting(element, holder)) is None:
        element.insert(0, properties := _new(element, holder))
    if (old := setting(properties, flag)) is not None:
        properties.remove(old)
    place = sum(name_of(child) in _BEFORE[flag] for child in properties)
    properties.insert(place, _new(element, flag))


def rewrite(paragraph: Element, cells: Sequence[Cell], right_to_left: bool) -> None:
    text = "".join(cell.text if cell.element is None else "\ufffc" for cell in cells)
    is_turned = [right_to_left and bool(_RIGHT_TO_LEFT.search(text))] * len(cells)
    if right_to_left:
        latin = [match.span() for match in _LEFT_TO_RIGHT.finditer(text)]
        for start, end in [*latin, *(found[:2] for found in find(text, {}))]:
            if not _RIGHT_TO_LEFT.search(text, start, end):
                is_turned[start:end] = [False] * (end - start)
    for child in list(paragraph):
        if not is_property(child):
            paragraph.remove(child)
    opened: list[tuple[Element, Element]] = []  # each container, with its copy

    def same_run(pair: tuple[Cell, bool]) -> object:
        return pair[0].look, pair[0].element, pair[0].element is None and pair[1]

    for _, group in groupby(zip(cells, is_turned, strict=True), same_run):
        (cell, turned), *rest = group
        parent = _parent(paragraph, opened, cell.look.containers)
        if cell.is_in_run:
            parent.append(run := _new(paragraph, "r"))
            if cell.properties is not None:
                run.append(copy.deepcopy(cell.properties))
            if turned and cell.element is None:
                _as_complex_script(run)
            parent = run
        if (content := cell.element) is None:
            content = _new(paragraph, "t")
            content.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")
            content.text = _NOT_IN_XML.sub(" ", cell.text + "".join(c.text for c, _ in rest))
        parent.append(content)


def _parent(
    paragraph: Element, opened: list[tuple[Element, Element]], wanted: Sequence[Element]
) -> Element:
    shared = sum(old is new for (old, _), new in zip(opened, wanted, strict=False))
    del opened[shared:]
    for container in wanted[shared:]:
        parent = opened[-1][1] if opened else paragraph
        shell = etree.SubElement(parent, container.tag)
        shell.attrib.update(dict(container.attrib))
        shell.extend(copy.deepcopy(child) for child in container if is_property(child))
        opened.append((container, shell))
    return opened[-1][1] if opened else paragraph


def _as_complex_script(run: Element) -> None:
    """Word has a second bold, italic and size for such scripts, and ignores the first."""
    if (properties := setting(run, "rPr")) is None:
        run.append(properties := _new(run, "rPr"))
    for name in ("bCs", "iCs", "szCs", "rtl"):
        if (old := setting(properties, name)) is not None:
            properties.remove(old)
        if (plain := setting(properties, name[:-2])) is not None:
            plain.addnext(twin := _new(run, name))
            twin.attrib.update(dict(plain.attrib))
    namespace = etree.QName(run).namespace
    later = (
        at
        for at, child in enumerate(properties)
        if name_of(child) in _AFTER_RTL or etree.QName(child).namespace != namespace
    )
    properties.insert(next(later, len(properties)), _new(run, "rtl"))
