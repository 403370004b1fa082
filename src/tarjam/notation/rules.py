"""Reading the rules: the built-in ones, a preset, and a user's files over them."""

import difflib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tarjam.core.errors import InputError, TarjamError
from tarjam.core.yaml_files import read_yaml
from tarjam.notation.options import CHOICES, NotationOptions
from tarjam.notation.shapes import FORMS, Shape, word_without_dots
from tarjam.notation.tree import Kind, Node
from tarjam.tex.table import Parameter, load_data, parse_signature

VERSION = "1"
_WORD_LISTS = ("limits", "words", "symbols", "unmirrored", "sizes", "diagrams", "programs")
_LISTS_BY_KEY = ("commands", "quoted", "environments", "fonts")
_ARABIC_WORD = re.compile(r"[\u0600-\u06ff][\u0600-\u06ff .]*")
_ARABIC_NAME = re.compile(r"\\[\u0621-\u064a]+|[\u0621-\u064a][\u0621-\u064a ]*")

Signatures = Mapping[str, tuple[Parameter, ...]]


@dataclass(frozen=True)
class Rules:
    """The sections of rules.yaml and grammar.yaml, which explain them."""

    letters: Mapping[str, tuple[Shape, ...]]  # in order of precedence
    functions: Mapping[str, str]  # an empty name keeps the Latin one
    limits: frozenset[str]
    units: Mapping[str, str]
    words: frozenset[str]
    signs: Mapping[str, str]
    separators: Mapping[str, str]
    arabic_names: Mapping[str, str]
    symbols: frozenset[str]
    unmirrored: frozenset[str]
    sizes: frozenset[str]
    diagrams: frozenset[str]
    programs: frozenset[str]
    commands: Signatures
    quoted: Signatures
    environments: Signatures
    fonts: Mapping[str, str]
    spellings: Mapping[str, str]

    def may_take_argument(self, node: Node) -> bool:
        """Whether this is a command without a rule, which may take the token after it."""
        is_bare = node.kind is Kind.COMMAND and not node.parts
        return is_bare and node.text not in self.commands and node.text != "\\\\"


def load_rules(options: NotationOptions) -> Rules:
    folder = Path(__file__).parent
    built_in = load_data(folder / "rules.yaml") | load_data(folder / "grammar.yaml")
    data: dict[str, Any] = {}
    _overlay(data, built_in, options.preset)
    for path in options.rules:
        layer = read_yaml(path).content or {}
        if isinstance(layer, dict):  # a section whose lines are all commented out is empty
            layer = {section: value for section, value in layer.items() if value}
        try:
            _check(layer, built_in)
            _overlay(data, layer, options.preset)
            _build(data, options)
        except TarjamError as error:
            raise InputError(path, None, str(error)) from None
    return _build(data, options)


def _is_words(value: Any) -> bool:
    return isinstance(value, str) or (
        isinstance(value, list) and all(isinstance(word, str) for word in value)
    )


def _words(value: str | list[str]) -> list[str]:
    return value.split() if isinstance(value, str) else value


def _check_keys(table: Any, known: Sequence[str], where: str) -> None:
    if not isinstance(table, dict):
        raise TarjamError(f"{where} must be a table of `name: value` lines.")
    for key in table:
        if key not in known:
            nearest = difflib.get_close_matches(key.lower(), known, 1, 0)[0]
            raise TarjamError(f"{where} has no section `{key}`. The nearest is `{nearest}`.")


def _check(layer: Any, built_in: Mapping[str, Any], where: str = "a file of rules") -> None:
    _check_keys(layer, list(built_in), where)
    for section, value in layer.items():
        if section == "version":
            if value != VERSION:
                raise TarjamError(f"this tarjam reads rules of version {VERSION} only.")
        elif section == "presets":
            _check_keys(value, CHOICES["preset"], "`presets`")
            inside = {key: rules for key, rules in built_in.items() if key != "presets"}
            for name, preset in value.items():
                _check(preset, inside, f"the preset `{name}`")
        elif section in _WORD_LISTS:
            if not _is_words(value):
                raise TarjamError(f"`{section}` must be a list of names.")
        elif section in ("signs", "separators"):
            _check_keys(value, list(built_in[section]), f"`{section}`")
            for name, table in value.items():
                _check_table(table, f"{section}: {name}", lists=False)
        else:
            _check_table(value, section, lists=section in (*_LISTS_BY_KEY, "letters"))


