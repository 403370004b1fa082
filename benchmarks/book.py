"""How long search and saving take in a book of 10,000 sentences.

    python benchmarks/book.py PAIRS.tsv... [--system NAME] [--workdir DIR]

The book is the first distinct sources of the files. Times are a client's, on the same machine.
A fifth of the saves change a word, so that terms are learned and spread while the clock runs.
"""

import argparse
import os
import random
import statistics
import time
from collections import defaultdict
from pathlib import Path

from running import serving, uploaded

from tarjam.commands import add_system_arguments, system_of
from tarjam.core import files
from tarjam.translator.translator import trained_model

SENTENCES, ROUNDS = 10_000, 100
PAUSE = 0.5  # at most, in seconds, before each request: a very quick user
FILTERS = "all", "unreviewed", "doubtful", "changed"


def longest_word(pieces):
    words = (word for piece in pieces if isinstance(piece, str) for word in piece.split())
    return max(filter(str.isalpha, words), key=len, default="")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("pairs", nargs="+", type=Path)
    add_system_arguments(parser)
    args = parser.parse_args()
    random.seed(1)
    trained_model(system := system_of(args))
    lines = (line.split("\t")[0] for path in args.pairs for line in files.read_lines(path))
    book = [line for line in dict.fromkeys(lines) if line.endswith(".")][:SENTENCES]
    times = defaultdict(list)

    def timed(name, ask, *address, **fields):
        time.sleep(random.uniform(0, PAUSE))
        started = time.perf_counter()
        answer = ask(*address, **fields).raise_for_status()
        times[name].append(1000 * (time.perf_counter() - started))
        return answer.json()

    with serving(system, args.engine) as (_, http):
        started = time.perf_counter()
        document = uploaded(http, "book.txt", "\n\n".join(book).encode())
        size = http.get(document).json()["sentences"]
        print(f"{size:,} sentences, opened in {time.perf_counter() - started:.0f} s")
        listing = f"{document}/sentences"
        for index in random.sample(range(size), ROUNDS):
            shown = timed("a page", http.get, listing, params={"offset": index})["sentences"][0]
            word = longest_word(shown[random.choice(["source", "translation"])])
            timed("search", http.get, listing, params={"q": word, "only": random.choice(FILTERS)})
            pieces, old = shown["translation"], longest_word(shown["translation"])
            if old and random.random() < 0.2:
                new = old[:-2] + old[-2:][::-1]
                pieces = [p.replace(old, new) if isinstance(p, str) else p for p in pieces]
            edit = {"translation": pieces, "revision": shown["revision"]}
            timed("saving", http.put, f"{listing}/{index}", json=edit)
        learned = sum(term["active"] for term in http.get("/terms").json())
    print(f"{ROUNDS} rounds, {learned} terms learned, load average {os.getloadavg()[0]:.1f}")
    for name, own in times.items():
        median, high = statistics.median(own), statistics.quantiles(own, n=20)[-1]
        print(f"  {name}: median {median:.0f} ms, p95 {high:.0f} ms, at most {max(own):.0f} ms")


if __name__ == "__main__":
    main()
