"""A system's config: its schema, and errors that name the line and the nearest key."""

import difflib
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

import pydantic
from pydantic import AfterValidator, BeforeValidator, Field

from tarjam.config.adapt import Adaptation
from tarjam.config.moses import Backends, Install
from tarjam.config.neural import Neural
from tarjam.config.schema import File, Files, Section, as_list
from tarjam.config.transliterate import Transliteration
from tarjam.core.errors import InputError, TarjamError
from tarjam.core.project import bundled, matching
from tarjam.core.resources.budget import DEFAULT_MEMORY, Budget, in_bytes
from tarjam.core.yaml_files import read_yaml
from tarjam.corpus.download import Download, opus_url
from tarjam.languages.regions import check_region
from tarjam.languages.table import base_code
from tarjam.smt.align.heuristics import DEFAULT_HEURISTIC, HEURISTICS
from tarjam.tex.table import parse_signature


def _heuristic(name: str) -> str:
    if name not in HEURISTICS:
        raise ValueError(f"choose from {', '.join(HEURISTICS)}")
    return name


def _language_code(code: str) -> str:
    if not re.fullmatch(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]+)*", code):
        raise ValueError(f"'{code}' is not a language code, such as en or pt-BR")
    return code.lower()


def _declaration(text: str) -> str:
    try:
        parse_signature(text)
    except TarjamError as error:
        raise ValueError(str(error).rstrip(".")) from None
    return text


LanguageCode = Annotated[str, AfterValidator(_language_code)]


class Corpus(Section):
    """One file of pairs (or a pattern for several), two line-parallel files, or a download."""

    path: File | None = None
    source: File | None = None
    target: File | None = None
    opus: str | None = Field(None, pattern=r"^[\w.-]+$")
    version: str | None = Field(None, pattern=r"^[\w.-]+$")
    url: str | None = Field(None, pattern=r"^https?://[!-~]+$")
    sha256: str | None = Field(None, pattern=r"^[0-9a-fA-F]{64}$")
    limit: int | None = Field(None, ge=1)  # a seeded sample of this many pairs
    domain: Literal["in", "general"] = "in"

    @pydantic.model_validator(mode="before")
    @classmethod
    def _short_forms(cls, value: Any) -> Any:
        if isinstance(value, list) and len(value) == 2:
            return {"source": value[0], "target": value[1]}
        return {"path": value} if isinstance(value, str | Path) else value

    @pydantic.model_validator(mode="after")
    def _one_form(self) -> "Corpus":
        forms = ({"path"}, {"source", "target"}, {"url", "sha256"}, {"opus", "version"})
        given = {key for form in forms for key in form if getattr(self, key)}
        if given not in (*forms, {"opus", "version", "sha256"}):
            raise ValueError(
                "give path; or source and target; or url and sha256; or opus and version"
            )
        return self

    def download(self, source: str, target: str) -> Download | None:
        url = opus_url(self.opus, self.version or "", (source, target)) if self.opus else self.url
        return Download(url, self.sha256, (source, target)) if url else None

    def parts(self, source: str, target: str) -> list[tuple[Path, ...]]:
        """Return each file of pairs alone, and each two line-parallel files together."""
        if download := self.download(source, target):
            return [download.parts]
        if self.path is None:
            assert self.source and self.target
            return [(self.source, self.target)]
        sides = tuple(Path(f"{self.path}.{code}") for code in (source, target))
        if not self.path.exists() and any(side.exists() for side in sides):
            return [sides]
        return [(match,) for match in matching(self.path) or [self.path]]


Corpora = Annotated[list[Corpus], BeforeValidator(as_list)]


class Cleaning(Section):
    max_words: int = Field(100, ge=1, le=500)
    max_ratio: float = Field(4, ge=1)


class LanguageModels(Section):
    order: int = Field(5, ge=1, le=8)
    classes: int = Field(200, ge=0, le=2000)  # for a second LM over word classes; 0 for none
    class_order: int = Field(6, ge=1, le=8)
    min_count: int = Field(1, ge=1)  # of an n-gram of order 3 or more


class Alignment(Section):
    symmetrise: Annotated[str, AfterValidator(_heuristic)] = DEFAULT_HEURISTIC


class Phrases(Section):
    max_length: int = Field(5, ge=1, le=20)
    smoothing: Literal["none", "good-turing", "kneser-ney"] = "kneser-ney"
    rarity: bool = True
    min_count: int = Field(1, ge=1)
    significance: bool = False
    max_singleton_length: int | None = Field(None, ge=1, le=20)  # left out, by the corpus's size


class Decoding(Section):
    source_context: bool = True
    pop_limit: int = Field(200, ge=1, le=100_000)
    distortion_limit: int = Field(6, ge=0, le=60)
    table_limit: int = Field(20, ge=1)


class Tuning(Section):
    method: Literal["mira", "mert"] = "mira"
    rounds: int = Field(8, ge=0, le=100)
    unit: Literal["word", "letter"] | None = None  # of BLEU; left out, the target language's


class Chat(Section):
    url: str | None = None
    model: str | None = None
    send: Literal["all", "doubtful"] = "all"


