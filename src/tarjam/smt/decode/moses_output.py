"""Hypotheses and weights, written as Moses writes them."""

from dataclasses import dataclass
from functools import cached_property

from tarjam.core.arrays.ragged import Array
from tarjam.smt.decode import ini as roles
from tarjam.smt.decode.hypotheses import Hypothesis
from tarjam.smt.decode.ini import Ini, numbers
from tarjam.smt.decode.loading import places, weights_of

_STATEFUL = (roles.REORDERING, roles.DISTORTION, roles.LANGUAGE_MODEL)


@dataclass
class MosesOutput:
    ini: Ini
    score: bool = False
    alignment: bool = False
    alignment_in_list: bool = False
    segmentation: bool = False
    mark_unknown: bool = False

    @cached_property
    def _listed(self) -> list[tuple[str, slice]]:
        where = places(self.ini)
        features = sorted(self.ini.features, key=lambda feature: feature.role not in _STATEFUL)
        return [
            (f.name, where[f.name]) for f in features if f.size and f.role != roles.UNKNOWN_PENALTY
        ]

    def _values(self, vector: Array) -> list[str]:
        values = vector.tolist()
        return [f"{name}= {numbers(values[place])}" for name, place in self._listed]

    def weights(self) -> list[str]:
        fixed = [f"{feature.name} UNTUNEABLE" for feature in self.ini.having(roles.UNKNOWN_PENALTY)]
        return [*self._values(weights_of(self.ini)), *fixed]

    def best(self, hypothesis: Hypothesis) -> str:
        line = (f"{hypothesis.score:g} " if self.score else "") + self._words(hypothesis)
        return f"{line} ||| {_links(hypothesis)}" if self.alignment else line

    def listed(self, sentence: int, hypothesis: Hypothesis) -> str:
        values = " ".join(self._values(hypothesis.features))
        line = f"{sentence} ||| {self._words(hypothesis)} ||| {values} ||| {hypothesis.score:g}"
        return f"{line} ||| {_links(hypothesis)}" if self.alignment_in_list else line

    def _words(self, hypothesis: Hypothesis) -> str:
        if not (self.segmentation or self.mark_unknown):
            return " ".join([*hypothesis.words, ""])
        words = []
        for phrase in hypothesis.phrases:
            words += ["UNK" * (self.mark_unknown and phrase.is_unknown) + w for w in phrase.words]
            words += [f"|{phrase.start}-{phrase.end - 1}|"] * self.segmentation
        return " ".join([*words, ""])


def _links(hypothesis: Hypothesis) -> str:
    return "".join(f"{source}-{target} " for source, target in hypothesis.links)
