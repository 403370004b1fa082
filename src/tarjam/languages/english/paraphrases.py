"""English that Arabic says in another way, put into English that it follows word for word."""

from collections.abc import Callable

from tarjam.languages.english.editing import Edit, Item
from tarjam.languages.english.lemmas import facts
from tarjam.languages.english.treebank import Parse

_HYPHEN, _APOSTROPHE = "@-@", "&apos;"
_NOUNS = ("NN", "NNS")
_LONGEST_SUBJECT = 9
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_UNITS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


def _contraction(parse: Parse, at: int) -> Edit | None:
    """doesn't -> does not"""
    verb = parse.word(at - 1)
    if verb == "can":
        return Edit(at - 1, at + 1, ["cannot"])
    verb = {"won": "will", "shan": "shall"}.get(verb, verb.removesuffix("n"))
    return Edit(at - 1, at + 1, [verb, "not"]) if verb != parse.word(at - 1) else None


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


def _possessive(parse: Parse, at: int) -> Edit | None:
    """the closure's interior -> the interior of the closure"""
    owner = at - 1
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
    if article == "no" and not parse.children(parse.heads[noun], "cop"):
        return None
    return Edit(at, end, ["there", "is", article, *range(at + 1, end), "that"])


def _correlative(parse: Parse, at: int) -> Edit | None:
    """the simpler X, the faster Y -> whenever X is simpler, then Y is faster"""
    words = parse.words
    if at and words[at - 1] not in (",", "that", "so", ":", ";", "and", "but"):
        return None
    first = _compared(parse, at)
    commas = (n for n in range(at, len(words)) if words[n] == "," and parse.word(n + 1) == "the")
    comma = first and next((n for n in commas if _compared(parse, n + 1)), None)
    if not comma:
        return None
    stops = (n for n in range(comma + 1, len(words)) if words[n] in (".", ",", ";", ":"))
    end = next(stops, len(words))

    def clause(start: int, stop: int) -> list[Item]:
        subject = _compared(parse, start)
        rest = [n for n in range(subject, stop) if n < stop - 1 or words[n] not in ("is", "are")]
        degree = range(start + 1, subject)
        if any(parse.tags[n] in ("VERB", "AUX") and parse.forms[n] != "VBN" for n in rest[1:]):
            return [*rest, *degree]
        if len(degree) == 1 and words[start + 1] in facts("becoming"):
            return [f"gets_{words[start + 1]}", *rest]  # Arabic has a verb for it
        return [*["then"] * (start > at), *rest, "is", *degree]

    return Edit(at, end, ["whenever", *clause(at, comma), comma, *clause(comma + 1, end)])


def _compared(parse: Parse, at: int) -> int:
    """Return where the subject begins after "the larger" or "the more stable", or else 0."""
    word = parse.word(at + 1)
    is_phrase = word in ("more", "less") and parse.word(at + 2) not in facts("subjects")
    subject = at + 2 + is_phrase
    is_comparative = word.endswith("er") or word in ("more", "less", "worse")
    return subject if is_comparative and parse.word(subject) in facts("subjects") else 0


def _as_many(parse: Parse, at: int) -> Edit | None:
    """twice as many A as B -> a number of A equal to twice the number of B"""
    words = parse.words
    second = next((n for n in range(at + 2, min(at + 5, len(words) - 1)) if words[n] == "as"), 0)
    if parse.word(at - 1) != "as" or not second:
        return None
    start = at - 1
    start -= (
        1 if parse.word(start - 1) in ("twice", "half") else 2 * (parse.word(start - 1) == "times")
    )
    other = next((n for n in range(second + 1, len(words)) if parse.tags[n] != "ADJ"), second)
    if start < 0 or parse.forms[other] != "NNS":
        return None
    counted, factor = range(at + 1, second), range(start, at - 1)
    if words[max(start - 2, 0) : start] == ["there", "are"] and parse.word(other + 1) in (".", ","):
        items = ["the", "number", "of", *counted, "equals", *factor, "the", "number", "of"]
        return Edit(start - 2, second + 1, items)
    items = ["a", "number", "of", *counted, "equal", "to", *factor, "the", "number", "of"]
    return Edit(start, second + 1, items)


