"""What PO and XLIFF share: which segments need an engine, and which are reviewed."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from tarjam.core.errors import InputError, TarjamError
from tarjam.documents.catalogues import locales
from tarjam.documents.catalogues.forms import PluralForm
from tarjam.documents.catalogues.message import Message
from tarjam.documents.document import Passage, Style
from tarjam.documents.known import Known
from tarjam.languages.grammar import grammar_of
from tarjam.languages.sentences import with_margins
from tarjam.languages.table import language
from tarjam.segment import (
    Context,
    Doubt,
    Origin,
    Segment,
    Translation,
    as_written,
    marks,
    with_context,
    without_context,
)
from tarjam.tex.fitting import with_marks_of


class About(NamedTuple):
    """What a reviewer should know of a passage."""

    context: str = ""
    comments: Sequence[str] = ()
    form: str = ""
    earlier: str = ""  # a translation that needs review


@dataclass
class Slot:
    """The place of one translation: an entry, or one form of it."""

    message: Message
    about: About
    line: int
    given: str | Segment = ""  # what it has already, from the file or from a memory
    is_trusted: bool = False  # whether that was reviewed
    form: PluralForm | None = None
    segments: list[Segment] = field(init=False)  # with what tells them from their like

    def __post_init__(self) -> None:
        self.segments = list(map(self._in_context, self.message.segments))

    def _in_context(self, segment: Segment) -> Segment:
        own, form = marks(segment), self.form
        may_drop = form and form.may_drop and form.counter in own
        optional = own.index(form.counter) if may_drop and form and form.counter else None
        context = Context(self.about.context, self.about.form, optional)
        return segment if context == Context() else with_context(segment, context)


class Outcome(NamedTuple):
    pieces: Segment | None  # None if what was given stays, letter for letter
    is_reviewed: bool
    doubts: list[Doubt]


class Filling:
    def __init__(self, path: Path, known: Known, target: str | None) -> None:
        self._name, self._outside, self._target = path.name, known, target
        self.passages: list[Passage] = []
        self.abouts: list[About] = []
        self._in_file: dict[str, Counter[tuple[str, Segment]]] = defaultdict(Counter)
        self._places: dict[Segment, int] = {}  # among the passages
        # By a segment without its margins, which is what a reviewer sees and corrects.
        self._proposed: dict[Segment, Translation] = {}
        self._forms: dict[Segment, PluralForm] = {}

    def learn(self, context: str, source: Message, translation: str | Segment) -> None:
        """Take a reviewed entry of the file as a guess for others with the same words."""
        for segment, own in zip(source.segments, source.parts_of(translation), strict=False):
            self._in_file[as_written(segment)][context, own] += 1

    def ask(self, slots: Sequence[Slot]) -> None:
        contexts = defaultdict(set)
        for slot in slots:
            for segment in slot.message.segments:
                contexts[segment].add(slot.about.context)
        for slot in slots:
            is_corrected = any(self._outside.correction(_core(s)) for s in slot.segments)
            if slot.given and not (is_corrected or self._outside.lists_drafts):
                continue
            given = list(map(with_marks_of, slot.segments, slot.message.parts_of(slot.given)))
            if slot.is_trusted and not is_corrected and not (given and all(given)):
                continue  # a row could not show it as it will be written
            for at, segment in enumerate(slot.segments):
                if segment not in self._places:
                    is_alone = len(contexts[without_context(segment)]) == 1
                    self._add(slot, segment, given[at] if given else None, is_alone)

    def _add(self, slot: Slot, segment: Segment, given: Segment | None, is_alone: bool) -> None:
        core, bare = _core(segment), without_context(segment)
        guess = None if given else self._match(bare, slot.about.context)
        if not (given or guess) and is_alone and bare != segment:
            guess = self._outside.correction(_core(bare))
        if slot.form:
            self._forms[core] = slot.form
        if pieces := given or (guess and self._counted(core, guess)):
            origin = Origin.MEMORY if given and slot.is_trusted else Origin.ENGINE
            self._proposed.setdefault(core, Translation(_core(pieces), origin=origin))
        if not guess or self._outside.lists_drafts or self._outside.correction(core):
            self._places[segment] = len(self.passages)
            self.passages.append(Passage(segment, self._name, slot.line))
            self.abouts.append(slot.about._replace(comments=[*slot.about.comments, *_keys(slot)]))

    def _match(self, segment: Segment, context: str) -> Segment | None:
        known = self._in_file.get(as_written(segment), Counter()).most_common()
        fits = (with_marks_of(segment, own) for (its, own), _ in known if context in ("", its))
        return next(filter(None, fits), None)

    def _counted(self, core: Segment, pieces: Segment) -> Segment:
        form = self._forms.get(core)
        if not (form and form.counter and self._target):
            return pieces
        return grammar_of(self._target).counted(pieces, form.counter, form.least, form.may_drop)

    def proposal(self, segment: Segment, best: Translation) -> Translation:
        """Return what to offer for a passage, for which the engine's answer is `best`."""
        if best.origin is Origin.CORRECTION:
            return best
        left, core, right = with_margins(segment)
        if found := self._proposed.get(core):
            return replace(found, pieces=tuple(filter(None, (*left, *found.pieces, *right))))
        if (pieces := self._counted(core, best.pieces)) == best.pieces:
            return best
        doubts = tuple(doubt._replace(translation=as_written(pieces)) for doubt in best.doubts)
        return replace(best, pieces=pieces, doubts=doubts, origin=Origin.ENGINE)

    def outcome(self, slot: Slot, translations: Sequence[Segment], style: Style) -> Outcome:
        places = [self._places.get(segment) for segment in slot.segments]
        found = [
            without_context(translations[at]) if at is not None else self._offered(segment)
            for segment, at in zip(slot.segments, places, strict=True)
        ]
        saved = [at is not None and style.origins.get(at) is Origin.CORRECTION for at in places]
        if slot.given and not any(saved) and not any(map(self._is_changed, slot.segments, found)):
            return Outcome(None, slot.is_trusted, [])
        if slot.given:  # a part that has no passage keeps its words
            given = map(with_marks_of, slot.segments, slot.message.parts_of(slot.given))
            for number, own in enumerate(given):
                found[number] = own if own and places[number] is None else found[number]
        is_reviewed = any(saved) and (all(saved) or slot.is_trusted)
        doubts = [d for at in places if at is not None for d in style.doubts.get(at, ())]
        return Outcome(slot.message.assemble(found), is_reviewed, doubts)

    def _offered(self, segment: Segment) -> Segment:
        return self.proposal(segment, Translation(without_context(segment))).pieces

    def _is_changed(self, segment: Segment, translation: Segment) -> bool:
        """As by search and replace, which reviews nothing."""
        is_offered = _core(segment) in self._proposed
        return is_offered and as_written(translation) != as_written(self._offered(segment))


def _core(segment: Segment) -> Segment:
    return with_margins(segment)[1] or segment


def _keys(slot: Slot) -> list[str]:
    key = slot.message.accelerator
    return [f"Access key: {key.marker}{key.letter}"] if key else []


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


def summary(outcomes: Iterable[Sequence[Outcome]], total: int, state: str) -> str:
    """`outcomes` are those of the entries that changed."""
    reviewed = [all(outcome.is_reviewed for outcome in own) for own in outcomes]
    return (
        f"Entries: {reviewed.count(False):,} filled and marked {state}, {sum(reviewed):,} "
        f"reviewed (from corrections and memories), {total - len(reviewed):,} left as they were"
    )
