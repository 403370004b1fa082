"""The stages of a system that is adapted to a domain, and the choice among its methods."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, Literal

from tarjam.config import Config
from tarjam.core.errors import TarjamError
from tarjam.core.parallel import Progress
from tarjam.core.project import CHAT_ENGINE, DEFAULT_ENGINE, System
from tarjam.engines.phrase.loading import engine_over
from tarjam.metrics.sacre import scores
from tarjam.pipeline import tune as tuning
from tarjam.pipeline.adaptation.combinations import Combination, name_of
from tarjam.pipeline.adaptation.domain import (
    DOMAIN_DEV,
    FEWEST_TO_JUDGE,
    Domain,
    Marked,
    mark_domain,
)
from tarjam.pipeline.adaptation.select import PLOT, choose_share, score_pool
from tarjam.pipeline.adaptation.synthetic import write_synthetic
from tarjam.pipeline.corpora import DEV
from tarjam.pipeline.lm import Estimated
from tarjam.pipeline.phrases import Tables
from tarjam.pipeline.plan import plan
from tarjam.pipeline.stage import AnyStage, Report, Reported, Stage, Work, in_order
from tarjam.pipeline.tune import UNTUNED, Tuned, listed
from tarjam.segment import Engine, as_written
from tarjam.smt.decode.ini import read_ini
from tarjam.smt.decode.loading import load_decoder, stored_settings
from tarjam.store.models import INI, link_into, stored_pairs
from tarjam.tex.inline import read_line

DOMAIN, SELECT, CHOICE = "domain", "select", "choose"
# What a dev set of another domain may lose, since it cannot show what this domain gains.
SLACK = 1.0
# Where the domain's pairs are only a part of dev, they count as much again as the whole of it.
_JUDGED_ON: tuple[Literal["dev", "domain"], ...] = ("dev", "domain")

# Returns the last stage of an engine's training.
Recipe = Callable[[Config, System, str], AnyStage]


class Chosen(Tuned):
    methods: list[str]
    tuned: str  # the folder of the model that has not seen the held-out text


def applies(config: Config) -> bool:
    options = config.adapt
    if "self-train" in (options.methods or ()) and not options.source_text:
        raise TarjamError("Self-training needs text to translate. Name it in adapt.source_text.")
    return _has_both_domains(config) or bool(options.inputs)


def _has_both_domains(config: Config) -> bool:
    return len({corpus.domain for corpus in config.train}) == 2


def plan_adapted(config: Config, system: System, recipe: Recipe) -> AnyStage:
    planner = _Planner(config, system, recipe)
    candidates = [planner.candidate(methods) for methods in _combinations(config)]
    if candidates[0].model is planner.base.model and len(candidates) == 1:
        return planner.base.model
    needs: list[AnyStage] = [planner.marked, *(candidate.model for candidate in candidates)]
    return planner.stage(CHOICE, partial(_choose, planner.marked, candidates), needs)


def _combinations(config: Config) -> list[list[str]]:
    """Return those to try, the simplest first."""
    if config.adapt.methods is not None:
        return [sorted(set(config.adapt.methods))]
    tried: list[list[str]] = [[]]
    if _has_both_domains(config):
        tried += [["weight"], ["select", "weight"]]
    elif config.adapt.target_text:
        tried += [["weight"]]
    if config.adapt.source_text:
        tried += [["self-train", "weight"]]
    return tried


def quality(found: dict[str, float]) -> float:
    return (found["BLEU"] + found["chrF"]) / 2


@dataclass(frozen=True)
class _Candidate:
    methods: list[str]
    model: Stage[Tuned]
    refits: Sequence[Work[Report]] = ()  # make its tables again, with the held-out text


class _Planner:
    def __init__(self, config: Config, system: System, recipe: Recipe) -> None:
        self.recipe = recipe
        self.config, self.system, self.base = config, system, plan(config, system)
        base, options = self.base, config.adapt
        texts = options.source_text, options.target_text, options.dev
        self.marked = Stage(
            DOMAIN,
            base.corpus.root,
            partial(mark_domain, config, base.corpus, base.tokens),
            {"files": list(map(len, texts)), "hold_out": options.hold_out, "seed": config.seed},
            [base.tokens],
            options.inputs,
        )
        score = self._on_domain(score_pool)
        self.scored = self.stage("score", score, [self.marked])
        # Without a dev set in the config, the domain stage takes one from the corpus.
        self.drops_pairs = bool(options.dev) or (
            _has_both_domains(config) and (options.hold_out or not config.dev)
        )

    def stage(
        self, name: str, work: Work[Reported], needs: Sequence[AnyStage], **settings: Any
    ) -> Stage[Reported]:
        return Stage(name, self.base.corpus.root, work, {"stage": name, **settings}, needs)

    def candidate(self, methods: list[str]) -> _Candidate:
        config, base, name = self.config, self.base, name_of(methods)
        if not (methods or self.drops_pairs or config.adapt.target_text):
            return _Candidate(methods, base.model)
        combination = self._combination(methods)
        variant = "-".join(methods) or name
        chosen: list[AnyStage] = [
            stage for stage in (combination.selected, combination.weights) if stage
        ]
        estimates = [Combination.over_words, Combination.over_classes][: len(base.lms)]
        works: list[Callable[..., Report]] = list(estimates)
        lms = [
            replace(
                lm, work=partial(work, combination), needs=[self.marked, *chosen], variant=variant
            )
            for lm, work in zip(base.lms, estimates, strict=True)
        ]
        phrases, weighs_pairs = base.phrases, combination.weights and _has_both_domains(config)
        if self.drops_pairs or weighs_pairs or combination.selected or combination.synthetic:
            needs = [base.links, self.marked, *chosen]
            if weighs_pairs:
                needs.append(self.scored)
            if combination.synthetic:
                needs.append(combination.synthetic)
            phrases = replace(phrases, work=combination.build_tables, needs=needs, variant=variant)
            works.append(Combination.build_tables)
        work = partial(self._tune, name, phrases, lms)
        model = replace(base.model, work=work, needs=[*lms, phrases], variant=variant)
        return _Candidate(methods, model, [partial(work, combination.whole()) for work in works])

    def _tune(
        self,
        name: str,
        phrases: Stage[Tables],
        lms: list[Stage[Estimated]],
        folder: Path,
        progress: Progress,
    ) -> Tuned:
        config, marked = self.config, self.marked
        own, dev = (stored_pairs(marked.folder / part) for part in (DOMAIN_DEV, DEV))
        if marked.report["held"] and own == dev:
            # Added pairs are often loose translations, where letters match and whole words do not.
            options = config.tune.model_copy(update={"unit": config.tune.unit or "letter"})
            config = config.model_copy(update={"tune": options})
        report = tuning.assemble(config, marked, self.base.tokens, phrases, lms, folder, progress)
        if FEWEST_TO_JUDGE <= len(own) < len(dev):
            ini = read_ini(folder / INI)
            report["domain"] = scores_of(
                engine_over(load_decoder(ini, stored_settings(ini)), folder), own
            )
        return {**report, "summary": f"{name}: {_result(report)}"}

    def _combination(self, methods: list[str]) -> Combination:
        config, base = self.config, self.base
        found = Combination(config, self.marked, base.tokens, base.links, self.scored)
        if "select" in methods:
            work = self._on_domain(choose_share, self.scored)
            selected = self.stage(SELECT, work, [self.scored], share=config.adapt.share)
            found = replace(found, selected=selected)
        if "weight" in methods:
            needs = [found.selected or self.marked]
            found = replace(found, weights=self.stage("weigh", found.learn_weights, needs))
        if "self-train" in methods:
            teacher = self._teacher(methods)
            write = self._on_domain(write_synthetic, teacher)
            synthetic = self.stage(
                "self-train",
                write,
                [self.marked, teacher],
                aligned_as=base.links.key,
                taught_by=[config.adapt.teacher, config.chat.url, config.chat.model],
            )
            found = replace(found, synthetic=synthetic)
        return found

    def _teacher(self, methods: list[str]) -> AnyStage:
        config, name = self.config, self.config.adapt.teacher
        if name in (DEFAULT_ENGINE, CHAT_ENGINE):
            others = [method for method in methods if method != "self-train"]
            helps = _has_both_domains(config) or config.adapt.target_text
            return self.candidate(others if helps else []).model
        options = config.adapt.model_copy(update={"source_text": [], "methods": []})
        untaught = config.model_copy(update={"adapt": options})
        return self.recipe(untaught, self.system, name)

    def _on_domain(self, work: Callable[..., Reported], *stages: AnyStage) -> Work[Reported]:
        def run(folder: Path, progress: Progress) -> Reported:
            domain = Domain(self.base.tokens.folder, self.marked.folder)
            return work(self.config, domain, *(stage.folder for stage in stages), folder, progress)

        return run


def scores_of(engine: Engine, pairs: Sequence[tuple[str, str]]) -> dict[str, float]:
    found = engine.translate_segments([read_line(source) for source, _ in pairs])
    return scores([as_written(best.pieces) for (best,) in found], [target for _, target in pairs])


def _result(report: Tuned) -> str:
    return (
        "; ".join(f"{part} {listed(report[part])}" for part in _JUDGED_ON if part in report)
        or UNTUNED
    )


def _choose(
    marked: Stage[Marked], candidates: Sequence[_Candidate], folder: Path, progress: Progress
) -> Chosen:
    """Take the best candidate on dev, and give it back the text that was held out."""
    best = max(candidates, key=partial(_merit, marked.report["can_judge"]))
    for refit in best.refits if marked.report["held"] else ():
        refit(folder, progress)
    best.model.link_into(folder)
    for stage in in_order([candidate.model for candidate in candidates]):
        if stage.name == SELECT:
            link_into(folder, stage.folder.glob(PLOT))
    lines = [
        f"{name_of(c.methods)}: {_result(c.model.report)}" + " (used)" * (c is best)
        for c in candidates
    ]
    return {
        **best.model.report,
        "methods": best.methods,
        "tuned": best.model.folder.name,
        "summary": "\n".join(lines),
    }


def _merit(can_judge: bool, candidate: _Candidate) -> float:
    """Where dev cannot judge, weighting is trusted: its weights came from held-out text."""
    report = candidate.model.report
    trusted = SLACK * (candidate.methods == ["weight"] and not (can_judge and "dev" in report))
    found = [quality(report[part]) for part in _JUDGED_ON if part in report]
    return trusted + sum(found) / max(len(found), 1)
