"""A GRU encoder-decoder with attention.

The decoder's lower GRU asks where to look and its upper one reads the answer. Nothing feeds back
from the upper to the lower, so in training each runs over a whole sentence in one call.
"""

import torch
from torch import Tensor, nn

from tarjam.engines.neural.batches import PADDING
from tarjam.engines.neural.network import EncoderDecoder, Tensors


class Gru(EncoderDecoder):
    def __init__(self, sizes: tuple[int, int], width: int, dropout: float) -> None:
        super().__init__(sizes, width, dropout)
        self.rightward, self.leftward, self.lower, self.upper = (
            nn.GRU(width, width, batch_first=True) for _ in range(4)
        )
        self.both_ways = nn.Linear(2 * width, width)
        self.first_state, self.query = nn.Linear(width, width), nn.Linear(width, width)
        self.output = nn.Linear(2 * width, width)
        self.encoder_norm, self.asking_norm, self.reading_norm, self.decoder_norm = (
            nn.LayerNorm(width) for _ in range(4)
        )

    def encode(self, source: Tensor) -> Tensors:
        real = source != PADDING
        words = self.dropout(self.embed(self.source_words, source))
        # Turning each sentence round within its length is much faster than packing the batch.
        places = torch.arange(source.shape[1], device=source.device)
        mirror = ((real.sum(1, keepdim=True) - 1 - places) % len(places))[..., None]
        mirror = mirror.expand_as(words)
        leftward = self.leftward(words.gather(1, mirror))[0].gather(1, mirror)
        context = self.both_ways(self.dropout(torch.cat([self.rightward(words)[0], leftward], 2)))
        return [self.encoder_norm(words + context), real]

    def decode(self, source: Tensor, previous: Tensor) -> Tensor:
        return self._run(self.encode(source), [], previous)[0]

    def attention(self, source: Tensor, previous: Tensor) -> Tensor:
        """Return each target position's weights over the source."""
        return self._run(self.encode(source), [], previous)[2]

    def step(self, memory: Tensors, state: Tensors, previous: Tensor) -> tuple[Tensor, Tensors]:
        vectors, following, _ = self._run(memory, state, previous.reshape(-1, 1))
        return vectors.view(*previous.shape, -1), following

    def _run(
        self, memory: Tensors, state: Tensors, previous: Tensor
    ) -> tuple[Tensor, Tensors, Tensor]:
        encoded, real = memory
        if not state:
            mean = (encoded * real[..., None]).sum(1) / real.sum(1, keepdim=True)
            first = self.first_state(mean).tanh().float()
            state = [first.repeat_interleave(len(previous) // len(first), 0)] * 2
        words = self.dropout(self.embed(self.target_words, previous))
        lower, last_lower = self.lower(words, state[0][None])
        asking = self.asking_norm(words + 2 * self.dropout(lower))
        # The hypotheses of a sentence query its memory together.
        queries = self.query(asking).reshape(len(encoded), -1, self.width) * self.width**-0.5
        weights = (queries @ encoded.mT).masked_fill(~real[:, None], -torch.inf).softmax(2)
        context = self.dropout((weights @ encoded).view(asking.shape))
        upper, last_upper = self.upper(self.reading_norm(asking + context), state[1][None])
        vectors = self.output(torch.cat([2 * self.dropout(upper), context], 2))
        return self.decoder_norm(vectors), [last_lower[0], last_upper[0]], weights
