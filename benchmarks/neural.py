"""The pretrained engine against transformers' `generate`, and on the LaTeX cases in French.

    python benchmarks/neural.py [speed] [quantise] [cases] [--model NAME] [--sentences 500]

`quantise` sets 8 bits against the default, on dev.
The data is under --data. The fallback is trained on a small corpus of mathematics.
"""

import argparse
import os
import sys
import tempfile
import time
from pathlib import Path

import torch
from public_data import add_data_argument

from tarjam import Translator
from tarjam.core import files
from tarjam.documents.latex.typeset import typeset
from tarjam.engines.neural.pretrained import load_original
from tarjam.metrics.sacre import scores

ROOT = Path(__file__).resolve().parent.parent
BATCH = 16


def translator_for(data, model, folder, quantise=False):
    config = folder / f"pretrained-fr{'-8-bit' * quantise}.yaml"
    corpus = data / "en-fr/math-cheatsheets.tsv.gz"
    settings = f"source: en\ntarget: fr\ntrain: [{corpus}]\npretrained: {model}\n"
    settings += f"tune: {{rounds: 0}}\nneural: {{quantise: {quantise}}}\n"
    files.write_text(config, settings)
    return Translator.load(config, engine="pretrained", workdir=folder)


def generating(name, prefix, beam):
    """Return `generate` at its best: in batches of like length."""
    model, tokeniser = load_original(name)

    def translate(lines):
        ordered, found = sorted(lines, key=len), {}
        for first in range(0, len(ordered), BATCH):
            batch = ordered[first : first + BATCH]
            inputs = tokeniser([prefix + line for line in batch], padding=True, return_tensors="pt")
            longest = 3 * inputs.input_ids.shape[1] + 10
            with torch.inference_mode():
                outputs = model.generate(
                    **inputs, num_beams=beam, max_new_tokens=longest, early_stopping=True
                )
            texts = tokeniser.batch_decode(outputs, skip_special_tokens=True)
            found |= zip(batch, texts, strict=True)
        return [found[line] for line in lines]

    return translate


def report_ratio(data, ways, split, count):
    """Time and score two ways to translate sentences spread evenly over dev or test."""
    lines = files.read_lines(data / f"en-fr/matos-nlp-{split}.tsv.gz")
    sample = [lines[number * len(lines) // count] for number in range(count)]
    sources, references = zip(*(line.split("\t")[:2] for line in sample), strict=True)
    print(f"{count} sentences of {split}, {len(' '.join(sources).split()):,} words")
    times = []
    for label, translate in ways.items():
        translate(["Good morning."])
        wall, cpu = time.perf_counter(), time.process_time()
        outputs = translate(sources)
        times.append((time.perf_counter() - wall, time.process_time() - cpu))
        quality = ", ".join(f"{k} {v:.2f}" for k, v in scores(outputs, references).items())
        print(f"{label}: {times[-1][0]:.1f} s, {times[-1][1]:.1f} s of CPU, {quality}")
    wall, cpu = (theirs / ours for ours, theirs in zip(*times, strict=True))
    print(f"{wall:.1f}x as fast, {cpu:.1f}x by CPU time; load average {os.getloadavg()[0]:.1f}")


def report_cases(translator):
    sys.path.insert(0, str(ROOT / "tests"))
    from documents.latex.test_cases import check_rules
    from latex_documents import read, render

    cases, passed = sorted((ROOT / "tests/documents/latex/cases").glob("*.tex")), 0
    for case in cases:
        document = read(case)
        rendering = render(document, translator, "fr")
        try:
            check_rules(document, rendering)
            fault = typeset(rendering, "pdflatex", once=True).fault
        except AssertionError:
            fault = "English is left, or something that must survive has changed"
        passed += not fault
        if fault:
            print(f"{case.name}: {fault}")
    print(f"{passed} of {len(cases)} cases pass")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["speed", "quantise", "cases"])
    parser.add_argument("--model", default="google-t5/t5-small")
    parser.add_argument("--sentences", type=int, default=500)
    parser.add_argument("--workdir", type=Path)
    add_data_argument(parser)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = args.workdir or Path(scratch)
        translator = translator_for(args.data, args.model, folder)
        ours = {"tarjam": translator.translate}
        if "quantise" in args.parts:
            quantised = translator_for(args.data, args.model, folder, quantise=True)
            report_ratio(args.data, {"8 bits": quantised.translate} | ours, "dev", args.sentences)
        if "speed" in args.parts:
            beam = translator.model.manifest["neural"]["beam"]
            generate = generating(args.model, translator.engine.network.prefix, beam)
            report_ratio(args.data, ours | {"generate": generate}, "test", args.sentences)
        if "cases" in args.parts:
            report_cases(translator)
        print(*translator.engine.remarks(), sep="\n")


if __name__ == "__main__":
    main()
