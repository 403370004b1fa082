"""Moses's configuration file: a model's files, weights and search settings."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from tarjam.core import files
from tarjam.core.errors import InputError
from tarjam.smt.decode.compiled import compiled_form

PHRASE_TABLE, REORDERING, LANGUAGE_MODEL, CLASSES = "table", "reordering", "lm", "classes"
UNKNOWN_PENALTY, WORD_PENALTY, PHRASE_PENALTY, DISTORTION = (
    "UnknownWordPenalty",
    "WordPenalty",
    "PhrasePenalty",
    "Distortion",
)
REORDERING_TYPE = "wbe-msd-bidirectional-fe-allff"

OWN_WEIGHTS, _OWN_FORMAT = "weights.json", 1
# Models of format 1 have these two weights in a comment.
_CONTEXT = "# tarjam's weights for word order and word choice:"
_NUMBER = r"(-?\d+(?:\.\d+)?(?:e-\d+)?)"
_LARGEST_WEIGHT = 1_000_000
_ROLES = {
    **{kind: kind for kind in (UNKNOWN_PENALTY, WORD_PENALTY, PHRASE_PENALTY, DISTORTION)},
    **dict.fromkeys(("KENLM", "SRILM", "IRSTLM"), LANGUAGE_MODEL),
    "PhraseDictionaryMemory": PHRASE_TABLE,
    "LexicalReordering": REORDERING,
    "Generation": CLASSES,
}
_ARGUMENTS = {
    PHRASE_TABLE: {"path", "num-features", "table-limit", "input-factor", "output-factor"},
    REORDERING: {"path", "num-features", "type", "input-factor", "output-factor"},
    LANGUAGE_MODEL: {"path", "order", "factor", "lazyken", "load"},
    CLASSES: {"path", "num-features", "input-factor", "output-factor"},
}
_REORDERING_TYPES = (REORDERING_TYPE, "msd-bidirectional-fe", "wbe-msd-bidirectional-fe")


@dataclass
class Feature:
    kind: str
    name: str
    arguments: dict[str, str] = field(default_factory=dict)
    weights: list[float] = field(default_factory=list)

    @property
    def role(self) -> str:
        return _ROLES[self.kind]

    @property
    def size(self) -> int:
        return int(self.arguments.get("num-features", 6 if self.role == REORDERING else 1))

    @property
    def over_classes(self) -> bool:
        return self.arguments.get("factor") == "1"


@dataclass
class Ini:
    path: Path
    features: list[Feature]
    settings: dict[str, list[str]]  # the other sections' words
    # Moses refuses the name of a feature that it lacks, so these are in a file beside this one.
    own_weights: dict[str, float] = field(default_factory=dict)
    needs_all_tables: bool = False  # a pair must be in each phrase table, not just in one

    def having(self, role: str) -> list[Feature]:
        return [feature for feature in self.features if feature.role == role]

    def file_of(self, feature: Feature) -> Path:
        """Look beside this file, then where Moses would; like Moses, also try with .gz."""
        written = feature.arguments["path"]
        places = [self.path.parent / written, Path(written)]
        places += [place.with_name(f"{place.name}.gz") for place in places]
        for place in places:
            if place.is_file() or compiled_form(place).is_dir():
                return place
        # Its scores are compiled with the phrase table's.
        if (
            feature.role == REORDERING
            and compiled_form(self.file_of(self.having(PHRASE_TABLE)[0])).is_dir()
        ):
            return places[0]
        raise InputError(self.path, None, f"{feature.name} needs {written}, which is missing.")

    def set_weights(self, lines: list[str]) -> None:
        """Take weights written as `Name= 0.2 0.2 Other= 1`."""
        named = {f"{feature.name}=": feature for feature in self.features}
        given: dict[str, list[float]] = {}
        for word in " ".join(lines).replace("=", "= ").split():
            if word in named:
                given[word] = []
                continue
            try:
                next(reversed(given.values())).append(float(word))
            except (ValueError, StopIteration):
                problem = f"'{word}' is neither a weight nor one of {' '.join(named)}"
                raise InputError(self.path, None, problem) from None
        for name, weights in given.items():
            named[name].weights = weights
        for feature in self.features:
            if not all(abs(weight) < _LARGEST_WEIGHT for weight in feature.weights):
                problem = f"{feature.name}'s weights must be numbers under {_LARGEST_WEIGHT:,}."
                raise InputError(self.path, None, problem)
            if len(feature.weights) != feature.size:
                problem = (
                    f"{feature.name} needs {feature.size} weights, not {len(feature.weights)}."
                )
                raise InputError(self.path, None, problem)

    def _mapping(self) -> list[str]:
        tables = range(len(self.having(PHRASE_TABLE)))
        paths = [list(tables)] if self.needs_all_tables else [[table] for table in tables]
        classes = ["G 0"] * len(self.having(CLASSES))
        return [
            f"{number} {step}"
            for number, path in enumerate(paths)
            for step in (*(f"T {table}" for table in path), *classes)
        ]

    def write(self, path: Path) -> None:
        """Write to `path`, with the files' paths made relative to it."""

        def line(feature: Feature) -> str:
            arguments = {"name": feature.name, **feature.arguments}
            if "path" in arguments:
                place = os.path.relpath(self.path.parent / arguments["path"], path.parent)
                arguments["path"] = Path(place).as_posix()
            return " ".join([feature.kind, *(f"{key}={value}" for key, value in arguments.items())])

        sections = {
            "input-factors": ["0"],
            "mapping": self._mapping(),
            **self.settings,
            "feature": [line(feature) for feature in self.features],
            "weight": [f"{f.name}= {numbers(f.weights)}" for f in self.features if f.weights],
        }
        blocks = ("\n".join([f"[{name}]", *lines, ""]) for name, lines in sections.items())
        if any(self.own_weights.values()):
            own = {"weights": self.own_weights}
            files.write_stamped(path.with_name(OWN_WEIGHTS), _OWN_FORMAT, own)
        files.write_text(path, "\n".join(blocks))


