"""Where configs are looked for, and where what is built from them is kept."""

import glob
from dataclasses import dataclass, replace
from pathlib import Path

from platformdirs import user_data_path

from tarjam.core.errors import TarjamError
from tarjam.core.owners import stored_name

DEFAULT_SYSTEM, DEFAULT_ENGINE = "en-ar", "phrase"
CHAT_ENGINE = "chat"  # has no model of its own, but stands in front of the default one
TEMPLATE = Path(__file__).with_name("my-system.yaml")  # what `init` writes
_YAML = (".yaml", ".yml")


def bundled() -> Path:
    """Return the folder that holds the `config/` and `corpora/` that come with tarjam."""
    package = Path(__file__).resolve().parents[1]
    return package / "bundled" if (package / "bundled").is_dir() else package.parent.parent


def matching(path: Path) -> list[Path]:
    """Return the file itself, or those that its * and ? stand for."""
    if path.exists():
        return [path]
    return list(map(Path, sorted(glob.glob(str(path).replace("[", "[[]")))))  # noqa: PTH207


def is_project(folder: Path) -> bool:
    dodo = folder / "dodo.py"
    return dodo.is_file() and b"tarjam.tasks" in dodo.read_bytes()


def _configs_in(folder: Path) -> list[Path]:
    return [path for path in sorted(folder.glob("config/*")) if path.suffix.lower() in _YAML]


@dataclass(frozen=True)
class System:
    name: str
    config: Path | None  # None if only the trained model is here
    project: Path
    engine: str | None = None  # if not the default one

    def with_engine(self, engine: str) -> "System":
        return replace(self, engine=None if engine in (DEFAULT_ENGINE, CHAT_ENGINE) else engine)

    @property
    def models(self) -> Path:
        return self.project / "models" / self.name / (self.engine or "")

    @property
    def stages(self) -> Path:
        return self.models / "stages"

    @property
    def lms(self) -> Path:
        return self.project / "lm" / self.name / (self.engine or "")


@dataclass(frozen=True)
class Project:
    root: Path

    @classmethod
    def find(cls, workdir: str | Path | None = None) -> "Project":
        """Take `workdir`, or the project that we are in, or the user's data folder."""
        if workdir is not None:
            return cls(Path(workdir).expanduser().resolve())
        for folder in (Path.cwd(), *Path.cwd().parents):
            if is_project(folder):
                return cls(folder)
        return cls(user_data_path("tarjam"))

    def configs(self) -> dict[str, Path]:
        return {path.stem: path for root in (bundled(), self.root) for path in _configs_in(root)}

    def default_system(self) -> str:
        """A project's only config, if it has just one. The template counts once it has a corpus."""
        own = _configs_in(self.root)
        written = [path for path in own if path.read_bytes() != TEMPLATE.read_bytes()]
        if not written and any(self.root.glob("corpora/*.tsv")):
            written = own
        return written[0].stem if len(written) == 1 else DEFAULT_SYSTEM

    def system(
        self, name_or_path: str | Path | None = None, engine: str = DEFAULT_ENGINE
    ) -> System:
        name_or_path = name_or_path or self.default_system()
        given = Path(name_or_path).expanduser()
        config: Path | None
        if given.suffix.lower() in _YAML:
            name, config = given.stem, given.resolve()
        else:
            name, config = str(name_or_path), self.configs().get(str(name_or_path))
            if config is None and not (
                given.name == name and (self.root / "models" / name).is_dir()
            ):
                known = ", ".join(self.configs())
                raise TarjamError(
                    f"There is no system {name}. Choose from {known}, or give a YAML file."
                )
        if config:
            listed = self.configs().get(name)
            is_listed = listed is not None and listed.resolve() == config.resolve()
            name = stored_name(self.root, config, is_listed)
        return System(name, config, self.root).with_engine(engine)
