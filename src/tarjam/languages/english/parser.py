"""The English tagger and dependency parser: learned from a treebank, and asked in batches."""

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from tarjam.core.arrays import store
from tarjam.core.arrays.kernel import kernel
from tarjam.core.arrays.ragged import Array, Ragged
from tarjam.core.parallel import Progress, unwatched
from tarjam.languages.english import tagger, transitions
from tarjam.languages.english.lemmas import ENDING
from tarjam.languages.english.perceptron import COLUMNS, CUE, FAMILY, KINDS, STEM, TAG, WORD
from tarjam.languages.english.tagger import tag
from tarjam.languages.english.transitions import HEAD, RELATION, STACK, attach, name_arcs
from tarjam.languages.english.treebank import ROOT, Parse

_WEIGHTS = 1 << 21
_EPOCHS = 8
_FORGETTING = 0.8  # a word seen n times is hidden with odds of this to n, to learn unknown words
_CACHE_SIZE = 1 << 18
_RARE_CLASSES = {"@literal@": "@term@", "@reference@": "@number@"}  # in the treebank
_FINITE = ("VBZ", "VBP", "VBD", "MD", "CLAUSE")
_OPENERS = ("WDT", "WP", "WRB")
_BOUNDARIES = frozenset(
    ". , ; : ? ! ( ) and or but if then that which when where whose since because".split()  # noqa: SIM905
)


@dataclass
class Parser:
    weights: Array
    tags: list[str]  # each is a part of speech, a space and a form
    relations: list[str]
    words: list[str]
    lexicon: Array  # the columns up to FAMILY of each word, and its cue
    _cells: dict[str, bytes] = field(default_factory=dict, repr=False)

    @classmethod
    def learn(cls, treebank: Sequence[Parse], progress: Progress = unwatched) -> "Parser":
        words = [word for parse in treebank for word in parse.words]
        tags = [f"{t} {f}" for p in treebank for t, f in zip(p.tags, p.forms, strict=True)]
        relations = [relation for parse in treebank for relation in parse.relations]
        tag_names, tag_numbers = np.unique(tags, return_inverse=True)
        names, numbers = np.unique(relations, return_inverse=True)
        weights, totals = np.zeros((2, _WEIGHTS), np.float32)
        parser = cls(weights, tag_names.tolist(), names.tolist(), *_lexicon(words, tags))
        heads = Ragged.of([parse.heads for parse in treebank])
        gold = np.column_stack([heads.values, numbers, tag_numbers]).astype(np.int32)
        known, random = parser._table(words), np.random.default_rng(0)
        uses = Counter(words)
        rarity = _FORGETTING / (_FORGETTING + np.array([uses[word] for word in words]))
        for epoch in range(_EPOCHS):
            cells, luck = known.copy(), random.random(len(words))
            cells[np.ix_(luck < rarity, [WORD, KINDS, CUE])] = 0
            cells[np.ix_(luck < rarity / 2, [STEM, FAMILY])] = 0
            order = random.permutation(heads.size)
            times = (epoch + np.arange(heads.size) / heads.size) / _EPOCHS
            parser._run(cells, heads.offsets, order, gold, totals, times)
            progress((epoch + 1) / _EPOCHS)
        parser.weights = weights - totals
        return parser

    @classmethod
    def load(cls, folder: Path) -> "Parser":
        arrays = store.load(folder)
        lists = (store.unpack_words(arrays[name]) for name in ("tags", "relations", "words"))
        tags, relations, words = lists
        return cls(arrays["weights"].copy(), tags, relations, words, arrays["lexicon"])

    def save(self, folder: Path) -> None:
        lists = {"tags": self.tags, "relations": self.relations, "words": self.words}
        packed = {name: store.pack_words(words) for name, words in lists.items()}
        store.save(folder, {"weights": self.weights, "lexicon": self.lexicon, **packed})

    def parse(self, sentences: Sequence[Sequence[str]]) -> list[Parse]:
        """Analyse sentences of tokens, as `Side.sentence` gives them."""
        tokens = [token for sentence in sentences for token in sentence]
        offsets = np.cumsum([0, *map(len, sentences)])
        cells, nothing = self._table(tokens), np.zeros((0, 3), np.int32)
        order, times = np.arange(len(sentences)), np.zeros(len(sentences))
        trees = self._run(cells, offsets, order, nothing, self.weights[:0], times)
        trees[trees[:, HEAD] == ROOT, RELATION] = self.relations.index("root")
        columns: tuple[list[Any], ...] = (
            [token.lower() for token in tokens],
            *self._tag_names[:, cells[:, TAG]].tolist(),
            trees[:, HEAD].tolist(),
            [self.relations[number] for number in trees[:, RELATION].tolist()],
        )
        return [
            Parse(*(column[start:end] for column in columns))
            for start, end in pairwise(offsets.tolist())
        ]

    @cached_property
    def _tag_names(self) -> Array:
        return np.array([name.split() for name in self.tags], object).T

    @cached_property
    def _parts(self) -> Array:
        """Number the coarse part of speech of each tag."""
        numbers = {"finite": tagger.FINITE, "opener": tagger.OPENER}
        parts = []
        for name, form in map(str.split, self.tags):
            is_opener = name == "SCONJ" or form in _OPENERS
            part = "finite" if form in _FINITE else "opener" if is_opener else name
            parts.append(numbers.setdefault(part, len(numbers)))
        return np.array(parts, np.int32)

    @cached_property
    def _entries(self) -> tuple[dict[str, int], dict[int, int]]:
        """Return the number of each word, and the family of each stem."""
        stems, families = self.lexicon[:, STEM].tolist(), self.lexicon[:, FAMILY].tolist()
        numbers = {word: number for number, word in enumerate(self.words)}
        return numbers, dict(zip(stems, families, strict=True))

    def _table(self, tokens: Sequence[str]) -> Array:
        if len(self._cells) > _CACHE_SIZE:
            self._cells = {}
        cells = self._cells
        rows = [cells.get(token) or cells.setdefault(token, self._row(token)) for token in tokens]
        return np.frombuffer(bytearray().join(rows), np.int32).reshape(-1, len(COLUMNS))

    def _row(self, token: str) -> bytes:
        word, (numbers, families) = _RARE_CLASSES.get(token, token).lower(), self._entries
        if word in numbers:
            *facts, cue = self.lexicon[numbers[word]].tolist()
        else:
            family = families.get(stem := _hashed(ENDING.sub("", word)), 0)
            facts, cue = [0, stem if family else 0, 0, family], tagger.PLAIN
        shape = re.sub(r"\d+", "0", re.sub(r"[^\W\d]+", "a", word))
        spelling = [word[-1:], word[-2:], word[-3:], word[-4:], word[:2], shape]
        row = np.zeros(len(COLUMNS), np.int32)
        row[:TAG] = [*facts, *map(_hashed, spelling), cue]
        return row.tobytes()

    def _run(
        self, cells: Array, offsets: Array, order: Array, gold: Array, totals: Array, times: Array
    ) -> Array:
        trees = np.zeros((len(cells), STACK + 1), np.int32)
        shapes = tagger.FEATURES, transitions.MOVES, transitions.RELATIONS
        scores = tuple(np.zeros(n, np.float32) for n in (len(self.tags), 3, len(self.relations)))
        focus, slots = np.zeros((2, max(map(len, shapes))), np.int64)
        model = self.weights, totals, shapes, self._parts
        _analyse(*model, cells, offsets, order, times, gold, trees, focus, slots, scores)
        return trees


