"""Corrections as TMX 1.4. Formulae stay in the text, so that the file is also a corpus."""

import re
from collections.abc import Iterable
from importlib.metadata import version

from lxml import etree

from tarjam.segment import as_written, context_of, marks
from tarjam.store.post_edits import PostEdit
from tarjam.tex.markup import with_numbered_arguments

_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def as_tmx(edits: Iterable[PostEdit], source: str, target: str) -> bytes:
    tags = [code.replace("_", "-") for code in (source, target)]
    root = etree.Element("tmx", version="1.4")
    header = {
        "creationtool": "tarjam",
        "creationtoolversion": version("tarjam"),
        "segtype": "sentence",
        "o-tmf": "tarjam",
        "adminlang": "en",
        "srclang": tags[0],
        "datatype": "plaintext",
    }
    etree.SubElement(root, "header", header)
    body = etree.SubElement(root, "body")
    for edit in edits:
        unit = etree.SubElement(body, "tu", changedate=f"{edit.saved:%Y%m%dT%H%M%SZ}")
        if context := context_of(edit.source):
            for name, value in (("x-context", context.name), ("x-plural-form", context.form)):
                if value:
                    etree.SubElement(unit, "prop", type=name).text = _NOT_XML.sub(" ", value)
        translation = with_numbered_arguments(edit.target, marks(edit.source))
        for tag, side in zip(tags, (edit.source, translation), strict=True):
            variant = etree.SubElement(unit, "tuv", {_LANG: tag})
            etree.SubElement(variant, "seg").text = _NOT_XML.sub(" ", as_written(side))
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)
