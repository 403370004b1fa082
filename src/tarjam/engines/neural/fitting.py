"""The one training loop: early stopping on dev, a time budget, and checkpoints that resume.

What is scored and kept is a running average of the weights. That does the work of a decaying
learning rate without knowing when the run will end, so a run can stop at any time and go on later.
"""

import copy
import math
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from itertools import count
from pathlib import Path
from time import monotonic, process_time
from typing import Any, Protocol

import numpy as np
import torch
from torch import Tensor, nn

from tarjam.config.neural import Neural
from tarjam.core.arrays.ragged import Array
from tarjam.core.errors import TarjamError
from tarjam.core.parallel import Progress
from tarjam.engines.neural.checkpoints import load_tensors, save_tensors
from tarjam.engines.neural.device import best_device, fast_precision
from tarjam.engines.neural.muon import Muon

_WARM_UP = 40
_FEWEST_STEPS, _MOST_STEPS = 50, 500  # between checks on dev, which otherwise come once an epoch
_AVERAGED_SHARE = 0.1  # of the steps so far
_LEAST_GAIN = 0.002  # in loss a word


class Examples(Protocol):
    def batches(self, generator: np.random.Generator) -> list[Array]:
        """Return the rows of each batch of an epoch."""

    def tensors(self, rows: Array) -> Sequence[Tensor]: ...


@dataclass
class History:
    steps: int = 0
    epochs: float = 0.0
    training_seconds: float = 0.0
    cpu_seconds: float = 0.0
    last_step_seconds: float = 0.0
    setbacks: int = 0  # checks that were no better than the best; each lowers the learning rate
    stale: int = 0  # such checks in a row
    best_loss: float = math.inf
    curve: list[tuple[int, float, float]] = field(default_factory=list)  # step, train, dev
    stopped_by: str = ""

    def exceeds(self, limits: Neural) -> bool:
        """Say whether a run under these limits would have stopped sooner."""
        seconds = self.training_seconds - self.last_step_seconds
        return math.floor(self.epochs) > limits.epochs or seconds > 60 * limits.minutes

    @property
    def summary(self) -> str:
        return (
            f"loss {self.best_loss:.2f} after {self.epochs:.1f} epochs and "
            f"{self.training_seconds / 60:.1f} minutes; stopped by {self.stopped_by}"
        )


def optimisers_from_scratch(network: nn.Module, rate: float) -> list[torch.optim.Optimizer]:
    """Muon for the inner matrices, which it trains in far fewer steps, and AdamW for the rest."""
    tables = {id(part.weight) for part in network.modules() if isinstance(part, nn.Embedding)}
    inner = {id(p): p for p in network.parameters() if p.ndim == 2 and id(p) not in tables}
    rest = [p for p in network.parameters() if id(p) not in inner]
    return [
        Muon(inner.values(), rate, 0.1),
        torch.optim.AdamW(rest, rate, (0.9, 0.98), weight_decay=0.1, fused=True),
    ]


