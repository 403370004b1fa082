"""The YAML at the top of a Markdown file."""

import json
import re
from collections.abc import Iterator, Mapping

import yaml

from tarjam.documents.markup.splice import Edit

_FRONT_MATTER = re.compile(
    r"\s*---[ \t]*\r?\n(?!\s*\n)(.*?\n)(?:---|\.\.\.)[ \t]*(?:\r?\n|\Z)", re.DOTALL
)
_PROSE_KEYS = ("title", "subtitle", "description", "abstract", "summary")


class FrontMatter:
    def __init__(self, source: str) -> None:
        self.end = 0
        self.is_broken = False
        self.prose: list[tuple[int, int, str]] = []  # where each value stands, and its text
        self._values: dict[str, tuple[int, int]] = {}
        self._room = 0  # where a key can be added
        if not (match := _FRONT_MATTER.match(source)):
            return
        try:
            root = yaml.compose(match[1], yaml.SafeLoader)
        except (yaml.YAMLError, RecursionError):
            self.end, self.is_broken = match.end(), True
            return
        if not isinstance(root, yaml.MappingNode):
            return
        self.end, self._room = match.end(), 0 if root.flow_style else match.end(1)
        for key, value in root.value:
            if not isinstance(value, yaml.ScalarNode) or not isinstance(key.value, str):
                continue
            start = match.start(1) + value.start_mark.index
            written = match[1][value.start_mark.index : value.end_mark.index].rstrip()
            if written[:1] in "&!":  # empty, tagged, or shared with another key
                continue
            self._values[key.value] = start, start + len(written)
            if key.value in _PROSE_KEYS and value.tag.endswith(":str"):
                self.prose.append((*self._values[key.value], value.value))

    def setting(self, wanted: Mapping[str, str], adds: bool, line_end: str) -> Iterator[Edit]:
        """Change the keys that are there and, if it `adds`, write the others."""
        yield from (Edit(*self._values[key], wanted[key]) for key in wanted if key in self._values)
        new = "".join(
            f"{key}: {wanted[key]}{line_end}" for key in wanted if key not in self._values
        )
        if adds and not self.end:
            yield Edit(0, 0, f"---{line_end}{new}---{line_end * 2}")
        elif adds and self._room:
            yield Edit(self._room, self._room, new)


def yaml_string(text: str, in_single_quotes: bool) -> str:
    """knitr runs inline code before YAML is read, so that code must get no backslashes."""
    if in_single_quotes:
        return "'" + text.strip().replace("'", "''").replace("\n", " ") + "'"
    return json.dumps(text, ensure_ascii=False)
