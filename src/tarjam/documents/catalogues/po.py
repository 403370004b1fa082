"""PO and POT files: empty entries are filled, and reviewed ones keep their lines."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from tarjam.core.errors import InputError
from tarjam.documents.catalogues import filling, locales
from tarjam.documents.catalogues.dialects import dialect_of
from tarjam.documents.catalogues.entries import (
    Catalogue,
    Entry,
    Place,
    flags_in,
    is_text,
    quoted,
    read_catalogue,
)
from tarjam.documents.catalogues.filling import About, Outcome, Slot
from tarjam.documents.catalogues.forms import forms_of
from tarjam.documents.catalogues.locales import Plurals
from tarjam.documents.catalogues.message import Message
from tarjam.documents.document import Note, ReadOptions, Rendering, Style
from tarjam.documents.doubts import comment
from tarjam.documents.known import Entries, keeps_arguments
from tarjam.languages import accelerators
from tarjam.languages.table import language
from tarjam.segment import Segment, as_written

Edits = dict[Place, list[str]]


class PoDocument:
    notes: Sequence[Note] = ()

    def __init__(self, path: Path, catalogue: Catalogue, options: ReadOptions) -> None:
        self.inputs, self._catalogue, self._fields = [path], catalogue, catalogue.fields
        self._entries = [e for e in catalogue.entries if not (e.is_header or e.is_obsolete)]
        declared = self._fields.get("language", "")
        # Some tools give a template the language of its messages.
        self._has_language = not locales.is_unset(declared) and (
            self._is_begun or not language(options.source).is_called(declared)
        )
        if options.target:
            self.check_language(options.source, options.target)
        self._rule = self._plurals(options.target or options.source)
        self._markers = accelerators.markers_of(entry.source for entry in self._entries)
        declared = self._fields.get("x-accelerator-marker", "")
        self._markers += declared * (len(declared) == 1 and declared not in self._markers)
        self._filling = filling.Filling(path, options.known, options.target)
        waiting = [entry for entry in self._entries if not entry.is_reviewed]
        reviewed = options.known.reviewed() if waiting else {}
        self._open = [
            (entry, slots) for entry in waiting if (slots := self._slots(entry, reviewed))
        ]
        if self._open:
            self._learn()
        self._filling.ask([slot for _, slots in self._open for slot in slots.values()])
        self.passages, self.proposal = self._filling.passages, self._filling.proposal

    @property
    def _is_begun(self) -> bool:
        return any(any(entry.translations) for entry in self._entries)

    def about(self, passage: int) -> About:
        return self._filling.abouts[passage]

    def _message(self, entry: Entry, text: str) -> Message:
        return Message.of_catalogue(text, dialect_of(entry.flags), self._markers)

    def _slots(self, entry: Entry, reviewed: Entries) -> dict[int, Slot]:
        """Return the forms that need work, by their numbers."""
        one, *many = (self._message(entry, text) for text in _sources(entry))
        forms = forms_of(one, many[0], self._rule) if many and self._rule else [None]
        remembered = _remembered(entry, reviewed, len(forms))
        slots: dict[int, Slot] = {}
        if not (remembered or is_text(entry.source)):
            return slots
        for number, form in enumerate(forms):
            own = "".join(entry.translations[number : number + 1])
            if own and "fuzzy" not in entry.flags:
                continue
            about = About(entry.key.context, entry.comments, form.name if form else "", own)
            given = remembered[number] if remembered else own
            message = form.message if form else one
            slots[number] = Slot(message, about, entry.line + 1, given, bool(remembered), form)
        return slots

    def _learn(self) -> None:
        plurals = locales.plurals_in(self._fields.get("plural-forms", ""))
        for entry in self._catalogue.entries:
            for text, translation in reviewed_pairs(entry, plurals):
                source = self._message(entry, text)
                bare = accelerators.unmarked(translation, source.marker)
                self._filling.learn(entry.key.context, source, bare)

    def check_language(self, source: str, target: str) -> None:
        path = self.inputs[0]
        filling.check_source(path, None, self._fields.get("x-source-language", ""), source)
        translations = (text for entry in self._entries for text in entry.translations if text)
        declared = self._fields.get("language")
        if self._has_language or locales.is_unset(declared):
            filling.check_target(path, None, self._fields, translations, target)

    def render(self, translations: Sequence[Segment], style: Style) -> Rendering:
        filling.check_style(style)
        edits, changed = self._header(style.target, self._rule), []
        for entry, slots in self._open:
            outcomes = [self._filling.outcome(s, translations, style) for s in slots.values()]
            if all(o.pieces is None and not o.is_reviewed for o in outcomes):
                continue
            texts = {
                number: str(slot.given) if pieces is None else as_written(pieces)
                for (number, slot), (pieces, *_) in zip(slots.items(), outcomes, strict=True)
            }
            edits |= _text_edits(entry, texts, self._rule) | self._flag_edits(entry, outcomes)
            changed.append(outcomes)
        name = f"{self.inputs[0].stem}.po"
        report = [filling.summary(changed, len(self._entries), "fuzzy")]
        return Rendering(
            name, {name: _edited(self._catalogue.lines, edits).encode()}, False, report
        )

    def _plurals(self, target: str) -> Plurals | None:
        """The file's own rule wins, since its translations were written for it."""
        own = locales.plurals_in(self._fields.get("plural-forms", ""))
        is_template = not (self._has_language or self._is_begun)
        usual = locales.plurals_of(target)
        plurals = (usual or own) if is_template else (own or usual)
        if not plurals and any(entry.plural is not None for entry in self._entries):
            problem = f"the plural forms of {target} are not known. Add a Plural-Forms header."
            raise InputError(self.inputs[0], None, problem)
        return plurals

    def _header(self, target: str, plurals: Plurals | None) -> Edits:
        declared = self._fields.get("language", "")
        wanted = {
            "Language": declared if self._has_language else locales.locale_name(target),
            "MIME-Version": "1.0",
            "Content-Type": "text/plain; charset=UTF-8",
            "Content-Transfer-Encoding": "8bit",
        } | ({"Plural-Forms": plurals.header} if plurals else {})
        header = self._catalogue.header
        text = old = header.translations[0] if header else ""
        for name, value in wanted.items():
            if self._fields.get(name.lower(), "").lower() == value.lower():
                continue
            line = f"{name}: {value}"
            text, found = re.subn(rf"(?im)^{name} *:.*", line.replace("\\", r"\\"), text)
            if not found:
                text = f"{text.rstrip()}\n{line}\n".lstrip()
        if header is None:
            return {(0, 0): ['msgid ""', *quoted("msgstr", text), ""]}
        edits = {header.places[0]: quoted("msgstr", text)} if text != old else {}
        # The flag of a template's header says only that the fields above were not yet set.
        if header.flags == ["fuzzy"] and not self._has_language:
            edits |= {(line, line + 1): [] for line in header.flag_lines}
        return edits

    def _flag_edits(self, entry: Entry, outcomes: Sequence[Outcome]) -> Edits:
        lines = self._catalogue.lines
        if all(outcome.is_reviewed for outcome in outcomes):
            edits: Edits = {(line, line + 1): [] for line in entry.draft_lines}
            for line in entry.flag_lines:
                if "fuzzy" in (flags := flags_in(lines[line])):
                    rest = ", ".join(flag for flag in flags if flag != "fuzzy")
                    edits[line, line + 1] = [f"{lines[line].strip()[:2]} {rest}"] if rest else []
            return edits
        doubts = (doubt for outcome in outcomes for doubt in outcome.doubts)
        notes = list(dict.fromkeys(f"# {comment(doubt)}" for doubt in doubts))
        assert entry.first_line is not None
        line = entry.flag_lines[-1] if entry.flag_lines else entry.first_line
        old = lines[line].rstrip("\r\n")
        if "fuzzy" in entry.flags:
            return {(line, line + 1): [*notes, old]}
        if old.lstrip().startswith("#,"):
            return {(line, line + 1): [*notes, ", ".join(["#, fuzzy", *flags_in(old)])]}
        return {(line, line + 1): [*notes, "#, fuzzy", old]}


