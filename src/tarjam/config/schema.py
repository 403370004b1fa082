"""The building blocks of a config's sections."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, ValidationInfo


def _beside_config(path: Path, info: ValidationInfo) -> Path:
    return (info.context or {}).get("folder", Path.cwd()) / path.expanduser()


def as_list(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


File = Annotated[Path, AfterValidator(_beside_config)]
Files = Annotated[list[File], BeforeValidator(as_list)]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)