def numbers(values: list[float]) -> str:
    return " ".join(f"{value + 0:g}" for value in values)


def read_ini(path: Path) -> Ini:
    ini, weights, paths = Ini(path, [], {}), [], dict[str, list[int]]()
    for section, number, line in _lines(path):
        if not line:
            if section not in ("feature", "weight", "input-factors", "mapping"):
                ini.settings.setdefault(section, [])
        elif section == "feature":
            ini.features.append(_feature(line, ini, number))
        elif section == "weight":
            weights.append(line)
        elif section == "input-factors":
            if line != "0":
                raise InputError(path, number, "factored input is not supported.")
        elif section == "mapping":
            if not (step := re.fullmatch(r"(?:(\d+)\s+)?(?:T\s+(\d+)|G\s+0)", line)):
                raise InputError(path, number, "a step is a path's number, T and a table's number.")
            if step[2]:
                paths.setdefault(step[1] or "0", []).append(int(step[2]))
        else:
            ini.settings[section].extend(line.split())
    for role, least, most in (
        (PHRASE_TABLE, 1, 16),
        (REORDERING, 0, 1),
        (CLASSES, 0, 1),
        (LANGUAGE_MODEL, 1, 16),
    ):
        if not least <= (count := len(ini.having(role))) <= most:
            kind = next(kind for kind in _ROLES if _ROLES[kind] == role)
            raise InputError(
                path, None, f"[feature] has {count} {kind} lines; {least} to {most} are supported."
            )
    if any(lm.over_classes for lm in ini.having(LANGUAGE_MODEL)) and not ini.having(CLASSES):
        raise InputError(
            path, None, "an LM has factor=1, and factored phrase tables are not supported."
        )
    for feature in ini.having(UNKNOWN_PENALTY):
        feature.weights = [1.0]
    ini.set_weights(weights)
    ini.needs_all_tables = _needs_all_tables(list(paths.values()), ini)
    if (own := path.with_name(OWN_WEIGHTS)).exists():
        ini.own_weights = files.read_stamped(own, _OWN_FORMAT)["weights"]
    elif found := re.search(f"{_CONTEXT} {_NUMBER} {_NUMBER}", files.read_text(path)):
        ini.own_weights = {"WordOrder": float(found[1]), "WordChoice": float(found[2])}
    return ini


def _needs_all_tables(paths: list[list[int]], ini: Ini) -> bool:
    tables = list(range(len(ini.having(PHRASE_TABLE))))
    if not paths or sorted(paths) == [[table] for table in tables]:
        return False
    if list(map(sorted, paths)) == [tables]:
        return True
    problem = "[mapping] must give each phrase table a path of its own, or put all in one."
    raise InputError(ini.path, None, problem)


def _lines(path: Path) -> Iterator[tuple[str, int, str]]:
    section = None
    for number, written in enumerate(files.read_lines(path), 1):
        line = written.partition("#")[0].strip()
        if line.startswith("[") and line.endswith("]"):
            section = line[1:-1]
            yield section, number, ""
        elif line and section is None:
            raise InputError(path, number, "this is not a moses.ini: expected a [section].")
        elif line and section:
            yield section, number, line


def _feature(line: str, ini: Ini, number: int) -> Feature:
    kind, *words = line.split()

    def refuse(what: str) -> InputError:
        return InputError(ini.path, number, f"{what} is not supported.")

    if kind not in _ROLES:
        cure = " Use the text table, as PhraseDictionaryMemory." * kind.startswith(
            ("Phrase", "Probing")
        )
        raise InputError(ini.path, number, f"the feature {kind} is not supported.{cure}")
    arguments = {word.partition("=")[0]: word.partition("=")[2] for word in words}
    earlier = sum(feature.kind == kind for feature in ini.features)
    feature = Feature(kind, arguments.pop("name", f"{kind}{earlier}"), arguments)
    allowed = _ARGUMENTS.get(feature.role, set())
    factors = {(CLASSES, "output-factor"): "1", (LANGUAGE_MODEL, "factor"): "01"}
    for key, value in arguments.items():
        if key not in allowed or (key == "type" and value not in _REORDERING_TYPES):
            raise refuse(f"{key}={value} on {kind}")
        if key.endswith("factor") and value not in tuple(factors.get((feature.role, key), "0")):
            raise refuse(f"{key}={value}, a factored model,")
        if key in ("num-features", "table-limit") and not value.isdecimal():
            raise InputError(ini.path, number, f"{key} must be a whole number.")
    if allowed and "path" not in arguments:
        raise InputError(ini.path, number, f"{kind} needs path=.")
    if feature.role == CLASSES and feature.size:
        raise refuse("Generation with scores, a factored model,")
    return feature
