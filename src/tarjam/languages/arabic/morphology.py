"""Arabic spelling and clitics.

Conjunctions, prepositions and pronouns are written as part of a word, so a corpus shows few of the
forms that a stem can take. They are split off wherever the corpus has the rest as a word too, and
only if joining the parts gives the word back. The article stays on its word, where the LM can see
it agree: splitting it off scores lower.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from tarjam.languages.table import knowledge
from tarjam.languages.tokeniser import JOINER

ARTICLE = "ال"
TATWEEL = "ـ"

_MARKS = re.compile("[\u064b-\u0652\u0670\u0640]")
_BOTH = "كلا"  # with the mark it would mean "each"
_ACCUSATIVE = re.compile("(?:\u064b\u0651?[اى]|[اى]\u064b)$")
_ARABIC_WORD = re.compile("[\u0621-\u064a]+")
_LOOSE = str.maketrans("أإآىة", "ااايه")
_SLIP_RATIO = 8  # a spelling this much rarer than a more careful one is a slip


def bare(word: str) -> str:
    return _MARKS.sub("", word) or word


class Arabic:
    suffixes_join_placeholders = False

    def __init__(self, counts: Mapping[str, int]) -> None:
        self._counts = counts
        self._facts = knowledge("arabic", __file__)
        self._whole = frozenset(self._facts["whole"])

    @staticmethod
    def learn(written: Mapping[str, int]) -> tuple[dict[str, int], dict[str, str], dict[str, str]]:
        """Return the counts of bare words, their slips' corrections, and how to write them."""
        counts: Counter[str] = Counter()
        accusatives: Counter[str] = Counter()
        for word, count in written.items():
            counts[bare(word)] += count
            accusatives[bare(word)] += count * bool(_ACCUSATIVE.search(word))
        careful: dict[str, str] = {}
        for word, _ in counts.most_common():
            careful.setdefault(word.translate(_LOOSE), word)
        corrections = {}
        for word, count in counts.items():
            usual = careful[word.translate(_LOOSE)]
            # Only a missing hamza is safe to correct: أن and إن, or على and علي, are all words.
            lacks_hamza = all(
                ours in (theirs, "ا") for ours, theirs in zip(word, usual, strict=True)
            )
            if lacks_hamza and counts[usual] >= _SLIP_RATIO * count:
                corrections[word] = usual
        spellings = {
            word: f"{word[:-1]}\u064b{word[-1]}"
            for word, count in accusatives.items()
            if 3 * count > counts[word] and word != _BOTH
        }
        return dict(counts), corrections, spellings

    def normalised(self, word: str) -> str:
        return bare(word)

    def split(self, word: str) -> list[str]:
        if word.endswith(JOINER) and _ARABIC_WORD.fullmatch(word[:-1]):
            return [
                prefix + JOINER for prefix in re.findall("ال|.", word[:-1].replace("لل", "لال"))
            ]
        if not _ARABIC_WORD.fullmatch(word):
            return [word]
        parts, rest = [], word
        for prefixes in (
            self._facts["conjunctions"],
            self._facts["prepositions"],
        ):
            if rest[0] in prefixes and (remainder := self._after_prefix(rest)):
                parts.append(rest[0] + JOINER)
                rest = remainder
        parts += [rest] if rest.startswith(ARTICLE) else self._before_pronoun(rest)
        return parts if self.join(parts) == word else [word]

    def _uses(self, word: str) -> int:
        count = self._counts.get
        return count(word, 0) + count(ARTICLE + word, 0)

    def _is_stem(self, word: str) -> bool:
        return word in self._whole or ARTICLE + word in self._counts

    def _after_prefix(self, word: str) -> str | None:
        rest = "ا" + word[1:] if word.startswith("لل") else word[1:]
        if len(rest) < 2 or self._is_stem(word):
            return None
        if rest.startswith((ARTICLE, "بال", "لل")) and len(rest) > 4:
            return rest
        if word[0] == "ك":
            return None
        uses = self._uses(rest) + (self._uses(rest[1:]) if rest[0] in "بل" and len(rest) > 4 else 0)
        uses = uses or len(self._before_pronoun(rest)) - 1
        needed = self._counts.get(word, 0) if len(rest) < 4 else 1
        return rest if uses >= max(needed, 1) else None

    def _before_pronoun(self, word: str) -> list[str]:
        for pronoun in self._facts["pronouns"]:
            base = word.removesuffix(pronoun)
            if 2 < len(base) < len(word) and not self._is_stem(word):
                stem = max(base, re.sub("ت$", "ة", base), key=self._uses)
                if self._uses(stem):
                    return [stem, JOINER + pronoun]
        return [word]

    def join(self, parts: Sequence[str]) -> str:
        """Join clitics and a stem. Prefixes alone are written as they join a formula."""
        word, has_pronoun = "", bool(parts) and parts[-1].startswith(JOINER)
        for part in parts:
            letters = part.strip(JOINER)
            if has_pronoun and len(part) > 4 and ARTICLE + part not in self._counts:
                letters = letters.removeprefix(ARTICLE)  # a word has one or the other
            if part.startswith(JOINER):
                word = re.sub("ة$", "ت", word)
                word = re.sub("(?<=^عل)ى$|(?<=^إل)ى$|(?<=^لد)ى$", "ي", word).replace("ى", "ا")
            elif word.endswith(ARTICLE) or word.endswith("لل"):
                letters = (
                    letters.removeprefix(ARTICLE) if letters[2:3] in ("", "ذ", "ت") else letters
                )
            elif word.endswith("ل") and letters.startswith(ARTICLE):
                letters = letters[1:]
            word += letters
        dangling = bool(parts) and parts[-1].endswith(JOINER) and not word.endswith("و")
        return word + TATWEEL * dangling

    @staticmethod
    def can_join(word: str) -> bool:
        return bool(_ARABIC_WORD.fullmatch(word) or _ARABIC_WORD.fullmatch(bare(word)))
