"""The perplexity of an ARPA file as KenLM reads it: a check from outside on what we wrote."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tarjam.core.arrays.scanning import Text
from tarjam.core.resources.budget import budget
from tarjam.smt.ngram.automaton import LanguageModel

KENLM_ORDERS = range(2, 7)


def load_kenlm(arpa: Path) -> Any:
    import kenlm

    config = kenlm.Config()
    config.show_progress, config.arpa_complain = False, kenlm.ARPALoadComplain.NONE
    return kenlm.Model(str(arpa), config)


def perplexity(
    arpa: Path, order: int, compiled: LanguageModel, sentences: Sequence[Sequence[str]]
) -> float:
    """KenLM holds a model in memory, at about the size of its text. Beyond that, ours answers."""
    lines = [" ".join(words) for words in sentences]
    if order not in KENLM_ORDERS or arpa.stat().st_size > budget().at_once / 4:
        return compiled.perplexity(Text.of(lines))
    words = sum(len(sentence) + 1 for sentence in sentences)
    return 10 ** (-sum(map(load_kenlm(arpa).score, lines)) / words)
