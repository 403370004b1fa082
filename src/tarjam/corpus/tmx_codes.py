"""The inline codes of a TMX segment, as placeholders in its text."""

from collections.abc import Iterator
from itertools import count

from lxml import etree
from lxml.etree import _Element as Element

from tarjam.segment import Mark
from tarjam.tex.inline import read_line
from tarjam.tex.markup import mark_up

_CODES = ("bpt", "ept", "it", "ph", "ut")  # TMX's wrappers for the original's markup


def as_pair(source: Element, target: Element) -> tuple[str, str]:
    """Where the translator has dropped all the markup, the source loses it too."""
    codes = [f"{{*}}{name}" for name in _CODES]
    if next(target.iter(*codes), None) is None:
        etree.strip_elements(source, "{*}bpt", "{*}ept", with_tail=False)
    return _with_placeholders(source), _with_placeholders(target)


def _with_placeholders(segment: Element) -> str:
    """A code keeps its own spelling if that is a known placeholder, or else is numbered: <1/>."""
    numbers = count(1)
    opened: dict[str | None, str | None] = {}

    def written(code: Element, name: str) -> str:
        own = "".join(map(str, code.itertext()))
        if name == "ept":
            number = opened.pop(code.get("i"), None)
            return f"</{number}>" if number else own
        place = str(next(numbers))
        if _is_placeholder(own):
            return own
        # "x" is what joins a code to its counterpart in the other language.
        number = next(n for n in (code.get("x"), code.get("i"), place) if n and n.isdecimal())
        if name == "bpt":
            opened[code.get("i")] = number
        return f"<{number}>" if name == "bpt" else f"<{number}/>"

    def content(parent: Element) -> Iterator[str]:
        yield parent.text or ""
        for child in parent:
            if isinstance(child.tag, str):
                name = etree.QName(child).localname
                yield from [written(child, name)] if name in _CODES else content(child)
            yield child.tail or ""

    return "".join(content(segment))


def _is_placeholder(code: str) -> bool:
    readings = [mark_up((code,)), read_line(code) if code.startswith("$") else ()]
    return any(pieces and all(isinstance(p, Mark) for p in pieces) for pieces in readings)
