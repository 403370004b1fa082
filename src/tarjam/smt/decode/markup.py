"""Moses's XML input: forced translations, walls and zones."""

import math
import re

from tarjam.smt.decode.model import WINDOW
from tarjam.smt.decode.request import ReorderingConstraint, Request, TranslationOption
from tarjam.smt.phrases.table import LOWEST_SCORE

_TAG = re.compile(r"""<(/?)([^\s<>/]+)((?:[^<>"']|"[^"]*"|'[^']*')*?)(/?)>""")
_ATTRIBUTE = re.compile(r"""([\w-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')""")


def words_in(text: str) -> list[str]:
    """Split at ASCII spaces only, as Moses does."""
    return [word for word in text.replace("\t", " ").split(" ") if word]


def read_markup(line: str, mode: str, scores: int) -> Request:
    """Raise ValueError, with the cause, if the markup is wrong."""
    if mode == "pass-through":
        return Request(words_in(line))
    words: list[str] = []
    request, walls, done = Request(words), [], 0
    opened: list[tuple[str, str, int]] = []
    for tag in _TAG.finditer(line):
        words += words_in(line[done : tag.start()])
        closing, name, attributes, empty = tag.groups()
        done = tag.end()
        if not closing:
            opened.append((name, attributes, len(words)))
        if not (closing or empty):
            continue
        if not opened or opened[-1][0] != name:
            raise ValueError(f"</{name}> closes a tag that is not open.")
        _, attributes, start = opened.pop()
        if name == "wall":
            walls.append(start)
        elif name == "zone":
            request.zones += [(start, len(words))] * (start < len(words))
        elif mode != "ignore":
            request.options += _options(attributes, start, len(words), mode == "exclusive", scores)
    words += words_in(line[done:])
    if opened:
        raise ValueError(f"<{opened[-1][0]}> is never closed.")
    if any(
        not 0 < option.end - option.start <= WINDOW or option.end > len(words)
        for option in request.options
    ):
        raise ValueError(f"a forced translation must cover 1 to {WINDOW} words of the sentence.")
    for wall in walls:
        # A wall inside a zone holds only there. Inner zones close first, so they are listed first.
        start, end = next(
            (zone for zone in request.zones if zone[0] < wall < zone[1]), (0, len(words))
        )
        request.constraints.append(ReorderingConstraint(wall, end, start, wall))
    return request


def _options(
    attributes: str, start: int, end: int, exclusive: bool, scores: int
) -> list[TranslationOption]:
    given = {name: double or single for name, double, single in _ATTRIBUTE.findall(attributes)}
    if unknown := given.keys() - {"translation", "english", "prob", "span"}:
        raise ValueError(f"the attribute {min(unknown)} is not supported.")
    if "span" in given:
        first, _, last = given["span"].replace(",", "-").partition("-")
        start, end = int(first), int(last or first) + 1
    translations = given.get("translation", given.get("english"))
    if translations is None:
        return []
    chances = [float(chance) for chance in given.get("prob", "1").split("||")]
    options = []
    for number, translation in enumerate(translations.split("||")):
        chance = chances[number] if number < len(chances) else 1.0
        score = (
            min(max(math.log(chance), LOWEST_SCORE), -LOWEST_SCORE) if chance > 0 else LOWEST_SCORE
        )
        words = words_in(translation)
        links = [(source, target) for source in range(end - start) for target in range(len(words))]
        options.append(
            TranslationOption(
                start, end, words, [score / scores] * scores, links, exclusive=exclusive
            )
        )
    return options
