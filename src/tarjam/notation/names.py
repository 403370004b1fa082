"""Telling words and units from products of letters, by their spelling."""

import re
from collections.abc import Container, Mapping

from tarjam.notation.tree import Kind, Node, Part, source

SPACES = frozenset([r"\,", r"\;", r"\:", r"\>", "\\ ", "~", r"\thinspace", r"\quad", r"\space"])

_WORD = re.compile(r"(?:[A-Z]?[a-z]{2,}+)++")
# Products give themselves away: abcd, xdx, axby, letters that no word puts together.
_PRODUCT = re.compile(
    r"^[a-f]+$|^[^aeiou]+$|[^aeiouy]{5}|d[xzt]|([xzqj].*){2}|(.)\2\2|^[^aeiou]{4}"
)
_SYLLABLE = re.compile(r"[^aeiouxyzA-Z][aeou][^aeiouxyzA-Z]")
_SPACE = r"(?:\s|~|\\[,;: ]|\\cdot\b|\.)"
_FACTOR = re.compile(rf"({_SPACE}*)(/?)\s*([A-Za-z]+)(?:\^\{{(-?)(\d+)\}})?")


def looks_like_a_word(run: str, variables: Container[str]) -> bool:
    """Whether a run of letters is a name, in a formula where `variables` also stand alone."""
    if len(run) < 4 or not _WORD.fullmatch(run) or _PRODUCT.search(run.lower()):
        return False
    letters = set(run)
    is_alphabetical = ord(max(run)) - ord(min(run)) <= len(run)  # as mnop and rstu are
    return not is_alphabetical and 2 * sum(letter in variables for letter in letters) < len(letters)


def looks_like_a_label(run: str, variables: Container[str]) -> bool:
    """Whether the three letters of a script are an abbreviation, as in k^{sep}, or indices."""
    return bool(_SYLLABLE.fullmatch(run)) and not any(letter in variables for letter in run)


def read_units(text: str, units: Mapping[str, str]) -> list[Node]:
    r"""Return the nodes of a unit such as kg\,m/s^{2}, or none if any of it is something else."""
    nodes: list[Node] = []
    text, position = text.rstrip(), 0
    while position < len(text):
        factor = _FACTOR.match(text, position)
        if not factor or factor[3] not in units:
            return []
        space, slash, name, minus, power = factor.groups()
        if slash or space:
            sign = slash or (r"\cdot" if "cdot" in space or "." in space else r"\,")
            nodes.append(Node(Kind.SYMBOL, sign))
        nodes.append(Node(Kind.UNIT, name))
        if power:
            exponent = [Node(Kind.SYMBOL, "-")] * bool(minus) + [Node(Kind.NUMBER, power)]
            nodes.append(Node(Kind.SCRIPT, "^", "", [Part("{", exponent, "}")]))
        position = factor.end()
    return nodes


def follows_a_quantity(before: list[Node]) -> bool:
    """Whether the nodes so far end in a number or a unit, so that a unit may come next."""
    joined = False
    for node in reversed(before[-6:]):
        if node.text in ("/", r"\cdot"):
            joined = True
        elif node.kind is not Kind.SCRIPT and node.text not in SPACES:
            return node.kind is Kind.UNIT or (not joined and _is_number(node))
    return False


def is_micro(before: list[Node], ahead: list[Node]) -> bool:
    r"""Whether a \mu between these is a prefix, as in 5\,\mu\mathrm{m}."""
    is_upright = bool(ahead) and ahead[0].text in (r"\mathrm", r"\text", r"\mbox")
    return is_upright and len(source(ahead[0].parts[0].nodes)) == 1 and follows_a_quantity(before)


def _is_number(node: Node) -> bool:
    if node.text.endswith(("frac", "sqrt")):
        return all(inner.kind is Kind.NUMBER for part in node.parts for inner in part.nodes)
    return node.kind in (Kind.NUMBER, Kind.NUMERAL)
