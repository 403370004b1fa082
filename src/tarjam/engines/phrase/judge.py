"""The meaning check with what only this engine knows: which words translate which."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tarjam.engines.phrase.requests import Question
from tarjam.languages.arabic.morphology import ARTICLE
from tarjam.languages.english.editing import RESUMPTIVE
from tarjam.languages.english.treebank import Parse
from tarjam.languages.moses import unescape
from tarjam.meaning.check import Check, Fault, words_of
from tarjam.meaning.markers import words_in
from tarjam.meaning.structure import misplaced
from tarjam.segment import Segment
from tarjam.smt.decode.hypotheses import Phrase
from tarjam.smt.decode.request import TranslationOption

# What a fault may have lost, beside the concepts of the check.
PRONOUN, AGENT, PREDICATE, OWNER, ORDER = "pronoun", "agent", "predicate", "owner", "order"
_REASONS = {
    PRONOUN: "the subject and object of '{}' may have changed places",
    AGENT: "'{} by' may have become active",
    OWNER: "'{}' may have become 'is'",
    PREDICATE: "'{}' may no longer be what the sentence asserts",
}
_SIGNS = {
    OWNER: re.compile(
        "(ل|في|ب|لدي|مع|عند)(ه|ها|هم|هما|ك|نا)|[+](ه|ها|هم|هما)|لدى|في|مع|ذو|ذات|ذا|[يت](مت?لك|حتوي|ضم|تمتع|وجد)"
    ),
    PRONOUN: re.compile(r"(\+|ب|ل|في|علي|إلي|من|عن|مع)(ه|ها|هما|هم|هن)"),
    AGENT: re.compile("ب.*|من|عبر|طريق|خلال|حسب|وفق.*|[+](ه|ها)"),
}
_PREPOSITIONS = ("من", "ل+", "ب+", "في", "على", "يتم")
_ARITHMETIC = ("divided", "multiplied")  # whose "by" is another preposition


@dataclass
class Judge:
    check: Check

    def faults(self, question: Question, phrases: Sequence[Phrase], pieces: Segment) -> list[Fault]:
        if not self.check.concepts:
            return []
        sentence = question.sentence
        words = [unescape(token) if token[0] == "&" else token for token in sentence.tokens]
        for at, written in enumerate(sentence.written if question.unknown else ()):
            if written in question.unknown:
                words[at] = "x"  # a word that is copied is reported as unknown
        faults = self.check.compare(words, words_of(pieces))
        if sentence.parse and question.structure:
            places = self._places(phrases)
            faults += misplaced(sentence.parse, question.structure, places)
            faults += _stray_negations(sentence.parse, phrases, places)
            faults += _unmarked(sentence.parse, phrases)
        return faults

    def is_sound(self, source: Sequence[str], target: Sequence[str]) -> bool:
        text = unescape(" ".join(target).replace("+ ", "").replace(" +", ""))
        return not self.check.compare(list(map(unescape, source)), words_in(text))

    def mends(self, fault: Fault, tokens: Sequence[str], option: TranslationOption) -> bool:
        if fault.lost in _REASONS:
            return _is_marked(fault.lost, fault.start, option)
        return self.is_sound(tokens[option.start : option.end], option.words)

    def _places(self, phrases: Sequence[Phrase]) -> dict[int, int]:
        """Return where the translation of each word begins. Links to grammar are too unsure."""
        places: dict[int, int] = {}
        offset, is_grammar = 0, self.check.target.is_grammar
        for phrase in phrases:
            start, words, links = phrase.start, phrase.words, phrase.links
            for source, target in links:
                if start + source not in places and not is_grammar(words[target]):
                    places[start + source] = offset + target
            offset += len(words)
        return places


def _unmarked(parse: Parse, phrases: Sequence[Phrase]) -> Iterator[Fault]:
    """Find the words whose part in the sentence the Arabic does not show."""
    for at, relation in enumerate(parse.relations):
        head = parse.heads[at]
        if relation == RESUMPTIVE:
            lost, word = PRONOUN, at
        elif relation in ("nsubj", "nsubj:pass") and at < head and _is_bare(parse, head):
            lost, word = PREDICATE, head
        elif relation == "obl:agent" and parse.words[head] not in _ARITHMETIC:
            lost, word = AGENT, parse.span(at)[0]
        elif relation == "obj" and parse.words[head] in ("has", "have"):
            if _is_owned(parse, head, phrases):
                continue
            lost, word = OWNER, head
        else:
            continue
        phrase = next(phrase for phrase in phrases if phrase.start <= word < phrase.end)
        if (lost != AGENT or parse.words[word] == "by") and not _is_marked(lost, word, phrase):
            yield Fault(_REASONS[lost].format(parse.words[head]), word, word + 1, lost)


def _is_owned(parse: Parse, verb: int, phrases: Sequence[Phrase]) -> bool:
    """Arabic has no verb "to have", and without some sign of it the two nouns are equated."""
    subjects = parse.children(verb, "nsubj")
    if not subjects or subjects[0] > verb or parse.words[subjects[0]] in ("we", "you", "i", "one"):
        return True
    start, end = parse.span(subjects[0])[0], max(verb, *parse.children(verb, "obj")) + 1
    near = [phrase for phrase in phrases if phrase.start < end and start < phrase.end]
    # ل shows the owner only if it comes first: after the subject, it turns the ownership round.
    opening = next(phrase for phrase in near if phrase.start <= subjects[0] < phrase.end)
    earlier = [word for phrase in near[: near.index(opening)] for word in phrase.words]
    linked = (target for source, target in opening.links if opening.start + source == subjects[0])
    earlier += opening.words[: min(linked, default=len(opening.words)) + 1]
    return "ل+" in earlier or any(_is_marked(OWNER, verb, phrase) for phrase in near)


def _stray_negations(
    parse: Parse, phrases: Sequence[Phrase], places: dict[int, int]
) -> Iterator[Fault]:
    """غير negates just the next word, so that must not be one which came before the "not"."""
    for at in (
        at for at, word in enumerate(parse.words) if word in ("not", "non") and at in places
    ):
        words = [word for phrase in phrases for word in phrase.words]
        following = [source for source, place in places.items() if place == places[at] + 1]
        if words[places[at]] in ("غير", "الغير") and following and max(following) < at:
            reason = f"the negation has moved to '{parse.words[following[0]]}'"
            yield Fault(reason, following[0], at + 1, ORDER)
        elif words[places[at] : places[at] + 2] == ["غير", "غير"]:
            yield Fault("two negations have run together", at, at + 1)


def _is_bare(parse: Parse, at: int) -> bool:
    """Say whether a predicate is a finite verb, or an adjective that stands for no noun."""
    if parse.forms[at] in ("VBZ", "VBP"):
        return not parse.children(at, "aux")
    is_alone = not parse.children(at, "det", "case", "nmod:poss", "aux")
    return (
        parse.forms[at] in ("JJ", "VBN")
        and is_alone
        and bool(parse.children(at, "cop", "aux:pass"))
    )


def _is_marked(kind: str, at: int, phrase: Phrase | TranslationOption) -> bool:
    if kind != PREDICATE:
        return any(map(_SIGNS[kind].fullmatch, phrase.words))
    # With the article, an adjective belongs to the noun before it.
    linked = [target for source, target in phrase.links if phrase.start + source == at]
    first = min(linked, default=0)
    if first > 1 and phrase.words[first - 1] == "ل+":
        first -= 2  # القابلة للعكس
    is_governed = not set(phrase.words[:first]).isdisjoint(_PREPOSITIONS)  # من الممكن
    return not linked or is_governed or not phrase.words[first].startswith(ARTICLE)
