"""The variants of a system: one for each way of choosing a value on every axis."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from typing import Any

import pydantic
import yaml

from tarjam.config import Config, describe
from tarjam.core.errors import InputError, TarjamError
from tarjam.core.project import DEFAULT_ENGINE
from tarjam.engines.registry import ENGINES

ENGINE, UNUSED = "engine", "–"
MOST_VARIANTS = 200

_WORD_LM, _CLASSES, _METHODS = {"lm.order", "backends.lm"}, "lm.classes", "adapt.methods"
_RERANKING = ("transliterate.nbest", "transliterate.word_order")
_PHRASE_ONLY = (
    *("lm.", "align.", "phrases.", "decode.", "tune.", "adapt.", "backends."),
    *("neural.rescore", "transliterate.rerank", *_RERANKING),
)
_NEEDS = {
    _METHODS: "Adaptation needs general and in-domain corpora, and the phrase-based engine. "
    "Mark some corpora with domain: general, or run adapt first.",
    **dict.fromkeys(_RERANKING, "It needs transliterate.rerank, and the phrase-based engine."),
}
# Variants must translate the same sentences from one language into another.
_FIXED = ("source", "target", "test", "unit")


@dataclass(frozen=True)
class Axis:
    name: str  # heads its column
    key: str  # in the config, with dots; or ENGINE
    values: Mapping[str, Any]  # by label
    implied: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # other keys, by label


@dataclass(frozen=True)
class Variant:
    labels: dict[str, str]  # by axis
    engine: str
    config: Config


@dataclass(frozen=True)
class Grid:
    variants: list[Variant]
    fixed: dict[str, Any]  # what every variant has, but the system's config does not


def read_value(text: str) -> Any:
    """Read a value as a config file would: scalars stay strings, for the schema."""
    try:
        return yaml.load(text, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        raise TarjamError(f"{text} is not a value. Write it as in a config file.") from None


def listed(name: str, key: str, text: str) -> Axis:
    """Make an axis from values with commas between them."""
    values = read_value(f"[{text}]")
    if not values or not isinstance(values, list):
        raise TarjamError(f"Give the values of {name}, with commas between them.")
    return Axis(name, key, {as_label(value): value for value in values})


def as_label(value: Any) -> str:
    if isinstance(value, dict):
        return " ".join(f"{key}:{as_label(inner)}" for key, inner in value.items()) or "none"
    return "+".join(map(as_label, value)) or "none" if isinstance(value, list) else str(value)


def corpora_axis(config: Config, domains: Sequence[str], named: Sequence[Sequence[str]]) -> Axis:
    """Train on the config's corpora of one domain, or on files given under a name."""
    values: dict[str, Any] = {}
    for domain in domains:
        if domain not in ("general", "in", "all"):
            raise TarjamError(
                f"--corpora takes general, in and all, not {domain}. "
                "For other files, use --corpus NAME FILE."
            )
        chosen = [c.model_dump() for c in config.train if domain in (c.domain, "all")]
        if not chosen:
            raise TarjamError(f"The config has no corpus with domain: {domain}. Mark one so.")
        # On their own, general corpora have nothing to be adapted to.
        values[domain] = chosen if domain == "all" else [{**c, "domain": "in"} for c in chosen]
    for name, *paths in named:
        if not paths or Path(name).is_file():  # no name was given
            paths.insert(0, name)
            name = "+".join(Path(path).name for path in paths)
        if name in values:
            raise TarjamError(f"Two corpora are called {name}. Name each: --corpus NAME FILE.")
        values[name] = list(map(Path, paths))
    unadapted = dict.fromkeys(("adapt.source_text", "adapt.target_text", _METHODS))
    return Axis("corpus", "train", values, {"general": unadapted} if "general" in domains else {})


def adaptation_axis(choices: Sequence[str]) -> Axis:
    """Each choice is none, auto, or methods joined by +."""
    special: dict[str, Any] = {"none": [], "auto": None}
    values = {choice: special.get(choice, choice.split("+")) for choice in choices}
    return Axis("adaptation", _METHODS, values)


