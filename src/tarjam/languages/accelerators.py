"""The mark before the letter that opens a menu item from the keyboard: _File, &Open, ~Save."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from tarjam.segment import Mark, Segment

MARKERS = "_&~"

_LONGEST_LABEL = 200  # characters
_MARKED = re.compile(r"[_&~](?<![_&~\\]{2})(?![A-Za-z]\w+;)(?=[^\W_]|[\u0900-\u0dff])")
_APPENDED = re.compile(r" ?\( ?(?:[_&~] ?[^\W_]|(?<= \()[A-Z]_) ?\)")  # as in நகலெடு (_C)
_PLAIN_WORD = re.compile(r"""[("'“‘]*[^\W_]*(?:[-'’/][^\W_]*)*[)"'”’]*[.:?!,…]*""")
_IDENTIFIER = re.compile(r"[A-Z]+[_&][A-Z\d]+s?\b|[a-z]{2,}_[A-Za-z]{2,}|\w+_\d|~\d")
_QUOTED = re.compile(r"""\(?["'“‘`«]\w*_\w+["'”’`»]""")
_LOWER_NAME = re.compile(r"\W*[a-z]*_[a-z]+\W*")
_STOP = re.compile(r"(?<!\.)\.\s*$")
_SENTENCE = re.compile(r"(?<!\.)[.!]\s*$|^(?:\S+\s+){7}|^[a-z_]+$")
_USUAL_SHARE = 0.1  # of the most frequent mark
_OTHER_SCRIPT = re.compile(r"[^\W\d\0-\u024f\u1e00-\u1eff]")
_TILDE_IN_WORD = re.compile(
    r"(?!(?:A|An|The|Let|See)~)[A-Z][a-z]*~[a-z]+\W*"
)  # else it is TeX's tie
_UNMISTAKABLE = re.compile(r"(?<!\S)[_&~][A-Z][a-z]")


class Accelerator(NamedTuple):
    marker: str
    letter: str


def find(text: str, markers: str = MARKERS) -> int | None:
    """Return the place of a label's accelerator mark. snake_case and R&D have none."""
    if len(text) > _LONGEST_LABEL:
        return None
    places = [match.start() for match in _MARKED.finditer(text) if match[0] in markers]
    if len(places) != 1:
        return None
    (place,) = places
    before, after = re.split(r"[\s>]", text[:place])[-1], re.split(r"[\s<%]", text[place:])[0]
    is_name = _IDENTIFIER.match((before + after).lstrip("(")) or _QUOTED.match(before + after)
    # Labels are not sentences, so there a lower-case word with an underscore is a name.
    is_name = is_name or (_LOWER_NAME.fullmatch(before + after) and _STOP.search(text))
    if is_name and not _is_declared(markers, text[place]):
        return None
    return place if _PLAIN_WORD.fullmatch(before + after[1:]) else None


def _is_declared(markers: str, marker: str) -> bool:
    return markers == marker != "_"


def markers_of(sources: Iterable[str]) -> str:
    """Return the marks that a catalogue's labels use, so that a stray "Q&a" or "_id" is not one."""
    used, names = Counter[str](), 0
    for text in sources:
        at = find(text)
        if at is not None and (text[at] != "_" or _is_label(text, at)):
            used[text[at]] += 1
        else:
            names += bool(re.search(r"(?<![(%{\w])[A-Za-z]*_[a-z]", text))
    least = _USUAL_SHARE * max(used.values(), default=0)
    usual = (mark for mark, count in used.items() if count >= least)
    return "".join(mark for mark in usual if mark != "_" or used[mark] >= _USUAL_SHARE * names)


def _is_label(text: str, place: int) -> bool:
    return bool(_UNMISTAKABLE.match(text, place)) or not _SENTENCE.search(text)


def has_name(text: str) -> bool:
    """Say whether a mark is part of a name, such as R&D."""
    return any(_IDENTIFIER.match(word) for word in re.findall(r"[\w&~]+", text))


def chosen(translation: str, markers: str, source: str) -> str:
    """Return the mark that a translation has before one letter, and its source does not have."""
    found = [m[0] for m in _MARKED.finditer(translation) if m[0] in markers and m[0] not in source]
    return found[0] if len(found) == 1 == translation.count(found[0]) else ""


def markers_in_prose(text: str) -> str:
    """Outside a catalogue, only a mark before a capitalised word is taken for an accelerator."""
    match = _UNMISTAKABLE.search(text)
    return match[0][0] if match and text.count(match[0][0]) == 1 else ""


def without_accelerators(source: str, target: str) -> tuple[str, str]:
    """Take the marks out of a pair, unless the translation shows that they are part of a name."""
    is_label = ("_" in source or "&" in source or "~" in source) and "$" not in source
    if is_label and (place := find(source)) is not None:
        word = source[:place].rpartition(" ")[2] + source[place:].partition(" ")[0]
        is_tie = "~" in word[1:] and not _TILDE_IN_WORD.fullmatch(word)
        if is_tie or word.strip(".,:;?!()\"'") in target or "\\" in source:
            return source, target
        marker, source = source[place], source[:place] + source[place + 1 :]
        return source, unmarked(target, marker)
    if "(" in target and _APPENDED.search(target) and not _APPENDED.search(source):
        return source, _APPENDED.sub("", target)
    return source, target


def unmarked(translation: str, marker: str) -> str:
    bare = _APPENDED.sub("", translation) if marker else translation
    found = [match.start() for match in _MARKED.finditer(bare) if match[0] == marker]
    return bare[: found[0]] + bare[found[0] + 1 :] if len(found) == 1 else bare


def placed(segment: Segment, accelerator: Accelerator) -> Segment:
    """Mark the source's letter where the translation has it, or else its first Latin letter.

    A translation in another script gets the key in brackets, since the key is on every keyboard
    and a mark inside a syllable would break it.
    """
    marker, letter = accelerator
    key = re.escape(letter)
    texts = [(at, piece) for at, piece in enumerate(segment) if isinstance(piece, str)]
    patterns = [rf"(?i)(?<![\w&#]){key}", rf"(?i){key}(?!\w*;)"]
    if not any(_OTHER_SCRIPT.search(text) for _, text in texts):
        patterns += [r"(?<![\w&#])[A-Za-z](?=\w)", r"[a-z](?!\w*;)"]
    for pattern in patterns:
        for at, text in texts:
            if match := re.search(pattern, text):
                marked = text[: match.start()] + marker + text[match.start() :]
                return (*segment[:at], marked, *segment[at + 1 :])
    appended = f" ({marker}{letter.upper()})"
    if not segment or isinstance(last := segment[-1], Mark):
        return (*segment, appended)
    words = last.rstrip(":.…?! \u00a0")
    return (*segment[:-1], words + appended + last[len(words) :])
