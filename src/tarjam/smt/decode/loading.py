"""From a moses.ini to a decoder."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from tarjam.core import files
from tarjam.core.arrays.ragged import Array
from tarjam.core.errors import InputError, TarjamError
from tarjam.smt.decode import ini as roles
from tarjam.smt.decode.compiled import load_compiled
from tarjam.smt.decode.decoder import Decoder, Origin, TargetModel
from tarjam.smt.decode.features import vector
from tarjam.smt.decode.ini import Ini
from tarjam.smt.decode.request import Settings
from tarjam.smt.ngram.arpa import read_arpa
from tarjam.smt.ngram.automaton import LanguageModel
from tarjam.smt.phrases.combining import combined
from tarjam.smt.phrases.table import PhraseTable
from tarjam.smt.phrases.text import read_tables

_FIXED_PLACES = {
    roles.UNKNOWN_PENALTY: vector.UNKNOWN_WORDS,
    roles.WORD_PENALTY: vector.WORDS,
    roles.PHRASE_PENALTY: vector.PHRASES,
    roles.DISTORTION: vector.DISTORTION,
    roles.REORDERING: vector.ENTERING,
}


def places(ini: Ini) -> dict[str, slice]:
    """Return where each feature's values stand in the decoder's vectors."""
    lms = ini.having(roles.LANGUAGE_MODEL)
    starts = {lm.name: vector.LANGUAGE_MODELS + number for number, lm in enumerate(lms)}
    start = vector.LANGUAGE_MODELS + len(lms)
    for table in ini.having(roles.PHRASE_TABLE):
        starts[table.name], start = start, start + table.size
    starts |= {f.name: _FIXED_PLACES[f.role] for f in ini.features if f.role in _FIXED_PLACES}
    return {f.name: slice(starts[f.name], starts[f.name] + f.size) for f in ini.features if f.size}


def weights_of(ini: Ini) -> Array:
    where = places(ini)
    weights = np.zeros(max(place.stop for place in where.values()))
    for feature in ini.features:
        if feature.size:
            weights[where[feature.name]] = feature.weights
    for name, place in vector.OWN_FEATURES.items():
        weights[place] = ini.own_weights.get(name, 0)
    return weights


def with_weights(ini: Ini, weights: Array) -> Ini:
    where = places(ini)
    features = [
        replace(f, weights=weights[where[f.name]].tolist()) if f.size else f for f in ini.features
    ]
    own = {name: float(f"{weights[place]:g}") for name, place in vector.OWN_FEATURES.items()}
    return replace(ini, features=features, own_weights=own)


def load_language_model(path: Path) -> LanguageModel:
    return load_compiled(LanguageModel, [path], lambda: LanguageModel.compile(read_arpa(path)))


def _load_table(ini: Ini, phrases: roles.Feature) -> PhraseTable:
    texts = [ini.file_of(feature) for feature in (phrases, *ini.having(roles.REORDERING))]
    reordering = texts[1] if len(texts) > 1 else None
    table = load_compiled(
        PhraseTable, texts, lambda: read_tables(texts[0], phrases.size, reordering)
    )
    if (found := table.entries.scores.shape[1]) != phrases.size:
        raise InputError(
            texts[0], 1, f"there are {found} scores, but moses.ini asks for {phrases.size}."
        )
    return table


def load_decoder(ini: Ini, settings: Settings) -> Decoder:
    tables = [_load_table(ini, feature) for feature in ini.having(roles.PHRASE_TABLE)]
    table = combined(tables, ini.needs_all_tables) if len(tables) > 1 else tables[0]
    classes = next((_read_classes(ini.file_of(f)) for f in ini.having(roles.CLASSES)), None)
    lms = [
        TargetModel(load_language_model(ini.file_of(lm)), classes if lm.over_classes else None)
        for lm in ini.having(roles.LANGUAGE_MODEL)
    ]
    origin = Origin(partial(_load_on_worker, replace(ini, path=ini.path.absolute()), settings))
    return Decoder(table, lms, weights_of(ini), settings, origin)


def _load_on_worker(ini: Ini, settings: Settings) -> Decoder:
    if not ini.path.parent.is_dir():
        raise TarjamError(
            f"A worker of the cluster cannot see {ini.path.parent}. To decode, each needs the "
            "model at that path, on a shared disk."
        )
    return load_decoder(ini, settings)


def table_limit(ini: Ini) -> int:
    """Alternative tables each bring their own number of options."""
    tables = ini.having(roles.PHRASE_TABLE)
    limits = [int(table.arguments.get("table-limit", Settings.table_limit)) for table in tables]
    return sum(limits) if all(limits) and not ini.needs_all_tables else min(limits)


def stored_settings(ini: Ini) -> Settings:
    """Return the search settings that training wrote."""
    return Settings(
        pop_limit=int(ini.settings["cube-pruning-pop-limit"][0]),
        distortion_limit=int(ini.settings["distortion-limit"][0]),
        table_limit=table_limit(ini),
    )


def _read_classes(path: Path) -> dict[str, str]:
    classes: dict[str, str] = {}
    for number, line in enumerate(files.read_lines(path), 1):
        cells = line.split()
        if len(cells) != 2 or classes.setdefault(cells[0], cells[1]) != cells[1]:
            problem = "only a Generation table that gives each word one class is supported."
            raise InputError(path, number, problem)
    return classes
