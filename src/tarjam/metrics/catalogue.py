"""The metrics by the names that users type."""

import importlib
import re
from collections.abc import Callable
from functools import partial

from tarjam.core.errors import TarjamError
from tarjam.metrics.metric import Conventions, Metric, References

Maker = Callable[[References, Conventions], Metric]

# Each is imported when asked for, since nltk is slow to load.
_PLACES = {
    "bleu": ("sacre", "bleu"),
    "bleu-loc": ("sacre", "localisation_bleu"),
    "chrf": ("sacre", "chrf"),
    "ter": ("sacre", "ter"),
    "nist": ("nist", "nist"),
    "ribes": ("ribes", "ribes"),
    "letter-error": ("edits", "letter_error"),
    "word-error": ("edits", "word_error"),
}
USUAL = {
    "word": ("bleu", "bleu-loc", "chrf", "ter", "nist", "ribes"),
    "character": ("letter-error", "word-error"),
}
# The time that these take grows faster than the length of a line.
SLOW_ON_LONG_LINES, LONGEST_LINE = ("ter", "ribes"), 500


def maker(name: str) -> Maker:
    if order := re.fullmatch(r"bleu-?([1-9])", name):
        return partial(maker("bleu"), order=int(order[1]))  # type: ignore[call-arg]
    if name not in _PLACES:
        known = ", ".join(_PLACES)
        raise TarjamError(f"There is no metric {name}. Choose from {known}, or bleu-1 to bleu-9.")
    module, function = _PLACES[name]
    return getattr(importlib.import_module(f"tarjam.metrics.{module}"), function)
