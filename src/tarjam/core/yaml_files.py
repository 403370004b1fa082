"""Reading the YAML files that users write: configs and rules."""

import re
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from tarjam.core import files
from tarjam.core.errors import InputError

MOST_BYTES = 1_000_000
MOST_VALUES = 100_000  # counting what aliases repeat
DEEPEST = 8

Place = tuple[str | int, ...]  # the keys and indices that lead to a value

# Text copied from a web page has no-break spaces where YAML needs plain ones.
_NO_BREAK_SPACES = re.compile(r"^[ \xa0]+|(?<=[:,-])\xa0+", re.MULTILINE)
_FENCE = re.compile(r"^```\w*[ \t]*(?=\r?$)", re.MULTILINE)


class YamlFile(NamedTuple):
    content: Any  # dicts, lists and strings; None if the file is empty
    lines: dict[Place, int]

    def line_of(self, place: Place) -> int | None:
        """Return the line of a value, or of the nearest one that holds it."""
        lines = (self.lines.get(place[:length]) for length in range(len(place), 0, -1))
        return next(filter(None, lines), None)


def read_yaml(path: Path) -> YamlFile:
    """Every scalar stays a string: to YAML, `no` (Norwegian) is false."""
    text = _FENCE.sub("", files.decode(files.read_bytes(path, MOST_BYTES), path))
    text = _NO_BREAK_SPACES.sub(lambda spaces: " " * len(spaces[0]), text)
    try:
        root = yaml.compose(text, yaml.BaseLoader)
    except RecursionError:
        raise _too_much(path, None) from None
    except yaml.YAMLError as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", error)
        cure = "Indent with spaces, not tabs, and put a value that has : # { or \\ in 'quotes'."
        line = mark.line + 1 if mark else None
        raise InputError(path, line, f"this is not YAML: {problem}. {cure}") from None
    lines: dict[Place, int] = {}
    return YamlFile(None if root is None else _plain(root, (), lines, path), lines)


def _too_much(path: Path, line: int | None) -> InputError:
    problem = f"it is nested over {DEEPEST} deep, or has over {MOST_VALUES:,} values."
    return InputError(path, line, f"{problem} Check the path.")


def _plain(node: yaml.Node, place: Place, lines: dict[Place, int], path: Path) -> Any:
    if len(place) > DEEPEST or len(lines) > MOST_VALUES:
        raise _too_much(path, node.start_mark.line + 1)
    lines.setdefault(place, node.start_mark.line + 1)
    if isinstance(node, yaml.SequenceNode):
        return [_plain(item, (*place, n), lines, path) for n, item in enumerate(node.value)]
    if not isinstance(node, yaml.MappingNode):
        return node.value
    mapping = {}
    for key, value in node.value:
        line = key.start_mark.line + 1
        if not isinstance(key, yaml.ScalarNode):
            raise InputError(path, line, "a key with brackets or braces needs 'quotes'.")
        if key.value in mapping:
            raise InputError(path, line, f"{key.value} is given twice. Keep one.")
        lines[(*place, key.value)] = line
        mapping[key.value] = _plain(value, (*place, key.value), lines, path)
    return mapping