class Run:
    """Trains a network that, called on a batch's tensors, gives its summed loss and its size."""

    def __init__(
        self, network: nn.Module, optimisers: Sequence[torch.optim.Optimizer], checkpoint: Path
    ) -> None:
        self._device, self._checkpoint = best_device(), checkpoint
        self._network, self._optimisers = network.to(self._device), optimisers
        self._rates = [optimiser.defaults["lr"] for optimiser in optimisers]
        self._average = copy.deepcopy(network).eval()
        self._best = [weights.detach().clone() for weights in network.parameters()]
        self.history = History()
        if checkpoint.exists():
            self._resume()

    def fit(
        self, train: Examples, dev: Examples | None, limits: Neural, seed: int, progress: Progress
    ) -> History:
        """Leave the best weights in the network. Without `dev`, the training loss picks them."""
        history = self.history
        if dev and not history.steps:
            history.best_loss = self._loss_on(dev)  # a pretrained model may be best as it is
        clocks = history.training_seconds - monotonic(), history.cpu_seconds
        cpu_start, total, words = process_time(), 0.0, 0
        self._network.train()
        for rows, epoch_steps in self._batches(train, seed):
            if self._reason_to_stop(limits):
                break
            torch.manual_seed(seed << 32 | history.steps)  # so that a resumed run is the same run
            loss, size = self._learn(train.tensors(rows))
            total, words = total + loss, words + size
            history.epochs = history.steps / epoch_steps
            history.last_step_seconds = clocks[0] + monotonic() - history.training_seconds
            history.training_seconds += history.last_step_seconds
            history.cpu_seconds = clocks[1] + process_time() - cpu_start
            spent = history.training_seconds / 60 / limits.minutes
            progress(min(max(spent, history.epochs / limits.epochs), 1))
            is_due = history.steps % min(max(epoch_steps, _FEWEST_STEPS), _MOST_STEPS) == 0
            if is_due or self._reason_to_stop(limits):
                self._check(total / words, self._loss_on(dev) if dev else total / words, is_due)
                total, words = 0.0, 0
        history.stopped_by = self._reason_to_stop(limits)
        _assign(list(self._network.eval().parameters()), self._best)
        return history

    def _reason_to_stop(self, limits: Neural) -> str:
        if self.history.stale >= limits.patience:
            return "patience"
        if self.history.training_seconds >= 60 * limits.minutes:
            return "minutes"
        return "epochs" if self.history.epochs >= limits.epochs else ""

    def _batches(self, train: Examples, seed: int) -> Iterator[tuple[Array, int]]:
        """Yield the batches not yet learned from. Every epoch has the same number of them."""
        size = len(train.batches(np.random.default_rng(seed)))
        first, done = divmod(self.history.steps, size)
        for epoch in count(first):
            for rows in train.batches(np.random.default_rng([seed, epoch]))[done:]:
                yield rows, size
            done = 0

    def _loss(self, network: nn.Module, tensors: Sequence[Tensor]) -> tuple[Tensor, int]:
        with fast_precision(self._device):
            return network(*(tensor.to(self._device) for tensor in tensors))

    def _learn(self, tensors: Sequence[Tensor]) -> tuple[float, int]:
        history = self.history
        history.steps += 1
        loss, size = self._loss(self._network, tensors)
        if not loss.isfinite():
            raise TarjamError("Training diverged. Change the seed, or raise neural.batch.")
        torch.autograd.backward(loss / size)
        nn.utils.clip_grad_norm_(self._network.parameters(), 1.0)
        scale = min(history.steps / _WARM_UP, 1) * 0.7**history.setbacks
        for optimiser, rate in zip(self._optimisers, self._rates, strict=True):
            optimiser.param_groups[0]["lr"] = rate * scale
            optimiser.step()
            optimiser.zero_grad()
        share = min(1 / (_AVERAGED_SHARE * history.steps), 1)
        for mean, now in zip(self._average.parameters(), self._network.parameters(), strict=True):
            mean.detach().lerp_(now.detach(), share)
        return loss.item(), size

    def _loss_on(self, dev: Examples) -> float:
        with torch.no_grad():
            batches = dev.batches(np.random.default_rng(0))
            losses = [self._loss(self._average, dev.tensors(rows)) for rows in batches]
        return sum(loss.item() for loss, _ in losses) / sum(size for _, size in losses)

    def _check(self, train_loss: float, dev_loss: float, is_due: bool) -> None:
        history = self.history
        history.curve.append((history.steps, train_loss, dev_loss))
        if dev_loss < history.best_loss - _LEAST_GAIN:
            history.stale = 0
        elif is_due:  # one that a limit brought forward may be only a step after the last
            history.stale += 1
            history.setbacks += 1
        if dev_loss < history.best_loss:
            history.best_loss = dev_loss
            _assign(self._best, list(self._average.parameters()))
        tensors = {
            f"optimiser.{number}.{parameter}.{name}": value
            for number, optimiser in enumerate(self._optimisers)
            for parameter, state in optimiser.state_dict()["state"].items()
            for name, value in state.items()
        }
        save_tensors(self._checkpoint, tensors | self._weights(), asdict(history))

    def _weights(self) -> dict[str, Tensor]:
        sets: dict[str, Sequence[Tensor]] = {
            "now": list(self._network.parameters()),
            "average": list(self._average.parameters()),
            "best": self._best,
        }
        return {f"{name}.{n}": w for name, weights in sets.items() for n, w in enumerate(weights)}

    def _resume(self) -> None:
        tensors, facts = load_tensors(self._checkpoint)
        self.history, ours = History(**facts), self._weights()
        _assign(list(ours.values()), [tensors.pop(name) for name in ours])
        states: list[dict[int, dict[str, Any]]] = [{} for _ in self._optimisers]
        for key, value in tensors.items():
            _, number, parameter, name = key.split(".")
            states[int(number)].setdefault(int(parameter), {})[name] = value.clone()
        for optimiser, state in zip(self._optimisers, states, strict=True):
            optimiser.load_state_dict(optimiser.state_dict() | {"state": state})


def _assign(weights: Sequence[Tensor], values: Sequence[Tensor]) -> None:
    for ours, theirs in zip(weights, values, strict=True):
        ours.detach().copy_(theirs.detach())
