"""One thread's memory, reused from sentence to sentence and enlarged when a kernel asks."""

from queue import Empty, SimpleQueue

from tarjam.core.arrays.kernel import kernel
from tarjam.core.arrays.ragged import Array
from tarjam.smt.decode.derivations import Derivations, new_derivations, write_path
from tarjam.smt.decode.features.language_models import new_cache
from tarjam.smt.decode.features.word_order import price_orders
from tarjam.smt.decode.future import Future, foresee, new_future
from tarjam.smt.decode.lattice import Lattice, new_lattice
from tarjam.smt.decode.model import Batch, Limits, Model
from tarjam.smt.decode.options import Options, collect, new_options
from tarjam.smt.decode.paths import Paths, best_paths, new_paths
from tarjam.smt.decode.stacks import Scratch, new_scratch, search

_OPTIONS, _EDGES, _PATHS, _OUTPUT, _NOTHING = range(5)  # what ran out of room


class Workspaces:
    """As many as there are threads that search with one model and its weights."""

    def __init__(self, model: Model) -> None:
        self.model, self._idle = model, SimpleQueue[_Workspace]()

    def decode(self, batch: Batch, limits: Limits) -> Derivations:
        try:
            workspace = self._idle.get_nowait()
        except Empty:
            workspace = _Workspace(self.model)
        found = workspace.decode(batch, limits)
        self._idle.put(workspace)
        return found


class _Workspace:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._cache = new_cache(len(model.lm_words))
        self._rooms = [1 << 19, 1 << 13, 1 << 12]
        self._limits: Limits | None = None
        self._length = 64

    def decode(self, batch: Batch, limits: Limits) -> Derivations:
        length = int(batch.sentences.lengths.max(initial=0))
        if limits != self._limits or length > self._length:
            self._limits, self._length = limits, max(2 * length if length < 512 else length, 64)
            self._allocate(limits)
        sentences, features = batch.sentences.size, len(self._model.weights)
        room = (2 * len(batch.sentences.values) + 16) * limits.paths
        out, done = new_derivations(sentences, sentences * limits.paths, features, room), 0
        while True:
            began_empty, started = not self._options.used[0], done
            done, short_of = _decode(
                self._model,
                limits,
                batch,
                done,
                self._cache,
                self._options,
                self._future,
                self._scratch,
                self._lattice,
                self._paths,
                out,
            )
            if short_of == _NOTHING:
                return out
            if short_of == _OUTPUT:
                room *= 2
                out, done = new_derivations(sentences, sentences * limits.paths, features, room), 0
                continue
            # Options of earlier sentences are only a cache: forgetting them may be enough.
            if short_of != _OPTIONS or (began_empty and done == started):
                self._rooms[short_of] *= 2
            self._allocate(limits)

    def _allocate(self, limits: Limits) -> None:
        length = self._length
        self._options = new_options(self._rooms[_OPTIONS], length, limits.longest_phrase)
        self._future = new_future(length, limits.longest_phrase)
        self._scratch = new_scratch(limits.pops, self._rooms[_EDGES])
        self._lattice = new_lattice(length * limits.pops + 2, length, len(self._cache))
        self._paths = new_paths(self._rooms[_PATHS], limits)


@kernel
def _decode(
    model: Model,
    limits: Limits,
    batch: Batch,
    first: int,
    cache: Array,
    options: Options,
    future: Future,
    scratch: Scratch,
    lattice: Lattice,
    paths: Paths,
    out: Derivations,
) -> tuple[int, int]:
    """Return the first sentence that is not done, and what it lacked room for."""
    for sentence in range(first, len(batch.sentences.offsets) - 1):
        start, end = batch.sentences.offsets[sentence], batch.sentences.offsets[sentence + 1]
        size = end - start
        rules = batch.rules[batch.first_rule[sentence] : batch.first_rule[sentence + 1]]
        if not collect(model, limits, batch, sentence, cache, options):
            return sentence, _OPTIONS
        foresee(options, size, limits.distortion, future)
        price_orders(batch.hints.swap_odds[start:end], future.order_costs)
        if not search(model, limits, options, future, rules, size, cache, scratch, lattice):
            return sentence, _EDGES
        count = best_paths(lattice, options, limits, size, paths)
        if count < 0:
            return sentence, _PATHS
        number = out.first_of_sentence[sentence]
        for link in paths.found[:count]:
            if not write_path(
                model,
                batch,
                start,
                options,
                lattice,
                future.order_costs,
                cache,
                paths.links,
                link,
                number,
                out,
            ):
                return sentence, _OUTPUT
            number += 1
        out.first_of_sentence[sentence + 1] = number
    return len(batch.sentences.offsets) - 1, _NOTHING
