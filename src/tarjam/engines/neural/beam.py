"""Beam search over a batch of sentences."""

import torch
from torch import Tensor

from tarjam.engines.neural.batches import PADDING
from tarjam.engines.neural.network import EncoderDecoder, Tensors
from tarjam.engines.neural.subwords import END, START, UNKNOWN

Scored = tuple[float, list[int]]  # the mean log probability of some subwords, and those


def beam_search(network: EncoderDecoder, source: Tensor, width: int) -> list[list[Scored]]:
    """Return each sentence's best hypotheses, best first. One that never ends is left out."""
    device = source.device
    memory, state = network.encode(source), Tensors()
    limits = (3 * (source != PADDING).sum(1) + 10).tolist()
    finished: list[list[Scored]] = [[] for _ in limits]
    active = list(range(len(source)))
    words = torch.full((len(source), 1, 1), START, device=device)
    scores = torch.zeros(len(source), 1, device=device)
    while active:
        length = words.shape[2]
        vectors, state = network.step(memory, state, words[..., -1])
        steps = network.logits(vectors).float().log_softmax(2)
        steps[..., [START, UNKNOWN]] = -torch.inf
        ending = scores + steps[..., END]
        steps[..., END] = -torch.inf
        best, choices = (steps + scores[..., None]).flatten(1).topk(min(width, steps.shape[2]))
        # A hypothesis ends where ending would have earned it a place in the beam.
        for row, place in (ending > best[:, -1:]).nonzero().tolist():
            found = float(ending[row, place]) / length, words[row, place, 1:].tolist()
            finished[active[row]] += [found] * (length > 1)
        going = [
            row
            for row, leader in enumerate((best[:, 0] / length).tolist())
            if length < limits[active[row]] and not _settled(finished[active[row]], leader, width)
        ]
        rows = torch.tensor(going, dtype=torch.int64, device=device)
        parents = rows[:, None] * words.shape[1] + choices[rows] // steps.shape[2]
        following = (choices[rows] % steps.shape[2])[..., None]
        words, scores = torch.cat([words.flatten(0, 1)[parents], following], 2), best[rows]
        state = [part.index_select(0, parents.flatten()) for part in state]
        if len(going) < len(active):
            memory, active = [part[rows] for part in memory], [active[row] for row in going]
    return [sorted(found, reverse=True)[:width] for found in finished]


def _settled(finished: list[Scored], leader: float, width: int) -> bool:
    return len(finished) >= width and max(finished)[0] >= leader
