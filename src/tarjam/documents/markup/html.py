"""HTML as segments, for a page and for the API. Markup is copied, and text translated."""

import html
import re
from collections.abc import Iterator, Sequence

from tarjam.documents.markup.splice import Edit, Embedded, Splice, Written
from tarjam.documents.markup.tags import Tag, Tags
from tarjam.documents.markup.tokens import (
    ADDRESS,
    ENTITY,
    FORMULA,
    Token,
    formula,
    masked,
    outermost,
)
from tarjam.segment import Kind, as_written
from tarjam.tex.markup import with_markup

TEMPLATE = r"\{\{[^{}\0]{1,500}\}\}|(?P<statement>\{%[^{}\0]{1,500}%\})"
_IN_TEXT = re.compile(
    rf"{FORMULA}|(?P<entity>{ENTITY}|&(?:nbsp|amp|lt|gt|quot|copy)\b)|{ADDRESS}|{TEMPLATE}"
    r"|\\(?:eq)?ref\{[^{}\0]*\}|(?P<escaped>\\\$)"
)
_TEXT_ATTRIBUTES = ("alt", "title", "placeholder", "aria-label")
_DESCRIPTIONS = ("description", "og:title", "og:description")
_ONLY_TEXT = ("title", "option")  # elements in which a tag would be shown or dropped
CHARSET = re.compile(r"""charset\s*=\s*["']?([\w.:-]+)""", re.IGNORECASE)
_PROLOGUE = re.compile(r"(?:\s*<[!?][^<>]*>)*")


class Fragment(Splice):
    """A piece of HTML. Its attributes stay as they are."""

    def __init__(self, source: str) -> None:
        super().__init__(source)
        self._tags = Tags(source)
        self.add(source, 0, self._tokens(), write)

    def _tokens(self) -> list[Token]:
        return with_text_tokens(self.source, self._tags.tokens)


class Page(Fragment):
    """A whole page, with its descriptions and the texts of its pictures."""

    takes_tags = True

    def _tokens(self) -> list[Token]:
        self.embedded += attributes(self._tags, 0)
        whole = []
        for tag in self._tags.tags:
            if tag.name in _ONLY_TEXT and tag.start not in self._tags.kept:
                end = max(self.source.find("<", tag.end), tag.end)
                self.embedded.append(
                    Embedded(tag.end, end, Fragment(self.source[tag.end : end]), str)
                )
                whole.append(Token(tag.start, end))
        return with_text_tokens(self.source, list(outermost([*whole, *self._tags.tokens])))

    def declarations(self, language: str, rtl: bool) -> Iterator[Edit]:
        tags, direction = self._tags.tags, "rtl" if rtl else "ltr"
        first = {tag.name: tag for tag in reversed(tags)}
        prologue = _PROLOGUE.match(self.source)
        top = prologue.end() if prologue else 0
        if root := first.get("html"):
            yield from _set(root, {"lang": language, "dir": direction})
            top = root.end
        else:  # a browser gives these to the root that it makes
            yield Edit(top, top, f'<html lang="{language}" dir="{direction}">')
        was = root.values.get("lang", "en") if root else "en"
        has_charset = False
        for tag in tags:
            if tag.name == "meta" and (charset := CHARSET.search(tag.source)):
                has_charset = True
                if charset[1].lower() != "utf-8":
                    yield Edit(tag.start + charset.start(1), tag.start + charset.end(1), "utf-8")
            elif tag.start in self._tags.kept:
                if rtl and tag.name in ("pre", "svg", "textarea") and "dir" not in tag.values:
                    yield from _set(tag, {"dir": "ltr"})
            else:
                # What only repeats the page's old language or direction would undo the new.
                stale = {"xml:lang": (was, language)}
                if tag is not root:
                    stale |= {"lang": (was, language), "dir": ("ltr" if rtl else "rtl", direction)}
                new = {k: now for k, (old, now) in stale.items() if tag.values.get(k) == old}
                yield from _set(tag, new) if new else ()
        if not has_charset:
            top = first["head"].end if "head" in first else top
            yield Edit(top, top, '<meta charset="utf-8"/>')
        if old := re.match(r"""<\?xml[^<>]*encoding=["'](?!(?i:utf-8))([\w-]+)""", self.source):
            yield Edit(*old.span(1), "utf-8")


def _set(tag: Tag, values: dict[str, str]) -> Iterator[Edit]:
    places = {name: (start, end) for name, start, end in tag.places()}
    for name, value in values.items():
        if name in places:
            yield Edit(*places[name], f'"{value}"')
        else:
            yield Edit(tag.after_name, tag.after_name, f' {name}="{value}"')


def attributes(tags: Tags, offset: int) -> Iterator[Embedded]:
    """Yield the attributes that a reader sees."""
    for tag in tags.tags:
        names: tuple[str, ...] = _TEXT_ATTRIBUTES
        if tag.values.get("name", tag.values.get("property")) in _DESCRIPTIONS:
            names += ("content",)
        # The value of a button that has a name is sent to a program.
        if tag.values.get("type") in ("submit", "button", "reset") and "name" not in tag.values:
            names += ("value",)
        is_formula = re.search("math|tex|equation", tag.values.get("class", "").replace("text", ""))
        if tag.start in tags.kept or tag.name == "link" or (tag.name == "img" and is_formula):
            continue
        for name, start, end in tag.places():
            if name in names and not re.search(
                r"[\\^]|^\S+\.\w+$", value := tag.values.get(name, "")
            ):
                inner = Fragment(html.escape(value, quote=False))
                yield Embedded(offset + start, offset + end, inner, _quoted)


def _quoted(value: str) -> str:
    return '"' + value.replace('"', "&quot;") + '"'


def with_text_tokens(text: str, tags: Sequence[Token]) -> list[Token]:
    """Add the formulae, entities and addresses. As in MathJax, a formula may hold <br>."""
    view = masked(text, (tag[:2] for tag in tags if tag.name == "br"), " ")
    view = masked(view, (tag[:2] for tag in tags if tag.name != "br"), "\0")
    found, position = [], 0
    while match := _IN_TEXT.search(view, position):
        token: Token | None = Token(*match.span(), None if match["statement"] else Kind.LITERAL)
        if match["entity"]:
            token = entity(match)
        elif match["escaped"]:
            token = Token(*match.span(), text=match[0])
        elif match["display"] or match["inline"] or match["dollars"]:
            token = formula(match)
        found += [token] if token else []
        position = token.end if token else match.start() + 1
    view = masked(view, (token[:2] for token in found), "\0")
    return list(outermost([*tags, *found, *_placeholders(view)]))


def _placeholders(view: str) -> Iterator[Token]:
    """Yield the %s and {name} of software's messages."""
    for stretch in re.finditer(r"[^\0<]+", view):
        end = stretch.start()
        for piece in with_markup((stretch[0],)):
            start, end = end, end + len(as_written((piece,)))
            if not isinstance(piece, str):
                yield Token(start, end, piece.kind if piece.kind is Kind.LITERAL else None)


def entity(match: re.Match[str]) -> Token:
    text = html.unescape(match[0])
    if text == match[0]:
        return Token(*match.span(), Kind.LITERAL)
    return Token(*match.span(), text=text.replace("\u00ad", ""))


def write(pieces: Sequence[Written], source: str) -> str:
    return "".join(text if token else html.escape(text, quote=False) for text, token in pieces)
