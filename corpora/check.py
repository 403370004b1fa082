"""Check the English-Arabic corpus against STYLE.md: faulty pairs, and how terms are rendered."""

import argparse
import re
import sys
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tarjam.core.errors import TarjamError
from tarjam.core.files import read_lines, read_text

CORPORA = Path(__file__).resolve().parent

FORMULA = re.compile(r"(?<!\\)\$(?:\\.|[^$\\])*\$")
LONE_DOLLAR = re.compile(r"(?<!\\)\$")
ARABIC_LETTER = re.compile("[ء-غف-ي]")
LATIN_PUNCTUATION = re.compile(r"[;?]|(?<!\d),|,(?!\d)")
VOWEL_MARK = re.compile("[\u064b-\u0652]")
HAMZA_SEATS = str.maketrans("أإآ", "ااا")

# Forms that do not contain the stem of the singular.
IRREGULAR_ARABIC = {
    "قضية": "قضايا",
    "نتيجة": "نتائج",
    "برهان": "براهين",
    "تعريف": "تعاريف",
    "تمرين": "تمارين",
    "مسألة": "مسائل",
    "دالة": "دوال",
    "عدد": "أعداد",
    "مجموع": "مجاميع",
    "حاصل": "حواصل",
    "أساس": "أسس",
    "معيار": "معايير",
    "حقل": "حقول",
    "رسم": "رسوم",
    "رأس": "رؤوس",
    "حافة": "حواف",
    "ضلع": "أضلاع",
    "نصف": "أنصاف",
    "قطر": "أقطار",
    "نموذج": "نماذج",
}
IRREGULAR_ENGLISH = {
    "matrix": "matrices",
    "vertex": "vertices",
    "basis": "bases",
    "radius": "radii",
    "maximum": "maxima",
    "minimum": "minima",
    "optimisation": "optimization",
}


class Row(NamedTuple):
    path: Path
    line: int
    columns: list[str]

    @property
    def place(self) -> str:
        return f"{self.path}:{self.line}"

    @property
    def in_lexicon(self) -> bool:
        return self.path.parent.name == "lexicon"


class Usage(NamedTuple):
    share: float
    english: str
    arabic: str
    uses: int


def read_rows(paths: list[Path]) -> list[Row]:
    return [
        Row(path, number, line.split("\t"))
        for path in paths
        for number, line in enumerate(read_lines(path), 1)
    ]


def faults_of_pair(english: str, arabic: str) -> Iterator[str]:
    prose = FORMULA.sub(" ", arabic)
    if LONE_DOLLAR.search(FORMULA.sub(" ", english) + prose):
        yield "a formula is not closed"
    elif sorted(FORMULA.findall(english)) != sorted(FORMULA.findall(arabic)):
        yield "the formulae differ"
    if not ARABIC_LETTER.search(prose):
        yield "no Arabic"
    if not all(unicodedata.is_normalized("NFC", side) for side in (english, arabic)):
        yield "not NFC"
    if LATIN_PUNCTUATION.search(prose):
        yield "Latin punctuation in the Arabic"


def find_faults(rows: list[Row]) -> Iterator[str]:
    first_seen: dict[tuple[str, ...], Row] = {}
    for row in rows:
        if len(row.columns) != 2 or not all(map(str.strip, row.columns)):
            yield f"{row.place}: not two columns"
            continue
        english, arabic = row.columns
        yield from (f"{row.place}: {fault}" for fault in faults_of_pair(english, arabic))
        # A word may have several senses, so the lexicon only may repeat its English.
        key = (english, arabic) if row.in_lexicon else (" ".join(english.lower().split()),)
        first = first_seen.setdefault(key, row)
        if first is not row:
            yield f"{row.place}: duplicate of {first.place}"


def style_terms() -> list[tuple[str, str]]:
    section = read_text(CORPORA / "STYLE.md").partition("## Terms")[2].partition("\n## ")[0]
    return re.findall(r"\| ([a-z][a-z ]*) \| ([ء-ي ]+) (?=\|)", section)


def english_pattern(term: str) -> re.Pattern[str]:
    forms = [term, f"{term}s", f"{term}es", f"{term[:-1]}ies", IRREGULAR_ENGLISH.get(term, term)]
    return re.compile(rf"\b(?:{'|'.join(forms)})\b")


def arabic_pattern(term: str) -> re.Pattern[str]:
    """Match the words of a term in a row, with any clitics, endings or broken plurals."""
    words = []
    for word in term.split():
        stem = word.rstrip("ةىء")
        words.append(f"(?:{stem}|{IRREGULAR_ARABIC.get(word, stem)})")
    return re.compile(r"\S* \S*".join(words).translate(HAMZA_SEATS))


def term_usage(rows: list[Row]) -> list[Usage]:
    """Return, worst first, the share of each term's sentences that use its Arabic term."""
    pairs = [
        (
            FORMULA.sub(" ", row.columns[0]).lower(),
            VOWEL_MARK.sub("", row.columns[1]).translate(HAMZA_SEATS),
        )
        for row in rows
        if len(row.columns) == 2 and not row.in_lexicon
    ]
    usage = []
    for english, arabic in style_terms():
        source, target = english_pattern(english), arabic_pattern(arabic)
        kept = [bool(target.search(right)) for left, right in pairs if source.search(left)]
        if kept:
            usage.append(Usage(sum(kept) / len(kept), english, arabic, len(kept)))
    return sorted(usage)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="default: every .tsv in corpora/")
    parser.add_argument("--terms", type=int, default=15, metavar="N", help="worst terms to list")
    arguments = parser.parse_args()
    try:
        ours = [path for name in ("en-ar", "examples") for path in (CORPORA / name).rglob("*.tsv")]
        rows = read_rows(arguments.files or sorted(ours))
    except TarjamError as error:
        sys.exit(str(error))
    faults = list(find_faults(rows))
    print(*faults, f"Pairs: {len(rows)}. Faults: {len(faults)}.", sep="\n")
    if usage := term_usage(rows):
        uses = sum(term.uses for term in usage)
        share = sum(term.share * term.uses for term in usage) / uses
        print(f"Terms rendered as in STYLE.md: {share:.1%} of {uses} uses. Worst first:")
        for term in usage[: arguments.terms]:
            print(f"{term.share:5.0%} of {term.uses:<5} {term.english}: {term.arabic}")
    sys.exit(1 if faults else 0)


if __name__ == "__main__":
    main()
