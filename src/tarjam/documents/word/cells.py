"""A paragraph as a row of characters and objects, whatever runs Word has cut it into."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from lxml import etree
from lxml.etree import _Element as Element

from tarjam.documents.word.equations import as_latex, name_of
from tarjam.segment import Kind
from tarjam.tex.formulae import classify

_CONTAINERS = ("hyperlink", "ins", "moveTo", "smartTag", "sdt", "sdtContent", "customXml", "dir")
_UNSEEN = ("lang", "noProof", "rPrChange", "webHidden")
_OBJECTS = {
    "object": Kind.TERM,  # MathType, and Word's old editor
    "sym": Kind.TERM,
    "fldSimple": Kind.REFERENCE,
    "ruby": Kind.LITERAL,
}
CODE = re.compile("courier|consolas|mono(?!type)|code|verbatim|preformatted", re.IGNORECASE)
_CHARACTERS = {"noBreakHyphen": "-", "softHyphen": "", "lastRenderedPageBreak": ""}
_BREAKS = ("tab", "ptab", "br", "cr", "fldChar", "instrText")  # a field may go on for pages


class Look(NamedTuple):
    """Where a character stands and how it is set. Runs that look alike share `style`."""

    containers: tuple[Element, ...]
    style: str


@dataclass(frozen=True)
class Cell:
    """A character, or else one element with its run's properties."""

    look: Look
    properties: Element | None
    text: str  # for an element, what stands for it in a segment
    element: Element | None = None
    kind: Kind | None = None  # an element without one parts two passages
    is_in_run: bool = True


def attribute(element: Element | None, name: str = "val") -> str:
    found = element.attrib.items() if element is not None else ()
    return next((str(value) for key, value in found if str(key).endswith(f"}}{name}")), "")


def setting(properties: Element | None, name: str) -> Element | None:
    return None if properties is None else properties.find(f"{{*}}{name}")


def is_on(properties: Element | None, name: str) -> bool:
    found = setting(properties, name)
    return found is not None and attribute(found) not in ("0", "false", "off")


def is_property(element: Element) -> bool:
    return name_of(element).endswith("Pr")


def cells_of(parent: Element, containers: tuple[Element, ...] = ()) -> Iterator[Cell]:
    for child in parent:
        name = name_of(child)
        if is_property(child) or name == "proofErr":
            continue
        if name in _CONTAINERS and (inner := list(cells_of(child, (*containers, child)))):
            yield from inner
        elif name == "r":
            yield from _cells_of_run(child, containers)
        else:
            kind, text = _described(child)
            yield Cell(Look(containers, ""), None, text, child, kind, is_in_run=False)


def _cells_of_run(run: Element, containers: tuple[Element, ...]) -> Iterator[Cell]:
    properties = setting(run, "rPr")
    look = Look(containers, _style(properties))
    for child in run:
        name = name_of(child)
        if name in _CHARACTERS or (name == "t" and not is_on(properties, "vanish")):
            character = {c: Cell(look, properties, c) for c in set(child.text or "-")}
            yield from map(character.__getitem__, _CHARACTERS.get(name, child.text or ""))
        elif name in _BREAKS:
            yield Cell(look, properties, "", child)
        elif name != "rPr":
            kind, text = _described(child)
            yield Cell(look, properties, text, child, kind)


def _style(properties: Element | None) -> str:
    shown = []
    for child in () if properties is None else properties:
        values = sorted((etree.QName(k).localname, v) for k, v in child.attrib.items())
        values = [(k, v) for k, v in values if k not in ("hint", "eastAsia", "cs")]
        name = name_of(child)
        if name not in _UNSEEN and not name.endswith("Cs") and (values or name != "rFonts"):
            shown.append(f"{name}{values}")
    return " ".join(shown)


def _described(element: Element) -> tuple[Kind, str]:
    name = name_of(element)
    if name == "oMathPara":
        return Kind.DISPLAY, rf"\[{as_latex(element)}\]"
    if name == "oMath":
        return classify(latex := as_latex(element)), f"${latex}$"
    if name == "fldSimple":
        return Kind.REFERENCE, "".join(t.text or "" for t in element.iter("{*}t"))
    if name == "drawing" and element.find("{*}inline") is not None:
        return Kind.LITERAL, "[picture]"
    kind = _OBJECTS.get(name, Kind.SILENT)
    return kind, "" if kind is Kind.SILENT else f"[{name}]"
