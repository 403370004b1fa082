"""One string of a program, as segments to translate inside a frame that stays as it is."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from tarjam.documents.catalogues.dialects import Dialect
from tarjam.documents.catalogues.layout import (
    edges_of_cut_spans,
    flattened,
    kept_apart,
    trimmed,
    without_letter,
    wrapped,
)
from tarjam.documents.limits import check_paragraph
from tarjam.languages import accelerators
from tarjam.languages.accelerators import Accelerator
from tarjam.languages.detokeniser import merged
from tarjam.segment import Mark, Piece, Segment, as_written, marks
from tarjam.tex import markup
from tarjam.tex.inline import read_line
from tarjam.tex.light_markup import with_light_markup, with_names

_LAYOUT = re.compile(r"( *[\t\n\r\f\v][ \t\n\r\f\v]*| {2,})")
_LINE_END = re.compile("([\r\n])")
# Two spaces in the middle of a sentence are a slip of the finger, not a gap between columns.
_SLIP = re.compile(r"(?<=\w )([a-z]+,? ) (?=[a-z])")
# A long line that goes on in lower case was wrapped by hand, in the middle of a sentence.
_WRAP = re.compile(r"(?<=[^\n\t]{29}[\w,])\n(?=[a-z])")
_OPTION = r"(?<![\w-])--?[a-z][\w-]*(?:\[?=[\w-]+\]?)?"
_CODE = r":[a-z:]{1,60}:`[^`]+`|``(?:(?!'')[^`])+``|`[^`\s]+`"
_PLAIN_DIRECTIVE = re.compile(r"[^a-zA-Z]*[hlz]*[sSdiuf@]")
# The keywords of a .desktop file, and the plural forms of Laravel and Symfony.
_LIST = re.compile(
    r"(?:[^;\s][^;\n]*;)+(?:[^;\s][^;\n]*)?|\w+(?:\|\w+)+|[^|\n]+(?:\|[A-Z%\[\]][^|\n]*)+"
)
_ITEM_END = re.compile("([;|])")
_BARE_AMPERSAND = re.compile(r"&(?!#?\w+;)")


class Message:
    def __init__(
        self, pieces: Segment, dialect: Dialect, markers: str, layout: re.Pattern[str] = _LAYOUT
    ) -> None:
        """`pieces` have their placeholders as marks; `markers` may begin an accelerator."""
        self._dialect, self._markers, self.marks = dialect, markers, marks(pieces)
        self._layout = layout
        self._directives = [d for mark in self.marks for d in self._arguments(mark)]
        self._prose = "".join(piece for piece in pieces if isinstance(piece, str))
        self._is_markup = "kde-kuit" in dialect.formats or any(
            mark.source.startswith("</") or mark.source.endswith("/>") or mark.source == "&amp;"
            for mark in self.marks
        )
        self._is_icu = any(markup.is_break(m) and m.source[0] == "{" for m in self.marks)
        self._accelerator: tuple[int, Accelerator] | None = None
        self._frame: list[list[Piece]] = [[]]  # before, between and after the segments
        self._wraps: list[list[float]] = []
        self.segments: list[Segment] = []
        for run in self._runs(pieces, layout):
            before, prose, after = trimmed(run)
            self._frame[-1] += before
            if prose:
                self._add(prose, markers)
                self._frame.append(list(after))

    @classmethod
    def of_catalogue(cls, text: str | Segment, dialect: Dialect, markers: str) -> "Message":
        markers = markers.replace("~", "") if dialect.has_tildes else markers
        pieces = cls._read(text, dialect, markers)
        return cls(
            pieces, dialect, markers, _ITEM_END if _LIST.fullmatch(flattened(pieces)) else _LAYOUT
        )

    @staticmethod
    def _read(text: str | Segment, dialect: Dialect, markers: str) -> Segment:
        if isinstance(text, str):
            is_code = dialect.formats or markup.has_variables(text) or "$" not in text
            text = (text,) if is_code else read_line(text)
        first, last = dialect.literals
        pieces = markup.mark_up(text, first, f"{last}|{_OPTION}|{_CODE}")
        pieces = with_light_markup(pieces, is_software=True)
        place = accelerators.find(line := flattened(pieces), markers)
        return pieces if place is not None and line[place] == "_" else with_names(pieces)

    def parts_of(self, translation: str | Segment) -> list[Segment]:
        """Cut a written translation as its source was cut, if that gives as many segments."""
        if not translation:
            return []
        if not isinstance(translation, str) and not marks(translation):
            translation = as_written(translation)
        pieces = self._read(translation, self._dialect, self.marker)
        parts = Message(pieces, self._dialect, "", self._layout).segments
        return parts if len(parts) == len(self.segments) else []

    def can_do_without(self, mark: Mark) -> bool:
        """Say whether the program allows a translation that leaves out a placeholder."""
        if "rust" in self._dialect.formats or self._dialect.has_tildes:
            return False
        if self._dialect.is_qt or not any(self._arguments(mark)):
            return True
        # printf cannot skip an argument, and Python's wants them all.
        names = markup.identities(self.marks, self._dialect.is_printf)
        is_last = names[self.marks.index(mark)].startswith(f"%{len(self._directives)}$")
        return is_last and not self._keeps_order()

    @property
    def accelerator(self) -> Accelerator | None:
        return self._accelerator[1] if self._accelerator else None

    @classmethod
    def of_prose(cls, text: str) -> "Message":
        """Each line is read alone, so that a stray dollar cannot reach into the next."""
        pieces: list[Piece] = []
        for number, line in enumerate(text.split("\n"), 1):
            check_paragraph((line,), "the text", number)
            check_paragraph(segment := read_line(line), "the text", number)
            pieces += "\n", *with_light_markup(segment)
        markers = accelerators.markers_in_prose(text)
        return cls(markup.renumbered(pieces[1:]), Dialect(), markers, _LINE_END)

    @property
    def marker(self) -> str:
        return self._accelerator[1].marker if self._accelerator else ""

    def write(self, translations: Sequence[Segment]) -> str:
        return as_written(self.assemble(translations))

    def assemble(self, translations: Sequence[Segment]) -> Segment:
        """Return the whole message, with one translation in the place of each segment."""
        pieces = list(self._frame[0])
        for number, (translation, after) in enumerate(
            zip(translations, self._frame[1:], strict=True)
        ):
            pieces += [*self._finished(number, translation), *after]
        return self._numbered(kept_apart(merged(pieces)))

    def _runs(self, pieces: Segment, layout: re.Pattern[str]) -> Iterator[Segment]:
        """Cut where the layout has a gap, and before an argument that must keep its turn."""
        parts: list[Piece] = []
        cuts: set[int] = set()
        keeps_order, seen = self._keeps_order(), False
        for piece in pieces:
            if isinstance(piece, str):
                text = piece.replace("\0", " ")  # which stands for a wrap
                if layout is _LAYOUT:
                    text = _WRAP.sub("\0", _SLIP.sub(r"\1", text))
                split = layout.split(text)
                cuts.update(range(len(parts) + 1, len(parts) + len(split)))
                parts += split
                continue
            if markup.is_break(piece):
                cuts |= {len(parts), len(parts) + 1}
            elif keeps_order and self._takes_argument(piece):
                cuts |= {len(parts)} if seen else set()
                seen = True
            parts.append(piece)
        edges = sorted({0, len(parts), *cuts, *edges_of_cut_spans(parts, cuts)})
        return (merged(parts[start:end]) for start, end in pairwise(edges))

    def _keeps_order(self) -> bool:
        if self._dialect.is_qt:
            return False
        if not self._dialect.can_number or any(
            "*" in d[0] or d[0] == "%m" for d in self._directives
        ):
            return True
        # With no word on the format, "%d %b" may be a date, which cannot be numbered.
        return not self._dialect.is_printf and not all(
            d["place"] or _PLAIN_DIRECTIVE.fullmatch(d["rest"]) for d in self._directives
        )

    def _takes_argument(self, mark: Mark) -> bool:
        if self._dialect.has_tildes:
            return mark.source.startswith("~")
        return any(not directive["place"] for directive in self._arguments(mark))

    def _arguments(self, mark: Mark) -> Iterator[re.Match[str]]:
        source = mark.source if markup.holds_arguments(mark) else ""
        return markup.directives(source, self._dialect.is_printf)

    def _add(self, prose: Segment, markers: str) -> None:
        pieces = [self._dialect.unescaped(p) if isinstance(p, str) else p for p in prose]
        if markers and not self._accelerator:
            text = flattened(pieces)
            if (place := accelerators.find(text, markers)) is not None:
                self._accelerator = len(self.segments), Accelerator(*text[place : place + 2])
                pieces = without_letter(pieces, place)
        text = "".join(piece for piece in pieces if isinstance(piece, str))
        self._wraps.append([match.start() / len(text) for match in re.finditer("\0", text)])
        self.segments.append(
            tuple(p.replace("\0", " ") if isinstance(p, str) else p for p in pieces)
        )

    def _finished(self, number: int, translation: Segment) -> Segment:
        if not as_written(translation).strip():  # an empty entry would show nothing to correct
            translation = self.segments[number]
        pieces = wrapped(merged(translation), self._wraps[number])
        has_key = self._accelerator and self._accelerator[0] == number
        # A person may have chosen a key, here or in an entry with the same words.
        chosen = accelerators.chosen(
            flattened(pieces), self._markers, flattened(self.segments[number])
        )
        if not has_key and accelerators.has_name(flattened(pieces)):
            chosen = ""
        if chosen and has_key and chosen == self.marker:
            return tuple(self._escaped(p, "") if isinstance(p, str) else p for p in pieces)
        pieces = tuple(
            self._escaped(accelerators.unmarked(p, chosen), self.marker)
            if isinstance(p, str)
            else p
            for p in pieces
        )
        if self._accelerator and has_key:
            return accelerators.placed(pieces, self._accelerator[1])
        return pieces

    def _escaped(self, text: str, marker: str) -> str:
        text = self._dialect.escaped(text)
        if self._is_icu:
            text = re.sub(r"'$", "’", text).replace("{", "(").replace("}", ")")
        # A sign that the source has bare needs no escape.
        if self._is_markup and "&" not in self._prose:
            text = _BARE_AMPERSAND.sub("&amp;", text)
        if self._is_markup and "<" not in self._prose:
            text = text.replace("<", "&lt;")
        if marker and self._prose.count(marker) == 1:
            text = text.replace(marker, 2 * marker)
        return text

    def _numbered(self, pieces: Segment) -> Segment:
        if self._dialect.is_qt or len(self.marks) < 2:
            return pieces
        return markup.with_numbered_arguments(pieces, self.marks, self._dialect.is_printf)