def _can_adapt(config: Config) -> bool:
    domains = {corpus.domain for corpus in config.train}
    return len(domains) > 1 or bool(config.adapt.source_text or config.adapt.target_text)


def make_grid(config: Config, engine: str, axes: Sequence[Axis], fixed: Mapping[str, Any]) -> Grid:
    keys = [*fixed, *(axis.key for axis in axes)]
    for key in keys:
        if keys.count(key) > 1:
            raise TarjamError(f"{key} is given twice. Keep one.")
        if key.partition(".")[0] in _FIXED:
            raise TarjamError(f"Variants cannot differ from their system in {key}.")
    if (size := math.prod(len(axis.values) for axis in axes)) > MOST_VARIANTS:
        raise TarjamError(f"That is {size:,} variants. Compare at most {MOST_VARIANTS} at once.")
    # A second LM, of a high order and always ours, would hide what the first one changes.
    blurred = config.unit == "word" and any(a.key in _WORD_LM and len(a.values) > 1 for a in axes)
    if blurred and config.lm.classes and _CLASSES not in keys:
        fixed = {**fixed, _CLASSES: "0"}
    variants: dict[tuple[str, ...], Variant] = {}
    for labels in product(*(axis.values for axis in axes)):
        variant = _variant(config, engine, list(zip(axes, labels, strict=True)), fixed)
        variants.setdefault(tuple(variant.labels.values()), variant)
    for axis in axes:
        if all(variant.labels[axis.name] == UNUSED for variant in variants.values()):
            cure = _NEEDS.get(axis.key, "Leave it out, or choose an engine that has it.")
            raise TarjamError(f"No variant would use {axis.key}. {cure}")
    # Training takes minutes, so a mistyped path is reported first.
    for path in dict.fromkeys(p for variant in variants.values() for p in variant.config.inputs):
        if not path.exists():
            raise InputError(path, None, "there is no such file. Check the path.")
    return Grid(list(variants.values()), dict(fixed))


def _variant(
    config: Config, engine: str, choices: list[tuple[Axis, str]], fixed: Mapping[str, Any]
) -> Variant:
    chosen = {**fixed, **{axis.key: axis.values[label] for axis, label in choices}}
    engine = chosen.pop(ENGINE, engine)
    if engine not in ENGINES:
        raise TarjamError(f"There is no engine {engine}. Choose from {', '.join(ENGINES)}.")
    implied = {k: v for axis, label in choices for k, v in axis.implied.get(label, {}).items()}
    whole = _changed(config, chosen | implied)
    unused = {axis.key for axis, _ in choices if not _matters(axis.key, engine, whole)}
    labels = {axis.name: UNUSED if axis.key in unused else label for axis, label in choices}
    used = {key: value for key, value in chosen.items() if key not in unused}
    return Variant(labels, engine, _changed(config, used | implied))


def _matters(key: str, engine: str, config: Config) -> bool:
    if key == _METHODS and not _can_adapt(config):
        return False
    if engine != DEFAULT_ENGINE:
        return not key.startswith(_PHRASE_ONLY)
    if key in _RERANKING:
        return config.transliterate.rerank
    return config.neural.rescore or key == "neural.rescore" or not key.startswith("neural.")


def _changed(config: Config, settings: Mapping[str, Any]) -> Config:
    content = config.model_dump(exclude_unset=True)
    for key, value in settings.items():
        *sections, last = key.split(".")
        place = content
        for section in sections:
            place = place.setdefault(section, {})
            if not isinstance(place, dict):
                raise TarjamError(f"There is no key {key}: {section} holds no keys.")
        if value is None:
            place.pop(last, None)
        else:
            place[last] = value
    try:
        return Config.model_validate(content)
    except pydantic.ValidationError as error:
        fault = error.errors()[0]
        problem = describe(fault["type"], fault["loc"], fault["msg"])
        raise TarjamError(f"In the variants, {problem}") from None
