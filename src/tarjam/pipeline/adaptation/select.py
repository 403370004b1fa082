"""The stages that score general pairs by their likeness to the domain, and keep the best."""

from pathlib import Path

import numpy as np

from tarjam.adapt import selection
from tarjam.config import Config
from tarjam.core.arrays import store
from tarjam.core.arrays.ragged import Array
from tarjam.core.arrays.scanning import Text
from tarjam.core.parallel import Progress
from tarjam.pipeline.adaptation.domain import GENERAL, IN_DOMAIN, Domain
from tarjam.pipeline.stage import Report

PLOT, _SCORES = "selection.svg", "scores"


class Selected(Report):
    share: float
    curve: list[tuple[float, float]]  # dev perplexity, by the share that is kept


def stored_scores(scored: Path) -> Array:
    return store.load(scored / _SCORES)[_SCORES]


def score_pool(config: Config, domain: Domain, folder: Path, progress: Progress) -> Report:
    """Score the general pairs, on each side that the domain has text for."""
    own, pool = domain.rows(IN_DOMAIN), domain.rows(GENERAL)
    sides = [
        selection.Sides(Text.join([pairs.take(own), text]), pairs.take(pool))
        for pairs, text in (
            (domain.source, domain.source_text),
            (domain.target, domain.target_text),
        )
    ]
    scores = np.zeros(domain.source.lines.size)
    scores[pool] = selection.differences(sides, config.seed)
    store.save(folder / _SCORES, {_SCORES: scores})
    return {"summary": f"{len(pool):,} general pairs scored by cross-entropy difference"}


def choose_share(
    config: Config, domain: Domain, scored: Path, folder: Path, progress: Progress
) -> Selected:
    from tarjam.adapt.plot import plot_perplexities

    pool, dev = domain.rows(GENERAL), domain.dev
    scores, curve = stored_scores(scored)[pool], {}
    if dev.lines.size:
        curve = selection.perplexities(domain.target.take(pool), scores, dev)
    share = config.adapt.share or selection.chosen_share(curve)
    if curve:
        plot_perplexities(curve, share, folder / PLOT)
    summary = selection.describe(curve, share, len(selection.best_share(scores, share)), len(pool))
    return {"share": share, "curve": list(curve.items()), "summary": summary}
