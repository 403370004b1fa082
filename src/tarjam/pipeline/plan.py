"""The stages of a phrase-based system, and what each needs. doit and `tarjam train` both run it."""

from dataclasses import dataclass

from tarjam.config import Config
from tarjam.core.project import System
from tarjam.pipeline.align import align_stage
from tarjam.pipeline.clean import Cleaned, clean_stage
from tarjam.pipeline.lm import Estimated, class_lm_stages, lm_stage
from tarjam.pipeline.parse import parse_stages
from tarjam.pipeline.phrases import Tables, phrases_stage
from tarjam.pipeline.stage import AnyStage, Stage
from tarjam.pipeline.tokenise import tokenise_stage
from tarjam.pipeline.tune import Tuned, tune_stage


@dataclass(frozen=True)
class Plan:
    corpus: Stage[Cleaned]
    tokens: AnyStage
    lms: list[Stage[Estimated]]
    links: AnyStage
    phrases: Stage[Tables]
    model: Stage[Tuned]


def plan(config: Config, system: System) -> Plan:
    corpus = clean_stage(config, system)
    tokens = tokenise_stage(config, corpus, parse_stages(config, system))
    lms = [lm_stage(config, system, tokens), *class_lm_stages(config, system, tokens)]
    links = align_stage(config, tokens)
    phrases = phrases_stage(config, tokens, links)
    model = tune_stage(config, corpus, tokens, phrases, lms)
    return Plan(corpus, tokens, lms, links, phrases, model)
