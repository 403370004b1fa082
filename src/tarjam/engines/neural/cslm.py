"""A continuous-space LM: feed-forward n-gram networks (Schwenk, 2007) whose scores are summed.

One also sees a window of the source around the word that is being translated (Devlin et al.,
2014), one reads the target alone, and one predicts the source from the target. They err in
different ways, so together they gain about twice what the best does alone.
"""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from tarjam.core.arrays.ragged import Array, Ragged
from tarjam.core.arrays.scanning import Text
from tarjam.engines.neural.checkpoints import load_tensors, save_tensors
from tarjam.engines.neural.contexts import BATCH, Ngrams, View
from tarjam.engines.neural.device import best_device
from tarjam.engines.neural.network import Dropout

_RARE = 1  # any word outside the vocabulary
_EMBEDDING, _HIDDEN, _DROPOUT = 96, 384, 0.15
_STEM, _ENDING = 5, 2  # letters
_LARGEST_VOCABULARY = 50_000
_CLUSTERS = (500, 2500, 10_000)  # a rarer word's probability costs more to find


class Vocabulary(NamedTuple):
    words: list[str]  # commonest first, after places for EDGE and _RARE
    rare: int  # how many others share _RARE's probability

    @classmethod
    def of(cls, text: Text) -> "Vocabulary":
        counts = text.frequencies
        kept = np.argsort(-counts, kind="stable")[: min((counts > 1).sum(), _LARGEST_VOCABULARY)]
        words = [text.words[word] for word in kept.tolist()]
        return cls(["", "", *words], int(np.count_nonzero(counts)) - len(words))


class _Network(nn.Module):
    def __init__(self, view: View, given: Vocabulary, predicted: Vocabulary) -> None:
        super().__init__()
        self.view, self._size = view, len(predicted.words)
        self._rare_cost = math.log(max(predicted.rare, 1))
        # A word's vector is a sum with those of its stem and ending, which a rare word shares.
        numbers: dict[tuple[str | int, ...], int] = {}
        parts = [
            [
                numbers.setdefault(part, len(numbers))
                for part in ((side, number), (word.lower()[:_STEM],), (side, word[-_ENDING:]))
            ]
            for side, words in enumerate((predicted.words, given.words if view.window else []))
            for number, word in enumerate(words)
        ]
        self.parts_of = nn.Buffer(torch.tensor(parts), persistent=False)
        self.parts = nn.Embedding(len(numbers), _EMBEDDING)
        nn.init.normal_(self.parts.weight, std=0.05)
        self.layers = nn.Sequential(
            Dropout(_DROPOUT),
            nn.Linear((view.order - 1 + view.window) * _EMBEDDING, _HIDDEN),
            nn.LayerNorm(_HIDDEN),
            nn.GELU(),
            Dropout(_DROPOUT),
            nn.Linear(_HIDDEN, _HIDDEN),
            nn.LayerNorm(_HIDDEN),
            Dropout(_DROPOUT),
        )
        cuts = [cut for cut in _CLUSTERS if cut < self._size] or [self._size - 1]
        self.output = nn.AdaptiveLogSoftmaxWithLoss(_HIDDEN, self._size, cuts, 2, head_bias=True)

    def forward(self, ngrams: Tensor) -> Tensor:
        """Return the log probability of each n-gram's last word."""
        context = ngrams[:, :-1].to(torch.int64, copy=True)
        context[:, : self.view.window] += self._size
        words, places = torch.unique(context, return_inverse=True)
        vectors = functional.embedding(places, self.parts(self.parts_of[words]).sum(1))
        hidden = self.layers(vectors.flatten(1))
        # The adaptive softmax needs its input in the type that autocast gives its output.
        hidden = hidden.to(torch.bfloat16 if torch.is_autocast_enabled("cpu") else torch.float32)
        return self.output(hidden, ngrams[:, -1].long()).output.float()

    def score(self, source: Ragged, target: Ragged, links: Ragged) -> Array:
        ngrams, device = self.view.ngrams(source, target, links), self.parts.weight.device
        # The hypotheses of a sentence have most of their n-grams in common.
        factors = np.random.default_rng(0).integers(1 << 62, size=ngrams.shape[1])
        _, distinct, same = np.unique(ngrams @ factors, return_index=True, return_inverse=True)
        with torch.inference_mode():
            batches = torch.split(torch.from_numpy(ngrams[distinct]).to(device), BATCH)
            found = torch.cat(list(map(self, batches))).cpu().numpy()
        scores = found[same] - self._rare_cost * (ngrams[:, -1] == _RARE)
        predicted = source if self.view.is_inverse else target
        return np.add.reduceat(scores, predicted.offsets[:-1] + np.arange(predicted.size))


class Cslm(nn.Module):
    def __init__(self, source: Vocabulary, target: Vocabulary, order: int, window: int) -> None:
        super().__init__()
        self._shape = [source, target, order, window]
        self._numbers = [{w: n for n, w in enumerate(side.words)} for side in (source, target)]
        networks = [
            _Network(View(order, window), source, target),
            _Network(View(order, 0, is_backward=True), source, target),
        ]
        if window:  # without one, it would give all hypotheses the same score
            inverse = View(order, window, is_backward=True, is_inverse=True)
            networks.append(_Network(inverse, target, source))
        self.networks: Any = nn.ModuleList(networks)

    def save(self, path: Path) -> None:
        save_tensors(path, self.state_dict(), {"shape": self._shape})

    @classmethod
    def load(cls, path: Path) -> "Cslm":
        weights, facts = load_tensors(path)
        source, target, order, window = facts["shape"]
        model = cls(Vocabulary(*source), Vocabulary(*target), order, window)
        model.load_state_dict(weights)
        return model.eval().to(best_device())

    def numbers(self, words: Sequence[str], is_target: bool) -> Array:
        known = self._numbers[is_target]
        return np.array([known.get(word, _RARE) for word in words], np.int32)

    def examples(self, source: Ragged, target: Ragged, links: Ragged) -> Ngrams:
        return Ngrams([network.view.ngrams(source, target, links) for network in self.networks])

    def forward(self, *views: Tensor) -> tuple[Tensor, int]:
        batches = zip(self.networks, views, strict=True)
        scores = torch.cat([network(ngrams) for network, ngrams in batches if len(ngrams)])
        return -scores.sum(), len(scores)

    def score(self, source: Ragged, target: Ragged, links: Ragged) -> Array:
        """Return the sum of the networks' log probabilities for each pair."""
        return np.sum([network.score(source, target, links) for network in self.networks], axis=0)
