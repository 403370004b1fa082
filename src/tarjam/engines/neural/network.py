"""What the encoder-decoders share: their inputs, their loss and the steps of a search."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from tarjam.engines.neural.batches import PADDING
from tarjam.engines.neural.subwords import END, START, UNKNOWN

# Tensors whose first dimension is the sentence (in a memory) or the hypothesis (in a state).
Tensors = list[Tensor]

_SMOOTHING = 0.1


class Dropout(nn.Module):
    """Draws a byte for each value. On a CPU, torch's own takes a third of a training step."""

    def __init__(self, share: float) -> None:
        super().__init__()
        self.threshold = round(share * 256)

    def forward(self, values: Tensor) -> Tensor:
        if not (self.training and self.threshold):
            return values
        size = values.numel()
        bits = values.new_empty(size // 8 + 1, dtype=torch.int64).random_(-(2**63), None)
        kept = bits.view(torch.uint8)[:size].view(values.shape).ge_(self.threshold)
        return values * kept.to(values.dtype).mul_(256 / (256 - self.threshold))


class EncoderDecoder(nn.Module):
    def __init__(self, sizes: tuple[int, int], width: int, dropout: float) -> None:
        super().__init__()
        self.source_words, self.target_words = (nn.Embedding(size, width) for size in sizes)
        for table in (self.source_words, self.target_words):
            nn.init.normal_(table.weight, std=width**-0.5)
        self.width, self.dropout, self._hidden_share = width, Dropout(dropout), dropout / 2

    def encode(self, source: Tensor) -> Tensors:
        """Return the memory: all that the decoder needs of the source."""
        raise NotImplementedError

    def decode(self, source: Tensor, previous: Tensor) -> Tensor:
        """Return a vector for each target position, given the words before it."""
        raise NotImplementedError

    def step(self, memory: Tensors, state: Tensors, previous: Tensor) -> tuple[Tensor, Tensors]:
        """As `decode`, for one position. `previous` is sentences by hypotheses."""
        raise NotImplementedError

    def embed(self, table: nn.Embedding, words: Tensor) -> Tensor:
        if self.training:  # hiding whole words keeps a small corpus from being learned by heart
            hidden = torch.rand(words.shape, device=words.device) < self._hidden_share
            words = words.masked_fill(hidden, UNKNOWN)
        return table(words.masked_fill(words == PADDING, END)) * self.width**0.5

    def logits(self, vectors: Tensor) -> Tensor:
        return functional.linear(vectors, self.target_words.weight)

    def forward(self, source: Tensor, target: Tensor) -> tuple[Tensor, int]:
        """Return the summed loss, and the number of words that it is summed over."""
        real = target != PADDING
        logits = self.logits(self.decode(source, shifted(target))[real])
        loss = functional.cross_entropy(
            logits, target[real], reduction="sum", label_smoothing=_SMOOTHING
        )
        return loss, len(logits)


def shifted(target: Tensor) -> Tensor:
    """Return the word before each word."""
    return functional.pad(target[:, :-1], (1, 0), value=START)
