"""Writing tokens and marks out as prose: affixes joined, and spaces where the language has them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from tarjam.languages.placeholders import TOKENS
from tarjam.languages.preprocessor import Preprocessor, is_prefix, is_suffix
from tarjam.languages.table import Language
from tarjam.languages.tokeniser import HYPHEN, SLASH
from tarjam.segment import Kind, Mark, Piece, Segment

_CLOSERS = frozenset(".,;:?!)]}%…،؛؟")
_OPENERS = frozenset("([{$£¿¡#")
_NO_BREAK_SPACE = "\u00a0"


@dataclass
class Copied:
    """Text of the source that is written as it stands: a number, an address, an unknown word."""

    text: str


Item = str | Copied | Mark


@dataclass
class Style:
    """What the output takes over from its source sentence."""

    capitalised: bool
    straight_quotes: bool
    glued: Mapping[tuple[Piece, Piece], bool]  # for neighbours that are copied together


@dataclass
class _Unit:
    piece: Piece
    joins_left: bool = False
    joins_right: bool = False
    is_copied: bool = False

    @property
    def is_unspoken(self) -> bool:
        return isinstance(self.piece, Mark) and self.piece.kind not in TOKENS


def detokenise(
    items: Sequence[Item], preprocessor: Preprocessor, language: Language, style: Style
) -> Segment:
    units = _join_affixes(list(_without_stray_commas(items, style)), preprocessor)
    _punctuate([unit for unit in units if not unit.is_unspoken], language, style)
    pieces: list[Piece] = []
    waiting: list[Mark] = []
    previous = None
    for unit in units:
        if unit.is_unspoken:
            assert isinstance(unit.piece, Mark)
            waiting.append(unit.piece)
            continue
        # The space goes after the marks that close, and before those that open.
        depth, gap = 0, 0
        for place, mark in enumerate(waiting, 1):
            depth = max(depth + (mark.kind is Kind.OPEN) - (mark.kind is Kind.CLOSE), 0)
            gap = gap if depth else place
        space = _space(previous, unit, language, style) if previous else ""
        pieces += [*waiting[:gap], space, *waiting[gap:], unit.piece]
        previous, waiting = unit, []
    return merged([*pieces, *waiting])


def merged(pieces: Sequence[Piece]) -> Segment:
    """Join neighbouring strings, and drop empty ones."""
    if len(pieces) == 1:
        return tuple(filter(None, pieces))
    out: list[Piece] = []
    for is_text, group in groupby(filter(None, pieces), lambda piece: isinstance(piece, str)):
        run = list(group)
        out += ["".join(map(str, run))] if is_text else run
    return tuple(out)


def _join_affixes(items: Sequence[Item], preprocessor: Preprocessor) -> list[_Unit]:
    units: list[_Unit] = []
    prefixes: list[str] = []
    prefix_place = 0
    host: tuple[_Unit, list[str]] | None = None  # the last word, if a suffix can join it
    for item in [*items, "."]:
        if isinstance(item, Mark) and item.kind not in TOKENS:
            units.append(_Unit(item))
        elif isinstance(item, str) and is_prefix(item):
            prefix_place = prefix_place if prefixes else len(units)
            prefixes += [item] * (item not in prefixes)
            host = None
        elif isinstance(item, str) and is_suffix(item) and host:
            host[1].append(item)
            host[0].piece = preprocessor.word(host[1])
        elif (
            isinstance(item, str)
            and is_suffix(item)
            and not prefixes
            and _is_orphan(units, preprocessor)
        ):
            continue
        elif isinstance(item, str) and preprocessor.can_join(item.lstrip("+") or item):
            units.append(
                _Unit(preprocessor.word([*prefixes, item]), is_suffix(item) and not prefixes)
            )
            host, prefixes = (units[-1], [*prefixes, item]), []
        else:
            piece = item.text if isinstance(item, Copied) else item
            # A prefix before closing punctuation has lost its word, and means nothing alone.
            if prefixes and (piece not in _CLOSERS or all(u.is_unspoken for u in units)):
                units.insert(prefix_place, _Unit(preprocessor.word(prefixes), joins_right=True))
            units.append(_Unit(piece, is_copied=not isinstance(item, str)))
            host, prefixes = None, []
    return units[:-1]


def _is_orphan(units: list[_Unit], preprocessor: Preprocessor) -> bool:
    """A lone suffix may join a placeholder (%sஐ) or a name. An Arabic pronoun never does."""
    last = next((unit for unit in reversed(units) if not unit.is_unspoken), None)
    joins = not preprocessor.segmenter or preprocessor.segmenter.suffixes_join_placeholders
    return last is not None and not (joins and (last.is_copied or str(last.piece)[-1:].isalnum()))


def _without_stray_commas(items: Sequence[Item], style: Style) -> Iterator[Item]:
    """A comma that the model adds after a display would open the next line."""
    for previous, item in pairwise(["", *items]):
        follows_display = isinstance(previous, Mark) and previous.kind is Kind.DISPLAY
        if not (follows_display and item in (",", "،") and (previous, ",") not in style.glued):
            yield item


def _punctuate(units: list[_Unit], language: Language, style: Style) -> None:
    is_open = {'"': False, "'": False}
    quotes = ['"', '"'] if style.straight_quotes and not language.spaced else language.quotes
    capital_due = style.capitalised
    for place, unit in enumerate(units):
        word = unit.piece
        if isinstance(word, Mark) or unit.is_copied:
            capital_due = False
        elif word in (HYPHEN, SLASH):
            unit.piece, unit.joins_left, unit.joins_right = word[1], True, True
        elif word in is_open:
            closes = is_open[word] or all(later.piece != word for later in units[place + 1 :])
            is_open[word], unit.joins_left, unit.joins_right = not closes, closes, not closes
            unit.piece = quotes[closes] if word == '"' else word
        elif word in _CLOSERS or not word.strip("."):
            unit.piece, unit.joins_left = language.punctuation.get(word, word), True
            capital_due |= word in ".?!" and style.capitalised
        elif word in _OPENERS:
            unit.joins_right = True
        else:
            unit.joins_left |= word[0] == "'"
            unit.joins_right |= word[-1] == "'"
            if capital_due and word[0].isalnum():
                unit.piece, capital_due = word[0].upper() + word[1:], False


def _space(left: _Unit, right: _Unit, language: Language, style: Style) -> str:
    if language.spaced and right.piece in tuple(language.spaced) and not right.is_copied:
        is_time = (
            right.piece == ":" and style.glued.get((left.piece, right.piece)) and left.is_copied
        )
        return "" if is_time and isinstance(left.piece, str) else _NO_BREAK_SPACE
    # A quotation mark that closed after this word in the source may open after it here.
    opens_quote = right.piece in ('"', "'") and right.joins_right and not right.joins_left
    glued = style.glued.get((left.piece, right.piece)) and not opens_quote
    return "" if glued or left.joins_right or right.joins_left else " "
