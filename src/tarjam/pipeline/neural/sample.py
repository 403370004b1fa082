"""As much of a corpus as a network can be trained on within the config's memory."""

import random
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from tarjam.config import Config
from tarjam.core.arrays.ragged import Ragged
from tarjam.corpus.masked import Masked
from tarjam.pipeline.align import LINKS
from tarjam.pipeline.clean import CLEAN
from tarjam.pipeline.corpora import SOURCE, TARGET
from tarjam.pipeline.plan import Plan
from tarjam.pipeline.stage import AnyStage, in_order
from tarjam.pipeline.tokenise import read_masked
from tarjam.smt.align.links import read_links

Item = TypeVar("Item")

_BYTES_A_BYTE = 40  # of the corpus's text, once it is examples


class Sample(NamedTuple):
    share: float
    seed: int

    @classmethod
    def behind(cls, stages: Sequence[AnyStage], config: Config) -> "Sample":
        """Size a sample of the corpus that these finished stages were made from."""
        folders = [stage.folder for stage in in_order(stages) if stage.name == CLEAN]
        size = sum((f / side).stat().st_size for f in folders for side in (SOURCE, TARGET))
        return cls(min(config.memory / max(size * _BYTES_A_BYTE, 1), 1), config.seed)

    @property
    def note(self) -> str:
        """A line for a stage's summary, if any pairs are left out."""
        line = f"\na sample of {100 * self.share:.3g}% of the pairs: raise memory: for more"
        return line * (self.share < 1)

    def of(self, items: Iterable[Item]) -> Iterator[Item]:
        generator = random.Random(self.seed)
        return (item for item in items if generator.random() < self.share)

    def aligned(self, stages: Plan) -> tuple[Masked, Ragged]:
        """Return the sample's tokens, and the links between its words."""
        source, target, placeholders = read_masked(stages.tokens.folder)
        links = read_links(stages.links.folder / LINKS, source.lines, target.lines)
        rows = np.fromiter(self.of(range(links.size)), np.int64)
        sides = source.take(rows).compacted(), target.take(rows).compacted()
        return Masked(*sides, placeholders.take(rows)), links.take(rows)
