"""Reading an argument according to what it holds."""

import re

from tarjam.documents.latex import includes
from tarjam.documents.latex.flow import Flow
from tarjam.documents.latex.nodes import Kept, Setting
from tarjam.documents.latex.reading import Mode
from tarjam.tex.source import Argument
from tarjam.tex.table import Content, symbols

_NOT_WORDS = re.compile(
    r"(?<!\\)%.*|\$[^$]*\$|\\(?:[a-zA-Z]*ref|cite[a-z]*|label|url|texttt)\{[^{}]*\}|\\[A-Za-z@]+|[{}]"
)
_TWO_WORDS = re.compile(r"(?<![\w/:=.-])[^\W\d_]{2,}[,:;.]?[\s~]+\(?[^\W\d_]|\b[Aa] [^\W\d_]{3}")
_ONE_WORD = re.compile(r"[^\w\\]*[^\W\d_][a-zà-ÿ]{2,}(?:-[a-z]+)?(?:\s[\W\d\w]?)?[\W\d]*")
_KEYS = re.compile(r"^[\w\s.,/!-]*\w\s*=|\d\s*(?:pt|cm|mm|em|ex|in)\b")
_TAKES_KEYS = re.compile(
    r"ref|cite|label|url|colou?r|style|set|file|path|font|^\\(?:use|new|def|Declare|pgf|tikz|if)|@",
    re.IGNORECASE,
)
_TAKES_TEXT = re.compile(r"text|title|head|caption|emph|bold|word|term|note|section", re.IGNORECASE)
_LABEL_PLACE = re.compile(r"\s*(?:\[[^\]]*\])?\s*(?:[-\w\s.\\]*:)?")
_CROSS_REFERENCE = re.compile(r"see(?:also)?\s*(?=\{)")
_DEFINES = re.compile(r"\\(?:(?:re)?new(?:command|environment|theorem)|def|let)\b")
_COUNTER = re.compile(r"\\(?:arabic|[Rr]oman|[Aa]lph)\*")
_OPTION = re.compile(r"\s*[a-z]+\s*=")
_OF_NODES = ("name", "text")  # in a picture these are a key and a colour
_NOTE_ON_NAME = re.compile(r"\\(?:thanks|footnote)\b")


def is_prose(text: str, owner: str) -> bool:
    """Guess whether an argument of `owner`, about which nothing is known, is meant to be read."""
    words = _NOT_WORDS.sub(" ", text).strip()
    if _KEYS.search(words):
        return False
    if _TAKES_KEYS.search(owner):
        return "@" not in owner and len(_TWO_WORDS.findall(words)) > 2
    if _TWO_WORDS.search(words):
        return True
    is_marked_up = words != text.strip() and " " in text
    return is_word(words) and (is_marked_up or bool(_TAKES_TEXT.search(owner)))


def is_word(text: str) -> bool:
    return len(text) < 60 and bool(_ONE_WORD.fullmatch(text))


def settle(flow: Flow, argument: Argument, owner: str) -> Argument:
    """Decide what an argument of unknown content holds."""
    if argument.parameter.content not in (Content.GUESS, Content.NOTE):
        return argument
    text = flow.text[argument.start : argument.stop]
    if argument.parameter.content is Content.NOTE:
        content = Content.OPTIONS if _OPTION.match(text) else Content.TEXT
        return argument.holding(content)
    in_package = flow.source.is_package and flow.scope.mode is Mode.SETUP
    if flow.scope.mode is Mode.SETUP and _DEFINES.search(text):
        return argument.holding(Content.SETUP)
    # One small word before further arguments most often chooses something: a style, a counter.
    chooses = text.isalpha() and text.islower() and flow.text.startswith("{", argument.end)
    if (
        flow.scope.mode is not Mode.PICTURE
        and not (in_package or chooses)
        and is_prose(text, owner)
    ):
        return argument.holding(Content.TEXT)
    may_be_printed = flow.printing or (flow.scope.mode is Mode.SETUP and text.istitle())
    if may_be_printed and is_word(text) and not _TAKES_KEYS.search(owner):
        flow.note(argument.start, f"'{text.strip()}' after {owner} may be a key, so it was kept.")
    return argument


