"""Cutting a segment into words. Formulae, numbers and addresses become named class tokens."""

import re
import unicodedata
from dataclasses import dataclass, field

from tarjam.languages.moses import sacremoses_tokeniser
from tarjam.languages.placeholders import TOKENS, named
from tarjam.languages.table import Language
from tarjam.segment import Kind, Mark, Piece, Segment
from tarjam.tex.characters import spelt_out
from tarjam.tex.expressions import find
from tarjam.tex.markup import identities, is_break

HYPHEN, SLASH = "@-@", "@/@"
JOINER = "+"  # `ال+` joins the next word, and `+ها` the one before

# Holds a mark's place. It is a letter, so the tokeniser treats what touches it as it would a word.
_MARK = "ǂ"
_SAME = str.maketrans(
    {"’": "'", "‘": "'", "“": '"', "”": '"', "„": '"', "«": '"', "»": '"', "‐": "-", "‑": "-"}
    | dict.fromkeys([*map(chr, range(32)), "\x7f", "\u200b", "\u200e", "\u200f", "\ufeff"], " ")
    # Pasted text has a typesetter's hints, ligatures and shapes of Arabic letters.
    | dict.fromkeys("\u00ad\u2060", "")
    | {
        shape: unicodedata.normalize("NFKC", shape).strip()
        for shape in map(
            chr, [*range(0xFB00, 0xFB07), *range(0xFB50, 0xFDF0), *range(0xFE70, 0xFEFD)]
        )
    }
)
_UNUSUAL = re.compile(f"[{re.escape(''.join(map(chr, _SAME)))}]")
_INDIC = "\u0900-\u0963\u0970-\u0dff"  # their vowel signs are not \w
_JOINERS = "\u200c\u200d"  # part of the word before them, in any script
_RUN = rf"(?:[^\W_]|[{_INDIC}{_JOINERS}])+"
_ORDINARY = re.compile(rf'([("]*)({_RUN}+(?:-{_RUN}+)*)([)"]*[.,;:?!،؛؟]?)')
_LITERAL = re.compile(
    rf"""([(\["'<]*)((?:\w+://|www\.)[^{_MARK}]+?|[\w.+-]+@\w[\w.-]+?|[\w.\\/-]*[_\\][^{_MARK}]*?\w"""
    r"""(?:\(\))?|\w+\(\)|--[a-z][\w-]*\w|[\w/-]{2,}\.(?:[a-z]{2,4}|[chm]))([)\]"'>.,;:?!،؛؟]*)""",
    re.ASCII,
)
_LONGEST_WORD = 200  # anything longer is data, and would be slow to look into
_CHUNK = re.compile(r"\S+")
_NUMBER = re.compile(r"\d+(?:[.,٫٬]\d+)*")
_LETTER = re.compile(r"[A-Za-zα-ωΓ-Ω]")
# The A of "A set" is a word; that of "the set A" or "A is a set" is not.
_ARTICLE = re.compile(r'(?:^\s*|[.?!:)]\s+|["(])A(?=\s(?!(?:is|and|has|or|be|are)\b|[=<>+]))')
# Where a word in another script touches Latin letters or a number: و5, لـx, %sஐ
_ARABIC = "\u0620-\u065f\u066e-\u06d3\u06d5-\u06ef\u06fa-\u06ff\u0750-\u077f\u08a0-\u08ff"
_PARTS = re.compile(
    rf"{_MARK}|[{_JOINERS}]*+(?:[{_ARABIC}][{_ARABIC}{_JOINERS}]*|[{_INDIC}][{_INDIC}{_JOINERS}]*)"
    rf"|[^{_MARK}{_ARABIC}{_INDIC}]+"
)
# A full stop with no space after it: before a mark, a dash, a note's number or another word
_TIGHT_STOP = re.compile(
    rf"(?<=[^\W\d_])\.(?=[{_MARK}-])|(?<=[a-z]{{3}})\.(?=\d+\W*$)|\.(?=([A-Z][a-z]+)\W*$)"
)
_SUFFIX = re.compile(rf"[{_JOINERS}]*+[{_INDIC}][{_INDIC}{_JOINERS}]*")
_DOTTED = re.compile(rf"[{_ARABIC}{_INDIC}{_JOINERS}.]+")
_CACHE_SIZE = 1 << 19


