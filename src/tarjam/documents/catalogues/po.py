"""PO and POT files: empty entries are filled and marked fuzzy, and no other line changes."""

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
    is_text,
    quoted,
    read_catalogue,
)
from tarjam.documents.catalogues.locales import Plurals
from tarjam.documents.catalogues.message import Message
from tarjam.documents.document import Note, ReadOptions, Rendering, Style
from tarjam.documents.doubts import comment
from tarjam.languages import accelerators
from tarjam.segment import Doubt, Segment, as_written
from tarjam.tex import markup

Edits = dict[Place, list[str]]


class PoDocument:
    notes: Sequence[Note] = ()

    def __init__(self, path: Path, catalogue: Catalogue) -> None:
        self.inputs, self._catalogue, self._fields = [path], catalogue, catalogue.fields
        self._entries = [e for e in catalogue.entries if not (e.is_header or e.is_obsolete)]
        self._markers = filling.markers_of(entry.source for entry in self._entries)
        declared = self._fields.get("x-accelerator-marker", "")
        self._markers += declared * (len(declared) == 1 and declared not in self._markers)
        self._filling = filling.Filling(path)
        self._open = [
            (entry, [self._message(entry, text) for text in _sources(entry)])
            for entry in self._entries
            if not all(entry.translations) and is_text(entry.source)
        ]
        if self._open:
            self._learn()
        for entry, messages in self._open:
            for message in messages:
                self._filling.ask(message, entry.line + 1)
        self.passages = self._filling.passages

    def _message(self, entry: Entry, text: str) -> Message:
        return Message.of_catalogue(text, dialect_of(entry.flags), self._markers)

    def _learn(self) -> None:
        plurals = locales.plurals_in(self._fields.get("plural-forms", ""))
        for entry in self._catalogue.entries:
            for text, translation in reviewed_pairs(entry, plurals):
                source = self._message(entry, text)
                bare = accelerators.unmarked(translation, source.marker)
                target = Message.of_catalogue(bare, dialect_of(entry.flags), "")
                self._filling.learn(source, target)

    def check_language(self, source: str, target: str) -> None:
        path = self.inputs[0]
        filling.check_source(path, None, self._fields.get("x-source-language", ""), source)
        translations = (text for entry in self._entries for text in entry.translations if text)
        filling.check_target(path, None, self._fields, translations, target)

    def render(self, translations: Sequence[Segment], style: Style) -> Rendering:
        filling.check_style(style)
        plurals = self._plurals(style.target)
        edits = self._header(style.target, plurals)
        for entry, messages in self._open:
            texts = [as_written(self._filling.answer(m, translations)) for m in messages]
            if entry.plural is None:
                edits[entry.places[0]] = quoted("msgstr", texts[0])
            else:
                assert plurals
                edits |= _plural_edits(entry, plurals, texts, _has_own_singular(messages, plurals))
            edits |= self._marked_fuzzy(entry, self._filling.doubts(messages, style))
        matched = sum(all(map(self._filling.is_matched, messages)) for _, messages in self._open)
        kept = len(self._entries) - len(self._open)
        name = f"{self.inputs[0].stem}.po"
        report = [filling.summary(len(self._open), matched, kept, "fuzzy")]
        return Rendering(
            name, {name: _edited(self._catalogue.lines, edits).encode()}, False, report
        )

    def _plurals(self, target: str) -> Plurals | None:
        """The file's own rule wins, since its translations were written for it."""
        own = locales.plurals_in(self._fields.get("plural-forms", ""))
        is_template = locales.is_unset(self._fields.get("language")) and not any(
            any(entry.translations) for entry in self._entries
        )
        usual = locales.plurals_of(target)
        plurals = (usual or own) if is_template else (own or usual)
        if not plurals and any(entry.plural is not None for entry in self._entries):
            problem = f"the plural forms of {target} are not known. Add a Plural-Forms header."
            raise InputError(self.inputs[0], None, problem)
        return plurals

    def _header(self, target: str, plurals: Plurals | None) -> Edits:
        declared = self._fields.get("language", "")
        wanted = {
            "Language": locales.locale_name(target) if locales.is_unset(declared) else declared,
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
        if (
            header.flags == ["fuzzy"]
            and header.flag_line is not None
            and locales.is_unset(declared)
        ):
            edits[header.flag_line, header.flag_line + 1] = []
        return edits

    def _marked_fuzzy(self, entry: Entry, doubts: Sequence[Doubt]) -> Edits:
        notes = list(dict.fromkeys(f"# {comment(doubt)}" for doubt in doubts))
        if (line := entry.flag_line) is not None:
            if "fuzzy" in entry.flags:
                return {(line, line + 1): [*notes, self._catalogue.lines[line].rstrip("\r\n")]}
            flags = self._catalogue.lines[line].strip()[2:].strip()
            return {(line, line + 1): [*notes, f"#, fuzzy, {flags}".rstrip(", ")]}
        assert entry.first_line is not None
        line = entry.first_line
        return {(line, line + 1): [*notes, "#, fuzzy", self._catalogue.lines[line].rstrip("\r\n")]}


def _sources(entry: Entry) -> list[str]:
    return [entry.source] if entry.plural is None else [entry.source, entry.plural]


def reviewed_pairs(entry: Entry, plurals: Plurals | None) -> Iterator[tuple[str, str]]:
    if entry.is_reviewed and is_text(entry.source):
        yield from locales.paired_forms(_sources(entry), entry.translations, plurals)


def _has_own_singular(messages: list[Message], plurals: Plurals) -> bool:
    """A singular without the number cannot serve where the form for 1 is also that for 21."""
    one, many = (sorted(markup.identities(message.marks)) for message in messages)
    return one == many or (plurals.is_only_one and set(one) <= set(many))


def _plural_edits(entry: Entry, plurals: Plurals, texts: list[str], has_singular: bool) -> Edits:
    def lines(form: int) -> list[str]:
        is_singular = has_singular and form == plurals.singular
        return quoted(f"msgstr[{form}]", texts[not is_singular]) if form < plurals.count else []

    edits = {p: lines(form) for form, p in enumerate(entry.places) if not entry.translations[form]}
    end = entry.places[-1][1]
    added = range(len(entry.places), plurals.count)
    return edits | {(end, end): [line for form in added for line in lines(form)]}


def _edited(lines: list[str], edits: Edits) -> str:
    line_end = re.sub(r"[^\r\n]", "", lines[0] if lines else "") or "\n"
    lines = [*lines[:-1], *(last.rstrip("\r\n") + line_end for last in lines[-1:])]
    parts, done = [], 0
    for (start, end), new in sorted(edits.items()):
        parts += [*lines[done:start], *(line + line_end for line in new)]
        done = end
    return "".join([*parts, *lines[done:]])


def read(path: Path, options: ReadOptions) -> PoDocument:
    catalogue = read_catalogue(path)
    if not catalogue.entries:
        raise InputError(path, None, "this catalogue has no entries. Check the path.")
    document = PoDocument(path, catalogue)
    if options.target:
        document.check_language(options.source, options.target)
    return document
