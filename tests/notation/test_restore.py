from hypothesis import given, settings
from hypothesis import strategies as st
from notation_formulae import convert, convert_all, macro
from notation_restorer import Restorer

from tarjam.notation.tree import set_of

ATOMS = st.sampled_from(
    [
        *"abcdefghijklmnopqrstuvwxyzABEFRXYZ",
        *(r"\alpha", r"\pi", r"\theta", r"\Omega", r"\ell", r"\mathbb{R}", r"\mathcal{F}"),
        *(r"\mathbf{v}", r"\mathrm{d}", r"\mathrm{e}", r"\mathrm{Hom}", r"\hbar", r"\infty"),
        *("0", "7", "120", "3.14", "1{,}000", r"0.\overline{3}", r"5\,\mathrm{cm}"),
    ]
)
SIGNS = st.sampled_from([*"+-=<,;/", r"\le", r"\to", r"\in", r"\cup", r"\Rightarrow", r"\times"])
FRAMES = st.sampled_from(
    [
        *(r"\frac{A}{B}", r"\sqrt[{A}]{B}", r"\binom{A}{B}", "{A}^{B}", "{A}_{B}", "(A) (B)"),
        *(r"\left[A, B\right)", r"\sum_{A} B", r"\prod^{A} B", r"\lim_{A} B", r"\sin(A) \ln B"),
        *(r"\int_{A} B\,dx", r"\vec{A} \dot{B}", r"\operatorname{lcm}(A, B)", r"e^{A} \times B"),
        r"\begin{pmatrix}A&1\\ 2&B\end{pmatrix}",
        r"\begin{cases}A&\text{if $B$}\end{cases}",
    ]
)


@st.composite
def formulae(draw, depth=3):
    if depth == 0 or draw(st.booleans()):
        return draw(ATOMS)
    first, second = draw(formulae(depth - 1)), draw(formulae(depth - 1))
    if draw(st.booleans()):
        return f"{first} {draw(SIGNS)} {second}"
    return draw(FRAMES).translate({ord("A"): first, ord("B"): second})


OPTIONS = st.fixed_dictionaries(
    {
        "notation": st.sampled_from(["mirrored", "alphabetic"]),
        "digits": st.sampled_from(["western", "eastern"]),
        "letter_dots": st.booleans(),
        "function_dots": st.booleans(),
        "arabic_commands": st.booleans(),
    }
)


@settings(max_examples=400)
@given(st.lists(formulae(), min_size=1, max_size=4), OPTIONS)
def test_converting_and_converting_back_gives_the_same_tree(texts, options):
    conversion = convert_all(*texts, **options)
    assert [formula.obstacle for formula in conversion.formulae] == [""] * len(texts)
    restorer = Restorer(conversion)
    restored = [restorer.restore(formula.text) for formula in conversion.formulae]
    assert all(text.isascii() for text in restored)
    again = convert_all(*restored, **options)
    assert [f.tree for f in again.formulae] == [f.tree for f in conversion.formulae]


PIECES = st.sampled_from(
    [
        *"{}{}[]()^_$&#%\\\n ,.;'\"|@*dei x0س",
        *sorted(
            set_of(
                r"\frac \sqrt \left \right \mathrm \bm \bf \rm \text \over \int \dot \, \\ \kern"
            )
        ),
        *sorted(
            set_of(
                r"\begin{cases*} \end{cases*} \begin{tikzcd} \end{tikzcd} \begin \end \eqno \hbox"
            )
        ),
        *sorted(
            set_of(r"\operatorname \ensuremath \foo \one \opt \to \SI \overline \log #1 000 cm {,}")
        ),
    ]
)
MACROS = [
    macro(r"\one", "#1^#1", 1),
    macro(r"\opt", r"\one#2#1", 2, default="{"),
    macro(r"\to", "#1", 1, delimiters=("", ";")),
]


@settings(max_examples=1500)
@given(st.lists(PIECES, max_size=14).map("".join), st.sampled_from(["mirrored", "mixed"]))
def test_any_input_is_converted_or_comes_back_unchanged(text, notation):
    converted = convert(text, macros=MACROS, notation=notation, digits="eastern")
    assert converted.tree is not None or converted.text == text
