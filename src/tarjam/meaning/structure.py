"""The order that Arabic must keep for an English sentence's words to play the same parts."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tarjam.languages.english.editing import RESUMPTIVE
from tarjam.languages.english.treebank import ROOT, Parse
from tarjam.languages.tokeniser import HYPHEN
from tarjam.meaning.check import Fault

Span = tuple[int, int]

OWNED = "owned"  # what a fault has lost when a noun should come before its owner
_CLAUSES = ("advcl", "ccomp", "conj", "parataxis")
_NOUNS = ("NOUN", "PROPN", "SYM", "NUM")
_NEGATIONS = ("not", "never")
_SCOPED = frozenset(
    ["necessarily", "always", "all", "every", "each", "both", "some", "many", "most"]
)
_POWERS = ("hundred", "thousand", "million", "billion")
_LONGEST_SUBJECT = 12


class Order(NamedTuple):
    """The words from `start` to `end` come after the word `first`."""

    first: int
    start: int
    end: int
    head: int  # of those words


class Structure(NamedTuple):
    orders: list[Order]
    walls: list[int]  # between clauses: no word crosses one
    zones: list[Span]  # a word that came inside one would read as part of it
    cuts: list[int]  # no phrase runs across one


def structure_of(parse: Parse) -> Structure:
    found = Structure([], [], [], [])
    tags, heads, words = parse.tags, parse.heads, parse.words
    for at, relation in enumerate(parse.relations):
        head = heads[at]
        if relation in ("nsubj", "nsubj:pass", "dislocated") and at < head and tags[at] in _NOUNS:
            _subject(parse, at, found)
        elif relation in ("nmod", "conj", "acl", "acl:relcl") and head < at:
            _follows(parse, head, at, found)
            if relation == "nmod" and (own := parse.children(at, "amod")):
                # Otherwise "an open subset of a closed set" could trade its adjectives.
                for other in parse.children(head, "amod"):
                    found.orders.append(Order(other, own[0], at + 1, own[0]))
        elif relation == "obl" and head < at and tags[head] == "ADJ":
            _follows(parse, head, at, found)
        elif relation in ("obj", RESUMPTIVE) and head < at:
            if relation == RESUMPTIVE:
                found.zones.append((head, at + 1))
                found.orders.append(Order(head, at, at + 1, at))
            later = [n for n in parse.children(head, "obl", "nsubj") if n > at]
            if later:
                _follows(parse, at, later[0], found)
        elif tags[at] == "NUM" and head == at + 1 and (tags[head] == "NUM" or words[at] in _POWERS):
            found.orders.append(Order(at, head, head + 1, head))
            found.zones.append((at, head + 1))
        elif words[at] in _NEGATIONS and at < head:
            _negation(parse, at, found)
        if words[at] == HYPHEN and 0 < at < len(words) - 1:
            found.zones.append((at - 1, at + 2))
        if relation in _CLAUSES and parse.children(at, "nsubj", "nsubj:pass", "expl", "mark"):
            start, end = parse.span(at)
            found.walls.append(start if head < at else end)
    return found


def is_plain_statement(parse: Parse, predicate: int) -> bool:
    """Say whether a sentence is of the form "X is Y", with no condition."""
    subjects = parse.children(predicate, "nsubj")
    if parse.heads[predicate] != ROOT or not subjects or parse.children(predicate, "advcl", "aux"):
        return False
    start, end = parse.span(subjects[0])
    return start == 0 and parse.word(end) in ("is", "are", "has") and parse.word(0) not in _SCOPED


def _follows(parse: Parse, first: int, head: int, found: Structure) -> None:
    start, end = parse.span(head)
    if first < start:
        found.orders.append(Order(first, start, end, head))


def _subject(parse: Parse, at: int, found: Structure) -> None:
    """A verb may go before its subject, but an adjective or an object may not."""
    (start, end), predicate = parse.span(at), parse.heads[at]
    if parse.tags[predicate] == "VERB" and parse.words[start] in ("not", "no", "none"):
        found.orders.append(Order(start, predicate, predicate + 1, predicate))
        start += 1  # the verb may follow the negation at once
    if "acl:relcl" in parse.relations[start:end]:
        found.walls.append(end)  # or the predicate could join the relative clause
    modifiers = [
        n for n in range(start, end) if n != at and parse.tags[n] in ("ADJ", "VERB", *_NOUNS)
    ]
    if (
        (modifiers or parse.words[start] not in ("the", "a", "an"))
        and 1 < end - start <= _LONGEST_SUBJECT
        and end <= predicate
    ):
        found.zones.append((start, end))
    if parse.tags[predicate] != "VERB":
        # A plain statement opens with its subject, and needs no verb.
        if is_plain_statement(parse, predicate):
            found.orders.append(Order(at, end, predicate + 1, predicate))
            found.cuts.extend([end] * (parse.word(end + 1) == "not"))
        found.orders.extend(
            Order(n, predicate, predicate + 1, predicate) for n in (at, *modifiers[:1])
        )
    elif later := [
        n
        for n in parse.children(predicate, "obj", "obl", "obl:agent", "xcomp", "nsubj")
        if n > predicate
    ]:
        if parse.relations[at] == "dislocated":
            found.orders.append(Order(at, predicate, predicate + 1, predicate))
        for argument in later[:2]:
            if parse.tags[argument] != "VERB":
                _follows(parse, at, argument, found)


def _negation(parse: Parse, at: int, found: Structure) -> None:
    """ "Not necessarily" is not "necessarily not", and "all are not" is not "not all are"."""
    head = parse.heads[at]
    found.orders.append(Order(at, head, head + 1, head))
    subjects = parse.children(head, "nsubj", "nsubj:pass")
    if ROOT < (governor := parse.heads[head]) < at:
        found.orders.append(Order(governor, at, at + 1, at))
    near = [
        *parse.dependents[head],
        *(n for subject in subjects for n in parse.dependents[subject]),
    ]
    for other in (n for n in near if parse.words[n] in _SCOPED):
        first, second = sorted((at, other))
        found.orders.append(Order(first, second, second + 1, second))


def misplaced(parse: Parse, found: Structure, places: Mapping[int, int]) -> Iterator[Fault]:
    """`places` says where the translation of each word begins, where it has one."""

    def is_before(one: int, other: int) -> bool:
        return one in places and other in places and places[one] < places[other]

    for first, _, _, head in found.orders:
        if is_before(head, first):
            reason = f"'{parse.words[first]}' and '{parse.words[head]}' have changed places"
            yield Fault(reason, first, head + 1)
    for at, relation in enumerate(parse.relations):
        head = parse.heads[at]
        is_compound = relation == "compound" and head == at + 1 and parse.words[head].isalpha()
        if is_compound and parse.tags[at] == parse.tags[head] == "NOUN" and is_before(at, head):
            reason = f"'{parse.words[at]} {parse.words[head]}' may have been read backwards"
            yield Fault(reason, at, head + 1, OWNED)
        elif relation == "nmod:poss" and parse.word(at + 1) == "&apos;s" and is_before(at, head):
            reason = f"'{parse.words[head]}' may no longer belong to '{parse.words[at]}'"
            yield Fault(reason, at, head + 1, OWNED if head == at + 2 else "")
