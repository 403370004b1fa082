"""Finding the words that carry a sentence's logic: negations, quantifiers, bounds, numbers."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from tarjam.languages.arabic.morphology import TATWEEL, bare
from tarjam.languages.table import base_code, knowledge
from tarjam.languages.tokeniser import JOINER

NEGATION, ONLY, EXCEPT = "negation", "only", "except"
OPPOSITE, _AFFIRMATIVE = "~", "affirmative"
_FOLDER = Path(__file__).with_name("words")
_WORD = re.compile(r"'t\b|(?:[^\W_]|[\u064b-\u0652\u0900-\u0dff])+")
_PATTERN = re.compile(r"[.(\[]")
_HAMZA = str.maketrans("أإآ", "ااا")
_CACHE_SIZE = 1 << 17

Concepts = frozenset[str]
_NONE: Concepts = frozenset()


class Marker(NamedTuple):
    start: int
    end: int
    says: Concepts
    may: Concepts  # holds `says`


class _Entry(NamedTuple):
    words: tuple[str, ...]
    concept: str
    is_sure: bool


class _Reading(NamedTuple):
    """Of one word."""

    stems: frozenset[str]
    says: Concepts
    may: Concepts
    phrases: list[_Entry]  # of several words, that begin with this one


def words_in(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFC", text).replace("’", "'"))


@cache
def lexicon(language: str) -> "Lexicon":
    """A language with no file has no markers, so nothing is checked."""
    path = _FOLDER / f"{base_code(language)}.yaml"
    return Lexicon(knowledge(path.stem, str(path)) if path.is_file() else {})


def _listed(text: str) -> list[str]:
    return [entry.strip() for entry in text.split(",") if entry.strip()]


class Lexicon:
    def __init__(self, facts: dict[str, Any]) -> None:
        self._facts = facts
        self._entries: dict[str, list[_Entry]] = defaultdict(list)  # by their first word
        self._patterns: list[tuple[re.Pattern[str], _Entry]] = []
        self._readings: dict[str, _Reading] = {}
        self._restrictive = frozenset(_listed(facts.get("restrictive", "")))
        self._grammar = frozenset(_listed(facts.get("grammar", "")))
        self.knows_grammar = bool(self._grammar)
        self.preferred: dict[str, list[tuple[list[str], list[str]]]] = defaultdict(list)
        for text, wordings in facts.get("preferred", {}).items():
            self.preferred[text.split()[0]].append((text.split(), wordings))
        self.optional = frozenset(facts.get("optional", ()))
        self.fallback = {str(name): texts for name, texts in facts.get("fallback", {}).items()}
        self.concepts = frozenset(str(c) for part in ("says", "may") for c in facts.get(part, ()))
        for part in ("says", "may"):
            for concept, text in facts.get(part, {}).items():
                self._add(str(concept), _listed(text), is_sure=part == "says")
        self._add(_AFFIRMATIVE, _listed(facts.get("affirmative", "")), is_sure=False)
        # The foreign word serves as the name of a concept.
        self.opposites: set[str] = set()
        for words, text in facts.get("opposites", {}).items():
            for word in words.split():
                self._add(OPPOSITE + word, _listed(text), is_sure=False)
                self.opposites.add(word)

    def _add(self, concept: str, entries: list[str], is_sure: bool) -> None:
        if patterns := "|".join(filter(_PATTERN.search, entries)):
            self._patterns.append((re.compile(patterns), _Entry((), concept, is_sure)))
        for entry in (entry for entry in entries if not _PATTERN.search(entry)):
            exact, text = "=" * entry.startswith("="), entry.removeprefix("=")
            for first, *rest in product(*(word.split("/") for word in text.split())):
                words = (exact + first, *rest)
                self._entries[words[0]].append(_Entry(words, concept, is_sure))
                # People often leave the hamza out, and then a word may be another.
                if (loose := tuple(word.translate(_HAMZA) for word in words)) != words:
                    self._entries[loose[0]].append(_Entry(loose, concept, False))

    def markers(self, words: Sequence[str]) -> list[Marker]:
        """The longest entry wins, so that the "not" of "not only" is no negation."""
        known = self._readings.get
        readings = [known(word) or self._read(word) for word in words]
        found: list[Marker] = []
        end = 0
        for at, reading in enumerate(readings):
            if at < end or not (reading.may or reading.phrases):
                continue
            marker = reading.phrases and _longest(readings, at)
            marker = marker or Marker(at, at + 1, reading.says, reading.may)
            if not self._restrictive.isdisjoint(reading.stems):
                marker = _restricted(found, marker)
            if marker.may:
                found.append(marker)
            end = marker.end
        return found

    def is_grammar(self, word: str) -> bool:
        return not self._grammar.isdisjoint((self._readings.get(word) or self._read(word)).stems)

    def preposition_after(self, verb: str) -> list[str]:
        """Return the preposition that a verb needs before its object, if it needs one."""
        stems, listed = self._read(verb).stems, self._facts.get("prepositions", {})
        return [word for word, verbs in listed.items() if stems.intersection(_listed(verbs))][:1]

    def alone(self, word: str) -> tuple[Concepts, Concepts, Concepts]:
        """Return what a word says, what it may help to say, and what it may unsay ("at" all)."""
        reading = self._readings.get(word) or self._read(word)
        helps, unsays = self._in_phrases
        return (
            reading.says,
            reading.may.union(*(helps.get(stem, _NONE) for stem in reading.stems)),
            _NONE.union(*(unsays.get(stem, _NONE) for stem in reading.stems)),
        )

    @cached_property
    def _in_phrases(self) -> tuple[dict[str, set[str]], dict[str, set[str]]]:
        helps: dict[str, set[str]] = defaultdict(set)
        unsays: dict[str, set[str]] = defaultdict(set)
        for words, concept, _ in (e for entries in self._entries.values() for e in entries):
            said = [self._read(word.removeprefix("=")).says for word in words]
            for word, own in zip(words, said, strict=True) if len(words) > 1 else ():
                unsays[word] |= _NONE.union(*said) - own
                if concept != NEGATION and not self.is_grammar(word.removeprefix("=")):
                    helps[word].add(concept)
        return helps, unsays

    def _read(self, word: str) -> _Reading:
        if len(self._readings) > _CACHE_SIZE:
            self._readings = {}
        plain = bare(word).lower().strip(JOINER)
        stems = frozenset(self._stems(plain))
        entries = [entry for stem in stems for entry in self._entries.get(stem, ())]
        own = [entry for entry in entries if len(entry.words) == 1]
        own += [entry for pattern, entry in self._patterns if pattern.fullmatch(plain)]
        self._readings[word] = reading = _Reading(
            stems,
            frozenset(entry.concept for entry in own if entry.is_sure),
            frozenset(entry.concept for entry in own).union(_parts_of_number(plain)),
            [entry for entry in entries if len(entry.words) > 1],
        )
        return reading

    def _stems(self, word: str) -> Iterator[str]:
        def without(text: str, kind: str) -> list[str]:
            affixes = self._facts.get(kind, ())
            if kind == "suffixes":
                rests = [text[: -len(affix)] for affix in affixes if text.endswith(affix)]
            else:
                rests = [text[len(affix) :] for affix in affixes if text.startswith(affix)]
            return [text, *(rest for rest in rests if len(rest) > 1)]

        for whole in without(word, "conjunctions"):
            yield f"={whole}"
            for rest in without(whole, "prefixes"):
                for stem in without(rest, "suffixes"):
                    yield stem
                    if stem[:1] and stem[0] in self._facts.get("verbs", ""):
                        yield TATWEEL + stem[1:]


def _longest(readings: Sequence[_Reading], at: int) -> Marker | None:
    fitting = [
        entry
        for entry in readings[at].phrases
        if at + len(entry.words) <= len(readings)
        and entry.words[1] in readings[at + 1].stems
        and all(word in readings[at + n].stems for n, word in enumerate(entry.words))
    ]
    if not fitting:
        return None
    length = max(len(entry.words) for entry in fitting)
    fitting = [entry for entry in fitting if len(entry.words) == length]
    says = frozenset(entry.concept for entry in fitting if entry.is_sure)
    may, own = frozenset(entry.concept for entry in fitting), readings[at : at + length]
    inherited = may.union(*(reading.may for reading in own))
    if _AFFIRMATIVE in may:
        inherited -= {NEGATION}
    elif NEGATION not in may and any(NEGATION in reading.says for reading in own):
        says |= {NEGATION}
    return Marker(at, at + length, says, inherited)


def _restricted(earlier: list[Marker], marker: Marker) -> Marker:
    """Read "not ... but" as "only", which leaves the negation as a mere possibility."""
    for place in reversed(range(len(earlier))):
        if NEGATION in (denial := earlier[place]).says:
            earlier[place] = denial._replace(says=denial.says - {NEGATION})
            return marker._replace(says=marker.says - {EXCEPT}, may=marker.may | {ONLY})
    return marker


def _parts_of_number(word: str) -> Iterator[str]:
    """Yield what the words for a number in digits would say: 324 is 3, 100, 20 and 4."""
    if word.isdecimal() and len(word) < 13:
        for power in range(0, len(word), 3):
            group = int(word) // 10**power % 1000
            parts = group // 100, 100 * (group > 99), group % 100, group % 100 // 10 * 10
            yield from map(str, (*parts, group % 10, 10**power, f"1/{int(word)}"))
