"""A pre-norm Transformer (Vaswani et al., 2017) from torch's layers."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.attention import SDPBackend, sdpa_kernel

from tarjam.engines.neural.batches import PADDING
from tarjam.engines.neural.network import Dropout, EncoderDecoder, Tensors

_HEAD_WIDTH = 64
# Not cuDNN's, which spends many steps' time on each new shape of batch.
_GPU_KERNELS = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]


class Transformer(EncoderDecoder):
    def __init__(self, sizes: tuple[int, int], width: int, layers: int, dropout: float) -> None:
        super().__init__(sizes, width, dropout)
        self.heads = width // _HEAD_WIDTH if width % (2 * _HEAD_WIDTH) == 0 else 4

        def stack(kind: Any, *residuals: str) -> Any:
            made = nn.ModuleList(
                kind(width, self.heads, 2 * width, 0.0, batch_first=True, norm_first=True)
                for _ in range(layers)
            )
            for layer in made:
                for name in residuals:
                    setattr(layer, name, Dropout(dropout))
            return made

        self.encoder = stack(nn.TransformerEncoderLayer, "dropout1", "dropout2")
        self.decoder = stack(nn.TransformerDecoderLayer, "dropout1", "dropout2", "dropout3")
        self.encoder_norm, self.decoder_norm = nn.LayerNorm(width), nn.LayerNorm(width)

    def _placed(self, table: nn.Embedding, words: Tensor, first: int = 0) -> Tensor:
        places = torch.arange(first, first + words.shape[1], device=words.device)
        angles = places[:, None] * torch.logspace(0, -3, self.width // 2, device=words.device)
        return self.dropout(self.embed(table, words) + torch.cat([angles.sin(), angles.cos()], 1))

    def _encoded(self, source: Tensor) -> Tensor:
        vectors = self._placed(self.source_words, source)
        for layer in self.encoder:
            vectors = layer(vectors, src_key_padding_mask=source == PADDING)
        return self.encoder_norm(vectors)

    def decode(self, source: Tensor, previous: Tensor) -> Tensor:
        # On a CPU, the fused kernel's gradient is several times slower for rows this short.
        with sdpa_kernel(_GPU_KERNELS if source.is_cuda else SDPBackend.MATH):
            return self._decoded(source, previous)

    def _decoded(self, source: Tensor, previous: Tensor) -> Tensor:
        encoded, vectors = self._encoded(source), self._placed(self.target_words, previous)
        future = nn.Transformer.generate_square_subsequent_mask(previous.shape[1], source.device)
        for layer in self.decoder:
            vectors = layer(
                vectors,
                encoded,
                tgt_mask=future,
                tgt_is_causal=True,
                memory_key_padding_mask=source == PADDING,
            )
        return self.decoder_norm(vectors)

    def encode(self, source: Tensor) -> Tensors:
        encoded = self._encoded(source)
        memory = [(source != PADDING)[:, None, None]]
        for layer in self.decoder:
            memory += self._project(layer.multihead_attn, encoded, 1, 3)
        return memory

    def step(self, memory: Tensors, state: Tensors, previous: Tensor) -> tuple[Tensor, Tensors]:
        # torch's layers keep no keys and values between calls, so this runs their parts in turn.
        position = state[0].shape[2] if state else 0
        vectors = self._placed(self.target_words, previous.reshape(-1, 1), position)
        following: Tensors = []
        for number, layer in enumerate(self.decoder):
            query, *seen = self._project(layer.self_attn, layer.norm1(vectors), 0, 3)
            if state:
                seen = [torch.cat([state[2 * number + n], seen[n]], 2) for n in (0, 1)]
            following += seen
            vectors = vectors + _attend(layer.self_attn, query, *seen)
            # The hypotheses of a sentence query its memory together.
            grouped = layer.norm2(vectors).view(*previous.shape, -1)
            (query,) = self._project(layer.multihead_attn, grouped, 0, 1)
            keys, values = memory[2 * number + 1 : 2 * number + 3]
            found = _attend(layer.multihead_attn, query, keys, values, memory[0])
            vectors = vectors + found.reshape(vectors.shape)
            vectors = vectors + layer.linear2(layer.activation(layer.linear1(layer.norm3(vectors))))
        return self.decoder_norm(vectors).view(*previous.shape, -1), following

    def _project(self, attention: Any, vectors: Tensor, first: int, last: int) -> Tensors:
        """Return some of the queries (0), keys (1) and values (2), head by head."""
        rows = slice(first * self.width, last * self.width)
        joined = functional.linear(
            vectors, attention.in_proj_weight[rows], attention.in_proj_bias[rows]
        )
        shape = (*vectors.shape[:2], last - first, self.heads, -1)
        return list(joined.view(shape).permute(2, 0, 3, 1, 4))


def _attend(attention: Any, *arguments: Any) -> Tensor:
    heads = functional.scaled_dot_product_attention(*arguments)
    return attention.out_proj(heads.transpose(1, 2).flatten(2))
