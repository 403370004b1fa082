"""Changing a sentence's tokens while keeping track of where each came from, and of its tree."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from tarjam.languages.english.treebank import ROOT, Parse

# A token that is kept, a new one, or one that is spelt anew.
Item = int | str | tuple[int, str]

LONGEST_MOVED = 9  # words; the parse of a longer phrase is too often wrong
RESUMPTIVE = "obj:resumptive"
_PRONOUN, _OTHER = ("PRON", "PRP", RESUMPTIVE), ("ADV", "RB", "advmod")


class Edit(NamedTuple):
    start: int
    end: int
    items: Sequence[Item]
    head: int = ROOT  # of the new tokens, in the tree
    relabelled: Mapping[int, tuple[str, str]] = {}  # a new form and relation for some tokens


class Edited(NamedTuple):
    tokens: list[str]
    origins: list[int | None] | None  # None if nothing has changed
    places: list[int]  # where each gap between the old tokens now is
    parse: Parse | None

    def then(self, later: "Edited") -> "Edited":
        if self.origins is None or later.origins is None:
            return later if self.origins is None else self._replace(parse=later.parse)
        origins = [None if at is None else self.origins[at] for at in later.origins]
        return Edited(later.tokens, origins, [later.places[at] for at in self.places], later.parse)


def edited(
    tokens: list[str], edits: Iterable[Edit], parse: Parse | None, edges: Sequence[int] = ()
) -> Edited:
    """Make the edits that cross neither an earlier edit nor one of the `edges` of spans."""
    made, done = [], 0
    for edit in sorted(edits, key=lambda edit: (edit.start, -edit.end)):
        if done <= edit.start and not any(edit.start < edge < edit.end for edge in edges):
            made.append(edit)
            done = edit.end
    if not made:
        return Edited(tokens, None, [], parse)
    items: list[Item] = []
    places, heads = [0], dict[int, int]()
    for start, end, new, head, _ in [*made, Edit(len(tokens), len(tokens), [])]:
        kept = range(len(places) - 1, start)
        places += range(len(items) + 1, len(items) + len(kept) + 1)
        items += kept
        heads |= dict.fromkeys(range(len(items), len(items) + len(new)), head)
        items += new
        places += [len(items)] * (end - start)
    words = [tokens[i] if isinstance(i, int) else i if isinstance(i, str) else i[1] for i in items]
    origins = [i if isinstance(i, int) else None if isinstance(i, str) else i[0] for i in items]
    relabelled = {at: labels for edit in made for at, labels in edit.relabelled.items()}
    return Edited(
        words, origins, places, parse and _moved(parse, words, origins, heads, relabelled)
    )


def _moved(
    parse: Parse,
    words: list[str],
    origins: list[int | None],
    new_heads: Mapping[int, int],
    relabelled: Mapping[int, tuple[str, str]],
) -> Parse:
    """Of several tokens that come from one, the last is the head."""
    now = {origin: at for at, origin in enumerate(origins)} | {ROOT: ROOT}
    moved = Parse([word.lower() for word in words], [], [], [], [])
    for at, origin in enumerate(origins):
        if origin is None or now[origin] != at:
            tag, form, relation = _PRONOUN if words[at] in ("it", "them") else _OTHER
            head = new_heads[at] if origin is None else origin
        else:
            tag, head = parse.tags[origin], parse.heads[origin]
            form, relation = relabelled.get(origin, (parse.forms[origin], parse.relations[origin]))
        while head not in now:
            head = parse.heads[head]
        moved.tags.append(tag)
        moved.forms.append(form)
        moved.heads.append(now[head])
        moved.relations.append(relation)
    return moved
