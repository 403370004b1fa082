"""A catalogue's language and plural forms."""

import gettext
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice

import regex

from tarjam.languages.table import base_code, known_languages, language

_RULE = re.compile(r"nplurals\s*=\s*([1-9])\s*;\s*plural\s*=\s*([^;]+)")
_UNSET = ("", "ll", "language", "none", "und", "c")
_SAMPLE = 500  # translations


@dataclass(frozen=True)
class Plurals:
    header: str
    count: int
    singular: int | None  # the form for 1, if it is not also that for most numbers
    many: int  # the form that stands best for English's plural
    is_only_one: bool  # whether that form serves no number above 1
    numbers: tuple[tuple[int, ...], ...]  # below 200, that each form serves


@cache
def plurals_in(header: str) -> Plurals | None:
    if not (match := _RULE.search(header)):
        return None
    try:
        forms = list(map(gettext.c2py(match[2].strip()), range(200)))
    except (ValueError, ArithmeticError):
        return None
    if not all(0 <= form < int(match[1]) for form in forms):
        return None
    singular = forms[1] if forms[1] != forms[2] or forms[1] != forms[5] else None
    count = int(match[1])
    numbers = tuple(tuple(n for n, own in enumerate(forms) if own == form) for form in range(count))
    return Plurals(header, count, singular, forms[5], forms[1] not in forms[2:], numbers)


def plurals_of(tag: str) -> Plurals | None:
    return plurals_in(language(tag).plural_forms)


def paired_forms(
    sources: Sequence[str], forms: Sequence[str], plurals: Plurals | None
) -> list[tuple[str, str]]:
    """Pair a message, or its singular and its plural, with their translations."""
    if len(sources) == 1 or len(forms) == 1:
        return [(sources[-1], forms[0])]
    if not plurals or plurals.count != len(forms):
        return [(sources[0], forms[0]), (sources[1], forms[-1])]
    return [(sources[0], forms[plurals.singular or 0]), (sources[1], forms[plurals.many])]


def locale_name(tag: str) -> str:
    """Return `pt_BR` for `pt-br`."""
    code, *rest = re.split("[-_]", tag)
    return "_".join([code.lower(), *(p.title() if len(p) == 4 else p.upper() for p in rest)])


def is_unset(tag: str | None) -> bool:
    return (tag or "").strip().lower() in _UNSET


def is_same_language(declared: str, tag: str) -> bool:
    """`ta` serves `ta_LK`, but `zh_CN` does not serve `zh_TW`."""
    declared = declared.partition(".")[0]
    ours, theirs = (set(locale_name(name).split("_")[1:]) for name in (tag, declared))
    is_regional = base_code(declared) != declared
    return language(tag).is_called(declared) and not (
        is_regional and ours and theirs and ours.isdisjoint(theirs)
    )


def other_language(fields: dict[str, str], translations: Iterable[str], tag: str) -> str | None:
    """Return what a catalogue's language is, if its header or its script shows it is not `tag`."""
    if not is_unset(declared := fields.get("language", "")):
        return None if is_same_language(declared, tag) else f"in {declared}"
    team = fields.get("x-poedit-language") or fields.get("language-team", "")
    name = re.split(r"\s*[<(]", team)[0]
    named = [code for code in known_languages() if language(code).is_called(name)]
    if named and base_code(tag) not in named:
        return f"in {name}"
    script, text = language(tag).script, " ".join(islice(translations, _SAMPLE))
    letters = len(regex.findall(r"\p{L}", text))
    if script and len(regex.findall(rf"\p{{{script}}}", text)) < letters / 10 and letters > 20:
        return f"not written in the {script} script"
    return None
