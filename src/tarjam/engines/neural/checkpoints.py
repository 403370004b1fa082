"""Weights and the state of a training run, as safetensors files. Loading one runs no code."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from torch import Tensor

from tarjam.core import files
from tarjam.core.errors import InputError

_FORMAT = 1


def save_tensors(path: Path, tensors: Mapping[str, Tensor], facts: Mapping[str, Any]) -> None:
    stored = {name: tensor.detach().cpu().contiguous() for name, tensor in tensors.items()}
    files.write_chunks(path, [save(stored, {"tarjam": json.dumps({"format": _FORMAT, **facts})})])


def load_tensors(path: Path) -> tuple[dict[str, Tensor], dict[str, Any]]:
    try:
        with safe_open(path, "pt") as stored:
            names, facts = stored.keys(), json.loads(stored.metadata()["tarjam"])
            tensors = {name: stored.get_tensor(name) for name in names}
    except (OSError, SafetensorError, KeyError, TypeError):
        raise InputError(path, None, files.DAMAGED) from None
    if facts.pop("format") > _FORMAT:
        raise InputError(path, None, "a newer tarjam wrote this file. Upgrade tarjam.")
    return tensors, facts
