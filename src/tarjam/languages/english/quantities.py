"""Paraphrases of comparisons and numbers, in the order in which Arabic says them."""

from collections.abc import Callable

from tarjam.languages.english.editing import LONGEST_MOVED, Edit, Item
from tarjam.languages.english.lemmas import facts
from tarjam.languages.english.treebank import Parse

_HYPHEN = "@-@"
_CONDITIONED = ("probability", "expectation", "distribution", "density", "entropy", "likelihood")
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_UNITS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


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
    if parse.word(at + 2) != "as" or parse.word(at + 1) in ("many", "much", "well", "follows"):
        return None
    if parse.word(at - 1) in ("least", "most") and parse.word(at + 1) in ("large", "big", "great"):
        return Edit(at, at + 3, [])
    if parse.word(at - 1) not in ("is", "are", "not", "be", "was", "were", "just"):
        return None
    is_thing = parse.word(at + 3) in ("the", "a", "an", "@term@", "this", "that", "its")
    return Edit(at, at + 3, [at + 1, "like"]) if is_thing else None


def _difference(parse: Parse, at: int) -> Edit | None:
    """five more than x -> more than x by five"""
    start = at - 2 - (at > 2 and parse.forms[at - 2] == "NNS")  # five years older than x
    if start < 1 or parse.tags[start] != "NUM" or parse.word(start - 1) not in ("is", "are", "was"):
        return None
    if parse.word(at - 2) == "times" or parse.word(at + 1) in ("", "twice"):
        return None
    end = next(
        (n for n in range(at, len(parse.words)) if parse.words[n] in ".,;:?"), len(parse.words)
    )
    if end - at > LONGEST_MOVED or "and" in parse.words[at:end]:
        return None
    return Edit(start, end, [*range(at - 1, end), "by_amount", *range(start, at - 1)])


def _sign(parse: Parse, at: int) -> Edit | None:
    """In "negative four" the first word is no adjective, and agrees with nothing."""
    is_number = parse.word(at + 1) in (*_UNITS, *_TENS, "ten", "@number@")
    return Edit(at, at + 1, ["minus_sign"]) if is_number else None


def _conditional(parse: Parse, at: int) -> Edit | None:
    """the probability of A given B: A is not what is given."""
    words, before = parse.words, range(max(at - 7, 0), at - 2)
    is_measure = any(words[n] in _CONDITIONED and words[n + 1] == "of" for n in before)
    follows_noun = at > 0 and parse.tags[at - 1] in ("NOUN", "SYM")
    if not (is_measure and follows_noun) or parse.word(at + 1) in (
        "by",
        "in",
        "above",
        "below",
        "that",
    ):
        return None
    return Edit(at, at + 1, ["given_that"])


QUANTITIES: dict[str, Callable[[Parse, int], Edit | None]] = {
    **dict.fromkeys(_TENS, _units_first),
    "the": _correlative,
    "many": _as_many,
    "as": _as_as,
    "than": _difference,
    "negative": _sign,
    "given": _conditional,
    "but": _all_but,
}
