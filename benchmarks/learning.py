"""How far a changed term reaches, and how many sentences a rewording disturbs.

    python benchmarks/learning.py PAPER... [--edits learning.yaml] [--show] [--system NAME]

Each edit replaces words in the first sentences that have them, one sentence at a time, as a user
of the page would. Each is withdrawn before the next. A paper is a file that the page takes.
"""

import argparse
import re
from pathlib import Path

import yaml
from running import sentences, serving, uploaded

from tarjam.commands import add_system_arguments, system_of
from tarjam.languages.english.lemmas import plurals
from tarjam.translator.translator import trained_model

TRIALS = 3  # sentences for each edit


def words(pieces):
    text = "".join(piece if isinstance(piece, str) else "□" for piece in pieces)
    return text.replace("\u0651", "")


def everything(http, documents):
    return [{**one, "in": at} for at in documents for one in sentences(http, at)]


def after_edit(http, documents, sentence, old, new):
    """Return all sentences as they are after one is edited, and what it taught."""
    address = f"{sentence['in']}/sentences/{sentence['index']}"
    (now,) = http.get(f"{sentence['in']}/sentences?index={sentence['index']}").json()["sentences"]
    edited = [p.replace(old, new) if isinstance(p, str) else p for p in now["translation"]]
    saved = http.put(address, json={"translation": edited, "revision": now["revision"]}).json()
    changed = everything(http, documents)
    http.put(address, json={"translation": None, "revision": saved["revision"]}).raise_for_status()
    return changed, [f"{t['source']} → {t['translation']}" for t in saved["taught"] if t["active"]]


def has(sentence, old):
    return any(old in piece for piece in sentence["translation"] if isinstance(piece, str))


def terms(http, documents, before, edits, show):
    reached = wanted = disturbed = trials = learned = 0
    for word, old, new, forms in edits:
        spellings = "|".join([word, *(plural for (plural,) in plurals((word,)))])
        uses = [s for s in before if re.search(rf"\b({spellings})\b", words(s["source"]), re.I)]
        for edited in [use for use in uses if has(use, old)][:TRIALS]:
            changed, taught = after_edit(http, documents, edited, old, new)
            pairs = [p for p in zip(before, changed, strict=True) if not p[1]["corrected"]]
            later = [now for was, now in pairs if was in uses]
            hits = [now for now in later if re.search(forms, words(now["translation"]))]
            others = sum(
                was["translation"] != now["translation"] for was, now in pairs if was not in uses
            )
            print(f"  {word}: {len(hits)} of {len(later)}, {others} others; learned {taught}")
            if show:
                missed = [now for now in later if now not in hits]
                for now in [edited, *(hits[:3] + missed[:3]) * bool(taught)]:
                    print(f"      {words(now['source'])}\n      {words(now['translation'])}")
            reached, wanted, disturbed = (
                reached + len(hits),
                wanted + len(later),
                disturbed + others,
            )
            trials, learned = trials + 1, learned + bool(taught)
    print(f"{learned} of {trials} changes of a term were learned")
    share = f"{reached:,} of {wanted:,} uses ({reached / wanted:.1%})"
    print(f"All changes together reached {share}, and {disturbed} other sentences")


def rewordings(http, documents, before, edits):
    trials = disturbed = 0
    for old, new in edits:
        for edited in [sentence for sentence in before if has(sentence, old)][:TRIALS]:
            changed, taught = after_edit(http, documents, edited, old, new)
            pairs = zip(before, changed, strict=True)
            others = sum(
                a["translation"] != b["translation"] for a, b in pairs if not b["corrected"]
            )
            if others:
                print(f"  {old} → {new}: {others} others; learned {taught}")
            trials, disturbed = trials + 1, disturbed + others
    print(f"{trials} rewordings changed {disturbed} other sentences")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("papers", nargs="+", type=Path)
    parser.add_argument("--edits", type=Path, default=Path(__file__).with_suffix(".yaml"))
    parser.add_argument("--show", action="store_true", help="print some of the sentences")
    add_system_arguments(parser)
    args = parser.parse_args()
    edits = yaml.safe_load(args.edits.read_text(encoding="utf-8"))
    trained_model(system := system_of(args))
    with serving(system, args.engine) as (_, http):
        documents = [uploaded(http, path.name, path.read_bytes()) for path in args.papers]
        before = everything(http, documents)
        print(f"{len(before):,} sentences")
        terms(http, documents, before, edits["terms"], args.show)
        rewordings(http, documents, before, edits["rewordings"])


if __name__ == "__main__":
    main()
