"""Editing a paper and its translation at random, and checking that a merge loses nothing.

Each thing that the stand-in person writes has a word of its own, by which it is found again.
"""

import re
from itertools import count

from stand_ins import Rewriting, in_arabic_letters

from tarjam.tex.groups import open_groups
from tarjam.translator.documents import DocumentOptions, open_document, translate_document
from tarjam.translator.revising.chunks import sentences_in
from tarjam.translator.revising.record import read_record

OWN = re.compile("ژ[پچ]+ژ")
WAS = re.compile(r"^% tarjam was: .*\n", re.MULTILINE)
ADDED = re.compile(rf"% {OWN.pattern}\n|\\def\\ownline\{{{OWN.pattern}\}}|{OWN.pattern}\.?")
ENGINE = Rewriting(in_arabic_letters)
_PROSE = r"(?<=[a-z] )[a-z]{3,}(?= [a-z]+[ .,])"


def revise(path, output, random, rounds=2, edits=12, **options):
    """Return the last report, the faults, and how many edits stayed and were set aside."""
    own_words = ("ژ" + f"{n:b}".translate(str.maketrans("01", "پچ")) + "ژ" for n in count())
    options = {"source": "en", "target": "ar", **options}
    report = translate_document(path, ENGINE, DocumentOptions(output=output, **options))
    homes, faults = {}, []
    for round in range(rounds):
        homes |= _edit_output(report.main, random, own_words, edits)
        _edit_source(open_document(path, DocumentOptions(**options)), random, edits)
        report = translate_document(path, ENGINE, DocumentOptions(output=output, **options))
        elsewhere = output.with_name(f"fresh-{round}")
        fresh = translate_document(path, ENGINE, DocumentOptions(output=elsewhere, **options))
        record = read_record(report.main)
        texts = {name: _read(report.main.parent / name) for name in record.chunks}
        whole = "".join(texts.values())
        live = WAS.sub("", whole)
        faults += [f"lost {word}" for word in homes if word not in whole]
        faults += [f"repeated {word}" for word in homes if live.count(word) > 1]
        keys = [s.source for chunks in record.chunks.values() for s, _ in sentences_in(chunks)]
        for word, home in homes.items():
            if word not in live and (home is None or home in keys):
                faults.append(f"set aside {word}")
            homes[word] = home if home is None or home in keys else "changed"
        for name, text in texts.items():
            rest = ADDED.sub("", WAS.sub("", text))
            if "".join(rest.split()) != "".join(_read(fresh.main.parent / name).split()):
                faults.append(f"{name} is not the new translation")
    stayed = sum(word in live for word in homes)
    return report, faults, stayed, len(homes) - stayed


def _read(path):
    return path.read_text(encoding="utf-8")


def _edit_output(main, random, own_words, edits):
    """Return the key of the sentence that each new word is in, or None for an addition."""
    record, homes = read_record(main), {}
    texts = {name: _read(main.parent / name) for name in record.chunks}
    found = [(name, *pair) for name, own in record.chunks.items() for pair in sentences_in(own)]
    keys = [signature.source for _, signature, _ in found]
    found = [each for each in found if keys.count(each[1].source) == 1]
    for name, signature, chunk in random.sample(found, min(edits, len(found))):
        text, word = texts[name], next(own_words)
        if text.count(chunk.text) != 1 or chunk.parts:
            continue
        start = text.index(chunk.text)
        line = text.rfind("\n", 0, start) + 1
        gaps = [start + gap.end() for gap in re.finditer("[ا-ي]{2} (?=[ا-ي]{2})", chunk.text)]
        kind = random.choice(["word", "word", "comment", "paragraph"])
        if text.startswith("%", line):
            continue
        if kind == "word" and gaps:
            at, new, homes[word] = random.choice(gaps), f"{word} ", signature.source
        elif kind == "paragraph" and line == start and text[:line].endswith("\n\n"):
            at, new, homes[word] = line, f"{word}.\n\n", None
        elif line == start:
            at, new, homes[word] = line, f"% {word}\n", None
        else:
            continue
        texts[name] = text[:at] + new + text[at:]
    homes[word := next(own_words)] = None
    own_line = rf"\\def\\ownline{{{word}}}\n"
    texts[main.name], done = re.subn(
        r"(?m)^(?=\\begin\{document\})", own_line, texts[main.name], count=1
    )
    if not done:
        del homes[word]
    for name, text in texts.items():
        (main.parent / name).write_text(text, encoding="utf-8")
    return homes


def _edit_source(document, random, edits):
    names = sorted({passage.file for passage in document.passages})
    for name in random.choices(names, k=edits):
        path = document.tree.root / name
        head, begin, body = path.read_bytes().decode("latin-1").rpartition("\\begin{document}")
        blocks = re.split(r"\r?\n\r?\n", body)
        plain = [
            at
            for at, block in enumerate(blocks[:-1])
            if at and re.match(r"[A-Z][a-z]* [a-z]", block) and block.rstrip().endswith(".")
            and not any(open_groups(block)) and not re.search(r"\\(def|new|let|item|if|fi)", block)
        ]  # fmt: skip
        at, kind = random.randrange(len(blocks)), random.choice("wwffmdi")
        if kind == "w":
            blocks[at] = re.sub(_PROSE, "changed", blocks[at], count=1)
        elif kind == "f":
            blocks[at] = re.sub(r"(?<= \$)([a-z])(?=\$[ .,])", r"\1+7", blocks[at], count=1)
        elif plain and kind == "m":
            one, other = random.choices(plain, k=2)
            blocks[one], blocks[other] = blocks[other], blocks[one]
        elif plain and kind == "d":
            del blocks[random.choice(plain)]
        elif plain:
            blocks[random.choice(plain)] += " Here is one more sentence.\n\nAnd a paragraph."
        path.write_bytes((head + begin + "\n\n".join(blocks)).encode("latin-1"))