def read_argument(flow: Flow, argument: Argument, owner: str) -> None:
    (opener, content, _), start, stop, end, _ = settle(flow, argument, owner)
    if content is Content.TEXT:
        if stop < end:
            flow.read_prose(
                start, stop, Setting.PHRASE if opener in ("{", "?") else Setting.BRACKETS
            )
        elif flow.text[start] in "\\#":
            flow.read_prose(start, stop)
    elif content is Content.MATH:
        flow.read_maths(start, stop)
    elif content is Content.OPTIONS:
        read_options(flow, start, stop)
    elif content is Content.LIST:
        _list(flow, start, stop)
    elif content is Content.INDEX:
        _index_entry(flow, start, stop)
    elif content is Content.PICTURE:
        flow.read_picture(start, stop)
    elif content in (Content.SETUP, Content.BRANCH):
        mode = Mode.TEXT if content is Content.BRANCH and flow.printing else Mode.SETUP
        outer, flow.reading.conditionals = flow.reading.conditionals, [None]
        try:
            flow.inner(start, stop, flow.scope._replace(mode=mode)).read()
        finally:
            flow.reading.conditionals = outer
    elif content is Content.NAME:
        _names(flow, start, stop)
    else:
        text = flow.text[start:stop]
        flow.reading.see(text, content, flow.scope)
        if (own := flow.reading.definitions.get(owner)) and "#" not in own.macro.body:
            flow.keep(start, stop, Kept.UNPRINTED)  # the author's way to comment text out
        elif content is Content.CODE or owner in symbols()["typewriter"]:
            flow.keep(start, stop, Kept.CODE)
        elif content is Content.FILE:
            includes.check_paths(flow, start, stop)
        elif content is Content.SHARED and (is_word(text) or is_prose(text, "")):
            flow.note(start, f"'{text[:40]}' was kept, since {owner} also uses it as a key.")
            flow.keep(start, stop, Kept.UNPRINTED)  # one note is enough


def _names(flow: Flow, start: int, stop: int) -> None:
    flow.reading.see(flow.text[start:stop], Content.NAME, flow.scope)
    flow.keep(start, stop, Kept.NAME)
    while note := _NOTE_ON_NAME.search(flow.text, start, stop):
        start = flow.source.skip_blank(note.end(), stop)
        commented = "%" in flow.text[max(note.start() - 500, 0) : note.start()].rpartition("\n")[2]
        if flow.text.startswith("{", start, stop) and not commented:
            end = flow.source.group_end(start)
            flow.read_prose(start + 1, end - 1)
            start = end


def _unbraced(flow: Flow, start: int, stop: int) -> tuple[int, int]:
    start = flow.source.skip_blank(start, stop)
    stop = start + len(flow.text[start:stop].rstrip())
    braced = flow.text.startswith("{", start, stop) and flow.source.group_end(start) == stop
    return (start + 1, stop - 1) if braced else (start, stop)


def _list(flow: Flow, start: int, stop: int) -> None:
    for item in flow.source.split(",", start, stop):
        flow.read_prose(*item, Setting.VALUE)


def read_options(flow: Flow, start: int, stop: int) -> None:
    """Read the prose among key=value options."""
    source, drawing = flow.source, flow.scope.mode is Mode.PICTURE
    for first, last in source.split(",", start, stop):
        first = source.skip_blank(first, last)
        if drawing and flow.text.startswith('"', first, last):
            if (close := source.find('"', first + 1, last)) >= 0:
                flow.read_prose(first + 1, close, Setting.VALUE)
            continue
        (_, equals), *values = source.split("=", first, last)
        key = "_".join(flow.text[first:equals].split())
        value = _unbraced(flow, min(equals + 1, last), last)
        if values and drawing and key in ("label", "pin"):
            place = _LABEL_PLACE.match(flow.text, *value)
            flow.read_prose(place.end() if place else value[0], value[1], Setting.VALUE)
        elif key == "label" and _COUNTER.search(flow.text, *value):
            flow.read_prose(*value, Setting.NAME)  # such as label=Step \arabic*
        elif not values or key not in symbols()["prose_options"] or (drawing and key in _OF_NODES):
            flow.reading.see(flow.text[first:last], Content.KEEP, flow.scope)
        elif key.endswith(("entries", "labels", "efname")):
            _list(flow, *value)
        else:
            is_name = key.startswith("pdf") or key == "name"
            flow.read_prose(*value, Setting.NAME if is_name else Setting.VALUE)


def _index_entry(flow: Flow, start: int, stop: int) -> None:
    r"""Read \index{level!sort@printed|see{other}}."""
    (_, end), *formats = flow.source.split("|", start, stop)
    for level in flow.source.split("!", start, end):
        flow.read_prose(*flow.source.split("@", *level)[-1], Setting.INDEX)
    if formats and (see := _CROSS_REFERENCE.match(flow.text, *formats[0])):
        flow.read_prose(see.end() + 1, flow.source.group_end(see.end()) - 1, Setting.INDEX)
