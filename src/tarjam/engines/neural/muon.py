"""The Muon optimiser of Jordan and others (2024), scaled as AdamW is.

torch's own always multiplies in bfloat16, which most laptops emulate, very slowly.
"""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor

from tarjam.engines.neural.device import fast_precision

_MOMENTUM, _STEPS = 0.95, 5
_LINEAR, _CUBIC, _QUINTIC = 3.4445, -4.775, 2.0315


def _orthogonalised(matrix: Tensor) -> Tensor:
    """A Newton-Schulz iteration brings each singular value near 1."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonalised(matrix.T).T
    matrix = matrix / matrix.norm().clamp(min=1e-7)
    with fast_precision(matrix.device):
        for _ in range(_STEPS):
            gram = matrix @ matrix.T
            matrix = _LINEAR * matrix + (_CUBIC * gram + _QUINTIC * (gram @ gram)) @ matrix
    return matrix


class Muon(torch.optim.Optimizer):
    def __init__(self, matrices: Iterable[Tensor], rate: float, decay: float) -> None:
        super().__init__(matrices, {"lr": rate, "weight_decay": decay})

    def step(self, closure: Any = None) -> Any:
        with torch.no_grad():
            for group in self.param_groups:
                for matrix in (own for own in group["params"] if own.grad is not None):
                    mean = self.state[matrix].setdefault("momentum_buffer", matrix * 0)
                    mean.lerp_(matrix.grad, 1 - _MOMENTUM)
                    update = _orthogonalised(matrix.grad.lerp(mean, _MOMENTUM))
                    matrix.mul_(1 - group["lr"] * group["weight_decay"])
                    matrix.sub_(update, alpha=0.2 * group["lr"] * max(matrix.shape) ** 0.5)
