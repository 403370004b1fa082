"""Which content words of a translation a correction replaced by others."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import takewhile
from typing import NamedTuple

from tarjam.languages.placeholders import CLASS_TOKENS
from tarjam.languages.preprocessor import is_affix, is_suffix
from tarjam.languages.tokeniser import JOINER

LONGEST_TERM = 3  # in content words
_SHORTEST_STEM = 3  # letters


class ContentWords(NamedTuple):
    tokens: list[str]
    places: list[int]  # of the content words and the placeholders
    stems: list[str]  # of those


def replacements(
    old: ContentWords, new: ContentWords, origins: Sequence[set[int]]
) -> Iterator[tuple[range, range]]:
    """Yield the runs of content words that gave way to others, and did not merely move."""
    gone, come = Counter(old.stems) - Counter(new.stems), Counter(new.stems) - Counter(old.stems)
    matcher = SequenceMatcher(None, old.stems, new.stems, autojunk=False)
    for change, start, end, new_start, new_end in matcher.get_opcodes():
        before = [at for at in range(start, end) if old.stems[at] in gone]
        after = [at for at in range(new_start, new_end) if new.stems[at] in come]
        if change != "replace" or not before or not after:
            continue
        start, end, new_start, new_end = before[0], before[-1] + 1, after[0], after[-1] + 1
        # A source word may have more words than those that changed: قيمة ذاتية, قيمة مميزة.
        own = set[int]().union(*origins[start:end])
        while start and new_start and old.stems[start - 1] == new.stems[new_start - 1]:
            if not origins[start - 1] & own:
                break
            start, new_start = start - 1, new_start - 1
        while old.stems[end:] and old.stems[end : end + 1] == new.stems[new_end : new_end + 1]:
            if not origins[end] & own:
                break
            end, new_end = end + 1, new_end + 1
        if max(end - start, new_end - new_start) <= LONGEST_TERM:
            yield range(start, end), range(new_start, new_end)


def other_words(text: ContentWords, left_out: set[int]) -> Counter[str]:
    rest = (stem for at, stem in enumerate(text.stems) if at not in left_out)
    return Counter(stem for stem in rest if stem not in CLASS_TOKENS)


def tokens_of(text: ContentWords, run: range) -> list[str]:
    return text.tokens[text.places[run[0]] : text.places[run[-1]] + 1]


def _affixes(text: ContentWords, run: range) -> tuple[str, str]:
    before = reversed(text.tokens[: text.places[run[0]]])
    prefixes = list(takewhile(lambda token: is_affix(token) and not is_suffix(token), before))
    suffixes = takewhile(is_suffix, text.tokens[text.places[run[-1]] + 1 :])
    return "".join(reversed(prefixes)).replace(JOINER, ""), "".join(suffixes).replace(JOINER, "")


def without_affixes(new: ContentWords, run: range, old: ContentWords, old_run: range) -> list[str]:
    """The segmenter cannot split a word that it has never seen, but the old word shows how."""
    words = tokens_of(new, run)
    (prefix, suffix), (old_prefix, old_suffix) = _affixes(new, run), _affixes(old, old_run)
    if len(rest := words[0].removeprefix(old_prefix.removeprefix(prefix))) >= _SHORTEST_STEM:
        words[0] = rest
    if (
        old_suffix
        and not suffix
        and len(rest := words[-1].removesuffix(old_suffix)) >= _SHORTEST_STEM
    ):
        words[-1] = re.sub("ت$", "ة", rest) if rest != words[-1] else rest
    return words
