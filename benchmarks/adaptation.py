"""Each adaptation method's own effect, for a config with general and in-domain corpora.

    python benchmarks/adaptation.py CONFIG.yaml [--variants joined weight ...] [--workdir DIR]

The last two variants hide the in-domain target text, to show self-training by itself.
"""

import argparse
import time
from pathlib import Path

from tarjam import Translator
from tarjam.core import files
from tarjam.core.project import Project
from tarjam.metrics.sacre import scores
from tarjam.pipeline.corpora import read_part
from tarjam.pipeline.runner import run_stages
from tarjam.pipeline.train import config_of, plan_model

VARIANTS = ("in", "joined", "select", "weight", "select+weight", "general", "self-train")
SOURCE_SENTENCES = 5000


def variant(config, name, folder):
    def only(domain):
        return [corpus for corpus in config.train if corpus.domain == domain]

    if name in ("in", "general"):
        return config.model_copy(update={"train": only(name)})
    options = {"methods": [] if name == "joined" else name.split("+")}
    if name == "self-train":
        pairs = [pair for part in config.parts(only("in")) for pair in read_part(config, part)]
        files.write_lines(folder / "source.txt", (line for line, _ in pairs[:SOURCE_SENTENCES]))
        options = {"methods": ["self-train", "weight"], "source_text": [folder / "source.txt"]}
        config = variant(config, "general", folder)
    return config.model_copy(update={"adapt": config.adapt.model_copy(update=options)})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("config", type=Path)
    parser.add_argument("--variants", nargs="+", choices=VARIANTS, default=VARIANTS)
    parser.add_argument("--workdir", type=Path)
    parser.add_argument("--dev-only", action="store_true", help="leave the test sets unread")
    args = parser.parse_args()
    system = Project.find(args.workdir).system(args.config)
    config = config_of(system)
    for name in args.variants:
        started = time.process_time()
        stage, model = plan_model(variant(config, name, system.models), system)
        run_stages([stage], config)
        cells = [f"{time.process_time() - started:.0f} s of CPU for new stages"]
        found = {"dev": stage.report["dev"]}
        for part in [] if args.dev_only else config.parts(config.test):
            sources, references = zip(*read_part(config, part), strict=True)
            found[part[0].name] = scores(Translator(model).translate(sources), references)
        cells += [f"{on} BLEU {s['BLEU']:.1f} chrF {s['chrF']:.1f}" for on, s in found.items()]
        print(name, *cells, sep="\t", flush=True)


if __name__ == "__main__":
    main()
