"""Synthetic pairs: an engine's own translations of a domain's text (Ueffing and others, 2007)."""

from collections.abc import Sequence

from tarjam.core.parallel import Progress, blocks, unwatched
from tarjam.corpus.read import Pair
from tarjam.segment import Translates, as_written
from tarjam.tex.inline import read_line

_KEPT_SHARE = 0.5
_BLOCK = 256


def confident_pairs(
    engine: Translates, sentences: Sequence[str], progress: Progress = unwatched
) -> list[Pair]:
    """Keep the half with the fewest unknown words, and then the best score for each word."""
    ranked = []
    for first, last in blocks(len(sentences), _BLOCK):
        block = sentences[first:last]
        found = engine.translate_segments(list(map(read_line, block)))
        for sentence, (best,) in zip(block, found, strict=True):
            translation = " ".join(as_written(best.pieces).split())
            doubt = len(best.unknown), -best.score / (len(sentence.split()) + 1)
            ranked.append((doubt, (sentence, translation)))
        progress(last / len(sentences))
    return [pair for _, pair in sorted(ranked)[: max(round(_KEPT_SHARE * len(ranked)), 1)]]