def _sources(entry: Entry) -> list[str]:
    return [entry.source] if entry.plural is None else [entry.source, entry.plural]


def reviewed_pairs(entry: Entry, plurals: Plurals | None) -> Iterator[tuple[str, str]]:
    if entry.is_reviewed and is_text(entry.source):
        yield from locales.paired_forms(_sources(entry), entry.translations, plurals)


def _remembered(entry: Entry, reviewed: Entries, count: int) -> Sequence[str]:
    """Return the forms that a memory has for an entry, if its program can use them."""
    forms = reviewed.get(entry.key, ())
    is_checked = bool(dialect_of(entry.flags).formats)
    fit = (
        any(keeps_arguments(s, text, is_checked, bool(entry.plural)) for s in _sources(entry))
        for text in forms
    )
    return forms if len(forms) == count and all(fit) else ()


def _text_edits(entry: Entry, texts: dict[int, str], plurals: Plurals | None) -> Edits:
    if entry.plural is None or plurals is None:
        return {entry.places[0]: quoted("msgstr", texts[0])}
    end = entry.places[-1][1]
    edits: Edits = {(end, end): []}
    for form, text in texts.items():
        if form >= len(entry.places):
            edits[end, end] += quoted(f"msgstr[{form}]", text)
        elif text != entry.translations[form]:
            edits[entry.places[form]] = quoted(f"msgstr[{form}]", text)
    spare = range(plurals.count, len(entry.places))
    return edits | {entry.places[form]: [] for form in spare if not entry.translations[form]}


def _edited(lines: list[str], edits: Edits) -> str:
    line_end = re.sub(r"[^\r\n]", "", lines[0] if lines else "") or "\n"
    lines = [*lines[:-1], *(last.rstrip("\r\n") + line_end for last in lines[-1:])]
    parts, done = [], 0
    for (start, end), new in sorted(edits.items()):
        parts += [*lines[done:start], *(line + line_end for line in new)]
        done = end
    return "".join([*parts, *lines[done:]])


def read(path: Path, options: ReadOptions) -> PoDocument:
    catalogue = read_catalogue(path, options.code_pages)
    if not catalogue.entries:
        raise InputError(path, None, "this catalogue has no entries. Check the path.")
    return PoDocument(path, catalogue, options)
