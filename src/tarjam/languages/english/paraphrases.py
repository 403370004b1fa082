"""English that Arabic says in another way, put into English that it follows word for word."""

from collections.abc import Callable

from tarjam.languages.english.editing import LONGEST_MOVED, Edit
from tarjam.languages.english.lemmas import facts, plurals
from tarjam.languages.english.treebank import ROOT, Parse

_APOSTROPHE = "&apos;"
_CLITICS = {"re": "are", "ve": "have", "ll": "will", "m": "am"}
_NOUNS = ("NN", "NNS")


def _contraction(parse: Parse, at: int) -> Edit | None:
    """doesn't -> does not"""
    verb = parse.word(at - 1)
    if verb == "can":
        return Edit(at - 1, at + 1, ["cannot"])
    verb = {"won": "will", "shan": "shall"}.get(verb, verb.removesuffix("n"))
    return Edit(at - 1, at + 1, [verb, "not"]) if verb != parse.word(at - 1) else None


def _clitic(parse: Parse, at: int) -> Edit | None:
    """we're -> we are"""
    return Edit(at, at + 1, [_CLITICS[parse.words[at].removeprefix(_APOSTROPHE)]])


def _causal(parse: Parse, at: int) -> Edit | None:
    """as N is simple -> since N is simple"""
    head = parse.heads[at]
    if parse.relations[at] != "mark" or parse.relations[head] != "advcl":
        return None
    copulas, subjects = parse.children(head, "cop"), parse.children(head, "nsubj")
    is_compared = "as" in parse.words[max(at - 4, 0) : at] or parse.word(at - 1) in ("just", "such")
    if is_compared or not (copulas and subjects and subjects[0] < copulas[0]):
        return None
    return Edit(at, at + 1, ["since"])


def _impersonal(parse: Parse, at: int) -> Edit | None:
    """one has X -> we have X: nobody owns anything."""
    is_formula = parse.word(at + 2) in ("@statement@", "@display@", "@term@", "that", ":")
    is_pronoun = parse.word(at - 1) not in ("the", "each", "this", "other", "which", "that")
    has = parse.word(at + 1) == "has" and parse.span(at)[0] == at
    return Edit(at, at + 2, ["we", "have"]) if has and is_formula and is_pronoun else None


def _sole(parse: Parse, at: int) -> Edit | None:
    """Arabic has one word for "only roots are" and another for "the only root is"."""
    is_adjective = parse.word(at - 1) in ("the", "its", "their", "our", "your", "my")
    return Edit(at, at + 1, [(at, "sole")]) if is_adjective else None


def _failure(parse: Parse, at: int) -> Edit | None:
    """fails to be -> is not; may fail to exist -> may not exist"""
    if parse.word(at + 1) != "to" or parse.word(at - 1) in ("not", "never", "to", "cannot"):
        return None
    if parse.children(at, "aux"):
        return Edit(at, at + 2, ["not"]) if parse.words[at] == "fail" else None
    be, do = {"fails": ("is", "does"), "fail": ("are", "do")}.get(parse.words[at], ("was", "did"))
    if parse.word(at + 2) == "be":
        return Edit(at, at + 3, [be, "not"])
    return Edit(at, at + 2, [do, "not"])


def _ceasing(parse: Parse, at: int) -> Edit | None:
    """ceases to be -> is no longer"""
    be = {"ceases": "is", "cease": "are"}[parse.words[at]]
    is_plain = parse.words[at + 1 : at + 3] == ["to", "be"] and not parse.children(at, "aux")
    return Edit(at, at + 3, [be, "no", "longer"]) if is_plain else None


def _rounding(parse: Parse, at: int) -> Edit | None:
    """Elsewhere "up" means nothing by itself, so the model is used to dropping it."""
    is_rounded = any(word.startswith("round") for word in parse.words[max(at - 5, 0) : at])
    return Edit(at, at + 1, [(at, f"{parse.words[at]}ward")]) if is_rounded else None