class Config(Section):
    source: LanguageCode
    target: LanguageCode
    train: Corpora = Field(min_length=1)
    monolingual: Files = []
    glossary: Files = []
    terms: str | None = None  # the region whose terms are used
    treebank: Files | None = None
    dev: Corpora = []
    test: Corpora = []
    pairs: Files = []  # of sentences that look alike and mean different things
    clean: Cleaning = Field(default_factory=Cleaning)
    lm: LanguageModels = Field(default_factory=LanguageModels)
    align: Alignment = Field(default_factory=Alignment)
    phrases: Phrases = Field(default_factory=Phrases)
    decode: Decoding = Field(default_factory=Decoding)
    tune: Tuning = Field(default_factory=Tuning)
    adapt: Adaptation = Field(default_factory=Adaptation)
    backends: Backends = Field(default_factory=Backends)
    moses: Install = Field(default_factory=Install)
    unit: Literal["word", "character"] = "word"
    transliterate: Transliteration = Field(default_factory=Transliteration)
    code_switch: Files = []
    pretrained: str | None = None
    chat: Chat = Field(default_factory=Chat)
    neural: Neural = Field(default_factory=Neural)
    seed: int = Field(1, ge=0)
    macros: dict[str, Annotated[str, AfterValidator(_declaration)]] = {}
    memory: Annotated[int, BeforeValidator(in_bytes)] = DEFAULT_MEMORY
    cluster: str | None = None  # the address of a dask scheduler

    @pydantic.model_validator(mode="after")
    def _prunes_only_its_own(self) -> "Config":
        pruned = {
            "lm": self.lm.min_count > 1,
            "phrases": self.phrases.min_count > 1 or self.phrases.significance,
        }
        for key, is_pruned in pruned.items():
            if is_pruned and getattr(self.backends, key) != "tarjam":
                raise ValueError(f"only tarjam prunes. Remove backends.{key}, or the pruning")
        return self

    @pydantic.model_validator(mode="after")
    def _parses_english(self) -> "Config":
        if self.treebank and not self._is_english_to_arabic:
            raise ValueError("only a system from English to Arabic uses a treebank. Remove it")
        return self

    @pydantic.model_validator(mode="after")
    def _knows_its_region(self) -> "Config":
        try:
            if self.terms:
                check_region(self.source, self.target, self.terms)
        except TarjamError as error:
            raise ValueError(str(error).rstrip(".")) from None
        return self

    def settings(self, *keys: str) -> dict[str, Any]:
        return self.model_dump(mode="json", include=set(keys))

    def budget(self, scratch: Path) -> Budget:
        return Budget(self.memory, self.cluster, scratch)

    def parts(self, corpora: Sequence[Corpus]) -> list[tuple[Path, ...]]:
        return [part for corpus in corpora for part in corpus.parts(self.source, self.target)]

    @property
    def _is_english_to_arabic(self) -> bool:
        return (base_code(self.source), base_code(self.target), self.unit) == ("en", "ar", "word")

    @property
    def treebanks(self) -> list[Path]:
        """By default the project's own, unless Moses decodes: it could not rewrite its input."""
        if (
            self.treebank is None
            and self._is_english_to_arabic
            and self.backends.decode == "tarjam"
        ):
            return [bundled() / "corpora" / "en" / "treebank.conllu.gz"]
        return self.treebank or []

    @property
    def learns_context(self) -> bool:
        """Moses could not use the models, and they are made for words."""
        return (
            self.decode.source_context and self.backends.decode == "tarjam" and self.unit == "word"
        )

    @property
    def missing_downloads(self) -> list[Download]:
        named = (c.download(self.source, self.target) for c in (*self.train, *self.dev, *self.test))
        return [download for download in named if download and not download.is_ready]

    @property
    def inputs(self) -> list[Path]:
        parts = self.parts([*self.train, *self.dev, *self.test])
        texts = [*self.monolingual, *self.glossary, *(self.treebank or ())]
        return [*(path for part in parts for path in part), *texts]


def read_config(path: Path) -> Config:
    written = read_yaml(path)
    if not isinstance(written.content, dict):
        raise InputError(path, None, "a config needs the keys source, target and train.")
    try:
        return Config.model_validate(_given(written.content), context={"folder": path.parent})
    except pydantic.ValidationError as error:
        # A misspelt key also leaves the right one missing; the misspelling is the cause.
        fault = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
        problem = describe(fault["type"], fault["loc"], fault["msg"])
        raise InputError(path, written.line_of(fault["loc"]), problem) from None


def _given(value: Any) -> Any:
    """A key without a value has its default. A macro has none, so its entry is checked as it is."""
    if isinstance(value, dict):
        given = ((key, item) for key, item in value.items() if item not in ("", "null", "~"))
        return {key: item if key == "macros" else _given(item) for key, item in given}
    return list(map(_given, value)) if isinstance(value, list) else value


def describe(kind: str, place: tuple[str | int, ...], message: str) -> str:
    key = ".".join(step for step in place if isinstance(step, str))
    if kind == "missing":
        return f"the key {key} is missing. Add it."
    if kind == "model_type":
        return f"{key} holds keys of its own: {', '.join(_keys_at(place))}."
    if kind != "extra_forbidden":
        return f"{key}: " * bool(key) + f"{message.removeprefix('Value error, ')}."
    (nearest,) = difflib.get_close_matches(str(place[-1]).lower(), _keys_at(place[:-1]), 1, 0)
    return f"there is no key {key}. Did you mean {nearest}?"


def _keys_at(place: tuple[str | int, ...]) -> list[str]:
    section: Any = Config
    for step in place:
        if isinstance(step, str):
            annotation = section.model_fields[step].annotation
            section = next(iter(get_args(annotation)), annotation)
    return list(section.model_fields)
