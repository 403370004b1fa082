"""Loading a system that works on characters, or its fixed-rule baseline."""

from pathlib import Path

import numpy as np

from tarjam.core import files
from tarjam.engines.transliterate.choosers import ByLetters, ByRules, Chooser, InContext
from tarjam.engines.transliterate.engine import FixedSpellings, Transliterator
from tarjam.engines.transliterate.habits import Habits
from tarjam.engines.transliterate.hybrids import Hybrids
from tarjam.engines.transliterate.orthography import orthography
from tarjam.engines.transliterate.pairs import WordReader
from tarjam.engines.transliterate.rerank import WordModels
from tarjam.engines.transliterate.speller import Speller
from tarjam.engines.transliterate.switches import Tagger
from tarjam.smt.decode.ini import read_ini
from tarjam.smt.decode.loading import load_decoder, stored_settings
from tarjam.store.models import GLOSSARY, INI, Model, stored_pairs

FORMAT = 1
RULES, RERANKING, SWITCHES, WORD_MODELS = "rules.json", "reranking.json", "switches", "word-models"


def load_rules(folder: Path) -> dict[str, str]:
    return files.read_stamped(folder / RULES, FORMAT)["letters"]


def load_speller(folder: Path) -> Speller:
    ini = read_ini(folder / INI)
    return Speller(load_decoder(ini, stored_settings(ini)), load_rules(folder))


def load_engine(model: Model) -> Transliterator:
    folder, facts = model.folder, model.manifest
    rules, settings = load_rules(folder), facts["transliterate"]
    known = orthography(facts["source"], facts["target"])
    chooser: Chooser
    if facts["engine"] == "rules":
        chooser = ByRules(rules)
    elif settings["rerank"]:
        weights = np.array(files.read_stamped(folder / RERANKING, FORMAT)["weights"])
        models = WordModels.load(folder / WORD_MODELS)
        habits = Habits(known) if settings["respell"] and known.spellings else None
        chooser = InContext(load_speller(folder), settings["nbest"], models, weights, habits)
    else:
        chooser = ByLetters(load_speller(folder))
    tagger = Tagger.load(folder / SWITCHES) if (folder / SWITCHES).exists() else None
    glossary = FixedSpellings(WordReader(facts["source"], facts["target"]))
    glossary.add(stored_pairs(folder / GLOSSARY))
    hybrids = Hybrids(known, tagger.evidence) if tagger and settings["split_prefixes"] else None
    return Transliterator(known, rules, chooser, tagger, hybrids, glossary)