def _possessive(parse: Parse, at: int) -> Edit | None:
    """the closure's interior -> the interior of the closure"""
    owner = at - 1
    if parse.words[at] != _APOSTROPHE and parse.relations[at] == "cop":
        return Edit(at, at + 1, ["is"])
    if owner < 0 or parse.relations[owner] != "nmod:poss" or parse.heads[owner] <= at:
        return None
    start, owned = parse.span(owner)[0], parse.heads[owner]
    # A name with no article stands in terms that the corpus has whole, such as "Euler's formula".
    if parse.forms[owner] not in _NOUNS or (start == owner and parse.words[at] != _APOSTROPHE):
        return None
    return Edit(start, owned + 1, ["the", *range(at + 1, owned + 1), "of", *range(start, at)])


def _existential(parse: Parse, at: int) -> Edit | None:
    """some root is negative -> there is a root that is negative"""
    noun = parse.heads[at]
    if parse.relations[at] != "det" or not parse.relations[noun].startswith("nsubj"):
        return None
    end = parse.span(noun)[1]
    opens_clause = at == 0 or parse.word(at - 1) in (",", "that", "then", "if", "so", "since")
    if parse.forms[noun] != "NN" or end > parse.heads[noun] or not opens_clause:
        return None
    article = "no" if parse.words[at] == "no" else "a"
    if article == "no" and parse.relations[noun] == "nsubj:pass":
        return None
    return Edit(at, end, ["there", "is", article, *range(at + 1, end), "that"])


def _generic(parse: Parse, at: int) -> Edit | None:
    """parallel lines are distinct -> the parallel lines are distinct

    Two indefinite adjectives in a row would both belong to the noun, and nothing would be asserted.
    """
    predicate = parse.heads[at]
    if parse.relations[at] != "cop" or parse.tags[predicate] != "ADJ":
        return None
    subjects = parse.children(predicate, "nsubj")
    if not subjects or subjects[0] > at or parse.relations[predicate] not in ("root", "ccomp"):
        return None
    start = parse.span(subjects[0])[0]
    if parse.words[start] in ("a", "an") and parse.word(start + 1) not in facts("amounts"):
        return Edit(start, start + 1, ["the"])
    is_bare = parse.forms[subjects[0]] == "NNS" and parse.forms[start] in ("JJ", "NN", "NNS", "VBN")
    if is_bare and parse.words[start] not in facts("amounts"):
        return Edit(start, start + 1, ["the", start])
    return None


def _never(parse: Parse, at: int) -> Edit | None:
    """is nowhere continuous -> is not continuous anywhere; never ends -> never ends ever"""
    head = parse.heads[at]
    if parse.words[at] == "nowhere" and head == at - 1 and parse.forms[head] in ("VBZ", "VBP"):
        return Edit(head, at + 1, ["does", "not", head, "anywhere"])
    if not at < head <= at + 2 or parse.tags[head] not in ("VERB", "ADJ"):
        return None
    if parse.words[at] == "never":
        return Edit(head, head + 1, [head, "ever"])
    is_predicate = parse.children(head, "cop") and parse.words[head] != "dense"
    return (
        Edit(at, head + 1, ["not", *range(at + 1, head + 1), "anywhere"]) if is_predicate else None
    )


def _hardly_any(parse: Parse, at: int) -> Edit | None:
    denial = "none" if parse.word(at + 2) == "of" else "no"
    return Edit(at, at + 2, ["almost", denial]) if parse.word(at + 1) == "any" else None


def _may_not(parse: Parse, at: int) -> Edit | None:
    """Only people are forbidden things: "the limit may not exist" says that it might not."""
    is_active = parse.word(at - 1) not in facts("people") and not parse.children(
        parse.heads[at], "aux:pass"
    )
    return Edit(at, at + 1, ["might"]) if parse.word(at + 1) == "not" and is_active else None


def _need_not(parse: Parse, at: int) -> Edit | None:
    """the limit need not exist -> it is not necessary that the limit exist"""
    if parse.words[at : at + 2] == ["need", "not"]:
        first = at
    elif parse.word(at - 2) in ("do", "does") and parse.words[at - 1 : at + 2 : 2] == ["not", "to"]:
        first = at - 2
    else:
        return None
    # "You need not" gives leave, and is said in the same way.
    if (start := _subject_before(parse, first)) is None or parse.word(start) in ("you", "we", "i"):
        return None
    be = ["are" if parse.forms[first - 1] == "NNS" else "is"] * (parse.word(at + 2) == "be")
    opening = ["it", "is", "not", "necessary", "that"]
    return Edit(start, at + 2 + len(be), [*opening, *range(start, first), *be])