def _hashed(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace")) >> 1


def _lexicon(words: Sequence[str], tags: Sequence[str]) -> tuple[list[str], Array]:
    """Describe each word by the forms that it has had, and those that its stem has had."""
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    families: dict[str, Counter[str]] = defaultdict(Counter)
    for (word, name), count in Counter(zip(words, tags, strict=True)).items():
        seen[word][name.split()[1]] += count
        families[ENDING.sub("", word)][name.split()[0]] += count

    def usual(counts: Counter[str]) -> int:
        return _hashed(
            " ".join(sorted(name for name, n in counts.items() if 20 * n > counts.total()))
        )

    rows = []
    for word, forms in seen.items():
        finite = sum(forms[form] for form in _FINITE) / forms.total()
        cue = tagger.VERB if finite > 0.9 else tagger.MAYBE_VERB if finite > 0.1 else tagger.PLAIN
        stem = ENDING.sub("", word)
        facts = _hashed(word), _hashed(stem), usual(forms), usual(families[stem])
        rows.append([*facts, tagger.BOUNDARY if word in _BOUNDARIES else cue])
    return list(seen), np.array(rows, np.int32)


@kernel
def _analyse(
    weights: Array,
    totals: Array,
    shapes: tuple[Array, Array, Array],
    parts: Array,
    cells: Array,
    offsets: Array,
    order: Array,
    times: Array,
    gold: Array,
    trees: Array,
    focus: Array,
    slots: Array,
    scores: tuple[Array, ...],
) -> None:
    """`gold` has a head, a relation and a tag for each word, or is empty if nothing is learned."""
    for turn in range(len(order)):
        start, end, time = offsets[order[turn]], offsets[order[turn] + 1], times[turn]
        words, tree, right = cells[start:end], trees[start:end], gold[start:end]
        tag(weights, totals, time, shapes[0], parts, words, right[:, 2], focus, slots, scores[0])
        heads = right[:, HEAD]
        attach(weights, totals, time, shapes[1], words, tree, heads, focus, slots, scores[1])
        name_arcs(weights, totals, time, shapes[2], words, tree, right, focus, slots, scores[2])
