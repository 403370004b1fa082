"""Writing for the original RyDArab and ArabTeX, whose switches choose dots and digits."""

from collections.abc import Mapping

from tarjam.notation.options import NotationOptions
from tarjam.notation.rules import Rules
from tarjam.notation.shapes import Shape
from tarjam.notation.writer import Writer, latin_function

# ISO-8859-6 has no dotless letters: \alpwithoutdots makes them from these.
_DOTTED = str.maketrans("ٮںڡٯ", "بنفق")
# ArabTeX has no mathematical alphabets, so each form is spelt as the word nearest to it.
_FORMS = {
    "initial": r"\hbox{\RL{#1ـ}}",
    "tailed": r"\hbox{\RL{#1ى}}",
    "stretched": r"\hbox{\RL{#1ا}}",
    "looped": r"\hbox{\RL{#1ه}}",
    "struck": r"\underline{\underline{#1}}",
}
_OWN_SIGNS = (r"\llim", r"\clim")


class ArabtexWriter(Writer):
    def __init__(self, rules: Rules, options: NotationOptions, shapes: Mapping[str, Shape]) -> None:
        super().__init__(rules, options, shapes)
        self.digits = {}
        self._number_table = {ord(","): r"\,"}
        self.separators = {}

    def shape(self, shape: Shape) -> str:
        return super().shape(shape).translate(_DOTTED)

    def function(self, command: str) -> str:
        return latin_function(command)  # RyDArab has its own names for them


def needs_rydarab(options: NotationOptions) -> bool:
    """ArabTeX alone, which TeX distributions have, is enough for formulae left as they are."""
    return options.right_to_left or options.digits != "western"


def setup_lines(options: NotationOptions) -> list[str]:
    code = "utf8" if options.encoding == "utf-8" else "iso8859-6"
    # LaTeX would take the bytes of ISO-8859-6 for broken UTF-8.
    lines = [r"\UseRawInputEncoding"] * (code != "utf8") + [
        r"\usepackage{arabtex}",
        r"\usepackage{utf8}" if code == "utf8" else r"\usepackage{iso88596}",
        *[r"\usepackage{rydarab}"] * needs_rydarab(options),
        rf"\setcode{{{code}}}",
        r"\novocalize",
        r"\providecommand\tarjamtext{\RL}",
        # ArabTeX fills a whole line, so a theorem's heading needs a line of its own.
        r"\makeatletter\AddToHook{env/RLtext/before}{%",
        r"  \if@inlabel\ifdim\wd\@labels>1pt\leavevmode\par\fi\fi}\makeatother",
    ]
    if not options.right_to_left:
        return lines
    return [
        *lines,
        *(rf"\providecommand\math{form}[1]{{{body}}}" for form, body in _FORMS.items()),
        *(rf"\providecommand{sign}{{\lim}}" for sign in _OWN_SIGNS),
        r"\providecommand\arabunit[1]{\hbox{\RL{#1}}}",
        r"\providecommand\unmirrored[1]{\hbox{\latinmath$#1$}}",
    ]
