"""What was written for a document, and what its user should look at."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from tarjam.documents.document import Note
from tarjam.translator.doubts import PlacedDoubt, summary

if TYPE_CHECKING:
    pass

_SHOWN_WORDS = 15
_SHOWN_NOTES = 20


@dataclass(frozen=True)
class Report:
    main: Path
    written: Sequence[Path]
    segments: int
    pdf: Path | None = None
    remembered: int = 0
    unknown: Mapping[str, int] = field(default_factory=dict)  # words, with their frequencies
    notes: Sequence[Note] = ()
    restored: Sequence[Note] = ()  # segments put back into the source language
    remarks: Sequence[str] = ()
    doubts: Sequence[PlacedDoubt] = ()
    kept: int = 0  # edits and additions by hand
    revised: Sequence[Note] = ()  # where the source changed under an edit, by the output's lines

    def summary(self) -> str:
        others = len(self.written) - 1 - bool(self.pdf)
        lines = [f"Wrote {self.main}" + f" and {_count(others, 'other file')}" * (others > 0)]
        lines += [f"Wrote {self.pdf}"] * bool(self.pdf)
        unchanged = f", {self.remembered:,} unchanged since the last run" * bool(self.remembered)
        lines.append(f"{_count(self.segments, 'segment')}{unchanged}")
        lines += [f"Kept {_count(self.kept, 'edit')} of yours"] * bool(self.kept)
        lines += map(str, self.revised)
        if self.unknown:
            frequent = Counter(self.unknown).most_common(_SHOWN_WORDS)
            listed = ", ".join(f"{word} ({count})" for word, count in frequent)
            more = ", ..." * (len(self.unknown) > _SHOWN_WORDS)
            lines.append(f"{_count(len(self.unknown), 'unknown word')}: {listed}{more}")
        lines += map(str, [*self.restored, *self.notes[:_SHOWN_NOTES]])
        if (hidden := len(self.notes) - _SHOWN_NOTES) > 0:
            lines.append(f"... and {_count(hidden, 'more note')}")
        return "\n".join([*lines, *self.remarks, *summary(self.doubts)])


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