@dataclass
class Words:
    """A sentence's words, with all that is needed to put its marks and spacing back."""

    words: list[str] = field(default_factory=list)
    written: list[Piece] = field(default_factory=list)
    glued: list[bool] = field(default_factory=list)  # had no space before it
    unspoken: list[tuple[int, Mark]] = field(
        default_factory=list
    )  # and the word that each precedes


@dataclass
class _Whole:
    """An expression in plain text, such as -5 or (2, 5), which is one word."""

    kind: Kind
    text: str


class Tokeniser(dict[str, tuple[tuple[str, str], ...]]):
    """Maps text between spaces to its words, each with the text that it came from."""

    def __init__(self, language: Language, letters_are_symbols: bool) -> None:
        self._language, self._letters_are_symbols = language, letters_are_symbols
        self._joined = _Joined(self)

    def line(self, segment: Segment) -> str:
        """Return just the words, with spaces between. This is the fast way, for corpora."""
        if len(segment) == 1 and isinstance(segment[0], str) and _MARK not in segment[0]:
            text = _tidy(segment[0])
            if not any(find(text, {})):
                return " ".join(map(self._joined.__getitem__, self._with_articles(text).split()))
        return " ".join(self.words(segment).words)

    def words(self, segment: Segment) -> Words:
        text, spoken, unspoken = _flatten(segment)
        found, starts, ends = Words(), [], []
        marks = iter(spoken)
        names = iter(identities(p for p in spoken if isinstance(p, Mark)) if spoken else ())
        for match in _CHUNK.finditer(self._with_articles(text)):
            at = match.start()
            for index, (word, written) in enumerate(self[match[0]]):
                starts.append(at)
                ends.append(at := at + len(written))
                piece = next(marks) if written == _MARK else written
                if isinstance(piece, Mark):
                    word = named(piece.kind, next(names))
                elif isinstance(piece, _Whole):
                    word, piece = named(piece.kind, piece.text), piece.text
                found.words.append(word)
                found.written.append(piece)
                found.glued.append(index > 0)
        position = 0
        for offset, mark in unspoken:
            # A span grows to whole words.
            limits, reach = (ends, offset) if mark.kind is Kind.OPEN else (starts, offset - 1)
            while position < len(limits) and limits[position] <= reach:
                position += 1
            found.unspoken.append((position, mark))
        return found

    def __missing__(self, chunk: str) -> tuple[tuple[str, str], ...]:
        if len(self) > _CACHE_SIZE:
            self.clear()
        if len(chunk) > _LONGEST_WORD:
            parts = [part for part in re.split(f"({_MARK})", chunk) if part]
            return tuple((named(Kind.LITERAL, part), part) for part in parts)
        if match := _LITERAL.fullmatch(chunk):
            before, after = ([(sign, sign) for sign in match[n]] for n in (1, 3))
            words = [*before, (named(Kind.LITERAL, match[2]), match[2]), *after]
        elif (loose := self._language.loose_prefix) and re.fullmatch(loose, chunk):
            words = [(chunk + JOINER, chunk)]
        else:
            parts = self._split(chunk)
            words = [word for at in range(len(parts)) for word in self._name(parts, at)]
        self[chunk] = tuple(words)
        return self[chunk]

    def _split(self, chunk: str) -> list[str]:
        """Return parts that add up to `chunk`."""
        for tight in _TIGHT_STOP.finditer(chunk):
            # A word that seldom opens a sentence is more likely code, as in torch.Tensor.
            if not tight[1] or tight[1].lower() in self._language.starters:
                return [*self._split(chunk[: tight.end()]), *self._split(chunk[tight.end() :])]
        if match := _ORDINARY.fullmatch(chunk):
            parts = [*match[1], *re.split("(-)", match[2]), *match[3]]
        else:
            # Format characters and marks belong to their word, but Moses would split them off.
            hidden = "".join("a" if _is_part_of_word(letter) else letter for letter in chunk)
            tokeniser = sacremoses_tokeniser(self._language.code)
            tokens = tokeniser.tokenize(
                hidden.lower() if "MULTI" in hidden else hidden, escape=False
            )
            parts, at = [], 0
            for token in tokens:
                word, at = chunk[at : at + len(token)], at + len(token)
                stem = word.rstrip(".") or word
                parts += [*filter(None, re.split("(-+)", stem)), *filter(None, [word[len(stem) :]])]
            if at != len(chunk):
                return re.findall(rf"{_MARK}|[^{_MARK}]+", chunk)
        if "." in parts[1:]:
            stop = parts.index(".", 1)
            if parts[stop - 1].lower() in self._language.abbreviations:
                parts[stop - 1 : stop + 1] = [parts[stop - 1] + "."]
        return parts

    def _is_symbol(self, word: str) -> bool:
        if self._language.is_latin:
            is_word = word in ("a", "I") or (word, self._language.code) == ("y", "fr")
        else:
            is_word = self._language.script == "Greek" and not word.isascii()
        return self._letters_are_symbols and not is_word and bool(_LETTER.fullmatch(word))

    def _with_articles(self, text: str) -> str:
        if not (self._letters_are_symbols and self._language.is_latin and "A" in text):
            return text
        return _ARTICLE.sub(lambda match: match[0][:-1] + "a", text)

    def _name(self, parts: list[str], at: int) -> list[tuple[str, str]]:
        part = parts[at]
        if part in ("-", "/") and 0 < at < len(parts) - 1:
            return [(HYPHEN if part == "-" else SLASH, part)]
        # The stops of an abbreviation do not make affixes of its letters.
        runs, words = [part] if _DOTTED.fullmatch(part) else _PARTS.findall(part), []
        for index, run in enumerate(runs):
            if _NUMBER.fullmatch(run):
                word = named(Kind.NUMBER, run)
            elif self._is_symbol(run):
                word = named(Kind.TERM, run)
            elif run == _MARK or len(runs) == 1:
                word = run
            elif _SUFFIX.fullmatch(run):
                word = JOINER * (index > 0) + run
            elif index == 0 and run.isalpha() and (runs[1] == _MARK or run >= "\u0621"):
                word = run + JOINER
            elif index and run[0].isalpha() and runs[index - 1] == _MARK:
                word = JOINER + run
            else:
                word = run
            words.append((word, run))
        return words


