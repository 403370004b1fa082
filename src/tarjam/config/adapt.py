"""The `adapt` section of a config."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from tarjam.config.schema import Files, Section, as_list

Method = Literal["select", "weight", "self-train"]
Teacher = Literal["phrase", "transformer", "gru", "pretrained", "chat"]


class Adaptation(Section):
    # Left out, several combinations are trained and the best on dev is used.
    methods: Annotated[list[Method], BeforeValidator(as_list)] | None = None
    share: float | None = Field(None, gt=0, le=1)  # of the general pairs; chosen on dev if left out
    source_text: Files = []
    target_text: Files = []
    teacher: Teacher = "phrase"  # translates the source text
    dev: Files = []  # pairs of the domain, where the config's own dev set is of another
    hold_out: bool = False  # take such pairs from the domain's own text

    @property
    def inputs(self) -> list[Path]:
        return [*self.source_text, *self.target_text, *self.dev]