def _units_first(parse: Parse, at: int) -> Edit | None:
    """twenty-four -> four and twenty"""
    unit = at + 1 + (parse.word(at + 1) == _HYPHEN)
    is_compound = parse.word(unit) in _UNITS or (parse.word(unit) in _ORDINALS and unit > at + 1)
    return Edit(at, unit + 1, [unit, "and", at]) if is_compound else None


def _all_but(parse: Parse, at: int) -> Edit | None:
    """all but one of the roots are real -> all the roots are real except one"""
    words = parse.words
    if parse.word(at - 1) != "all":
        return None
    if parse.word(at + 2) != "of" or parse.tags[at + 1] != "NUM":
        is_counted = parse.word(at + 1) in ("finitely", "countably", "a", "the")
        is_counted |= at + 1 < len(words) and parse.tags[at + 1] == "NUM"
        return Edit(at, at + 1, ["except"]) if is_counted else None
    end = next((n for n in range(at, len(words)) if words[n] in ".,;:?"), len(words))
    return Edit(at, end, [*range(at + 3, end), "except", at + 1]) if end - at < 10 else None


def _as_as(parse: Parse, at: int) -> Edit | None:
    """is as high as the door -> is high like the door"""
    is_predicate = parse.word(at + 2) == "as" and parse.children(at + 1, "cop")
    if not is_predicate or parse.word(at - 1) in ("twice", "half", "times"):
        return None
    is_thing = parse.word(at + 3) in ("the", "a", "an", "@term@", "this", "that", "its")
    return Edit(at, at + 3, [at + 1, "like"]) if is_thing else None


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
    subjects = {parse.words[n] for n in parse.children(parse.heads[at], "nsubj")}
    is_active = subjects and subjects.isdisjoint(facts("people"))
    return Edit(at, at + 1, ["might"]) if parse.word(at + 1) == "not" and is_active else None


def _need_not(parse: Parse, at: int) -> Edit | None:
    """the limit need not exist -> it is not necessary that the limit exist"""
    if parse.word(at + 1) == "not" and parse.words[at] == "need":
        first, last = at, at + 2
    elif (parse.word(at - 1), parse.word(at + 1)) == ("not", "to") and parse.word(at - 2) in (
        "do",
        "does",
    ):
        first, last = at - 2, at + 2
    else:
        return None
    subjects = [
        n
        for head in range(first, last + 3)
        if head < len(parse.words)
        for n in parse.children(head, "nsubj", "nsubj:pass")
    ]
    if not subjects or parse.tags[subjects[0]] == "PRON":
        return None
    start, end = parse.span(subjects[0])
    is_quantified = parse.words[start] in ("some", "all", "every", "each", "both", "many", "most")
    if end != first or is_quantified or end - start > _LONGEST_SUBJECT:
        return None
    return Edit(start, last, ["it", "is", "not", "necessary", "that", *range(start, end)])


def _difference(parse: Parse, at: int) -> Edit | None:
    """five more than x -> more than x by five"""
    is_amount = at > 1 and parse.tags[at - 2] == "NUM" and parse.word(at - 1) in ("more", "less")
    if not is_amount or parse.word(at - 3) != "is" or parse.word(at + 1) in ("", "twice"):
        return None
    end = next(
        (n for n in range(at, len(parse.words)) if parse.words[n] in ".,;:?"), len(parse.words)
    )
    if end - at > _LONGEST_SUBJECT or "and" in parse.words[at:end]:
        return None
    return Edit(at - 2, end, [*range(at - 1, end), "by", at - 2])


PARAPHRASES: dict[str, Callable[[Parse, int], Edit | None]] = {
    f"{_APOSTROPHE}t": _contraction,
    **dict.fromkeys(("fail", "fails", "failed"), _failure),
    **dict.fromkeys((f"{_APOSTROPHE}s", _APOSTROPHE), _possessive),
    **dict.fromkeys(("some", "no"), _existential),
    **dict.fromkeys(("is", "are"), _generic),
    **dict.fromkeys(("never", "nowhere"), _never),
    **dict.fromkeys(("hardly", "scarcely"), _hardly_any),
    **dict.fromkeys(("need", "have"), _need_not),
    "than": _difference,
    "may": _may_not,
    "as": _as_as,
    **dict.fromkeys(_TENS, _units_first),
    "the": _correlative,
    "many": _as_many,
    "but": _all_but,
}
