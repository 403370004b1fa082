"""Word's equations as LaTeX, to tell a term from a statement and to show them in the page."""

from lxml import etree
from lxml.etree import _Element as Element

from tarjam.tex.characters import spellings

_LAYOUTS = {
    "num": r"\frac{{{}}}",
    "den": "{{{}}}",
    "sub": "_{{{}}}",
    "sup": "^{{{}}}",
    "lim": "_{{{}}}",
    "deg": "[{}]",
    "fName": r"\operatorname{{{}}}",
}
_ESCAPED = {sign: f"\\{sign}" for sign in "{}%#&$_"} | {"\\": r"\backslash ", "^": r"\hat{}"}


def name_of(element: Element) -> str:
    return etree.QName(element).localname if isinstance(element.tag, str) else ""


def as_latex(element: Element) -> str:
    name = name_of(element)
    if name == "t":
        signs = spellings()["in_formulae"]
        return "".join(_ESCAPED.get(c) or signs.get(c, c) for c in element.text or "")
    if name.endswith("Pr") or name == "del":
        return ""
    parts = list(filter(None, map(as_latex, element)))
    whole = "".join(parts)
    if name == "d":
        opening, between, closing = (
            _sign(element, *pair) for pair in (("begChr", "("), ("sepChr", "|"), ("endChr", ")"))
        )
        return opening + between.join(parts) + closing
    if name == "nary":
        return _sign(element, "chr", "∫") + whole
    if name == "rad" and parts:
        return rf"\sqrt{''.join(parts[:-1])}{{{parts[-1]}}}"
    if name in ("acc", "bar"):
        accent = {"\u0302": "hat", "\u0303": "tilde", "\u20d7": "vec", "\u0307": "dot"}
        mark = _sign(element, "chr", "\u0302") if name == "acc" else ""
        return rf"\{accent.get(mark, 'overline')}{{{whole}}}"
    if name == "mr":
        return "&".join(parts)
    if name in ("m", "eqArr"):
        return r"\begin{matrix}" + r"\\".join(parts) + r"\end{matrix}"
    return _LAYOUTS.get(name, "{}").format(whole) if whole else ""


def _sign(element: Element, name: str, default: str) -> str:
    found = element.find(f"{{*}}{name_of(element)}Pr/{{*}}{name}")
    sign = default if found is None else str(next(iter(found.attrib.values()), ""))
    return _ESCAPED.get(sign) or spellings()["in_formulae"].get(sign, sign)
