"""The work of each stage of an adapted system, for one combination of methods."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from tarjam.adapt import selection, weighting
from tarjam.adapt.mixture import mix, mixture_weights
from tarjam.config import Config
from tarjam.core import files
from tarjam.core.arrays import scanning
from tarjam.core.arrays.ragged import Array, Ragged
from tarjam.core.arrays.scanning import Text
from tarjam.core.parallel import Progress
from tarjam.engines.moses.language_models import estimate_with
from tarjam.engines.moses.programs import scratch_folder
from tarjam.pipeline import lm as lms
from tarjam.pipeline.adaptation.domain import GENERAL, IN_DOMAIN, Domain, Marked
from tarjam.pipeline.adaptation.select import Selected, stored_scores
from tarjam.pipeline.adaptation.synthetic import Synthetic, read_synthetic
from tarjam.pipeline.align import LINKS
from tarjam.pipeline.corpora import MONOLINGUAL, TARGET
from tarjam.pipeline.phrases import Tables, write_phrase_tables
from tarjam.pipeline.stage import AnyStage, Report, Stage
from tarjam.smt.align.links import read_links
from tarjam.smt.ngram.arpa import read_arpa
from tarjam.smt.ngram.automaton import LanguageModel
from tarjam.smt.ngram.estimate import estimate
from tarjam.store.models import WORD_LM

_WEIGHTS_ORDER = 3  # weights hardly change with the order, so every order shares them


class Weights(Report):
    mixture: dict[str, float]  # of each kind of text's LM
    in_domain: float  # how many times an in-domain pair counts


@dataclass(frozen=True)
class Combination:
    """A method is in use if its stage is given."""

    config: Config
    marked: Stage[Marked]
    tokens: AnyStage
    links: AnyStage
    scored: AnyStage
    selected: Stage[Selected] | None = None
    weights: Stage[Weights] | None = None
    synthetic: Stage[Synthetic] | None = None
    with_held_out: bool = False

    def domain(self) -> Domain:
        return Domain(self.tokens.folder, self.marked.folder, self.with_held_out)

    def whole(self) -> "Combination":
        return replace(self, with_held_out=True)

    def learn_weights(self, folder: Path, progress: Progress) -> Weights:
        domain = self.domain()
        texts, dev = domain.targets(self._general_rows(domain)), domain.dev
        weights = np.full(len(texts), 1 / len(texts))
        if dev.lines.size:
            models = (self._model(text, _WEIGHTS_ORDER) for text in texts.values())
            weights = mixture_weights(models, dev)
            if dev.lines.size == self.marked.report["held"]:
                weights = weighting.for_new_documents(weights, np.array(list(texts)) == GENERAL)
        mixture, in_domain = dict(zip(texts, weights.tolist(), strict=True)), 1.0
        summary = "LM: " + ", ".join(f"{name} {weight:.2f}" for name, weight in mixture.items())
        if IN_DOMAIN in texts and GENERAL in texts:
            in_domain = weighting.corpus_weight(
                *((mixture[name], len(texts[name].lines.values)) for name in (IN_DOMAIN, GENERAL))
            )
            summary += f"; an in-domain pair counts {in_domain:.1f} times"
        return {"mixture": mixture, "in_domain": in_domain, "summary": summary}

    def over_words(self, folder: Path, progress: Progress) -> lms.Estimated:
        texts, config = self._targets(), self.config
        if self.weights:
            return self._mix(texts, config.lm.order, config.backends.lm, folder / WORD_LM)
        with scratch_folder() as scratch:
            scanning.write(scratch / TARGET, Text.join(list(texts.values())))
            files.write_text(scratch / MONOLINGUAL, "")
            return lms.over_words(config, scratch, folder, progress)

    def over_classes(self, folder: Path, progress: Progress) -> lms.Estimated:
        texts, options = self._targets(), self.config.lm
        joined, arpa = Text.join(list(texts.values())), folder / lms.CLASS_LM
        classes = lms.write_classes(joined, options.classes, folder)
        if not self.weights:
            table = estimate(joined.respelt(classes), options.class_order, options.min_count)
            return lms.write_model(table, arpa)
        texts = {name: text.respelt(classes) for name, text in texts.items()}
        return self._mix(texts, options.class_order, "tarjam", arpa)

    def build_tables(self, folder: Path, progress: Progress) -> Tables:
        domain, config = self.domain(), self.config
        own, general = domain.rows(IN_DOMAIN), self._general_rows(domain)
        rows = np.concatenate([own, general])
        links = read_links(self.links.folder / LINKS, domain.source.lines, domain.target.lines)
        parts = [(domain.source.take(rows), domain.target.take(rows), links.take(rows))]
        if self.synthetic:
            parts.append(read_synthetic(self.synthetic.folder, self.synthetic.report["pairs"]))
        sources, targets, linked = zip(*parts, strict=True)
        source, target = Text.join(sources).compacted(), Text.join(targets).compacted()
        links = Ragged.join(linked)
        if not self.weights:
            return write_phrase_tables(
                config, self.tokens.folder, source, target, links, folder, progress
            )
        weights, in_domain = np.ones(links.size), np.zeros(links.size, np.bool_)
        if len(own):
            weights[: len(own)] = self.weights.report["in_domain"]
            weights[len(own) : len(rows)] = weighting.sentence_weights(self._scores()[general])
        # Without real pairs of the domain, tuning learns how far to trust the synthetic ones.
        in_domain[slice(len(own)) if self._has_own_pairs() else slice(len(rows), None)] = True
        return write_phrase_tables(
            config, self.tokens.folder, source, target, links, folder, progress, weights, in_domain
        )

    def _has_own_pairs(self) -> bool:
        return bool(len(self.domain().rows(IN_DOMAIN)))

    def _scores(self) -> Array:
        return stored_scores(self.scored.folder)

    def _general_rows(self, domain: Domain) -> Array:
        rows = domain.rows(GENERAL)
        if not self.selected:
            return rows
        best = selection.best_share(self._scores()[rows], self.selected.report["share"])
        return np.sort(rows[best])

    def _targets(self) -> dict[str, Text]:
        domain = self.domain()
        return domain.targets(self._general_rows(domain))

    def _mix(self, texts: dict[str, Text], order: int, tool: str, arpa: Path) -> lms.Estimated:
        assert self.weights
        learned = self.weights.report["mixture"]
        weights = np.array([learned.get(name, min(learned.values())) for name in texts])
        models = (self._model(text, order, tool) for text in texts.values())
        union = estimate(Text.join(list(texts.values())), order, self.config.lm.min_count)
        table = mix(union, zip(weights / weights.sum(), models, strict=True))
        return lms.write_model(table, arpa)

    def _model(self, text: Text, order: int, tool: str = "tarjam") -> LanguageModel:
        if tool == "tarjam":
            return LanguageModel.compile(estimate(text, order))
        with scratch_folder() as scratch:
            estimate_with(tool, self.config.moses, text, order, scratch / WORD_LM)
            return LanguageModel.compile(read_arpa(scratch / WORD_LM))


def name_of(methods: Sequence[str]) -> str:
    return " + ".join(methods) or "joined"
