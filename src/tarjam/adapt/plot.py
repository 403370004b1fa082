"""The plot of dev perplexity against the share of the pool that is kept."""

from pathlib import Path

from matplotlib.figure import Figure

from tarjam.core import files

FORMATS = (".svg", ".png", ".pdf")


def plot_perplexities(curve: dict[float, float], chosen: float, path: Path) -> None:
    figure = Figure(figsize=(6, 3.6), layout="constrained")
    axes = figure.subplots()
    axes.plot(list(curve), list(curve.values()), marker="o", label="the best share of the pool")
    axes.axhline(curve[1.0], color="grey", linestyle="--", label="the whole pool")
    axes.axvline(chosen, color="tab:red", linestyle=":", label="kept")
    axes.set_xscale("log", base=2)
    axes.set_xticks(list(curve), [f"{100 * share:.3g}%" for share in curve])
    axes.set(xlabel="share of the pool", ylabel="dev perplexity")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    with files.replacing(path) as scratch:
        figure.savefig(scratch)
