"""A transformer or GRU of our own with its two vocabularies: stored, loaded and searched."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import torch

from tarjam.engines.neural.batches import filled, padded
from tarjam.engines.neural.beam import beam_search
from tarjam.engines.neural.checkpoints import load_tensors
from tarjam.engines.neural.device import best_device
from tarjam.engines.neural.gru import Gru
from tarjam.engines.neural.network import EncoderDecoder, shifted
from tarjam.engines.neural.numbering import numbered_prompt
from tarjam.engines.neural.subwords import Subwords
from tarjam.engines.neural.transformer import Transformer
from tarjam.engines.vetting import Prompt
from tarjam.languages.sides import Side
from tarjam.segment import Segment

WEIGHTS, VOCABULARIES = "network.safetensors", ("source.spm", "target.spm")

_BATCH_SUBWORDS = 6000  # over all the hypotheses of a search


def new_network(shape: dict[str, Any]) -> EncoderDecoder:
    if shape["engine"] == "gru":
        return Gru(shape["sizes"], shape["width"], shape["dropout"])
    return Transformer(shape["sizes"], shape["width"], shape["layers"], shape["dropout"])


class Trained:
    def __init__(self, folder: Path, sides: tuple[Side, Side], beam: int) -> None:
        weights, shape = load_tensors(folder / WEIGHTS)
        self.device = best_device()
        self.network = new_network(shape).eval().to(self.device)
        self.network.load_state_dict(weights)
        self.source, self.target = (Subwords(folder / name) for name in VOCABULARIES)
        self._sides, self._beam, self._longest = sides, beam, shape["longest"]
        self._can_spell = lru_cache(1 << 16)(self.source.can_spell)

    def prompt(self, core: Segment) -> Prompt | None:
        prompt = numbered_prompt(*self._sides, self._can_spell, core)
        # A network drops words from a sentence that is longer than any it has seen.
        return prompt if prompt and len(prompt.line.split()) <= self._longest else None

    def search(self, lines: Sequence[str], count: int) -> list[list[tuple[float, str]]]:
        rows, width = self.source.numbers(lines), max(count, self._beam)
        order = np.argsort(rows.lengths, kind="stable")
        found: list[list[tuple[float, str]]] = [[] for _ in lines]
        with torch.inference_mode():
            for batch in filled(order, rows.lengths, _BATCH_SUBWORDS // width):
                beams = beam_search(self.network, padded(rows.take(batch)).to(self.device), width)
                for line, beam in zip(batch.tolist(), beams, strict=True):
                    found[line] = [(score, self.target.line(numbers)) for score, numbers in beam]
        return found

    def plot_attention(self, core: Segment, path: Path) -> bool:
        """Draw where a GRU looks as it translates a sentence, unless it cannot translate it."""
        from tarjam.engines.neural.plots import plot_attention

        prompt = self.prompt(core)
        beam = self.search([prompt.line], 1)[0] if prompt else []
        if not (prompt and beam and isinstance(self.network, Gru)):
            return False
        ours, theirs = self.source.numbers([prompt.line]), self.target.numbers([beam[0][1]])
        with torch.inference_mode():
            source, target = (padded(rows).to(self.device) for rows in (ours, theirs))
            weights = self.network.attention(source, shifted(target))[0].cpu().numpy()
        labels = self.source.pieces(ours.rows()[0]), self.target.pieces(theirs.rows()[0])
        plot_attention(weights, *labels, path)
        return True