def _raised(parse: Parse, at: int) -> Edit | None:
    """the map seems to be linear -> it seems that the map is linear"""
    is_raising = parse.words[at + 1 : at + 3] == ["to", "be"]
    if not is_raising or (start := _subject_before(parse, at)) is None:
        return None
    verb, be = parse.words[at].removesuffix("s") + "s", "is" if parse.forms[at] == "VBZ" else "are"
    return Edit(start, at + 3, ["it", verb, "that", *range(start, at), be])


def _subject_before(parse: Parse, verb: int) -> int | None:
    """Return where a verb's subject begins, if it can go into a clause of its own."""
    near = range(verb, min(verb + 7, len(parse.words)))
    subjects = [n for head in near for n in parse.children(head, "nsubj", "nsubj:pass")]
    if not subjects or (parse.tags[subjects[0]] == "PRON" and parse.words[subjects[0]] != "you"):
        return None
    start, end = parse.span(subjects[0])
    is_quantified = parse.words[start] in facts("quantifiers")
    return start if end == verb and end - start <= LONGEST_MOVED and not is_quantified else None


def _neither(parse: Parse, at: int) -> Edit | None:
    """neither number -> none of the two numbers"""
    noun = parse.heads[at]
    if (
        parse.relations[at] != "det"
        or parse.forms[noun] != "NN"
        or not {"nor", "or"}.isdisjoint(parse.words[at:])
    ):
        return None
    quantifier = "none" if parse.words[at] == "neither" else "any"
    if quantifier == "any" and not parse.relations[noun].startswith("nsubj"):
        return None  # "on either side" means both
    (plural,) = plurals((parse.words[noun],))[0]
    return Edit(
        at, noun + 1, [quantifier, "of", "the", "two", *range(at + 1, noun), (noun, plural)]
    )


def _ellipsis(parse: Parse, at: int) -> Edit | None:
    """A converges but B does not -> A converges but B does not converge"""
    end, root = at + 1 + (parse.word(at + 1) == "not"), parse.heads.index(ROOT)
    is_clause = parse.relations[at] in ("conj", "advcl") and parse.children(at, "nsubj")
    if (
        not is_clause
        or parse.word(end) not in (".", ",", ";")
        or parse.heads[at] != root
        or root > at
    ):
        return None
    words = {parse.words[n] for n in parse.dependents[at]}
    is_alone = not parse.children(root, "obj", "obl", "xcomp", "ccomp")
    is_alike = parse.tags[root] == ("VERB" if parse.words[at] in ("do", "does") else "ADJ")
    if not (is_alone and is_alike and words & {"but", "while", "whereas", "and"}) or "so" in words:
        return None
    return Edit(end - 1, end, [end - 1, parse.words[root]])


def _verb_be(parse: Parse, at: int) -> Edit | None:
    return _ellipsis(parse, at) or _generic(parse, at)


PARAPHRASES: dict[str, Callable[[Parse, int], Edit | None]] = {
    f"{_APOSTROPHE}t": _contraction,
    **dict.fromkeys((f"{_APOSTROPHE}s", _APOSTROPHE), _possessive),
    **dict.fromkeys(("fail", "fails", "failed"), _failure),
    **dict.fromkeys(("some", "no"), _existential),
    **dict.fromkeys(("is", "are"), _verb_be),
    **dict.fromkeys(("do", "does"), _ellipsis),
    **dict.fromkeys(("never", "nowhere"), _never),
    **dict.fromkeys(("hardly", "scarcely"), _hardly_any),
    **dict.fromkeys(("need", "have"), _need_not),
    **dict.fromkeys(("seem", "seems", "appear", "appears", "happen", "happens"), _raised),
    **{_APOSTROPHE + clitic: _clitic for clitic in _CLITICS},
    **dict.fromkeys(("neither", "either"), _neither),
    **dict.fromkeys(("cease", "ceases"), _ceasing),
    **dict.fromkeys(("up", "down"), _rounding),
    "one": _impersonal,
    "only": _sole,
    "as": _causal,
    "may": _may_not,
}
