"""Loss curves and attention maps."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib.figure import Figure

from tarjam.core import files
from tarjam.core.arrays.ragged import Array

LOSS_PLOT = "loss.png"


def plot_losses(curve: Sequence[tuple[int, float, float]], path: Path) -> None:
    figure = Figure((6, 4), layout="constrained")
    axes = figure.subplots()
    steps, train, dev = zip(*curve, strict=True)
    axes.plot(steps, train, marker=".", label="train")
    axes.plot(steps, dev, marker=".", label="dev")
    axes.set(xlabel="step", ylabel="loss a token")
    axes.legend()
    _save(figure, path)


def plot_attention(
    weights: Array, source: Sequence[str], target: Sequence[str], path: Path
) -> None:
    figure = Figure((2 + 0.3 * len(source), 1.5 + 0.3 * len(target)), layout="constrained")
    axes = figure.subplots()
    axes.imshow(weights, cmap="Blues", vmin=0, vmax=1)
    # A dollar sign in a sentence is not matplotlib's mathematics.
    axes.set_xticks(range(len(source)), source, rotation=90, parse_math=False)
    axes.set_yticks(range(len(target)), target, parse_math=False)
    axes.xaxis.tick_top()
    _save(figure, path)


def _save(figure: Figure, path: Path) -> None:
    with files.replacing(path) as scratch:
        figure.savefig(scratch, dpi=120)
