"""The units of XLIFF 1 and 2, and how far each has been translated."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from lxml.etree import _Element as Element

from tarjam.documents.catalogues.inline_codes import pieces_of

_NOT_BEGUN = ("new", "needs-translation", "initial")
_CONTEXT = re.compile("ctxt|context")


@dataclass(frozen=True)
class XliffVersion:
    unit: str
    languages: tuple[str, str]

    def units(self, root: Element) -> list["XliffUnit"]:
        return [XliffUnit(element) for element in root.iter(f"{{*}}{self.unit}")]

    def holders(self, root: Element) -> Iterator[Element]:
        """Yield the elements that name the languages."""
        return root.iter("{*}file") if self is FIRST else iter([root])


FIRST = XliffVersion("trans-unit", ("source-language", "target-language"))
_SECOND = XliffVersion("segment", ("srcLang", "trgLang"))


@dataclass(frozen=True)
class XliffUnit:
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
    def is_locked(self) -> bool:
        asked = (e.get("translate") for e in (self.element, *self.element.iterancestors()))
        return next(filter(None, asked), "") == "no" or self.element.get("approved") == "yes"

    @property
    def is_draft(self) -> bool:
        return self.state in _NOT_BEGUN or self.state.startswith("needs-")

    @property
    def parts(self) -> list[tuple[Element, Element | None]]:
        """Return each source with its translation: the whole, or the segments of a begun target."""
        source, target = self.source, self.target
        if source is None or not text_of(source):
            return []
        # Tools often begin a target as a copy of its source, and say so in its state.
        is_copy = text_of(target) == text_of(source) and self.state in _NOT_BEGUN
        if target is None or is_copy or _is_blank(target, source):
            return [(source, None)]
        ours, theirs = segments_of(source), segments_of(target)
        if not (ours and theirs):
            return [(source, target)]
        return [
            (own, None if _is_blank(theirs.get(mid), own) else theirs[mid])
            for mid, own in ours.items()
        ]

    @property
    def is_reviewed(self) -> bool:
        parts = self.parts
        return bool(parts) and all(own is not None for _, own in parts) and not self.is_draft

    @property
    def context(self) -> str:
        found = self.element.iter("{*}context")
        return " ".join(
            text_of(own) for own in found if _CONTEXT.search(own.get("context-type", ""))
        )

    @property
    def name(self) -> str:
        return str(self.element.xpath("string(@resname | parent::*[local-name() = 'unit']/@name)"))

    @property
    def comments(self) -> list[str]:
        notes = [*self.element.iterfind("{*}note"), *self.element.iterfind("../{*}notes/*")]
        return list(filter(None, [self.name, *map(text_of, notes)]))


def segments_of(element: Element) -> dict[str, Element]:
    return {mrk.get("mid", ""): mrk for mrk in element.iterfind(".//{*}mrk[@mtype='seg']")}


def _is_blank(target: Element | None, source: Element) -> bool:
    """Inline codes alone do not translate words."""
    ours, theirs = (
        any(isinstance(p, str) and p.strip() for p in pieces_of(side)) for side in (source, target)
    )
    return not text_of(target) or (ours and not theirs)


def text_of(element: Element | None) -> str:
    return "" if element is None else str(element.xpath("string()")).strip()


def version_of(root: Element) -> XliffVersion:
    return FIRST if root.get("version", "1").startswith("1") else _SECOND
