"""The `backends` and `moses` sections of a config."""

import os
from pathlib import Path
from typing import Literal

from pydantic import Field

from tarjam.config.schema import File, Files, Section


def _paths(variable: str) -> list[Path]:
    return [
        Path(path).absolute() for path in os.environ.get(variable, "").split(os.pathsep) if path
    ]


class Backends(Section):
    lm: Literal["tarjam", "lmplz", "irstlm"] = "tarjam"
    align: Literal["tarjam", "giza", "mgiza", "fast_align"] = "tarjam"
    phrases: Literal["tarjam", "moses"] = "tarjam"
    decode: Literal["tarjam", "moses", "moses2"] = "tarjam"


class Install(Section):
    # Moses's checkout, with bin/ and scripts/, and folders with the aligners' programs
    root: File | None = Field(default_factory=lambda: next(iter(_paths("MOSES_ROOT")), None))
    tools: Files = Field(default_factory=lambda: _paths("MOSES_TOOLS"))
