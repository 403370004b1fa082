"""Facts about languages, from languages.yaml."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    script: str | None
    names: list[str]
    quotes: list[str]
    spaced: str
    punctuation: dict[str, str]
    abbreviations: list[str]
    starters: list[str]
    commonest: list[str]
    tuned_on: str
    segmenter: str
    grammar: str
    loose_prefix: str
    regions: list[str]
    right_to_left: bool
    plural_forms: str
    babel: str
    font: str
    font_script: str
    captions: str
    words: dict[str, str]
    code_pages: list[str]

    @property
    def is_latin(self) -> bool:
        return self.script in ("Latin", None)

    def is_called(self, name: str) -> bool:
        return base_code(name) == self.code or name.strip().lower() in self.names


def base_code(tag: str) -> str:
    """Return `fr` for `fr-CA` or `FR_ca`."""
    match = re.fullmatch(r"([a-z]{2,3})(?:[-_@][\w-]+)?", tag.strip().lower())
    return match[1] if match else tag


def code_pages(*tags: str | None) -> list[str]:
    """Return the encodings other than Unicode in which these languages may have been saved."""
    return sorted({page for tag in tags if tag for page in language(tag).code_pages})


@cache
def knowledge(name: str, beside: str = __file__) -> dict[str, Any]:
    """Read one of the YAML files beside a module, by default this one."""
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    return yaml.load(Path(beside).with_name(f"{name}.yaml").read_bytes(), loader)


@cache
def known_languages() -> dict[str, dict[str, Any]]:
    """The facts of languages.yaml by code, in lower case, such as `fr` and `pt_br`."""
    known: dict[str, dict[str, Any]] = {}
    for codes, facts in knowledge("languages").items():
        for code in codes.lower().split():
            known.setdefault(code, {}).update(facts)
    return known


@cache
def language(tag: str) -> Language:
    code, known = base_code(tag), known_languages()
    variety = known.get(tag.lower().replace("-", "_"), {})
    return Language(code, **{**known["default"], **known.get(code, {}), **variety})
