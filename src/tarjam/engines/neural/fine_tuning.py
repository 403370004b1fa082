"""Teaching a pretrained model a user's corpus."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from tarjam.config.neural import Neural
from tarjam.core.arrays.ragged import Ragged
from tarjam.core.errors import TarjamError
from tarjam.core.parallel import Progress
from tarjam.engines.neural.batches import PADDING, Pairs
from tarjam.engines.neural.fitting import History, Run
from tarjam.engines.neural.pretrained import LONGEST

_DEV_SHARE, _LARGEST_DEV, _SMALLEST_DEV = 0.1, 500, 5
_EPOCHS_WITHOUT_DEV = 3
_NO_LABEL = -100


class _Loss(nn.Module):
    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model

    def forward(self, source: Tensor, target: Tensor) -> tuple[Tensor, int]:
        size = int((target != PADDING).sum())
        output = self.model(
            input_ids=source.masked_fill(source == PADDING, self.model.config.pad_token_id),
            attention_mask=source != PADDING,
            labels=target.masked_fill(target == PADDING, _NO_LABEL),
            use_cache=False,
        )
        return output.loss * size, size


def fine_tune(
    model: Any,
    tokeniser: Any,
    pairs: Sequence[tuple[str, str]],
    options: Neural,
    seed: int,
    checkpoint: Path,
    progress: Progress,
) -> History:
    """Train in place, stopping early on a share of `pairs` that is held out."""
    encoded = [
        (tokeniser(source).input_ids, tokeniser(text_target=target).input_ids)
        for source, target in pairs
    ]
    usable = [
        (source, target)
        for source, target in encoded
        if max(len(source), len(target)) <= LONGEST and tokeniser.unk_token_id not in target
    ]
    if not usable:
        raise TarjamError(
            "The model can learn from none of the added pairs: they are too long, have letters "
            "that it lacks, or have different formulae on their two sides."
        )
    random.Random(seed).shuffle(usable)
    held = min(int(len(usable) * _DEV_SHARE), _LARGEST_DEV)
    if held < _SMALLEST_DEV:
        held, epochs = 0, min(options.epochs, _EPOCHS_WITHOUT_DEV)
        options = options.model_copy(update={"epochs": epochs})

    def examples(rows: list[tuple[list[int], list[int]]]) -> Pairs:
        sources, targets = zip(*rows, strict=True)
        return Pairs(Ragged.of(sources), Ragged.of(targets), options.batch)

    trainable = [weights for weights in model.float().parameters() if weights.requires_grad]
    optimiser = torch.optim.AdamW(trainable, options.fine_tuning_rate, weight_decay=0, fused=True)
    if model.config.model_type == "marian":
        # Its decoder starts from the padding's embedding, which CTranslate2 takes to be zero.
        model.get_output_embeddings().weight.register_hook(
            lambda gradient: gradient.index_fill(
                0, torch.tensor(model.config.pad_token_id, device=gradient.device), 0
            )
        )
    dev = examples(usable[:held]) if held else None
    run = Run(_Loss(model), [optimiser], checkpoint)
    return run.fit(examples(usable[held:]), dev, options, seed, progress)
