"""What PO and XLIFF share: which segments need an engine, and which the file itself translates."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from tarjam.core.errors import InputError, TarjamError
from tarjam.documents.catalogues import locales
from tarjam.documents.catalogues.message import Message
from tarjam.documents.document import Passage, Style
from tarjam.languages import accelerators
from tarjam.languages.table import language
from tarjam.segment import Doubt, Segment, as_written
from tarjam.tex.fitting import with_marks_of

_USUAL_SHARE = 0.1  # of the most frequent accelerator mark


class Filling:
    def __init__(self, path: Path) -> None:
        self._name = path.name
        self.passages: list[Passage] = []
        self._known: dict[str, Counter[tuple[Segment, Segment]]] = defaultdict(Counter)
        self._answers: dict[Segment, Segment | int] = {}  # a translation, or a passage's number

    def learn(self, source: Message, translation: Message) -> None:
        if len(source.segments) == len(translation.segments):
            for pair in zip(source.segments, translation.segments, strict=True):
                self._known[as_written(pair[0])][pair] += 1

    def ask(self, message: Message, line: int) -> None:
        for segment in message.segments:
            if segment in self._answers:
                continue
            known = self._known.get(as_written(segment), Counter()).most_common()
            matches = (with_marks_of(segment, translation) for (_, translation), _ in known)
            self._answers[segment] = next(filter(None, matches), len(self.passages))
            if isinstance(self._answers[segment], int):
                self.passages.append(Passage(segment, self._name, line))

    def is_matched(self, message: Message) -> bool:
        answers = [self._answers[segment] for segment in message.segments]
        return bool(answers) and not any(isinstance(answer, int) for answer in answers)

    def doubts(self, messages: Iterable[Message], style: Style) -> list[Doubt]:
        answers = (self._answers[segment] for message in messages for segment in message.segments)
        return [d for a in answers if isinstance(a, int) for d in style.doubts.get(a, ())]

    def answer(self, message: Message, translations: Sequence[Segment]) -> Segment:
        answers = (self._answers[segment] for segment in message.segments)
        return message.assemble([translations[a] if isinstance(a, int) else a for a in answers])


def markers_of(sources: Iterable[str]) -> str:
    """Return the accelerator marks that a catalogue uses, so that a stray "Q&a" is not one."""
    used = Counter(text[at] for text in sources if (at := accelerators.find(text)) is not None)
    return "".join(m for m, count in used.items() if count >= _USUAL_SHARE * max(used.values()))


def check_style(style: Style) -> None:
    if style.bilingual or not style.emphasis:
        raise TarjamError("A catalogue keeps its form. Leave out --bilingual and --no-emphasis.")


def check_source(path: Path, line: int | None, declared: str, source: str) -> None:
    if not locales.is_unset(declared) and not language(source).is_called(declared):
        problem = f"its messages are in {declared}, but the system reads {source}."
        raise InputError(path, line, f"{problem} Choose another --system.")


def check_target(
    path: Path, line: int | None, fields: dict[str, str], texts: Iterable[str], target: str
) -> None:
    if found := locales.other_language(fields, texts, target):
        problem = f"this catalogue is {found}, but the system writes {target}."
        raise InputError(path, line, f"{problem} Choose another --system, or give the template.")


def summary(filled: int, matched: int, kept: int, state: str) -> str:
    return (
        f"Entries: {filled:,} filled and marked {state} ({matched:,} from matches in the file), "
        f"{kept:,} left as they were"
    )
