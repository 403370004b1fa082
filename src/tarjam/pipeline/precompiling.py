"""Compiling the search in a second process, while the stages before tuning run.

On a machine's first training that takes about as long as all of those stages.
"""

import gc
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, cast

import numpy as np

from tarjam.core.arrays.ragged import Ragged, read_only
from tarjam.core.parallel import cores
from tarjam.smt.decode import workspace
from tarjam.smt.decode.decoder import Decoder, TargetModel
from tarjam.smt.decode.features.vector import LANGUAGE_MODELS
from tarjam.smt.decode.request import Request, Settings
from tarjam.smt.ngram.automaton import ARC, STATE, Automaton, LanguageModel
from tarjam.smt.ngram.table import SPECIAL_WORDS
from tarjam.smt.phrases.table import ORIENTATIONS, Entries, PhraseTable


@contextmanager
def compiling_search(is_needed: bool) -> Iterator[Callable[[], object]]:
    """Yield a function that waits for the compiler. If that fails, the search compiles itself."""
    if not is_needed or cores() == 1 or _is_cached():
        yield lambda: None
        return
    quiet = subprocess.DEVNULL
    # -P keeps the user's folder off the import path.
    command = [sys.executable, "-P", "-m", __name__]
    with subprocess.Popen(command, stdin=quiet, stdout=subprocess.PIPE, stderr=quiet) as compiler:
        assert compiler.stdout
        try:
            yield compiler.stdout.read  # which, unlike `wait`, works in a forked process too
        finally:
            compiler.terminate()


def _is_cached() -> bool:
    folder = Path(cast(Any, workspace._decode).stats.cache_path)
    return any(folder.glob("*.py{}{}*.nbi".format(*sys.version_info)))


def search_nothing() -> None:
    """Search with a model that is empty, but has the types of a trained one."""
    nothing = Ragged.of([])
    scores, reordering = (np.zeros((0, width), np.float32) for width in (1, 2 * ORIENTATIONS))
    entries = Entries(nothing, nothing, scores, reordering)
    table = PhraseTable.of(nothing, np.zeros(0, np.int64), entries, [], [])
    words = list(SPECIAL_WORDS)
    automaton = Automaton(np.zeros(len(words), ARC), np.zeros(1, ARC), np.zeros(1, STATE))
    lms = [TargetModel(LanguageModel(read_only(automaton), words))]
    weights = np.zeros(LANGUAGE_MODELS + len(lms) + scores.shape[1])
    list(Decoder(table, lms, weights, Settings()).decode([Request([])]))


if __name__ == "__main__":
    gc.disable()  # the compiler's objects would be walked again and again
    search_nothing()
