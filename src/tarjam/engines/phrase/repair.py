"""Asking the decoder again, so that the faults of a hypothesis cannot recur."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product

import numpy as np

from tarjam.engines.phrase.judge import ORDER, OWNER, PRONOUN, Judge
from tarjam.languages.arabic.morphology import ARTICLE
from tarjam.languages.english.editing import RESUMPTIVE
from tarjam.languages.english.treebank import ROOT, Parse
from tarjam.languages.sides import Sentence, Side
from tarjam.meaning.check import Fault
from tarjam.meaning.structure import OWNED, is_plain_statement
from tarjam.smt.align.links import unpacked
from tarjam.smt.decode.decoder import Decoder
from tarjam.smt.decode.hypotheses import Phrase
from tarjam.smt.decode.request import ReorderingConstraint, Request, TranslationOption

_SOUNDNESS = "soundness"  # as what a fault has lost
_CONTEXT = 2  # words on either side that an option may take in
_TRIED, _KEPT = 30, 6  # of a phrase's translations
_FALLBACK_SCORES, _OMISSION_SCORES = (-2.0,) * 4, (-1.0,) * 4


def without_copula(parse: Parse | None, phrases: list[Phrase]) -> list[Phrase]:
    """A plain fact takes no verb in Arabic. With one, it reads as a definition."""
    first = phrases[0]
    if not parse or first.words[:1] not in (["يكون"], ["تكون"]) or first.typed:
        return phrases
    if not is_plain_statement(parse, parse.heads.index(ROOT)):
        return phrases
    links = [(source, target - 1) for source, target in first.links if target]
    return [first._replace(words=first.words[1:], links=links), *phrases[1:]]


def _cuts(phrases: Sequence[Phrase], fault: Fault) -> Iterator[int]:
    for phrase in phrases:
        if phrase.start <= fault.start and fault.end <= phrase.end:
            yield from range(phrase.start + 1, phrase.end)


@dataclass
class Repairer:
    judge: Judge
    target: Side
    decoder: Decoder | None = None  # whose table has the options

    def has(self, token: str) -> bool:
        wordings = self.judge.check.target.preferred.get(token.lower(), ())
        return any(len(source) == 1 for source, _ in wordings) or bool(self._fallbacks_of(token))

    def options(self, sentence: Sentence, knows: Callable[[str], bool]) -> list[TranslationOption]:
        """Return what a first search needs beside the table."""
        found = [
            option
            for at, token in enumerate(sentence.tokens)
            if not knows(token)
            for concept in self._fallbacks_of(token)
            for option in self._fallback(concept, at, at + 1)
        ]
        if sentence.parse:
            found += self._preferred(sentence.parse)
            found += self._omitted(sentence.parse)
        if sentence.parse and RESUMPTIVE in sentence.parse.relations:
            for at, relation in enumerate(sentence.parse.relations):
                is_adjacent = relation == RESUMPTIVE and sentence.parse.heads[at] == at - 1
                found += self._with_pronoun(sentence.tokens, at - 1) if is_adjacent else ()
        return found

    def tightened(
        self, request: Request, phrases: Sequence[Phrase], faults: Sequence[Fault]
    ) -> Request | None:
        """Leave only sound options for the words at fault, and break up the phrases to blame."""
        options, cuts = list(request.options), set(request.cuts)
        constraints = list(request.constraints)
        taken = {at for o in options if o.exclusive for at in range(o.start, o.end)}
        for fault in self._located(request, phrases, faults):
            span = range(fault.start, fault.end)
            if fault.lost == ORDER:
                cuts.add(fault.end - 1)
                constraints.append(
                    ReorderingConstraint(fault.end - 1, fault.end, fault.start, fault.end - 1)
                )
            elif not fault.lost:
                cuts.update(_cuts(phrases, fault))
            elif taken.isdisjoint(span) and cuts.isdisjoint(span[1:]):
                if fault.lost == OWNED:
                    options += self._turned_round(request.words, fault.start, fault.end)
                else:
                    options += self._sound_options(request, fault, taken)
                if fault.lost == OWNER:  # its pronoun refers back
                    constraints.append(ReorderingConstraint(fault.start, fault.end, 0, fault.start))
                taken.update(span)
        is_new = len(options) > len(request.options) or len(cuts) > len(request.cuts)
        return (
            replace(request, options=options, cuts=sorted(cuts), constraints=constraints)
            if is_new
            else None
        )

    def _located(
        self, request: Request, phrases: Sequence[Phrase], faults: Sequence[Fault]
    ) -> Iterator[Fault]:
        """What is invented has no place in the source, so find the phrases that it came from."""
        yield from (fault for fault in faults if fault.end)
        for phrase in phrases if not all(fault.end for fault in faults) else ():
            if not self.judge.is_sound(request.words[phrase.start : phrase.end], phrase.words):
                is_word = phrase.end - phrase.start == 1
                yield Fault("", phrase.start, phrase.end, _SOUNDNESS if is_word else "")

    def _sound_options(
        self, request: Request, fault: Fault, taken: set[int]
    ) -> list[TranslationOption]:
        def sound(options: Iterator[TranslationOption]) -> list[TranslationOption]:
            kept = (o for o in options if self.judge.mends(fault, request.words, o))
            return list(islice(kept, _KEPT))

        tokens, first, last = request.words, fault.start, fault.end
        own = sound(self._entries(tokens, first, last))
        own += sound(self._fallback(fault.lost, first, last))
        found = [option._replace(exclusive=True) for option in own]
        for start in range(max(first - _CONTEXT, 0), first + 1) if own else ():
            for end in range(last + (start == first), min(last + _CONTEXT, len(tokens)) + 1):
                is_whole = not any(start < cut < end for cut in request.cuts)
                if is_whole and taken.isdisjoint(range(start, end)):
                    found += sound(self._entries(tokens, start, end))
        return found

    def _turned_round(self, tokens: Sequence[str], start: int, end: int) -> list[TranslationOption]:
        """Put a noun's translations before those of its owner."""
        owners, nouns = (
            list(islice(self._entries(tokens, at, at + 1), 3)) for at in (start, end - 1)
        )
        return [
            TranslationOption(
                start,
                end,
                [*noun.words, *owner.words],
                np.add(noun.scores, owner.scores).tolist(),
                [(end - 1 - start, j) for _, j in noun.links]
                + [(0, len(noun.words) + j) for _, j in owner.links],
                exclusive=True,
            )
            for noun, owner in product(nouns, owners)
        ]

    def _omitted(self, parse: Parse) -> Iterator[TranslationOption]:
        optional = self.judge.check.target.optional
        for at in (at for at, word in enumerate(parse.words) if word in optional):
            if parse.relations[at] == "aux" and parse.tags[parse.heads[at]] == "VERB":
                end = at + 1 + (parse.word(at + 1) == "be")
                yield TranslationOption(at, end, [], _OMISSION_SCORES)
            elif parse.relations[at] == "nsubj" and parse.relations[parse.heads[at]] == "acl:relcl":
                # An indefinite noun takes its clause with no pronoun between.
                articles = parse.children(parse.heads[parse.heads[at]], "det")
                if articles and parse.words[articles[0]] in ("a", "an", "no"):
                    yield TranslationOption(at, at + 1, [], _OMISSION_SCORES)

    def _preferred(self, parse: Parse) -> Iterator[TranslationOption]:
        preferred, words = self.judge.check.target.preferred, parse.words

        def fits(end: int) -> bool:
            """The "to" of "not to" may be a preposition, which must be translated."""
            return words[end - 1] != "to" or parse.forms[end - 1] == "TO"

        for start in (at for at, word in enumerate(words) if word in preferred):
            for source, wordings in preferred[words[start]]:
                if words[start : (end := start + len(source))] == source and fits(end):
                    for target in map(self.target.term, wordings):
                        yield TranslationOption(start, end, target, exclusive=True)

    def _fallbacks_of(self, token: str) -> list[str]:
        check = self.judge.check
        if not check.target.fallback:
            return []
        names = (token,) if "_" in token else sorted(check.source.alone(token)[0])
        return [name for name in names if name in check.target.fallback]

    def _fallback(self, concept: str, start: int, end: int) -> Iterator[TranslationOption]:
        for text in self.judge.check.target.fallback.get(concept, ()):
            words = [text] if "+" in text else self.target.term(text)
            yield TranslationOption(start, end, words, _FALLBACK_SCORES, [(0, 0)])

    def _with_pronoun(self, tokens: Sequence[str], verb: int) -> list[TranslationOption]:
        """Join a pronoun to a verb, through the preposition that the verb needs, if any."""
        lexicon = self.judge.check.target
        options = self._entries(tokens, verb, verb + 1)
        verbs = [o for o in options if len(o.words) == 1 and not lexicon.is_grammar(o.words[0])]
        return [
            option._replace(
                end=verb + 2, words=words, links=[(0, 0), (1, len(words) - 1)], exclusive=True
            )
            for option in verbs[:_KEPT]
            if not option.words[0].startswith(ARTICLE)
            for pronoun in lexicon.fallback[PRONOUN]
            for words in [[*option.words, *lexicon.preposition_after(option.words[0]), pronoun]]
        ]

    def _entries(self, tokens: Sequence[str], start: int, end: int) -> Iterator[TranslationOption]:
        """Yield the table's likeliest translations of some words."""
        if not self.decoder or not (rows := self.decoder.entries_of(tokens[start:end])):
            return
        entries, words = self.decoder.table.entries, self.decoder.table.target_words
        likelihoods = entries.scores[rows.start : rows.stop, :4].sum(axis=1)
        for entry in (rows.start + np.argsort(-likelihoods)[:_TRIED]).tolist():
            yield TranslationOption(
                start,
                end,
                [words[word] for word in entries.targets.row(entry).tolist()],
                entries.scores[entry].tolist(),
                unpacked(entries.links.row(entry)),
                entries.reordering[entry].tolist(),
            )