def _check_table(table: Any, section: str, lists: bool) -> None:
    if not isinstance(table, dict):
        raise TarjamError(f"`{section}` must be a table of `name: value` lines.")
    for key, value in table.items():
        if not (_is_words(value) if lists else isinstance(value, str)):
            raise TarjamError(f"`{key}` under `{section}` must have a single value.")


def _overlay(data: dict[str, Any], layer: Mapping[str, Any], preset: str | None) -> None:
    for section, value in layer.items():
        old = data.get(section, {})
        if section in _WORD_LISTS:
            data[section] = frozenset([*old, *_words(value)])
        elif section in _LISTS_BY_KEY:
            data[section] = old | {name: key for key in value for name in _words(value[key])}
        elif section == "letters":
            _check_first_choices(value)
            data[section] = value | {name: old[name] for name in old if name not in value}
        elif section in ("signs", "separators"):
            data[section] = old | {key: old.get(key, {}) | value[key] for key in value}
        elif section not in ("presets", "version"):
            data[section] = old | value
    if chosen := layer.get("presets", {}).get(preset):
        _overlay(data, chosen, None)


def _check_first_choices(letters: Mapping[str, Any]) -> None:
    for name, choices in letters.items():
        if not re.fullmatch(r"[A-Za-z]|\\[A-Za-z]+(\{(?:[A-Za-z]|\\[A-Za-z]+)\})?", name):
            raise TarjamError(f"`{name}` is not a letter. Write it as x, \\alpha or \\mathbb{{R}}.")
        if not choices:
            raise TarjamError(f"the letter `{name}` has no shape. Give it an Arabic letter.")


def _shape(text: str, name: str) -> Shape:
    form, _, letter = text.strip().rpartition(" ")
    if letter[1:] == "ـ" and not form:  # هـ, as it is usually typed
        form, letter = "initial", letter[0]
    shape = Shape(form.strip().lower() or "plain", letter.replace("ا", "أ"))
    if shape.form not in FORMS or len(letter) != 1 or not shape.exists():
        raise TarjamError(
            f"`{name}: {text}` names no shape that can be printed. Write one Arabic letter, "
            f"perhaps after a form that it has ({', '.join(FORMS[1:])})."
        )
    return shape


def _one_to_one(table: Mapping[str, str], section: str, valid: re.Pattern[str]) -> dict[str, str]:
    """Return the entries that are not empty: an empty value takes a built-in rule away."""
    owners: dict[str, str] = {}
    for name, value in table.items():
        if value and not valid.fullmatch(value):
            raise TarjamError(f"`{name}: {value}` under `{section}` must be in Arabic letters.")
        if value and owners.setdefault(value, name) != name:
            raise TarjamError(
                f"`{owners[value]}` and `{name}` under `{section}` would both be printed as "
                f"{value}. Change one of them."
            )
    return {name: value for value, name in owners.items()}


def _signatures(declarations: Mapping[str, str]) -> Signatures:
    return {name: parse_signature(f"word {text}").parameters for name, text in declarations.items()}


def _build(data: Mapping[str, Any], options: NotationOptions) -> Rules:
    functions = {name.removeprefix("\\"): word for name, word in data["functions"].items()}
    if not options.function_dots:
        functions = {name: word_without_dots(word) for name, word in functions.items()}
    letters = {
        name: tuple(_shape(text, name) for text in ([value] if isinstance(value, str) else value))
        for name, value in data["letters"].items()
    }
    return Rules(
        letters=letters,
        functions=functions | _one_to_one(functions, "functions", _ARABIC_WORD),
        units=_one_to_one(data["units"], "units", _ARABIC_WORD),
        signs=data["signs"].get(options.notation, {}),
        separators=data["separators"][options.digits],
        arabic_names=_one_to_one(data["arabic_names"], "arabic_names", _ARABIC_NAME),
        commands=_signatures(data["commands"]),
        quoted=_signatures(data["quoted"]),
        environments=_signatures(data["environments"]),
        fonts=data["fonts"],
        spellings=data["spellings"],
        **{section: data[section] for section in _WORD_LISTS},
    )
