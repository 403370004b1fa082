"""Fields, which Word writes as a beginning, a code, a separator, a result and an end."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from lxml import etree

from tarjam.documents.word.cells import Cell, attribute


def _fields(cells: Sequence[Cell]) -> Iterator[tuple[int, int, int]]:
    """Yield the three places of each field that ends in its own paragraph."""
    opened: list[list[int]] = []
    for at, cell in enumerate(cells):
        edge = attribute(cell.element, "fldCharType")
        if edge == "begin":
            opened.append([at])
        elif edge == "separate" and opened:
            opened[-1].append(at)
        elif edge == "end" and opened:
            places = opened.pop()
            yield places[0], places[-1], at


def with_links(cells: Sequence[Cell]) -> list[Cell]:
    """Turn each link into Word's simple form of a field, which holds its words as a span does."""
    kept, dropped = list(cells), set[int]()
    for begin, separator, end in _fields(cells):
        code = [cell.element for cell in cells[begin:separator] if cell.element is not None]
        text = "".join(element.text or "" for element in code)
        if text.lstrip().startswith("HYPERLINK") and separator + 1 < end:
            namespace = f"{{{etree.QName(code[0]).namespace}}}"
            link = code[0].makeelement(f"{namespace}fldSimple", {f"{namespace}instr": text})
            for at in range(separator + 1, end):
                look = kept[at].look._replace(containers=(*kept[at].look.containers, link))
                kept[at] = replace(kept[at], look=look)
            dropped |= {*range(begin, separator + 1), end}
    return [cell for at, cell in enumerate(kept) if at not in dropped]


def extents(cells: Sequence[Cell]) -> Iterator[tuple[int, int]]:
    """Each cell stands alone, except that a field is one whole."""
    ends = {begin: end + 1 for begin, _, end in _fields(cells)}
    at = 0
    while at < len(cells):
        yield at, (at := ends.get(at, at + 1))
