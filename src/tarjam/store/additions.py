"""What `adapt` has added to a system: copies of the user's text, and a list of them.

They lie outside models/, which may be deleted and built again.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from tarjam.config import Config, Corpus
from tarjam.core import files
from tarjam.core.errors import TarjamError
from tarjam.core.project import System

PAIRS, USUAL_DEV = "pairs", "usual-dev"  # each is a .source and a .target file
DEV, SOURCE_TEXT, TARGET_TEXT = "dev.tsv", "source.txt", "target.txt"
_LIST, _FORMAT = "additions.json", 1


@dataclass(frozen=True)
class Addition:
    folder: str  # its name, which is a digest of its content
    given: list[str]  # the names of the user's files
    earlier_model: str


def additions_folder(system: System) -> Path:
    return system.project / "additions" / system.name / (system.engine or "")


def read_additions(system: System) -> list[Addition]:
    path = additions_folder(system) / _LIST
    listed = files.read_stamped(path, _FORMAT)["additions"] if path.exists() else []
    return [Addition(**fields) for fields in listed]


def write_additions(system: System, additions: Sequence[Addition]) -> None:
    content = {"additions": list(map(asdict, additions))}
    files.write_stamped(additions_folder(system) / _LIST, _FORMAT, content)


def _copies(system: System, additions: Sequence[Addition], name: str) -> list[Path]:
    folders = [additions_folder(system) / addition.folder for addition in additions]
    for folder in folders:
        if not folder.is_dir():
            raise TarjamError(
                f"{folder} is missing. Put it back, or remove it from {folder.with_name(_LIST)}."
            )
    return [folder / name for folder in folders if (folder / name).exists()]


def _corpora(system: System, additions: Sequence[Addition], name: str) -> list[Corpus]:
    sources = _copies(system, additions, f"{name}.source")
    return [Corpus(source=path, target=path.with_suffix(".target")) for path in sources]


def is_adapted_by_methods(config: Config, system: System) -> bool:
    """The other engines are just trained on what is added."""
    return system.engine is None and config.unit == "word"


def with_additions(
    config: Config, system: System, additions: Sequence[Addition] | None = None
) -> Config:
    additions = read_additions(system) if additions is None else additions
    if not additions:
        return config
    train, added = config.train, _corpora(system, additions, PAIRS)
    dev = config.dev or _corpora(system, additions, USUAL_DEV)[:1]
    if not is_adapted_by_methods(config, system):
        monolingual = [*config.monolingual, *_copies(system, additions, TARGET_TEXT)]
        update = {"train": [*train, *added], "dev": dev, "monolingual": monolingual}
        return config.model_copy(update=update)
    # A config with both domains has said what its domain is, and its dev set is of that domain.
    has_domain = len({corpus.domain for corpus in train}) == 2
    if added and not has_domain:
        train = [corpus.model_copy(update={"domain": "general"}) for corpus in train]
    options = config.adapt
    options = options.model_copy(
        update={
            "source_text": [*options.source_text, *_copies(system, additions, SOURCE_TEXT)],
            "target_text": [*options.target_text, *_copies(system, additions, TARGET_TEXT)],
            "dev": [*options.dev, *_copies(system, additions, DEV)],
            "hold_out": options.hold_out or not has_domain,
        }
    )
    # First, so that a pair which a general corpus also has counts as the domain's.
    return config.model_copy(update={"train": [*added, *train], "dev": dev, "adapt": options})
