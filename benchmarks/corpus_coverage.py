"""List the English words and n-grams of reference texts that the bundled corpus lacks."""

import argparse
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from tarjam.core.errors import TarjamError
from tarjam.core.files import read_bytes, read_lines

CORPUS = Path(__file__).resolve().parents[1] / "corpora" / "en-ar"
NGRAM_SIZES = (2, 3, 4)

COMMENT = re.compile(r"(?<!\\)%.*")
# A rough cut is enough for counting words, and far quicker than parsing the document.
NOT_PROSE = re.compile(
    r"""
      \\begin\s*\{(?P<name>(?:equation|align|alignat|eqnarray|gather|multline|displaymath|math|array
        |[vV]erbatim|lstlisting|minted|tikzpicture|tikzcd|picture|thebibliography)\*?)\}
        .*?\\end\s*\{(?P=name)\}
    | \\verb(?P<edge>[^a-zA-Z]).*?(?P=edge)
    | \$\$.*?\$\$ | \$(?:\\.|[^$\\])*\$ | \\\[.*?\\\] | \\\(.*?\\\)
    | \\(?:begin|end|label|[a-zA-Z]*ref|[a-z]*cite[a-z]*|url|texttt|code|input|include[a-z]*
        |usepackage|bibliography[a-z]*|[vh]space|index)\*?\s*(?:\[[^]]*\])?\{[^}]*\}
    | \\[a-zA-Z]+ | \\. | https?://\S+
    """,
    re.DOTALL | re.VERBOSE,
)
RUN = re.compile(r"[^\W\d_]+(?:(?:\s+|['-])[^\W\d_]+)*")
WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?")


def english_of(path: Path) -> Iterator[str]:
    """Yield the English of a table, of a LaTeX file or of all the LaTeX files in a folder."""
    if path.is_dir():
        for file in sorted(path.rglob("*.tex")):
            yield from english_of(file)
    elif path.suffix == ".tex":
        text = COMMENT.sub("", read_bytes(path).decode(errors="replace"))
        yield text.split(r"\begin{document}")[-1]
    else:
        yield from (line.partition("\t")[0] for line in read_lines(path))


def runs_of(paths: Iterable[Path]) -> Iterator[list[str]]:
    """Yield the lower-case words of each stretch that no formula or punctuation interrupts."""
    for path in paths:
        for text in english_of(path):
            prose = NOT_PROSE.sub("|", text).lower().replace("’", "'")
            for run in RUN.findall(prose):
                yield [word.removesuffix("'s") for word in WORD.findall(run)]


def count_ngrams(runs: list[list[str]], size: int) -> Counter[str]:
    return Counter(
        " ".join(run[start : start + size]) for run in runs for start in range(len(run) - size + 1)
    )


def missing(wanted: Counter[str], known: Counter[str]) -> Counter[str]:
    return Counter({item: count for item, count in wanted.items() if item not in known})


def listing(counts: Counter[str], limit: int, separator: str) -> str:
    """Give each frequency once, in brackets before the items that have it."""
    by_count: dict[int, list[str]] = {}
    for item, count in counts.most_common(limit):
        by_count.setdefault(count, []).append(item)
    return " ".join(f"[{count}] {separator.join(items)}" for count, items in by_count.items())


def report(references: list[Path], word_limit: int, ngram_limit: int) -> None:
    corpus = list(runs_of([*CORPUS.glob("*.tsv"), *CORPUS.glob("lexicon/*.tsv")]))
    reference = list(runs_of(references))
    # A lone letter is a variable or a label, which needs no translation.
    words = Counter(word for run in reference for word in run if len(word) > 1)
    unknown = missing(words, count_ngrams(corpus, 1))
    rate = unknown.total() / max(words.total(), 1)
    print(f"Unknown words: {rate:.2%} of {words.total()} ({len(unknown)} distinct)")
    if word_limit:
        print(listing(unknown, word_limit, " "))
    for size in NGRAM_SIZES if ngram_limit else ():
        lacking = missing(count_ngrams(reference, size), count_ngrams(corpus, size))
        print(f"\nMissing {size}-grams: {listing(lacking, ngram_limit, ', ')}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "references",
        nargs="+",
        type=Path,
        metavar="REFERENCE",
        help="a .tsv or .tsv.gz file with English first, a .tex file or a folder of .tex files",
    )
    parser.add_argument("--words", type=int, default=300, metavar="N", help="words to list")
    parser.add_argument("--ngrams", type=int, default=100, metavar="N", help="of each length")
    arguments = parser.parse_args()
    try:
        report(arguments.references, arguments.words, arguments.ngrams)
    except TarjamError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
