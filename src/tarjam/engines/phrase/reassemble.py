"""From a hypothesis back to prose, with each mark of the source in its new place."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from tarjam.engines.phrase.requests import spans_of
from tarjam.languages.detokeniser import Copied, Item, Style, detokenise
from tarjam.languages.moses import unescape
from tarjam.languages.placeholders import CLASS_TOKENS
from tarjam.languages.sides import Sentence, Side
from tarjam.segment import Kind, Mark, Segment
from tarjam.smt.decode.hypotheses import Phrase


def reassemble(
    sentence: Sentence, phrases: Sequence[Phrase], target: Side, straight_quotes: bool
) -> Segment:
    before, after = _unspoken_places(sentence, phrases)
    items: list[Item] = list(before[-1])
    for number, phrase in enumerate(phrases):
        items += before[number]
        for place, word in enumerate(phrase.words):
            items.append(_item(sentence, phrase, place, word))
            items += after.get((number, place), ())
        items += after.get((number, len(phrase.words)), ())
    first = next((piece for piece in sentence.written if piece not in ("(", '"', "[")), "")
    style = Style(
        capitalised=not isinstance(first, str) or not first[:1].islower(),
        straight_quotes=straight_quotes,
        glued=dict(zip(pairwise(sentence.written), sentence.glued[1:], strict=True)),
    )
    return detokenise(items, target.preprocessor, target.language, style)


def _item(sentence: Sentence, phrase: Phrase, place: int, word: str) -> Item:
    if word in CLASS_TOKENS:
        origin = phrase.start + next(source for source, target in phrase.links if target == place)
        written = sentence.written[origin]
        return written if isinstance(written, Mark) else Copied(written)
    if phrase.is_unknown and any(map(str.isalnum, copied := str(sentence.written[phrase.start]))):
        return Copied(copied)
    if phrase.typed and phrase.typed[place].is_verbatim:
        return Copied(unescape(word))
    return unescape(word)


def _unspoken_places(
    sentence: Sentence, phrases: Sequence[Phrase]
) -> tuple[dict[int, list[Mark]], dict[tuple[int, int], list[Mark]]]:
    """Return the marks before each phrase, and those after each word or after a whole phrase."""
    before: dict[int, list[Mark]] = defaultdict(list)
    after: dict[tuple[int, int], list[Mark]] = defaultdict(list)
    if not sentence.unspoken:
        return before, after
    spans = spans_of(sentence)
    phrase_of = {
        at: n for n, phrase in enumerate(phrases) for at in range(phrase.start, phrase.end)
    }
    place_of_last, beside = 0, before[-1]
    for place, mark in sentence.unspoken:
        start, end = spans.get(mark, (place, place))
        if start < end and mark.kind is Kind.OPEN:
            beside = before[min(phrase_of[at] for at in range(start, end))]
        elif start < end:
            last = max(phrase_of[at] for at in range(start, end))
            beside = after[last, len(phrases[last].words)]
        elif place != place_of_last:
            # A silent mark follows the translation of the word that it followed.
            phrase = phrases[number := phrase_of[place - 1]]
            linked = [
                target for source, target in phrase.links if phrase.start + source == place - 1
            ]
            inside = place < phrase.end and linked
            beside = after[number, max(linked) if inside else len(phrase.words)]
        beside.append(mark)
        place_of_last = place
    return before, after
