"""The stages that only a system on characters has."""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from tarjam.config import Config
from tarjam.core import files
from tarjam.core.arrays import scanning
from tarjam.core.arrays.scanning import Text
from tarjam.core.errors import InputError, TarjamError
from tarjam.core.parallel import Progress
from tarjam.engines.transliterate import loading as layout
from tarjam.engines.transliterate import switch_training
from tarjam.engines.transliterate.orthography import orthography
from tarjam.engines.transliterate.rerank import Lattice, WordModels
from tarjam.engines.transliterate.respell import Respeller
from tarjam.engines.transliterate.running import numbered
from tarjam.engines.transliterate.speller import Speller, tokens
from tarjam.pipeline.align import LINKS
from tarjam.pipeline.character.corpora import TRAIN, counted_pairs, stored_lines
from tarjam.pipeline.corpora import DEV, MONOLINGUAL, SOURCE, TARGET
from tarjam.pipeline.lm import Estimated
from tarjam.pipeline.phrases import Tables
from tarjam.pipeline.stage import AnyStage, Report, Stage
from tarjam.pipeline.tune import UNTUNED, Tuned, first_guess
from tarjam.smt.align.links import ends, read_links
from tarjam.smt.decode.loading import load_decoder, stored_settings, with_weights
from tarjam.smt.tune.rounds import tune
from tarjam.store.models import GLOSSARY, INI, link_into

_MOST_TUNING_WORDS = 2000
_NATIVE_PER_FOREIGN = 6


def write_rules(rules: dict[str, str], folder: Path, progress: Progress) -> Report:
    files.write_stamped(folder / layout.RULES, layout.FORMAT, {"letters": rules})
    return {"summary": f"{len(rules)} letters, each with one spelling"}


def learn_rules(letters: Path, aligned: Path, folder: Path, progress: Progress) -> Report:
    """Give each letter its commonest spelling."""
    source, target = scanning.read(letters / SOURCE), scanning.read(letters / TARGET)
    links = read_links(aligned / LINKS, source.lines, target.lines)
    ways: dict[str, Counter[str]] = defaultdict(Counter)
    for ours, theirs, row in zip(
        source.lines.rows(), target.lines.rows(), links.rows(), strict=True
    ):
        origins = {linked: origin for origin, linked in zip(*ends(np.array(row, int)), strict=True)}
        spellings, origin = [""] * len(ours), 1
        for at, letter in enumerate(theirs[1:-1], 1):
            # The h of sh may have no link of its own, and then belongs with the s.
            origin = min(max(origins.get(at, origin), 1), len(ours) - 2)
            spellings[origin] += target.words[letter]
        for letter, spelling in zip(ours[1:-1], spellings[1:-1], strict=True):
            ways[source.words[letter]][spelling] += 1
    rules = {x: seen.most_common(1)[0][0] for x, seen in ways.items()}
    return write_rules(rules, folder, progress)


def tune_speller(
    config: Config,
    words: Path,
    rules: AnyStage,
    phrases: Stage[Tables],
    lm: Stage[Estimated],
    folder: Path,
    progress: Progress,
) -> Tuned:
    for stage in (rules, phrases, lm):
        stage.link_into(folder)
    ini = first_guess(config, phrases, [lm], folder)
    dev = list(counted_pairs(words / DEV))
    dev = random.Random(config.seed).sample(dev, min(len(dev), _MOST_TUNING_WORDS))
    if not dev:
        ini.write(folder / INI)
        return {"summary": UNTUNED}
    speller = Speller(load_decoder(ini, stored_settings(ini)), layout.load_rules(folder))
    tuned = tune(
        speller.decoder,
        [speller.request(word) for word, _ in dev],
        [tokens(spelling) for _, spelling in dev],
        seed=config.seed,
        progress=progress,
        **config.tune.model_dump(),
    )
    with_weights(ini, tuned.weights).write(folder / INI)
    best = max(tuned.bleu_by_round)
    return {"summary": f"BLEU over letters {best:.1f} on {len(dev):,} dev words"}


def model_words(order: int, words: Path, folder: Path, progress: Progress) -> Report:
    paired, other = scanning.read(words / TARGET), scanning.read(words / MONOLINGUAL)
    models = WordModels.learn(counted_pairs(words / TRAIN), paired, other, order)
    models.save(folder / layout.WORD_MODELS)
    return {"summary": f"order {order}, {len(models.lms[1].words):,} words"}


def learn_switches(config: Config, words: Path, folder: Path, progress: Progress) -> Report:
    known, text = orthography(config.source, config.target), switch_training.Labelled()
    for path in config.code_switch:
        if not (labelled := switch_training.read_labelled(path, config.source, known)):
            raise InputError(path, None, "it has no labelled words. Add some, or remove it.")
        text += labelled
    foreign = sum(is_foreign for _, is_foreign in text)
    if foreign in (0, len(text)):
        raise TarjamError(
            f"The files under code_switch need words labelled {config.source} and words with "
            "another label, such as he. Put each word in the first column, before its label."
        )
    summary = f"{len(text):,} labelled words, {foreign:,} of them foreign"
    native, target = Text.of([]), scanning.read(words / MONOLINGUAL)
    respell = Respeller(known, config.seed)
    if config.transliterate.respell:
        # Lines that are mixed in are kept from the evidence, to be as new as a user's text.
        paired = scanning.read(words / TARGET)
        shuffled = np.random.default_rng(config.seed).permutation(paired.lines.size)
        target = Text.join([target, paired.take(shuffled)])
        taken = int(np.searchsorted(target.lines.offsets[1:], _NATIVE_PER_FOREIGN * foreign))
        rows = target.lines.between(0, taken).rows()
        mixed_in = [respell(target.words[word]) for row in rows for word in row]
        text = switch_training.set_among(text, list(filter(None, mixed_in)), config.seed)
        unused = shuffled[max(taken - (target.lines.size - paired.lines.size), 0) :]
        native = scanning.read(words / SOURCE).take(unused)
        target = target.take(np.arange(taken, target.lines.size))
    plain = [respell.plainest(word) if known.spellings else "" for word in target.words]
    tagger = switch_training.learn(text, native, target.respelt(plain), config.seed)
    tagger.save(folder / layout.SWITCHES)
    return {"summary": summary}


def assemble(
    words: Path, parts: Sequence[AnyStage], nbest: int | None, folder: Path, progress: Progress
) -> Report:
    """Gather the model's files and, given `nbest`, weigh the evidence that reranks so many."""
    for part in parts:
        part.link_into(folder)
    link_into(folder, words.glob(f"{GLOSSARY}.*"))
    if nbest is None:
        return {"summary": "no reranking"}
    lines = stored_lines(words / DEV)
    distinct, kinds = numbered(word for line in lines for word, _ in line)
    follows = np.array([at > 0 for line in lines for at in range(len(line))], np.bool_)
    spellings = layout.load_speller(folder).spell(distinct, nbest)
    models = WordModels.load(folder / layout.WORD_MODELS)
    lattice = Lattice(models, distinct, spellings, kinds, follows)
    weights, summary = lattice.usual_weights(), UNTUNED
    if lines:
        references = np.array([spelling for line in lines for _, spelling in line], object)
        weights, texts = lattice.fit(references.tolist()), np.array(spellings.texts, object)
        before, after = (
            np.mean(texts[rows] != references)
            for rows in (spellings.first[kinds], lattice.best(weights))
        )
        summary = f"dev word error {before:.1%}, and {after:.1%} with the {nbest} best reranked"
    files.write_stamped(folder / layout.RERANKING, layout.FORMAT, {"weights": weights.tolist()})
    return {"summary": summary}