class _Joined(dict[str, str]):
    def __init__(self, tokeniser: Tokeniser) -> None:
        self._tokeniser = tokeniser

    def __missing__(self, chunk: str) -> str:
        if len(self) > _CACHE_SIZE:
            self.clear()
        self[chunk] = " ".join(word for word, _ in self._tokeniser[chunk])
        return self[chunk]


def _is_part_of_word(letter: str) -> bool:
    return letter == _MARK or unicodedata.category(letter) in ("Mn", "Mc", "Cf")


def _tidy(text: str, is_first: bool = True) -> str:
    # The -- that opens a line starts an option, as after a space. After a mark it is a dash.
    text = spelt_out(f" {text}")[1:] if is_first else spelt_out(text)
    text = unicodedata.normalize("NFC", text)
    return text.translate(_SAME) if _UNUSUAL.search(text) else text


def _flatten(segment: Segment) -> tuple[str, list[Piece | _Whole], list[tuple[int, Mark]]]:
    """Return the text, what each stand-in letter holds the place of, and the unspoken marks."""
    parts, size = list[str](), 0
    spoken: list[Piece | _Whole] = []
    unspoken = []
    for piece in segment:
        if isinstance(piece, str):
            text = _tidy(piece, is_first=not parts)
            parts.append(_with_wholes(text, spoken, after_mark=bool(parts) and parts[-1] == _MARK))
        elif piece.kind in TOKENS:
            parts.append(_MARK)
            spoken.append(piece)
        else:
            unspoken.append((size, piece))
            parts.append(" " if is_break(piece) else "")
        size += len(parts[-1])
    return "".join(parts), spoken, unspoken


def _with_wholes(text: str, spoken: list[Piece | _Whole], after_mark: bool) -> str:
    """Return `text` with a stand-in letter for each expression, which is added to `spoken`."""
    parts, position = [], 0
    for start, end, kind, _ in find(text, {}):
        if after_mark and start == 0 and text[0] in "-–":
            continue  # the hyphen of %s-1 is no sign
        parts.append(text[position:start])
        spoken += [_MARK] * parts[-1].count(_MARK) + [_Whole(kind, text[start:end])]
        position = end
    spoken += [_MARK] * text.count(_MARK, position)
    return _MARK.join([*parts, text[position:]])
