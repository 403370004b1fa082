"""All the hypotheses that tuning has seen, sentence by sentence."""

from typing import NamedTuple

import numpy as np

from tarjam.core.arrays.ragged import Array, offsets_of


class Pool(NamedTuple):
    first: Array  # of each sentence
    features: Array
    stats: Array
    digests: Array

    @classmethod
    def of(cls, sizes: Array, features: Array, stats: Array, word_digests: Array) -> "Pool":
        features = features.astype(np.float32)
        # The same words by another derivation are another hypothesis.
        factors = np.random.default_rng(0).integers(1, 1 << 40, features.shape[1])
        digests = word_digests + np.rint(features * 100).astype(np.int64) @ factors
        return cls(offsets_of(sizes), features, stats, digests)

    @property
    def sentences(self) -> Array:
        return np.repeat(np.arange(len(self.first) - 1), np.diff(self.first))

    def joined(self, other: "Pool") -> "Pool":
        sentences = np.concatenate([self.sentences, other.sentences])
        digests = np.concatenate([self.digests, other.digests])
        _, rows = np.unique(sentences << 43 | digests >> 8 & (1 << 43) - 1, return_index=True)
        features, stats = (
            np.concatenate(pair)[rows]
            for pair in ((self.features, other.features), (self.stats, other.stats))
        )
        sizes = np.bincount(sentences[rows], minlength=len(self.first) - 1)
        return Pool(offsets_of(sizes), features, stats, digests[rows])
