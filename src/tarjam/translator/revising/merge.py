"""Writing the new translation with a person's edits to the last one."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import NamedTuple

from tarjam.documents.document import Note
from tarjam.documents.syntax import Syntax
from tarjam.tex.groups import open_groups
from tarjam.translator.revising.chunks import Chunk, lines_of
from tarjam.translator.revising.diffs import with_both
from tarjam.translator.revising.edits import Edit, find_edits
from tarjam.translator.revising.matching import counterparts
from tarjam.translator.revising.sentences import with_new_values

_ASIDE = re.compile("\U000f0020(\\d+)\U000f0021")  # holds the place of an Aside, by its number
_WAS = "tarjam was: "


class Outcome(Enum):
    CHANGED = "the source has changed under your edit, which is now a comment here."
    REMOVED = "the source of your edit is gone, and the edit is now a comment here."
    RETURNED = "the source of what you deleted has changed, so its translation is back."
    UPDATED = "a formula or number has changed among your words. Check that they still fit."
    MOVED = ""  # whole lines of the user's, whose neighbour no longer begins a line


class Aside(NamedTuple):
    """What goes before the line in which it arises."""

    outcome: Outcome
    text: str = ""


@dataclass
class Merged:
    texts: dict[str, str] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)
    kept: int = 0  # edits and additions
    sentences: list[tuple[Chunk, str]] = field(default_factory=list)  # edited, with their text


def file_edits(name: str, base: Sequence[Chunk], edited: str, syntax: Syntax) -> list[Edit]:
    """The first edit stands for the top of the file."""
    top, *edits = find_edits([Chunk(""), *base], edited, syntax)
    return [Edit(_top(name), _top(name).text, after=top.before + top.text + top.after), *edits]


def _top(name: str) -> Chunk:
    return Chunk(f"\1{name}")


def merge(
    old: Mapping[str, Sequence[Edit]], new: Mapping[str, Sequence[Chunk]], syntax: Syntax
) -> Merged:
    """All files are merged as one, since a sentence may move from one to another."""
    edits = [edit for own in old.values() for edit in own]
    chunks = [chunk for name, own in new.items() for chunk in (_top(name), *own)]
    homes = [name for name, own in old.items() for _ in own]
    tops = {_top(name): at for at, name in enumerate(new)}
    merger = _Merger(syntax)
    found = counterparts(edits, chunks)
    # What has no place left stays in the copy of its file, if that file is gone too.
    edits = [
        edit if at in found or homes[at] in new else Edit(edit.chunk, edit.chunk.text)
        for at, edit in enumerate(edits)
    ]
    parts = defaultdict[int, list[str]](list)
    number = 0
    for chunk, text in zip(chunks, merger.row(edits, chunks, found), strict=True):
        number = tops.get(chunk, number)
        parts[number].append(text.replace(chunk.text, "", 1) if chunk in tops else text)
    for number, name in enumerate(new):
        merger.finish(name, "".join(parts[number]))
    return merger.result


class _Merger:
    def __init__(self, syntax: Syntax) -> None:
        self.syntax, self.result = syntax, Merged()
        self._asides: list[Aside] = []
        self._open_comment = re.compile(rf"(?:{syntax.line_comment})[^\n]*\Z")

    def row(self, edits: Sequence[Edit], new: Sequence[Chunk], found: dict[int, int]) -> list[str]:
        """Return the text for each new chunk, with the additions that go with it."""
        texts = [chunk.text for chunk in new]
        last = -1
        for at, edit in enumerate(edits):
            place = last = found.get(at, last)
            if not edit.is_touched:
                continue
            self.result.kept += bool(edit.before.strip()) + bool(edit.after.strip())
            before = edit.before
            if at not in found:
                own = self._dropped(edit, Outcome.REMOVED) + "".join(self._residue(edit))
                texts[max(place, 0)] += self._closed(self._apart(before) + own + edit.after, "")
                continue
            if before.endswith("\n") and _begins_line(edits[at - 1].chunk) > _begins_line(
                new[place - 1]
            ):
                before = self._aside(Outcome.MOVED, before)
            text = before + self._text(edit, new[place]) + edit.after
            if found.get(at + 1) != place + 1:
                text = self._closed(text, new[place + 1].text if place + 1 < len(new) else "\n")
            texts[place] = text
        return texts

    def _closed(self, text: str, following: str) -> str:
        """A comment that the user left at the end of a line must not swallow a new neighbour."""
        return text + "\n" * bool(self._open_comment.search(text) and following[:1] != "\n")

    def _apart(self, added: str) -> str:
        return self._aside(Outcome.MOVED, added) if added.endswith("\n") else added

    def _text(self, edit: Edit, new: Chunk) -> str:
        old = edit.chunk
        if not edit.is_changed or edit.text == new.text:
            return new.text
        if edit.is_doubtful:
            return self._dropped(edit, Outcome.CHANGED) + new.text
        if old.text == new.text and old.key == new.key:
            return self._kept(new, edit.text)
        if old.parts and new.parts and edit.text.strip():
            return self._nested(edit, new)
        if (text := self._combined(edit, new)) is not None:
            is_updated = old.key != new.key and old.text != new.text and old.signature
            return self._aside(Outcome.UPDATED) * bool(is_updated) + self._kept(new, text)
        if not edit.text.strip():
            return self._aside(Outcome.RETURNED) * bool(old.text.strip()) + new.text
        closing, opening = self._residue(edit)
        return self._dropped(edit, Outcome.CHANGED) + closing + new.text + opening

    def _kept(self, new: Chunk, text: str) -> str:
        self.result.kept += 1
        if new.signature:
            self.result.sentences.append((new, text))
        return text

    def _combined(self, edit: Edit, new: Chunk) -> str | None:
        """Return the edited text with what has changed beneath it, if the words still hold."""
        old, was, now = edit.chunk, edit.chunk.signature, new.signature
        if not (was and now):
            return with_both(old.text, edit.text, new.text)
        is_same, has_same_words = was.source == now.source, was.wording == now.wording
        # A new notation or layout changes more than values, and so does a macro.
        is_rewritten = is_same or (was.outline != now.outline and old.text != new.text)
        if has_same_words and is_rewritten and (text := with_both(old.text, edit.text, new.text)):
            return text
        text = None
        if was.outline == now.outline:
            text = with_new_values(edit.text, (old.text, was), (new.text, now), self.syntax)
        if not is_same:
            return text
        return self.syntax.carried(text or edit.text, new.text)

    def _nested(self, edit: Edit, new: Chunk) -> str:
        """Merge a sentence's own words apart from the sentences inside it."""
        was, now = edit.chunk.signature, new.signature
        assert was and now
        edits = find_edits(edit.chunk.parts, edit.text, self.syntax)
        found = counterparts(edits, new.parts)
        own = [at for at, part in enumerate(edits) if part.is_changed and not part.chunk.signature]
        fits = was.wording == now.wording and all(
            at in found and self._combined(edits[at], new.parts[found[at]]) is not None
            for at in own
        )
        if not own or fits:
            is_updated = bool(own) and was.source != now.source and was.outline == now.outline
            return self._aside(Outcome.UPDATED) * is_updated + "".join(
                self.row(edits, new.parts, found)
            )
        if was.source == now.source:
            return self._kept(new, self.syntax.carried(edit.text, new.text))
        inner = [
            replace(e, before="", after="") if e.chunk.signature else Edit(e.chunk, e.chunk.text)
            for e in edits
        ]
        closing, opening = self._residue(edit)
        text = "".join(self.row(inner, new.parts, found))
        return self._dropped(edit, Outcome.CHANGED) + closing + text + opening

    def _dropped(self, edit: Edit, outcome: Outcome) -> str:
        is_work = edit.text.strip() and edit.text.split() != edit.chunk.text.split()
        return self._aside(outcome, edit.text) if is_work else ""

    def _residue(self, edit: Edit) -> tuple[str, str]:
        """Return the ends and starts of the user's groups that reach out of a dropped text."""
        if not self.syntax.has_groups or any(open_groups(edit.chunk.text)):
            return "", ""
        ends, starts = open_groups(edit.text)
        return "".join(ends), "".join(starts)

    def _aside(self, outcome: Outcome, text: str = "") -> str:
        self._asides.append(Aside(outcome, text))
        return f"\U000f0020{len(self._asides) - 1}\U000f0021"

    def finish(self, name: str, text: str) -> None:
        """Write each aside before its line, and note the place."""
        lines: list[str] = []
        top = 0  # of the block
        for held in lines_of(text):
            for number in _ASIDE.findall(held):
                outcome, own = self._asides[int(number)]
                at = top if self.syntax.is_block and outcome is not Outcome.MOVED else len(lines)
                if own and outcome is not Outcome.MOVED:
                    quoted = [_WAS + line for line in own.strip().splitlines() if line.strip()]
                    own = self.syntax.comment(quoted) + "\n" * self.syntax.is_block
                lines[at:at] = lines_of(own)
                top += len(lines_of(own)) * (at == top and outcome is not Outcome.MOVED)
                if outcome.value:
                    self.result.notes.append(
                        Note(name, (at if own else len(lines)) + 1, outcome.value)
                    )
            lines.append(line := _ASIDE.sub("", held))
            top = top if line.strip() else len(lines)
        self.result.texts[name] = "".join(lines)


def _begins_line(previous: Chunk) -> bool:
    return previous.text.endswith("\n") or previous.text.startswith("\1")
