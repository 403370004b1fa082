"""Where a noun comes before its verb but is the object, Arabic repeats it as a pronoun.

Without that pronoun, "the number that n divides" reads as "the number that divides n".
"""

from collections.abc import Callable

from tarjam.languages.english.editing import Edit, Item
from tarjam.languages.english.lemmas import active, facts
from tarjam.languages.english.treebank import Parse

_LONGEST_MOVED = 4


def _pronoun(parse: Parse, noun: int) -> str:
    return "them" if parse.forms[noun] == "NNS" else "it"


def _object_relative(parse: Parse, at: int) -> Edit | None:
    """the number that n divides -> the number that divides it n"""
    verb = parse.heads[at]
    if parse.relations[verb] != "acl:relcl" or parse.tags[verb] != "VERB" or verb < at:
        return None
    subjects = [n for n in parse.children(verb, "nsubj") if n != at]
    others = [n for n in parse.children(verb, "obj", "ccomp", "xcomp", "aux:pass") if n != at]
    if parse.span(verb)[0] != at or not subjects or others or parse.children(at, "case"):
        return None
    start, end = parse.span(subjects[0])
    if end > verb:
        return None
    # The pronoun follows a preposition that has no object of its own: "that we work with".
    is_stranded = parse.tags[verb + 1 : verb + 2] == ["ADP"] and parse.relations[verb + 1] != "case"
    stop, pronoun = verb + 1 + is_stranded, _pronoun(parse, parse.heads[verb])
    if parse.tags[subjects[0]] == "PRON" or end - start > _LONGEST_MOVED:
        return Edit(verb, stop, [*range(verb, stop), pronoun], verb)
    return Edit(start, stop, [*range(end, stop), pronoun, *range(start, end)], verb)


def _passive_with_agent(parse: Parse, at: int) -> Edit | None:
    """h is dominated by f -> h dominates it f"""
    verb, agent = at - 1, parse.heads[at]
    if verb < 0 or parse.forms[verb] != "VBN" or parse.words[verb] in facts("instrumental"):
        return None
    auxiliaries, topics = parse.children(verb, "aux:pass"), parse.children(verb, "nsubj:pass")
    if not (auxiliaries and topics and parse.heads[agent] == verb and _is_agent(parse, agent)):
        return None
    be = auxiliaries[-1]
    present = "VBP" if parse.forms[agent] == "NNS" else "VBZ"
    forms = {"is": present, "are": present, "was": "VBD", "were": "VBD"}
    form = forms.get(parse.words[be])
    if not form or not topics[0] < be < verb <= be + 3:
        return None
    between = range(be + 1, verb)
    helper: list[Item] = []
    if any(parse.words[n] == "not" for n in between):
        helper, form = ["did" if form == "VBD" else "does"], "VB"
    finite, pronoun = active(parse.words[verb], form), _pronoun(parse, topics[0])
    relabelled = {
        verb: (form, parse.relations[verb]),
        agent: (parse.forms[agent], "nsubj"),
        topics[0]: (parse.forms[topics[0]], "dislocated"),
    }
    return Edit(be, at + 1, [*helper, *between, (verb, finite), pronoun], verb, relabelled)


def _is_agent(parse: Parse, at: int) -> bool:
    """Tell an agent from a means ("by induction"), an amount or a reason ("by Lemma 2")."""
    if parse.forms[at] in ("TERM", "NNP", "NNS"):
        return not any(parse.tags[n] == "NUM" for n in parse.dependents[at])
    is_named = any(parse.forms[n] == "TERM" for n in parse.children(at, "appos"))
    return parse.forms[at] == "NN" and (is_named or bool(parse.children(at, "det", "nmod:poss")))


RESUMPTIVES: dict[str, Callable[[Parse, int], Edit | None]] = {
    **dict.fromkeys(("that", "which", "whom", "who"), _object_relative),
    "by": _passive_with_agent,
}
